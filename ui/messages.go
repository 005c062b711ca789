package ui

import (
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/theme"
)

// messages holds the one message on screen.
type messages struct {
	text string
	// isError is set when something was refused or failed.
	isError bool
	// old is set once the message has stood through a tick.
	old bool
}

func (m *messages) say(text string) { *m = messages{text: text} }

func (m *messages) refuse(why string) { *m = messages{text: why, isError: true} }

func (m *messages) clear() { *m = messages{} }

// withdraw takes back a message that may no longer be true.
func (m *messages) withdraw(text string) {
	if m.text == text {
		m.clear()
	}
}

// expire clears a message that is no error at its second tick, since it hides the status.
func (m *messages) expire() {
	if m.old && !m.isError {
		m.clear()
	}
	m.old = true
}

func (m *messages) draw(t *theme.Theme, width int) []string {
	const mostLines = 4
	if m.text == "" {
		return nil
	}
	style, sign := t.Good, t.Sign.Dot
	if m.isError {
		style = t.Warn
		sign = t.Sign.Alert
	}
	lines := cells.Hang(" "+style.Paint(sign)+" ", style.Paint(format.Sentence(m.text)), width-1)
	return lines[:min(len(lines), mostLines)]
}
