// Package sheet is the list behind the screens: items under a cursor that stays
// on its item, whatever news rearranges them. It knows no one screen.
package sheet

import (
	"slices"

	"parley/model"
	"parley/ui/cells"
	"parley/ui/screen"
)

// Item is one stop of the cursor.
type Item struct {
	// Name tells an item that is no criterion from the others.
	Name string
	screen.Focus
	// Needs is set when the item wants the person's attention.
	Needs bool
	Draw  func() cells.Row
	// Mentions, if set, searches more than Text.
	Mentions func(query string) bool
}

// Sheet is a list of items. The zero value is empty.
type Sheet struct {
	cells.List
	items []Item
}

// Lay replaces the items, and keeps the cursor on the one that it was on.
func (s *Sheet) Lay(items []Item, height int) {
	if was := s.Item(); len(s.items) > 0 {
		if at := slices.IndexFunc(items, func(item Item) bool { return item.Thread == was.Thread && item.Name == was.Name }); at >= 0 {
			s.Follow(at)
		}
	}
	s.items = items
	s.Set(len(items), height, func(i int) cells.Row { return items[i].Draw() })
}

// Item returns the item under the cursor, or the zero one.
func (s *Sheet) Item() Item {
	if s.Cursor() < len(s.items) {
		return s.items[s.Cursor()]
	}
	return Item{}
}

// Focus returns what is under the cursor.
func (s *Sheet) Focus() screen.Focus { return s.Item().Focus }

// Start puts the cursor on the first criterion, unless that would scroll away
// what stands above it.
func (s *Sheet) Start() {
	s.Select(slices.IndexFunc(s.items, func(item Item) bool { return item.Thread != 0 }))
	if s.Scrolled() {
		s.Select(0)
	}
}

// Goto puts the cursor on a criterion, if it is there.
func (s *Sheet) Goto(thread model.Thread) {
	s.Seek(0, func(i int) bool { return thread != 0 && s.items[i].Thread == thread })
}

// Advance moves to the next criterion that can be decided on.
func (s *Sheet) Advance() bool {
	return s.Onward(func(i int) bool { return s.items[i].Thread != 0 && s.items[i].Past == "" })
}

// Attend moves to the next item that needs the person.
func (s *Sheet) Attend(round bool) bool {
	needs := func(i int) bool { return s.items[i].Needs }
	return s.Onward(needs) || round && s.Seek(1, needs)
}

// Find moves to the nearest item that holds the query.
func (s *Sheet) Find(query string, direction int) bool {
	return s.Seek(direction, func(i int) bool {
		item := &s.items[i]
		return cells.Matches(query, item.Text) || item.Mentions != nil && item.Mentions(query)
	})
}
