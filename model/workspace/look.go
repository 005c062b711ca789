package workspace

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"parley/model"
	"parley/model/workspace/internal/scan"
)

const (
	// How long a contract's file may be missing or unreadable before that counts.
	// A command waits this out; a watcher carries on and comes back.
	commandSettle = 60 * time.Millisecond
	watcherSettle = 400 * time.Millisecond
	settleStep    = 10 * time.Millisecond
)

// look is one pass over the disk: what to examine, and what it has to hand.
type look struct {
	ctx context.Context
	// everything walks the whole folder; otherwise only paths are examined.
	everything bool
	paths      []string
	// journalsQuiet leaves all journals but the judged one unexamined, unless
	// there turns out to be something to write.
	journalsQuiet bool
	// judged is a contract whose files and journal are hashed whatever their
	// stamps say, and which is derived in full.
	judged model.Key
	// progress is set by a watcher, and is given partial snapshots.
	progress func(*model.Snapshot)

	// first is set on the first look that anyone takes at the workspace.
	first bool
	// large is set once it has had many files to read.
	large bool
	// walked is a walk that was made while the cache was loading.
	walked *walk
	// journals holds what has been parsed, by model.Key.
	journals sync.Map
	// conflicted are the contracts whose sign-off files hold a merge's markers.
	conflicted []*model.Contract
}

// look brings the index up to date. Faults of the disk become notices; the
// error is the context's.
func (w *Workspace) look(l *look) error {
	started := time.Now()
	w.prepare(l)
	defer w.tidy()
	if err := w.observe(l); err != nil {
		return err
	}
	l.first = w.lastLook.IsZero() && len(w.Records) == 0
	changes := w.match(l)
	if w.mustWrite(l, changes) {
		if l.progress != nil { // A command may be git's own hook, which git is waiting for.
			w.awaitGit(l.ctx)
		}
		unlock, err := w.acquire(l.ctx, lookPatience)
		if w.saveFault = err; err == nil {
			defer unlock()
			// Whoever wrote meanwhile may have seen later versions than we did.
			if w.readJournals(l) {
				l.everything, w.unmatched = true, true
				if err := w.observe(l); err != nil {
					return err
				}
				changes = w.match(l)
			}
		}
	}
	w.recall(l, changes)
	if err := w.settle(l, changes); err != nil {
		return err
	}
	w.mendSignoffs(l)
	w.lastLook = started
	return nil
}

// prepare reads the settings, and starts afresh if they have changed.
func (w *Workspace) prepare(l *look) {
	w.configFault = w.reloadSettings()
	basis := program() + w.settings.Load().id()
	switch {
	case w.basis == "":
		// Decoding and walking take about as long as each other.
		var walking sync.WaitGroup
		walking.Go(func() { l.walked = w.walk() })
		go warmReader()
		var cached bool
		w.index, cached = w.loadCache(basis)
		walking.Wait()
		w.unmatched = !cached
	case w.basis != basis:
		w.basis, w.Files, w.groups, w.unmatched = basis, fileTable{}, nil, true
		w.readings.forget()
		for _, r := range w.Records {
			r.stale = true
		}
	}
	l.everything = l.everything || w.unmatched || w.lastLook.IsZero()
}

// observe reads what has changed. Journals come first: if they are the same
// once the lock is held, then no one has journalled a later sight than ours.
func (w *Workspace) observe(l *look) error {
	if (l.everything || !l.journalsQuiet || !w.judgedJournalHolds(l)) && w.readJournals(l) {
		l.everything, w.unmatched = true, true
	}
	for {
		if err := w.readFiles(l); err != nil {
			return err
		}
		if len(w.unsettled) == 0 || l.progress != nil {
			break
		}
		time.Sleep(settleStep)
	}
	if l.everything {
		w.checkVersions()
	}
	return nil
}

// mustWrite reports whether there is something to save, and leave to save it.
// What failed to save is tried again at polls only: the attempt is itself an event.
func (w *Workspace) mustWrite(l *look, changes map[model.Key]*change) bool {
	if w.opts.ReadOnly || len(changes) == 0 && (!l.everything || !w.anyUnsaved()) {
		return false
	}
	// A folder that is being deleted is not made again just to say so.
	return w.store.Exists() ||
		w.opts.Create && len(w.unsettled) == 0 && slices.ContainsFunc(slices.Collect(maps.Values(w.Files)), (*file).hasParts)
}

func (w *Workspace) anyUnsaved() bool {
	for _, r := range w.Records {
		if len(r.unsaved) > 0 {
			return true
		}
	}
	return false
}

func (w *Workspace) tidy() {
	if !w.anyUnsaved() {
		w.readings.release()
		w.saveFault = nil
	}
	w.readings.allow(textAtRest)
}

// touch says that the index has changed.
func (w *Workspace) touch() {
	w.outline, w.negotiation, w.uncached = nil, nil, true
	// A change that this look uses up is one that each watcher must still report.
	for f := range w.followers {
		if !f.looking {
			f.watcher.Wake()
		}
	}
}

// walk is a scan and the moment before it began.
type walk struct {
	scan.Tree
	started time.Time
}

func (w *Workspace) walk() *walk {
	started := time.Now()
	return &walk{scan.Walk(w.dir, scan.MaxFiles, w.Config().Ignored), started}
}
