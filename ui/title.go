package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/contract/english"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/theme"
)

// title names what is in view and says whose turn it is.
func (f *frame) title() string {
	s, t := f.screens, f.screens.display.theme
	if summary := s.selection.summary(); s.tab.ofContract && summary != nil {
		return f.contractTitle(summary)
	}
	count := ""
	switch {
	case s.board.Waiting() > 0:
		count = t.Badge.Paint(fmt.Sprintf(" %d waiting for you ", s.board.Waiting()))
	case s.board.Total() > 0:
		count = t.Faint.Paint(english.Count(s.board.Total(), "contract"))
	}
	where := s.board.Dir
	if !s.onBoard() {
		where = cmp.Or(s.selection.source().Project, where)
	}
	name := format.Join(t, t.Strong.Paint("Parley"), sanitize.Line(where))
	return cells.Spread(" "+name, count, s.display.width-1, t.Sign.More)
}

func (f *frame) contractTitle(c *model.Summary) string {
	s, t := f.screens, f.screens.display.theme
	state := t.State(c.State).Paint(strings.ToUpper(string(c.State)))
	withTurn, othersWaiting := state, s.board.Waiting()
	switch {
	case c.Waits():
		withTurn += " " + t.Badge.Paint(" your turn ")
		othersWaiting--
	case c.Turn == model.Generator || c.Turn == model.Evaluator:
		withTurn += " " + t.Faint.Paint(string(c.Turn)+"'s turn")
	}
	withOthers := withTurn
	if othersWaiting > 0 {
		withOthers += t.Accent.Paint(fmt.Sprintf("  %d more waiting", othersWaiting))
	}
	name := s.selection.source().Prefix(t) + t.Strong.Paint(format.Name(c))
	room := s.display.width - cells.Width(name) - 3
	right := format.Fitting(room-16, withOthers, format.Fitting(room, withTurn, state))
	// A stub of the title would say nothing.
	if title := format.Title(c); room-cells.Width(right)-3 >= min(cells.Width(title), 7) {
		name = format.Join(t, name, title)
	}
	return cells.Spread(" "+name, right, s.display.width-1, t.Sign.More)
}

// width counts a tab's name and its brackets.
func (t *tab) width() int { return len(t.key) + 2 }

// tabsInView returns the screens whose names fit a width, the current one among them.
func tabsInView(current *tab, width int) []*tab {
	shown := tabs
	for {
		needed := 0
		for _, t := range shown {
			needed += t.width()
		}
		switch last := len(shown) - 1; {
		case needed <= width || last == 0:
			return shown
		case slices.Index(shown, current) < last-1 || shown[0] == current:
			shown = shown[:last]
		default:
			shown = shown[1:]
		}
	}
}

func drawTabs(t *theme.Theme, current *tab, width int) string {
	line := ""
	for _, each := range tabsInView(current, width) {
		if each == current {
			line += format.Step(t, t.Key.Paint(each.name()), !t.Colour)
		} else {
			line += format.Step(t, t.Faint.Paint(each.name()), false)
		}
	}
	return line + t.Rule.Paint(cells.Repeat(t.Sign.Across, width-1-cells.Width(line)))
}

// tabAt returns the tab drawn at a column, or nil.
func tabAt(shown []*tab, x int) *tab {
	for _, t := range shown {
		if x < t.width() {
			return t
		}
		x -= t.width()
	}
	return nil
}
