// Package sanitize makes agents' text safe to print. It is pure.
package sanitize

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line returns s for use on one line: control characters, line breaks,
// direction overrides and invisible characters become marks, tabs spaces.
func Line(s string) string { return replace(s, false) }

// Text is Line for a block: it keeps line breaks, as "\n", and widens tabs.
func Text(s string) string { return replace(strings.ReplaceAll(s, "\r\n", "\n"), true) }

func replace(s string, block bool) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return hidden(r) && (!block || r != '\n') }) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '\n' && block:
			b.WriteByte('\n')
		case r == '\t' && block:
			b.WriteString("    ")
		case r == '\t':
			b.WriteByte(' ')
		case r < ' ':
			b.WriteRune('␀' + r) // Unicode's control pictures follow ASCII's order.
		case r == unicode.MaxASCII:
			b.WriteRune('␡')
		case r != utf8.RuneError && hidden(r):
			fmt.Fprintf(&b, "<U+%04X>", r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// hidden reports whether r would act on a terminal or leave no trace on it.
// The two joiners pass, since emoji and several scripts are spelled with them.
func hidden(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == unicode.MaxASCII
	}
	if r == '\u200c' || r == '\u200d' {
		return false
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}
