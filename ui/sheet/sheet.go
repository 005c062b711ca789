// Package sheet is the list behind the screens: items under a cursor that stays
// on its item, however they are rearranged. It knows no one screen.
package sheet

import (
	"parley/model"
	"parley/ui/cells"
	"parley/ui/keys"
	"parley/ui/screen"
)

// Item is one stop of the cursor.
type Item struct {
	// Name tells an item that is no criterion from the others.
	Name string
	screen.Focus
	Urgency Urgency
	// Draw draws the item. One that can be opened has DrawFolding in its place.
	Draw        func() cells.Row
	DrawFolding func(open bool) cells.Row
	// Mentions, if set, searches more than Text. For a criterion it searches all.
	Mentions func(query string) bool
}

// identity finds an item again in another layout.
type identity struct {
	thread model.Thread
	name   string
}

func (item *Item) identity() identity { return identity{item.Thread, item.Name} }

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

// near looks for an item outward from where it was, which is where it mostly still is.
func (r Run) near(from int, wanted identity) (int, bool) {
	for distance := range max(from+1, r.Count-from) {
		for _, at := range [2]int{from + distance, from - distance} {
			if at < 0 || at >= r.Count {
				continue
			}
			if item := r.Item(at); item.identity() == wanted {
				return at, true
			}
		}
	}
	return 0, false
}

// Sheet is a list of items. The zero value is empty.
type Sheet struct {
	cells.List
	items  Run
	height int
	// allOpen is how items stand, but for those that are toggled.
	allOpen bool
	toggled map[identity]bool
	// attended are the items that Attend has been to, with how urgent each was then.
	attended map[identity]Urgency
}

// Lay replaces the items, and keeps the cursor on the one that it was on.
func (s *Sheet) Lay(items Run, height int) {
	if was := s.Item(); s.items.Count > 0 {
		if at, found := items.near(s.Cursor(), was.identity()); found {
			s.Follow(at)
		}
	}
	s.items = items
	s.height = height
	s.redraw()
}

func (s *Sheet) redraw() {
	s.Set(s.items.Count, s.height, func(i int) cells.Row {
		item := s.items.Item(i)
		if item.DrawFolding == nil {
			return item.Draw()
		}
		return item.DrawFolding(s.isOpen(item))
	})
}

func (s *Sheet) isOpen(item Item) bool { return s.allOpen != s.toggled[item.identity()] }

func (s *Sheet) toggle(item Item) {
	if s.toggled == nil {
		s.toggled = map[identity]bool{}
	}
	s.toggled[item.identity()] = !s.toggled[item.identity()]
	s.redraw()
}

// Act moves the cursor and opens or folds items, and reports whether the action was one of those.
func (s *Sheet) Act(action keys.Action) bool {
	switch action {
	case keys.Open:
		s.toggle(s.Item())
	case keys.OpenAll:
		s.allOpen = !s.allOpen
		s.toggled = nil
		s.redraw()
	default:
		return s.Move(action)
	}
	return true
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

// Find moves to the nearest item that holds the query, and opens it if the match is folded away.
func (s *Sheet) Find(query string, direction int) bool {
	found := s.Seek(direction, s.where(func(item Item) bool {
		inText := item.Criterion == nil && cells.Matches(query, item.Text)
		return inText || item.Mentions != nil && item.Mentions(query)
	}))
	if item := s.Item(); found && !s.isOpen(item) && !s.Shows(query) {
		s.toggle(item)
	}
	return found
}
