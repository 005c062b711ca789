package format

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/theme"
)

// widestID is the longest id that gets a column; a longer one leads its text.
const widestID = 8

// IDWidth widens a column of ids to hold one more criterion's.
func IDWidth(width int, c *contract.Criterion) int {
	if c == nil || len(c.ID) <= width {
		return width
	}
	if w := cells.Width(sanitize.Line(c.ID)); w <= widestID {
		return max(width, w)
	}
	return width
}

// Cite names a criterion in a few cells: by its id, else by its first words.
func Cite(t *theme.Theme, c *contract.Criterion) string {
	if c.ID != "" {
		return sanitize.Line(c.ID)
	}
	return `"` + cells.Cut(sanitize.Line(c.Text), 24, t.Sign.More) + `"`
}

// Labelled wraps styled text behind a lead and a criterion's id.
func Labelled(t *theme.Theme, lead string, c *contract.Criterion, text string, idWidth, width int) []string {
	id := sanitize.Line(c.ID)
	switch {
	case cells.Width(id) > idWidth:
		text = t.Faint.Paint(id) + " " + text
		id = ""
	case idWidth == 0 && cells.Width(lead) > 1:
		return cells.Hang(lead, text, width)
	case idWidth == 0:
		id = t.Sign.Dot
		idWidth = 1
	}
	return cells.Hang(lead+t.Faint.Paint(id)+cells.Spaces(idWidth-cells.Width(id)+1), text, width)
}

// Indent is the room that Labelled leaves for a change's sign and an id.
func Indent(idWidth int) string { return cells.Spaces(max(idWidth, 1) + 2) }

// How many lines of a folded criterion show. A change to its wording is never cut short.
const (
	foldedWording        = 3
	foldedRemoval        = 2
	foldedDetails        = 1
	foldedChangedDetails = 3
)

// Criterion draws a row's wording, check and details, each with how it changed.
func Criterion(t *theme.Theme, row *model.Row, detail Detail, idWidth, width int) []string {
	c, before, sign := row.Criterion, row.Criterion, ChangeSign(t, row.Change)
	if row.Change == model.ChangeRemoved {
		lines := Labelled(t, sign, c, t.Removed.Paint(cells.Plain(Inline(t, "", c.Text))), idWidth, width)
		return detail.first(lines, foldedRemoval)
	}
	if row.Change == model.ChangeReworded && row.Before != nil {
		before = row.Before
	}
	lines := Labelled(t, sign, c, rewording(t, before.Text, c.Text, Whole), idWidth, width)
	switch {
	case detail == Whole || len(lines) <= foldedWording:
	case before.Text == c.Text:
		lines = detail.first(lines, foldedWording)
	default:
		lines = Labelled(t, sign, c, rewording(t, before.Text, c.Text, detail), idWidth, width)
	}
	indent := Indent(idWidth)
	return append(lines, cells.Indent(indent, Particulars(t, before, c, detail, width-len(indent)))...)
}

// Particulars draws a criterion's check and details, against those that it had before.
func Particulars(t *theme.Theme, before, c *contract.Criterion, detail Detail, width int) []string {
	var lines []string
	if HasOwnCheck(c) || HasOwnCheck(before) {
		lines = Check(t, before.Check, c.Check, detail, width)
	}
	was, now := detailsOf(before), detailsOf(c)
	if was != now {
		changed := cells.Wrap(changes(t, t.Faint, was, now, detail), width)
		return append(lines, detail.first(changed, foldedChangedDetails)...)
	}
	var details []string
	for line := range strings.Lines(now) {
		marker, text := SplitMarker(strings.TrimSpace(line))
		if detail == Folded && strings.HasPrefix(text, "```") {
			continue
		}
		details = append(details, cells.Hang(t.Faint.Paint(marker), Inline(t, t.Faint, text), width)...)
	}
	return append(lines, detail.first(details, foldedDetails)...)
}

// HasOwnCheck reports whether a criterion has a check that is no part of its wording.
func HasOwnCheck(c *contract.Criterion) bool { return !strings.Contains(c.Text, c.Check) }

// detailsOf is all that a criterion says beside its wording and its check.
func detailsOf(c *contract.Criterion) string {
	text := strings.Join(c.Details, "\n") + "\n" + c.Note
	if c.Threshold != nil {
		text += fmt.Sprintf("\nthreshold: %g", *c.Threshold)
	}
	return strings.ReplaceAll(strings.TrimSpace(text), "\n\n", "\n")
}

// Disputed reports whether the standing review objects to a row or asks for it.
func Disputed(row *model.Row) bool { return slices.ContainsFunc(row.Review, Blocks) }

// Blocks reports whether a review's point asks for a change.
func Blocks(p *contract.Criterion) bool {
	return p.Mark == contract.MarkObject || p.Mark == contract.MarkNew
}

// Point draws one of a review's points. A stray one, which stands beside no
// criterion, also shows what it cites.
func Point(t *theme.Theme, p *contract.Criterion, stray bool, width int) []string {
	style, sign := t.Mark(p.Mark)
	text := p.Note
	if stray || text == "" && p.Mark != contract.MarkOK {
		text = Said(p)
	}
	text = Inline(t, "", text)
	if stray && p.Mark == contract.MarkNew {
		text = style.Paint("asks for: ") + text
	}
	return cells.Hang(style.Paint(sign)+" ", text, width)
}

// Said is all that a reply's item says: what it cites, and its note.
func Said(p *contract.Criterion) string {
	cited := strings.TrimSpace(p.ID + " " + p.Text)
	switch {
	case cited == "" || strings.Contains(p.Note, cited):
		return p.Note
	case p.Note == "" || strings.Contains(cited, p.Note):
		return cited
	}
	return cited + ": " + p.Note
}

// Mentions reports whether any of the criteria, nil ones aside, holds the query.
func Mentions(query string, criteria ...*contract.Criterion) bool {
	return slices.ContainsFunc(criteria, func(c *contract.Criterion) bool {
		return c != nil && (cells.Matches(query, c.ID, c.Text, c.Check, c.Note) || cells.Matches(query, c.Details...))
	})
}

// Legend explains the signs.
func Legend(t *theme.Theme, width int) []string {
	var lines []string
	for _, entry := range [][2]string{
		{t.Good.Paint(t.Sign.Pass) + " " + t.Bad.Paint(t.Sign.Fail), "Agreed or passed; objected to or failed"},
		{t.Warn.Paint(t.Sign.Partial) + " " + t.Faint.Paint(t.Sign.Open), "Partly met; no verdict"},
		{t.Good.Paint("+") + " " + t.Warn.Paint("~") + " " + t.Bad.Paint("-"), "Added; reworded; removed"},
		{t.Faint.Paint(t.Sign.More), "Text is left out until the row is opened"},
		{t.Warn.Paint(t.Sign.Alert) + " " + t.Bad.Paint(t.Sign.Alert+t.Sign.Alert), "A warning; an error"},
		{"R2 " + t.Bad.Paint(t.Sign.Fail+"3"), "Round 2 has three open objections"},
		{t.Accent.Paint(t.Sign.Waiting) + " " + t.Accent.Paint(t.Sign.Comment), "Waits for you; your own words"},
	} {
		lines = append(lines, cells.Hang(cells.Fit(entry[0], 10, ""), entry[1], width)...)
	}
	return lines
}
