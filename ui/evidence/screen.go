// Package evidence is the screen on which the person weighs a handoff: is it
// complete, do its claims hold, do its checks pass, and what to decide. Git,
// the disk and the checks are reached only from commands.
package evidence

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"parley/contract/lint"
	"parley/model"
	"parley/ui/cells"
	"parley/ui/keys"
	"parley/ui/screen"
)

// besideFrom is the width from which the selected row's detail stands beside the list.
const besideFrom = 130

// Screen is the Evidence screen.
type Screen struct {
	env screen.Env
	loader
	rows []row
	list cells.List
	// shown is the contract that rows are of.
	shown  model.Key
	detail detail
	// run is the run under way or the last one, or nil.
	run *run
}

// New returns the screen, with nothing loaded.
func New() *Screen { return &Screen{} }

// Show implements screen.Screen.
func (s *Screen) Show(env screen.Env) tea.Cmd {
	s.env = env
	load := s.Prepare(env)
	s.build()
	return tea.Batch(load, s.follow())
}

// build lists the rows again, and keeps the cursor on the one that it was on.
func (s *Screen) build() {
	if s.env.Contract == nil {
		return
	}
	was := s.selected().id
	if s.shown != s.env.Contract.Key {
		s.shown, s.list, s.detail, was = s.env.Contract.Key, cells.List{}, detail{}, ""
	}
	s.rows = s.listRows()
	if at := slices.IndexFunc(s.rows, func(r row) bool { return r.id == was }); at >= 0 {
		s.list.Follow(at)
	}
	s.layOut()
}

func (s *Screen) layOut() {
	width := s.listWidth() - 2
	s.list.Set(len(s.rows), s.bodyHeight(), func(i int) cells.Row {
		drawn := cells.Row{Body: s.rows[i].draw(max(width, 1))}
		if step := s.rows[i].step; i == 0 || s.rows[i-1].step != step {
			if drawn.Head = []string{cells.Heading(s.env.Theme, step.question(), width)}; i > 0 {
				drawn.Head = append([]string{""}, drawn.Head...)
			}
		}
		return drawn
	})
	s.drawDetail()
}

func (s *Screen) selected() row {
	if at := s.list.Cursor(); at < len(s.rows) {
		return s.rows[at]
	}
	return row{}
}

// Selected returns the finding that the row under the cursor shows, if it shows one.
func (s *Screen) Selected() (lint.Finding, bool) {
	r := s.selected()
	if r.finding != nil {
		return *r.finding, true
	}
	if r.command != nil && r.needsLook {
		return r.command.Findings[0], true
	}
	for _, f := range s.Findings(s.shown) {
		ofFile := r.file != nil && f.Rule == r.file.Rule() && strings.Contains(f.Message, r.file.Path)
		if r.needsLook && (ofFile || r.handoff != nil && f.Rule == lint.HandoffIncomplete) {
			return f, true
		}
	}
	return lint.Finding{}, false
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

// Act implements screen.Screen.
func (s *Screen) Act(action keys.Action) (tea.Cmd, bool) {
	switch action {
	case keys.Verify:
		return s.askWhich(), true
	case keys.Baseline:
		return s.askBaseline(), true
	case keys.Combine:
		return s.askBranch(), true
	case keys.Cancel:
		return s.cancel(), true
	case keys.Copy:
		return s.copy(), true
	default:
		if s.detail.open {
			return s.actOnDetail(action)
		}
		return s.actOnList(action)
	}
}

func (s *Screen) actOnList(action keys.Action) (tea.Cmd, bool) {
	switch action {
	case keys.Open:
		return s.open(), true
	case keys.Earlier:
		s.toStep(s.selected().step - 1)
	case keys.Later:
		s.toStep(s.selected().step + 1)
	case keys.Next:
		at := s.list.Cursor() + 1
		ahead := slices.IndexFunc(s.rows[min(at, len(s.rows)):], func(r row) bool { return r.needsLook })
		if ahead < 0 {
			return nil, false
		}
		s.list.Select(at + ahead)
	default:
		if !s.list.Move(action) {
			return nil, false
		}
	}
	return tea.Batch(s.follow(), s.Prepare(s.env)), true
}

func (s *Screen) toStep(to step) {
	if at := slices.IndexFunc(s.rows, func(r row) bool { return r.step == to }); at >= 0 {
		// Coming from below brings the whole step into view, not just its first row.
		s.list.Select(len(s.rows) - 1)
		s.list.Select(at)
	}
}

func (s *Screen) copy() tea.Cmd {
	if r := s.selected(); r.text != "" {
		return screen.Send(screen.Copy{What: "the row", Text: r.text})
	}
	return screen.Send(screen.Say{Text: "There is nothing to copy here."})
}

// Hints implements screen.Screen.
func (s *Screen) Hints() []keys.Action {
	var hints []keys.Action
	if s.running() {
		hints = append(hints, keys.Cancel)
	}
	if s.detail.open {
		return append(hints, keys.Back, keys.Earlier, keys.Later)
	}
	if s.selected().hasDetail() {
		hints = append(hints, keys.Open)
	}
	if checked := s.checked(s.shown); checked != nil && len(checked.Commands) > 0 && !s.running() {
		hints = append(hints, keys.Verify)
		if checked.Base != nil {
			hints = append(hints, keys.Baseline, keys.Combine)
		}
	}
	return hints
}

// Receive implements screen.Receiver.
func (s *Screen) Receive(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case loaded:
		cmd := s.takeLoaded(msg)
		s.build()
		return tea.Batch(cmd, s.follow())
	case diffed:
		return s.takeDiff(msg)
	case branches:
		return s.chooseBranch(msg)
	case planned:
		return s.takePlan(msg)
	case progress:
		return s.takeProgress(msg)
	}
	return nil
}

// Find implements screen.Finder.
func (s *Screen) Find(query string, direction int) bool {
	if s.detail.open {
		return s.detail.pager.Find(query, direction)
	}
	found := s.list.Seek(direction, func(i int) bool { return cells.Matches(query, s.rows[i].text) })
	s.drawDetail()
	return found
}

// Click implements screen.Clicker.
func (s *Screen) Click(x, y int) tea.Cmd {
	switch {
	case s.detail.open || y > s.bodyHeight():
		return nil
	case x > s.listWidth() || s.list.Click(y-1):
		return s.open()
	}
	return s.follow()
}
