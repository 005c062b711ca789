package ui

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// loop collects the commands that Update returns, and keeps the time.
type loop struct {
	pending []tea.Cmd
	// now and timer are the clock, which tests replace.
	now   func() time.Time
	timer func(time.Duration, tea.Msg) tea.Cmd
	// drawnAt is the time that ages are drawn for. It moves only when files change
	// or the minute ticks, so that a key does not lay the screen out again.
	drawnAt time.Time
}

// callback is a message that Update simply calls.
type callback func()

func newLoop() *loop {
	return &loop{now: time.Now, timer: func(d time.Duration, msg tea.Msg) tea.Cmd {
		return tea.Tick(d, func(time.Time) tea.Msg { return msg })
	}}
}

func (l *loop) run(cmd tea.Cmd) { l.pending = append(l.pending, cmd) }

func (l *loop) sendAfter(d time.Duration, msg tea.Msg) { l.run(l.timer(d, msg)) }

func (l *loop) advanceClock() { l.drawnAt = l.now() }

// flush returns the commands collected so far.
func (l *loop) flush() tea.Cmd {
	cmd := tea.Batch(l.pending...)
	l.pending = nil
	return cmd
}
