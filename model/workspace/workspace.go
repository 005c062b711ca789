// Package workspace scans a folder, keeps versions and
// journals, and carries out decisions. The rules are package model's.
//
// A Workspace is the entry to three parts:
//
//   - The index (index.go) knows the files and journals as of the last scan. A
//     scan (scan.go) reads what changed, matches files to contracts, journals
//     what is new, and derives the contracts that it touched.
//   - A transaction (transaction.go) is one write, made under the store's lock.
//   - A watcher (watcher.go) scans whenever something may have changed.
package workspace

import (
	"context"
	"errors"
	"sync"
	"time"

	"parley/contract"
	"parley/model"
	"parley/model/config"
	"parley/model/disk"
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
	// From is the folder that a command runs in. If that is in a linked worktree
	// and the workspace in the main one, the code that counts is the linked one's.
	From string
	// Now is the clock; nil means the real one.
	Now func() time.Time
}

// Workspace is one watched folder. It is safe for concurrent use.
type Workspace struct {
	site     *site
	versions *versionCache
	index    *index
	// writing queues this process's transactions. It is taken before the index's mutex.
	writing sync.Mutex
}

// Open reads the config and nothing else. The folder need not exist yet.
func Open(root string, opts Options) (*Workspace, error) {
	s, err := openSite(root, opts)
	if err != nil {
		return nil, err
	}
	versions := newVersionCache(s)
	return &Workspace{site: s, versions: versions, index: newIndex(s, versions)}, nil
}

// Root is the workspace's absolute path, with links resolved.
func (w *Workspace) Root() string { return string(w.site.dir) }

// Project is what scope paths and checks are relative to: the top level of the
// git worktree, else Root.
func (w *Workspace) Project() string { return w.site.codeTop() }

// Options are those that the workspace was opened with.
func (w *Workspace) Options() Options { return w.site.opts }

// ReadOnly reports whether the workspace was opened to write nothing.
func (w *Workspace) ReadOnly() bool { return w.site.opts.ReadOnly }

// Config is the workspace's config as last read.
func (w *Workspace) Config() config.Config { return w.site.config() }

// User is the person's own settings.
func (w *Workspace) User() config.User { return w.site.settings.Load().user }

// StateDir is this workspace's folder in the user's state directory, for what
// is personal: drafts, what was last seen, consent. It may not exist yet.
func (w *Workspace) StateDir() string { return string(w.site.backup.Dir) }

// Initialized reports whether .parley/ exists.
func (w *Workspace) Initialized() bool { return w.site.store.Exists() }

// Init creates what is missing of .parley/, and brings its attributes for git up to date.
func (w *Workspace) Init() error {
	if w.ReadOnly() {
		return ErrReadOnly
	}
	if err := w.site.store.Prepare(); err != nil {
		return err
	}
	return w.site.store.CompleteAttributes()
}

// Refresh scans the folder, keeps what is new, and returns a snapshot.
func (w *Workspace) Refresh(ctx context.Context) (*model.Snapshot, error) {
	x := w.index
	x.lock()
	defer x.unlock()
	if err := x.scan(ctx, scanRequest{extent: wholeFolder}); err != nil {
		return nil, err
	}
	x.saveCache()
	return x.snapshot(), nil
}

// Contract derives one contract in full, hashing its files as they are now. An
// unknown key gives a *model.UnknownError.
func (w *Workspace) Contract(key model.Key) (*model.Contract, error) {
	w.index.lock()
	defer w.index.unlock()
	return w.index.loadContract(key, namedOnly)
}

// Confirm returns a contract's summary as it is now. If the proposal and the journal hash as they
// did, that is the cached one, unless decisions must be signed: nobody signs the cache.
func (w *Workspace) Confirm(s *model.Summary) (*model.Summary, error) {
	x := w.index
	x.lock()
	defer x.unlock()
	if w.site.settings.Load().trusted(s.Key) == nil && x.journals.unchanged(s.Key) && x.files.unchanged(s.Proposal) {
		return s, nil
	}
	c, err := x.loadContract(s.Key, namedOnly)
	if err != nil {
		return nil, err
	}
	return &c.Summary, nil
}

// Version returns the bytes of a stored version.
func (w *Workspace) Version(id model.VersionID) ([]byte, error) { return w.versions.bytes("", id) }

// ReadFile reads any one regular file within the limits, and writes nothing. A
// relative path starts at the current directory. The document's path is
// relative to the workspace, if the file is inside it.
func (w *Workspace) ReadFile(path string) (*contract.Document, error) {
	data, err := disk.ReadAnywhere(path, contract.MaxBytes)
	name := w.site.nameOf(path)
	if err != nil {
		return nil, &contract.Error{Path: name, Cause: disk.Cause(err)}
	}
	return readGuarded(name, data, w.index.versions.options(name, w.index.versions.roleOf(name)))
}
