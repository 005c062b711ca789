package decide

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/model/visible"
	"parley/ui/cells"
	"parley/ui/phrase"
	"parley/ui/theme"
)

// page gathers the lines of a summary.
type page struct {
	t     *theme.Theme
	width int
	lines []string
}

// longestList bounds the lists of a summary that hold nothing new, so that it opens at once.
const longestList = 60

func (p *page) say(text string) { p.lines = append(p.lines, cells.Wrap(text, p.width)...) }

// block adds lines under a heading, if there are any.
func (p *page) block(heading string, lines []string) {
	if len(lines) == 0 {
		return
	}
	if len(p.lines) > 0 {
		p.lines = append(p.lines, "")
	}
	p.lines = append(append(p.lines, cells.Heading(p.t, heading, p.width)), lines...)
}

func (p *page) against(what string) {
	if what != "" {
		p.say(p.t.Bad.Paint(p.t.Sign.Alert + " " + phrase.Sentence(what) + ", so you will be asked why."))
	}
}

func (p *page) notices(notices []model.Notice) {
	for _, n := range notices {
		p.lines = append(p.lines, phrase.Notice(p.t, n, p.width)...)
	}
}

// terms draws the rows and sections that changed, or else all of them.
func (p *page) terms(rows []model.Row, sections []model.SectionChange, changedOnly bool) []string {
	var lines []string
	idWidth, listed := 0, 0
	for i := range rows {
		idWidth = phrase.IDWidth(idWidth, rows[i].Criterion)
	}
	for i := range rows {
		if rows[i].Criterion == nil || changedOnly && !phrase.Changed(rows[i].Change) {
			continue
		}
		if listed++; changedOnly || listed <= longestList {
			wording, details := phrase.Criterion(p.t, &rows[i], idWidth, p.width)
			lines = append(append(lines, wording...), details...)
		}
	}
	if !changedOnly && listed > longestList {
		lines = append(lines, p.t.Warn.Paint(fmt.Sprintf(" and %d more, on the Rounds screen", listed-longestList)))
	}
	for i := range sections {
		if changedOnly && !phrase.Changed(sections[i].Change) {
			continue
		}
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, phrase.Section(p.t, &sections[i], p.width)...)
	}
	return lines
}

// changesBetween draws the terms now against those that were on screen.
func (p *page) changesBetween(was, now *model.Contract) {
	from := slices.IndexFunc(now.Wordings, func(r model.Round) bool {
		return r.Proposal != nil && r.Proposal.Part.Terms == was.Basis.Terms
	}) + 1
	to := len(now.Wordings)
	if from == 0 || from == to {
		// The wording that was shown turned out to be half of this one.
		p.block("The terms now", p.terms(now.Compare(0, to), phrase.OtherTerms(now, 0, to), false))
		return
	}
	p.block("What changed", p.terms(now.Compare(from, to), phrase.OtherTerms(now, from, to), true))
}

func (p *page) dispute(c *model.Contract) {
	var lines []string
	round := c.Latest()
	for i := range round.Rows {
		row := &round.Rows[i]
		if !phrase.Disputed(row) {
			continue
		}
		if row.Criterion != nil {
			lines = append(lines, p.cited(row.Criterion)...)
		}
		for _, point := range row.Review {
			lines = append(lines, cells.Indent("  ", phrase.Point(p.t, point, row.Criterion == nil, p.width-2))...)
		}
	}
	if n := len(round.Reviews); n > 0 && len(lines) == 0 && round.Verdict != contract.VerdictAccept {
		lines = phrase.Remarks(p.t, round.Reviews[n-1].Part, p.width)
	}
	p.block("Still disputed", lines)
}

func (p *page) cited(c *contract.Criterion) []string {
	return phrase.Labelled(p.t, "", c, phrase.Inline(p.t, "", c.Text), phrase.IDWidth(0, c), p.width)
}

func (p *page) findings(c *model.Contract, findings []lint.Finding) {
	var lines []string
	criteria := map[model.Thread]*contract.Criterion{}
	for _, row := range c.Latest().Rows {
		criteria[row.Thread] = row.Criterion
	}
	for _, f := range findings {
		if criterion := criteria[f.Thread]; criterion != nil && (criterion.ID == "" || !strings.Contains(f.Message, criterion.ID)) {
			f.Message = phrase.Cite(p.t, criterion) + ": " + f.Message
		}
		lines = append(lines, phrase.Finding(p.t, f, p.width)...)
	}
	p.block("Findings", lines)
}

func (p *page) hidden(sections []model.SectionChange) {
	var lines []string
	for _, s := range sections {
		if s.Hidden && s.Change != model.ChangeRemoved {
			lines = append(lines, cells.Wrap(p.t.Warn.Paint(visible.Text(s.Text)), p.width)...)
		}
	}
	p.block("Hidden text, which is part of the terms", lines)
}

func (p *page) comments(c *model.Contract) {
	var lines []string
	for i := range c.Decisions {
		if d := &c.Decisions[i]; d.Kind == model.DecideComment && d.Round == len(c.Wordings) {
			lines = append(lines, phrase.Comment(p.t, d.Describe(), p.width)...)
		}
	}
	p.block("Your comments go with it", lines)
}
