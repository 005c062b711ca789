// Package document is the screen that shows a contract's whole files, two at a
// time where there is room, and the spec that it serves. Glamour and the disk
// are used only in the background.
package document

import (
	"fmt"
	"slices"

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

// widestText keeps the lines of a single document easy to read.
const widestText = 110

// file is one document and what it is to the contract.
type file struct {
	label string
	*contract.Document
}

// renderKey is all that a rendering depends on.
type renderKey struct {
	path, text string
	width      int
	theme      *theme.Theme
}

type pane struct {
	cells.Pager
	// path is the file that the person chose, or "" for the usual one.
	path          string
	wanted, shown renderKey
	rendering     bool
	lines         []string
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
func (s *Screen) Show(env screen.Env) {
	changed := s.env.Contract != env.Contract
	s.env = env
	s.layOut()
	if !changed || env.Contract.SpecFile.Path == "" {
		return
	}
	env.Host.Go(func() func() {
		spec, err := env.Workspace.SpecDocument(env.Contract.SpecFile)
		return func() {
			if err != nil {
				env.Host.Refuse("the spec cannot be read: " + err.Error())
			}
			s.spec = spec
			s.layOut()
		}
	})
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

// layOut gives each pane its file.
func (s *Screen) layOut() {
	s.files = filesOf(s.env.Contract)
	if s.spec != nil {
		s.files = append(s.files, file{"spec", s.spec})
	}
	s.columns = cells.NewColumns(s.env.Theme, s.env.Width, 50, 0)
	s.columns.Split = s.columns.Split && len(s.files) > 1
	switch {
	case s.columns.Split:
		s.fill(0, s.columns.Left)
		s.fill(1, s.columns.Right)
	case len(s.files) > 0:
		s.focus = 0
		s.fill(0, min(s.env.Width-2, widestText))
	}
}

// fill shows a pane's file, and renders it unless a rendering is under way.
func (s *Screen) fill(side, width int) {
	t, p, f := s.env.Theme, &s.panes[side], s.files[s.index(side)]
	wanted := renderKey{f.Path, f.Text, width, t}
	p.wanted = wanted
	if wanted.path != p.shown.path {
		p.Pager = cells.Pager{}
		p.lines = []string{t.Faint.Paint("Rendering" + t.Sign.More)}
		p.shown = renderKey{}
	}
	p.Set(p.lines, s.env.Height-headLines)
	if wanted == p.shown || p.rendering {
		return
	}
	p.rendering = true
	s.env.Host.Go(func() func() {
		lines := render(f.Document, t, width)
		return func() {
			p.rendering = false
			if wanted == p.wanted {
				p.shown = wanted
				p.lines = lines
			}
			s.layOut()
		}
	})
}

// index is the file in a pane.
func (s *Screen) index(side int) int {
	if at := slices.IndexFunc(s.files, func(f file) bool { return f.Path == s.panes[side].path }); at >= 0 {
		return at
	}
	return side
}

// Act scrolls, changes sides, and steps through the files.
func (s *Screen) Act(action keys.Action) bool {
	step := map[keys.Action]int{keys.Earlier: -1, keys.Left: -1, keys.Later: 1, keys.Right: 1}[action]
	switch {
	case step == 0 || len(s.files) == 0:
		return s.panes[s.focus].Move(action)
	case s.columns.Split && (action == keys.Left || action == keys.Right):
		s.focus = max(step, 0)
		return true
	}
	s.panes[s.focus].path = s.files[(s.index(s.focus)+step+len(s.files))%len(s.files)].Path
	s.layOut()
	return true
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
func (s *Screen) Click(x, _ int) {
	s.focus = 0
	if s.columns.Split && x > s.columns.Left+2 {
		s.focus = 1
	}
}

// Scroll moves the side under the pointer by a few lines.
func (s *Screen) Scroll(x int, action keys.Action) {
	const linesPerNotch = 3
	s.Click(x, 0)
	for range linesPerNotch {
		s.panes[s.focus].Move(action)
	}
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
	path := style.Paint(sanitize.Line(p.wanted.path))
	title := cells.Spread(path, t.Faint.Paint(p.Position()), p.wanted.width, t.Sign.More)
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
