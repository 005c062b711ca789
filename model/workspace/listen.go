package workspace

import (
	"crypto/rand"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"parley/model"
	"parley/model/disk"
)

const (
	// listeners is the local folder where each waiting agent holds the lock on a
	// file. The system frees a lock when its process dies.
	listeners = "listening"
	// unguardedPrefix starts the name of a file there that tells of an agent with no hooks.
	unguardedPrefix = "unguarded."
	unguardedFor    = 12 * time.Hour
)

// Listen announces that an agent is waiting, until stop is called or the process ends.
func (w *Workspace) Listen(agent model.Party) (stop func()) {
	name := listeners + "/" + slug(string(agent)) + "." + rand.Text()[:12]
	dir, err := w.site.writeLocal(name, nil)
	if err != nil {
		return func() {}
	}
	lock := flock.New(dir.Abs(name))
	if lock.Lock() == nil {
		// Taking a lock is no event, so a watcher is told by a touch.
		_ = os.Chtimes(dir.Abs(name), time.Now(), time.Now())
	}
	return sync.OnceFunc(func() {
		disk.Release(lock)
		_ = dir.Remove(name) // A leftover is not locked, so it says nothing.
	})
}

// MarkUnguarded makes a notice of an agent that runs with no hooks. It stands for
// half a day, or until MarkGuarded is given the same pane.
func (w *Workspace) MarkUnguarded(pane, message string) {
	_ = w.WriteLocal(listeners+"/"+unguardedPrefix+slug(pane), []byte(message))
}

// MarkGuarded ends the notice on a pane whose hooks run after all.
func (w *Workspace) MarkGuarded(pane string) {
	for _, dir := range w.site.localDirs() {
		if name := listeners + "/" + unguardedPrefix + slug(pane); !w.ReadOnly() && dir.Stat(name).Exists() {
			_ = dir.Remove(name)
		}
	}
}

// agents returns those that are waiting, and a notice for each that is unguarded.
func (s *site) agents() (waiting []model.Party, unguarded []model.Notice) {
	for _, dir := range s.localDirs() {
		for _, name := range dir.Names(listeners) {
			party, _, _ := strings.Cut(name, ".")
			file := listeners + "/" + name
			switch {
			case strings.HasPrefix(name, unguardedPrefix):
				message, err := dir.Read(file, maxSettings)
				if err == nil && time.Since(dir.Stat(file).ModTime()) < unguardedFor {
					unguarded = append(unguarded, model.Notice{Kind: model.NoticeUnguarded, Message: string(message)})
				}
			case dir.Stat(file).Mode.IsRegular() && s.isLocked(dir, file):
				waiting = append(waiting, model.Party(party))
			}
		}
	}
	slices.Sort(waiting)
	return slices.Compact(waiting), unguarded
}

// isLocked also clears away a file that has long been free.
func (s *site) isLocked(dir disk.Dir, name string) bool {
	probe := flock.New(dir.Abs(name), flock.SetFlag(os.O_RDONLY))
	free, err := probe.TryRLock()
	disk.Release(probe)
	if free && !s.opts.ReadOnly && time.Since(dir.Stat(name).ModTime()) > time.Minute {
		_ = dir.Remove(name)
	}
	return err == nil && !free
}
