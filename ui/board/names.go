package board

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/theme"
)

// sharedHome returns the folder that all the contracts are in, which tells none of them apart.
func sharedHome(sources []*Source) string {
	shared, first := "", true
	for _, source := range sources {
		if source.Snapshot == nil {
			continue
		}
		for i := range source.Snapshot.Contracts {
			home := source.Snapshot.Contracts[i].Home
			if first {
				shared = home
				first = false
			}
			for shared != "" && !strings.HasPrefix(home+"/", shared+"/") {
				shared = shared[:max(strings.LastIndexByte(shared, '/'), 0)]
			}
		}
	}
	return shared
}

// shortestPrefix is the room that a project or a worktree gets, even beside a long id.
const shortestPrefix = 12

// name is what a row calls its contract, within a width. Its worktree and folder
// give way before its id does.
func (s *Screen) name(t *theme.Theme, e *Entry, width int) string {
	if e.task != nil {
		return sanitize.Line(e.Summary.Task.Unit)
	}
	id := sanitize.Line(e.Summary.ID)
	name := strings.TrimPrefix(format.Name(e.Summary), sanitize.Line(s.sharedHome)+"/")
	if name != id {
		name = cutLeft(t, name, max(width, cells.Width(t.Sign.More+"/"+id)))
	}
	prefix, room := e.Source.Prefix(t), max(width-cells.Width(name), min(shortestPrefix, width/3))
	if cells.Width(prefix) > room {
		prefix = cells.Cut(strings.TrimRight(prefix, " :"+t.Sign.Dot), room-1, t.Sign.More) + ":"
	}
	return prefix + name
}

// cutLeft keeps the end of a path, which says the most.
func cutLeft(t *theme.Theme, text string, width int) string {
	more := t.Sign.More
	if over := cells.Width(text) - width; over > 0 {
		return ansi.TruncateLeft(text, over+cells.Width(more), more)
	}
	return text
}
