package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"parley/ui/keys"
	"parley/ui/screen"
)

// mouse sends clicks and the wheel to what is under the pointer.
type mouse struct {
	dialogs *dialogs
	screens *screens
	decider *decider
	actions *actions
}

func (m *mouse) receive(msg tea.MouseMsg) {
	switch {
	case msg.Action != tea.MouseActionPress || m.decider.preparing:
	case msg.Button == tea.MouseButtonWheelUp:
		m.scroll(msg.X, keys.Up, tea.KeyUp)
	case msg.Button == tea.MouseButtonWheelDown:
		m.scroll(msg.X, keys.Down, tea.KeyDown)
	case msg.Button == tea.MouseButtonLeft && !m.dialogs.isOpen():
		m.click(msg.X, msg.Y)
	}
}

func (m *mouse) scroll(x int, action keys.Action, arrow tea.KeyType) {
	switch scroller, scrolls := m.screens.current().(screen.Scroller); {
	case m.dialogs.prompt() != nil:
	case m.dialogs.isOpen():
		m.dialogs.press(tea.KeyMsg{Type: arrow})
	case scrolls:
		scroller.Scroll(x-m.screens.layout().sidebar, action)
	default:
		m.screens.act(action)
	}
}

func (m *mouse) click(x, y int) {
	s, l := m.screens, m.screens.layout()
	row := y - l.top
	switch clicker, takesClicks := s.current().(screen.Clicker); {
	case l.tabs && row == -1:
		if t := tabAt(tabsInView(s.tab, s.display.width), x); t != nil {
			m.actions.run(t.key)
		}
	case row < 0 || row >= l.body:
	case x < l.sidebar:
		if row < len(s.sidebar.refs) && s.sidebar.refs[row].Key != "" {
			s.visit(s.sidebar.refs[row])
		}
	case s.onBoard():
		if s.board.Point(row) {
			m.actions.run(keys.Open)
		}
	case takesClicks:
		clicker.Click(x-l.sidebar, row)
	}
}
