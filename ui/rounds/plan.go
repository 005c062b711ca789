package rounds

import (
	"fmt"
	"strings"

	"parley/contract"
	"parley/contract/english"
	"parley/contract/lint"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/screen"
	"parley/ui/sheet"
)

// plan lists a plan's subtasks with their progress, under its phase.
func (p *page) plan(plan *model.PlanStatus) []sheet.Item {
	items := []sheet.Item{{Name: "phase", Draw: func() cells.Row { return p.drawPhase(plan) }}}
	add := func(text string, status contract.StepStatus, aside string) {
		items = append(items, sheet.Item{
			Name: "subtask " + text, Focus: screen.Focus{Text: text},
			Draw: func() cells.Row { return p.drawStep(text, status, aside) },
		})
	}
	for _, subtask := range plan.Subtasks {
		aside := strings.Join(subtask.Files, ", ")
		if subtask.Status == contract.StepInProgress {
			aside = "in progress"
			if age := format.Age(p.env.Now, subtask.Since); age != "" && age != "now" {
				aside += " for " + age
			}
		}
		add(subtask.Text, subtask.Status, aside)
	}
	for _, step := range plan.Unplanned {
		add(step.Text, step.Status, "not in the plan")
	}
	return items
}

func (p *page) drawPhase(plan *model.PlanStatus) cells.Row {
	t := p.env.Theme
	var steps []string
	at := 0
	for i, phase := range model.Phases() {
		style := t.Faint
		if phase == plan.Phase {
			at = i
			style = t.Strong
		}
		steps = append(steps, format.Step(t, style.Paint(string(phase)), phase == plan.Phase))
	}
	row := cells.Row{
		Head: []string{"", " " + cells.Heading(t, "Progress", p.whole-1)},
		Body: []string{format.Strip(t, steps, at, p.whole)},
	}
	if total := len(plan.Subtasks); total > 0 {
		bar := cells.Bar(t, t.Good, plan.Completed, total, min(p.whole/3, 20))
		row.Body = append(row.Body, fmt.Sprintf(" %s %d of %s", bar, plan.Completed, english.Count(total, "subtask")))
	}
	return row
}

func (p *page) drawStep(text string, status contract.StepStatus, aside string) cells.Row {
	t := p.env.Theme
	sign, style := t.Faint.Paint(t.Sign.Open), t.Faint
	switch status {
	case contract.StepCompleted:
		sign = t.Good.Paint(t.Sign.Pass)
	case contract.StepInProgress:
		sign = t.Accent.Paint(t.Sign.Partial)
		style = t.Accent
	case contract.StepPending:
	}
	line := format.Join(t, format.Inline(t, "", text), style.Paint(sanitize.Line(aside)))
	return cells.Row{Body: cells.Hang(" "+sign+" ", line, p.whole)}
}

// quality is the checklist of the breakdown that a task belongs to, if it has one.
func (p *page) quality(round *model.Round) []sheet.Item {
	if round.Proposal == nil || p.env.Contract.Task == nil {
		return nil
	}
	t, gate := p.env.Theme, lint.Checklist(round.Proposal.Document, p.env.Workspace.Config().Lint)
	if gate == nil {
		return nil
	}
	return []sheet.Item{{Name: "quality", Draw: func() cells.Row {
		heading := cells.Heading(t, format.GateScore(gate), p.whole-1)
		checklist := cells.Indent(" ", format.Checklist(t, gate, p.whole-1))
		return cells.Row{Head: []string{"", " " + heading}, Body: checklist}
	}}}
}
