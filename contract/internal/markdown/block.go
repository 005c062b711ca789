package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/outline"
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
	field    field
	level    int    // of a heading
	depth    int    // how many items enclose it
	language string // of fenced code
	rows     []row  // of a table, the header first
	// number, box and children belong to an item. The children follow its text.
	number   string
	box      span
	children []*block
}

// field is a label and its value, as in "**Verdict:** PASS".
type field struct {
	label string
	// classes are those of which the whole label is a phrase.
	classes vocab.Set
	value   span
}

func (s *source) fieldOf(r span) field {
	const longestLabel, mostSpaces = 72, 6
	words := s.at(r)
	head, _, _ := strings.Cut(words[:min(len(words), longestLabel)], "\n")
	colon := strings.IndexAny(head, ":：")
	if colon <= 0 {
		return field{}
	}
	_, width := utf8.DecodeRuneInString(words[colon:])
	label, rest := head[:colon], words[colon+width:]
	sentence := strings.Count(label, " ") > mostSpaces || strings.ContainsAny(label, `|<"`)
	if sentence || strings.Count(label, "`")%2 == 1 || strings.HasPrefix(rest, "//") {
		return field{}
	}
	italic := label[0] == '_' || label[0] == '*' && strings.Count(label, "*") == 1
	closed := strings.TrimLeft(rest, label[:1]+"*")
	if (italic || strings.Count(label, "**")%2 == 1) && len(rest)-len(closed) < 4 {
		rest = closed
	}
	if strings.Contains(label, "\x1b") {
		label = colourCode().ReplaceAllString(label, "")
	}
	label = strings.Trim(strings.ReplaceAll(label, "**", ""), "*_` ")
	if label == "" {
		return field{}
	}
	return field{label: label, classes: s.words.Exactly(label), value: s.trim(between(r.End-len(rest), r.End))}
}

// appendProse groups lines into tables, underlined headings and paragraphs.
func (s *source) appendProse(out []*block, lines []span, depth int) []*block {
	for len(lines) > 0 {
		b, n := s.tableAt(lines)
		if b == nil {
			b, n = s.paragraphAt(lines)
		}
		b.depth = depth
		out = append(out, b)
		lines = lines[n:]
	}
	return out
}

// paragraphAt reads a paragraph. A labelled line starts one of its own.
func (s *source) paragraphAt(lines []span) (*block, int) {
	first := lines[0]
	if len(lines) > 1 && s.adjacent(first, lines[1]) && isUnderline(s.at(lines[1])) {
		return &block{kind: heading, level: 1, span: between(first.Start, lines[1].End), text: first}, 2
	}
	f := s.fieldOf(first)
	stamp := f.classes.Has(vocab.StateLabel, vocab.DateLabel, vocab.RoundLabel) && s.at(f.value) != ""
	complete := stamp || outline.IsBold(s.at(first))
	n := 1
	for ; n < len(lines) && s.adjacent(lines[n-1], lines[n]); n++ {
		wrapped := startsLower(s.at(lines[n]))
		ended := n == 1 && complete && !wrapped
		nextField := f.label != "" && s.fieldOf(lines[n]).label != ""
		if s.startsTable(lines[n:]) || s.opensLabel(lines[n]) || ended {
			break
		}
		if nextField && (!wrapped || startsLower(f.label)) {
			break
		}
	}
	all := between(first.Start, lines[n-1].End)
	if n > 1 {
		f = s.fieldOf(all)
	}
	return &block{kind: prose, span: all, text: all, field: f}, n
}

func isUnderline(line string) bool { return len(line) > 2 && strings.Trim(line, "=") == "" }

// opensLabel reports whether a line starts something new, and is not the
// wrapped end of the line above.
func (s *source) opensLabel(line span) bool {
	words := s.at(line)
	emphasised := words[0] == '*'
	id := outline.LeadingID(s.words, words)
	opensWithID := id.Lettered && (emphasised || id.Closed)
	if outline.IsBold(words) || opensWithID {
		return true
	}
	f := s.fieldOf(line)
	known := !startsLower(words) && (f.classes.Known() || s.words.Has(f.label, vocab.VerdictLabel, vocab.Evaluator))
	snakeCase := strings.Contains(f.label, "_") && !strings.ContainsAny(f.label, " ./")
	stands := emphasised || snakeCase || known
	return f.label != "" && stands
}

func startsLower(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLower(first)
}

// listMarker splits "3. text" or "- text" into its number and its text.
func listMarker(s string) (number, rest string, ok bool) {
	rest = strings.TrimLeft(s, "0123456789")
	number = s[:len(s)-len(rest)]
	marks := "-*+"
	if number != "" {
		marks = ".)"
	}
	padded := rest + "  "
	if !strings.Contains(marks, padded[:1]) || !strings.ContainsRune(" \t\n", rune(padded[1])) {
		return "", s, false
	}
	return number, rest[1:], true
}

// finishItem takes an item's first paragraph as its own words.
func (s *source) finishItem(b *block) {
	number, rest, _ := listMarker(s.at(b.span))
	b.kind = item
	b.number = number
	b.text = between(b.span.End-len(rest), 0)
	if len(b.children) == 0 || b.children[0].kind != prose {
		return
	}
	b.text = b.children[0].span
	b.children = b.children[1:]
	if _, length := outline.BoxAt(s.at(b.text)); length > 0 {
		b.box = between(b.text.Start, b.text.Start+length)
		b.text = s.trim(between(b.box.End, b.text.End))
	}
	b.field = s.fieldOf(b.text)
}

// underlined turns a known title over a row of dashes into a heading. Any other
// such row is a rule: agents put them straight under paragraphs.
func (s *source) underlined(blocks []*block) []*block {
	const longestTitle = 60
	for i := 1; i < len(blocks); i++ {
		b, under := blocks[i-1], blocks[i]
		dashes := under.kind == rule && s.src[under.span.Start] == '-' && s.adjacent(b.span, under.span)
		if !dashes || b.kind != prose || b.field.label != "" {
			continue
		}
		words := s.at(b.text)
		meant := len(s.at(under.span)) > len("---") || s.words.Is(words, vocab.Criteria, vocab.Likely)
		if meant && len(words) < longestTitle && !strings.ContainsAny(words, ".\n") {
			b.kind = heading
			b.level = 2
		}
	}
	return blocks
}
