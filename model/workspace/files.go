package workspace

import (
	"context"
	"iter"
	"maps"
	"path"
	"slices"
	"time"

	"parley/contract"
	"parley/model"
	"parley/model/disk"
	"parley/model/workspace/internal/scan"
)

// readBatch is how many files are read between reports of progress.
const readBatch = 256

// maxFiles is a variable so that tests need not write as many.
var maxFiles = scan.MaxFiles

// fileSet is the workspace's files as last read.
type fileSet struct {
	site     *site
	versions *versionCache
	dirty    *dirtyFlags
	// held lists the files that contracts have.
	held iter.Seq[string]

	byPath map[string]*file
	// folders, refused and unfollowed are those of the last walk, as in scan.Tree.
	folders             []string
	refused, unfollowed map[string]string
	// missed says why the last walk did not reach each of the contracts' files that it left out.
	missed map[string]string
	// ahead is a walk that was made for the next refresh.
	ahead *walk
	// unsettled says since when each contract's file has been missing or unreadable,
	// for as long as it may only be in the middle of being written.
	unsettled map[string]time.Time
	// rewritten are the files with new bytes under the same heads, until they are matched.
	rewritten map[string]bool
	// touched are the proposals and reviews that were saved again with the same bytes, until they are derived.
	touched map[string]bool
	// readMany is set by a refresh that had many files to read.
	readMany bool
	groups   groupCache
}

func newFileSet(s *site, versions *versionCache, dirty *dirtyFlags, held iter.Seq[string]) *fileSet {
	return &fileSet{
		site: s, versions: versions, dirty: dirty, held: held,
		byPath: map[string]*file{}, unsettled: map[string]time.Time{}, rewritten: map[string]bool{},
		touched: map[string]bool{},
	}
}

// forget has every file read again.
func (s *fileSet) forget() {
	s.byPath = map[string]*file{}
	s.regroup()
}

func (s *fileSet) regroup() {
	s.groups.sorted = nil
	s.dirty.unmatched = true
}

func (s *fileSet) settled() bool { return len(s.unsettled) == 0 }

func (s *fileSet) anyParts() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(s.byPath)), (*file).hasParts)
}

// refresh reads the files whose stamps have changed, and the hashed ones in any case.
func (s *fileSet) refresh(ctx context.Context, req scanRequest, hashed []fileVersion, by caller) error {
	suspects, taken := s.suspects(req, hashed)
	many := len(suspects) > readBatch
	if many {
		s.readMany = true
		s.versions.allow(textInScan)
	}
	found := make([]*file, len(suspects))
	for from := 0; from < len(suspects); from += readBatch {
		if err := ctx.Err(); err != nil {
			return err
		}
		if many {
			// Reading is half the work, and deriving the other.
			by.progress(func() *model.Snapshot {
				return &model.Snapshot{Unread: len(suspects) - from/2, Total: len(suspects)}
			})
		}
		disk.InParallel(min(readBatch, len(suspects)-from), func(i int) {
			found[from+i] = s.read(suspects[from+i], taken)
		})
	}
	s.update(suspects, found, by.settleTime())
	return nil
}

// update takes in what was found under each entry's name.
func (s *fileSet) update(entries []disk.Entry, found []*file, settleTime time.Duration) {
	underNewName := map[model.VersionID]bool{}
	for i, f := range found {
		if f.hasParts() && s.byPath[entries[i].Name] == nil {
			underNewName[f.Version] = true
		}
	}
	for i, f := range found {
		name := entries[i].Name
		old := s.byPath[name]
		lost := old.hasParts() && !f.hasParts() && !underNewName[old.Version]
		if lost && s.unsettledFor(name) < settleTime {
			continue
		}
		delete(s.unsettled, name)
		s.replace(name, f)
	}
}

func (s *fileSet) unsettledFor(name string) time.Duration {
	if _, known := s.unsettled[name]; !known {
		s.unsettled[name] = time.Now()
	}
	return time.Since(s.unsettled[name])
}

