// Package sheet is the list behind the screens: items under a cursor that stays
// on its item, whatever news rearranges them. It knows no one screen.
package sheet

import (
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
	// Mentions, if set, searches more than Text. For a criterion it searches all.
	Mentions func(query string) bool
}

// Run is a stretch of items that are made only when asked for, so that laying
// out thousands costs no more than laying out a few.
type Run struct {
	Count int
	Item  func(int) Item
}

// Of is the run of items that are already made.
func Of(items ...Item) Run { return Run{len(items), func(i int) Item { return items[i] }} }

// Join puts runs one after the other.
func Join(runs ...Run) Run {
	joined := Run{Item: func(i int) Item {
		for _, run := range runs {
			if i < run.Count {
				return run.Item(i)
			}
			i -= run.Count
		}
		return Item{}
	}}
	for _, run := range runs {
		joined.Count += run.Count
	}
	return joined
}

// Sheet is a list of items. The zero value is empty.
type Sheet struct {
	cells.List
	items Run
}

// Lay replaces the items, and keeps the cursor on the one that it was on.
func (s *Sheet) Lay(items Run, height int) {
	if was := s.Item(); s.items.Count > 0 {
		if at, found := items.near(s.Cursor(), was); found {
			s.Follow(at)
		}
	}
	s.items = items
	s.Set(items.Count, height, func(i int) cells.Row { return items.Item(i).Draw() })
}

// near looks for an item outward from where it was, which is where it mostly still is.
func (r Run) near(from int, was Item) (int, bool) {
	for distance := range max(from+1, r.Count-from) {
		for _, at := range [2]int{from + distance, from - distance} {
			if at < 0 || at >= r.Count {
				continue
			}
			if item := r.Item(at); item.Thread == was.Thread && item.Name == was.Name {
				return at, true
			}
		}
	}
	return 0, false
}

// Item returns the item under the cursor, or the zero one.
func (s *Sheet) Item() Item {
	if s.Cursor() < s.items.Count {
		return s.items.Item(s.Cursor())
	}
	return Item{}
}

// Focus returns what is under the cursor.
func (s *Sheet) Focus() screen.Focus { return s.Item().Focus }

func (s *Sheet) where(wanted func(Item) bool) func(int) bool {
	return func(i int) bool { return wanted(s.items.Item(i)) }
}

// Start puts the cursor on the first criterion, unless that would scroll away
// what stands above it.
func (s *Sheet) Start() {
	s.Seek(0, s.where(func(item Item) bool { return item.Thread != 0 }))
	if s.Scrolled() {
		s.Select(0)
	}
}

// Goto puts the cursor on a criterion, if it is there.
func (s *Sheet) Goto(thread model.Thread) {
	s.Seek(0, s.where(func(item Item) bool { return item.Thread == thread }))
}

// Advance moves to the next criterion that can be decided on.
func (s *Sheet) Advance() bool {
	return s.Onward(s.where(func(item Item) bool { return item.Thread != 0 && item.Past == "" }))
}

// Attend moves to the next item that needs the person.
func (s *Sheet) Attend(round bool) bool {
	needs := s.where(func(item Item) bool { return item.Needs })
	return s.Onward(needs) || round && s.Seek(1, needs)
}

// AttendFirst moves to the first item that needs the person, if there is one.
func (s *Sheet) AttendFirst() {
	for i := range s.items.Count {
		if s.items.Item(i).Needs {
			s.Select(i)
			return
		}
	}
}

// Find moves to the nearest item that holds the query.
func (s *Sheet) Find(query string, direction int) bool {
	return s.Seek(direction, s.where(func(item Item) bool {
		return item.Criterion == nil && cells.Matches(query, item.Text) || item.Mentions != nil && item.Mentions(query)
	}))
}
