package model

import (
	"cmp"
	"fmt"
	"slices"

	"parley/contract"
)

// entry and ran wait for their attempt's number, which is known only at the end.
type entry struct {
	Entry
	in *attempt
}

type ran struct {
	Ran
	in *attempt
}

// finish turns the replay's working state into a Contract.
func (r *replay) finish() *Contract {
	c := &Contract{Progress: r.progress, rounds: r.rounds}
	if source := r.onDisk(); source != nil {
		r.latest().proposal, c.onDisk = source, true
	}
	c.Notices = slices.Concat(r.in.Journal.Notices, r.in.Notices)
	if slices.ContainsFunc(c.Notices, hidesDecisions) {
		r.signed = nil // What is missing may be the revoke.
	}
	r.number()
	r.fillDecisions(c)
	c.fillRounds(r.notSigned())
	r.fillAttempts(c)
	r.fillAddenda(c)
	c.held = r.heldBack()
	r.fillSummary(c)
	r.fillFindings(c)
	c.Notices = append(c.Notices, r.standingNotices(c)...)
	c.Notices = append(c.Notices, c.held.notices...)
	c.GateShut = c.againstBuilding()
	c.Basis = r.basis()
	c.Basis.Addenda = addendaPrint(c.Latest().Addenda)
	c.Basis.Unreadable = c.held.print()
	c.Revision = r.revision(c)
	return c
}

func hidesDecisions(n Notice) bool {
	return n.ShutsGate && slices.Contains([]NoticeKind{NoticeJournal, NoticeLost, NoticeElsewhere}, n.Kind)
}

func (r *replay) number() {
	n := 0
	for _, d := range r.rounds {
		for _, a := range d.attempts {
			n++
			a.number = n
		}
	}
}

func (a *attempt) numberOrZero() int {
	if a == nil {
		return 0
	}
	return a.number
}

func (r *replay) fillDecisions(c *Contract) {
	for i, x := range r.decisions {
		x.Round, x.Attempt = min(x.Round, len(r.rounds)), r.placed[i].numberOrZero()
		c.Decisions = append(c.Decisions, *x)
		if x.Kind == DecideWaive {
			c.waivers = append(c.waivers, x)
		} else {
			c.Undelivered = len(x.Delivered) == 0
		}
	}
	c.Signed, c.Escalation = r.signed, r.escalation.why
	c.Amending = r.latest().amending && r.closed == nil
	c.Decided = len(c.Decisions) > 0
	c.History = make([]Entry, len(r.history))
	for i, e := range r.history {
		e.Round, e.Attempt = min(e.Round, len(r.rounds)), e.in.numberOrZero()
		c.History[i] = e.Entry
	}
	for _, x := range r.receipts {
		x.Attempt = x.in.numberOrZero()
		c.Receipts = append(c.Receipts, x.Ran)
	}
}

func (r *replay) fillAttempts(c *Contract) {
	// Each attempt sees the person's marks as they stood before it.
	earlier := map[Thread]*Decided{}
	for i, d := range r.rounds {
		for _, a := range d.attempts {
			built := Attempt{
				Number: a.number, Round: i + 1, Opened: a.opened,
				Verdict: a.reports.verdict(), Stated: a.reports.stated(),
				Outcome: a.outcome(d, earlier), Ended: a.ended, Results: a.results(d, earlier),
			}
			if a.handoff != nil {
				built.Handoff = &a.handoff.Reply
			}
			for _, g := range a.grades {
				built.Grades = append(built.Grades, g.Reply)
			}
			for _, p := range a.reports {
				built.Reports = append(built.Reports, p.latest.Reply)
			}
			c.Attempts = append(c.Attempts, built)
			for thread, x := range a.marks {
				earlier[thread] = x
			}
		}
	}
	if r.latest().open() == nil {
		c.blank = (&attempt{}).results(r.latest(), earlier)
	}
}

