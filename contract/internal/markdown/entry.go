package markdown

import (
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/text"
	"parley/contract/internal/vocab"
)

type form int

// The forms of an entry, from the one that least looks like a criterion.
const (
	bullet form = iota
	numbered
	tableRow
	checkbox
	labelled
	headed
)

// entry is an item, row, heading or labelled paragraph, before it is known to
// be a criterion, a point or a result.
type entry struct {
	form form
	id   label
	// words is the source of the entry's text, id and all.
	words span
	span  span
	// head is the block that holds the words; body is what stands under them.
	head *block
	body []*block
	// cols and row belong to a table's row.
	cols    *columns
	row     row
	section *section
	group   string
}

func (r *reader) itemEntry(b *block) entry {
	e := entry{head: b, words: b.text, span: b.span, body: slices.Clip(b.children)}
	e.id = r.blockID(b)
	switch {
	case e.id.lettered:
		e.form = labelled
	case e.id.name != "" && !b.boxed():
		e.form = numbered
	default:
		e.form = plainForm(b)
	}
	if e.id.name == "" {
		e.id.name = b.number
	}
	return e
}

func (r *reader) blockID(b *block) label {
	if !b.idKnown {
		b.id, b.idKnown = r.idAfterMark(r.at(b.text)), true
	}
	return b.id
}

func (r *reader) idAfterMark(s string) label {
	id, _ := r.leadingID(s)
	if id.name == "" {
		if j := r.leadingMark(s); j.Answer != vocab.Unsaid {
			id, _ = r.leadingID(s[j.End:])
		}
	}
	return id
}

func (r *reader) headedEntry(s *section) entry {
	e := entry{form: headed, head: s.head, words: s.head.text, span: s.head.span, section: s.parent}
	e.id = r.idAfterMark(r.at(s.head.text))
	for _, b := range s.body() {
		e.absorb(b)
	}
	return e
}

func (e *entry) absorb(b *block) {
	if b.kind != rule {
		e.body, e.span.End = append(e.body, b), b.span.End
	}
}

func (r *reader) rowEntries(t *block) []entry {
	cols := r.columnsOf(t)
	entries := make([]entry, 0, len(t.rows)-1)
	group := ""
	for _, row := range t.rows[1:] {
		first := r.at(row.cells[0])
		if rest := between(row.cells[0].End, row.span.End); len(row.cells) > 1 && strings.Trim(r.at(rest), "| \t") == "" && !r.isID(first) && (wholeBold(first) || cols.id == 0) {
			group = plain(first)
			continue
		}
		e := entry{form: tableRow, head: t, cols: &cols, row: row, span: row.span, group: group, words: between(row.span.End, 0)}
		if cols.text >= 0 {
			e.words = row.cells[cols.text]
		}
		if cols.id >= 0 {
			cell := r.cell(e, cols.id)
			e.id, _ = r.leadingID(cell)
			e.id.name = strings.Trim(cell, "`#. ")
		} else {
			e.id, _ = r.leadingID(r.at(e.words))
		}
		entries = append(entries, e)
	}
	return entries
}

func (r *reader) cell(e entry, col int) string {
	if col < 0 {
		return ""
	}
	return strings.ReplaceAll(plain(r.at(e.row.cells[col])), `\|`, "|")
}

// ticks are the symbols that stand for a checkbox.
const ticks = "✅☑☐⬜✓✔\ufe0f"

// withoutTicks trims the tick symbols from the ends of a range.
func (r *reader) withoutTicks(s span) span {
	words := r.at(s)
	left := strings.TrimLeft(words, ticks+" ")
	start := s.End - len(left)
	return between(start, start+len(strings.TrimRight(left, ticks+" ")))
}

// wording returns the range of an entry's text without its id and ticks.
func (r *reader) wording(e entry) span {
	s := r.withoutTicks(e.words)
	if id, rest := r.leadingID(r.at(s)); id.name == e.id.name && (e.cols == nil || e.cols.id < 0) {
		s.Start += rest
	}
	if word := r.words.Lead(clip(r.at(s)), vocab.Scenario); e.form == headed && word.Found() && strings.HasPrefix(r.src[s.Start+word.End:], ":") {
		s.Start += word.End + 1
	}
	// A tag such as "(required):" belongs to the id.
	if words := r.at(s); s.Start > e.words.Start && strings.HasPrefix(words, "(") {
		if tag, rest, ok := strings.Cut(words, ")"); ok && r.words.Is(tag, vocab.Required, vocab.Suggest) && skipSeparator(strings.TrimLeft(rest, "*")) != "" {
			s.Start = s.End - len(skipSeparator(strings.TrimLeft(rest, "*")))
		}
	}
	s.Start += boxLength(r.at(s))
	s = r.trim(s)
	if words := r.at(s); r.inBold(e, s) && strings.Index(words, "**") == len(words)-2 && len(words) >= 2 {
		s.End -= 2
	}
	return s
}

