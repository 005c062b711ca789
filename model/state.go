package model

import (
	"fmt"

	"parley/contract"
	"parley/contract/english"
)

// escalation stands until the person ends it or, if automatic, the agents
// agree or pass. Merely writing on does not lift it.
type escalation struct {
	// why is empty when there is none.
	why      string
	byPerson bool
}

func (r *replay) approval() Approval {
	switch {
	case r.signed == nil:
		return ApprovalNone
	case r.signedTerms != "" && r.signedTerms == r.latest().terms() && r.lettingOff() == nil:
		return ApprovalCurrent
	}
	return ApprovalLapsed
}

// state applies the table of states; the first row that matches wins.
func (r *replay) state() State {
	switch {
	case r.closed != nil && r.closed.Kind == DecideDrop:
		return StateDropped
	case r.closed != nil:
		return StateAccepted
	case r.escalation.why != "":
		return StateEscalated
	}
	return r.underlying()
}

// underlying is the state, but for closing and escalation.
func (r *replay) underlying() State {
	d := r.latest()
	switch a := d.open(); {
	case a != nil:
		return a.outcome(d, r.marks)
	case d.objected || d.returned:
		return StateRevising
	case r.approval() == ApprovalCurrent:
		return StateApproved
	case d.agreed && d.proposal != nil:
		return StateAgreed
	}
	return StateProposed
}

func (r *replay) turn(state State) Party {
	d := r.latest()
	a := d.open()
	switch {
	case state == StateDropped || state == StateAccepted:
		return Nobody
	case state == StateEscalated || d.amending && a == nil || a != nil && a.marking:
		return Human
	case d.returned || state == StateFailed || state == StateRevising || state == StateApproved:
		return Generator
	case state == StateProposed || state == StateDelivered && !a.judged():
		return Evaluator
	}
	return Human
}

// pastLimit says which limit the agents have reached, or "".
func (r *replay) pastLimit() string {
	d, limits := r.latest(), r.in.Config.Limits
	if d.open() == nil {
		if n := r.roundsCounted(); (d.objected || d.returned) && n >= limits.Rounds && limits.Rounds > 0 {
			return fmt.Sprintf("no agreement after %s", english.Count(n, "round"))
		}
		return ""
	}
	if d.open().forgiven || r.attemptsCounted(nil) < limits.Attempts || r.underlying() != StateFailed {
		return ""
	}
	failed := r.attemptsCounted(func(d *round, a *attempt) bool { return a.outcome(d, nil) == StateFailed })
	if failed >= limits.Attempts && limits.Attempts > 0 {
		return english.Count(failed, "attempt") + " failed"
	}
	return ""
}

func (r *replay) roundsCounted() int {
	n := 0
	for _, d := range r.rounds {
		if !d.draft || d.answered() {
			n += d.counts
		}
	}
	return n
}

// attemptsCounted counts the attempts since the counts last started that pass
// the test, if there is one.
func (r *replay) attemptsCounted(test func(*round, *attempt) bool) int {
	n := 0
	for _, d := range r.rounds {
		for _, a := range d.attempts {
			if !a.forgiven && (test == nil || test(d, a)) {
				n++
			}
		}
	}
	return n
}

// reconsiderEscalation follows a reply in the given role.
func (r *replay) reconsiderEscalation(role contract.Role) {
	d := r.latest()
	switch {
	case r.escalation.byPerson || r.closed != nil:
	case r.escalation.why == "":
		r.escalation.why = r.pastLimit()
	case role == contract.RoleReview && d.agreed && d.open() == nil,
		role == contract.RoleGrade && r.underlying() == StatePassed:
		r.endEscalation()
	}
}

func (r *replay) endEscalation() {
	r.escalation = escalation{}
	for _, d := range r.rounds {
		d.counts = 0
		for _, a := range d.attempts {
			a.forgiven = a != d.open() || d != r.latest() || a.judged()
		}
	}
}
