package rounds

import (
	"fmt"
	"strings"

	"parley/contract"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/sheet"
)

// shortDetails is how many lines of a criterion's details show until they are opened.
const shortDetails = 3

// rows are the criteria, and then the points that match none unless those flow with the prose.
func (p *page) rows(rows []model.Row) sheet.Run {
	for p.flowing && len(rows) > 0 && rows[len(rows)-1].Criterion == nil {
		rows = rows[:len(rows)-1]
	}
	return sheet.Run{Count: len(rows), Item: func(i int) sheet.Item {
		row := &rows[i]
		item := sheet.Item{
			Focus: screen.Focus{Thread: row.Thread, Criterion: row.Criterion, Past: p.past},
			Needs: format.Changed(row.Change) || format.Disputed(row) || row.NotSigned || row.Thread != 0 && len(p.findings[row.Thread]) > 0,
			Draw:  func() cells.Row { return p.drawRow(row, headingAt(rows, i)) },
			Mentions: func(query string) bool {
				return format.Mentions(query, row.Criterion) || format.Mentions(query, row.Review...)
			},
		}
		if row.Criterion == nil {
			item.Text = format.Said(row.Review[0])
			item.Name = fmt.Sprint(row.Review[0].Line, item.Text)
			return item
		}
		if item.Text = row.Criterion.Text; row.Change == model.ChangeRemoved {
			item.Past = "this criterion was removed"
		}
		return item
	}}
}

// headingAt names the group that a row opens, or is empty.
func headingAt(rows []model.Row, i int) string {
	if i > 0 && groupOf(&rows[i-1]) == groupOf(&rows[i]) {
		return ""
	}
	return groupOf(&rows[i])
}

func groupOf(row *model.Row) string {
	switch {
	case row.Criterion != nil:
		return row.Criterion.Group
	case row.Review[0].Mark == contract.MarkNew:
		return "The review asks for"
	}
	return "Points that match no criterion"
}

func (p *page) drawRow(row *model.Row, heading string) cells.Row {
	t, width := p.env.Theme, p.columns.Right
	if row.Criterion == nil {
		point := format.Point(t, row.Review[0], true, width)
		label := []string{" " + t.Faint.Paint(heading)}
		switch {
		case heading == "":
			return cells.Row{Body: p.columns.Join(nil, point)}
		case p.columns.Split:
			return cells.Row{Body: p.columns.Join(label, point)}
		}
		return cells.Row{Head: label, Body: p.columns.Join(nil, point)}
	}
	join, indent := p.columns.Join, max(p.idWidth, 1)+2
	if p.flowing {
		width = p.columns.Left - indent
		join = func(left, right []string) []string { return append(left, cells.Indent(cells.Spaces(indent), right)...) }
	}
	left, details := format.Criterion(t, row, p.idWidth, p.columns.Left)
	right := p.beside(row, width)
	// What changed or is disputed is never cut short.
	if !p.detailed && !format.Changed(row.Change) && !format.Disputed(row) {
		details = format.Excerpt(t, details, shortDetails, cells.Spaces(indent), p.env.Keys.Key(keys.Open))
	}
	if _, agreed := t.Mark(contract.MarkOK); !p.columns.Split && len(right) > 0 && strings.TrimSpace(cells.Plain(right[0])) == agreed {
		// A bare tick is not worth a line of a narrow pane.
		if last := len(left) - 1; cells.Width(left[last])+2 <= p.columns.Left {
			left[last], right = left[last]+" "+right[0], right[1:]
		}
	}
	drawn := cells.Row{Body: join(append(left, details...), right)}
	if heading != "" {
		drawn.Head = join([]string{" " + t.Strong.Paint(cells.Cut(sanitize.Line(heading), p.columns.Left-1, t.Sign.More))}, nil)
	}
	return drawn
}

// beside is all that is said of a criterion: by the review, by lint and by the person.
func (p *page) beside(row *model.Row, width int) []string {
	t := p.env.Theme
	var lines []string
	for _, point := range row.Review {
		lines = append(lines, format.Point(t, point, false, width)...)
	}
	if story := story(row); story != "" {
		lead := "  "
		if len(lines) == 1 && cells.Width(lines[0]) == len(lead) {
			lead, lines = lines[0], nil // A bare tick shares its line.
		}
		lines = append(lines, cells.Hang(lead, t.Faint.Paint(story), width)...)
	}
	if row.NotSigned {
		lines = append(lines, cells.Hang(t.Warn.Paint(t.Sign.Alert)+" ", t.Warn.Paint("not signed: your approval did not list it"), width)...)
	}
	for _, f := range p.findings[row.Thread] {
		lines = append(lines, format.FindingOn(t, f, row.Criterion, width)...)
	}
	for _, comment := range row.Comments {
		lines = append(lines, format.Comment(t, comment.Note, width)...)
	}
	if mark := p.marks[row.Thread]; mark != nil {
		lines = append(lines, format.HumanMark(t, mark, false, width)...)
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
