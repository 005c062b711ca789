package model

import "slices"

// Why a decision does not count.
const (
	voidUndone     = "undone"
	voidUnapplied  = "never reached the file"
	voidOverruled  = "overruled by a concurrent decision that closes the gate"
	voidUnverified = "not verified: "
)

// voidDecisions says, for each decision that does not count, why not.
func voidDecisions(events []Event, trusted func(Event) error) map[EventID]string {
	finder := newVoidFinder(trusted)
	for i := range events {
		finder.add(&events[i])
	}
	return finder.finish(events)
}

// voidFinder is given a journal's events in order.
type voidFinder struct {
	trusted   func(Event) error
	void      map[EventID]string
	decisions map[EventID]*Decision
	// edits holds, for each file, the intent to edit it that waits for its next version.
	edits map[string]*Event
	undos []*Event
}

func newVoidFinder(trusted func(Event) error) *voidFinder {
	return &voidFinder{
		trusted: trusted, void: map[EventID]string{}, decisions: map[EventID]*Decision{}, edits: map[string]*Event{},
	}
}

func (f *voidFinder) add(e *Event) {
	if e.Seen != nil {
		// An edit took effect only if the file's next version is the intended one.
		if edit := f.edits[e.Seen.Path]; edit != nil && edit.Decision.Amendment.Result == e.Seen.Version {
			delete(f.void, edit.ID)
		}
		delete(f.edits, e.Seen.Path)
	}
	if e.Decision == nil {
		return
	}
	f.decisions[e.ID] = e.Decision
	if f.trusted != nil {
		if err := f.trusted(*e); err != nil {
			f.void[e.ID] = voidUnverified + err.Error()
			return
		}
	}
	if e.Decision.Amendment != nil {
		f.void[e.ID] = voidUnapplied
		f.edits[e.Decision.Path] = e
	}
	if e.Decision.Kind == DecideUndo {
		f.undos = append(f.undos, e)
	}
}

func (f *voidFinder) finish(events []Event) map[EventID]string {
	for _, undo := range f.undos {
		if target := undo.Decision.Undoes; f.counts(undo.ID) && f.counts(target) {
			f.void[target] = voidUndone
		}
	}
	if !isChain(events) {
		f.overrule(events)
	}
	return f.void
}

func (f *voidFinder) counts(id EventID) bool { return f.void[id] == "" }

// overrule voids each decision that opens the gate and, in a merged journal, is
// neither before nor after one that closes it.
func (f *voidFinder) overrule(events []Event) {
	for i, closer := range events {
		if closer.Decision == nil || !f.counts(closer.ID) || !closesGate(closer.Decision, f.decisions) {
			continue
		}
		ordered := related(events, i)
		for id, d := range f.decisions {
			if !ordered[id] && f.counts(id) && opensGate(d) {
				f.void[id] = voidOverruled
			}
		}
	}
}

func opensGate(d *Decision) bool {
	return d != nil && slices.Contains([]DecisionKind{DecideApprove, DecideAccept, DecideResume}, d.Kind)
}

func closesGate(d *Decision, all map[EventID]*Decision) bool {
	switch d.Kind {
	case DecideRevoke, DecideDrop, DecideEscalate:
		return true
	case DecideReturn:
		return d.Subject == SubjectTerms
	case DecideUndo:
		return opensGate(all[d.Undoes])
	default:
		return false
	}
}
