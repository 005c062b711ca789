package workspace

import (
	"context"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"parley/model"
	"parley/model/disk"
	"parley/model/watch"
	"parley/model/workspace/internal/scan"
)

// retryAfter is how soon a watcher returns to a scan that left something open.
const retryAfter = 50 * time.Millisecond

// Watch sends a snapshot at once, partial ones during a long first scan, and
// one after each change. A slow receiver gets only the latest. The channel
// closes when ctx ends. Faults arrive as the snapshot's notices.
func (w *Workspace) Watch(ctx context.Context) <-chan *model.Snapshot {
	watcher := &watcher{site: w.site, index: w.index, out: make(chan *model.Snapshot, 1)}
	go watcher.run(ctx)
	return watcher.out
}

// watcher is one call of Watch.
type watcher struct {
	site   *site
	index  *index
	events *watch.Watcher
	out    chan *model.Snapshot
	sent   *model.Snapshot
	// reported is the index's revision at the last step. The index's mutex guards it.
	reported int
	// pollCost is how long the last poll took that found nothing.
	pollCost time.Duration
}

func (w *watcher) run(ctx context.Context) {
	defer close(w.out)
	w.events = watch.New(w.matters)
	defer w.events.Close()
	x := w.index
	x.lock()
	x.watchers[w] = true
	w.reported = x.dirty.revision
	x.unlock()
	for hint := (watch.Hint{Everything: true}); ctx.Err() == nil; hint = w.events.Next(ctx, w.pollCost) {
		w.step(ctx, hint)
	}
	x.lock()
	defer x.unlock()
	delete(x.watchers, w)
	x.saveCache()
}

func (w *watcher) step(ctx context.Context, hint watch.Hint) {
	x := w.index
	x.lock()
	defer x.unlock()
	started := time.Now()
	before := x.dirty.revision
	s := &scanner{index: x, scanRequest: w.request(hint), caller: w}
	if s.run(ctx) != nil {
		return
	}
	idle := s.extent == wholeFolder && w.sent != nil && before == x.dirty.revision
	if idle {
		w.pollCost = time.Since(started)
	}
	w.report()
	if !x.files.noneMissing() || x.dirty.unmatched {
		time.AfterFunc(retryAfter, w.events.Wake)
	}
	if x.files.readMany {
		x.files.readMany = false
		// An idle process collects no garbage, and would keep its peak for minutes.
		time.AfterFunc(time.Second, debug.FreeOSMemory)
	}
	if idle {
		x.saveCache()
	}
	if s.extent == wholeFolder {
		w.events.Follow(w.folders())
	}
}

// request turns a hint into the narrowest scan that covers it.
func (w *watcher) request(hint watch.Hint) scanRequest {
	var req scanRequest
	if hint.Everything {
		req.extent = wholeFolder
	}
	for _, abs := range hint.Paths {
		switch name, inside := w.site.relative(abs); {
		case w.isListener(abs):
			// Every snapshot takes these in.
		case strings.HasPrefix(name, w.site.store.JournalFolder()+"/"):
			req.extent = max(req.extent, allJournals)
		case inside && !strings.HasPrefix(name, scan.Marker):
			req.paths = append(req.paths, name)
		default:
			req.extent = wholeFolder
		}
	}
	return req
}

func (w *watcher) gracePeriod() time.Duration { return 400 * time.Millisecond }

func (w *watcher) waitForMissing() bool { return false }

func (w *watcher) beforeWriting(ctx context.Context) { w.site.git().AwaitIdle(ctx) }

func (w *watcher) progress(partial func() *model.Snapshot) {
	if w.index.lastScan.IsZero() {
		w.send(partial())
	}
}

func (w *watcher) report() {
	w.reported = w.index.dirty.revision
	s := w.index.snapshot()
	if fault := w.events.Fault(); fault != nil {
		message := "no file events (" + fault.Error() + "), so changes are found by polling"
		s.Notices = append(s.Notices, model.Notice{Kind: model.NoticeWorkspace, Message: message, Once: true})
	}
	w.send(s)
}

// send replaces whatever the receiver has not taken yet.
func (w *watcher) send(s *model.Snapshot) {
	if reflect.DeepEqual(s, w.sent) {
		return
	}
	select {
	case <-w.out:
	default:
	}
	w.sent = s
	w.out <- s
}

// folders lists those to follow, the most telling first in case watches run out.
func (w *watcher) folders() []string {
	dir, store, state := w.site.dir, w.site.store, w.site.backup.Dir
	if !w.site.opts.ReadOnly && store.Exists() {
		_ = state.MakeFolder(listeners, 0o700) // Without it, polling finds the listeners.
	}
	folders := []string{dir.Abs(store.JournalFolder()), dir.Abs(store.Base)}
	for _, local := range w.site.localDirs() {
		if local.Stat(listeners).Exists() {
			folders = append(folders, local.Abs(listeners))
		}
	}
	folders = append(folders, w.index.specs.folders()...)
	for _, folder := range w.index.files.folders {
		folders = append(folders, dir.Abs(folder))
	}
	if !slices.Contains(w.index.files.folders, ".") {
		// The workspace is not there, and the nearest folder that is will see it come.
		for above := range upward(string(dir)) {
			if disk.Dir(above).Stat(".").Mode.IsDir() {
				return append(folders, above)
			}
		}
	}
	return folders
}

func (w *watcher) matters(abs string) bool {
	return scan.Wanted(filepath.Base(abs)) || filepath.Ext(abs) == ".jsonl" || w.isListener(abs)
}

func (w *watcher) isListener(abs string) bool {
	return slices.ContainsFunc(w.site.localDirs(), func(dir disk.Dir) bool {
		return filepath.Dir(abs) == dir.Abs(listeners)
	})
}