// replace puts a file, or nil for none, under a name, and marks what that outdates.
func (s *fileSet) replace(name string, now *file) {
	old := s.byPath[name]
	if now == nil {
		delete(s.byPath, name)
	} else {
		s.byPath[name] = now
	}
	switch {
	case old == nil && now == nil:
		return
	case old != nil && now.has(old.Version) && old.Reason == now.Reason:
		s.dirty.uncached = s.dirty.uncached || old.Stat != now.Stat
		if old.Stat.Stamp.Modified != now.Stat.Stamp.Modified {
			s.touch(name, now)
		}
		return
	// Even a file with no parts may mark a tool's layout, or be context to a contract.
	case old == nil, now == nil, old.Refused != now.Refused, old.Settled != "", !slices.Equal(old.Heads, now.Heads):
		s.regroup()
	case now.hasParts():
		s.rewritten[name] = true
	default:
		s.dirty.unmatched = true
	}
	s.dirty.changed()
}

// touch marks what a file's new time outdates, when its bytes are the same.
func (s *fileSet) touch(name string, f *file) {
	switch {
	case f.Refused:
		s.dirty.unmatched = true
	case f.hasRole(contract.RoleReview), f.hasRole(contract.RoleProposal):
		s.touched[name] = true
	}
}

func (s *fileSet) anyTouched(files []fileVersion) bool {
	return len(s.touched) > 0 && slices.ContainsFunc(files, func(v fileVersion) bool { return s.touched[v.Path] })
}

// written returns a file's time, or zero.
func (s *fileSet) written(name string) time.Time {
	if f := s.byPath[name]; f != nil {
		return f.Stat.Stamp.ModTime()
	}
	return time.Time{}
}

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

// suspects returns the files that must be read, or that have gone, and a moment
// before their stamps were taken.
func (s *fileSet) suspects(req scanRequest, hashed []fileVersion) ([]disk.Entry, time.Time) {
	forced := map[string]bool{}
	for name := range s.unsettled {
		forced[name] = true
	}
	for _, v := range hashed {
		forced[v.Path] = true
	}
	for _, name := range req.paths {
		forced[name] = true
	}
	if req.extent == wholeFolder {
		return s.suspectsOfWalk(forced)
	}
	var suspects []disk.Entry
	taken := time.Now()
	for name := range forced {
		if s.byPath[name] != nil || slices.Contains(req.paths, name) && !s.site.config().Ignored(name) {
			suspects = append(suspects, disk.Entry{Name: name, Stamp: s.site.dir.Stat(name)})
		}
	}
	return suspects, taken
}

// walk is a listing of the workspace, and the moment before it began.
type walk struct {
	scan.Tree
	started time.Time
}

func (s *fileSet) walkAhead() {
	started := time.Now()
	s.ahead = &walk{scan.Walk(s.site.dir, maxFiles, s.site.config().Ignored, s.site.project), started}
	s.site.links.Store(&s.ahead.Links)
}

func (s *fileSet) suspectsOfWalk(forced map[string]bool) ([]disk.Entry, time.Time) {
	if s.ahead == nil {
		s.walkAhead()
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
	var suspects []disk.Entry
	known := 0
	for _, e := range tree.Files {
		old := s.byPath[e.Name]
		if old != nil {
			known++
		}
		if old == nil || !old.Stat.unchanged(e.Stamp) || forced[e.Name] {
			suspects = append(suspects, e)
		}
	}
	if known < len(s.byPath) {
		gone := maps.Clone(s.byPath)
		for _, e := range tree.Files {
			delete(gone, e.Name)
		}
		for name := range gone {
			suspects = append(suspects, disk.Entry{Name: name})
		}
	}
	maps.DeleteFunc(s.unsettled, func(name string, _ time.Time) bool { return s.byPath[name] == nil })
	return suspects, tree.started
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

// unreadable reports whether a contract's file is there but can no longer be
// read as one. The contract keeps its last good reading.
func (s *fileSet) unreadable(v fileVersion) bool {
	f := s.byPath[v.Path]
	if f == nil || f.hasParts() {
		return false
	}
	if f.Refused || f.Version == v.Version {
		return f.Refused
	}
	// If the last version has no parts either, it is the reading that has changed.
	last, err := s.versions.document(v)
	return err != nil || len(last.Parts) > 0
}
