package ui

import (
	"slices"

	"parley/model"
	"parley/ui/board"
	"parley/ui/keys"
	"parley/ui/screen"
)

const nothingWaits = "Nothing else needs you"

// switchTo brings a screen into view. A search belongs to the one that it was typed on.
func (s *screens) switchTo(key keys.Action) {
	s.search.set("")
	s.returnTo = nil
	if s.onBoard() {
		s.board.Leave()
	} else if key == keys.Board {
		s.arrange() // What the person has looked at is no longer new.
	}
	if s.criteria() != nil {
		s.cameFrom = s.tab
	}
	s.tab = tabFor(key)
	s.shown = shown{}
}

// cycle goes to the next screen that has something to show.
func (s *screens) cycle(step int) {
	open := slices.DeleteFunc(slices.Clone(tabs), func(t *tab) bool { return t.ofContract && !s.selection.exists() })
	s.switchTo(open[(slices.Index(open, s.tab)+step+len(open))%len(open)].key)
}

// back leaves an aside for the screen that the person came from, and any other for the Board.
func (s *screens) back() {
	if s.returnTo != nil {
		s.switchTo(s.returnTo.key)
		return
	}
	if s.tab.aside && s.cameFrom != nil {
		s.switchTo(s.cameFrom.key)
		return
	}
	s.switchTo(keys.Board)
	s.cameFrom = nil
}

// visit opens a contract on the screen where it now stands.
func (s *screens) visit(ref board.Ref) {
	s.board.Select(ref)
	s.choose(ref)
	if isAboutWork(s.selection.summary()) {
		s.switchTo(keys.Grading)
	} else {
		s.switchTo(keys.Rounds)
	}
}

// visitCriterion opens a contract of the workspace in view at a criterion. Back then returns here.
func (s *screens) visitCriterion(key model.Key, thread model.Thread) {
	from := s.tab
	s.visit(board.Ref{Source: s.selection.source(), Key: key})
	s.returnTo = from
	if thread != 0 {
		s.onArrival = func(c screen.Criteria) { c.Goto(thread) }
	}
}

// isAboutWork reports whether the question is the delivered work, and no longer the terms.
func isAboutWork(s *model.Summary) bool {
	switch s.State {
	case model.StateDelivered, model.StateFailed, model.StatePassed, model.StateAccepted, model.StateEscalated:
		return s.AttemptCount > 0 && s.Approval != model.ApprovalLapsed
	default:
		return false
	}
}

func (s *screens) stepContract(direction int) {
	next := s.board.Neighbour(s.selection.ref, direction, false)
	if next.Key == "" {
		s.host.Refuse("there is no other contract")
		return
	}
	s.board.Select(next)
	s.choose(next)
}

// attend goes to the next thing that needs the person: on this screen, then in
// the next contract that waits, then on this screen from the start.
func (s *screens) attend() {
	criteria, summary := s.criteria(), s.selection.summary()
	next := s.board.Neighbour(s.selection.ref, 1, true)
	movesOn := next.Key != "" && summary != nil && !summary.Waits()
	if criteria != nil && !movesOn && criteria.Attend(false) {
		return
	}
	waitsUnseen := criteria == nil && summary != nil && summary.Waits()
	if waitsUnseen && (s.onBoard() || next.Key == "") {
		next = s.selection.ref
	}
	switch {
	case next.Key != "":
		s.visit(next)
		s.onArrival = screen.Criteria.AttendFirst
	case criteria == nil || !criteria.Attend(true):
		s.host.Say(nothingWaits)
	}
}
