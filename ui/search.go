package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"parley/ui/board"
	"parley/ui/dialog"
	"parley/ui/screen"
)

// search is the search on the screen in view.
type search struct {
	host   screen.Host
	screen func() screen.Screen
	// field is the search being typed, or nil; query is the search in force.
	field *dialog.Field
	query string
}

func (s *search) begin() {
	s.field = dialog.NewField("", true)
	s.set("")
}

func (s *search) press(msg tea.KeyMsg) {
	switch {
	case msg.Type == tea.KeyEsc, msg.Type == tea.KeyBackspace && s.query == "":
		s.field = nil
		s.set("")
	case msg.Type == tea.KeyEnter:
		s.field = nil
	case s.field.Key(msg):
		s.set(s.field.Text())
	}
}

func (s *search) set(query string) {
	if query == s.query {
		return
	}
	s.query = query
	// The Board filters by the query, so it must also hear that there is none.
	if _, filters := s.screen().(*board.Screen); query != "" || filters {
		s.find(0)
	}
}

func (s *search) find(direction int) {
	finder, ok := s.screen().(screen.Finder)
	if ok && !finder.Find(s.query, direction) && s.query != "" {
		s.host.Refuse("nothing matches " + s.query)
	}
}
