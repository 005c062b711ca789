// Package data lowers JSON and YAML to an outline, and digests their terms. It
// decides nothing about a file's role.
package data

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"parley/contract/internal/outline"
	"parley/contract/internal/text"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

// Parser is tree.ParseJSON or tree.ParseYAML.
type Parser func(src string, span text.Span) (tree.Tree, *tree.Error)

// file is one text of data while it is lowered.
type file struct {
	src   string
	words *vocab.Vocabulary
	root  *tree.Node
	// asides are the comments, and any text around a fence. An agent reads them too, so they are terms.
	asides   []*outline.Node
	keys     map[string]*key
	fields   sorted
	warnings []outline.Warning
}

// ReadFile lowers a whole file, which an agent may have saved with its code fence.
func ReadFile(src string, parse Parser, words *vocab.Vocabulary) (outline.File, *tree.Error) {
	inner, around := unfence(src)
	return read(&file{src: src, words: words, asides: around}, inner, parse)
}

// Read lowers a span of a text. Offsets refer to the whole text.
func Read(src string, span text.Span, parse Parser, words *vocab.Vocabulary) (outline.File, *tree.Error) {
	return read(&file{src: src, words: words}, span, parse)
}

func read(f *file, span text.Span, parse Parser) (outline.File, *tree.Error) {
	parsed, err := parse(f.src, span)
	if err != nil {
		return outline.File{}, err
	}
	f.root = parsed.Root
	f.keys = map[string]*key{}
	f.fields = f.sortFields(false)
	f.keepComments(parsed.Comments)
	root := &outline.Node{Kind: outline.Section, Span: f.root.Whole(), Children: f.lowerChildren(f.root, false)}
	root.Children = append(root.Children, f.asides...)
	return outline.File{Root: root, Warnings: f.warnings, Terms: f.digests}, nil
}

// unfence finds the data within a code fence, and what was said around that.
func unfence(src string) (text.Span, []*outline.Node) {
	const fence = "\n```"
	open := strings.Index("\n"+src, fence)
	_, body, _ := strings.Cut(src[max(open, 0):], "\n")
	start := len(src) - len(body)
	end := start + strings.LastIndex("\n"+body, fence)
	if open < 0 || end < start {
		return text.Span{End: len(src)}, nil
	}
	var around []*outline.Node
	for _, span := range []text.Span{{End: open}, {Start: end + len("```"), End: len(src)}} {
		if said := strings.Trim(src[span.Start:span.End], "` \t\r\n"); said != "" {
			around = append(around, &outline.Node{Words: text.Unix(said), Span: span, WordsSpan: span})
		}
	}
	return text.Span{Start: start, End: end}, around
}

func (f *file) keepComments(comments []text.Span) {
	if len(comments) == 0 {
		return
	}
	var said []string
	for _, span := range comments {
		said = append(said, strings.TrimSpace(f.src[span.Start:span.End]))
	}
	node := &outline.Node{Kind: outline.Comment, Label: "comments", Words: strings.Join(said, "\n"), Span: comments[0]}
	f.asides = append(f.asides, node)
}

// lowerChildren lowers what a list or an object holds. The members of an object
// that is a list by its name, as "criteria" is, are its items.
func (f *file) lowerChildren(parent *tree.Node, isList bool) []*outline.Node {
	const mostWarnings = 20
	nodes := make([]*outline.Node, 0, len(parent.Children))
	seen := map[string]bool{}
	for _, n := range parent.Children {
		if parent.Kind == tree.Map && seen[n.Key] && len(f.warnings) < mostWarnings {
			message := fmt.Sprintf("the key %q is repeated; other programs may read only one of its values", n.Key)
			f.warnings = append(f.warnings, outline.Warning{Offset: n.Entry, Message: message})
		}
		seen[n.Key] = true
		listed := isList && !isGroup(n) || outline.LooksLikeID(n.Key)
		switch {
		case parent.Kind == tree.List:
			nodes = append(nodes, f.lowerItem(n))
		case listed && n.Kind != tree.List:
			item := f.lowerItem(n)
			item.Number = n.Key
			nodes = append(nodes, item)
		default:
			nodes = append(nodes, f.lowerField(n, isList))
		}
	}
	return nodes
}

