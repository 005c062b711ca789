package cells

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"parley/ui/theme"
)

// Highlight shows each match of a query in a line, whatever its letter case.
func Highlight(line, query string, match theme.Style) string {
	if query == "" || !Matches(query, Plain(line)) {
		return line
	}
	plain, offsets := lowered(line)
	query = strings.ToLower(query)
	var out strings.Builder
	done := 0
	for at := 0; ; {
		found := strings.Index(plain[at:], query)
		if found < 0 {
			return out.String() + line[done:]
		}
		start := offsets[at+found]
		at += found + len(query)
		out.WriteString(line[done:start])
		done = offsets[at]
		out.WriteString(match.Paint(Plain(line[start:done])) + openStyle(line[:done]))
	}
}

// lowered returns a line's text in lower case, and the offset in the line of each byte and of the end.
func lowered(line string) (plain string, offsets []int) {
	var out strings.Builder
	for at := 0; at < len(line); {
		piece, _ := next(line[at:])
		if piece[0] != ansi.ESC {
			out.WriteString(strings.ToLower(piece))
			for len(offsets) < out.Len() {
				offsets = append(offsets, at)
			}
		}
		at += len(piece)
	}
	return out.String(), append(offsets, len(line))
}

// Matches reports whether any of the texts holds the query, whatever its letter case.
func Matches(query string, texts ...string) bool {
	query = strings.ToLower(query)
	return slices.ContainsFunc(texts, func(text string) bool { return holds(text, query) })
}

// holds looks for a query in lower case. It runs over every criterion at each
// key of a search, so where it can it makes no copy of the text.
func holds(text, query string) bool {
	if query == "" || query[0] >= utf8.RuneSelf || query[len(query)-1] >= utf8.RuneSelf {
		return strings.Contains(strings.ToLower(text), query)
	}
	// Setting one bit folds an ASCII letter, which rules out most places cheaply.
	const lower = 'a' - 'A'
	last := len(query) - 1
	for at := range len(text) - last {
		endsMatch := text[at]|lower == query[0]|lower && text[at+last]|lower == query[last]|lower
		if endsMatch && strings.EqualFold(text[at:at+len(query)], query) {
			return true
		}
	}
	return false
}
