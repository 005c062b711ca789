package decide

import (
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/lint"
	"parley/contract/spec"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/theme"
)

// page gathers a summary. It lists all that is being decided on, however much
// that is, so its lists are blocks that are drawn only when they come into view.
type page struct {
	t      *theme.Theme
	width  int
	blocks []cells.Block
}

func (p *page) say(text string) {
	p.blocks = append(p.blocks, cells.Drawn(cells.Wrap(text, p.width)...))
}

// list adds blocks under a heading, if there are any.
func (p *page) list(heading string, blocks []cells.Block) {
	if len(blocks) == 0 {
		return
	}
	if len(p.blocks) > 0 {
		p.say("")
	}
	p.blocks = append(append(p.blocks, cells.Drawn(cells.Heading(p.t, heading, p.width))), blocks...)
}

func (p *page) against(what string) {
	if what != "" {
		p.say(p.t.Bad.Paint(p.t.Sign.Alert + " " + format.Sentence(what) + ", so you will be asked why."))
	}
}

func (p *page) cautions(cautions ...string) {
	for _, caution := range cautions {
		text := p.t.Warn.Paint(format.Sentence(sanitize.Line(caution)))
		p.blocks = append(p.blocks, cells.Drawn(cells.Hang(p.t.Warn.Paint(p.t.Sign.Alert)+" ", text, p.width)...))
	}
}

func (p *page) addenda(c *model.Contract) {
	var blocks []cells.Block
	for _, addendum := range c.Latest().Addenda {
		blocks = append(blocks, func() []string {
			return cells.Wrap(sanitize.Text(model.Prose(addendum.Part)), p.width)
		})
	}
	p.list("The generator adds", blocks)
}

func (p *page) notices(notices []model.Notice) {
	for _, n := range notices {
		p.blocks = append(p.blocks, func() []string { return format.Notice(p.t, n, p.width) })
	}
}

// changes draws the rows and sections that changed.
func (p *page) changes(rows []model.Row, sections []model.SectionChange) []cells.Block {
	var blocks []cells.Block
	idWidth := idWidthOf(rows)
	for i := range rows {
		if row := &rows[i]; row.Criterion != nil && format.Changed(row.Change) {
			blocks = append(blocks, func() []string {
				return format.Criterion(p.t, row, format.Elided, idWidth, p.width)
			})
		}
	}
	for _, s := range sections {
		if format.Changed(s.Change) {
			blocks = p.appendSection(blocks, s)
		}
	}
	return blocks
}

// terms draws all of the latest terms, as they stand.
func (p *page) terms(c *model.Contract) []cells.Block {
	round, group := c.Latest(), ""
	blocks, idWidth := make([]cells.Block, 0, len(round.Rows)), idWidthOf(round.Rows)
	for i := range round.Rows {
		criterion := round.Rows[i].Criterion
		if criterion == nil || round.Rows[i].Change == model.ChangeRemoved {
			continue
		}
		if criterion.Group != group && criterion.Group != "" {
			heading := p.t.Strong.Paint(sanitize.Line(criterion.Group))
			blocks = append(blocks, func() []string { return cells.Hang(" ", heading, p.width) })
		}
		group = criterion.Group
		blocks = append(blocks, func() []string {
			return format.Criterion(p.t, &model.Row{Criterion: criterion}, format.Whole, idWidth, p.width)
		})
	}
	for _, s := range format.OtherTerms(c, 0, round.Number) {
		blocks = p.appendSection(blocks, s)
	}
	return blocks
}

func idWidthOf(rows []model.Row) (width int) {
	for i := range rows {
		width = format.IDWidth(width, rows[i].Criterion)
	}
	return width
}

func (p *page) appendSection(blocks []cells.Block, s model.SectionChange) []cells.Block {
	if len(blocks) > 0 {
		blocks = append(blocks, cells.Drawn(""))
	}
	for _, piece := range format.Pieces(s) {
		blocks = append(blocks, func() []string { return format.Section(p.t, &piece, format.Elided, p.width) })
	}
	return blocks
}

// changesBetween draws the terms now against those that were on screen.
func (p *page) changesBetween(was, now *model.Contract) {
	from := slices.IndexFunc(now.Rounds, func(r model.Round) bool {
		return r.Proposal != nil && r.Proposal.Part.Terms == was.Basis.Terms
	}) + 1
	to := len(now.Rounds)
	if from == 0 || from == to {
		// The wording that was shown turned out to be half of this one.
		p.list("The terms now", p.terms(now))
		return
	}
	p.list("What changed", p.changes(now.Compare(from, to), format.OtherTerms(now, from, to)))
}

