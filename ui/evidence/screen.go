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
	"parley/ui/sheet"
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

	// sincePrevious lists the changes since the last attempt, and not since the base.
	sincePrevious bool

	rows   []row
	list   sheet.Sheet
	detail detail
}

// New returns the screen for one contract.
func New(service *checks.Service) *Screen { return &Screen{checks: service} }

// Show lists the rows again, and keeps the cursor on the one that it was on.
func (s *Screen) Show(env screen.Env) {
	s.env = env
	s.checks.Load(env)
	s.report = s.checks.Report(env.Contract.Key)
	s.sincePrevious = s.sincePrevious && s.report != nil && s.report.Previous != ""
	run := s.checks.Running()
	if run != nil && run.Key != env.Contract.Key {
		run = nil
	}
	runBegan := run != nil && run != s.run
	s.run = run

	s.rows = s.listRows()
	s.layOut(s.rows)
	if runBegan && s.selected().step != stepRun && !s.detail.open {
		s.toStep(stepRun)
	}
	s.follow()
}

func (s *Screen) layOut(rows []row) {
	width := s.listWidth() - 2
	s.list.Lay(sheet.Run{Count: len(rows), Item: func(i int) sheet.Item {
		r := rows[i]
		item := sheet.Item{Name: r.id, Focus: screen.Focus{Text: r.text, Finding: s.findingOf(r)}}
		if r.file != nil {
			item.File = r.file.Path
			item.SincePrevious = s.sincePrevious
		} else if r.command != nil && r.command.Here != nil {
			item.Cites = []string{r.command.Here.Tail}
		}
		switch {
		case item.Finding != nil:
			item.Urgency = sheet.UrgencyOf(*item.Finding)
		case r.needsLook:
			item.Urgency = sheet.Warned
		}
		item.Draw = func() cells.Row {
			heading := cells.Heading(s.env.Theme, r.step.question(), width)
			drawn := cells.Row{Body: r.draw(max(width, 1))}
			if i == 0 {
				drawn.Head = []string{heading}
			} else if rows[i-1].step != r.step {
				drawn.Head = []string{"", heading}
			}
			return drawn
		}
		return item
	}}, s.bodyHeight())
}

func (s *Screen) selected() row {
	if at := s.list.Cursor(); at < len(s.rows) {
		return s.rows[at]
	}
	return row{}
}

// Focus returns the row under the cursor, with the finding that it shows.
func (s *Screen) Focus() screen.Focus { return s.list.Focus() }

// findingOf returns the finding that a row shows, or nil.
func (s *Screen) findingOf(r row) *lint.Finding {
	switch {
	case r.finding != nil || !r.needsLook || s.report == nil:
		return r.finding
	case r.command != nil:
		return &r.command.Findings[0]
	}
	if at := slices.IndexFunc(s.report.Findings, r.shows); at >= 0 {
		return &s.report.Findings[at]
	}
	return nil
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
	case action == keys.Compare:
		s.toggleSince()
	case s.detail.open:
		return s.actOnDetail(action)
	default:
		return s.actOnList(action)
	}
	return true
}

func (s *Screen) toggleSince() {
	if s.report == nil || s.report.Previous == "" {
		s.env.Host.Refuse("the code of no earlier attempt was kept on this machine")
		return
	}
	s.sincePrevious = !s.sincePrevious
	s.Show(s.env)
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
		if !s.list.Attend(false) {
			s.list.ForgetAttended()
			return false
		}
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
	if s.report != nil && s.report.Previous != "" {
		hints = append(hints, keys.Compare)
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
	found := s.list.Find(query, direction)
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
