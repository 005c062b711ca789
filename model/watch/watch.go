// Package watch says when to look at a set of folders again, and at which
// files. Its word is only a hint: it asks for a scan of everything from time to
// time, because events get lost. It reads no file.
package watch

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// A file that is renamed into place is whole. One that is written in place
	// gets longer to fall quiet, but a stream of writes holds no scan back for long.
	quietAfterRename = 2 * time.Millisecond
	quietAfterWrite  = 15 * time.Millisecond
	longestHold      = 50 * time.Millisecond
	// The scan after a new watch leaves time to draw the one before it.
	secondScan = 30 * time.Millisecond
	// Past this many paths it is cheaper to look at everything.
	maxPaths = 1024
)

// Hint says where to look.
type Hint struct {
	// Paths are absolute, and may be folders.
	Paths []string
	// Everything is set at a poll, and when events were lost.
	Everything bool
}

// Watcher follows folders. Only Wake may be called from several goroutines.
type Watcher struct {
	notify   *fsnotify.Watcher
	matters  func(path string) bool
	signal   chan struct{}
	fault    error
	lastPoll time.Time

	mu       sync.Mutex
	followed map[string]bool
	paths    map[string]bool
	lost     bool
	written  bool
}

// New starts a watcher. Matters picks the files whose writes are of interest.
// Where the system gives no events it only polls, and Fault says why.
func New(matters func(path string) bool) *Watcher {
	w := &Watcher{
		matters: matters, signal: make(chan struct{}, 1), lastPoll: time.Now(),
		followed: map[string]bool{}, paths: map[string]bool{},
	}
	w.notify, w.fault = fsnotify.NewWatcher()
	if w.fault == nil {
		go w.collect()
	}
	return w
}

// Close gives the watches back.
func (w *Watcher) Close() {
	_, _ = w.afford(nil)
	if w.notify != nil {
		_ = w.notify.Close() // Nothing was written, so nothing can be lost.
	}
}

// Fault says why some folders are only polled, or is nil.
func (w *Watcher) Fault() error { return w.fault }

func (w *Watcher) collect() {
	for {
		select {
		case event, open := <-w.notify.Events:
			if !open {
				return
			}
			w.note(event)
		case _, open := <-w.notify.Errors:
			if !open {
				return
			}
			w.loseTrack()
		}
	}
}

func (w *Watcher) note(event fsnotify.Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	gone := event.Has(fsnotify.Remove | fsnotify.Rename)
	switch {
	case gone && w.followed[event.Name]:
		// A folder made again under this name needs a new watch, as do those below it.
		clear(w.followed)
		w.lost = true
	case w.matters(event.Name):
		w.written = w.written || event.Has(fsnotify.Write)
	case !event.Has(fsnotify.Create) || !isFolder(event.Name):
		return
	}
	w.lost = w.lost || len(w.paths) >= maxPaths
	if !w.lost {
		w.paths[event.Name] = true
	}
	w.Wake()
}

// Wake makes Next return soon.
func (w *Watcher) Wake() {
	select {
	case w.signal <- struct{}{}:
	default:
	}
}

// Follow watches these folders and no others. If any is new, files may have
// changed unseen, so a scan of everything is soon called for.
func (w *Watcher) Follow(folders []string) {
	if w.notify == nil {
		return
	}
	folders, w.fault = w.afford(folders)
	if len(folders) > 0 {
		w.fault = cmp.Or(w.fault, silentMount(folders[len(folders)-1]))
	}
	wanted := make(map[string]bool, len(folders))
	for _, folder := range folders {
		wanted[folder] = true
	}
	// Old watches go first: a renamed folder's would be taken for its new name's.
	for _, folder := range w.notify.WatchList() {
		if !wanted[folder] {
			_ = w.notify.Remove(folder) // It may be gone already.
			w.setFollowed(folder, false)
		}
	}
	added := false
	for _, folder := range folders {
		if was := w.setFollowed(folder, true); was {
			continue
		}
		err := w.notify.Add(folder)
		if err == nil {
			added = true
			continue
		}
		w.setFollowed(folder, false)
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			w.fault = err
			break
		}
	}
	if added {
		time.AfterFunc(secondScan, w.loseTrack)
	}
}

func (w *Watcher) loseTrack() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lost = true
	w.Wake()
}

func (w *Watcher) setFollowed(folder string, on bool) (was bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	was = w.followed[folder]
	if on {
		w.followed[folder] = true
	} else {
		delete(w.followed, folder)
	}
	return was
}

// Next waits until something has changed and fallen quiet, a poll is due, or
// ctx ends. Cost is how long a scan of everything takes; it spaces the polls.
// Times are the monotonic clock's, so a jump of the date changes nothing.
func (w *Watcher) Next(ctx context.Context, cost time.Duration) Hint {
	every := w.pollEvery(cost)
	timer := time.NewTimer(every - time.Since(w.lastPoll))
	defer timer.Stop()
	select {
	case <-ctx.Done():
	case <-timer.C:
	case <-w.signal:
		w.awaitQuiet(timer)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	hint := Hint{Paths: slices.Sorted(maps.Keys(w.paths)), Everything: w.lost || time.Since(w.lastPoll) >= every}
	clear(w.paths)
	w.lost = false
	w.written = false
	if hint.Everything {
		w.lastPoll = time.Now()
	}
	return hint
}

// pollEvery keeps polling to a 400th of a core, or a 20th when it is all there is.
func (w *Watcher) pollEvery(cost time.Duration) time.Duration {
	if w.fault != nil {
		return min(max(80*time.Millisecond, 20*cost), 10*time.Second)
	}
	return max(time.Second, min(400*cost, 10*time.Second), 100*cost)
}

func (w *Watcher) awaitQuiet(timer *time.Timer) {
	for start := time.Now(); time.Since(start) < longestHold; {
		w.mu.Lock()
		quiet := quietAfterRename
		if w.written {
			quiet = quietAfterWrite
		}
		w.mu.Unlock()
		timer.Reset(quiet)
		select {
		case <-timer.C:
			return
		case <-w.signal:
		}
	}
}

func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}
