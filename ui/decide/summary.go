package decide

import (
	"fmt"
	"slices"

	"parley/contract/english"
	"parley/model"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/format"
	"parley/ui/sheet"
	"parley/ui/theme"
)

// Approve shows what is being signed.
func (f *Flow) Approve() {
	c := f.Env.Contract
	req := f.request(model.DecideApprove)
	body := func(width int) []cells.Block { return approval(f.Env.Theme, c, c.NeedsReason(req), width) }
	f.hold(f.confirm(req, fmt.Sprintf("Approve %s, round %d", f.name(), c.Latest().Number), "approve", body, f.submit), (*Flow).Approve)
}

// Accept shows the work that is being accepted.
func (f *Flow) Accept() {
	req := f.request(model.DecideAccept)
	req.Findings, req.Code.Tree = f.Findings, f.Tree
	body := func(width int) []cells.Block { return f.acceptance(f.Env.Contract.NeedsReason(req), width) }
	f.hold(f.confirm(req, "Accept the work of "+f.name(), "accept", body, f.submit), (*Flow).Accept)
}

// hold ties a summary to what it showed. Once the files say something else it
// shows the change, and takes no y.
func (f *Flow) hold(d *dialog.Confirm, again func(*Flow)) {
	was := f.Env.Contract
	shown := was.Basis
	d.Watch = func() {
		now := f.Host.Current(was.Key)
		if now == nil || now.Basis == shown {
			return
		}
		shown = now.Basis
		afresh := *f
		afresh.Env.Contract = now
		title, body := Change(f.Env.Theme, was, now)
		d.Replace(title, body, dialog.Answer{Key: "enter", Verb: "start again", Then: func() { again(&afresh) }})
	}
}

// Change describes how a contract has moved from what the person saw.
func Change(t *theme.Theme, was, now *model.Contract) (title string, body dialog.Body) {
	switch {
	case now.Basis.Terms != was.Basis.Terms:
		title = "The terms changed"
	case now.Basis.Work != was.Basis.Work:
		title = "The handoff or grade changed"
	default:
		title = "The review changed"
	}
	return title, func(width int) []cells.Block {
		p := &page{t: t, width: width}
		p.say(t.Warn.Paint(undecided))
		p.movement(was, now)
		return p.blocks
	}
}

const undecided = "Nothing was decided: the files changed after they were shown."

func (p *page) movement(was, now *model.Contract) {
	if now.Basis.Terms != was.Basis.Terms {
		p.changesBetween(was, now)
	} else if now.Basis.Work != was.Basis.Work {
		p.results(now)
	}
	p.dispute(now)
}

func approval(t *theme.Theme, c *model.Contract, against string, width int) []cells.Block {
	p, round := &page{t: t, width: width}, c.Latest()
	verdict := t.Warn.Paint("the evaluator has not agreed")
	if c.Agreed {
		verdict = t.Good.Paint(t.Sign.Pass + " the evaluator accepts")
	}
	p.say(format.Join(t, t.Strong.Paint(format.Title(&c.Summary)), english.Count(c.Criteria, "criterion"), verdict))
	p.against(against)
	p.notices(append(slices.Clone(c.Notices), sheet.Warnings(round.Proposal)...))
	p.dispute(c)
	p.findings(c, c.Findings)
	from, since := round.Number-1, "round %d"
	switch {
	case c.Approval == model.ApprovalLapsed:
		from, since = c.Signed.Round, "you approved round %d"
	case round.Amended && from > 1:
		from-- // The person's own edit must not hide the generator's last one.
	}
	rows, sections := c.Compare(from, round.Number), format.OtherTerms(c, from, round.Number)
	p.list(fmt.Sprintf("Changed since "+since, from), p.changes(rows, sections))
	if from > 1 && c.Approval != model.ApprovalLapsed {
		p.list("Removed in earlier rounds", p.changes(removedBefore(c, from, rows), nil))
	}
	p.hidden(sections)
	p.comments(c)
	p.list("What you are signing", p.terms(c))
	return p.blocks
}

// removedBefore lists the criteria that went in the rounds up to one, and are not among the rows.
func removedBefore(c *model.Contract, round int, rows []model.Row) []model.Row {
	var removed []model.Row
	gone := map[model.Thread]bool{}
	for _, earlier := range slices.Backward(c.Rounds[:round]) {
		for i := range earlier.Rows {
			if row := &earlier.Rows[i]; row.Change == model.ChangeRemoved && !gone[row.Thread] {
				removed, gone[row.Thread] = append(removed, *row), true
			}
		}
	}
	for i := range rows {
		delete(gone, rows[i].Thread)
	}
	return slices.DeleteFunc(removed, func(row model.Row) bool { return !gone[row.Thread] })
}
