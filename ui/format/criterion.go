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
		id, text = "", t.Faint.Paint(id)+" "+text
	case idWidth == 0 && cells.Width(lead) > 1:
		return cells.Hang(lead, text, width)
	case idWidth == 0:
		id, idWidth = t.Sign.Dot, 1
	}
	return cells.Hang(lead+t.Faint.Paint(id)+cells.Spaces(idWidth-cells.Width(id)+1), text, width)
}

// Criterion draws a row's wording and, apart, its check and details, each with
// how it changed.
func Criterion(t *theme.Theme, row *model.Row, idWidth, width int) (wording, details []string) {
	c, before, sign := row.Criterion, row.Criterion, ChangeSign(t, row.Change)
	if row.Change == model.ChangeReworded && row.Before != nil {
		before = row.Before
	}
	if row.Change == model.ChangeRemoved {
		return Labelled(t, sign, c, t.Removed.Paint(sanitize.Line(c.Text)), idWidth, width), nil
	}
	indent := cells.Spaces(max(idWidth, 1) + 2)
	if c.Check != before.Check || !strings.Contains(c.Text, c.Check) {
		details = cells.Hang(indent, t.Faint.Paint("check: ")+changes(t, t.Faint, before.Check, c.Check), width)
	}
	if was, now := detailsOf(before), detailsOf(c); was != now {
		details = append(details, cells.Hang(indent, changes(t, t.Faint, was, now), width)...)
	} else {
		for line := range strings.Lines(now) {
			marker, text := SplitMarker(strings.TrimSpace(line))
			details = append(details, cells.Hang(indent+t.Faint.Paint(marker), Inline(t, t.Faint, text), width)...)
		}
	}
	return Labelled(t, sign, c, Changes(t, before.Text, c.Text), idWidth, width), details
}

// detailsOf is all that a criterion says beside its wording and its check.
func detailsOf(c *contract.Criterion) string {
	text := strings.Join(c.Details, "\n") + "\n" + c.Note
	if c.Threshold != nil {
		text += fmt.Sprintf("\nthreshold: %g", *c.Threshold)
	}
	return strings.ReplaceAll(strings.TrimSpace(text), "\n\n", "\n")
}

// ChangeSign is the cell that says how a row changed.
func ChangeSign(t *theme.Theme, change model.Change) string {
	switch change {
	case model.ChangeAdded:
		return t.Good.Paint("+")
	case model.ChangeRemoved:
		return t.Bad.Paint("-")
	case model.ChangeReworded:
		return t.Warn.Paint("~")
	default:
		return " "
	}
}

// Changed reports whether a change is any at all.
func Changed(change model.Change) bool { return change != "" && change != model.ChangeSame }

// Disputed reports whether the standing review objects to a row or asks for it.
func Disputed(row *model.Row) bool {
	return slices.ContainsFunc(row.Review, func(p *contract.Criterion) bool {
		return p.Mark == contract.MarkObject || p.Mark == contract.MarkNew
	})
}

// Point draws one of a review's points. A stray one, which stands beside no
// criterion, also shows what it cites.
func Point(t *theme.Theme, p *contract.Criterion, stray bool, width int) []string {
	style, sign := t.Mark(p.Mark)
	text := p.Note
	if stray || text == "" && p.Mark != contract.MarkOK {
		text = Said(p)
	}
	return cells.Hang(style.Paint(sign)+" ", Inline(t, "", text), width)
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

// Changes draws a wording with the words that differ from an earlier one marked.
func Changes(t *theme.Theme, before, after string) string { return changes(t, "", before, after) }

func changes(t *theme.Theme, kept theme.Style, before, after string) string {
	if before == after {
		return Inline(t, kept, after)
	}
	var out strings.Builder
	afterRemoval := false
	for _, run := range contract.WordChanges(before, after) {
		text := sanitize.Text(run.Text)
		if run.Added && afterRemoval && !strings.HasPrefix(text, " ") {
			out.WriteByte(' ')
		}
		switch {
		case run.Removed:
			out.WriteString(marked(t, t.Removed, "[-", text, "-]"))
		case run.Added:
			out.WriteString(marked(t, t.Added, "{+", text, "+}"))
		default:
			out.WriteString(kept.Paint(text))
		}
		afterRemoval = run.Removed && !strings.HasSuffix(text, " ")
	}
	return out.String()
}

// marked styles a run, or brackets it where there is no colour, leaving out
// the space around it.
func marked(t *theme.Theme, style theme.Style, open, text, shut string) string {
	words := strings.TrimSpace(text)
	if words == "" {
		return text
	}
	lead, trail, _ := strings.Cut(text, words)
	if !t.Colour || t.Name == theme.ASCII {
		words = open + words + shut
	}
	return lead + style.Paint(words) + trail
}

// Legend explains the signs.
func Legend(t *theme.Theme, width int) []string {
	var lines []string
	for _, entry := range [][2]string{
		{t.Good.Paint(t.Sign.Pass) + " " + t.Bad.Paint(t.Sign.Fail), "Agreed or passed; objected to or failed"},
		{t.Warn.Paint(t.Sign.Partial) + " " + t.Faint.Paint(t.Sign.Open), "Partly met; no verdict"},
		{t.Good.Paint("+") + " " + t.Warn.Paint("~") + " " + t.Bad.Paint("-"), "Added; reworded; removed"},
		{t.Warn.Paint(t.Sign.Alert) + " " + t.Bad.Paint(t.Sign.Alert+t.Sign.Alert), "A warning; an error"},
		{"R2 " + t.Bad.Paint(t.Sign.Fail+"3"), "Round 2 has three open objections"},
		{t.Accent.Paint(t.Sign.Waiting) + " " + t.Accent.Paint(t.Sign.Comment), "Waits for you; your own words"},
	} {
		lines = append(lines, cells.Hang(cells.Fit(entry[0], 10, ""), entry[1], width)...)
	}
	return lines
}
