package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"parley/ui/keys"
	"parley/ui/screen"
)

func (a *app) mouse(msg tea.MouseMsg) {
	wheeled := msg.Button == tea.MouseButtonWheelUp || msg.Button == tea.MouseButtonWheelDown
	switch {
	case msg.Action != tea.MouseActionPress || a.preparing:
	case wheeled:
		a.scroll(msg)
	case msg.Button == tea.MouseButtonLeft && a.dialog == nil:
		a.click(msg.X, msg.Y)
	}
}

// scroll moves by a row where there is a cursor, and by a few lines where there is none.
func (a *app) scroll(msg tea.MouseMsg) {
	const notch = 3
	arrow, action, steps := tea.KeyDown, keys.Down, 1
	if msg.Button == tea.MouseButtonWheelUp {
		arrow, action = tea.KeyUp, keys.Up
	}
	if a.dialog != nil {
		if !a.typing() {
			a.answerDialog(tea.KeyMsg{Type: arrow})
		}
		return
	}
	if a.tab == keys.Document {
		a.run(a.document.Click(msg.X-a.layout().sidebar, 0))
		steps = notch
	}
	for s := a.screen(); s != nil && steps > 0; steps-- {
		cmd, _ := s.Act(action)
		a.run(cmd)
	}
}

func (a *app) click(x, y int) {
	frame := a.layout()
	row := y - frame.top
	switch clicker, takes := a.screen().(screen.Clicker); {
	case frame.tabs && row == -1:
		if tab := a.tabAt(x); tab != "" {
			a.act(tab)
		}
	case row < 0 || row >= frame.body:
	case x < frame.sidebar:
		if row < len(a.sidebar.refs) && a.sidebar.refs[row].Key != "" {
			a.visit(a.sidebar.refs[row])
		}
	case a.tab == keys.Board:
		if a.board.Point(row) {
			a.act(keys.Open)
		}
	case takes:
		a.run(clicker.Click(x-frame.sidebar, row))
	}
}
