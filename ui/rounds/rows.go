package rounds

import (
	"fmt"
	"strings"

	"parley/contract"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/screen"
	"parley/ui/sheet"
)

// How many lines show, until its row is opened, of an objection and of any other point.
const (
	foldedObjection = 6
	foldedPoint     = 2
)

// criteria makes an item of each row.
func (p *page) criteria(rows []model.Row) sheet.Run {
	return sheet.Run{Count: len(rows), Item: func(i int) sheet.Item {
		row := &rows[i]
		item := sheet.Item{
			Focus: screen.Focus{
				Thread: row.Thread, Criterion: row.Criterion, Text: row.Criterion.Text,
				Past: p.past, Earlier: p.earlier,
			},
			Urgency:     max(p.urgency(row), sheet.UrgencyOfTalk(row.Talk)),
			DrawFolding: func(open bool) cells.Row { return p.drawRow(row, groupAt(rows, i), open) },
			Mentions: func(query string) bool {
				return format.Mentions(query, row.Criterion) || format.Mentions(query, row.Review...)
			},
		}
		if row.Change == model.ChangeRemoved {
			item.Past = "this criterion was removed"
		}
		return item
	}}
}

func (p *page) urgency(row *model.Row) sheet.Urgency {
	urgency, changed := sheet.UrgencyOf(p.findings[row.Thread]...), format.Changed(row.Change)
	switch {
	case urgency == sheet.Warned && changed, row.NotSigned:
		return max(urgency, sheet.Slipped)
	case format.Disputed(row):
		return max(urgency, sheet.Disputed)
	case changed:
		return max(urgency, sheet.Changed)
	}
	return urgency
}

// groupAt names the group that a row opens, or is empty.
func groupAt(rows []model.Row, i int) string {
	if i > 0 && rows[i-1].Criterion.Group == rows[i].Criterion.Group {
		return ""
	}
	return rows[i].Criterion.Group
}

func (p *page) drawRow(row *model.Row, group string, open bool) cells.Row {
	t, indent := p.env.Theme, format.Indent(p.idWidth)
	criterion := func(width int) []string {
		draw := func(detail format.Detail) []string { return format.Criterion(t, row, detail, p.idWidth, width) }
		if open {
			return draw(format.Whole)
		}
		return format.Fold(t, draw(format.Whole), draw(format.Folded), indent, p.openKey)
	}
	drawn := cells.Row{Body: p.columns.Row(criterion, p.beside(row, open), p.isBareTick(row))}
	if group != "" {
		drawn.Head = p.columns.Heading(t, sanitize.Line(group))
	}
	return drawn
}

// isBareTick reports whether the review agrees to a row without a word, and nothing else is said of it.
func (p *page) isBareTick(row *model.Row) bool {
	agreed := len(row.Review) == 1 && row.Review[0].Mark == contract.MarkOK && row.Review[0].Note == ""
	return agreed && p.story(row) == "" && len(p.notesOn(row, true)) == 0
}

// beside is all that is said of a criterion: by lint, by the review and by the person.
func (p *page) beside(row *model.Row, open bool) []string {
	t, width := p.env.Theme, p.columns.Right
	var lines []string
	for _, point := range row.Review {
		lines = append(lines, p.drawPoint(point, false, open, width)...)
	}
	if story := p.story(row); story != "" {
		lead := "  "
		if len(lines) == 1 && cells.Width(lines[0]) == len(lead) {
			lead = lines[0] // A bare tick shares its line.
			lines = nil
		}
		lines = append(lines, cells.Hang(lead, t.Faint.Paint(story), width)...)
	}
	return append(lines, p.notesOn(row, open)...)
}

// notesOn draws what Parley and the person say of a criterion.
func (p *page) notesOn(row *model.Row, open bool) []string {
	t, width := p.env.Theme, p.columns.Right
	var lines []string
	if row.NotSigned {
		const text = "not signed: your approval did not list it"
		lines = cells.Hang(t.Warn.Paint(t.Sign.Alert)+" ", t.Warn.Paint(text), width)
	}
	lines = append(lines, format.FindingsOn(t, p.findings[row.Thread], row.Criterion, open, width)...)
	lines = append(lines, sheet.Talk(p.env, row.Talk, open, width)...)
	if mark := p.marks[row.Thread]; mark != nil {
		lines = append(lines, format.HumanMark(t, mark, false, width)...)
	}
	return lines
}

func (p *page) drawPoint(point *contract.Criterion, unplaced, open bool, width int) []string {
	lines, most := format.Point(p.env.Theme, point, unplaced, width), foldedPoint
	if format.Blocks(point) {
		most = foldedObjection
	}
	if open {
		return lines
	}
	short := *point
	short.Note = beforeCode(point.Note)
	opening := format.First(format.Point(p.env.Theme, &short, unplaced, width), most)
	return format.Fold(p.env.Theme, lines, opening, "  ", p.openKey)
}

// beforeCode cuts a note off before its first block of code, whose opening says
// little, and before the line that leads in to it.
func beforeCode(note string) string {
	words, _, cut := strings.Cut(note, "```")
	words = strings.TrimSpace(words)
	if !cut || words == "" {
		return note
	}
	leadsIn := strings.HasSuffix(words, ":") || strings.HasSuffix(words, "：")
	if last := strings.LastIndexByte(words, '\n'); leadsIn && last > 0 {
		return words[:last]
	}
	return words
}

// unplaced makes an item of each point that stands beside no criterion.
func (p *page) unplaced(points []*contract.Criterion, heading string) []sheet.Item {
	items := make([]sheet.Item, len(points))
	for i, point := range points {
		text := format.Said(point)
		items[i] = sheet.Item{
			Name: fmt.Sprint(point.Line, text), Focus: screen.Focus{Text: text},
			DrawFolding: func(open bool) cells.Row {
				row := cells.Row{Body: cells.Indent(" ", p.drawPoint(point, true, open, p.whole-1))}
				if i == 0 && heading != "" {
					row.Head = []string{" " + cells.Heading(p.env.Theme, heading, p.whole-1)}
				}
				return row
			},
		}
		if format.Blocks(point) {
			items[i].Urgency = sheet.Disputed
		}
	}
	return items
}

// story is what earlier rounds said of a row.
func (p *page) story(row *model.Row) string {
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
	// A finding on a removed criterion says so itself.
	if row.Change == model.ChangeRemoved && len(p.findings[row.Thread]) == 0 {
		parts = append(parts, "removed")
	}
	return strings.Join(parts, "; ")
}
