package ui

import (
	"cmp"
	"maps"

	"parley/model"
	"parley/ui/board"
	"parley/ui/checks"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/uistate"
)

// screens holds the screens, and keeps the one in view up to date.
type screens struct {
	host      *host
	display   *display
	keymap    *keys.Map
	memory    *uistate.Memory
	sources   *sources
	selection *selection
	checks    *checks.Service

	board *board.Screen
	made  map[*tab]screen.Screen
	// tab is in view, and cameFrom is where Back leads from an aside, or nil.
	tab, cameFrom *tab
	// jump is visitCriterion, which the table of tabs cannot name without a cycle.
	jump func(model.Key, model.Thread)
	// returnTo is where Back leads after a jump to a criterion, or nil.
	returnTo *tab
	search   search
	// shown is what the screen in view was last given.
	shown shown
	// onArrival places the cursor once the screen has its contract. It may be nil.
	onArrival func(screen.Criteria)
	sidebar   sidebar
}

type shown struct {
	env            screen.Env
	checksRevision int
}

// sidebar lists the contracts beside a screen, with the one on each line.
type sidebar struct {
	lines []string
	refs  []board.Ref
}

func (s *screens) init(dir string) {
	s.board = board.New(s.memory)
	s.board.Dir = cmp.Or(s.sources.names(), dir)
	s.made = map[*tab]screen.Screen{}
	s.tab = tabFor(keys.Board)
	s.jump = s.visitCriterion
	s.search = search{host: s.host, screen: s.current}
	s.arrange()
}

// arrange lists the sources' contracts on the Board.
func (s *screens) arrange() { s.board.Arrange(s.sources.all) }

func (s *screens) onBoard() bool { return s.tab.key == keys.Board }

// contract is the one that keys act on here: the one in view, or under the Board's cursor.
func (s *screens) contract() *model.Contract {
	if s.tab.ofContract || s.onBoard() {
		return s.selection.contract
	}
	return nil
}

// current is the screen in view, or nil while it has nothing to show.
func (s *screens) current() screen.Screen {
	if s.shown == (shown{}) {
		return nil
	}
	return s.made[s.tab]
}

func (s *screens) ready() bool {
	if s.tab.ofContract {
		return s.selection.contract != nil
	}
	return s.onBoard() || s.selection.source().Snapshot != nil
}

func (s *screens) layout() layout {
	return s.display.layout(s.tab.ofContract && s.board.Total() > 1)
}

// env describes the selected contract, and the room that there is to show it.
func (s *screens) env() screen.Env {
	source, l := s.selection.source(), s.layout()
	return screen.Env{
		Host: s.host, Theme: s.display.theme, Keys: s.keymap, Now: s.host.loop.drawnAt,
		Workspace: source.Workspace, Snapshot: source.Snapshot, Contract: s.selection.contract,
		Width: max(s.display.width-l.sidebar, 1), Height: max(l.body, 1),
	}
}

// refresh tells the screen in view of whatever has changed for it. On the
// Board, the selection follows the cursor.
func (s *screens) refresh() {
	env := s.env()
	if s.onBoard() {
		// The Board is the same whichever contract is loaded.
		env.Contract = nil
		env.Workspace = s.sources.home().Workspace
		env.Snapshot = s.sources.home().Snapshot
	}
	if now := (shown{env, s.checks.Revision()}); s.ready() && now != s.shown {
		s.shown = now
		s.show(env)
	}
	if s.onBoard() {
		s.choose(s.board.Selected())
	}
}

func (s *screens) show(env screen.Env) {
	if s.made[s.tab] == nil {
		s.made[s.tab] = s.tab.make(s)
	}
	s.current().Show(env)
	if !s.tab.ofContract {
		return
	}
	s.memory.SetLooked(&env.Contract.Summary)
	if criteria := s.criteria(); criteria != nil && s.onArrival != nil {
		s.onArrival(criteria)
	}
	s.onArrival = nil
	if env.Contract.OpenAttempt() != nil {
		s.checks.Load(env) // A decision on the work may follow from any screen.
	}
	env.Width = s.layout().sidebar - 1
	if env.Width > 0 {
		s.sidebar.lines, s.sidebar.refs = s.board.Sidebar(env, s.selection.ref)
	}
}

// choose selects a contract, or none, and forgets the screens of the last one.
func (s *screens) choose(ref board.Ref) {
	if ref == s.selection.ref {
		return
	}
	s.selection.choose(ref)
	s.onArrival = nil
	maps.DeleteFunc(s.made, func(t *tab, _ screen.Screen) bool { return t.ofContract })
}

// checkSelection goes to the Board if the selected contract has left the folder.
func (s *screens) checkSelection() {
	if !s.selection.check() {
		return
	}
	if c := s.selection.contract; c != nil && s.tab.ofContract {
		s.host.Refuse(format.Name(&c.Summary) + " is no longer in the folder")
	}
	s.choose(board.Ref{})
	s.switchTo(keys.Board)
}

// showNotice shows the first of a workspace's new notices, which only the Board lists.
func (s *screens) showNotice(notices []model.Notice) {
	switch {
	case len(notices) == 0, s.onBoard(), s.host.messages.text != "":
	case notices[0].Kind == model.NoticeWorkspace:
		s.host.Say(notices[0].String())
	default:
		s.host.Refuse(notices[0].String())
	}
}

// act offers an action to the screen in view, and reports whether it took it.
func (s *screens) act(action keys.Action) bool {
	current := s.current()
	return current != nil && current.Act(action)
}

// criteria is the screen in view if its cursor moves over criteria, else nil.
func (s *screens) criteria() screen.Criteria {
	criteria, _ := s.current().(screen.Criteria)
	return criteria
}

// focus is what is under the cursor.
func (s *screens) focus() screen.Focus {
	if current, ok := s.current().(screen.Focuser); ok {
		return current.Focus()
	}
	return screen.Focus{}
}
