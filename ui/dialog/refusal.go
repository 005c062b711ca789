package dialog

import (
	tea "github.com/charmbracelet/bubbletea"

	"parley/ui/cells"
	"parley/ui/keys"
	"parley/ui/theme"
)

// Refusal stands where a prompt was expected. It swallows the text that the
// person goes on typing, which would otherwise run as keys.
type Refusal struct {
	// Why is safe to print.
	Why string
}

// Key closes on the keys that end a prompt, and ignores all others.
func (r *Refusal) Key(msg tea.KeyMsg, _ *keys.Map) func() {
	if key := msg.String(); key == "esc" || key == "enter" {
		return dismissed
	}
	return nil
}

// View draws the reason.
func (r *Refusal) View(t *theme.Theme, width, height int) []string {
	inner := max(width-Margin, 1)
	lines := cells.Hang(t.Warn.Paint(t.Sign.Alert)+" ", t.Warn.Paint(r.Why), inner)
	lines = lines[:min(len(lines), max(height-2, 1))]
	hints := Hints(t, inner, Hint("esc", "close"))
	return Box(t, "Not done", lines, hints, t.Faint.Paint("typing is ignored"), width)
}
