package decide

import (
	"fmt"
	"slices"

	"parley/contract"
	"parley/model"
	"parley/model/decision"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/theme"
)

// acceptance is the summary of the work that is being accepted.
func acceptance(t *theme.Theme, prepared *decision.Prepared, width int) []cells.Block {
	c := prepared.Contract
	p := &page{t: t, width: width}
	attempt := ""
	if a := c.OpenAttempt(); a != nil {
		attempt = fmt.Sprintf("attempt %d", a.Number)
	}
	tally := fmt.Sprintf("%d of %d pass", c.Pass, c.Criteria)
	p.say(format.Join(t, t.Strong.Paint(format.Title(&c.Summary)), attempt, tally))
	p.against(prepared.Against)
	p.cautions(prepared.Cautions...)
	p.notices(c.Notices)
	p.findings(c, slices.Concat(prepared.Work.Findings, c.Findings))
	p.notes(c)
	p.results(c)
	return p.blocks
}

// results lists the criteria by how they stand, the worst first.
func (p *page) results(c *model.Contract) {
	const failed, open, passed = 0, 1, 2
	var blocks [3][]cells.Block
	results, idWidth := c.Results(), 0
	for i := range results {
		r, standing := &results[i], open
		switch {
		case r.Criterion == nil:
			continue
		case format.Failing(r.Mark):
			standing = failed
		case r.Mark == contract.MarkPass:
			standing = passed
		}
		idWidth = format.IDWidth(idWidth, r.Criterion)
		blocks[standing] = append(blocks[standing], func() []string { return p.result(r, idWidth) })
	}
	for standing, heading := range [...]string{"Failed", "Not graded", "Passed"} {
		p.list(fmt.Sprintf("%s: %d", heading, len(blocks[standing])), blocks[standing])
	}
}

func (p *page) result(r *model.Result, idWidth int) []string {
	t := p.t
	style, sign := t.Mark(r.Mark)
	wording := format.Inline(t, "", r.Criterion.Text)
	lines := format.Labelled(t, style.Paint(sign)+" ", r.Criterion, wording, idWidth, p.width)
	if r.Grade != nil && r.Grade.Mark != contract.MarkPass {
		grade := format.Mark(t, r.Grade.Mark) + " " + format.Inline(t, "", r.Grade.Note)
		lines = append(lines, cells.Hang("  "+t.Faint.Paint("grade: "), grade, p.width)...)
	}
	if r.Human != nil && (r.Human.Note != "" || r.Stale) {
		lines = append(lines, cells.Indent("  ", format.HumanMark(t, r.Human, r.Stale, p.width-2))...)
	}
	return lines
}

// returnedItems lists what the generator gets with returned work.
func returnedItems(t *theme.Theme, p *decision.Prepared, width int) []string {
	var failed []string
	for _, r := range p.Contract.Results() {
		if r.Criterion != nil && format.Failing(r.Mark) {
			failed = append(failed, format.Cite(t, r.Criterion))
		}
	}
	var lines []string
	if len(failed) > 0 {
		lines = cells.Hang(format.Mark(t, contract.MarkFail)+" ", format.Join(t, failed...), width)
	}
	for _, d := range p.Contract.Decisions {
		if d.Kind == model.DecideComment && d.Attempt > 0 && len(d.Delivered) == 0 {
			lines = append(lines, format.Comment(t, d.Note, width)...)
		}
	}
	for _, finding := range p.Work.Findings {
		lines = append(lines, format.Finding(t, finding, width)...)
	}
	return lines
}