func (p *page) dispute(c *model.Contract) {
	var blocks []cells.Block
	round := c.Latest()
	for i := range round.Rows {
		if row := &round.Rows[i]; format.Disputed(row) {
			blocks = append(blocks, func() []string { return p.disputed(row) })
		}
	}
	onlyInProse := len(blocks) == 0 && round.Verdict != contract.VerdictAccept
	if n := len(round.Reviews); onlyInProse && n > 0 && format.HasRemarks(round.Reviews[n-1].Part) {
		blocks = append(blocks, func() []string { return format.Remarks(p.t, round.Reviews[n-1].Part, p.width) })
	}
	p.list("Still disputed", blocks)
}

func (p *page) disputed(row *model.Row) (lines []string) {
	if c := row.Criterion; c != nil {
		lines = format.Labelled(p.t, "", c, format.Inline(p.t, "", c.Text), format.IDWidth(0, c), p.width)
	}
	for _, point := range row.Review {
		lines = append(lines, cells.Indent("  ", format.Point(p.t, point, row.Criterion == nil, p.width-2))...)
	}
	return lines
}

// findings lists the findings, with one message for each criterion and the rest of its rules named.
func (p *page) findings(c *model.Contract, findings []lint.Finding) {
	var blocks []cells.Block
	rows, byThread := c.Latest().Rows, format.ByThread(findings)
	for _, f := range findings {
		together, first := byThread[f.Thread]
		switch {
		case f.Thread == 0:
			blocks = append(blocks, func() []string { return format.Finding(p.t, f, p.width) })
		case first:
			delete(byThread, f.Thread)
			blocks = append(blocks, func() []string {
				worst, rules := format.Worst(together)
				if at := slices.IndexFunc(rows, func(row model.Row) bool { return row.Thread == f.Thread }); at >= 0 {
					worst.Message = format.Naming(p.t, worst, rows[at].Criterion)
				}
				return format.FindingFor(p.t, worst, rules, p.width)
			})
		}
	}
	p.list("Findings", blocks)
}

func (p *page) hidden(sections []model.SectionChange) {
	var blocks []cells.Block
	for _, s := range sections {
		if !s.Hidden || s.Change == model.ChangeRemoved {
			continue
		}
		for _, piece := range format.Pieces(s) {
			blocks = append(blocks, func() []string {
				return cells.Wrap(p.t.Warn.Paint(sanitize.Text(piece.Text)), p.width)
			})
		}
	}
	p.list("Hidden text, which is part of the terms", blocks)
}

func (p *page) notes(c *model.Contract) {
	blocks := make([]cells.Block, len(c.Notes))
	for i := range c.Notes {
		blocks[i] = func() []string { return format.Note(p.t, &c.Notes[i], p.width) }
	}
	p.list("Notes, which block nothing", blocks)
}

func (p *page) carried(all []model.Carried) {
	blocks := make([]cells.Block, len(all))
	for i, item := range all {
		text := format.Inline(p.t, "", item.Text) + p.t.Faint.Paint(" (from "+sanitize.Line(item.From)+")")
		blocks[i] = func() []string { return cells.Hang(p.t.Faint.Paint(p.t.Sign.Dot)+" ", text, p.width) }
	}
	p.list("You carried these forward", blocks)
}

func (p *page) spec(served *model.Served) {
	if served == nil {
		return
	}
	var blocks []cells.Block
	for _, group := range served.Groups() {
		style := p.t.Faint
		if group.Warns {
			style = p.t.Warn
		}
		blocks = append(blocks, func() []string {
			labels := format.Inline(p.t, "", strings.Join(group.Labels, "; "))
			return cells.Hang(" ", style.Paint(group.Title+": ")+labels, p.width)
		})
	}
	p.list("Against "+sanitize.Line(served.Spec.Path), blocks)
}

func (p *page) standards(all []spec.Standard) {
	blocks := make([]cells.Block, len(all))
	for i, standard := range all {
		blocks[i] = func() []string {
			return cells.Hang(p.t.Faint.Paint(p.t.Sign.Dot)+" ", sanitize.Text(standard.String()), p.width)
		}
	}
	p.list("Your standards, which are no part of the terms", blocks)
}

func (p *page) comments(c *model.Contract) {
	var blocks []cells.Block
	for i := range c.Decisions {
		if d := &c.Decisions[i]; d.Kind == model.DecideComment && d.Round == len(c.Rounds) {
			blocks = append(blocks, func() []string { return format.Comment(p.t, d.Describe(), p.width) })
		}
	}
	p.list("Your comments go with it", blocks)
}
