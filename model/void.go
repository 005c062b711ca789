package model

// Why a decision does not count.
const (
	voidUndone     = "undone"
	voidUnapplied  = "never reached the file"
	voidOverruled  = "overruled by a concurrent decision that closes the gate"
	voidUnverified = "not verified: "
)

// voided says, for each decision that does not count, why not.
func voided(events []Event, trusted func(Event) error) map[EventID]string {
	void := map[EventID]string{}
	kinds := map[EventID]*Decision{}
	for _, e := range events {
		if e.Decision == nil {
			continue
		}
		kinds[e.ID] = e.Decision
		if trusted != nil {
			if err := trusted(e); err != nil {
				void[e.ID] = voidUnverified + err.Error()
			}
		}
	}
	voidUnappliedEdits(events, void)
	for _, e := range events {
		if d := e.Decision; d != nil && d.Kind == DecideUndo && void[e.ID] == "" && void[d.Undoes] == "" {
			void[d.Undoes] = voidUndone
		}
	}
	if isChain(events) {
		return void
	}
	for i, closer := range events {
		if closer.Decision == nil || void[closer.ID] != "" || !closesGate(closer.Decision, kinds) {
			continue
		}
		ordered := related(events, i)
		for id, d := range kinds {
			if !ordered[id] && void[id] == "" && opensGate(d) {
				void[id] = voidOverruled
			}
		}
	}
	return void
}

// voidUnappliedEdits settles each intent to edit a file: it took effect only
// if the file's next version is the intended one.
func voidUnappliedEdits(events []Event, void map[EventID]string) {
	intents := map[string]Event{}
	for _, e := range events {
		switch {
		case e.Decision != nil && e.Decision.Amendment != nil && void[e.ID] == "":
			void[e.ID] = voidUnapplied
			intents[e.Decision.Path] = e
		case e.Seen != nil:
			if intent, ok := intents[e.Seen.Path]; ok && intent.Decision.Amendment.Result == e.Seen.Version {
				delete(void, intent.ID)
			}
			delete(intents, e.Seen.Path)
		}
	}
}

func opensGate(d *Decision) bool {
	return d != nil && (d.Kind == DecideApprove || d.Kind == DecideAccept || d.Kind == DecideResume)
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