func (f *file) lowerField(n *tree.Node, inList bool) *outline.Node {
	k := f.key(n.Key)
	node := f.lowerValue(n)
	node.Keyed = true
	node.Label = n.Key
	node.Is = k.is
	node.Says = k.says
	node.Wraps = f.fields.wrappers[n]
	if n.Kind == tree.String {
		node.Unfold(f.words)
	}
	if n.Kind >= tree.List {
		node.Kind = outline.Section
		node.Children = f.lowerChildren(n, inList || f.isKeyedList(n))
	}
	return node
}

// isKeyedList spots criteria or results by name, as opposed to their totals or other fields.
func (f *file) isKeyedList(n *tree.Node) bool {
	says := f.key(n.Key).says
	// A handoff's "acceptance" says who accepts it.
	hasFields := slices.ContainsFunc(n.Children, func(child *tree.Node) bool {
		return child.Kind == tree.Number || slices.Contains([]string{"owner", "next gate"}, f.key(child.Key).words)
	})
	return says.Has(vocab.Criteria, vocab.Likely) && !says.Has(vocab.Summary) && !hasFields
}

func (f *file) lowerItem(n *tree.Node) *outline.Node {
	if n.Kind == tree.Map && len(n.Children) == 1 && n.Children[0].Scalar() {
		if pair := n.Children[0]; !f.key(pair.Key).is.Known() {
			return f.lowerPair(n, pair)
		}
	}
	item := f.lowerValue(n)
	item.Kind = outline.Item
	item.Children = f.lowerChildren(n, false)
	words := strings.TrimLeft(item.Words, "-*• ")
	box, length := outline.BoxAt(words)
	if box == outline.NoBox {
		return item
	}
	skipped := len(item.Words) - len(strings.TrimLeft(words[length:], " "))
	locate := item.Locate
	item.Box = box
	item.Words = item.Words[skipped:]
	item.Locate = func(from, to int) text.Span { return locate(skipped+from, skipped+to) }
	return item
}

// lowerPair reads "- AC1: wording", and "- Returns: 200", which YAML makes an object by accident.
func (f *file) lowerPair(n, pair *tree.Node) *outline.Node {
	item := f.lowerValue(pair)
	item.Kind = outline.Item
	item.Span = n.Whole()
	if outline.LooksLikeID(pair.Key) {
		item.Number = pair.Key
		return item
	}
	item.Words = pair.Key + ": " + pair.Value
	item.Locate = func(int, int) text.Span { return n.Span }
	return item
}

func (f *file) lowerValue(n *tree.Node) *outline.Node {
	node := &outline.Node{Span: n.Whole(), WordsSpan: n.Span, Flag: n.Kind == tree.Bool, Stamp: f.fields.bookkeeping[n]}
	node.Words = strings.TrimRight(n.Value, " \t\r\n")
	length := len(node.Words)
	sources := sync.OnceValue(func() []text.Span { return n.Sources(f.src) })
	node.Locate = func(from, to int) text.Span {
		switch {
		case from == 0 && to == length:
			return n.Span
		case from >= to:
			return text.Span{Start: n.Span.End, End: n.Span.End}
		}
		return text.Span{Start: sources()[from].Start, End: sources()[to-1].End}
	}
	return node
}

// isGroup spots a list, or an object of criteria by id, as opposed to one criterion's fields.
func isGroup(n *tree.Node) bool {
	return n.Kind >= tree.List && !slices.ContainsFunc(n.Children, func(member *tree.Node) bool {
		byID := member.Kind == tree.String && outline.LooksLikeID(member.Key)
		return n.Kind == tree.Map && member.Kind != tree.Map && !byID
	})
}
