package board

import (
	"slices"

	"parley/model"
	"parley/model/sanitize"
	"parley/model/workspace"
	"parley/ui/theme"
)

// Source is one workspace as last seen.
type Source struct {
	Workspace *workspace.Workspace
	// Project names it among several, and is empty where there is one.
	Project string
	// Branch is set on the same folder in another worktree.
	Branch string
	// Snapshot is nil until the first one comes.
	Snapshot *model.Snapshot
	// Checked holds what git was last asked about the waiting contracts. An entry
	// with no revision is waiting for its first answer.
	Checked map[model.Key]Checked
}

// Checked is a contract's attention, with what git has against one revision of it.
type Checked struct {
	Revision  string
	Attention model.Attention
}

// Prefix is what stands before the names of its contracts and files.
func (s *Source) Prefix(t *theme.Theme) string {
	prefix := ""
	if s.Project != "" {
		prefix = s.Project + " " + t.Sign.Dot + " "
	}
	if s.Branch != "" {
		prefix += s.Branch + ":"
	}
	return sanitize.Line(prefix)
}

// Attention says why a contract waits, and whether git has yet to add to that.
func (s *Source) Attention(c *model.Summary) (attention model.Attention, pending bool) {
	checked, asked := s.Checked[c.Key]
	if checked.Revision == c.Revision {
		return checked.Attention, false
	}
	return c.Attention, asked
}

// reading reports whether any source's first scan is still under way.
func reading(sources []*Source) bool {
	return slices.ContainsFunc(sources, func(s *Source) bool { return s.Snapshot == nil || s.Snapshot.Unread > 0 })
}
