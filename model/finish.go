package model

import (
	"fmt"
	"maps"
	"slices"

	"parley/contract"
)

// finish turns the replay's working state into a Contract.
func (r *replay) finish() *Contract {
	latest := r.rounds.latest()
	c := &Contract{Progress: r.progress, rounds: r.rounds.all}
	if source := r.files.onDisk(latest); source != nil {
		latest.proposal = source
		c.onDisk = true
	}
	c.Notices = slices.Concat(r.in.Journal.Notices, r.in.Notices)
	if slices.ContainsFunc(c.Notices, hidesDecisions) {
		r.ledger.signed = nil // What is missing may be the revoke.
	}
	c.held = holdBack(r.in.Unreadable, &r.ledger.inForce)
	c.fillAttempts()
	c.fillDecisions(&r.ledger)
	c.fillHistory(r.history)
	c.fillTalk(&r.talk)
	c.fillRounds(r.ledger.notSigned())
	c.fillAddenda(&r.ledger.inForce, r.talk.written)
	c.fillNotes()
	r.fillSummary(c)
	r.fillFindings(c)
	c.Notices = slices.Concat(c.Notices, r.notices, r.ledger.notices, r.standingNotices(c), c.held.notices)
	c.GateShut = c.whyNotBuild()
	c.summarizeAttention()
	c.Basis = c.basis()
	c.Revision = r.revision(c)
	return c
}

func hidesDecisions(n Notice) bool {
	return n.ShutsGate && slices.Contains([]NoticeKind{NoticeJournal, NoticeLost, NoticeElsewhere}, n.Kind)
}

// fillAttempts also numbers the attempts, which the other steps rely on.
func (c *Contract) fillAttempts() {
	// Each attempt sees the person's marks as they stood before it.
	earlier := map[Thread]*Decided{}
	for i, rd := range c.rounds {
		for _, a := range rd.attempts {
			a.number = len(c.Attempts) + 1
			built := Attempt{
				Number: a.number, Round: i + 1, Opened: a.opened, Ended: a.ended,
				Verdict: a.reports.verdict(), Stated: a.reports.stated(),
				Outcome: a.outcome(rd.threads, earlier), Results: a.results(rd, earlier),
			}
			if a.handoff != nil {
				built.Handoff = &a.handoff.Reply
			}
			for _, grade := range a.grades {
				built.Grades = append(built.Grades, grade.Reply)
			}
			for _, p := range a.reports {
				built.Reports = append(built.Reports, p.latest.Reply)
			}
			c.Attempts = append(c.Attempts, built)
			maps.Copy(earlier, a.marks)
		}
	}
	if latest := c.latest(); latest.openAttempt() == nil {
		c.blank = (&attempt{}).results(latest, earlier)
	}
}

// results lists the criteria, then the graded rows that match none.
func (a *attempt) results(rd *round, earlier map[Thread]*Decided) []Result {
	var claims map[Thread]*contract.Criterion
	if a.handoff != nil {
		claims = a.handoff.rows()
	}
	results := make([]Result, len(rd.criteria), len(rd.criteria)+1)
	for i, thread := range rd.threads {
		x := Result{
			Thread: thread, Criterion: &rd.criteria[i], Claim: claims[thread], Human: a.marks[thread],
			Grade: a.reports.row(thread), GradedIn: a.reports.gradedIn(thread),
		}
		if x.Claim == nil && x.Criterion.Mark == contract.MarkClaimed {
			x.Claim = x.Criterion
		}
		if x.Human == nil && earlier[thread] != nil {
			x.Human = earlier[thread]
			x.Stale = true
		}
		x.Mark = a.markOf(thread, earlier[thread])
		x.Fails = a.fails(thread, x.Mark)
		results[i] = x
	}
	for _, row := range a.reports.unplaced() {
		results = append(results, Result{Grade: row, Mark: row.Mark, Fails: a.reports.fails(row.Mark)})
	}
	return results
}

func (a *attempt) numberOrZero() int {
	if a == nil {
		return 0
	}
	return a.number
}

func (c *Contract) fillDecisions(l *ledger) {
	c.Decisions = slices.Grow(c.Decisions, len(l.decisions))
	for _, d := range l.decisions {
		d.Round = min(d.Round, len(c.rounds)) // Its round may have been taken back.
		d.Attempt = d.in.numberOrZero()
		c.Decisions = append(c.Decisions, *d.Decided)
		if d.Kind == DecideWaive {
			c.waivers = append(c.waivers, d.Decided)
		} else if d.Kind != DecideCarry {
			c.Undelivered = len(d.Delivered) == 0
		}
	}
	c.Decided = len(c.Decisions)+len(l.links) > 0
	c.Signed = l.signed
	c.Escalation = l.escalation.why
	c.Amending = c.latest().amending && l.closed == nil
}

func (c *Contract) fillHistory(history []placedEntry) {
	c.History = make([]Entry, len(history))
	for i, entry := range history {
		entry.Round = min(entry.Round, len(c.rounds))
		entry.Attempt = entry.in.numberOrZero()
		c.History[i] = entry.Entry
		if entry.IsNews() {
			c.News++
		}
		if e := &entry.Event; e.Receipt != nil {
			c.Receipts = append(c.Receipts, Ran{Receipt: *e.Receipt, Time: e.Time, Attempt: entry.Attempt})
		}
	}
}

// fillAddenda lists each round's addenda. Of the latest round's, it keeps those still on disk.
func (c *Contract) fillAddenda(s *inForce, inTalk map[*reply]bool) {
	for i, rd := range c.rounds {
		for _, x := range rd.addenda {
			if Prose(x.Part) != "" && (rd != c.latest() || s.files.stillHolds(x)) {
				unsigned := s.signed != nil && slices.Contains(s.unsigned, x)
				addendum := Addendum{Source: x.Source, Unsigned: unsigned, InTalk: inTalk[x]}
				c.Rounds[i].Addenda = append(c.Rounds[i].Addenda, addendum)
			}
		}
	}
}

// basis leaves the person's own marks out, so that a run of them rests on one.
func (c *Contract) basis() Basis {
	rd := c.latest()
	b := Basis{Terms: rd.terms(), Unreadable: c.held.fingerprint()}
	if review := rd.standingReview(); review != nil {
		b.Dispute = review.fingerprint
	}
	for _, addendum := range c.Latest().Addenda {
		b.Addenda = digest(b.Addenda, letters(Prose(addendum.Part)))
	}
	if a := rd.openAttempt(); a != nil {
		for _, x := range a.replies() {
			b.Work = digest(b.Work, fmt.Sprint(a.number), x.fingerprint)
		}
	}
	return b
}

func (r *replay) revision(c *Contract) string {
	config := r.in.Config
	words := []string{
		c.ID, c.Home, c.GateShut, string(c.State), string(c.Terms), config.Criteria[c.ID],
		fmt.Sprint(c.SpecFile, config.SpecList),
		fmt.Sprint(len(c.History), len(c.Decisions), c.Criteria, c.Errors, c.Warnings, c.Notices, c.Basis),
		fmt.Sprint(config.Rules, config.Rows, config.Words, config.Lint, config.Limits),
	}
	if n := len(c.History); n > 0 {
		words = append(words, string(c.History[n-1].Event.ID))
	}
	return digest(words...)
}
