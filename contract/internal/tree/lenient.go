package tree

import (
	"strings"

	"parley/contract/internal/part"
)

// strict blanks out the comments and trailing commas that agents put in JSON,
// from start on. Every other byte keeps its offset.
func strict(text string, start int) (string, []part.Span) {
	out := []byte(text)
	var comments []part.Span
	last, comma := byte('['), -1
	for i := start; i < len(text); i++ {
		if end := commentEnd(text, i); end > i {
			comments = append(comments, part.Span{Start: i, End: end})
			copy(out[i:end], strings.Repeat(" ", end-i))
			i = end - 1
			continue
		}
		c := text[i]
		switch {
		case isSpace(c):
			continue
		case strings.HasPrefix(text[i:], "/*"):
			return string(out), comments // It never ends, which the parser will say.
		case comma >= 0 && (c == ']' || c == '}'):
			out[comma] = ' '
		case c == '"':
			i = quoteEnd(text, i) - 1
		}
		if comma = -1; c == ',' && last != '[' && last != '{' {
			comma = i
		}
		last = c
	}
	return string(out), comments
}

// commentEnd returns the offset past a comment that opens at start, else start.
func commentEnd(text string, start int) int {
	switch rest := text[start:]; {
	case strings.HasPrefix(rest, "//"):
		if n := strings.IndexAny(rest, "\r\n"); n >= 0 {
			return start + n
		}
		return len(text)
	case strings.HasPrefix(rest, "/*"):
		if n := strings.Index(rest[2:], "*/"); n >= 0 {
			return start + n + len("/**/")
		}
	}
	return start
}
