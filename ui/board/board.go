// Package board is the screen that lists the contracts of one or more
// workspaces, those that wait for the person first. It makes no decision.
package board

import (
	"slices"

	"parley/model"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/sheet"
	"parley/ui/uistate"
)

// Ref names a contract among several workspaces. The zero value names none.
type Ref struct {
	Source *Source
	Key    model.Key
}

// Entry is one row: a contract, a file that is in none, or a fold of such files.
type Entry struct {
	Ref
	Summary *model.Summary
	File    *model.OtherFile
	// fold holds the files that one line stands for.
	fold []Entry
	task *model.BreakdownTask
	// attention says why it waits; checking is set until git has had its say.
	attention model.Attention
	checking  bool
	// heading is set on the first entry of a section.
	heading   string
	breakdown *model.Breakdown
}

// Screen is the Board.
type Screen struct {
	// Dir is the folder as the person gave it, or the names of several projects.
	Dir string

	list    sheet.Sheet
	env     screen.Env
	sources []*Source
	order   Order
	filter  filter
	query   string
	memory  *uistate.Memory
	// unfolded is set while the other files are listed.
	unfolded bool
	// shown are the notices that need be read only once and have been drawn, and read those that are gone.
	shown, read []model.Notice

	entries    []Entry
	sharedHome string
	// notices is how many items stand above the entries.
	notices int
	waiting int
	total   int
	anyNew  bool
	// moved is set once the person has put the cursor somewhere.
	moved bool
}

// New returns a Board in the order that the person last chose.
func New(memory *uistate.Memory) *Screen {
	return &Screen{memory: memory, order: Order(memory.Place().Sort)}
}

// Leave lets go of the notices that have now been read.
func (s *Screen) Leave() {
	s.read = append(s.read, s.shown...)
	s.shown = nil
}

// News lists the contracts in which something happened since the person last looked, in the Board's order.
func (s *Screen) News() []Entry {
	return slices.DeleteFunc(slices.Clone(s.entries), func(e Entry) bool { return !s.isNew(e.Summary) })
}

func (s *Screen) isNew(c *model.Summary) bool {
	return c != nil && !c.FirstSight.Untouched && !c.Earlier && c.News > s.memory.Looked(c.Key)
}

// Arrange lists the sources' contracts afresh.
func (s *Screen) Arrange(sources []*Source) {
	s.sources = sources
	s.arrange()
	if s.env.Theme != nil {
		s.layOut()
	}
}

// Show draws the list for a size.
func (s *Screen) Show(env screen.Env) {
	s.env = env
	s.layOut()
}

// Entry returns the entry under the cursor, or the zero one.
func (s *Screen) Entry() Entry {
	if at := s.list.Cursor() - s.notices; at >= 0 && at < len(s.entries) {
		return s.entries[at]
	}
	return Entry{}
}

// Selected returns the contract under the cursor. On a file it has only the source.
func (s *Screen) Selected() Ref {
	return s.Entry().Ref
}

// Select puts the cursor on a contract, and reports whether it is listed.
func (s *Screen) Select(ref Ref) bool {
	at := s.index(ref)
	if at >= 0 {
		s.moved = true
		s.list.Select(at + s.notices)
	}
	return at >= 0
}

func (s *Screen) index(ref Ref) int {
	return slices.IndexFunc(s.entries, func(e Entry) bool { return e.Summary != nil && e.Ref == ref })
}

// Waiting counts the contracts that wait for the person; Total, all of them.
func (s *Screen) Waiting() int { return s.waiting }

// Total counts the contracts, whatever the filter hides.
func (s *Screen) Total() int { return s.total }

// Neighbour returns the contract before or after one, going round the ends, or
// the zero Ref. If waiting is set, only those that wait for the person count.
func (s *Screen) Neighbour(of Ref, direction int, waiting bool) Ref {
	at, count := s.index(of), len(s.entries)
	for range count {
		at = (at + direction + 2*count) % count
		e := &s.entries[at]
		isOther := e.Summary != nil && e.Ref != of
		if isOther && (!waiting || e.Summary.Waits()) {
			return e.Ref
		}
	}
	return Ref{}
}

// Act moves the cursor, and opens the menus.
func (s *Screen) Act(action keys.Action) bool {
	switch action {
	case keys.Filter:
		s.env.Host.Open(s.filterMenu())
	case keys.Open, keys.Right:
		if file := s.Entry().File; file != nil && file.Link {
			s.env.Host.Refuse(file.Path + " is " + file.Reason)
			return true
		}
		return s.toggleFold()
	case keys.Sort:
		s.env.Host.Open(s.sortMenu())
	default:
		if !s.list.Move(action) {
			return false
		}
		s.moved = true
		if action == keys.Top {
			s.list.Select(s.notices)
		}
	}
	return true
}

// Find narrows the Board to the entries that hold the query.
func (s *Screen) Find(query string, direction int) bool {
	if query == s.query && direction != 0 {
		s.list.Seek(direction, func(i int) bool { return i >= s.notices })
	} else {
		s.query = query
		s.Arrange(s.sources)
	}
	return len(s.entries) > 0
}

// Focus returns the entry under the cursor, for copying.
func (s *Screen) Focus() screen.Focus { return s.list.Focus() }

// Point selects the row on a line, and reports whether it already was.
func (s *Screen) Point(y int) bool {
	s.moved = true
	return s.list.Click(y)
}

// View draws the rows in view, or what Parley is waiting for.
func (s *Screen) View() []string {
	if len(s.entries) == 0 || s.total == 0 {
		rows := s.list.View(s.env.Theme)
		return append(rows, s.drawEmpty(s.env.Height-len(rows))...)
	}
	return s.list.View(s.env.Theme)
}

// Hints are the keys that matter on the row under the cursor.
func (s *Screen) Hints() []keys.Action {
	switch e := s.Entry(); {
	case e.File != nil && !e.File.Link:
		return []keys.Action{keys.Open, keys.Place, keys.Search, keys.Menu}
	case e.fold != nil:
		return []keys.Action{keys.Open, keys.Search, keys.Menu, keys.Quit}
	case e.task != nil:
		return []keys.Action{
			keys.Open, keys.ApproveBreakdown, keys.Next, keys.Search, keys.Filter, keys.Sort, keys.Menu,
		}
	case e.Summary == nil:
		return []keys.Action{keys.Menu, keys.Quit}
	}
	hints := []keys.Action{keys.Open, keys.Next}
	if s.anyNew {
		hints = append(hints, keys.Digest)
	}
	return append(hints, keys.Search, keys.Filter, keys.Sort, keys.Stats, keys.Menu, keys.Quit)
}
