package ui

import (
	"parley/model/sanitize"
	"parley/ui/board"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/format"
	"parley/ui/screen"
)

const (
	// sidebarFrom is the width from which the contracts are listed at the left.
	sidebarFrom  = 110
	sidebarWidth = 28
	// tabsFrom is the height from which the screens' names get a line.
	tabsFrom    = 16
	widestSheet = 100
)

// frame says where things go.
type frame struct {
	tabs bool
	// top is the first line of the body, and body its height.
	top, body int
	sidebar   int
	coach     []string
}

type sidebar struct {
	lines []string
	refs  []board.Ref
}

func (a *app) layout() frame {
	f := frame{tabs: a.height >= tabsFrom, top: 1}
	if f.tabs {
		f.top++
	}
	if a.width >= sidebarFrom && a.onContract() && a.board.Total() > 1 {
		f.sidebar = sidebarWidth
	}
	if a.opts.Coach != nil {
		// The room is fixed, so that a longer hint does not shift the rows.
		lines := cells.Hang(" ", a.theme.Accent.Paint(sanitize.Line(a.coach)), a.width)
		f.coach = cells.Fill(lines, min(1+79/a.width, max(a.height/6, 1)))
	}
	f.body = a.height - f.top - len(f.coach) - 2
	return f
}

func (a *app) drawSidebar(env screen.Env) {
	if env.Width = a.layout().sidebar - 1; env.Width > 0 {
		a.sidebar.lines, a.sidebar.refs = a.board.Sidebar(env, a.ref)
	}
}

// View paints the frame. Bubble Tea always draws a line of its own at the top,
// so it is given the one that belongs there.
func (a *app) View() string {
	lines := a.draw()
	a.painter.Paint(lines, a.width)
	return lines[0]
}

// draw makes the frame: title, tabs, body, status and hints, with any dialog over them.
func (a *app) draw() []string {
	f := a.layout()
	lines := append(make([]string, 0, a.height), a.drawTitle())
	if f.tabs {
		lines = append(lines, a.drawTabs())
	}
	lines = append(append(lines, a.drawBody(f)...), a.drawStatus(), a.drawHints())
	switch {
	case a.dialog != nil:
		a.drawDialog(lines)
	case a.undelivered():
		// That a decision was made must not hide that it has not arrived.
		overlay(lines, a.drawMessage(), len(lines)-2)
	default:
		overlay(lines, a.drawMessage(), len(lines)-1)
	}
	lines = cells.Fill(append(lines, f.coach...), a.height)
	for i, line := range lines {
		lines[i] = cells.Cut(line, a.width, "")
	}
	return lines
}

func (a *app) drawBody(f frame) []string {
	var body []string
	if s := a.screen(); s != nil && a.shown.Theme != nil {
		body = s.View()
	}
	body = cells.Fill(body, f.body)
	for i := 0; a.query != "" && i < len(body); i++ {
		body[i] = cells.Highlight(body[i], sanitize.Line(a.query), a.theme.Match)
	}
	if f.sidebar > 0 {
		return cells.Beside(cells.Fill(a.sidebar.lines, f.body), f.sidebar-1, a.theme.Rule.Paint(a.theme.Sign.Upright), body)
	}
	return body
}

// overlay puts lines over those of the frame that end before one.
func overlay(frame, lines []string, end int) {
	copy(frame[max(end-len(lines), 0):max(end, 0)], lines)
}

// drawDialog puts a prompt or a menu at the foot of the frame, so that the row
// it is about stays in view, and a confirmation over all of the body.
func (a *app) drawDialog(lines []string) {
	width, indent := min(a.width, widestSheet), 0
	confirm, confirming := a.dialog.(*dialog.Confirm)
	if confirming && confirm.Title == helpTitle {
		width = min(a.width, 2*widestSheet)
	}
	if width < a.width {
		indent = (a.width - width) / 2
	}
	foot := a.drawMessage()
	box := a.dialog.View(a.theme, width, max(len(lines)-1-len(foot), 3))
	over := append(cells.Indent(cells.Spaces(indent), box), foot...)
	if confirming || len(over) > len(lines)-4 {
		// What is being signed gets the whole of the person's attention.
		clear(lines[1:])
	}
	if confirming {
		over = cells.Fill(over, len(lines)-1-(len(lines)-1-len(over))/3)
	}
	overlay(lines, over, len(lines))
}

// drawMessage draws what was last said, in up to three lines.
func (a *app) drawMessage() []string {
	t := a.theme
	if a.message.Text == "" {
		return nil
	}
	style, sign := t.Good, t.Sign.Dot
	if a.message.Trouble {
		style, sign = t.Warn, t.Sign.Alert
	}
	lines := cells.Hang(" "+style.Paint(sign)+" ", style.Paint(format.Sentence(a.message.Text)), a.width-1)
	return lines[:min(len(lines), 4)]
}
