package model

import (
	"fmt"

	"parley/contract"
)

// ledger plays the person's decisions.
type ledger struct {
	inForce
	versions readings

	// decisions are those that count, oldest first.
	decisions []placedDecision
	// links stand apart from the decisions: they change no state, and no agent is told of them.
	links []*Decided
	// edits holds, for each file, the amendment that its next version will bring.
	edits map[string]*Event
	// afterClose lists the files that said something new since the contract was closed.
	afterClose []string
	// delivered counts, for each agent, the decisions that it has fetched.
	delivered map[Party]int
	notices   []Notice
}

// placedDecision waits for its attempt's number, which is known only at the end.
type placedDecision struct {
	*Decided
	in *attempt
}

// play takes a decision. Void says why it does not count, or is empty.
func (l *ledger) play(e *Event, void string) {
	if e.Decision.Amendment != nil && (void == "" || void == voidUndone) {
		l.edits[e.Decision.Path] = e // Even an undone amendment was the person's wording.
	}
	if void != "" {
		return
	}
	terms, unread := l.versions.termsOf(e.Decision)
	rd := l.rounds.latest()
	if shown := l.rounds.withTerms(terms); terms != "" && shown != nil {
		rd = shown
	}
	d := placedDecision{in: rd.attemptShown(e.Decision.Work), Decided: &Decided{
		Decision: *e.Decision, ID: e.ID, Time: e.Time, Actor: e.Actor,
		Round: l.rounds.numberOf(rd), Thread: l.rounds.threads.resolve(rd, e.Decision.Criterion),
	}}
	if d.Kind == DecideLink {
		l.links = append(l.links, d.Decided)
		return
	}
	if d.Kind != DecideAmend && d.Kind != DecideUndo {
		rd.decided = true
	}
	switch d.Kind {
	case DecideApprove:
		l.approve(d, rd, terms, unread)
	case DecideReturn:
		l.sendBack(d, rd)
	case DecideMark:
		d.in = l.mark(d, rd)
	case DecideAccept, DecideDrop:
		l.close(d, rd)
	case DecideEscalate:
		l.escalation = escalation{why: d.Describe(), byPerson: true}
	case DecideResume:
		l.resume(d, rd)
	case DecideRevoke:
		l.signed = nil
	case DecideAmend, DecideComment, DecideCarry, DecideWaive, DecideExempt, DecideUndo, DecideLink:
	}
	l.decisions = append(l.decisions, d)
	l.updateEscalation(d.Kind)
}

func (l *ledger) updateEscalation(after DecisionKind) {
	switch after {
	case DecideApprove, DecideReturn, DecideAccept, DecideDrop, DecideResume:
		// A return that itself reaches a limit asks nothing more of the person who made it.
		if l.escalation.why != "" || l.pastLimit() != "" {
			l.endEscalation()
		}
	case DecideMark:
		l.reconsiderEscalation(contract.RoleGrade)
	default:
	}
}

func (l *ledger) approve(d placedDecision, rd *round, terms contract.Digest, unread error) {
	if unread != nil {
		message := fmt.Sprintf("the approved version %.8s cannot be read, so that approval does not hold", d.Version)
		l.notices = append(l.notices, Notice{Kind: NoticeMissing, Path: d.Path, Message: message})
	}
	l.sign(d.Decided, terms)
	if terms == rd.terms() {
		rd.stance = stance{agreed: rd.agreed}
		rd.endAmending()
	}
}

// endAmending ends the person's run of amendments.
func (rd *round) endAmending() {
	rd.amending = false
	rd.passedOn = true
}

func (l *ledger) sendBack(d placedDecision, rd *round) {
	if d.in != nil {
		d.in.marking = false
	}
	if d.Subject != SubjectWork {
		l.signed = nil
		rd.returned = true
		rd.endAmending()
	} else if d.in != nil {
		d.in.ended = d.Decided
	}
}

// mark returns the attempt that the mark is in, which it may have opened.
func (l *ledger) mark(d placedDecision, rd *round) *attempt {
	a := d.in
	if d.Thread == 0 {
		message := "a mark no longer matches any criterion: " + d.Describe()
		l.notices = append(l.notices, Notice{Kind: NoticeUnclear, Path: d.Path, Message: message})
		return a
	}
	if a == nil {
		a = rd.beginAttempt(d.Time)
	}
	a.marks[d.Thread] = d.Decided
	a.marking = true
	l.marks[d.Thread] = d.Decided
	return a
}

func (l *ledger) close(d placedDecision, rd *round) {
	l.closed = d.Decided
	l.afterClose = nil
	if d.Kind == DecideAccept && d.in != nil {
		d.in.ended = d.Decided
		d.in.marking = false
	}
	if latest := l.rounds.latest(); rd != latest || d.in != latest.openAttempt() {
		l.afterClose = []string{d.Path}
	}
}

func (l *ledger) resume(d placedDecision, rd *round) {
	if l.closed != nil && d.in != nil && d.in.ended == l.closed {
		d.in.ended = nil
	}
	l.closed = nil
	l.afterClose = nil
	rd.endAmending()
}

func (l *ledger) deliver(to Party) {
	for _, d := range l.decisions[l.delivered[to]:] {
		d.Delivered = append(d.Delivered, to)
	}
	l.delivered[to] = len(l.decisions)
}

// last returns the latest decision if it is this event's, else nil.
func (l *ledger) last(id EventID) *Decided {
	if n := len(l.decisions); n > 0 && l.decisions[n-1].ID == id {
		return l.decisions[n-1].Decided
	}
	return nil
}
