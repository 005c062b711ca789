package workspace

import (
	"sync"
	"time"

	"parley/model"
	"parley/model/disk"
)

// index is what the last scan found. It is all derived, so it can be cached
// between processes and thrown away at any time. Its methods, and those of its
// parts, are called between lock and unlock.
type index struct {
	site     *site
	versions *versionCache
	// home is set on a worktree that is shown beside another workspace.
	home *index

	mu        sync.Mutex
	files     *fileSet
	specs     *specSet
	journals  *journalSet
	backups   *backupSet
	worktrees *worktreeSet
	signoffs  *signoffWriter
	storeLock storeLock
	dirty     *dirtyFlags
	watchers  map[*watcher]bool

	// basis names the program and the settings that the rest was derived with.
	basis    string
	lastScan time.Time
	// recent holds the contracts last derived, in full.
	recent []*model.Contract
	views  views
	// The faults last until the step that failed next succeeds.
	configFault, saveFault error
}

func newIndex(s *site, versions *versionCache) *index {
	dirty := &dirtyFlags{}
	journals := newJournalSet(s, versions, dirty)
	files := newFileSet(s, versions, dirty, journals.heldPaths)
	return &index{
		site: s, versions: versions, dirty: dirty, journals: journals, files: files,
		specs:     &specSet{site: s, files: files, dirty: dirty, byPath: map[string]*specFile{}},
		backups:   newBackupSet(s, journals, dirty),
		worktrees: &worktreeSet{site: s, journals: journals, dirty: dirty, byKey: map[model.Key]worktreeCopies{}},
		signoffs:  &signoffWriter{site: s},
		storeLock: storeLock{store: s.store},
		watchers:  map[*watcher]bool{},
	}
}

func (x *index) lock() { x.mu.Lock() }

// unlock wakes each watcher that has yet to report a change. It would not find
// one by itself that another caller's scan has used up.
func (x *index) unlock() {
	for w := range x.watchers {
		if w.reported != x.dirty.revision {
			w.events.Wake()
		}
	}
	x.mu.Unlock()
}

// dirtyFlags is how the index's parts say what their changes have put out of date.
type dirtyFlags struct {
	// revision counts the changes that a snapshot could show.
	revision int
	// unmatched is set until files and journals are next matched up in full.
	unmatched bool
	// uncached is set while the index is ahead of the cache.
	uncached bool
}

func (d *dirtyFlags) changed() {
	d.revision++
	d.uncached = true
}

// statCache is a file's stamp when it was last read.
type statCache struct {
	Stamp disk.Stamp
	// Racy is set when the file could change again and keep this stamp.
	Racy bool
}

func cacheStat(stamp disk.Stamp, taken time.Time) statCache {
	return statCache{stamp, stamp.Racy(taken)}
}

// unchanged reports whether a file that now has this stamp need not be read again.
func (s statCache) unchanged(now disk.Stamp) bool { return s.Stamp == now && !s.Racy }
