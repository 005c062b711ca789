package rounds

import (
	"fmt"
	"slices"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/keys"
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
	openKey        string
	// Findings and marks belong to the latest round alone.
	notes
	// past and earlier are as in screen.Focus.
	past    string
	earlier int
}

// notes are a contract's findings and the person's marks, by criterion.
type notes struct {
	findings map[model.Thread][]lint.Finding
	marks    map[model.Thread]*model.Decided
}

func notesOn(c *model.Contract) notes {
	// Findings on the grade would read as the review's, and the Grading screen has them.
	onTerms := slices.DeleteFunc(slices.Clone(c.Findings), format.OnTheGrade)
	n := notes{format.ByThread(onTerms), map[model.Thread]*model.Decided{}}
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
	rows, unplaced := splitRows(c.Compare(s.base(), round.Number))
	sections := format.OtherTerms(c, s.base(), round.Number)
	figures := count(rows, sections)
	if round == c.Latest() {
		rows = withFlaggedRemovals(rows, c, s.notes)
	}
	p := s.newPage(rows)

	above := slices.Concat(sheet.Notices(p.env, s.notices()), p.onTheWhole(), p.addenda(round))
	switch {
	case s.flowing:
		s.prose.Set(p.prose(s.review().Part, unplaced, s.columns.Right), s.env.Height-headLines)
	case s.hasRemarks():
		above = append(above, sheet.Remarks(p.env, remarksName, s.review().Part, false))
		above = append(above, p.unplaced(unplaced, "")...)
	default:
		above = append(above, p.unplaced(unplaced, remarksName)...)
	}
	var below []sheet.Item
	if plan := c.PlanStatus(); plan != nil && p.past == "" {
		below = p.plan(plan)
	}
	if round == c.LastReviewed() {
		// The review's own points already stand with its remarks.
		below = append(sheet.Notes(p.env, func(n *model.Note) bool {
			return n.Attempt == 0 && !isPoint(unplaced, n)
		}), below...)
	}
	below = slices.Concat(below, p.sections(sections), p.quality(round))
	all := sheet.Join(sheet.Of(above...), p.criteria(rows), sheet.Of(below...))
	s.Lay(sheet.Focused(s.env, all, s.focused), s.env.Height-headLines)
	s.head = s.drawHead(figures)
}

func isPoint(points []*contract.Criterion, note *model.Note) bool {
	return slices.ContainsFunc(points, func(point *contract.Criterion) bool { return point.Line == note.Line })
}

// splitRows parts the criteria from the review's points that match none, which come last.
func splitRows(all []model.Row) (rows []model.Row, unplaced []*contract.Criterion) {
	end := len(all)
	for end > 0 && all[end-1].Criterion == nil {
		end--
	}
	for i := range all[end:] {
		unplaced = append(unplaced, all[end+i].Review...)
	}
	return all[:end:end], unplaced
}

// withFlaggedRemovals adds the criteria that left in earlier rounds and still have a finding.
func withFlaggedRemovals(rows []model.Row, c *model.Contract, n notes) []model.Row {
	missing := make(map[model.Thread]bool, len(n.findings))
	for thread := range n.findings {
		missing[thread] = true
	}
	delete(missing, 0)
	for i := 0; i < len(rows) && len(missing) > 0; i++ {
		delete(missing, rows[i].Thread)
	}
	for _, round := range slices.Backward(c.Rounds) {
		for i := 0; i < len(round.Rows) && len(missing) > 0; i++ {
			if row := &round.Rows[i]; row.Change == model.ChangeRemoved && missing[row.Thread] {
				rows = append(rows, model.Row{Thread: row.Thread, Criterion: row.Criterion, Change: row.Change})
				delete(missing, row.Thread)
			}
		}
	}
	return rows
}

// newPage divides the width. The review gets a side only if it has words to put there.
func (s *Screen) newPage(rows []model.Row) *page {
	const proposalShare = 56
	p := &page{env: s.env, openKey: s.env.Keys.Key(keys.Open), earlier: s.chosenRound()}
	placed, worded := false, false
	for i := range rows {
		p.idWidth = format.IDWidth(p.idWidth, rows[i].Criterion)
		for _, point := range rows[i].Review {
			placed = true
			worded = worded || point.Note != "" || point.Mark != contract.MarkOK
		}
	}
	indent := len(format.Indent(p.idWidth))
	s.columns = cells.NewColumns(s.env.Theme, s.env.Width, proposalShare, indent)
	s.flowing = s.columns.Split && !placed && s.hasRemarks()
	s.inProse = s.inProse && s.flowing
	p.columns = s.columns
	switch {
	case s.flowing:
		p.env.Width = s.columns.Left + 2
		p.columns = cells.Stacked(p.env.Width, indent)
	case !worded:
		s.columns = cells.Stacked(s.env.Width, indent)
		p.columns = s.columns
	}
	p.whole = p.env.Width - 2
	if s.round() == s.env.Contract.Latest() {
		p.notes = s.notes
	} else {
		p.past = "this is an earlier round"
	}
	return p
}

