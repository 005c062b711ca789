package cells

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/viewport"

	"parley/ui/keys"
)

// Pager is a viewport that can be searched, and moves by the person's keys. The zero value is empty.
type Pager struct {
	view  viewport.Model
	lines []string
	// found is the line of the last match, which near the end is not the top one.
	found int
}

// Set gives the pager its lines, which already fit the width, and keeps its place.
func (p *Pager) Set(lines []string, height int) {
	p.view.Height = min(max(height, 1), len(lines))
	if !slices.Equal(lines, p.lines) {
		p.lines = lines
		p.view.SetContent(strings.Join(lines, "\n"))
	}
	p.view.SetYOffset(p.view.YOffset)
}

// Move carries out a movement, and reports whether the action was one.
func (p *Pager) Move(action keys.Action) bool {
	switch action {
	case keys.Down:
		p.view.ScrollDown(1)
	case keys.Up:
		p.view.ScrollUp(1)
	case keys.PageDown:
		p.view.ScrollDown(max(p.view.Height/2, 1))
	case keys.PageUp:
		p.view.ScrollUp(max(p.view.Height/2, 1))
	case keys.Top:
		p.view.GotoTop()
	case keys.Bottom:
		p.view.GotoBottom()
	default:
		return false
	}
	p.found = p.view.YOffset
	return true
}

// Find scrolls to the nearest line that holds the query. Direction is as in List.Seek.
func (p *Pager) Find(query string, direction int) bool {
	at, found := seek(p.found, len(p.lines), direction, func(i int) bool { return Matches(query, Plain(p.lines[i])) })
	if found {
		p.found = at
		p.view.SetYOffset(at - p.view.Height/4)
	}
	return found
}

// Position is how far the view has come, such as "40%", or "" if all is in view.
func (p *Pager) Position() string {
	if len(p.lines) <= p.view.Height {
		return ""
	}
	return fmt.Sprintf("%d%%", 100*(p.view.YOffset+p.view.Height)/len(p.lines))
}

// View returns the lines in view.
func (p *Pager) View() []string {
	if len(p.lines) == 0 {
		return nil
	}
	lines := strings.Split(p.view.View(), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return lines
}
