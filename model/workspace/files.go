package workspace

import (
	"context"
	"iter"
	"maps"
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
	// missingSince says since when each contract's file has been missing or unreadable,
	// for as long as it may only be in the middle of being written.
	missingSince map[string]time.Time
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
		byPath: map[string]*file{}, missingSince: map[string]time.Time{}, rewritten: map[string]bool{},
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

func (s *fileSet) noneMissing() bool { return len(s.missingSince) == 0 }

func (s *fileSet) anyParts() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(s.byPath)), (*file).hasParts)
}

// refresh reads the files whose stamps have changed, and the hashed ones in any case.
func (s *fileSet) refresh(ctx context.Context, req scanRequest, hashed []fileVersion, by caller) error {
	entries, taken := s.filesToRead(req, hashed)
	many := len(entries) > readBatch
	if many {
		s.readMany = true
		s.versions.setLimit(textInScan)
	}
	found := make([]*file, len(entries))
	for from := 0; from < len(entries); from += readBatch {
		if err := ctx.Err(); err != nil {
			return err
		}
		if many {
			// Reading is half the work, and deriving the other.
			by.progress(func() *model.Snapshot {
				return &model.Snapshot{Unread: len(entries) - from/2, Total: len(entries)}
			})
		}
		disk.InParallel(min(readBatch, len(entries)-from), func(i int) {
			found[from+i] = s.read(entries[from+i], taken)
		})
	}
	s.update(entries, found, by.gracePeriod())
	return nil
}

// update takes in what was found under each entry's name.
func (s *fileSet) update(entries []disk.Entry, found []*file, gracePeriod time.Duration) {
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
		if lost && s.missingFor(name) < gracePeriod {
			continue
		}
		delete(s.missingSince, name)
		s.replace(name, f)
	}
}

func (s *fileSet) missingFor(name string) time.Duration {
	if _, known := s.missingSince[name]; !known {
		s.missingSince[name] = time.Now()
	}
	return time.Since(s.missingSince[name])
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
	case old == nil, now == nil, old.Refused != now.Refused, old.FolderRole != "", !slices.Equal(old.Heads, now.Heads):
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

// unchanged hashes a file, and reports whether it is the version last read.
func (s *fileSet) unchanged(name string) bool {
	data, err := s.site.read(name, contract.MaxBytes)
	return err == nil && s.byPath[name].has(model.VersionOf(data))
}

// written returns a file's time, or zero.
func (s *fileSet) written(name string) time.Time {
	if f := s.byPath[name]; f != nil {
		return f.Stat.Stamp.ModTime()
	}
	return time.Time{}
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
