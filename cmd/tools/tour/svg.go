package main

import (
	"fmt"
	"html"
	"image/color"
	"strings"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
)

// The grid, in pixels.
const (
	cellWidth  = 9
	cellHeight = 19
	margin     = 14
)

// Palette is the terminal's own two colours.
type Palette struct{ Foreground, Background string }

// The two kinds of terminal.
var (
	Dark  = Palette{"#d7dae0", "#16181d"}
	Light = Palette{"#24292f", "#ffffff"}
)

// Frame is one screen, and how long it stays.
type Frame struct {
	Hold  time.Duration
	width int
	rows  []string
}

// Capture draws the emulator's screen as it is now.
func Capture(e *vt.Emulator, p Palette) Frame {
	f := Frame{width: e.Width()}
	for y := range e.Height() {
		f.rows = append(f.rows, drawRow(runsOf(e, y), p))
	}
	return f
}

// run is neighbouring cells of one style.
type run struct {
	x, cells int
	text     string
	style    uv.Style
	// plain is set for ASCII. Other characters may come from a font of another
	// width, so each gets a run of its own.
	plain bool
}

// joins reports whether the next cell can be drawn as part of the run.
func (r run) joins(next run) bool {
	bothPlain := r.plain && next.plain
	oneRule := next.text == "─" && strings.HasPrefix(r.text, "─")
	return r.style.Equal(&next.style) && (bothPlain || oneRule)
}

func runsOf(e *vt.Emulator, y int) []run {
	var runs []run
	for x := range e.Width() {
		cell := e.CellAt(x, y)
		if cell == nil || cell.Width == 0 {
			continue
		}
		next := run{x, cell.Width, cell.Content, cell.Style, len(cell.Content) == 1}
		if n := len(runs) - 1; n >= 0 && runs[n].joins(next) {
			runs[n].text += cell.Content
			runs[n].cells++
			continue
		}
		runs = append(runs, next)
	}
	return runs
}

func drawRow(runs []run, p Palette) string {
	var back, front strings.Builder
	for _, r := range runs {
		fg, bg := hex(r.style.Fg, p.Foreground), hex(r.style.Bg, p.Background)
		if r.style.Attrs&uv.AttrReverse != 0 {
			fg, bg = bg, fg
		}
		if bg != p.Background {
			back.WriteString(rect(r.x*cellWidth, 0, r.cells*cellWidth, cellHeight, bg))
		}
		front.WriteString(drawRun(r, fg))
	}
	return back.String() + front.String()
}

// drawRun draws rules and bars as shapes, since fonts leave gaps between them.
func drawRun(r run, fg string) string {
	x := r.x * cellWidth
	text := strings.TrimLeft(r.text, " ")
	x += (len(r.text) - len(text)) * cellWidth
	switch text = strings.TrimRight(text, " "); {
	case text == "":
		return ""
	case text == "│":
		return rect(x+cellWidth/2, 0, 1, cellHeight, fg)
	case text == "▌":
		return rect(x, 0, cellWidth/2, cellHeight, fg)
	case strings.HasPrefix(text, "─"):
		return rect(x, cellHeight/2, r.cells*cellWidth, 1, fg)
	}
	attributes := fmt.Sprintf(`x="%d" y="14" fill="%s"`, x, fg)
	if len(text) > 1 && r.plain {
		attributes += fmt.Sprintf(` textLength="%d"`, len(text)*cellWidth)
	}
	for _, a := range []struct {
		set  bool
		text string
	}{
		{r.style.Attrs&uv.AttrBold != 0, ` font-weight="bold"`},
		{r.style.Attrs&uv.AttrItalic != 0, ` font-style="italic"`},
		{r.style.Attrs&uv.AttrFaint != 0, ` opacity=".6"`},
		{r.style.Attrs&uv.AttrStrikethrough != 0, ` text-decoration="line-through"`},
		{r.style.Attrs&uv.AttrStrikethrough == 0 && r.style.Underline != 0, ` text-decoration="underline"`},
	} {
		if a.set {
			attributes += a.text
		}
	}
	return "<text " + attributes + ">" + html.EscapeString(text) + "</text>"
}

func rect(x, y, width, height int, fill string) string {
	return fmt.Sprintf(`<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, x, y, width, height, fill)
}

func hex(c color.Color, fallback string) string {
	if c == nil {
		return fallback
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

// Picture draws frames of one size. Several play in a loop; a viewer that does
// not animate shows the first.
func Picture(p Palette, frames ...Frame) string {
	width, height := frames[0].width*cellWidth+2*margin, len(frames[0].rows)*cellHeight+2*margin
	var defs, body, steps strings.Builder
	ids := map[string]int{}
	var total, at time.Duration
	for _, f := range frames {
		total += f.Hold
	}
	for i, f := range frames {
		for y, row := range f.rows {
			if row == "" {
				continue
			}
			if ids[row] == 0 {
				ids[row] = len(ids) + 1
				fmt.Fprintf(&defs, "<g id=\"r%d\">%s</g>\n", ids[row], row)
			}
			fmt.Fprintf(&body, `<use href="#r%d" x="%d" y="%d"/>`, ids[row], margin, i*height+margin+y*cellHeight)
		}
		body.WriteByte('\n')
		if total > 0 {
			fmt.Fprintf(&steps, "%.2f%%{transform:translateY(%dpx)}", 100*at.Seconds()/total.Seconds(), -i*height)
		}
		at += f.Hold
	}
	style := "text{font:15px ui-monospace,SFMono-Regular,Menlo,Consolas,'DejaVu Sans Mono',monospace;white-space:pre}" +
		"text[font-weight]{font-weight:bold}text[font-style]{font-style:italic}"
	if len(frames) > 1 {
		style += fmt.Sprintf("@keyframes play{%s}", steps.String())
		style += "@media (prefers-reduced-motion:no-preference)"
		style += fmt.Sprintf("{#film{animation:play %.1fs step-end infinite}}", total.Seconds())
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d"
 viewBox="0 0 %[1]d %[2]d" xml:space="preserve">
<style>%s</style>
<defs>
%s</defs>
<rect width="100%%" height="100%%" rx="8" fill="%s"/>
<svg width="%[1]d" height="%[2]d"><g id="film">
%[6]s</g></svg>
</svg>
`, width, height, style, defs.String(), p.Background, body.String())
}
