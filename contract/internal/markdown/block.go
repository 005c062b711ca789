package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/vocab"
)

type blockKind int

const (
	prose blockKind = iota
	heading
	item
	table
	code
	quote
	comment
	rule
	frontKey
)

// block is a piece of the file. Lists are not blocks: their items are.
type block struct {
	kind blockKind
	// span is all of the block; text is its own words, without marker or box.
	span, text span
	// field is set when the words open with a label and a colon.
	field field
	level int    // of a heading
	depth int    // how many items enclose it
	info  string // of a fenced block
	// number, box and children belong to an item. The children follow its text.
	number   string
	box      span
	children []*block
	rows     []row // of a table, the header first
	// columns says what a table's columns hold, once that has been worked out.
	columns *columns
	// id is the id that the words open with, once idKnown is set.
	id      label
	idKnown bool
	// aside marks a block that is no part of the terms.
	aside bool
}

func (b *block) boxed() bool { return b.box.End > 0 }

// walk visits the blocks and all that they hold, in order.
func walk(blocks []*block, visit func(*block)) {
	for _, b := range blocks {
		visit(b)
		walk(b.children, visit)
	}
}

// adjacent reports whether no blank line parts two ranges.
func (r *reader) adjacent(a, b span) bool {
	return strings.Count(r.at(between(a.End, b.Start)), "\n") < 2
}

// appendProse groups lines into tables, underlined headings and paragraphs. A
// labelled line starts a paragraph of its own.
func (r *reader) appendProse(out []*block, lines []span, depth int) []*block {
	for len(lines) > 0 {
		b, n := r.tableAt(lines)
		if b == nil {
			b, n = r.paragraphAt(lines)
		}
		b.depth = depth
		out, lines = append(out, b), lines[n:]
	}
	return out
}

func (r *reader) paragraphAt(lines []span) (*block, int) {
	first, n := lines[0], 1
	if len(lines) > 1 && r.adjacent(first, lines[1]) && len(r.at(lines[1])) > 2 && strings.Trim(r.at(lines[1]), "=") == "" {
		return &block{kind: heading, level: 1, span: between(first.Start, lines[1].End), text: first}, 2
	}
	f := r.fieldOf(first)
	closed := f.classes.Has(vocab.StateLabel, vocab.DateLabel, vocab.RoundLabel) && f.value.Start < f.value.End || wholeBold(r.at(first))
	for ; n < len(lines) && r.adjacent(lines[n-1], lines[n]); n++ {
		next := lines[n]
		if r.startsTable(lines[n:]) || r.opensLabel(next) || n == 1 && closed && !startsLower(r.at(next)) {
			break
		}
		if f.label != "" && r.fieldOf(next).label != "" && (!startsLower(r.at(next)) || startsLower(f.label)) {
			break
		}
	}
	s := between(first.Start, lines[n-1].End)
	if n > 1 {
		f = r.fieldOf(s)
	}
	return &block{kind: prose, span: s, text: s, field: f}, n
}

// opensLabel reports whether a line starts something new, and is not the
// wrapped end of the line above.
func (r *reader) opensLabel(line span) bool {
	text := r.at(line)
	if wholeBold(text) {
		return true
	}
	if id, _ := r.leadingID(text); id.lettered && (text[0] == '*' || id.closed) {
		return true
	}
	f := r.fieldOf(line)
	if f.label == "" {
		return false
	}
	return text[0] == '*' || strings.Contains(f.label, "_") && taskField(f.label) != "" ||
		!startsLower(text) && (f.classes != vocab.Set{} || r.words.Has(f.label, vocab.VerdictLabel, vocab.Evaluator))
}

func startsLower(s string) bool {
	c, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLower(c)
}

// listMarker splits "3. text" or "- text" into its number and its text.
func listMarker(s string) (number, rest string, ok bool) {
	rest = strings.TrimLeft(s, "0123456789")
	number, marks := s[:len(s)-len(rest)], "-*+"
	if number != "" {
		marks = ".)"
	}
	if rest == "" || !strings.Contains(marks, rest[:1]) || len(rest) > 1 && !strings.ContainsAny(rest[1:2], " \t\n") {
		return "", s, false
	}
	return number, rest[1:], true
}

// finishItem takes an item's first paragraph as its own words.
func (r *reader) finishItem(b *block) {
	b.kind = item
	number, rest, _ := listMarker(r.at(b.span))
	b.number, b.text = number, between(b.span.End-len(rest), 0)
	if len(b.children) == 0 || b.children[0].kind != prose {
		return
	}
	b.text, b.children = b.children[0].span, b.children[1:]
	if n := boxLength(r.at(b.text)); n > 0 {
		b.box = between(b.text.Start, b.text.Start+n)
		b.text = r.trim(between(b.box.End, b.text.End))
	}
	b.field = r.fieldOf(b.text)
}

// boxLength returns the length of the checkbox that opens the text, or 0.
func boxLength(s string) int {
	for _, box := range []string{"[ ]", "[x]", "[X]", "[-]", "[~]", "[/]", "[✓]", "[✔]", "[✅]", "[]", "☐", "☑"} {
		if rest, ok := strings.CutPrefix(s, box); ok && !strings.HasPrefix(rest, "(") {
			return len(box)
		}
	}
	return 0
}

func (r *reader) ticked(b *block) bool { return strings.ContainsAny(r.at(b.box), "xX✓✔✅☑") }

// underlined turns a known title over a row of dashes into a heading. Any other
// such row is a rule: agents put them straight under paragraphs.
func (r *reader) underlined(blocks []*block) []*block {
	for i := 1; i < len(blocks); i++ {
		b, under := blocks[i-1], blocks[i]
		if under.kind != rule || b.kind != prose || b.field.label != "" || !r.adjacent(b.span, under.span) || r.src[under.span.Start] != '-' {
			continue
		}
		if text := r.at(b.text); len(text) < 60 && !strings.ContainsAny(text, ".\n") && (len(r.at(under.span)) > 3 || r.words.Is(text, vocab.Criteria, vocab.Likely)) {
			b.kind, b.level = heading, 2
		}
	}
	return blocks
}
