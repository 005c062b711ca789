package tree

import (
	"strings"

	"parley/contract/internal/text"
)

// strict blanks out the comments and trailing commas that agents put in JSON,
// from start on. Every other byte keeps its offset.
func strict(src string, start int) (string, []text.Span) {
	out := []byte(src)
	var comments []text.Span
	last, comma := byte('['), -1
	for i := start; i < len(src); i++ {
		if end := commentEnd(src, i); end > i {
			comments = append(comments, text.Span{Start: i, End: end})
			copy(out[i:end], strings.Repeat(" ", end-i))
			i = end - 1
			continue
		}
		c := src[i]
		switch {
		case isSpace(c):
			continue
		case strings.HasPrefix(src[i:], "/*"):
			return string(out), comments // It never ends, which the parser will say.
		case comma >= 0 && (c == ']' || c == '}'):
			out[comma] = ' '
		case c == '"':
			i = quoteEnd(src, i) - 1
		}
		if comma = -1; c == ',' && last != '[' && last != '{' {
			comma = i
		}
		last = c
	}
	return string(out), comments
}

// commentEnd returns the offset past a comment that opens at start, else start.
func commentEnd(src string, start int) int {
	switch rest := src[start:]; {
	case strings.HasPrefix(rest, "//"):
		if n := strings.IndexAny(rest, "\r\n"); n >= 0 {
			return start + n
		}
		return len(src)
	case strings.HasPrefix(rest, "/*"):
		if n := strings.Index(rest[2:], "*/"); n >= 0 {
			return start + n + len("/**/")
		}
	}
	return start
}
