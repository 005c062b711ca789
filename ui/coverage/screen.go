// Package coverage is the Spec screen: the spec's items, with the contracts that
// cover them. It reads the workspace only in the background.
package coverage

import (
	"slices"

	"parley/model"
	"parley/ui/dialog"
	"parley/ui/document"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/sheet"
)

// Screen is the Spec screen.
type Screen struct {
	env   screen.Env
	visit func(model.Key, model.Thread)
	list  sheet.Sheet
	head  []string
	// chosen is the spec that the person stepped to, or "".
	chosen string
	// coverage is nil until it is loaded, and of the snapshot loaded.
	coverage *model.Coverage
	loaded   *model.Snapshot
	loading  bool
	// links holds, for each row, the criteria that it leads to.
	links [][]model.ContractLink
}

// New returns the screen. Visit opens a contract at a criterion.
func New(visit func(model.Key, model.Thread)) *Screen { return &Screen{visit: visit} }

// Show draws the last coverage, and loads it again if the workspace has changed.
func (s *Screen) Show(env screen.Env) {
	s.env = env
	s.layOut()
	if s.loading || s.loaded == env.Snapshot {
		return
	}
	s.loading = true
	file := s.file(0)
	env.Host.Go(func() func() {
		coverage := env.Workspace.Coverage(env.Snapshot, file)
		return func() {
			s.coverage = coverage
			s.loading = false
			if file == s.file(0) {
				s.loaded = env.Snapshot
			}
			s.Show(s.env)
		}
	})
}

// file is the spec so many steps from the one in view.
func (s *Screen) file(step int) model.SpecFile {
	specs := s.env.Snapshot.Specs
	if len(specs) == 0 {
		return model.SpecFile{}
	}
	at := max(slices.IndexFunc(specs, func(f model.SpecFile) bool { return f.Path == s.chosen }), 0)
	return specs[(at+step+len(specs))%len(specs)]
}

// Act moves the cursor, steps through the specs, and opens what a row leads to.
func (s *Screen) Act(action keys.Action) bool {
	switch action {
	case keys.Earlier:
		s.step(-1)
	case keys.Later:
		s.step(1)
	case keys.Open:
		s.open()
	case keys.Document:
		return s.showText()
	default:
		return s.list.Move(action)
	}
	return true
}

func (s *Screen) step(direction int) {
	s.chosen = s.file(direction).Path
	s.loaded = nil
	s.Show(s.env)
}

// open goes to the row's criterion or, where it has none, to the spec's text.
func (s *Screen) open() {
	if len(s.links) == 0 {
		return
	}
	var menu []dialog.Choice
	for _, link := range s.links[s.list.Cursor()] {
		menu = append(menu, dialog.Choice{
			Label: link.Place(), Aside: string(link.By), Pick: func() { s.visit(link.Contract.Key, link.Thread) },
		})
	}
	switch len(menu) {
	case 0:
		s.showText()
	case 1:
		menu[0].Pick()
	default:
		menu = append(menu, dialog.Choice{Label: "The spec's text", Pick: func() { s.showText() }})
		s.env.Host.Open(dialog.NewMenu("Go to", menu))
	}
}

func (s *Screen) showText() bool {
	item := s.list.Focus().Item
	if item != nil {
		document.ReadSpec(s.env, s.coverage.File, item.Line, item.LastLine)
	}
	return item != nil
}

// Focus returns the item under the cursor.
func (s *Screen) Focus() screen.Focus {
	focus := s.list.Focus()
	focus.Coverage = s.coverage
	return focus
}

// Find implements screen.Finder.
func (s *Screen) Find(query string, direction int) bool { return s.list.Find(query, direction) }

// Click selects a row, or opens the selected one.
func (s *Screen) Click(_, y int) {
	if y >= len(s.head) && s.list.Click(y-len(s.head)) {
		s.open()
	}
}

// View implements screen.Screen.
func (s *Screen) View() []string { return slices.Concat(s.head, s.list.View(s.env.Theme)) }

// Hints implements screen.Screen.
func (s *Screen) Hints() []keys.Action {
	var hints []keys.Action
	if len(s.links) > 0 {
		hints = []keys.Action{keys.Open, keys.Link, keys.Unlink}
	}
	if len(s.env.Snapshot.Specs) > 1 {
		hints = append(hints, keys.Later)
	}
	if s.list.Focus().Item != nil {
		hints = append(hints, keys.Document)
	}
	return append(hints, keys.ChooseSpec, keys.Standards)
}
