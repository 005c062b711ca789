package decide

import (
	"slices"

	"parley/contract/lint"
	"parley/model"
	"parley/model/visible"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/phrase"
)

// ApproveBreakdown shows every task that can be approved. One y approves each
// on its own Basis, so a task that changes meanwhile is refused alone.
func (f *Flow) ApproveBreakdown(tasks []*model.Contract) {
	open := slices.DeleteFunc(slices.Clone(tasks), func(c *model.Contract) bool { return c.Allowed(model.DecideApprove) != nil })
	if len(open) == 0 {
		f.Host.Refuse("no task of this breakdown is left to approve")
		return
	}
	against := ""
	for _, c := range slices.Backward(open) {
		if why := c.NeedsReason(model.Request{Kind: model.DecideApprove}); why != "" {
			against = "on " + c.Task.Unit + ", " + why
		}
	}
	approve := func(note string) {
		for _, c := range open {
			f.submitFor(c, model.Request{Kind: model.DecideApprove, Saw: c.Basis, Note: note})
		}
	}
	title := "Approve " + phrase.Count(len(open), "task") + " of " + visible.Line(open[0].Proposal)
	f.Host.Open(&dialog.Confirm{
		Title: title,
		Body:  func(width int) []string { return f.breakdown(open, against, width) },
		Answers: []dialog.Answer{{Key: "y", Verb: "approve all", Then: func() {
			if against == "" {
				approve("")
				return
			}
			f.ask(&dialog.Prompt{Title: "Why approve?", Placeholder: phrase.Sentence(against), Submit: approve}, "breakdown", 0)
		}}},
	})
}

func (f *Flow) breakdown(tasks []*model.Contract, against string, width int) []string {
	t := f.Env.Theme
	p := &page{t: t, width: width}
	p.against(against)
	if gate := lint.Checklist(tasks[0].Latest().Proposal.Document, f.Env.Workspace.Config().Lint); gate != nil {
		p.block(phrase.GateScore(gate), phrase.Checklist(t, gate, width))
	}
	for _, c := range tasks {
		unit := visible.Line(c.Task.Unit) + " "
		p.lines = append(p.lines, "", t.Key.Paint(unit+cells.Repeat(t.Sign.Filled, width-cells.Width(unit))))
		p.lines = append(p.lines, approval(t, c, "", width)...)
	}
	return p.lines
}
