package workspace

import (
	"maps"
	"path"
	"slices"
	"time"

	"parley/model/disk"
	"parley/model/workspace/internal/scan"
)

// canExamine reports whether these paths can be read without a walk, which alone
// can tell whether a new folder, or a file near a limit, counts.
func (s *fileSet) canExamine(paths []string) bool {
	complete := len(s.refused) == 0 && len(s.byPath) < maxFiles
	for _, name := range paths {
		isFile := scan.Wanted(path.Base(name)) && !s.site.dir.Stat(name).Mode.IsDir()
		if !complete || !isFile || !slices.Contains(s.folders, path.Dir(name)) {
			return false
		}
	}
	return true
}

// filesToRead returns the files that must be read, or that have gone, and a moment
// before their stamps were taken.
func (s *fileSet) filesToRead(req scanRequest, hashed []fileVersion) ([]disk.Entry, time.Time) {
	forced := map[string]bool{}
	for name := range s.missingSince {
		forced[name] = true
	}
	for _, v := range hashed {
		forced[v.Path] = true
	}
	for _, name := range req.paths {
		forced[name] = true
	}
	if req.extent == wholeFolder {
		return s.filesToReadInWalk(forced)
	}
	var entries []disk.Entry
	taken := time.Now()
	for name := range forced {
		if s.byPath[name] != nil || slices.Contains(req.paths, name) && !s.site.config().Ignored(name) {
			entries = append(entries, disk.Entry{Name: name, Stamp: s.site.dir.Stat(name)})
		}
	}
	return entries, taken
}

// walk is a listing of the workspace, and the moment before it began.
type walk struct {
	scan.Tree
	started time.Time
}

func (s *fileSet) walkAhead(known scan.Memory) {
	started := time.Now()
	s.ahead = &walk{scan.Walk(s.site.dir, maxFiles, s.site.config().Ignored, s.site.project, known), started}
	s.site.links.Store(&s.ahead.Links)
}

func (s *fileSet) filesToReadInWalk(forced map[string]bool) ([]disk.Entry, time.Time) {
	if s.ahead == nil {
		s.walkAhead(nil)
	}
	tree := s.ahead
	s.ahead = nil
	s.folders = tree.Folders
	if !maps.Equal(s.refused, tree.Refused) || !maps.Equal(s.unfollowed, tree.Unfollowed) {
		s.refused = tree.Refused
		s.unfollowed = tree.Unfollowed
		s.dirty.changed()
	}
	s.addMissed(tree, forced)
	var entries []disk.Entry
	known := 0
	for _, e := range tree.Files {
		old := s.byPath[e.Name]
		if old != nil {
			known++
		}
		if old == nil || !old.Stat.unchanged(e.Stamp) || forced[e.Name] {
			entries = append(entries, e)
		}
	}
	if known < len(s.byPath) {
		gone := maps.Clone(s.byPath)
		for _, e := range tree.Files {
			delete(gone, e.Name)
		}
		for name := range gone {
			entries = append(entries, disk.Entry{Name: name})
		}
	}
	maps.DeleteFunc(s.missingSince, func(name string, _ time.Time) bool { return s.byPath[name] == nil })
	return entries, tree.started
}

// addMissed adds to a walk the contracts' files that it could not reach, so that
// they are refused with the cause and not taken for deleted.
func (s *fileSet) addMissed(tree *walk, forced map[string]bool) {
	s.missed = nil
	if len(tree.Refused) == 0 {
		return
	}
	listed := make(map[string]bool, len(tree.Files))
	for _, e := range tree.Files {
		listed[e.Name] = true
	}
	s.missed = map[string]string{}
	for name := range s.held {
		if listed[name] || s.site.config().Ignored(name) {
			continue
		}
		if why := tree.WhyMissed(s.site.dir, name); why != "" {
			s.missed[name] = why
			listed[name] = true
			forced[name] = true
			tree.Files = append(tree.Files, disk.Entry{Name: name})
		}
	}
}
