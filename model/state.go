package model

import (
	"fmt"
	"slices"

	"parley/contract"
	"parley/contract/english"
	"parley/model/config"
)

// inForce is the person's decisions that are in force, and the state that they
// and the rounds give.
type inForce struct {
	rounds *roundList
	files  fileSet
	limits config.Limits

	// signed is the standing approval, or nil.
	signed *Decided
	// signedTerms is today's digest of the version that was signed. It is empty if that cannot be read.
	signedTerms contract.Digest
	// unsigned are the generator's addenda since the approval.
	unsigned []*reply
	// marks holds the person's latest mark on each criterion, in any attempt.
	marks map[Thread]*Decided
	// closed is the acceptance or drop that stands, or nil.
	closed     *Decided
	escalation escalation
}

// escalation stands until the person ends it or, if automatic, the agents
// agree or pass. Merely writing on does not lift it.
type escalation struct {
	// why is empty when there is none.
	why      string
	byPerson bool
}

func (s *inForce) sign(decision *Decided, terms contract.Digest) {
	s.signed = decision
	s.signedTerms = terms
	s.unsigned = nil
}

func (s *inForce) approval() Approval {
	switch {
	case s.signed == nil:
		return ApprovalNone
	case s.sameTerms() && s.narrowingAddendum() == nil:
		return ApprovalCurrent
	}
	return ApprovalLapsed
}

// sameTerms reports whether the latest terms are those that were signed.
func (s *inForce) sameTerms() bool {
	return s.signedTerms != "" && s.signedTerms == s.rounds.latest().terms()
}

// narrowingAddendum returns an addendum since the approval that may let the
// generator off part of the terms, or nil.
func (s *inForce) narrowingAddendum() *reply {
	for _, addendum := range s.unsigned {
		if s.files.stillHolds(addendum) && mayNarrowTerms(addendum.Part, s.rounds.latest().criteria) {
			return addendum
		}
	}
	return nil
}

// state applies the table of states; the first row that matches wins.
func (s *inForce) state() State {
	switch {
	case s.closed != nil && s.closed.Kind == DecideDrop:
		return StateDropped
	case s.closed != nil:
		return StateAccepted
	case s.escalation.why != "":
		return StateEscalated
	}
	return s.underlying()
}

// underlying is the state, but for closing and escalation.
func (s *inForce) underlying() State {
	rd := s.rounds.latest()
	switch a := rd.openAttempt(); {
	case a != nil:
		return a.outcome(rd.threads, s.marks)
	case rd.changesAsked():
		return StateRevising
	case s.approval() == ApprovalCurrent:
		return StateApproved
	case rd.agreed && rd.proposal != nil:
		return StateAgreed
	}
	return StateProposed
}

func (s *inForce) turn(state State) Party {
	rd := s.rounds.latest()
	a := rd.openAttempt()
	personAtWork := rd.amending
	if a != nil {
		personAtWork = a.marking
	}
	switch {
	case state == StateDropped || state == StateAccepted:
		return Nobody
	case state == StateEscalated || personAtWork:
		return Human
	case rd.returned, slices.Contains([]State{StateFailed, StateRevising, StateApproved}, state):
		return Generator
	case state == StateProposed || state == StateDelivered && !a.judged():
		return Evaluator
	}
	return Human
}

// pastLimit says which limit the agents have reached, or "".
func (s *inForce) pastLimit() string {
	rd := s.rounds.latest()
	switch a := rd.openAttempt(); {
	case a == nil && rd.changesAsked():
		if n := s.roundsUsed(); reached(n, s.limits.Rounds) {
			return fmt.Sprintf("no agreement after %s", english.Count(n, "round"))
		}
	case a != nil && !a.uncounted && s.underlying() == StateFailed:
		if n := s.attemptsFailed(); reached(n, s.limits.Attempts) {
			return english.Count(n, "attempt") + " failed"
		}
	}
	return ""
}

func reached(n, limit int) bool { return limit > 0 && n >= limit }

func (s *inForce) roundsUsed() int {
	n := 0
	for _, rd := range s.rounds.all {
		if !rd.draft || rd.answered() {
			n += rd.cost
		}
	}
	return n
}

// attemptsFailed counts the failed attempts since the counts last started.
func (s *inForce) attemptsFailed() int {
	n := 0
	for _, rd := range s.rounds.all {
		for _, a := range rd.attempts {
			if !a.uncounted && a.outcome(rd.threads, nil) == StateFailed {
				n++
			}
		}
	}
	return n
}

// reconsiderEscalation follows a reply in the given role.
func (s *inForce) reconsiderEscalation(role contract.Role) {
	rd := s.rounds.latest()
	switch {
	case s.escalation.byPerson || s.closed != nil:
	case s.escalation.why == "":
		s.escalation.why = s.pastLimit()
	case role == contract.RoleReview && rd.agreed && rd.openAttempt() == nil,
		role == contract.RoleGrade && s.underlying() == StatePassed:
		s.endEscalation()
	}
}

// endEscalation starts the counts again. An open attempt that is yet to be judged still counts.
func (s *inForce) endEscalation() {
	s.escalation = escalation{}
	open := s.rounds.latest().openAttempt()
	for _, rd := range s.rounds.all {
		rd.cost = 0
		for _, a := range rd.attempts {
			a.uncounted = a != open || a.judged()
		}
	}
}
