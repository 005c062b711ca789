// Package evidence is the screen on which the person weighs a handoff: is it
// complete, do its claims hold, do its checks pass, and what to decide. It
// shows what package checks has found, and reads diffs in the background.
package evidence

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract/lint"
	"parley/model"
	"parley/model/check"
	"parley/model/verify"
	"parley/ui/cells"
	"parley/ui/checks"
	"parley/ui/dialog"
	"parley/ui/keys"
	"parley/ui/screen"
)

// besideFrom is the width from which the selected row's detail stands beside the list.
const besideFrom = 130

// Screen is the Evidence screen.
type Screen struct {
	env    screen.Env
	checks *checks.Service
	// report is the last check of the contract, and run its run under way. Either may be nil.
	report *check.Report
	run    *checks.Run

	rows   []row
	list   cells.List
	detail detail
}

// New returns the screen for one contract.
func New(service *checks.Service) *Screen { return &Screen{checks: service} }

// Show lists the rows again, and keeps the cursor on the one that it was on.
func (s *Screen) Show(env screen.Env) {
	s.env = env
	s.checks.Load(env)
	s.report = s.checks.Report(env.Contract.Key)
	run := s.checks.Running()
	if run != nil && run.Key != env.Contract.Key {
		run = nil
	}
	runBegan := run != nil && run != s.run
	s.run = run

	was := s.selected().id
	s.rows = s.listRows()
	if at := slices.IndexFunc(s.rows, func(r row) bool { return r.id == was }); at >= 0 {
		s.list.Follow(at)
	}
	s.layOut()
	if runBegan && s.selected().step != stepRun && !s.detail.open {
		s.toStep(stepRun)
	}
	s.follow()
}

func (s *Screen) layOut() {
	width := s.listWidth() - 2
	s.list.Set(len(s.rows), s.bodyHeight(), func(i int) cells.Row {
		drawn := cells.Row{Body: s.rows[i].draw(max(width, 1))}
		if step := s.rows[i].step; i == 0 || s.rows[i-1].step != step {
			drawn.Head = []string{cells.Heading(s.env.Theme, step.question(), width)}
			if i > 0 {
				drawn.Head = append([]string{""}, drawn.Head...)
			}
		}
		return drawn
	})
}

func (s *Screen) selected() row {
	if at := s.list.Cursor(); at < len(s.rows) {
		return s.rows[at]
	}
	return row{}
}

// Focus returns the row under the cursor, with the finding that it shows.
func (s *Screen) Focus() screen.Focus {
	r := s.selected()
	focus := screen.Focus{Text: r.text, Finding: r.finding}
	switch {
	case r.finding != nil || !r.needsLook:
	case r.command != nil:
		focus.Finding = &r.command.Findings[0]
	default:
		if at := slices.IndexFunc(s.report.Findings, r.shows); at >= 0 {
			focus.Finding = &s.report.Findings[at]
		}
	}
	return focus
}

// shows reports whether the row of a file or of the handoff stands for a finding.
func (r row) shows(f lint.Finding) bool {
	if r.file != nil {
		return f.Rule == r.file.Rule() && strings.Contains(f.Message, r.file.Path)
	}
	return r.handoff != nil && f.Rule == lint.HandoffIncomplete
}

func (s *Screen) wide() bool { return s.env.Width >= besideFrom }

func (s *Screen) listWidth() int {
	if s.wide() {
		return s.env.Width / 2
	}
	return s.env.Width
}

// bodyHeight is what the strip of steps and the live output leave.
func (s *Screen) bodyHeight() int { return max(s.env.Height-1-s.liveHeight(), 1) }

// View implements screen.Screen.
func (s *Screen) View() []string {
	t := s.env.Theme
	if s.detail.open {
		return append(cells.Fill(s.detailView(s.env.Width), s.bodyHeight()+1), s.liveView()...)
	}
	body := cells.Fill(s.list.View(t), s.bodyHeight())
	if s.wide() {
		body = cells.Beside(body, s.listWidth(), t.Rule.Paint(t.Sign.Upright), s.detailView(s.detailWidth()))
	}
	return slices.Concat([]string{s.strip()}, body, s.liveView())
}

// Act runs the checks, moves the cursor and opens a row.
func (s *Screen) Act(action keys.Action) bool {
	switch {
	case action == keys.Verify:
		s.verify()
	case action == keys.Baseline:
		s.checks.Verify(s.env, verify.Request{Mode: model.RunBaseline})
	case action == keys.Combine:
		s.checks.Combine(s.env)
	case s.detail.open:
		return s.actOnDetail(action)
	default:
		return s.actOnList(action)
	}
	return true
}

// verify runs every command, or offers the one under the cursor.
func (s *Screen) verify() {
	env, one := s.env, s.selected().command
	all := func() { s.checks.Verify(env, verify.Request{}) }
	if one == nil || len(s.report.Commands) == 1 || s.checks.Running() != nil {
		all()
		return
	}
	env.Host.Open(dialog.NewMenu("Run which checks?", []dialog.Choice{
		{Label: fmt.Sprintf("All %d, cheapest first", len(s.report.Commands)), Pick: all},
		{Label: "Only " + one.Text, Pick: func() { s.checks.VerifyOne(env, one.Text) }},
	}))
}

func (s *Screen) actOnList(action keys.Action) bool {
	switch action {
	case keys.Open:
		s.detail.open = s.selected().hasDetail()
	case keys.Earlier:
		s.toStep(s.selected().step - 1)
	case keys.Later:
		s.toStep(s.selected().step + 1)
	case keys.Next:
		at := s.list.Cursor() + 1
		ahead := slices.IndexFunc(s.rows[min(at, len(s.rows)):], func(r row) bool { return r.needsLook })
		if ahead < 0 {
			return false
		}
		s.list.Select(at + ahead)
	default:
		if !s.list.Move(action) {
			return false
		}
	}
	s.follow()
	s.checks.Load(s.env)
	return true
}

func (s *Screen) toStep(to step) {
	if at := slices.IndexFunc(s.rows, func(r row) bool { return r.step == to }); at >= 0 {
		// Coming from below brings the whole step into view, not just its first row.
		s.list.Select(len(s.rows) - 1)
		s.list.Select(at)
	}
}

// Hints implements screen.Screen.
func (s *Screen) Hints() []keys.Action {
	hints := append(screen.ResumeHint(s.env.Contract), keys.Accept, keys.Return, keys.Escalate, keys.Waive)
	running := s.checks.Running() != nil
	if running {
		hints = append(hints, keys.Cancel)
	}
	if s.detail.open {
		return append(hints, keys.Back, keys.Earlier, keys.Later)
	}
	if s.selected().hasDetail() {
		hints = append(hints, keys.Open)
	}
	if s.report != nil && len(s.report.Commands) > 0 && !running {
		hints = append(hints, keys.Verify)
		if s.report.Base != nil {
			hints = append(hints, keys.Baseline, keys.Combine)
		}
	}
	return hints
}

// Find implements screen.Finder.
func (s *Screen) Find(query string, direction int) bool {
	if s.detail.open {
		return s.detail.pager.Find(query, direction)
	}
	found := s.list.Seek(direction, func(i int) bool { return cells.Matches(query, s.rows[i].text) })
	s.follow()
	return found
}

// Click selects a row, or opens the one that is selected.
func (s *Screen) Click(x, y int) {
	if s.detail.open || y > s.bodyHeight() {
		return
	}
	if x > s.listWidth() || s.list.Click(y-1) {
		s.detail.open = s.selected().hasDetail()
	}
	s.follow()
}
