// Package cells lays text out in terminal cells. Its input is already safe to
// print, and may hold a theme's styles but no other escape sequence. It knows
// nothing of contracts.
package cells

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"parley/ui/theme"
)

// Width is the number of cells that one line takes.
func Width(s string) int { return ansi.StringWidth(s) }

// Cut shortens a line to a width, ending it with tail if anything was lost.
func Cut(s string, width int, tail string) string { return ansi.Truncate(s, width, tail) }

// CutLeft drops so many cells from the start of a line, and puts head in their place.
func CutLeft(s string, cells int, head string) string { return head + ansi.TruncateLeft(s, cells, "") }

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
	left = Fill(left, max(len(left), len(right)))
	if len(left) == 0 {
		return nil
	}
	for i, line := range left {
		left[i] = Fit(line, width, "") + divider
	}
	joined := lipgloss.JoinHorizontal(lipgloss.Top, strings.Join(left, "\n"), strings.Join(right, "\n"))
	return strings.Split(joined, "\n")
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
