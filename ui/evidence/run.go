package evidence

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"parley/model"
	"parley/model/check"
	"parley/model/sanitize"
	"parley/model/verify"
	"parley/ui/cells"
	"parley/ui/keys"
	"parley/ui/screen"
)

const (
	// liveLines is how much of a running command's output is kept.
	liveLines = 60
	// beat is how often a run is drawn, however fast it prints.
	beat = 100 * time.Millisecond
)

// run is a plan under way. Its goroutine writes live; the screen draws seen.
type run struct {
	key    model.Key
	plan   *verify.Plan
	cancel context.CancelFunc
	done   chan struct{}
	seen   progress

	mu   sync.Mutex
	live progress
}

// progress is how far a run has come.
type progress struct {
	step    int
	began   time.Time
	elapsed time.Duration
	lines   []string
	results []check.Result
	ended   bool
	err     error
}

func (r *run) update(change func(*progress)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.live)
}

func (r *run) Started(index int) {
	r.update(func(p *progress) { p.step, p.began, p.lines = index, time.Now(), nil })
}

func (r *run) Line(text string) {
	r.update(func(p *progress) { p.lines = append(p.lines[max(len(p.lines)+1-liveLines, 0):], text) })
}

func (r *run) Finished(result check.Result) {
	r.update(func(p *progress) { p.results = append(p.results, result) })
}

// next is the command that brings the run's progress after a beat.
func (r *run) next() tea.Msg {
	select {
	case <-r.done:
	case <-time.After(beat):
	}
	var now progress
	r.update(func(p *progress) {
		now = *p
		now.lines, now.results, now.elapsed = slices.Clone(p.lines), slices.Clone(p.results), time.Since(p.began)
	})
	return now
}

func (s *Screen) start(msg planned) tea.Cmd {
	ctx, cancel := context.WithCancel(context.Background())
	r := &run{key: msg.env.Contract.Key, plan: msg.plan, cancel: cancel, done: make(chan struct{}), live: progress{began: time.Now()}}
	s.run = r
	// This is no command, since Close must be able to count on its having begun.
	go func() {
		defer close(r.done)
		defer cancel()
		var err error
		if msg.confirmed {
			err = r.plan.Agree()
		}
		if err == nil {
			_, err = r.plan.Run(ctx, r)
		}
		r.update(func(p *progress) { p.ended, p.err = true, err })
	}()
	if s.shown == r.key {
		s.layOut()
		if s.selected().step != stepRun && !s.detail.open {
			s.toStep(stepRun)
		}
	}
	return tea.Batch(r.next, s.follow())
}

func (s *Screen) takeProgress(now progress) tea.Cmd {
	r := s.run
	moved := now.step != r.seen.step || now.ended
	if r.seen = now; moved && s.env.Contract != nil {
		s.layOut()
	}
	if !now.ended {
		return r.next
	}
	said := screen.Say{Text: "Checks: " + verify.Summary(now.results) + ".", Trouble: !verify.Holds(now.results)}
	if errors.Is(now.err, context.Canceled) {
		said = screen.Say{Text: fmt.Sprintf("Stopped after %d of %d.", len(now.results), len(r.plan.Steps))}
	} else if now.err != nil {
		said = screen.Say{Text: "The checks could not be run: " + now.err.Error(), Trouble: true}
	}
	return screen.Send(said)
}

func (s *Screen) running() bool { return s.run != nil && !s.run.seen.ended }

// runs reports whether this very command is running for a contract.
func (s *Screen) runs(key model.Key, command string) bool {
	return s.running() && s.run.key == key && s.run.plan.Steps[s.run.seen.step].Text == command
}

// Running is the progress of the checks in a few words, or "" if none run.
func (s *Screen) Running() string {
	if !s.running() {
		return ""
	}
	return fmt.Sprintf("check %d/%d", s.run.seen.step+1, len(s.run.plan.Steps))
}

func (s *Screen) cancel() tea.Cmd {
	if !s.running() {
		return screen.Send(screen.Say{Text: "No checks are running."})
	}
	s.run.cancel()
	return nil
}

// Close implements screen.Closer: no process or worktree outlives the program.
func (s *Screen) Close() {
	if s.run != nil {
		s.run.cancel()
		<-s.run.done
	}
}

func (s *Screen) liveHeight() int {
	if !s.running() || s.run.key != s.shown {
		return 0
	}
	return min(max(s.env.Height*2/5, 2), max(s.env.Height-2, 0))
}

// liveView is the running command with its latest lines.
func (s *Screen) liveView() []string {
	height := s.liveHeight()
	if height == 0 {
		return nil
	}
	t, now, plan := s.env.Theme, s.run.seen, s.run.plan
	what := fmt.Sprintf("%d/%d", now.step+1, len(plan.Steps))
	if plan.Mode != model.RunHere {
		what += " " + string(plan.Mode)
	}
	head := " " + cells.Bar(t, t.Accent, len(now.results), len(plan.Steps), min(s.env.Width/8, 12)) + " " + t.Accent.Paint(what) +
		" " + t.Code.Paint(sanitize.Line(plan.Steps[now.step].Text))
	aside := t.Faint.Paint(now.elapsed.Truncate(time.Second).String()) + " " + t.Key.Paint(s.env.Keys.Key(keys.Cancel)) + t.Faint.Paint(" stop")
	lines := []string{cells.Spread(head, aside, s.env.Width-1, t.Sign.More)}
	for _, line := range now.lines[max(len(now.lines)-height+1, 0):] {
		lines = append(lines, cells.Cut(" "+t.Rule.Paint(t.Sign.Upright)+" "+sanitize.Text(line), s.env.Width, t.Sign.More))
	}
	return cells.Fill(lines, height)
}
