package rounds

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
	"parley/ui/screen"
	"parley/ui/sheet"
)

const remarksName = "The review, on the whole"

// page is what the items of one round are drawn from.
type page struct {
	env screen.Env
	// whole is the width of an item that has no two sides.
	whole, idWidth int
	columns        cells.Columns
	flowing        bool
	// Findings and marks belong to the latest round alone.
	findings map[model.Thread][]lint.Finding
	marks    map[model.Thread]*model.Decided
	past     string
}

// lay works out the items; only those that come into view are drawn.
func (s *Screen) lay() {
	c, round := s.env.Contract, s.round()
	rows := c.Compare(s.base(), round.Number)
	p := s.newPage(rows)
	s.columns, s.flowing, s.inProse = p.columns, p.flowing, s.inProse && p.flowing

	items := sheet.Notices(p.env, s.notices())
	items = append(items, p.onTheWhole()...)
	if p.flowing {
		s.prose.Set(p.prose(s.review().Part, rows), s.env.Height-headLines)
	} else if s.hasRemarks() {
		items = append(items, sheet.Remarks(p.env, remarksName, s.review().Part, s.remarksOpen))
	}
	items = p.appendRows(items, rows)
	if plan := c.PlanStatus(); plan != nil && p.past == "" {
		items = append(items, p.plan(plan)...)
	}
	sections := c.CompareSections(s.base(), round.Number)
	items = p.appendSections(items, sections)
	items = append(items, p.quality(round)...)
	s.Lay(sheet.Folded(s.env, items, s.folded), s.env.Height-headLines)
	s.head = s.drawHead(tally(rows, sections))
}

func (s *Screen) newPage(rows []model.Row) *page {
	c := s.env.Contract
	p := &page{env: s.env, marks: map[model.Thread]*model.Decided{}}
	points := 0
	for i := range rows {
		p.idWidth = phrase.IDWidth(p.idWidth, rows[i].Criterion)
		if rows[i].Criterion != nil {
			points += len(rows[i].Review)
		}
	}
	share := 56
	if s.review() == nil {
		share = 66
	}
	p.columns = cells.NewColumns(s.env.Theme, s.env.Width, share, max(p.idWidth, 1)+2)
	if p.flowing = p.columns.Split && points == 0 && s.hasRemarks(); p.flowing {
		p.env.Width = p.columns.Left + 2
	}
	p.whole = p.env.Width - 2
	if s.round() != c.Latest() {
		p.past = "this is an earlier round"
		return p
	}
	p.findings = phrase.ByThread(c.Findings)
	for _, result := range c.Results() {
		if result.Human != nil && !result.Stale {
			p.marks[result.Thread] = result.Human
		}
	}
	return p
}

func (s *Screen) notices() []model.Notice {
	notices := sheet.Warnings(s.round().Proposal)
	if review := s.review(); review != nil {
		notices = sheet.Warnings(s.round().Proposal, &review.Source)
	}
	return append(slices.Clone(s.env.Contract.Notices), notices...)
}

func tally(rows []model.Row, sections []model.SectionChange) (criteria, changed int) {
	for i := range rows {
		if rows[i].Criterion != nil && rows[i].Change != model.ChangeRemoved {
			criteria++
		}
		if phrase.Changed(rows[i].Change) {
			changed++
		}
	}
	for i := range sections {
		if phrase.Changed(sections[i].Change) {
			changed++
		}
	}
	return criteria, changed
}

// onTheWhole lists the findings and the person's notes that concern no one criterion.
func (p *page) onTheWhole() []sheet.Item {
	t, c := p.env.Theme, p.env.Contract
	var items []sheet.Item
	for _, f := range p.findings[0] {
		items = append(items, sheet.Finding(p.env, f))
	}
	for i := range c.Decisions {
		d := &c.Decisions[i]
		if p.past != "" || d.Round != len(c.Wordings) || d.Thread != 0 || d.Note == "" || d.Kind == model.DecideUndo {
			continue
		}
		items = append(items, sheet.Item{
			Name: string(d.ID), Focus: screen.Focus{Text: d.Note},
			Draw: func() cells.Row { return cells.Row{Body: phrase.Comment(t, d.Describe(), p.whole)} },
		})
	}
	return items
}

// prose is the side of a review that names no criterion.
func (p *page) prose(review *contract.Part, rows []model.Row) []string {
	var lines []string
	for i := range rows {
		for _, point := range rows[i].Review {
			lines = append(lines, phrase.Point(p.env.Theme, point, true, p.columns.Right)...)
		}
	}
	if len(lines) > 0 {
		lines = append(lines, "")
	}
	return append(lines, phrase.Remarks(p.env.Theme, review, p.columns.Right)...)
}

