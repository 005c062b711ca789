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
