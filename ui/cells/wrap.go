package cells

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"parley/ui/theme"
)

// Text without spaces may break between any two wide characters, except that
// a line neither starts with a closing sign nor ends with an opening one.
const (
	closers = "、。，．：；！？）］｝」』】》〉・ーっゃゅょッャュョ,.:;!?)]}"
	openers = "（［｛「『【《〈([{"
)

// Wrap breaks text into lines no wider than width, at spaces where it can,
// and a path too long for a line at its joints. Each line carries its own
// styles, so lines can be drawn apart.
func Wrap(text string, width int) []string {
	var lines []string
	style := ""
	for paragraph := range strings.SplitSeq(text, "\n") {
		for {
			end := lineEnd(paragraph, max(width, 1))
			line := style + strings.TrimRight(paragraph[:end], " ")
			if style = openStyle(line); style != "" {
				line += theme.Reset
			}
			lines = append(lines, line)
			if paragraph = strings.TrimLeft(paragraph[end:], " "); paragraph == "" {
				break
			}
		}
	}
	return lines
}

// lineEnd returns how many bytes of s go on its first line.
func lineEnd(s string, width int) int {
	used, lastBreak, lastJoint := 0, 0, 0
	before, wideBefore := "", false
	for at := 0; at < len(s); {
		piece, w := next(s[at:])
		if w == 0 {
			at += len(piece)
			continue
		}
		wide := w > 1 && !isHangul(piece)
		if used > 0 && breaksBetween(before, piece, wideBefore || wide) {
			lastBreak = at
		}
		if 2*used >= width && (before == "/" || before == "_" || before == ",") {
			lastJoint = at
		}
		if used+w > width && used > 0 {
			return cmp.Or(lastBreak, lastJoint, at)
		}
		at, used = at+len(piece), used+w
		before, wideBefore = piece, wide
	}
	return len(s)
}

func breaksBetween(before, after string, wide bool) bool {
	if before == " " || after == " " {
		return true
	}
	return wide && !strings.Contains(closers, after) && !strings.Contains(openers, before)
}

// isHangul tells Korean, which is wide but breaks at its spaces.
func isHangul(character string) bool { return character >= "가" && character <= "힣" }

// openStyle returns the styles still in force at the end of a line.
func openStyle(line string) string {
	if at := strings.LastIndex(line, theme.Reset); at >= 0 {
		line = line[at+len(theme.Reset):]
	}
	style := ""
	for {
		at := strings.IndexByte(line, escape)
		if at < 0 {
			return style
		}
		sequence, _ := next(line[at:])
		style, line = style+sequence, line[at+len(sequence):]
	}
}

// Hang wraps text after a prefix, and indents its later lines to match.
func Hang(prefix, text string, width int) []string {
	indent := Width(prefix)
	lines := Wrap(text, width-indent)
	pad := Spaces(indent)
	for i := range lines {
		lines[i] = prefix + lines[i]
		prefix = pad
	}
	return lines
}

// Highlight shows each match of a query in a line, whatever its letter case.
func Highlight(line, query string, match theme.Style) string {
	if !Matches(query, Plain(line)) {
		return line
	}
	var plain []byte
	var from []int // the offset in line of each byte of plain
	for at := 0; at < len(line); {
		piece, _ := next(line[at:])
		if piece[0] != escape {
			plain = append(plain, strings.ToLower(piece)...)
			for len(from) < len(plain) {
				from = append(from, at)
			}
		}
		at += len(piece)
	}
	from, query = append(from, len(line)), strings.ToLower(query)
	var out strings.Builder
	done := 0
	for at := 0; query != ""; {
		found := strings.Index(string(plain[at:]), query)
		if found < 0 {
			break
		}
		start := from[at+found]
		at += found + len(query)
		out.WriteString(line[done:start])
		done = from[at]
		out.WriteString(match.Paint(Plain(line[start:done])) + openStyle(line[:done]))
	}
	return out.String() + line[done:]
}

// Plain returns a line without its styles.
func Plain(line string) string {
	var out strings.Builder
	for {
		at := strings.IndexByte(line, escape)
		if at < 0 {
			return out.String() + line
		}
		sequence, _ := next(line[at:])
		out.WriteString(line[:at])
		line = line[at+len(sequence):]
	}
}

// Matches reports whether any of the texts holds the query, whatever its letter case.
func Matches(query string, texts ...string) bool {
	query = strings.ToLower(query)
	return slices.ContainsFunc(texts, func(text string) bool { return holds(text, query) })
}

// holds looks for a query in lower case. It runs over every criterion at each
// key of a search, so where it can it makes no copy of the text.
func holds(text, query string) bool {
	if query == "" || query[0] >= utf8.RuneSelf {
		return strings.Contains(strings.ToLower(text), query)
	}
	// Setting one bit folds an ASCII letter, which rules out most places cheaply.
	const lower = 'a' - 'A'
	first, last := query[0]|lower, len(query)-1
	for at := range len(text) - last {
		if text[at]|lower == first && (query[last] >= utf8.RuneSelf || text[at+last]|lower == query[last]|lower) && strings.EqualFold(text[at:at+len(query)], query) {
			return true
		}
	}
	return false
}

// Verbatim breaks unstyled text at the width and nowhere else, so that no space is lost.
func Verbatim(style theme.Style, text string, width int) []string {
	lines := strings.Split(ansi.Hardwrap(strings.TrimSuffix(text, "\n"), max(width, 1), true), "\n")
	for i, line := range lines {
		lines[i] = style.Paint(line)
	}
	return lines
}
