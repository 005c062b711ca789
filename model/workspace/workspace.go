// Package workspace is the disk: it scans a folder, keeps versions and
// journals, and carries out decisions. The rules are package model's.
//
// Everything goes through one pipeline, the look (look.go): notice which
// journals and files changed, match files to contracts, journal what is new,
// and derive the contracts that it touched.
package workspace

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"parley/model"
	"parley/model/grouping"
	"parley/model/workspace/internal/disk"
	"parley/model/workspace/internal/scan"
	"parley/model/workspace/internal/store"
)

// ErrReadOnly refuses a write to a workspace that was opened to write nothing.
var ErrReadOnly = errors.New("the workspace is open read-only, so nothing was written")

// Options say how a workspace is opened.
type Options struct {
	// ReadOnly writes nothing, anywhere.
	ReadOnly bool
	// Create makes .parley/ on first seeing a contract. Without it, versions are
	// kept once .parley/ exists, and a decision or submission makes it.
	Create bool
	// Signers is the path of a list of signers; it overrides the user's setting.
	Signers string
	// Now is the clock; nil means the real one.
	Now func() time.Time
}

// Workspace is one watched folder. It is safe for concurrent use.
type Workspace struct {
	dir      disk.Dir
	opts     Options
	store    store.Store
	copies   store.Store
	cache    disk.Dir
	settings atomic.Pointer[settings]
	readings *readings

	// writing queues this process's decisions and submissions. It is taken before mu.
	writing sync.Mutex
	// mu guards the rest, for the length of a look.
	mu sync.Mutex
	index
	lock      sharedLock
	lastLook  time.Time
	folders   []string
	sorter    grouping.Memo
	groups    []grouping.Group
	ungrouped map[string]bool
	// names is sortedNames as last given.
	names     []string
	unsettled map[string]time.Time
	// rewritten are the unmatched files whose bytes changed, and not their heads.
	rewritten   map[string]bool
	recent      []*model.Contract
	outline     *model.Snapshot
	negotiation map[string]bool
	followers   map[*follower]bool
	// unmatched is set while files or journals have changed since they were last
	// matched up; uncached, while the index is ahead of the cache.
	unmatched, uncached bool
	madeStore           bool
	// The faults last until the step that failed next succeeds.
	configFault, saveFault, signoffFault error
}

// Open reads the config and nothing else. The folder need not exist yet.
func Open(root string, opts Options) (*Workspace, error) {
	abs, err := resolve(root)
	if err != nil {
		return nil, err
	}
	dir := disk.Dir(abs)
	if stamp := dir.Stat("."); stamp.Exists() && !stamp.Mode.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", root)
	}
	_, state, cache := UserDirs()
	w := &Workspace{
		dir: dir, opts: opts,
		store:     store.Store{Dir: dir, Base: scan.Marker, Perm: 0o777},
		copies:    store.Store{Dir: personalDir(state, abs), Base: "decisions", Perm: 0o700},
		cache:     personalDir(cache, abs),
		unsettled: map[string]time.Time{},
		rewritten: map[string]bool{},
		followers: map[*follower]bool{},
	}
	w.readings = newReadings(w.store)
	if err := w.loadSettings(); err != nil {
		return nil, err
	}
	return w, nil
}

// Root is the workspace's absolute path, with links resolved.
func (w *Workspace) Root() string { return string(w.dir) }

// Project is what scope paths and checks are relative to: the git top level, else Root.
func (w *Workspace) Project() string {
	for dir := range upward(w.Root()) {
		if disk.Dir(dir).Stat(".git").Exists() {
			return dir
		}
	}
	return w.Root()
}

// Options are those that the workspace was opened with.
func (w *Workspace) Options() Options { return w.opts }

// Initialized reports whether .parley/ exists.
func (w *Workspace) Initialized() bool { return w.store.Exists() }

// Init creates .parley/ if it is missing.
func (w *Workspace) Init() error {
	if w.opts.ReadOnly {
		return ErrReadOnly
	}
	return w.store.Prepare()
}

// ReadOnly reports whether the workspace was opened to write nothing.
func (w *Workspace) ReadOnly() bool { return w.opts.ReadOnly }

// StateDir is this workspace's folder in the user's state directory, for what
// is personal: drafts, what was last seen, consent. It may not exist yet.
func (w *Workspace) StateDir() string { return string(w.copies.Dir) }

// Refresh scans the folder, keeps what is new, and returns the outline.
func (w *Workspace) Refresh(ctx context.Context) (*model.Snapshot, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.look(&look{ctx: ctx, everything: true}); err != nil {
		return nil, err
	}
	w.saveCache()
	return w.snapshot(), nil
}

// Contract derives one contract in full, hashing its files as they are now. An
// unknown key gives a *model.UnknownError.
func (w *Workspace) Contract(key model.Key) (*model.Contract, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.judge(&look{ctx: context.Background(), judged: key, journalsQuiet: true})
}

func (w *Workspace) now() time.Time {
	if w.opts.Now != nil {
		return w.opts.Now().UTC()
	}
	return time.Now().UTC()
}
