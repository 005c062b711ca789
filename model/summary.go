package model

import (
	"cmp"
	"slices"

	"parley/contract"
)

func (r *replay) fillSummary(c *Contract) {
	c.Key = r.in.Key
	c.ID = r.in.ID
	c.Home = r.in.Home
	c.Updated = r.updated
	c.Archived = r.archived
	c.Files = r.files.paths()
	c.roles = make(map[string]contract.Role, len(c.Files))
	for _, path := range c.Files {
		c.roles[path] = r.files[path].role
	}
	c.summarizeTerms()
	c.summarizeWork()
	c.summarizeCarried()
	if len(c.Decisions) > 0 {
		c.Overruled = latestOf(Overrulings(c.Rulings()))
	}
	c.summarizeState(&r.ledger.inForce)
	c.FirstSight = r.survey.firstSight
	c.Earlier = r.isHistory(c)
}

func (c *Contract) summarizeTerms() {
	rd := c.latest()
	c.Criteria = len(rd.criteria)
	if rd.proposal == nil {
		c.Title = rd.replyTitle()
		return
	}
	p := rd.proposal.Part
	c.Title = p.Title
	c.Kind = p.Kind
	c.Terms = p.Terms
	c.Scope = p.Scope
	c.RoundCount = len(c.rounds)
	c.Proposal = rd.proposal.Path
	c.Proposed = rd.opened
	if p.Task != nil {
		c.Task = summarizeTask(rd.proposal)
	}
}

func summarizeTask(proposal *Source) *TaskSummary {
	p := proposal.Part
	sameUnit := func(other contract.Part) bool { return other.Unit == p.Unit }
	position := slices.IndexFunc(proposal.Document.Parts, sameUnit)
	task := &TaskSummary{Unit: p.Unit, Hours: p.Task.Hours, Position: position}
	for _, dependency := range p.Task.Dependencies {
		task.DependsOn = append(task.DependsOn, dependency.Unit)
	}
	return task
}

// replyTitle names a contract that has no proposal.
func (rd *round) replyTitle() string {
	title := ""
	for _, review := range rd.reviews {
		title = cmp.Or(title, review.Part.Title)
	}
	for _, a := range rd.attempts {
		for _, p := range a.reports {
			title = cmp.Or(title, p.latest.Part.Title)
		}
		if a.handoff != nil {
			title = cmp.Or(title, a.handoff.Part.Title)
		}
	}
	return title
}

func (c *Contract) summarizeWork() {
	c.AttemptCount = len(c.Attempts)
	for _, x := range c.Results()[:c.Criteria] {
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
}

func (c *Contract) summarizeState(s *inForce) {
	rd := c.latest()
	c.State = s.state()
	c.Agreed = rd.agreed && rd.proposal != nil
	c.held.withhold(&c.Summary)
	c.Turn = s.turn(c.State)
	c.Approval = s.approval()
	if c.Approval == ApprovalLapsed {
		c.Lapse = s.lapse()
		c.lapseNotice, c.whyLapsed = s.explainLapse(c)
	}
	switch a := rd.openAttempt(); {
	case s.closed != nil:
	case rd.returned:
		c.Returned = SubjectTerms
	case a != nil && a.returned():
		c.Returned = SubjectWork
	}
}
