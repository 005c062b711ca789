package dialog

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textarea"
	tea "github.com/charmbracelet/bubbletea"

	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/theme"
)

// Field is text being typed. A textarea does the editing; the drawing is done
// here, so that the text passes through package sanitize like any other.
type Field struct {
	area    textarea.Model
	oneLine bool
}

// NewField starts a field with the cursor after its text.
func NewField(text string, oneLine bool) *Field {
	f := &Field{area: textarea.New(), oneLine: oneLine}
	f.area.Prompt = ""
	f.area.ShowLineNumbers = false
	f.area.MaxHeight = 0
	f.area.MaxWidth = 0
	f.area.CharLimit = 0
	f.area.Cursor.SetMode(cursor.CursorStatic)
	f.area.KeyMap.Paste.SetEnabled(false) // It would run a clipboard program.
	f.area.KeyMap.InsertNewline.SetKeys("alt+enter", "ctrl+j")
	f.area.KeyMap.InsertNewline.SetEnabled(!oneLine)
	f.area.KeyMap.WordBackward.SetKeys("alt+left", "alt+b", "ctrl+left")
	f.area.KeyMap.WordForward.SetKeys("alt+right", "alt+f", "ctrl+right")
	f.area.Focus()
	f.Set(text)
	return f
}

// Text is what has been typed.
func (f *Field) Text() string { return f.area.Value() }

// Set replaces the text.
func (f *Field) Set(text string) { f.area.SetValue(f.withLineEnds(text)) }

// ToFirstLine puts the cursor at the end of the first line.
func (f *Field) ToFirstLine() {
	f.area, _ = f.area.Update(tea.KeyMsg{Type: tea.KeyCtrlHome})
	f.area.CursorEnd()
}

func (f *Field) withLineEnds(text string) string {
	end := "\n"
	if f.oneLine {
		end = " "
	}
	return strings.NewReplacer("\r\n", end, "\r", end, "\n", end).Replace(text)
}

// Key edits the text, and reports whether that changed it.
func (f *Field) Key(msg tea.KeyMsg) bool {
	before := f.Text()
	switch {
	case msg.Paste:
		f.area.InsertString(f.withLineEnds(string(msg.Runes)))
	case key.Matches(msg, f.area.KeyMap.WordBackward) && f.blankBeforeCursor():
		// The textarea would look for an earlier word for ever.
	default:
		f.area, _ = f.area.Update(msg)
	}
	return f.Text() != before
}

func (f *Field) blankBeforeCursor() bool {
	before, _ := f.split()
	return strings.TrimSpace(before) == ""
}

// split parts the text at the cursor.
func (f *Field) split() (before, after string) {
	text, at := []rune(f.Text()), 0
	for line := 0; line < f.area.Line(); at++ {
		if text[at] == '\n' {
			line++
		}
	}
	info := f.area.LineInfo()
	at = min(at+info.StartColumn+info.ColumnOffset, len(text))
	return string(text[:at]), string(text[at:])
}

// SetWidth tells the textarea where its lines end, for the up and down keys.
func (f *Field) SetWidth(width int) { f.area.SetWidth(max(width, 2)) }

// View draws the lines around the cursor.
func (f *Field) View(t *theme.Theme, placeholder string, width, height int) []string {
	before, after := f.split()
	if before+after == "" {
		return []string{t.Match.Paint(CaretMark+caret) + t.Faint.Paint(placeholder)}
	}
	under := caret
	if rest := []rune(after); len(rest) > 0 && rest[0] != '\n' {
		after = string(rest[1:])
		if rest[0] != ' ' {
			under = string(rest[0])
		}
	}
	upTo := sanitize.Text(before) + t.Match.Paint(CaretMark+sanitize.Line(under))
	lines := cells.Wrap(upTo+sanitize.Text(after), width)
	top := max(min(len(cells.Wrap(upTo, width))+1, len(lines))-max(height, 1), 0)
	return lines[top:min(top+max(height, 1), len(lines))]
}

// caret is the cursor's cell where there is no character: a space that
// wrapping does not trim.
const caret = "\u00a0"

// CaretMark stands before the cursor's cell, for the root to find and take out. It is
// the style "primary font", which takes no room and changes nothing.
const CaretMark = "\x1b[10m"
