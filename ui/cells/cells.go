// Package cells lays text out in terminal cells. Its input is already safe to
// print, and may hold a theme's styles but no other escape sequence. It knows
// nothing of contracts.
package cells

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"parley/ui/theme"
)

const escape = '\x1b'

// next returns the style sequence or the character that s starts with, and its width.
func next(s string) (string, int) {
	if s[0] == escape {
		if end := strings.IndexByte(s, 'm'); end > 0 {
			return s[:end+1], 0
		}
		return s, 0
	}
	if s[0] < utf8.RuneSelf && (len(s) == 1 || s[1] < utf8.RuneSelf) {
		return s[:1], 1
	}
	return ansi.FirstGraphemeCluster(s, ansi.GraphemeWidth)
}

// Width is the number of cells that one line takes.
func Width(s string) int {
	width := 0
	for s != "" {
		if len(s) > 1 && s[0] != escape && s[0]|s[1] < utf8.RuneSelf {
			s, width = s[1:], width+1 // Most of any frame is ASCII, and is spared the call.
			continue
		}
		piece, w := next(s)
		s, width = s[len(piece):], width+w
	}
	return width
}

// Cut shortens a line to a width, ending it with tail if anything was lost.
func Cut(s string, width int, tail string) string {
	if width <= 0 {
		return ""
	}
	if len(s) <= width {
		return s
	}
	room := max(width-Width(tail), 0)
	used, keep := 0, 0
	for at := 0; at < len(s); {
		piece, w := next(s[at:])
		at, used = at+len(piece), used+w
		if used <= room {
			keep = at
		}
		if used > width {
			if strings.ContainsRune(s[:keep], escape) {
				tail += theme.Reset
			}
			return s[:keep] + tail
		}
	}
	return s
}

// Spaces returns n spaces, or none if n is negative.
func Spaces(n int) string { return Repeat(" ", n) }

// Repeat returns s n times, or nothing if n is negative.
func Repeat(s string, n int) string { return strings.Repeat(s, max(n, 0)) }

// Fit makes a line exactly as wide as asked, cutting it with tail or padding it.
func Fit(s string, width int, tail string) string {
	w := Width(s)
	if w > width {
		s = Cut(s, width, tail)
		w = Width(s)
	}
	return s + Spaces(width-w)
}

// Spread puts left and right at the two ends of a line. Left gives way first.
func Spread(left, right string, width int, tail string) string {
	room := width - Width(right) - 1
	if right == "" || room < 1 {
		return Cut(left+right, width, tail)
	}
	return Fit(left, room, tail) + " " + right
}

// Beside joins two columns, the left padded to its width, with a divider between.
func Beside(left []string, width int, divider string, right []string) []string {
	lines := make([]string, max(len(left), len(right)))
	for i := range lines {
		var l, r string
		if i < len(left) {
			l = left[i]
		}
		if i < len(right) {
			r = right[i]
		}
		lines[i] = Fit(l, width, "") + divider + r
	}
	return lines
}

// Fill returns exactly height lines, dropping the last or adding blank ones.
func Fill(lines []string, height int) []string {
	filled := make([]string, max(height, 0))
	copy(filled, lines)
	return filled
}

// Bar draws part of a whole as a bar of a width.
func Bar(t *theme.Theme, style theme.Style, part, whole, width int) string {
	filled := min(part*width/max(whole, 1), width)
	return style.Paint(Repeat(t.Sign.Filled, filled)) + t.Rule.Paint(Repeat(t.Sign.Empty, width-filled))
}

// Heading draws a title with a rule that runs on to the width.
func Heading(t *theme.Theme, title string, width int) string {
	title = Cut(title, width, t.Sign.More)
	return t.Faint.Paint(title) + " " + t.Rule.Paint(Repeat(t.Sign.Across, width-Width(title)-1))
}
