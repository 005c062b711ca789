package terminal

import (
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/charmbracelet/x/ansi"
)

// Output is where frames go. Bubble Tea leaves the real cursor hidden on the last
// line, and an input method composes wherever that is. So Output moves it after each frame.
type Output struct {
	*os.File
	// after is what follows the next frames.
	after atomic.Pointer[string]
}

// PlaceCursor shows the cursor at a cell of the frames to come, or with a negative x hides it.
func (o *Output) PlaceCursor(x, y int) {
	sequence := ansi.HideCursor
	if x >= 0 {
		sequence = ansi.CursorPosition(x+1, y+1) + ansi.ShowCursor
	} else if o.after.Load() == nil {
		return
	}
	o.after.Store(&sequence)
}

// Write writes a frame. Bubble Tea's other sequences go through WriteString, and are left alone.
func (o *Output) Write(frame []byte) (int, error) {
	after := o.after.Load()
	if after == nil {
		return o.File.Write(frame)
	}
	_, err := o.File.Write(slices.Concat([]byte(ansi.HideCursor), frame, []byte(*after)))
	return len(frame), err
}

// Paint draws a whole frame at once, without waiting for Bubble Tea's clock.
func (o *Output) Paint(frame string) {
	lines := strings.ReplaceAll(frame, "\n", "\r\n"+ansi.EraseEntireLine)
	_, _ = o.Write([]byte(ansi.CursorHomePosition + ansi.EraseEntireLine + lines)) // The clock's frame follows.
}
