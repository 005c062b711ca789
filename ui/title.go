package ui

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract/english"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/board"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/keys"
)

// drawTitle names what is in view and says whose turn it is.
func (a *app) drawTitle() string {
	t, s, waiting := a.theme, a.summary(), a.board.Waiting()
	if !a.onContract() || s == nil {
		count := t.Faint.Paint(english.Count(a.board.Total(), "contract"))
		if waiting > 0 {
			count = t.Badge.Paint(fmt.Sprintf(" %d waiting for you ", waiting))
		} else if a.board.Total() == 0 {
			count = ""
		}
		return cells.Spread(" "+format.Join(t, t.Strong.Paint("Parley"), sanitize.Line(a.opts.Dir)), count, a.width-1, t.Sign.More)
	}
	state, turn, more := t.State(s.State).Paint(strings.ToUpper(string(s.State))), "", ""
	switch {
	case board.Waits(s):
		turn, waiting = t.Badge.Paint(" your turn "), waiting-1
	case s.Turn == model.Generator || s.Turn == model.Evaluator:
		turn = t.Faint.Paint(string(s.Turn) + "'s turn")
	}
	if waiting > 0 {
		more = t.Accent.Paint(fmt.Sprintf("  %d more waiting", waiting))
	}
	name, standing := t.Strong.Paint(format.Name(s)), strings.TrimSuffix(state+" "+turn, " ")
	if a.ref.Source != a.home() {
		name = sanitize.Line(a.ref.Source.Label) + ":" + name
	}
	room := a.width - cells.Width(name) - 3
	right := format.Fitting(room-16, standing+more, format.Fitting(room, standing, state))
	if title := format.Title(s); room-cells.Width(right)-3 >= min(cells.Width(title), 7) {
		name = format.Join(t, name, title) // A stub of it would say nothing.
	}
	return cells.Spread(" "+name, right, a.width-1, t.Sign.More)
}

// tabsInView returns the screens whose names fit, the one in view among them.
func (a *app) tabsInView() []keys.Action {
	tabs := allTabs()
	for {
		width := 0
		for _, tab := range tabs {
			width += len(tab) + 2
		}
		switch last := len(tabs) - 1; {
		case width <= a.width || last == 0:
			return tabs
		case slices.Index(tabs, a.tab) < last-1 || tabs[0] == a.tab:
			tabs = tabs[:last]
		default:
			tabs = tabs[1:]
		}
	}
}

func (a *app) drawTabs() string {
	t, line := a.theme, ""
	for _, tab := range a.tabsInView() {
		if label := format.Sentence(string(tab)); tab == a.tab {
			line += format.Step(t, t.Key.Paint(label), !t.Colour)
		} else {
			line += format.Step(t, t.Faint.Paint(label), false)
		}
	}
	return line + t.Rule.Paint(cells.Repeat(t.Sign.Across, a.width-1-cells.Width(line)))
}

func (a *app) tabAt(x int) keys.Action {
	for _, tab := range a.tabsInView() {
		if x -= len(tab) + 2; x < 0 {
			return tab
		}
	}
	return ""
}
