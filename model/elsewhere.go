package model

import "slices"

// NoticeElsewhere reports a decision of another worktree or branch that shuts the gate here too.
const NoticeElsewhere NoticeKind = "decided-elsewhere"

// Elsewhere is a contract's journal beside the events that other worktrees or branches hold of it.
type Elsewhere struct {
	Ours, Theirs []Event
	// Trusted is as in Input.
	Trusted func(Event) error
	// SameTerms reports whether two approvals signed the same terms.
	SameTerms func(ours, theirs *Decision) bool
}

// Stops returns the decisions that only they have, that hold work back, and
// that no later decision has lifted. Their approvals never open our gate: they
// can only lift their own stops.
func (x Elsewhere) Stops() []Event {
	ours := map[EventID]bool{}
	for _, e := range x.Ours {
		ours[e.ID] = true
	}
	theirs := slices.DeleteFunc(slices.Clone(x.Theirs), func(e Event) bool { return ours[e.ID] })
	all := inOrder(slices.Concat(x.Ours, theirs))
	void := voidDecisions(all, x.Trusted)
	// Both copies were written on this machine, so its clock orders concurrent decisions below.
	counts := func(e Event) bool { return e.Decision != nil && (void[e.ID] == "" || void[e.ID] == voidOverruled) }
	decisions := map[EventID]*Decision{}
	var approval *Decision
	for _, e := range all {
		decisions[e.ID] = e.Decision
		if ours[e.ID] && counts(e) && e.Decision.Kind == DecideApprove {
			approval = e.Decision
		}
	}
	var stops []Event
	for i, stop := range all {
		if ours[stop.ID] || !counts(stop) || !holdsWorkBack(stop.Decision, decisions) {
			continue
		}
		linked := related(all, i)
		lifted := false
		for j, e := range all {
			later := e.Time.After(stop.Time)
			if linked[e.ID] {
				later = j > i
			}
			if later && counts(e) && x.lifts(e.Decision, ours[e.ID], stop.Decision, approval) {
				lifted = true
			}
		}
		if !lifted {
			stops = append(stops, stop)
		}
	}
	return stops
}

// holdsWorkBack reports whether a decision must stop the work in other worktrees too.
func holdsWorkBack(d *Decision, all map[EventID]*Decision) bool {
	return closesGate(d, all) || d.Kind == DecideAmend || d.Kind == DecideExempt
}

// lifts reports whether a later decision ends a stop. Approval is our latest, or nil.
func (x Elsewhere) lifts(later *Decision, isOurs bool, stop, approval *Decision) bool {
	switch later.Kind {
	case DecideApprove:
		return isOurs || approval != nil && x.SameTerms(approval, later)
	case DecideAccept:
		return isOurs
	case DecideResume:
		return stop.Kind == DecideDrop || stop.Kind == DecideEscalate
	default:
		return later.Kind == DecideExempt
	}
}
