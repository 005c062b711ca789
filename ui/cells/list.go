package cells

import (
	"slices"

	"parley/ui/keys"
	"parley/ui/theme"
)

// Row is one item of a List, drawn. Head stands above it, outside the cursor.
type Row struct{ Head, Body []string }

func (r Row) height() int { return len(r.Head) + len(r.Body) }

// List is a cursor over rows of any height. It draws only the rows in view, so
// its cost does not grow with their number. A viewport needs every row drawn
// first, which for 2,700 rows takes about 45 ms at each change, against 0.3 ms
// here (BenchmarkList). The zero value is empty.
type List struct {
	count, height int
	draw          func(int) Row
	drawn         map[int]Row
	cursor        int
	position
}

// position is where a view starts: skip lines into the row or block top.
type position struct{ top, skip int }

func (p position) after(other position) bool {
	return p.top > other.top || p.top == other.top && p.skip > other.skip
}

// Set gives the list its rows and height, and forgets what it has drawn. Rows
// are drawn one cell narrower than the screen: the first is the cursor's.
func (l *List) Set(count, height int, draw func(int) Row) {
	l.count = count
	l.height = max(height, 1)
	l.draw = draw
	l.drawn = map[int]Row{}
	l.Select(l.cursor)
}

// Cursor is the index of the selected row; it is 0 in an empty list.
func (l *List) Cursor() int { return l.cursor }

// Follow tells the list that the selected row has a new index, so that it can
// stay on the same line of the screen. Call it before Set.
func (l *List) Follow(index int) {
	l.top = max(l.top+index-l.cursor, 0)
	l.cursor = index
}

func (l *List) row(i int) Row {
	row, ok := l.drawn[i]
	if !ok {
		if len(l.drawn) > 8*l.height {
			clear(l.drawn)
		}
		row = l.draw(i)
		l.drawn[i] = row
	}
	return row
}

// Select moves the cursor to a row, and scrolls as little as brings it into view.
func (l *List) Select(index int) {
	index = max(min(index, l.count-1), 0)
	stays := index == l.cursor && l.cursor == l.top
	l.cursor = index
	if l.count == 0 {
		l.position = position{}
		return
	}
	switch {
	case stays:
		l.skip = min(l.skip, max(l.row(index).height()-l.height, 0))
	case index <= l.top:
		l.position = position{top: index}
	default:
		l.skip = min(l.skip, max(l.row(l.top).height()-1, 0))
		if needed := l.endingAt(index); needed.after(l.position) {
			l.position = needed
		}
	}
	l.fillBottom()
}

// endingAt returns the view whose last line is the row's last, or that starts
// with the row if it is taller than the view.
func (l *List) endingAt(index int) position {
	top, room := index, l.height-l.row(index).height()
	for room > 0 && top > 0 {
		top--
		room -= l.row(top).height()
	}
	if top == index {
		return position{top, 0}
	}
	return position{top, max(-room, 0)}
}

// fillBottom scrolls back when rows have gone and left the view half empty.
func (l *List) fillBottom() {
	room := l.height + l.skip
	for i := l.top; i < l.count && room > 0; i++ {
		room -= l.row(i).height()
	}
	if room > 0 {
		l.position = l.endingAt(l.count - 1)
	}
}

// Move carries out a movement, and reports whether the action was one.
func (l *List) Move(action keys.Action) bool {
	switch action {
	case keys.Down:
		l.step(1, 1)
	case keys.Up:
		l.step(-1, 1)
	case keys.PageDown:
		l.step(1, max(l.height/2, 1))
	case keys.PageUp:
		l.step(-1, max(l.height/2, 1))
	case keys.Top:
		l.skip = 0
		l.Select(0)
	case keys.Bottom:
		l.Select(l.count - 1)
	default:
		return false
	}
	return true
}

// step moves by about as many lines, through a row that is taller than the
// view before leaving it.
func (l *List) step(direction, lines int) {
	if l.count == 0 {
		return
	}
	if hidden := l.row(l.cursor).height() - l.height; hidden > 0 && l.top == l.cursor {
		if skip := max(min(l.skip+direction*lines, hidden), 0); skip != l.skip {
			l.skip = skip
			return
		}
	}
	to := l.cursor
	for lines > 0 && to+direction >= 0 && to+direction < l.count {
		to += direction
		lines -= max(l.row(to).height(), 1)
	}
	l.Select(to)
}

// Click selects the row on a line of the view, and reports whether it already was.
func (l *List) Click(line int) (again bool) {
	line += l.skip
	for i := l.top; i < l.count && line >= 0; i++ {
		line -= l.row(i).height()
		if line < 0 {
			again = i == l.cursor
			l.Select(i)
		}
	}
	return again
}

// Seek selects the nearest row that is wanted, going round the ends. A
// direction of 0 looks forward from the cursor's own row.
func (l *List) Seek(direction int, wanted func(int) bool) bool {
	at, found := seek(l.cursor, l.count, direction, wanted)
	if found {
		l.Select(at)
	}
	return found
}

func seek(from, count, direction int, wanted func(int) bool) (int, bool) {
	if direction == 0 {
		from--
		direction = 1
	}
	for range count {
		from = (from + direction + count) % count
		if wanted(from) {
			return from, true
		}
	}
	return 0, false
}

// View returns the lines in view.
func (l *List) View(t *theme.Theme) []string {
	lines := make([]string, 0, l.height)
	bar, skip := t.Accent.Paint(t.Sign.Cursor), l.skip
	for i := l.top; i < l.count && len(lines) < l.height; i++ {
		row := l.row(i)
		for n := skip; n < row.height() && len(lines) < l.height; n++ {
			switch {
			case n < len(row.Head):
				lines = append(lines, " "+row.Head[n])
			case i == l.cursor:
				lines = append(lines, bar+row.Body[n-len(row.Head)])
			default:
				lines = append(lines, " "+row.Body[n-len(row.Head)])
			}
		}
		skip = 0
	}
	return lines
}

// Onward selects the next wanted row below the cursor, without going round the end.
func (l *List) Onward(wanted func(int) bool) bool {
	from := l.cursor
	return l.Seek(1, func(i int) bool { return i > from && wanted(i) })
}

// Shows reports whether the selected row, as it is drawn, holds a query.
func (l *List) Shows(query string) bool {
	return slices.ContainsFunc(l.row(l.cursor).Body, func(line string) bool { return Matches(query, Plain(line)) })
}

// Scrolled reports whether anything is above the view.
func (l *List) Scrolled() bool { return l.top > 0 || l.skip > 0 }
