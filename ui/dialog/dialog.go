// Package dialog holds what stands over a screen and takes its keys: a
// confirmation, a prompt, a menu and a refusal. It knows nothing of decisions.
package dialog

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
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
	// View lays the dialog out within a size. The root calls it in Update.
	View(t *theme.Theme, width, height int) []string
}

// dismissed is the outcome of a dialog that was only closed.
func dismissed() {}

// Margin is what a box takes from each line: two borders and two spaces.
const Margin = 4

// Box frames lines. Lip Gloss cannot set text in a border, so the top one with
// its title and the bottom one with its hints are drawn here.
func Box(t *theme.Theme, title string, lines []string, hints, aside string, width int) []string {
	// Lip Gloss draws the sides once. Given all the lines it would measure each
	// three more times, which is a third of what a key costs in a summary.
	left, right, _ := strings.Cut(t.Box.Render("x"), "x")
	framed := make([]string, len(lines))
	for i, line := range lines {
		framed[i] = left + cells.Fit(line, width-Margin, t.Sign.More) + right
	}
	return slices.Concat(
		[]string{border(t, t.Sign.Corners[:2], t.Strong.Paint(title), "", width)},
		framed,
		[]string{border(t, t.Sign.Corners[2:], hints, aside, width)},
	)
}

func border(t *theme.Theme, corners []string, left, right string, width int) string {
	left = " " + cells.Cut(left, width-Margin, t.Sign.More) + " "
	if right != "" {
		right = " " + right + " "
	}
	if cells.Width(left+right) > width-2 {
		right = ""
	}
	rule := cells.Repeat(t.Sign.Across, width-2-cells.Width(left+right))
	return t.Accent.Paint(corners[0]) + left + t.Accent.Paint(rule) + right + t.Accent.Paint(corners[1])
}

// Hint is a key, or several, with the word that says what it does.
func Hint(keys, word string) key.Binding {
	return key.NewBinding(key.WithKeys(keys), key.WithHelp(keys, word))
}

var cancelHint = Hint("esc", "cancel")

// Hints draws as many hints as fit a width, and at least one.
func Hints(t *theme.Theme, width int, hints ...key.Binding) string {
	line := help.Model{ShortSeparator: "  ", Styles: t.Help}
	// They are counted here because help overflows its Width when it has no room for an ellipsis.
	used := -len(line.ShortSeparator)
	for i, hint := range hints {
		used += cells.Width(line.ShortSeparator + hint.Help().Key + " " + hint.Help().Desc)
		if i > 0 && used > width {
			return line.ShortHelpView(hints[:i])
		}
	}
	return line.ShortHelpView(hints)
}