func (p *page) appendRows(items []sheet.Item, rows []model.Row) []sheet.Item {
	items = slices.Grow(items, len(rows))
	group := ""
	for i := range rows {
		row, heading := &rows[i], ""
		item := sheet.Item{
			Focus: screen.Focus{Thread: row.Thread, Criterion: row.Criterion, Past: p.past},
			Needs: phrase.Changed(row.Change) || phrase.Disputed(row) || row.NotSigned || row.Thread != 0 && len(p.findings[row.Thread]) > 0,
			Mentions: func(query string) bool {
				return phrase.Mentions(query, row.Criterion) || phrase.Mentions(query, row.Review...)
			},
		}
		switch {
		case row.Criterion == nil && p.flowing:
			continue
		case row.Criterion == nil:
			item.Name, item.Text = fmt.Sprint("point ", row.Review[0].Line), phrase.Said(row.Review[0])
		case row.Change == model.ChangeRemoved:
			item.Text, item.Past = row.Criterion.Text, "this criterion was removed"
		default:
			item.Text = row.Criterion.Text
			if row.Criterion.Group != group {
				group, heading = row.Criterion.Group, row.Criterion.Group
			}
		}
		item.Draw = func() cells.Row { return p.drawRow(row, heading) }
		items = append(items, item)
	}
	return items
}

func (p *page) drawRow(row *model.Row, heading string) cells.Row {
	t, width := p.env.Theme, p.columns.Right
	if row.Criterion == nil {
		var left []string
		if p.columns.Split {
			left = []string{cells.Spaces(p.idWidth+2) + t.Faint.Paint("no such criterion")}
			if row.Review[0].Mark == contract.MarkNew {
				left[0] = cells.Spaces(p.idWidth+2) + t.Faint.Paint("asked for")
			}
		}
		return cells.Row{Body: p.columns.Join(left, phrase.Point(t, row.Review[0], true, width))}
	}
	join, indent := p.columns.Join, max(p.idWidth, 1)+2
	if p.flowing {
		width = p.columns.Left - indent
		join = func(left, right []string) []string { return append(left, cells.Indent(cells.Spaces(indent), right)...) }
	}
	left, right := phrase.Criterion(t, row, p.idWidth, p.columns.Left), p.beside(row, width)
	if _, agreed := t.Mark(contract.MarkOK); !p.columns.Split && len(right) > 0 && strings.TrimSpace(cells.Plain(right[0])) == agreed {
		// A bare tick is not worth a line of a narrow pane.
		if last := len(left) - 1; cells.Width(left[last])+2 <= p.columns.Left {
			left[last], right = left[last]+" "+right[0], right[1:]
		}
	}
	drawn := cells.Row{Body: join(left, right)}
	if heading != "" {
		drawn.Head = join([]string{" " + t.Strong.Paint(cells.Cut(visible.Line(heading), p.columns.Left-1, t.Sign.More))}, nil)
	}
	return drawn
}

// beside is all that is said of a criterion: by the review, by lint and by the person.
func (p *page) beside(row *model.Row, width int) []string {
	t := p.env.Theme
	var lines []string
	for _, point := range row.Review {
		lines = append(lines, phrase.Point(t, point, false, width)...)
	}
	if story := story(row); story != "" {
		lines = append(lines, cells.Hang("  ", t.Faint.Paint(story), width)...)
	}
	if row.NotSigned {
		lines = append(lines, cells.Hang(t.Warn.Paint(t.Sign.Alert)+" ", t.Warn.Paint("not signed: your approval did not list it"), width)...)
	}
	for _, f := range p.findings[row.Thread] {
		lines = append(lines, phrase.Finding(t, f, width)...)
	}
	for _, comment := range row.Comments {
		lines = append(lines, phrase.Comment(t, comment.Note, width)...)
	}
	if mark := p.marks[row.Thread]; mark != nil {
		lines = append(lines, phrase.HumanMark(t, mark, false, width)...)
	}
	return lines
}

// story is what earlier rounds said of a row.
func story(row *model.Row) string {
	var parts, rounds []string
	if row.AskedIn > 0 {
		parts = append(parts, fmt.Sprintf("asked for in R%d", row.AskedIn))
	}
	for _, round := range row.ObjectedIn {
		rounds = append(rounds, fmt.Sprintf("R%d", round))
	}
	if len(rounds) > 0 {
		parts = append(parts, "objected in "+strings.Join(rounds, ", "))
	}
	if row.Change == model.ChangeRemoved {
		parts = append(parts, "removed")
	}
	return strings.Join(parts, "; ")
}

func (p *page) appendSections(items []sheet.Item, sections []model.SectionChange) []sheet.Item {
	t, named := p.env.Theme, map[string]int{}
	for i := range sections {
		section := &sections[i]
		named[section.Heading]++
		if i > 0 && !section.Hidden && !phrase.Changed(section.Change) && named[section.Heading] > 1 {
			section.Heading = ""
		}
		items = append(items, sheet.Item{
			Name:     fmt.Sprint("terms ", section.Heading, named[section.Heading], i),
			Focus:    screen.Focus{Text: section.Text},
			Needs:    section.Hidden || phrase.Changed(section.Change),
			Mentions: func(query string) bool { return cells.Matches(query, section.Heading) },
			Draw: func() cells.Row {
				row := cells.Row{Head: []string{""}, Body: phrase.Section(t, section, p.whole)}
				if i == 0 {
					row.Head = append(row.Head, " "+cells.Heading(t, "Other terms", p.whole-1))
				}
				return row
			},
		})
	}
	return items
}
