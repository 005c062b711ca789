package terminal

import (
	"bytes"

	"github.com/charmbracelet/x/ansi"

	"parley/ui/cells"
)

// Painter puts each frame on the screen the moment that it is made. Bubble Tea
// paints on a timer, which either delays every frame or keeps an idle program
// waking sixty times a second.
type Painter struct {
	Terminal
	shown []string
	out   bytes.Buffer
}

// Forget says that the screen no longer holds the last frame.
func (p *Painter) Forget() { p.shown = nil }

// Paint writes the lines that differ from those on the screen. The frame must
// fill the screen's height, and no line may pass its width.
func (p *Painter) Paint(lines []string, width int) {
	out := &p.out
	out.Reset()
	for i, line := range lines {
		if i < len(p.shown) && p.shown[i] == line {
			continue
		}
		out.WriteString(ansi.CursorPosition(1, i+1))
		out.WriteString(line)
		// After a full line the cursor is still on its last cell, which this would erase.
		if cells.Width(line) < width {
			out.WriteString(ansi.EraseLineRight)
		}
	}
	if p.shown = lines; out.Len() > 0 {
		p.send(out.String())
	}
}
