package model

import (
	"slices"

	"parley/contract"
)

// Restoration is an amendment that brings a criterion back to an earlier state.
type Restoration struct {
	Request Request
	// Round is where that state is from, and Change what the amendment does to the latest terms.
	Round  int
	Change Row
}

// Restoration finds the earlier state to bring a criterion back to: that of the
// preferred round (which may be 0), else the person's own amendment if an agent
// has overwritten it, else the last one that differs. It returns nil if there is none.
func (c *Contract) Restoration(thread Thread, preferred int) *Restoration {
	if thread == 0 {
		return nil
	}
	now := c.latest().criterion(thread)
	differs := func(number int) bool { return !sameCriterion(c.round(number).criterion(thread), now) }
	heldOther := func(number int) bool { return c.round(number).criterion(thread) != nil && differs(number) }
	if preferred > 0 && heldOther(preferred) {
		return c.restoration(thread, preferred)
	}
	if amended := c.lastAmended(thread); amended > 0 && differs(amended) {
		return c.restoration(thread, amended)
	}
	for number := len(c.rounds) - 1; number > 0; number-- {
		if heldOther(number) {
			return c.restoration(thread, number)
		}
	}
	return nil
}

// lastAmended is the round in which the person last amended a criterion, or 0.
func (c *Contract) lastAmended(thread Thread) int {
	for _, d := range slices.Backward(c.Decisions) {
		if d.Kind == DecideAmend && d.Thread == thread {
			return min(d.Round, len(c.rounds))
		}
	}
	return 0
}

func sameCriterion(a, b *contract.Criterion) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Text == b.Text && a.Check == b.Check && slices.Equal(a.Details, b.Details)
}

func (c *Contract) restoration(thread Thread, number int) *Restoration {
	was, now := c.round(number).criterion(thread), c.latest().criterion(thread)
	r := &Restoration{Round: number, Request: Request{Kind: DecideAmend, Thread: thread}}
	switch {
	case was == nil:
		r.Request.Op = contract.EditStrike
		r.Change = Row{Thread: thread, Criterion: now, Change: ChangeRemoved}
		return r
	case now == nil:
		r.Request.Op = contract.EditAdd
		r.Change = Row{Thread: thread, Criterion: was, Change: ChangeAdded}
	default:
		r.Request.Op = contract.EditReword
		r.Change = Row{Thread: thread, Criterion: was, Before: now, Change: ChangeReworded}
	}
	r.Request.Text = was.Text
	r.Request.Check = &was.Check
	r.Request.Restores = number
	return r
}

// restore completes an edit that brings back a criterion of an earlier round:
// with its source and, if it was dropped, its id and its place.
func (c *Contract) restore(edit *contract.Edit, thread Thread, number int) error {
	if number < 1 || number > len(c.rounds) || c.round(number).criterion(thread) == nil {
		return notAllowed("that round did not have this criterion")
	}
	earlier := c.round(number)
	was := earlier.criterion(thread)
	edit.Source = earlier.proposal.Document.Text[was.TextSpan.Start:max(was.Span.End, was.TextSpan.End)]
	if edit.Op != contract.EditAdd {
		return nil
	}
	edit.ID = was.ID
	now := c.latest()
	before := earlier.threads[:slices.Index(earlier.threads, thread)]
	placed := false
	for i := range now.criteria {
		// It follows the last of its group that stood before it or, failing that, the first.
		if now.criteria[i].Group == was.Group && (!placed || slices.Contains(before, now.threads[i])) {
			edit.Index = i
			placed = true
		}
	}
	return nil
}
