package model

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/english"
)

// decide plays a decision.
func (r *replay) decide(e *Event) {
	why := r.void[e.ID]
	if e.Decision.Amendment != nil && (why == "" || why == voidUndone) {
		r.intents[e.Decision.Path] = e // Even an undone amendment was the person's wording.
	}
	if why != "" {
		return
	}
	terms, err := r.termsDecided(e.Decision)
	d := r.latest()
	if seen := r.roundWith(terms); terms != "" && seen != nil {
		d = seen
	}
	x := &Decided{Decision: *e.Decision, ID: e.ID, Time: e.Time, Actor: e.Actor, Round: len(r.rounds)}
	if d != r.latest() {
		x.Round = slices.Index(r.rounds, d) + 1
	}
	x.Thread = r.resolve(d, x.Criterion)
	a := d.attemptSeen(x.Work)
	if x.Kind != DecideAmend && x.Kind != DecideUndo {
		d.decided = true
	}
	wasEscalated := r.escalation.why != ""

	switch x.Kind {
	case DecideApprove:
		r.approve(x, d, terms, err)
	case DecideReturn:
		r.sendBack(x, d, a)
	case DecideMark:
		a = r.mark(x, d, a)
	case DecideAccept, DecideDrop:
		r.close(x, d, a)
	case DecideEscalate:
		r.escalation = escalation{why: x.Describe(), byPerson: true}
	case DecideResume:
		r.resume(d, a)
	case DecideRevoke:
		r.signed = nil
	case DecideAmend, DecideComment, DecideWaive, DecideExempt, DecideUndo:
	}
	r.decisions = append(r.decisions, x)
	r.placed = append(r.placed, a)

	switch x.Kind {
	case DecideApprove, DecideReturn, DecideAccept, DecideDrop, DecideResume:
		// A return that itself reaches a limit asks nothing more of the person who made it.
		if wasEscalated || r.pastLimit() != "" {
			r.endEscalation()
		}
	case DecideMark:
		r.reconsiderEscalation(contract.RoleGrade)
	default:
	}
}

// termsDecided reads the version that was on screen with today's reader.
func (r *replay) termsDecided(d *Decision) (contract.Digest, error) {
	if d.Version == "" {
		return "", nil
	}
	doc, err := r.read(d.Path, d.Version)
	if err != nil {
		return "", err
	}
	if wording := lastWording(partsOf(doc, d.Unit)); wording != nil {
		return wording.Terms, nil
	}
	return "", nil
}

// attemptSeen returns the attempt that a decision was made on: the open one,
// unless a merge has put another after it.
func (d *round) attemptSeen(work []VersionID) *attempt {
	if len(work) > 0 {
		for _, a := range slices.Backward(d.attempts) {
			if slices.Contains(a.versions(), work[len(work)-1]) {
				return a
			}
		}
	}
	return d.open()
}

func (r *replay) approve(x *Decided, d *round, terms contract.Digest, unread error) {
	if unread != nil {
		r.notice(NoticeMissing, x.Path, 0, fmt.Sprintf("the approved version %.8s cannot be read, so that approval does not hold", x.Version))
	}
	r.signed, r.signedTerms = x, terms
	r.unsigned = nil
	if terms == d.terms() {
		d.objected, d.returned, d.amending, d.settled = false, false, false, true
	}
}

func (r *replay) sendBack(x *Decided, d *round, a *attempt) {
	if a != nil {
		a.marking = false
	}
	if x.Subject == SubjectWork {
		if a != nil {
			a.ended = x
		}
		return
	}
	r.signed = nil
	d.returned, d.amending, d.settled = true, false, true
}

func (r *replay) mark(x *Decided, d *round, a *attempt) *attempt {
	if x.Thread == 0 {
		r.notice(NoticeUnclear, x.Path, 0, "a mark no longer matches any criterion: "+x.Describe())
		return a
	}
	if a == nil {
		a = d.begin(x.Time)
	}
	a.marks[x.Thread], a.marking = x, true
	r.marks[x.Thread] = x
	return a
}

func (r *replay) close(x *Decided, d *round, a *attempt) {
	r.closed, r.afterClose = x, nil
	if x.Kind == DecideAccept && a != nil {
		a.ended, a.marking = x, false
	}
	if now := r.latest(); d != now || a != now.open() {
		r.afterClose = []string{x.Path}
	}
}

func (r *replay) resume(d *round, a *attempt) {
	if r.closed != nil && a != nil && a.ended == r.closed {
		a.ended = nil
	}
	r.closed, r.afterClose = nil, nil
	d.amending, d.settled = false, true
}

func (r *replay) deliver(to Party) {
	for _, x := range r.decisions[r.delivered[to]:] {
		x.Delivered = append(x.Delivered, to)
	}
	r.delivered[to] = len(r.decisions)
}

// Describe says in a line what a decision did, such as "marked C3 FAIL: no undo".
func (d *Decision) Describe() string {
	text := d.deed()
	if note := strings.Join(strings.Fields(d.Note), " "); note != "" {
		text += ": " + note
	}
	return text
}

func (d *Decision) deed() string {
	name := d.Criterion.name()
	switch d.Kind {
	case DecideApprove:
		return "approved the terms"
	case DecideReturn:
		return "returned the " + string(d.Subject)
	case DecideAmend:
		return d.Amendment.deed(name)
	case DecideMark:
		return "marked " + name + " " + strings.ToUpper(string(d.Mark))
	case DecideComment:
		return "commented on " + name
	case DecideAccept:
		return "accepted the work"
	case DecideEscalate:
		return strings.TrimSuffix("escalated to "+d.Owner, " to ")
	case DecideResume:
		return "let the agents go on"
	case DecideRevoke:
		return "revoked the approval"
	case DecideDrop:
		return "dropped the contract"
	case DecideWaive:
		return "waived " + string(d.Rule) + " for " + name
	case DecideExempt:
		if d.Until.IsZero() {
			return "ended the exemption"
		}
		return "exempted work until " + d.Until.UTC().Format("2006-01-02 15:04 UTC")
	case DecideUndo:
		return "undid"
	}
	return string(d.Kind)
}

func (a *Amendment) deed(name string) string {
	switch {
	case a == nil:
		return "amended " + name
	case a.Op == contract.EditAdd:
		return "added " + quoted(a.After)
	case a.Op == contract.EditStrike:
		return "struck " + name
	}
	return "amended " + name + " to " + quoted(a.After)
}

func (c *Cited) name() string {
	const longest = 40
	switch {
	case c == nil:
		return "the contract"
	case c.ID != "" && strings.Trim(c.ID, "0123456789.") == "":
		return "criterion " + c.ID
	case c.ID != "":
		return c.ID
	}
	return quoted(english.Clip(c.Text, longest))
}

func quoted(text string) string { return `"` + text + `"` }

func (x *Receipt) describe() string {
	where := ""
	switch x.Mode {
	case RunBaseline:
		where = " on the base commit"
	case RunCombined:
		where = " combined with " + strings.Join(x.With, ", ")
	case RunHere:
	}
	if x.NotRun {
		return fmt.Sprintf("could not run `%s`%s", x.Command, where)
	}
	if x.TimedOut {
		return fmt.Sprintf("ran `%s`%s: timed out", x.Command, where)
	}
	return fmt.Sprintf("ran `%s`%s: exit %d", x.Command, where, x.ExitStatus)
}

func (x *Archive) describe() string {
	if x.Undone {
		return "moved the files back from the archive"
	}
	return "archived the files"
}
