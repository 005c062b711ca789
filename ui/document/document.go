// Package document is the screen that shows a contract's whole files, two at a
// time where there is room, and the spec that it serves. Glamour and the disk
// are used only in commands.
package document

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"parley/contract"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/theme"
)

// headLines is the strip of files and their paths.
const headLines = 2

// file is one document and what it is to the contract.
type file struct {
	label string
	*contract.Document
}

// order is all that a rendering depends on.
type order struct {
	path, text string
	width      int
	theme      *theme.Theme
}

type pane struct {
	cells.Pager
	// path is the file that the person chose, or "" for the usual one.
	path          string
	wanted, shown order
	busy          bool
	lines         []string
}

type rendered struct {
	pane  *pane
	order order
	lines []string
}

type specRead struct {
	to   *Screen
	spec *contract.Document
	err  error
}

// Screen is the Document screen.
type Screen struct {
	env     screen.Env
	files   []file
	spec    *contract.Document
	panes   [2]pane
	focus   int
	columns cells.Columns
}

// New returns the screen for one contract.
func New() *Screen { return &Screen{} }

// Show asks for what has to be rendered, and for the spec.
func (s *Screen) Show(env screen.Env) tea.Cmd {
	changed := s.env.Contract != env.Contract
	s.env = env
	if !changed {
		return s.lay()
	}
	return tea.Batch(s.lay(), func() tea.Msg {
		spec, err := env.Workspace.Spec(env.Contract)
		return specRead{s, spec, err}
	})
}

// Receive takes renderings and the spec.
func (s *Screen) Receive(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case specRead:
		if msg.to != s {
			return nil
		}
		if s.spec = msg.spec; msg.err != nil {
			return screen.Send(screen.Say{Text: "the spec cannot be read: " + msg.err.Error(), Trouble: true})
		}
	case rendered:
		if msg.pane != &s.panes[0] && msg.pane != &s.panes[1] {
			return nil
		}
		if msg.pane.busy = false; msg.order == msg.pane.wanted {
			msg.pane.shown, msg.pane.lines = msg.order, msg.lines
		}
	default:
		return nil
	}
	return s.lay()
}

// filesOf lists the latest version of each file: the proposal, then the newest reply first.
func filesOf(c *model.Contract) []file {
	var files []file
	add := func(source *model.Source, label string) {
		if source != nil && !slices.ContainsFunc(files, func(f file) bool { return f.Path == source.Path }) {
			files = append(files, file{label, source.Document})
		}
	}
	add(c.Latest().Proposal, "proposal")
	for _, a := range slices.Backward(c.Attempts) {
		for _, grade := range slices.Backward(a.Grades) {
			add(&grade.Source, fmt.Sprint("grade ", a.Number))
		}
		if a.Handoff != nil {
			add(&a.Handoff.Source, fmt.Sprint("handoff ", a.Number))
		}
	}
	if n := len(c.Progress); n > 0 {
		add(&c.Progress[n-1], "progress")
	}
	for _, round := range slices.Backward(c.Rounds) {
		for _, review := range slices.Backward(round.Reviews) {
			add(&review.Source, fmt.Sprint("review ", round.Number))
		}
		add(round.Proposal, fmt.Sprint("proposal ", round.Number))
	}
	return files
}

// lay gives each pane its file, and starts at most one rendering for each.
func (s *Screen) lay() tea.Cmd {
	if s.files = filesOf(s.env.Contract); s.spec != nil {
		s.files = append(s.files, file{"spec", s.spec})
	}
	s.columns = cells.NewColumns(s.env.Theme, s.env.Width, 50, 0)
	widths := []int{s.columns.Left, s.columns.Right}
	if !s.columns.Split || len(s.files) < 2 {
		s.columns.Split, s.focus, widths = false, 0, []int{min(s.env.Width-2, 110)}
	}
	var cmds []tea.Cmd
	for side, width := range widths[:min(len(widths), len(s.files))] {
		p, f := &s.panes[side], s.files[s.index(side)]
		if p.wanted = (order{f.Path, f.Text, width, s.env.Theme}); p.wanted.path != p.shown.path {
			p.Pager, p.lines = cells.Pager{}, []string{s.env.Theme.Faint.Paint("Rendering" + s.env.Theme.Sign.More)}
		}
		p.Set(p.lines, s.env.Height-headLines)
		if wanted := p.wanted; wanted != p.shown && !p.busy {
			p.busy = true
			cmds = append(cmds, func() tea.Msg { return rendered{p, wanted, render(f.Document, wanted.theme, width)} })
		}
	}
	return tea.Batch(cmds...)
}

// index is the file in a pane.
func (s *Screen) index(side int) int {
	if at := slices.IndexFunc(s.files, func(f file) bool { return f.Path == s.panes[side].path }); at >= 0 {
		return at
	}
	return side
}

// Act scrolls, changes sides, and steps through the files.
func (s *Screen) Act(action keys.Action) (tea.Cmd, bool) {
	step := map[keys.Action]int{keys.Earlier: -1, keys.Left: -1, keys.Later: 1, keys.Right: 1}[action]
	switch {
	case step == 0 || len(s.files) == 0:
		return nil, s.panes[s.focus].Move(action)
	case s.columns.Split && (action == keys.Left || action == keys.Right):
		s.focus = max(step, 0)
		return nil, true
	}
	s.panes[s.focus].path = s.files[(s.index(s.focus)+step+len(s.files))%len(s.files)].Path
	return s.lay(), true
}

// Find scrolls to the nearest match, on the other side if this one has none.
func (s *Screen) Find(query string, direction int) bool {
	if s.panes[s.focus].Find(query, direction) {
		return true
	}
	found := s.columns.Split && s.panes[1-s.focus].Find(query, direction)
	if found {
		s.focus = 1 - s.focus
	}
	return found
}

// Click picks a side.
func (s *Screen) Click(x, _ int) tea.Cmd {
	if s.focus = 0; s.columns.Split && x > s.columns.Left+2 {
		s.focus = 1
	}
	return nil
}

// Focus returns the text of the file in focus, for copying.
func (s *Screen) Focus() screen.Focus { return screen.Focus{Text: s.panes[s.focus].wanted.text} }

// View draws the strip of files and the panes.
func (s *Screen) View() []string {
	t := s.env.Theme
	if len(s.files) == 0 {
		return []string{" " + t.Faint.Paint("None of this contract's files can be read.")}
	}
	steps := make([]string, len(s.files))
	for i, f := range s.files {
		steps[i] = format.Step(t, f.label, i == s.index(s.focus))
	}
	lines := s.side(0)
	if s.columns.Split {
		lines = s.columns.Join(lines, s.side(1))
	}
	return append([]string{format.Strip(t, steps, s.index(s.focus), s.env.Width)}, cells.Indent(" ", lines)...)
}

func (s *Screen) side(side int) []string {
	t, p := s.env.Theme, &s.panes[side]
	style := t.Faint
	if side == s.focus {
		style = t.Key
	}
	title := cells.Spread(style.Paint(sanitize.Line(p.wanted.path)), t.Faint.Paint(p.Position()), p.wanted.width, t.Sign.More)
	return append([]string{title}, p.View()...)
}

// Hints are the keys for moving among the files.
func (s *Screen) Hints() []keys.Action {
	if len(s.files) < 2 {
		return []keys.Action{keys.Search, keys.Back}
	}
	if s.columns.Split {
		return []keys.Action{keys.Earlier, keys.Later, keys.Left, keys.Right, keys.Search, keys.Back}
	}
	return []keys.Action{keys.Earlier, keys.Later, keys.Search, keys.Back}
}
