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
	"parley/model/watch"
	"parley/model/workspace/internal/disk"
	"parley/model/workspace/internal/scan"
)

// Watch sends a snapshot at once, partial ones during a long first scan, and
// one after each change. A slow receiver gets only the latest. The channel
// closes when ctx ends. Faults arrive as the snapshot's notices.
func (w *Workspace) Watch(ctx context.Context) <-chan *model.Snapshot {
	f := &follower{Workspace: w, out: make(chan *model.Snapshot, 1)}
	go f.run(ctx)
	return f.out
}

// follower is one call of Watch.
type follower struct {
	*Workspace
	watcher *watch.Watcher
	out     chan *model.Snapshot
	looking bool
	sent    *model.Snapshot
	// cost is how long the last idle look at everything took.
	cost time.Duration
}

func (f *follower) run(ctx context.Context) {
	defer close(f.out)
	f.watcher = watch.New(f.matters)
	defer f.watcher.Close()
	f.mu.Lock()
	f.followers[f] = true
	f.mu.Unlock()
	for hint := (watch.Hint{Everything: true}); ctx.Err() == nil; hint = f.watcher.Next(ctx, f.cost) {
		f.step(ctx, hint)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.followers, f)
	f.saveCache()
}

func (f *follower) step(ctx context.Context, hint watch.Hint) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.looking = true
	defer func() { f.looking = false }()
	l := &look{ctx: ctx, everything: hint.Everything, journalsQuiet: true, progress: f.send}
	for _, abs := range hint.Paths {
		name, inside := f.relative(abs)
		switch {
		case filepath.Dir(abs) == f.copies.Dir.Abs(listeners):
			// Every snapshot takes these in.
		case strings.HasPrefix(name, f.store.JournalFolder()+"/"):
			l.journalsQuiet = false
		case inside && !strings.HasPrefix(name, scan.Marker):
			l.paths = append(l.paths, name)
		default:
			l.everything = true
		}
	}
	started, before := time.Now(), f.outline
	if f.look(l) != nil {
		return
	}
	idle := l.everything && before != nil && before == f.outline
	if idle {
		f.cost = time.Since(started)
	}
	s := f.snapshot()
	if fault := f.watcher.Fault(); fault != nil {
		message := "no file events (" + fault.Error() + "), so changes are found by polling"
		s.Notices = append(s.Notices, model.Notice{Kind: model.NoticeWorkspace, Message: message})
	}
	f.send(s)
	if len(f.unsettled) > 0 || f.unmatched {
		time.AfterFunc(5*settleStep, f.watcher.Wake)
	}
	if l.large {
		// An idle process collects no garbage, and would keep its peak for minutes.
		time.AfterFunc(time.Second, debug.FreeOSMemory)
	}
	if idle {
		f.saveCache()
	}
	if l.everything {
		f.watcher.Follow(f.watched())
	}
}

// send replaces whatever the receiver has not taken yet.
func (f *follower) send(s *model.Snapshot) {
	if reflect.DeepEqual(s, f.sent) {
		return
	}
	select {
	case <-f.out:
	default:
	}
	f.sent = s
	f.out <- s
}

// watched lists the folders to follow, the most telling first in case watches run out.
func (f *follower) watched() []string {
	if !f.opts.ReadOnly && f.store.Exists() {
		_ = f.copies.Dir.MakeFolder(listeners, 0o700) // Without it, polling finds the listeners.
	}
	folders := []string{f.dir.Abs(f.store.JournalFolder()), f.dir.Abs(f.store.Base), f.copies.Dir.Abs(listeners)}
	for _, folder := range f.folders {
		folders = append(folders, f.dir.Abs(folder))
	}
	if !slices.Contains(f.folders, ".") {
		// The workspace is not there, and the nearest folder that is will see it come.
		for above := range upward(f.Root()) {
			if disk.Dir(above).Stat(".").Mode.IsDir() {
				return append(folders, above)
			}
		}
	}
	return folders
}

func (f *follower) matters(abs string) bool {
	return scan.Wanted(filepath.Base(abs)) || filepath.Ext(abs) == ".jsonl" || filepath.Dir(abs) == f.copies.Dir.Abs(listeners)
}
