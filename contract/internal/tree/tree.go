// Package tree parses JSON and YAML into one kind of tree that knows where each
// value stands in the text. It knows nothing of what the values mean.
package tree

import (
	"fmt"
	"strings"

	"parley/contract/internal/text"
)

// Kind is what a node holds.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Map
)

// Style is how a node is written.
type Style uint8

// Plain and Block also describe collections: with brackets, and without.
const (
	Plain Style = iota
	DoubleQuoted
	SingleQuoted
	Block
)

// maxValues bounds one file's tree, with its aliases expanded.
const maxValues = 300_000

// Node is one value. A map keeps its keys in order, repeated ones too.
type Node struct {
	Kind  Kind
	Style Style
	// Key is the node's name in the map that holds it.
	Key string
	// Value is a scalar's text, without quotes or escapes.
	Value    string
	Children []*Node
	// Span covers the value, with its quotes or brackets.
	Span text.Span
	// Entry is where the node's key or dash starts, else Span.Start.
	Entry int
}

// Scalar reports whether the node is a single value other than null.
func (n *Node) Scalar() bool { return n != nil && n.Kind != Null && n.Kind < List }

// Empty reports whether the node says nothing: null, "", [] or {}.
func (n *Node) Empty() bool {
	return n == nil || len(n.Children) == 0 && strings.TrimSpace(n.Value) == ""
}

// Whole covers the node with its key or dash.
func (n *Node) Whole() text.Span { return text.Span{Start: n.Entry, End: n.Span.End} }

// PathTo lists the nodes that hold the offset, from n inward.
func (n *Node) PathTo(offset int) []*Node {
	for _, child := range n.Children {
		if child.Entry <= offset && offset < child.Span.End {
			return append([]*Node{n}, child.PathTo(offset)...)
		}
	}
	return []*Node{n}
}

// Tree is a parsed text.
type Tree struct {
	// Root is null for a text without a value. Several YAML documents make a list.
	Root *Node
	// Comments cover each comment, with the marks that make it one.
	Comments []text.Span
}

// Error says why a text does not parse.
type Error struct {
	Offset int
	Cause  string
	// Limit is set when the text is too large or deep, as opposed to malformed.
	Limit bool
}

func tooDeep(offset int) *Error {
	return &Error{offset, fmt.Sprintf("nested deeper than the limit of %d", text.MaxDepth), true}
}

func tooMany(offset int) *Error {
	return &Error{offset, fmt.Sprintf("more than the limit of %d values", maxValues), true}
}

// ParseJSON reads a span of the source. Offsets in the result refer to the whole source.
func ParseJSON(src string, span text.Span) (Tree, *Error) {
	return parseJSON(src[:span.End], span.Start)
}

// ParseYAML is ParseJSON for YAML.
func ParseYAML(src string, span text.Span) (Tree, *Error) {
	return parseYAML(src[:span.End], span.Start)
}

// quoteEnd returns the offset past the quoted string that opens at start.
func quoteEnd(src string, start int) int {
	quote := src[start]
	for i := start + 1; i < len(src); i++ {
		switch {
		case quote == '"' && src[i] == '\\', quote == '\'' && strings.HasPrefix(src[i:], "''"):
			i++
		case src[i] == quote:
			return i + 1
		}
	}
	return len(src)
}

func isSpace(b byte) bool { return strings.IndexByte(" \t\n\r", b) >= 0 }
