// Package dialog holds what stands over a screen and takes its keys: a
// confirmation, a prompt and a menu. It knows nothing of decisions.
package dialog

import (
	tea "github.com/charmbracelet/bubbletea"

	"parley/ui/cells"
	"parley/ui/keys"
	"parley/ui/theme"
)

// Dialog is a plain struct that the root calls.
type Dialog interface {
	// Key handles a key or a paste. It returns what to do once the dialog has
	// closed, or nil if it stays open.
	Key(msg tea.KeyMsg, keymap *keys.Map) (then func())
	// View draws the dialog within a size.
	View(t *theme.Theme, width, height int) []string
}

// dismissed is the outcome of a dialog that was only closed.
func dismissed() {}

// margin is what a box takes from each line: two borders and two spaces.
const margin = 4

// box frames lines, with a title in the top border and hints in the bottom one.
func box(t *theme.Theme, title string, lines []string, hints, aside string, width int) []string {
	side := t.Accent.Paint(t.Sign.Upright)
	framed := []string{border(t, t.Sign.Corners[:2], t.Strong.Paint(title), "", width)}
	for _, line := range lines {
		framed = append(framed, side+" "+cells.Fit(line, width-margin, t.Sign.More)+" "+side)
	}
	return append(framed, border(t, t.Sign.Corners[2:], hints, aside, width))
}

func border(t *theme.Theme, corners []string, left, right string, width int) string {
	left = " " + cells.Cut(left, width-margin, t.Sign.More) + " "
	if right != "" {
		right = " " + right + " "
	}
	if cells.Width(left+right) > width-2 {
		right = ""
	}
	rule := cells.Repeat(t.Sign.Across, width-2-cells.Width(left+right))
	return t.Accent.Paint(corners[0]) + left + t.Accent.Paint(rule) + right + t.Accent.Paint(corners[1])
}

// Hints draws pairs of a key and its word, as many as fit a width.
func Hints(t *theme.Theme, width int, pairs ...string) string {
	line := ""
	for i := 0; i+1 < len(pairs); i += 2 {
		hint := t.Key.Paint(pairs[i]) + " " + t.Faint.Paint(pairs[i+1])
		if line != "" {
			hint = line + "  " + hint
		}
		if line != "" && cells.Width(hint) > width {
			break
		}
		line = hint
	}
	return line
}
