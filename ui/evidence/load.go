package evidence

import (
	"context"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/model/check"
	"parley/ui/screen"
)

// goodFor is how long a check is shown before it is made again. Nothing watches
// the code itself, which mostly lies outside the workspace.
const goodFor = 5 * time.Second

// loader keeps the check of the selected contract, making one at a time.
type loader struct {
	last loaded
	// wanted is the latest request; again is set if it came during a load.
	wanted      screen.Env
	asked       time.Time
	busy, again bool
	// waiting run once a load that began after they were added has ended.
	waiting []func() tea.Cmd
}

type loaded struct {
	key    model.Key
	report *check.Report
	err    error
}

// Prepare checks env's contract in the background, unless that was just done.
func (l *loader) Prepare(env screen.Env) tea.Cmd {
	c, before := env.Contract, l.wanted.Contract
	if c == nil || before != nil && c.Key == before.Key && c.Revision == before.Revision && time.Since(l.asked) < goodFor {
		return nil
	}
	return l.load(env)
}

// Refresh checks env's contract anew and then calls then, so that a decision
// rests on the code as it is and not as it was.
func (l *loader) Refresh(env screen.Env, then func() tea.Cmd) tea.Cmd {
	l.waiting = append(l.waiting, then)
	return l.load(env)
}

func (l *loader) load(env screen.Env) tea.Cmd {
	l.wanted, l.asked = env, time.Now()
	if l.again = l.busy; l.busy {
		return nil
	}
	l.busy = true
	return func() tea.Msg {
		report, err := check.Run(context.Background(), env.Workspace, env.Snapshot, env.Contract)
		return loaded{env.Contract.Key, report, err}
	}
}

func (l *loader) takeLoaded(msg loaded) tea.Cmd {
	l.last, l.busy = msg, false
	if l.again {
		return l.load(l.wanted)
	}
	waiting := l.waiting
	l.waiting = nil
	cmds := make([]tea.Cmd, len(waiting))
	for i, then := range waiting {
		cmds[i] = then()
	}
	return tea.Batch(cmds...)
}

// checked returns a contract's report, or nil if there is none yet.
func (l *loader) checked(key model.Key) *check.Report {
	if l.last.key != key {
		return nil
	}
	return l.last.report
}

// Findings returns what the last check of a contract found.
func (l *loader) Findings(key model.Key) []lint.Finding {
	if checked := l.checked(key); checked != nil {
		return checked.Findings
	}
	return nil
}

// Tree identifies the code that the last check of a contract saw, or is empty.
func (l *loader) Tree(key model.Key) string {
	if checked := l.checked(key); checked != nil {
		return checked.Tree
	}
	return ""
}

// Check is the result of a criterion's command in a few styled words, or "" if
// it has none.
func (s *Screen) Check(c *model.Contract, criterion *contract.Criterion) string {
	checked := s.checked(c.Key)
	if checked == nil || criterion == nil {
		return ""
	}
	t := s.wanted.Theme
	command := checked.Command(strings.TrimSpace(criterion.Command))
	switch {
	case command == nil:
		return ""
	case s.runs(c.Key, command.Text):
		return t.Accent.Paint(t.Sign.Waiting + " running")
	case command.Here.Fresh() && command.Here.Passed() && command.Baseline.Fresh() && command.Baseline.Passed():
		return outcome(t, command.Here) + t.Warn.Paint(", as on the base")
	}
	return outcome(t, command.Here)
}
