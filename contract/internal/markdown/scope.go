package markdown

import (
	"strings"
	"unicode"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// scope finds the paths among a proposal's boundaries.
func (r *reader) scope(root *section) part.Scope {
	var scope part.Scope
	r.eachBoundary(root, func(side vocab.Set, words string) {
		paths := listedPaths(words, side.Has(vocab.Files))
		if side.Has(vocab.Forbidden) {
			scope.Forbidden = append(scope.Forbidden, paths...)
		} else {
			scope.Owned = append(scope.Owned, paths...)
		}
	})
	return scope
}

// boundaries returns what is in and out of scope, as written.
func (r *reader) boundaries(root *section) (in, out []string) {
	r.eachBoundary(root, func(side vocab.Set, words string) {
		all := []string{words}
		if paths := pathsIn(words); len(paths) > 1 && len(paths) == strings.Count(words, ",")+1 {
			all = paths
		}
		if side.Has(vocab.Forbidden) {
			out = append(out, all...)
		} else {
			in = append(in, all...)
		}
	})
	return in, out
}

// eachBoundary visits the text under a label or heading that says in or out.
func (r *reader) eachBoundary(root *section, visit func(side vocab.Set, words string)) {
	var blocks func(all []*block, side vocab.Set)
	blocks = func(all []*block, side vocab.Set) {
		for _, b := range all {
			if !side.Has(vocab.Owned, vocab.Forbidden) && !b.field.classes.Has(vocab.Owned, vocab.Forbidden) {
				continue
			}
			own, words := side, plain(r.at(b.text))
			if b.field.classes.Has(vocab.Owned, vocab.Forbidden) {
				own, words = b.field.classes, r.value(b)
			}
			switch {
			case b.aside:
			case b.kind == frontKey:
				visit(own, strings.Trim(strings.ReplaceAll(" "+words, " - ", ", "), "[], "))
			case b.kind == table:
				for _, row := range b.rows[1:] {
					visit(own, plain(r.at(row.cells[0])))
				}
			case words != "" && (b.kind == item || b.kind == prose):
				visit(own, words)
			}
			blocks(b.children, own)
		}
	}
	root.each(func(s *section) bool {
		side := r.words.Exactly(withoutAsides(s.title))
		if side.Has(vocab.Owned, vocab.Forbidden) || s.top() || s.within(vocab.Scope, vocab.Metadata) {
			blocks(s.blocks, side)
		}
		return true
	})
}

// pathsIn reads a list of paths, each perhaps with a remark after it. A
// sentence that mentions a path gives none: it may say anything about it.
func pathsIn(words string) []string { return listedPaths(words, false) }

// listedPaths is sure when the label says that paths follow, so that a bare name
// such as LICENSE is one.
func listedPaths(words string, sure bool) []string {
	var paths []string
	for _, dash := range []string{" — ", " – ", " - ", " -- ", ": "} {
		words, _, _ = strings.Cut(words, dash)
	}
	var pieces []string
	depth, start := 0, 0
	if !strings.Contains(words, "/(") {
		words = withoutAsides(words)
	}
	for i, c := range words + "," {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case (c == ',' || c == ';' || c == '\n') && depth <= 0:
			pieces, start = append(pieces, strings.Split(words[start:i], " and ")...), i+1
		}
	}
	for _, piece := range pieces {
		piece = strings.TrimSpace(piece)
		if name := soleCode(piece); name != "" && (sure || isPath(name) || !strings.ContainsAny(name, " (") && strings.HasSuffix(name, "file")) {
			paths = append(paths, name)
		} else if name = strings.TrimRight(strings.Trim(piece, `"'`), "."); isPath(name) && (sure || strings.ContainsAny(name, ".*") || strings.HasSuffix(name, "/")) {
			paths = append(paths, name)
		} else if piece != "" && len(paths) == 0 {
			return nil
		}
	}
	return paths
}

func isPath(s string) bool {
	if s == "" || strings.ContainsAny(s, " `<>|\"()=:") || s[0] == '/' || s[0] == '@' || strings.HasPrefix(s, "..") {
		return false
	}
	dot := strings.LastIndexByte(s, '.')
	extension := dot >= 0 && dot < len(s)-1 && (len(s)-dot < 7 || dot == 0) && s[dot+1:] == strings.ToLower(s[dot+1:]) && !isDigit(s[dot+1])
	return extension || strings.ContainsAny(s, "/*")
}

// firstPath reads a path that may be written as code or as a link.
func firstPath(value string) string {
	if _, target, ok := strings.Cut(value, "]("); ok {
		value, _, _ = strings.Cut(target, ")")
	}
	value, _, _ = strings.Cut(strings.TrimSpace(value), " ")
	value, _, _ = strings.Cut(strings.Trim(value, "`\"',"), "#")
	return value
}

func isLetter(c rune) bool { return unicode.IsLetter(c) }
