package spec

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"parley/contract/english"
	"parley/contract/internal/align"
	"parley/contract/internal/facts"
	"parley/contract/internal/lazy"
	"parley/contract/internal/outline"
	"parley/contract/internal/text"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// longestName is how many characters of a sentence stand for an item that has no name.
const longestName = 200

// itemAt begins the item that a node holds.
func (r *reader) itemAt(n *outline.Node) Item {
	item := Item{Kind: Requirement, Planned: r.ownSteps(n)}
	item.Line, item.LastLine = linesOf(n, r.lines)
	return item
}

func linesOf(n *outline.Node, lines text.Lines) (first, last int) {
	end := n.Span.Start
	n.Each(func(inner *outline.Node) bool {
		end = max(end, inner.Span.End-1)
		return true
	})
	return lines.Line(n.Span.Start), lines.Line(end)
}

func (r *reader) headedItem(n *outline.Node, l label) Item {
	item := r.itemAt(n)
	item.ID = l.id
	item.Text = l.rest
	item.Body = bodyOf(n.Children)
	if word := r.Lead(l.rest, vocab.FeatureWord); l.id == "" && l.sure {
		item.Text = strings.TrimLeft(l.rest[word.End:], ":： ")
	}
	if item.Text == "" {
		first, _, _ := strings.Cut(item.Body, "\n")
		item.Text = english.Clip(first, longestName)
	}
	return item
}

// entryItem reads an entry as an item, and reports whether its id says that it is one.
func (r *reader) entryItem(n *outline.Node) (item Item, sure bool) {
	item = r.itemAt(n)
	if n.IsRecord() {
		return r.recordItem(n, item)
	}
	l := readLabel(r.Vocabulary, r.withoutRank(n.Text()))
	item.ID = cmp.Or(l.id, n.Number)
	item.Text, item.Body = splitName(l.rest, boldName(n, l))
	item.Body = strings.TrimSpace(item.Body + "\n" + bodyOf(n.Children))
	return item, l.sure && l.id != ""
}

// withoutRank drops the priority that opens an entry, as in "Must: export to CSV".
func (r *reader) withoutRank(entry string) string {
	if rank, rest := splitName(entry, ""); rest != "" && r.Is(naming.WithoutBrackets(rank), vocab.Ranking) {
		return rest
	}
	return entry
}

func (r *reader) recordItem(n *outline.Node, item Item) (Item, bool) {
	find := func(is func(*outline.Node) bool) *outline.Node {
		at := slices.IndexFunc(n.Children, func(c *outline.Node) bool { return c.Value() != "" && is(c) })
		if at < 0 {
			return nil
		}
		return n.Children[at]
	}
	id := find(holdsID)
	name := cmp.Or(
		find(func(c *outline.Node) bool { return c != id && r.Is(c.Name(), vocab.FeatureWord, vocab.NameLabel) }),
		find(func(c *outline.Node) bool { return c != id && c.Is.Has(vocab.TextLabel) }),
		find(func(c *outline.Node) bool { return c != id && len(align.Words(c.Value())) > 0 }),
	)
	if name == nil {
		return item, false
	}
	l := readLabel(r.Vocabulary, name.Value())
	item.ID = cmp.Or(n.Number, l.id)
	if id != nil {
		item.ID = strings.Trim(id.Value(), "`# ")
		if normalID(l.id) != normalID(item.ID) {
			l.rest = name.Value() // The number that opens "404 page" is part of its name.
		}
	}
	item.Text = english.Clip(l.rest, longestName)
	taken := func(c *outline.Node) bool { return c == id || c == name }
	item.Body = bodyOf(slices.DeleteFunc(slices.Clone(n.Children), taken))
	return item, readLabel(r.Vocabulary, item.ID).sure && item.Text != ""
}

// boldName returns the name that opens an item in bold, after its id, or "".
func boldName(n *outline.Node, l label) string {
	for i, piece := range strings.Split(n.Words, "**") {
		name := strings.Trim(readLabel(vocab.Builtin(), outline.Plain(piece)).rest, " :：.")
		if i%2 == 1 && name != "" && strings.HasPrefix(l.rest, name) {
			return name
		}
	}
	return ""
}

var nameEnd = lazy.Regexp(`: |：| [—–-] `)

// splitName parts "Search: find a title" into its name and the rest. A sentence is its own name.
func splitName(words, name string) (string, string) {
	const longestShortName = 60
	if at := nameEnd().FindStringIndex(words); name == "" && at != nil && at[0] <= longestShortName {
		name = words[:at[0]]
	}
	if name == "" && utf8.RuneCountInString(words) > longestName {
		return english.Clip(words, longestName), words
	}
	name = cmp.Or(name, words)
	return name, strings.TrimLeft(words[len(name):], " :：—–-.")
}

// bodyOf leaves out a tracker's fields, whose change rewords nothing.
func bodyOf(nodes []*outline.Node) string {
	var lines []string
	for _, n := range nodes {
		if !n.Is.Has(vocab.StateLabel, vocab.DoneFlag, vocab.TrackerLabel, vocab.DateLabel) {
			lines = append(lines, facts.Lines(n)...)
		}
	}
	return strings.Join(lines, "\n")
}

func holdsID(field *outline.Node) bool { return field.Is.Has(vocab.IDLabel) || field.Label == "#" }
