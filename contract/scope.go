package contract

import (
	"slices"
	"strings"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// boundary is a line under a label or heading that says what is in or out of scope.
type boundary struct {
	words string
	out   bool
	// ofPaths is set when the label says that paths follow, so that a bare name such as LICENSE is one.
	ofPaths bool
}

func (s *segment) boundaries() []boundary {
	var all []boundary
	var visit func(n *outline.Node, side vocab.Set, inScope bool)
	visit = func(n *outline.Node, side vocab.Set, inScope bool) {
		words := n.Text()
		own := s.sideOf(n, inScope)
		if own.Known() {
			side = own
			words = n.Value()
		}
		if n.IsRecord() && n.Markup {
			words = n.Children[0].Text()
		}
		if side.Known() && s.statesSomething(n, words) {
			all = append(all, boundary{words, side.Has(vocab.Forbidden), side.Has(vocab.Files)})
		}
		listsSide := side.Known() && !n.IsRecord()
		holdsFields := inScope && (n.Kind == outline.Section || n.Kind == outline.Table)
		underScope := inScope && !n.Wraps && n != s.root
		for _, child := range n.Children {
			if child.IsTitledSection() {
				visit(child, vocab.Set{}, underScope || child.Wraps || child.Says.Has(vocab.Scope, vocab.Metadata))
			} else if listsSide || holdsFields {
				visit(child, side, child.Kind != outline.Section || child.Wraps || child.Is.Has(vocab.Scope))
			}
		}
	}
	visit(s.root, vocab.Set{}, true)
	return all
}

// statesSomething spots a line or an item that is neither bookkeeping nor "none".
func (s source) statesSomething(n *outline.Node, words string) bool {
	isLine := (n.Kind == outline.Text || n.Kind == outline.Item) && !n.Stamp
	return isLine && words != "" && !s.IsNothing(words)
}

// sideOf returns the classes of a label that says in or out of scope. A field's
// label counts only in the header or under a heading such as "Scope".
func (s *segment) sideOf(n *outline.Node, inScope bool) vocab.Set {
	is := n.Is
	if n.IsTitledSection() {
		is = s.Exactly(naming.WithoutBrackets(n.Label))
	} else if !inScope && !n.Keyed {
		return vocab.Set{}
	}
	switch key := snakeCase(n); {
	case is.Has(vocab.Owned, vocab.Forbidden):
		return is
	case n.Keyed && slices.Contains([]string{"in", "include", "included", "allow"}, key):
		return vocab.Of(vocab.Owned)
	case n.Keyed && slices.Contains([]string{"out", "exclude", "deny"}, key):
		return vocab.Of(vocab.Forbidden)
	}
	return vocab.Set{}
}

// scope finds the paths among the boundaries.
func (s *segment) scope() Scope {
	var scope Scope
	for _, b := range s.boundaries() {
		paths := listedPaths(b.words, b.ofPaths)
		// A key made for paths may hold "Makefile", or a name with spaces.
		named := !strings.Contains(b.words, " ") || strings.Contains(b.words, "/")
		underPathKey := b.ofPaths && !s.isMarkdown()
		if len(paths) == 0 && underPathKey && named {
			paths = []string{b.words}
		}
		if b.out {
			scope.Forbidden = append(scope.Forbidden, paths...)
		} else {
			scope.Owned = append(scope.Owned, paths...)
		}
	}
	return scope
}

// listedPaths reads a list of paths, each perhaps with a remark after it. A
// sentence that mentions a path gives none: it may say anything about it.
func listedPaths(words string, sure bool) []string {
	var paths []string
	for _, piece := range listPieces(words) {
		code := outline.SoleCode(piece)
		bare := strings.TrimRight(strings.Trim(piece, `"'`), ".")
		namesFile := !strings.ContainsAny(code, " (") && strings.HasSuffix(code, "file")
		looksLikePath := strings.ContainsAny(bare, ".*") || strings.HasSuffix(bare, "/")
		switch {
		case code != "" && (sure || isPath(code)), namesFile:
			paths = append(paths, code)
		case isPath(bare) && (sure || looksLikePath):
			paths = append(paths, bare)
		case piece != "" && len(paths) == 0:
			return nil
		}
	}
	return paths
}

// listPieces parts a list at its commas, outside braces, and drops the remark after it.
func listPieces(words string) []string {
	for _, dash := range []string{" — ", " – ", " - ", " -- ", ": "} {
		words, _, _ = strings.Cut(words, dash)
	}
	if !strings.Contains(words, "/(") {
		words = naming.WithoutBrackets(words)
	}
	var pieces []string
	depth, start := 0, 0
	for i, c := range words + "," {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case depth <= 0 && strings.ContainsRune(",;\n", c):
			for piece := range strings.SplitSeq(words[start:i], " and ") {
				pieces = append(pieces, strings.TrimSpace(piece))
			}
			start = i + 1
		}
	}
	return pieces
}

func isPath(s string) bool {
	const longestExtension = 6
	outside := strings.IndexAny(s, "/@") == 0 || strings.HasPrefix(s, "..")
	if s == "" || outside || strings.ContainsAny(s, " `<>|\"()=:") {
		return false
	}
	dot := strings.LastIndexByte(s, '.')
	extension := s[dot+1:]
	short := dot == 0 || dot > 0 && len(extension) < longestExtension
	lettered := extension != "" && extension == strings.ToLower(extension) && facts.Figure(extension) == nil
	return short && lettered || strings.ContainsAny(s, "/*")
}

// firstPath reads a path that may be written as code or as a link.
func firstPath(value string) string {
	if _, target, isLink := strings.Cut(value, "]("); isLink {
		value, _, _ = strings.Cut(target, ")")
	}
	value, _, _ = strings.Cut(strings.TrimSpace(value), " ")
	value, _, _ = strings.Cut(strings.Trim(value, "`\"',"), "#")
	return value
}