func (s *Screen) notices() []model.Notice {
	sources := []*model.Source{s.round().Proposal}
	if review := s.review(); review != nil {
		sources = append(sources, &review.Source)
	}
	return append(format.Notices(s.env.Contract), model.ReaderWarnings(sources...)...)
}

// onTheWhole lists the findings and the person's notes that concern no one criterion.
func (p *page) onTheWhole() []sheet.Item {
	t, c := p.env.Theme, p.env.Contract
	if p.past != "" {
		return nil
	}
	var items []sheet.Item
	for _, f := range p.findings[0] {
		items = append(items, sheet.Finding(p.env, f))
	}
	for i := range c.Decisions {
		d := &c.Decisions[i]
		onThisRound := d.Round == len(c.Rounds) && d.Thread == 0
		inTalk := d.Kind == model.DecideComment || c.IsQuestionOrAnswer(d.ID)
		shownElsewhere := inTalk || d.Kind == model.DecideUndo || d.Kind == model.DecideCarry
		if onThisRound && d.Note != "" && !shownElsewhere {
			items = append(items, sheet.Item{
				Name: string(d.ID), Focus: screen.Focus{Text: d.Note},
				Draw: func() cells.Row { return cells.Row{Body: format.Comment(t, d.Describe(), p.whole)} },
			})
		}
	}
	return append(items, sheet.TalkOnWhole(p.env)...)
}

// addenda lists what the generator wrote beside the terms.
func (p *page) addenda(round *model.Round) []sheet.Item {
	addenda := slices.DeleteFunc(slices.Clone(round.Addenda), func(a model.Addendum) bool {
		return a.InTalk && !a.Unsigned
	})
	items := make([]sheet.Item, len(addenda))
	for i, addendum := range addenda {
		title, text := "The generator adds", model.Prose(addendum.Part)
		if addendum.Unsigned {
			title += ", after your approval"
		}
		items[i] = sheet.Prose(p.env, title, text)
		items[i].Name = fmt.Sprint(title, i)
		if addendum.Unsigned {
			items[i].Urgency = sheet.Warned
		}
	}
	return items
}

// prose is the side of a review that names no criterion.
func (p *page) prose(review *contract.Part, points []*contract.Criterion, width int) []string {
	var lines []string
	for _, point := range points {
		lines = append(lines, format.Point(p.env.Theme, point, true, width)...)
	}
	if len(lines) > 0 {
		lines = append(lines, "")
	}
	return append(lines, format.Remarks(p.env.Theme, review, width)...)
}

// sections lists the terms that are no criteria.
func (p *page) sections(sections []model.SectionChange) []sheet.Item {
	items, named := make([]sheet.Item, len(sections)), map[string]int{}
	for i := range sections {
		section := &sections[i]
		named[section.Heading]++
		item := sheet.Item{
			Name:        fmt.Sprint("terms ", section.Heading, named[section.Heading]),
			Focus:       screen.Focus{Text: section.Text},
			Mentions:    func(query string) bool { return cells.Matches(query, section.Heading) },
			DrawFolding: func(open bool) cells.Row { return p.drawSection(section, i == 0, open) },
		}
		switch {
		case section.Hidden:
			item.Urgency = sheet.Warned
		case format.Changed(section.Change):
			item.Urgency = sheet.Changed
		case named[section.Heading] > 1:
			section.Heading = ""
		}
		items[i] = item
	}
	return items
}

func (p *page) drawSection(section *model.SectionChange, first, open bool) cells.Row {
	t := p.env.Theme
	row := cells.Row{Head: []string{""}, Body: format.Section(t, section, format.Whole, p.whole)}
	if !open {
		short := format.Section(t, section, format.Folded, p.whole)
		row.Body = format.Fold(t, row.Body, short, " ", p.openKey)
	}
	if first {
		row.Head = append(row.Head, " "+cells.Heading(t, "Other terms", p.whole-1))
	}
	return row
}
