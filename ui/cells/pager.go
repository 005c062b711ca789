package cells

import (
	"fmt"

	"parley/ui/keys"
)

// Pager scrolls through lines that are already drawn. The zero value is empty.
type Pager struct {
	lines       []string
	top, height int
	// found is the line of the last match, which near the end is not the top one.
	found int
}

// Set gives the pager its lines and height, and keeps its place.
func (p *Pager) Set(lines []string, height int) {
	p.lines, p.height = lines, max(height, 1)
	p.scrollTo(p.top)
}

func (p *Pager) scrollTo(line int) { p.top = max(min(line, len(p.lines)-p.height), 0) }

// Move carries out a movement, and reports whether the action was one.
func (p *Pager) Move(action keys.Action) bool {
	switch action {
	case keys.Down:
		p.scrollTo(p.top + 1)
	case keys.Up:
		p.scrollTo(p.top - 1)
	case keys.PageDown:
		p.scrollTo(p.top + max(p.height/2, 1))
	case keys.PageUp:
		p.scrollTo(p.top - max(p.height/2, 1))
	case keys.Top:
		p.scrollTo(0)
	case keys.Bottom:
		p.scrollTo(len(p.lines))
	default:
		return false
	}
	p.found = p.top
	return true
}

// Find scrolls to the nearest line that holds the query. Direction is as in List.Seek.
func (p *Pager) Find(query string, direction int) bool {
	at, found := seek(p.found, len(p.lines), direction, func(i int) bool { return Matches(query, Plain(p.lines[i])) })
	if found {
		p.found = at
		p.scrollTo(at - p.height/4)
	}
	return found
}

// Position is how far the view has come, such as "40%", or "" if all is in view.
func (p *Pager) Position() string {
	if len(p.lines) <= p.height {
		return ""
	}
	return fmt.Sprintf("%d%%", 100*(p.top+p.height)/len(p.lines))
}

// View returns the lines in view. The caller must not change them.
func (p *Pager) View() []string {
	end := min(p.top+p.height, len(p.lines))
	return p.lines[p.top:end:end]
}
