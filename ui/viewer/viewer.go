// Package viewer is the dialog that shows one of the project's files, with its
// changes marked and a cursor on a line. It reads nothing itself.
package viewer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"parley/contract/english"
	"parley/model/proof"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/keys"
	"parley/ui/theme"
)

// Viewer is one file.
type Viewer struct {
	Path string
	// Since says what the changes are measured from, as in "since the base". It may be empty.
	Since string
	Lines []proof.Line
	Keys  *keys.Map
	// Actions are what can be done with the line under the cursor, once the viewer has closed.
	Actions []Action

	list cells.List
	// cursor is a position in Lines. It counts until the list is first laid out.
	cursor int
	laid   layout
}

// Action is a key that leaves the viewer.
type Action struct {
	Key  keys.Action
	Hint string
	Then func(line proof.Line)
}

type layout struct {
	theme         *theme.Theme
	width, height int
}

// Goto puts the cursor on a line or, given 0, on the first change.
func (v *Viewer) Goto(number int) {
	v.cursor = max(0, slices.IndexFunc(v.Lines, func(line proof.Line) bool {
		if number == 0 {
			return line.Change != proof.Same
		}
		return line.Number >= number && line.Change != proof.Removed
	}))
	if n := len(v.Lines); n > 0 && number > v.Lines[n-1].Number {
		v.cursor = n - 1
	}
}

// Key moves the cursor, or closes the viewer.
func (v *Viewer) Key(msg tea.KeyMsg, keymap *keys.Map) func() {
	action := keymap.For(msg.String())
	if at := slices.IndexFunc(v.Actions, func(a Action) bool { return a.Key == action }); at >= 0 && !msg.Paste {
		line := proof.Line{Number: 1}
		if len(v.Lines) > 0 {
			line = v.Lines[v.list.Cursor()]
		}
		return func() { v.Actions[at].Then(line) }
	}
	switch action {
	case keys.Back, keys.Quit:
		return func() {}
	case keys.NextMatch:
		v.list.Seek(1, v.startsChange)
	case keys.PrevMatch:
		v.list.Seek(-1, v.startsChange)
	case keys.Next:
		v.list.Move(keys.PageDown)
	default:
		v.list.Move(action)
	}
	return nil
}

func (v *Viewer) startsChange(i int) bool {
	return v.Lines[i].Change != proof.Same && (i == 0 || v.Lines[i-1].Change == proof.Same)
}

// View draws the lines around the cursor.
func (v *Viewer) View(t *theme.Theme, width, height int) []string {
	const borders = 2
	inner, rows := max(width-dialog.Margin, 1), max(height-borders, 1)
	if now := (layout{t, inner, rows}); now != v.laid {
		v.list.Set(len(v.Lines), rows, func(i int) cells.Row { return cells.Row{Body: v.draw(t, v.Lines[i], inner-1)} })
		if v.laid == (layout{}) {
			// Coming from below leaves the line in the middle.
			v.list.Select(v.cursor + rows/2)
			v.list.Select(v.cursor)
		}
		v.laid = now
	}
	hints := []key.Binding{dialog.Hint("esc", "close")}
	for _, action := range v.Actions {
		hints = append(hints, dialog.Hint(v.Keys.Key(action.Key), action.Hint))
	}
	title := sanitize.Line(v.Path)
	if v.Since != "" {
		hints = append(hints, dialog.Hint(v.Keys.Key(keys.NextMatch), "next change"))
		title += " " + t.Sign.Dot + " " + v.Since
	}
	return dialog.Box(t, title, cells.Fill(v.list.View(t), rows), dialog.Hints(t, inner, hints...), "", width)
}

// logColour finds the colours of a test's output. Any other escape is shown as text.
var logColour = regexp.MustCompile(`\x1b\[[0-9;]*m`)

func (v *Viewer) draw(t *theme.Theme, line proof.Line, width int) []string {
	// A line of a minified file would otherwise fill screen after screen.
	const longest = 2000
	digits := len(fmt.Sprint(v.Lines[len(v.Lines)-1].Number))
	number, style := fmt.Sprintf("%*d", digits, line.Number), theme.Style("")
	switch line.Change {
	case proof.Added:
		style = t.Good
	case proof.Removed:
		number = cells.Spaces(digits)
		style = t.Bad
	case proof.Same:
	}
	text := english.Clip(strings.ReplaceAll(line.Text, "\t", "    "), longest)
	text = logColour.ReplaceAllString(text, "")
	lead := t.Faint.Paint(number) + " " + style.Paint(string(line.Change)) + " "
	lines := cells.Fill(nil, 1)
	if text != "" {
		lines = cells.Verbatim(style, sanitize.Line(text), max(width-cells.Width(lead), 1))
	}
	cells.Indent(cells.Spaces(cells.Width(lead)), lines[1:])
	lines[0] = lead + lines[0]
	return lines
}
