package terminal

import (
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Frame is all that is on screen.
type Frame struct {
	// Lines fill the screen, and none is wider than Width.
	Lines []string
	Width int
	// Caret is where text is being typed, or nil. An input method composes there.
	Caret *Cell
}

// Cell is a place on screen, counted from 0.
type Cell struct{ X, Y int }

// Output is the terminal, with Parley drawing the frames. Bubble Tea would draw each
// only at the next tick of a clock that runs even when idle, and cannot place the cursor.
type Output struct {
	*os.File
	shown Frame
	caret string
}

// Write drops Bubble Tea's frames. Its other sequences go through WriteString.
func (o *Output) Write(frame []byte) (int, error) { return len(frame), nil }

// Forget has the next frame drawn whole.
func (o *Output) Forget() { o.shown = Frame{} }

// Show draws the lines that differ from the last frame's.
func (o *Output) Show(f Frame) {
	var changes strings.Builder
	for y, line := range f.Lines {
		if y < len(o.shown.Lines) && line == o.shown.Lines[y] {
			continue
		}
		changes.WriteString(ansi.CursorPosition(1, y+1) + line)
		// After a full line, this would erase its last cell.
		if ansi.StringWidth(line) < f.Width {
			changes.WriteString(ansi.EraseLineRight)
		}
	}
	caret := ""
	if f.Caret != nil {
		caret = ansi.CursorPosition(f.Caret.X+1, f.Caret.Y+1) + ansi.ShowCursor
	}
	if changes.Len() > 0 || caret != o.caret {
		_, _ = o.WriteString(ansi.HideCursor + changes.String() + caret) // A closed terminal has no one to tell.
	}
	o.shown = f
	o.caret = caret
}
