package decide

import (
	"cmp"
	"strings"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/model/decision"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/format"
)

// Amend rewords the criterion under the cursor.
func (f *Flow) Amend() { f.reword() }

// AmendInEditor is Amend in the person's own editor.
func (f *Flow) AmendInEditor() { f.Host.Edit(f.reword()) }

func (f *Flow) reword() *dialog.Prompt {
	was := f.Focus.Criterion.Text
	p := &dialog.Prompt{Title: "Amend " + f.cite(), Start: was, OneLine: true}
	p.About = func(width int) []string {
		if p.Text() == was {
			return f.objections(width)
		}
		return cells.Wrap(format.Changes(f.Env.Theme, was, p.Text()), width)
	}
	p.Check = func(text string) string {
		switch text {
		case "":
			return "A criterion needs its text. To strike it, press esc first."
		case was:
			return "The wording is unchanged."
		}
		return ""
	}
	p.Submit = func(text string) { f.amend(contract.EditReword, text) }
	f.ask(p, "reword", f.Focus.Thread)
	return p
}

// objections draws what the review says of the criterion under the cursor.
func (f *Flow) objections(width int) []string {
	var lines []string
	for _, row := range f.Env.Contract.Latest().Rows {
		if row.Thread == f.Focus.Thread && format.Disputed(&row) {
			lines = append(lines, format.Point(f.Env.Theme, row.Review[0], false, width)...)
		}
	}
	return lines
}

// Add adds a criterion to the group that the cursor is in.
func (f *Flow) Add() {
	f.ask(&dialog.Prompt{
		Title: "Add a criterion", Placeholder: "Something that can be seen to be true or false", OneLine: true,
		Submit: func(text string) { f.amend(contract.EditAdd, text) },
	}, "add", 0)
}

// Strike removes the criterion under the cursor.
func (f *Flow) Strike() {
	f.prepare(f.edit(contract.EditStrike, ""), func(p *decision.Prepared) {
		f.confirm(p, "Strike "+f.cite()+"?", "strike", dialog.Short(f.criterion), f.keepApproval)
	})
}

func (f *Flow) edit(op contract.EditOp, text string) model.Request {
	return model.Request{Kind: model.DecideAmend, Op: op, Text: text, Thread: f.Focus.Thread}
}

func (f *Flow) amend(op contract.EditOp, text string) {
	f.prepare(f.edit(op, text), f.reason("Why amend?", nil, f.keepApproval))
}

// keepApproval offers to carry a current approval over to the amended terms.
func (f *Flow) keepApproval(p *decision.Prepared) {
	if p.Contract.Approval != model.ApprovalCurrent {
		f.submit(p)
		return
	}
	before := ""
	if p.Request.Op != contract.EditAdd {
		before = f.Focus.Criterion.Text
	}
	answer := func(keep bool) func() {
		return func() {
			p.Request.KeepApproval = keep
			f.submit(p)
		}
	}
	t := f.Env.Theme
	text := format.Changes(t, before, p.Request.Text) + "\n\n" +
		t.Faint.Paint("If the approval lapses, the gate closes until you approve again.")
	f.Host.Open(&dialog.Confirm{
		Title: "Keep the terms approved?",
		Body:  dialog.Short(plainly(text)),
		Answers: []dialog.Answer{
			{Key: "y", Verb: "keep approved", Then: answer(true)},
			{Key: "n", Verb: "let it lapse", Then: answer(false)},
		},
	})
}

// Comment remarks on the criterion under the cursor, or else on the whole.
func (f *Flow) Comment() {
	if f.Focus.Thread == 0 {
		f.CommentOnWhole()
		return
	}
	req := model.Request{Kind: model.DecideComment, Thread: f.Focus.Thread}
	f.prepare(req, f.note("Comment on "+f.cite(), f.criterion, f.submit))
}

// CommentOnWhole remarks on the contract.
func (f *Flow) CommentOnWhole() {
	f.prepare(model.Request{Kind: model.DecideComment}, f.note("Comment on "+f.name(), nil, f.submit))
}

// Pass marks the criterion under the cursor, and moves on.
func (f *Flow) Pass() {
	req := f.mark(contract.MarkPass)
	if f.Env.Contract.NeedsReason(req) == "" {
		f.submitAtOnce(req)
		f.Host.Advance()
		return
	}
	f.prepare(req, f.note("Why does "+f.cite()+" pass?", f.finding, f.submitMark))
}

// Fail asks why the criterion under the cursor fails, marks it, and moves on.
func (f *Flow) Fail() {
	f.prepare(f.mark(contract.MarkFail), f.note("Why does "+f.cite()+" fail?", f.finding, f.submitMark))
}

func (f *Flow) mark(mark contract.Mark) model.Request {
	return model.Request{Kind: model.DecideMark, Thread: f.Focus.Thread, Mark: mark}
}

func (f *Flow) submitMark(p *decision.Prepared) {
	f.submit(p)
	f.Host.Advance()
}

// finding draws the criterion under the cursor with the evaluator's finding.
func (f *Flow) finding(width int) []string {
	t, lines := f.Env.Theme, f.criterion(width)
	for _, r := range f.Env.Contract.Results() {
		if r.Thread == f.Focus.Thread && r.Grade != nil {
			grade := format.Mark(t, r.Grade.Mark) + " " + sanitize.Line(r.Grade.Note)
			lines = append(lines, cells.Hang(t.Faint.Paint("grade: "), grade, width)...)
		}
	}
	return lines
}

// Waive sets aside one of the findings.
func (f *Flow) Waive(findings []lint.Finding) {
	menu, offered := []dialog.Choice(nil), map[string]bool{}
	for _, finding := range findings {
		rule := string(finding.Rule)
		if offered[rule] {
			continue
		}
		offered[rule] = true
		req := model.Request{Kind: model.DecideWaive, Thread: finding.Thread, Rule: finding.Rule}
		about := func(width int) []string {
			fix := cells.Hang("  ", f.Env.Theme.Faint.Paint(sanitize.Line(cmp.Or(finding.Fix, finding.Message))), width)
			return append(format.Finding(f.Env.Theme, finding, width), fix...)
		}
		menu = append(menu, dialog.Choice{
			Name: rule, Label: strings.TrimSpace(finding.Message), Aside: rule,
			Pick: func() { f.prepare(req, f.note("Waive "+sanitize.Line(rule), about, f.submit)) },
		})
	}
	if len(menu) == 1 {
		menu[0].Pick()
		return
	}
	f.Host.Open(dialog.NewMenu("Waive which finding?", menu))
}
