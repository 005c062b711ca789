// Package outline is the one tree to which Markdown, JSON and YAML are lowered.
// A key is a heading, an array a list, and a table's row an object. Whatever
// decides what a file means reads this tree, and never the syntax.
package outline

import (
	"sort"
	"strings"

	"parley/contract/internal/terms"
	"parley/contract/internal/text"
	"parley/contract/internal/vocab"
)

// Kind is what sort of thing a node is.
type Kind uint8

// The kinds.
const (
	Text    Kind = iota // a paragraph, a labelled line, a key with one value or a cell
	Section             // a heading, or a key with a list or an object, and all beneath it
	Item                // a list's item, an array's element or a table's row
	Table
	Code
	Quote
	Comment // text that a rendered page would not show
	Rule
)

// Box is the state of an item's checkbox.
type Box uint8

// The boxes.
const (
	NoBox Box = iota
	Open
	Ticked
	Halfway
)

// LabelLevel is the level of a bold line, or of a short one that ends in a
// colon, which heads what follows it more weakly than any heading.
const LabelLevel = 7

// Node is a piece of a file.
type Node struct {
	Kind  Kind
	Box   Box
	Level int
	// Label is a section's title, a key, a column's name, or the words before a
	// colon. Is holds the classes of the whole label, and Says those of its words.
	Label    string
	Is, Says vocab.Set
	// Words are the node's own words as written. Its value starts at ValueAt,
	// which is past the label unless that is Keyed.
	Words   string
	ValueAt int
	// Number is an item's number in its list, or its key in an object.
	Number string
	// Language is that of fenced code.
	Language string
	Children []*Node
	// Span covers the node with its children, and WordsSpan its own words.
	Span, WordsSpan text.Span
	// Locate maps a range of Words to the file. It is nil where Words stand in
	// the file as they are.
	Locate func(from, to int) text.Span

	// Keyed is set when the label is a key or a column's name.
	Keyed bool
	// Markup is set when Words are Markdown.
	Markup bool
	// Loose is set when a blank line parts the node from what stands above it.
	Loose bool
	// Flag is set when the value is true or false.
	Flag bool
	// Wraps is set on a section that stands for the whole: a title, or a key such as "contract".
	Wraps bool
	// Stamp is set on what is bookkeeping in a proposal, such as a bare status or a date.
	Stamp bool
}

// File is a file's outline.
type File struct {
	// Root has the title as its label.
	Root     *Node
	Warnings []Warning
	Terms    Digester
}

// Warning points at something that could not be settled.
type Warning struct {
	Offset  int
	Message string
}

// Digester digests the terms within a span, leaving out the holes. Given units,
// it returns a digest for each, of its own text and the text outside all units.
// Holes and units are in the order of the file.
type Digester func(within text.Span, holes, units []text.Span) []terms.Digests

// SetLabel gives the node a label, and looks its words up.
func (n *Node) SetLabel(words *vocab.Vocabulary, label string) {
	n.Label = label
	if n.Keyed {
		label = vocab.Spaced(vocab.Clip(label))
	}
	n.Is = words.Exactly(label)
	n.Says = words.All(label)
}

// Name returns the label with a key's words parted, as they would be in a heading.
func (n *Node) Name() string {
	if n.Keyed && !n.Markup {
		return strings.ReplaceAll(vocab.Spaced(n.Label), "_", " ")
	}
	return n.Label
}

// Text returns all of the node's own words, as one plain line.
func (n *Node) Text() string { return n.Plain(0, len(n.Words)) }

// Value returns the words after the label, as one plain line.
func (n *Node) Value() string { return n.Plain(n.ValueAt, len(n.Words)) }

// Plain returns a range of the words as one line without emphasis.
func (n *Node) Plain(from, to int) string {
	words := n.Words[from:to]
	if !n.Markup {
		return strings.Join(strings.Fields(words), " ")
	}
	// A range may start or end within bold text.
	if strings.Count(n.Words[:from], "**")%2 == 1 {
		words = strings.Replace(words, "**", "", 1)
	}
	if strings.Count(words, "**") == 1 && strings.Contains(n.Words[to:], "**") {
		words = strings.Replace(words, "**", "", 1)
	}
	if strings.Contains(words, "  ") && !strings.Contains(words, "`") {
		words = strings.Join(strings.FieldsFunc(words, func(c rune) bool { return c == ' ' }), " ")
	}
	if n.Keyed {
		return strings.ReplaceAll(Plain(words), `\|`, "|")
	}
	return Plain(words)
}

// SpanOf returns where a range of the words stands in the file.
func (n *Node) SpanOf(from, to int) text.Span {
	if n.Locate != nil {
		return n.Locate(from, to)
	}
	return text.Span{Start: n.WordsSpan.Start + from, End: n.WordsSpan.Start + to}
}

// IsField reports whether the node is a label with a value, or with items beneath it.
func (n *Node) IsField() bool { return n.Label != "" && n.Kind != Section }

// IsProse reports whether the node is a paragraph or a line of Markdown.
func (n *Node) IsProse() bool { return n.Kind == Text && n.Markup }

// IsKeyedSection reports whether the node is a key that holds a list or an object.
func (n *Node) IsKeyedSection() bool { return n.Kind == Section && n.Keyed }

// IsTitledSection reports whether the node is a heading or a bold line with what stands under it.
func (n *Node) IsTitledSection() bool { return n.Kind == Section && !n.Keyed }

// IsRecord reports whether the node is an object or a row: fields, and no words of its own.
func (n *Node) IsRecord() bool {
	return n.Words == "" && len(n.Children) > 0 && n.Children[0].Keyed
}

// Each visits the node and those beneath it, for as long as visit says to go on.
func (n *Node) Each(visit func(*Node) bool) {
	if visit(n) {
		for _, child := range n.Children {
			child.Each(visit)
		}
	}
}

// Within returns the nodes that start in a span, each without what lies past it.
func (n *Node) Within(span text.Span) []*Node {
	first := sort.Search(len(n.Children), func(i int) bool { return n.Children[i].Span.End > span.Start })
	var nodes []*Node
	for _, child := range n.Children[first:] {
		switch {
		case child.Span.Start >= span.End:
			return nodes
		case child.Span.Start < span.Start:
			nodes = append(nodes, child.Within(span)...)
		case child.Span.End > span.End:
			cut := *child
			cut.Children = child.Within(span)
			cut.Span.End = span.End
			nodes = append(nodes, &cut)
		default:
			nodes = append(nodes, child)
		}
	}
	return nodes
}

// IsHeading tells a real heading from a bold line or a key.
func (n *Node) IsHeading() bool { return n.Level > 0 && n.Level < LabelLevel }

// Without returns the tree with some of its nodes left out. It shares the
// branches that it does not change.
func (n *Node) Without(gone map[*Node]bool) *Node {
	var kept []*Node
	changed := false
	for _, child := range n.Children {
		if gone[child] {
			changed = true
			continue
		}
		pruned := child.Without(gone)
		changed = changed || pruned != child
		kept = append(kept, pruned)
	}
	if !changed {
		return n
	}
	twin := *n
	twin.Children = kept
	return &twin
}
