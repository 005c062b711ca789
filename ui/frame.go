package ui

import (
	"slices"
	"strings"

	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/terminal"
)

const (
	// sidebarFrom is the width from which the contracts are listed at the left.
	sidebarFrom  = 110
	sidebarWidth = 28
	// tabsFrom is the height from which the screens' names get a line.
	tabsFrom = 16
	// footLines are the status and the hints.
	footLines = 2
)

// layout says where things go.
type layout struct {
	tabs bool
	// top is the first line of the body, and body its height.
	top, body int
	// sidebar is a width, and coach a height. Either may be 0.
	sidebar, coach int
}

func (d *display) layout(wantsSidebar bool) layout {
	width, height := d.width, d.height
	l := layout{tabs: height >= tabsFrom, top: 1}
	if l.tabs {
		l.top++
	}
	if wantsSidebar && width >= sidebarFrom {
		l.sidebar = sidebarWidth
	}
	if d.coached {
		// The room is fixed, so that a longer hint does not shift the rows.
		l.coach = min(1+79/width, max(height/6, 1))
	}
	l.body = height - l.top - l.coach - footLines
	return l
}

// frame draws the other parts. It changes none of them.
type frame struct {
	opts    Options
	host    *host
	screens *screens
	decider *decider
	actions *actions
}

// draw returns the title, tabs, body, status and hints, with any message or dialog over them.
func (f *frame) draw() terminal.Frame {
	d, l := f.screens.display, f.screens.layout()
	lines := append(make([]string, 0, d.height), f.title())
	if l.tabs {
		lines = append(lines, drawTabs(d.theme, f.screens.tab, d.width))
	}
	lines = append(append(lines, f.body(l)...), f.status(), f.hints())
	f.overlay(lines)
	lines = cells.Fill(append(lines, cells.Fill(f.coach(), l.coach)...), d.height)
	var caret *terminal.Cell
	for i, line := range lines {
		if before, _, found := strings.Cut(line, dialog.CaretMark); found && caret == nil {
			caret = &terminal.Cell{X: cells.Width(before), Y: i}
		}
		lines[i] = cells.Cut(strings.ReplaceAll(line, dialog.CaretMark, ""), d.width, "")
	}
	return terminal.Frame{Lines: lines, Width: d.width, Caret: caret}
}

func (f *frame) body(l layout) []string {
	s, t := f.screens, f.screens.display.theme
	var body []string
	if current := s.current(); current != nil {
		body = current.View()
	}
	body = cells.Fill(body, l.body)
	if query := sanitize.Line(s.search.query); query != "" {
		for i, line := range body {
			body[i] = cells.Highlight(line, query, t.Match)
		}
	}
	if l.sidebar == 0 {
		return body
	}
	return cells.Beside(cells.Fill(s.sidebar.lines, l.body), l.sidebar-1, t.Rule.Paint(t.Sign.Upright), body)
}

func (f *frame) coach() []string {
	s, snapshot := f.screens, f.screens.sources.home().Snapshot
	if f.opts.Coach == nil || snapshot == nil {
		return nil
	}
	var inView *model.Contract
	if s.tab.ofContract {
		inView = s.selection.contract
	}
	hint := sanitize.Line(f.opts.Coach(snapshot, inView))
	return cells.Hang(" ", s.display.theme.Accent.Paint(hint), s.display.width)
}

// overlay puts the message over the status. A prompt or a menu goes at the foot,
// so that the row it is about stays in view, and a confirmation over all of the body.
func (f *frame) overlay(lines []string) {
	put := func(over []string, end int) { copy(lines[max(end-len(over), 0):max(end, 0)], over) }
	message := f.host.messages.draw(f.screens.display.theme, f.screens.display.width)
	over := slices.Concat(f.host.dialogs.lines, message)
	switch belowTitle := len(lines) - 1; {
	case f.host.dialogs.confirmation() != nil:
		clear(lines[1:])
		put(cells.Fill(over, belowTitle-(belowTitle-len(over))/3), len(lines))
	case f.host.dialogs.isOpen():
		if len(over) > belowTitle-3 {
			clear(lines[1:]) // A sliver of the body would only distract.
		}
		put(over, len(lines))
	case undelivered(f.screens.selection.contract):
		// That a decision was made must not hide that it has not arrived.
		put(message, len(lines)-footLines)
	default:
		put(message, len(lines)-1)
	}
}