// inBold reports whether a range of the entry's words starts inside bold text.
func (r *reader) inBold(e entry, s span) bool {
	return strings.Count(r.at(between(e.words.Start, s.Start)), "**")%2 == 1
}

func (r *reader) plainIn(e entry, s span) string {
	words := strings.ReplaceAll(r.source(s), "\u00a0", " ")
	if r.inBold(e, s) && strings.Contains(words, "**") {
		words = strings.Replace(words, "**", "", 1)
	} else if strings.Count(words, "**") == 1 && strings.HasPrefix(words, "**") && strings.Contains(r.at(between(s.End, e.words.End)), "**") {
		words = words[2:]
	}
	if e.cols != nil {
		return strings.ReplaceAll(plain(words), `\|`, "|")
	}
	return plain(words)
}

// criterion reads an entry as it stands in a proposal.
func (r *reader) criterion(e entry) part.Criterion {
	c := part.Criterion{ID: e.id.name, Group: e.group, Line: r.lines.Line(e.span.Start), Span: e.span}
	c.TextSpan = r.wording(e)
	body := e.body
	if c.TextSpan.Start == c.TextSpan.End && len(body) > 0 && body[0].kind == prose && !body[0].aside && !body[0].field.classes.Has(vocab.StatusLabel, vocab.CheckLabel) {
		c.TextSpan, body = body[0].span, body[1:]
		c.Text = plain(r.at(c.TextSpan))
	} else {
		c.Text = r.plainIn(e, c.TextSpan)
	}
	if r.isTitledScenario(e) {
		for _, b := range body {
			c.Text += " · " + plain(r.at(b.text))
		}
		c.TextSpan.End, body = e.span.End, nil
	}
	lead := r.at(between(e.words.Start, min(c.TextSpan.Start, e.words.End)))
	if _, tag, ok := strings.Cut(lead, " ("); ok {
		tag, _, _ = strings.Cut(tag, ")")
		c.Details = append(c.Details, tag)
	}
	if e.head.kind == item && r.ticked(e.head) || strings.ContainsAny(lead+r.at(between(min(c.TextSpan.End, e.words.End), e.words.End)), "✅☑✓✔") || strings.Contains(lead, "[x]") {
		c.Mark = part.MarkClaimed
	}
	if e.cols != nil {
		r.addCells(&c, e)
	}
	r.addDetails(&c, body, "")
	if c.Check == "" {
		r.addInlineCheck(&c)
	}
	return c
}

// isTitledScenario spots a bold name over Given, When and Then. The name alone
// promises nothing, so the steps are its text too.
func (r *reader) isTitledScenario(e entry) bool {
	return e.head.kind == item && e.id.name == e.head.number && len(e.body) > 1 && wholeBold(r.at(e.words)) && !slices.ContainsFunc(e.body, func(b *block) bool {
		return b.kind != item || b.aside || b.boxed() || len(b.children) > 0 || !r.words.Lead(r.at(b.text), vocab.Step).Found()
	})
}

func (r *reader) addCells(c *part.Criterion, e entry) {
	for col, name := range e.cols.names {
		switch value := r.cell(e, col); {
		case col == e.cols.id || col == e.cols.text || value == "":
		case col == e.cols.check:
			setCheck(c, value)
		case r.isTickCell(e.cols, col, value):
			if r.cellMark(value).Answer == vocab.Yes {
				c.Mark = part.MarkClaimed
			}
		case name == "":
			c.Details = append(c.Details, value)
		default:
			c.Details = append(c.Details, name+": "+value)
		}
	}
	if cell := r.cell(e, e.cols.threshold); cell != "" && isNumber(strings.TrimLeft(strings.Split(cell, "/")[0], "≥>= ")) {
		c.Threshold = number(cell)
	}
}

// source returns a range as it was written, with LF line ends.
func (r *reader) source(s span) string { return text.Unix(r.text[s.Start:s.End]) }
