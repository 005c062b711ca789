package workspace

import (
	"context"
	"path"
	"time"

	"parley/model/workspace/internal/disk"
	"parley/model/workspace/internal/store"
)

// How long to wait for another process. A look that gives up still answers.
const (
	lookPatience  = 3 * time.Second
	writePatience = 20 * time.Second
)

// sharedLock is the store's lock, which all steps of one write share.
type sharedLock struct {
	holders int
	unlock  func()
}

// acquire takes the store's lock, making .parley/ if need be. Both it and
// release need mu.
func (w *Workspace) acquire(ctx context.Context, patience time.Duration) (release func(), err error) {
	if w.lock.holders == 0 {
		existed := w.store.Exists()
		if w.lock.unlock, err = w.store.Lock(ctx, patience); err != nil {
			return nil, err
		}
		w.madeStore = w.madeStore || !existed
	}
	w.lock.holders++
	return func() {
		if w.lock.holders--; w.lock.holders == 0 {
			w.lock.unlock()
		}
	}, nil
}

// exclusively runs a write with mu and the store's lock held.
func (w *Workspace) exclusively(write func() error) error {
	if w.opts.ReadOnly {
		return ErrReadOnly
	}
	w.writing.Lock()
	defer w.writing.Unlock()
	w.mu.Lock()
	defer w.mu.Unlock()
	release, err := w.acquire(context.Background(), writePatience)
	if err != nil {
		return err
	}
	defer release()
	return write()
}

// write replaces a file of the workspace durably, making its folder if need be.
func (w *Workspace) write(name string, data []byte) error {
	err := w.dir.MakeFolder(path.Dir(name), 0o777)
	if err == nil {
		err = w.dir.Replace(name, data, disk.Synced)
	}
	if err != nil {
		return &store.Error{Verb: "write", Path: name, Err: err}
	}
	return nil
}
