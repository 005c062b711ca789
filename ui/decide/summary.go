package decide

import (
	"fmt"
	"slices"

	"parley/contract/english"
	"parley/contract/lint"
	"parley/model"
	"parley/model/decision"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/format"
	"parley/ui/theme"
)

// Approve shows what is being signed.
func (f *Flow) Approve() {
	f.prepare(model.Request{Kind: model.DecideApprove}, func(p *decision.Prepared) {
		title := fmt.Sprintf("Approve %s, round %d", f.name(), p.Contract.Latest().Number)
		body := func(width int) []cells.Block { return f.approval(p, p.Against, width) }
		f.watchContract(f.confirm(p, title, "approve", body, f.submit), (*Flow).Approve)
	})
}

// Accept shows the work that is being accepted.
func (f *Flow) Accept() {
	f.prepare(model.Request{Kind: model.DecideAccept}, func(p *decision.Prepared) {
		body := func(width int) []cells.Block { return acceptance(f.Env.Theme, p, width) }
		f.watchContract(f.confirm(p, "Accept the work of "+f.name(), "accept", body, f.submit), (*Flow).Accept)
	})
}

// watchContract ties a summary to what it showed. Once the files say something else it
// shows the change, and takes no y.
func (f *Flow) watchContract(d *dialog.Confirm, again func(*Flow)) {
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
	case now.Basis.Addenda != was.Basis.Addenda:
		title = "The generator added a note"
	case now.Basis.Unreadable != was.Basis.Unreadable:
		title = "The files changed"
	default:
		title = "The review changed"
	}
	return title, func(width int) []cells.Block {
		p := &page{t: t, width: width}
		p.say(t.Warn.Paint(undecided))
		p.whatChanged(was, now)
		return p.blocks
	}
}

const undecided = "Nothing was decided: the files changed after they were shown."

func (p *page) whatChanged(was, now *model.Contract) {
	if now.Basis.Terms != was.Basis.Terms {
		p.changesBetween(was, now)
	} else if now.Basis.Work != was.Basis.Work {
		p.results(now)
	}
	if now.Basis.Addenda != was.Basis.Addenda {
		p.addenda(now)
	}
	if now.Basis.Unreadable != was.Basis.Unreadable {
		p.notices(now.Notices)
	}
	p.dispute(now)
}

// approval is the summary of the terms that are being signed.
func (f *Flow) approval(prepared *decision.Prepared, against string, width int) []cells.Block {
	t, c, terms := f.Env.Theme, prepared.Contract, prepared.Terms
	p := &page{t: t, width: width}
	verdict := t.Warn.Paint("the evaluator has not agreed")
	if c.Agreed {
		verdict = t.Good.Paint(t.Sign.Pass + " the evaluator accepts")
	}
	p.say(format.Join(t, t.Strong.Paint(format.Title(&c.Summary)), english.Count(c.Criteria, "criterion"), verdict))
	p.against(against)
	p.cautions(prepared.Cautions...)
	for _, draft := range f.unsent(c) {
		p.cautions(fmt.Sprintf("an unsent draft does not go with this (%s): %s", draft.About, draft.Text))
	}
	if terms.OnlyNotes {
		p.say(decision.OnlyNotesDiffer)
	} else {
		p.notices(append(format.Notices(c), model.ReaderWarnings(c.Latest().Proposal)...))
	}
	p.dispute(c)
	if !terms.OnlyNotes || against != "" {
		// What is missing stands with the rest of the spec's items.
		missing := func(f lint.Finding) bool { return f.Rule == lint.PlannedNotCovered }
		p.findings(c, slices.DeleteFunc(slices.Clone(c.Findings), missing))
	}
	p.spec(c.Served)
	since := "Changed since round %d"
	if terms.Signed {
		since = "Changed since you approved round %d"
	}
	p.list(fmt.Sprintf(since, terms.From), p.changes(terms.Rows, terms.Sections))
	p.addenda(c)
	if !terms.OnlyNotes {
		p.list("Removed in earlier rounds", p.changes(terms.Dropped, nil))
		p.hidden(terms.Sections)
		p.standards(prepared.Standards)
		p.carried(prepared.Carried)
		p.notes(c)
		p.comments(c)
		p.list("What you are signing", p.terms(c))
	}
	return p.blocks
}