// results lists the criteria, then the graded rows that match none.
func (a *attempt) results(d *round, earlier map[Thread]*Decided) []Result {
	var claims map[Thread]*contract.Criterion
	if a.handoff != nil {
		claims = gradeRows(a.handoff)
	}
	results := make([]Result, len(d.criteria), len(d.criteria)+1)
	for i, thread := range d.threads {
		x := Result{
			Thread: thread, Criterion: &d.criteria[i],
			Claim: claims[thread], Grade: a.reports.row(thread), Human: a.marks[thread],
			GradedIn: a.reports.gradedIn(thread),
		}
		if x.Claim == nil && x.Criterion.Mark == contract.MarkClaimed {
			x.Claim = x.Criterion
		}
		if x.Human == nil && earlier[thread] != nil {
			x.Human, x.Stale = earlier[thread], true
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

// Results returns the open attempt's results, or blank ones for the current
// criteria when no attempt is open.
func (c *Contract) Results() []Result {
	if a := c.OpenAttempt(); a != nil {
		return a.Results
	}
	return c.blank
}

func (r *replay) fillSummary(c *Contract) {
	d := r.latest()
	c.Key, c.ID, c.Home = r.in.Key, r.in.ID, r.in.Home
	c.State, c.Approval, c.Agreed = r.state(), r.approval(), d.agreed && d.proposal != nil
	c.held.withhold(&c.Summary)
	c.Lapse = r.lapse()
	c.Turn = r.turn(c.State)
	c.AttemptCount, c.Criteria, c.Updated, c.Archived = len(c.Attempts), len(d.criteria), r.updated, r.archived
	switch {
	case r.closed != nil:
	case d.returned:
		c.Returned = SubjectTerms
	case d.open() != nil && d.open().returned():
		c.Returned = SubjectWork
	}
	for _, x := range c.Results()[:len(d.criteria)] {
		switch {
		case x.Mark == contract.MarkPass:
			c.Pass++
		case x.Fails:
			c.Fail++
		case x.Mark == contract.MarkPartial:
			c.Partial++
		}
	}
	if a := c.OpenAttempt(); a != nil {
		c.GradeVerdict = a.Stated
	}
	c.roles = make(map[string]contract.Role, len(r.files))
	for path, f := range r.files {
		if f.present {
			c.roles[path] = f.role
			c.Files = append(c.Files, path)
		}
	}
	slices.Sort(c.Files)
	c.FirstSight = r.firstSight()
	c.Earlier = r.isHistory(c)
	if d.proposal == nil {
		c.Title = d.replyTitle()
		return
	}
	p := d.proposal.Part
	c.Title, c.Kind, c.Terms, c.Scope = p.Title, p.Kind, p.Terms, p.Scope
	c.RoundCount, c.Proposal, c.Proposed = len(r.rounds), d.proposal.Path, d.opened
	if p.Task != nil {
		c.Task = &TaskSummary{Unit: p.Unit, Hours: p.Task.Hours}
		c.Task.Position = slices.IndexFunc(d.proposal.Document.Parts, func(other contract.Part) bool { return other.Unit == p.Unit })
		for _, dependency := range p.Task.Dependencies {
			c.Task.DependsOn = append(c.Task.DependsOn, dependency.Unit)
		}
	}
}

// replyTitle names a contract that has no proposal.
func (d *round) replyTitle() string {
	title := ""
	for _, x := range d.reviews {
		title = cmp.Or(title, x.Part.Title)
	}
	for _, a := range d.attempts {
		for _, p := range a.reports {
			title = cmp.Or(title, p.latest.Part.Title)
		}
		if a.handoff != nil {
			title = cmp.Or(title, a.handoff.Part.Title)
		}
	}
	return title
}

// basis leaves the person's own marks out, so that a run of them rests on one.
func (r *replay) basis() Basis {
	d := r.latest()
	b := Basis{Terms: d.terms()}
	if n := len(d.reviews); n > 0 {
		b.Dispute = d.reviews[n-1].print
	}
	a := d.open()
	if a == nil || a.handoff == nil && len(a.grades) == 0 {
		return b
	}
	words := []string{fmt.Sprint(a.number)}
	if a.handoff != nil {
		words = append(words, a.handoff.print)
	}
	for _, g := range a.grades {
		words = append(words, g.print)
	}
	b.Work = digest(words...)
	return b
}

func (r *replay) revision(c *Contract) string {
	config := r.in.Config
	words := []string{
		c.ID, c.Home, c.GateShut, string(c.State), string(c.Terms), config.Criteria[c.ID],
		fmt.Sprint(len(c.History), len(c.Decisions), c.Criteria, c.Errors, c.Warnings, c.Notices, config.Rules, config.Rows, config.Words, config.Lint, config.Limits),
	}
	if n := len(c.History); n > 0 {
		words = append(words, string(c.History[n-1].Event.ID))
	}
	return digest(words...)
}
