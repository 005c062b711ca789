package decide

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"parley/contract"
	"parley/model"
	"parley/model/decision"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/format"
)

// checkLine starts the check in the text that the person edits.
var checkLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?im)^\s*check: ?`) })

// asEditable writes a criterion for a prompt: its wording, and below it any check of its own.
func asEditable(c *contract.Criterion) string {
	if format.HasOwnCheck(c) {
		return c.Text + "\ncheck: " + c.Check
	}
	return c.Text
}

// splitEditable is the reverse of asEditable.
func splitEditable(text string) (wording, check string) {
	if first := strings.IndexByte(text, '\n'); first >= 0 {
		if at := checkLine().FindStringIndex(text[first:]); at != nil {
			check = strings.TrimSpace(text[first+at[1]:])
			text = text[:first+at[0]]
		}
	}
	return strings.Join(strings.Fields(text), " "), check
}

// Amend changes the wording or the check of the criterion under the cursor.
func (f *Flow) Amend() { f.askAmendment() }

// AmendInEditor is Amend in the person's own editor.
func (f *Flow) AmendInEditor() { f.Host.Edit(f.askAmendment()) }

func (f *Flow) askAmendment() *dialog.Prompt {
	was := f.Focus.Criterion
	// The field turns tabs into spaces, which must not count as a change.
	start := dialog.NewField(asEditable(was), false).Text()
	_, startCheck := splitEditable(start)
	amended := func(text string) *contract.Criterion {
		c := *was
		wording, check := splitEditable(text)
		c.Text = wording
		if check != startCheck {
			c.Check = check
		}
		return &c
	}
	unchanged := func(c *contract.Criterion) bool { return c.Text == was.Text && c.Check == was.Check }
	p := &dialog.Prompt{Title: "Amend " + f.cite(), Start: start, OnFirstLine: true}
	if startCheck == "" {
		p.NewLineHint = `a "check:" line`
	}
	p.About = func(width int) []string {
		c := amended(p.Text())
		if unchanged(c) {
			return f.objections(width)
		}
		lines := cells.Wrap(format.Changes(f.Env.Theme, was.Text, c.Text), width)
		if c.Check != was.Check {
			lines = append(format.First(lines, 3),
				format.Check(f.Env.Theme, was.Check, c.Check, format.Folded, width)...)
		}
		return lines
	}
	p.Check = func(text string) string {
		switch c := amended(text); {
		case c.Text == "":
			return "A criterion needs its text. To strike it, press esc first."
		case unchanged(c):
			return "The wording is unchanged."
		}
		return ""
	}
	p.Submit = func(text string) { f.amend(contract.EditReword, was, amended(text)) }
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
		Title: "Add a criterion", Placeholder: "Something that can be seen to be true or false",
		NewLineHint: `a "check:" line`,
		Submit: func(text string) {
			wording, check := splitEditable(text)
			f.amend(contract.EditAdd, &contract.Criterion{}, &contract.Criterion{Text: wording, Check: check})
		},
	}, "add", 0)
}

func (f *Flow) amend(op contract.EditOp, was, now *contract.Criterion) {
	req := model.Request{Kind: model.DecideAmend, Op: op, Text: now.Text, Thread: f.Focus.Thread}
	if now.Check != was.Check {
		req.Check = &now.Check
	}
	change := &model.Row{Criterion: now, Before: was, Change: model.ChangeReworded}
	if op == contract.EditAdd {
		change.Change = model.ChangeAdded
	}
	f.prepare(req, f.reason("Why amend?", nil, f.keepApproval(change)))
}

// Strike removes the criterion under the cursor.
func (f *Flow) Strike() {
	req := model.Request{Kind: model.DecideAmend, Op: contract.EditStrike, Thread: f.Focus.Thread}
	change := &model.Row{Criterion: f.Focus.Criterion, Change: model.ChangeRemoved}
	f.prepare(req, func(p *decision.Prepared) {
		f.confirm(p, "Strike "+f.cite()+"?", "strike", dialog.Short(f.criterion), f.keepApproval(change))
	})
}

// BringBack restores the criterion under the cursor to an earlier state.
func (f *Flow) BringBack() {
	r := f.Env.Contract.Restoration(f.Focus.Thread, f.Focus.Earlier)
	title := fmt.Sprintf("Restore %s as in round %d?", f.cite(), r.Round)
	if f.Env.Contract.Rounds[r.Round-1].Amended {
		title = fmt.Sprintf("Restore %s as you left it in round %d?", f.cite(), r.Round)
	}
	f.prepare(r.Request, func(p *decision.Prepared) {
		body := dialog.Short(func(width int) []string { return f.drawChange(&r.Change, width) })
		f.confirm(p, title, "restore", body, f.keepApproval(&r.Change))
	})
}

func (f *Flow) drawChange(change *model.Row, width int) []string {
	return format.Criterion(f.Env.Theme, change, format.Whole, format.IDWidth(0, change.Criterion), width)
}

// keepApproval offers to carry a current approval over to the terms with a change made.
func (f *Flow) keepApproval(change *model.Row) step {
	return func(p *decision.Prepared) {
		if p.Contract.Approval != model.ApprovalCurrent {
			f.submit(p)
			return
		}
		answer := func(keep bool) func() {
			return func() {
				p.Request.KeepApproval = keep
				f.submit(p)
			}
		}
		effect := f.Env.Theme.Faint.Paint("If the approval lapses, the gate closes until you approve again.")
		f.Host.Open(&dialog.Confirm{
			Title: "Keep the terms approved?",
			Body: dialog.Short(func(width int) []string {
				return append(f.drawChange(change, width), cells.Wrap("\n"+effect, width)...)
			}),
			Answers: []dialog.Answer{
				{Key: "y", Verb: "keep approved", Then: answer(true)},
				{Key: "n", Verb: "let it lapse", Then: answer(false)},
			},
		})
	}
}
