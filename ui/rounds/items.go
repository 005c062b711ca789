package rounds

import (
	"fmt"
	"slices"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/screen"
	"parley/ui/sheet"
)

const remarksName = "The review, on the whole"

// page is what the items of one round are drawn from.
type page struct {
	env screen.Env
	// whole is the width of an item that has no two sides.
	whole, idWidth    int
	columns           cells.Columns
	flowing, detailed bool
	// Findings and marks belong to the latest round alone.
	notes
	past string
}

// notes are a contract's findings and the person's marks, by criterion.
type notes struct {
	findings map[model.Thread][]lint.Finding
	marks    map[model.Thread]*model.Decided
}

func notesOn(c *model.Contract) notes {
	// Findings on the grade would read as the review's, and the Grading screen has them.
	n := notes{format.ByThread(slices.DeleteFunc(slices.Clone(c.Findings), format.OnTheGrade)), map[model.Thread]*model.Decided{}}
	for _, result := range c.Results() {
		if result.Human != nil && !result.Stale {
			n.marks[result.Thread] = result.Human
		}
	}
	return n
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
		items = append(items, sheet.Remarks(p.env, p.columns, remarksName, s.review().Part, s.remarksOpen))
	}
	var below []sheet.Item
	if plan := c.PlanStatus(); plan != nil && p.past == "" {
		below = p.plan(plan)
	}
	sections := format.OtherTerms(c, s.base(), round.Number)
	below = append(p.appendSections(below, sections), p.quality(round)...)
	all := sheet.Join(sheet.Of(items...), p.rows(rows), sheet.Of(below...))
	s.Lay(sheet.Folded(s.env, all, s.folded), s.env.Height-headLines)
	s.head = s.drawHead(tally(rows, sections))
}

func (s *Screen) newPage(rows []model.Row) *page {
	c := s.env.Contract
	p := &page{env: s.env, detailed: s.detailed}
	points := 0
	for i := range rows {
		p.idWidth = format.IDWidth(p.idWidth, rows[i].Criterion)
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
	p.notes = s.notes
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
		if format.Changed(rows[i].Change) {
			changed++
		}
	}
	for i := range sections {
		if format.Changed(sections[i].Change) {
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
		if p.past != "" || d.Round != len(c.Rounds) || d.Thread != 0 || d.Note == "" || d.Kind == model.DecideUndo {
			continue
		}
		items = append(items, sheet.Item{
			Name: string(d.ID), Focus: screen.Focus{Text: d.Note},
			Draw: func() cells.Row { return cells.Row{Body: format.Comment(t, d.Describe(), p.whole)} },
		})
	}
	return items
}

// prose is the side of a review that names no criterion.
func (p *page) prose(review *contract.Part, rows []model.Row) []string {
	var lines []string
	for i := range rows {
		for _, point := range rows[i].Review {
			lines = append(lines, format.Point(p.env.Theme, point, true, p.columns.Right)...)
		}
	}
	if len(lines) > 0 {
		lines = append(lines, "")
	}
	return append(lines, format.Remarks(p.env.Theme, review, p.columns.Right)...)
}

func (p *page) appendSections(items []sheet.Item, sections []model.SectionChange) []sheet.Item {
	t, named := p.env.Theme, map[string]int{}
	for i := range sections {
		section := &sections[i]
		named[section.Heading]++
		if i > 0 && !section.Hidden && !format.Changed(section.Change) && named[section.Heading] > 1 {
			section.Heading = ""
		}
		items = append(items, sheet.Item{
			Name:     fmt.Sprint("terms ", section.Heading, named[section.Heading], i),
			Focus:    screen.Focus{Text: section.Text},
			Needs:    section.Hidden || format.Changed(section.Change),
			Mentions: func(query string) bool { return cells.Matches(query, section.Heading) },
			Draw: func() cells.Row {
				row := cells.Row{Head: []string{""}, Body: format.Section(t, section, p.whole)}
				if i == 0 {
					row.Head = append(row.Head, " "+cells.Heading(t, "Other terms", p.whole-1))
				}
				return row
			},
		})
	}
	return items
}
