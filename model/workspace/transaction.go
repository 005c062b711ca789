package workspace

import (
	"context"
	"slices"
	"time"

	"parley/model"
	"parley/model/disk"
	"parley/model/workspace/internal/store"
)

// How long to wait for another process. A scan that gives up still answers.
const (
	scanLockTimeout  = 3 * time.Second
	writeLockTimeout = 20 * time.Second
)

// storeLock keeps other processes from writing. A transaction and the scans
// inside it hold it together.
type storeLock struct {
	store   store.Store
	holders int
	unlock  func()
	// madeStore is set once taking the lock has made .parley/.
	madeStore bool
}

func (l *storeLock) acquire(ctx context.Context, timeout time.Duration) (err error) {
	if !l.held() {
		existed := l.store.Exists()
		if l.unlock, err = l.store.Lock(ctx, timeout); err != nil {
			return err
		}
		l.madeStore = l.madeStore || !existed
	}
	l.holders++
	return nil
}

func (l *storeLock) release() {
	l.holders--
	if !l.held() {
		l.unlock()
	}
}

func (l *storeLock) held() bool { return l.holders > 0 }

// transaction is the index with the store's lock held, and so the right to write.
// It scans before it writes, and again afterwards.
type transaction struct{ *index }

// transact runs one write.
func (w *Workspace) transact(write func(transaction) error) error {
	if w.ReadOnly() {
		return ErrReadOnly
	}
	w.writing.Lock()
	defer w.writing.Unlock()
	w.index.lock()
	defer w.index.unlock()
	if err := w.index.storeLock.acquire(context.Background(), writeLockTimeout); err != nil {
		return err
	}
	defer w.index.storeLock.release()
	return write(transaction{w.index})
}

func (t transaction) rescan(extent extent, paths ...string) error {
	return t.scan(context.Background(), scanRequest{extent: extent, paths: paths})
}

// commit makes one event durable, or leaves no trace of it.
func (t transaction) commit(key model.Key, event model.Event) error {
	if err := t.journals.save(key, disk.Lazy); err != nil {
		return err
	}
	how := disk.Lazy
	if event.Decision != nil || event.Archive != nil {
		how = disk.Synced
		if err := t.syncVersions(key, event); err != nil {
			return err
		}
	}
	j := t.journals.get(key)
	before := j.Journal
	if err := t.journals.add(key, event); err != nil {
		return err
	}
	err := t.site.settings.Load().wouldCount(key, j.Events[len(j.Events)-1])
	if err == nil {
		err = t.journals.save(key, how)
	}
	if err != nil {
		t.journals.rollBack(key, before)
		return err
	}
	if event.Decision != nil {
		t.backups.save(key)
	}
	return nil
}

// syncVersions makes durable what a decision rests on: the versions since the
// last one, and the files as they are now, which mends any that the store lost.
func (t transaction) syncVersions(key model.Key, decision model.Event) error {
	events := t.journals.get(key).Events
	since := len(events)
	for since > 0 && events[since-1].Decision == nil {
		since--
	}
	ids := versionsOf(append(slices.Clone(events[since:]), decision))
	for _, v := range t.journals.records[key].Index.Held {
		// Asking for a version that the store lacks holds the file's own bytes, ready to be stored.
		if _, err := t.versions.bytes(v.Path, v.Version); err == nil && !slices.Contains(ids, v.Version) {
			ids = append(ids, v.Version)
		}
	}
	if err := t.versions.store(ids); err != nil {
		return err
	}
	return t.site.store.SyncVersions(ids)
}
