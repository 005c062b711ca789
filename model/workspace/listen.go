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

// listeners is the folder, in the state directory, where each waiting agent
// holds the lock on a file. The system frees a lock when its process dies.
const listeners = "listening"

// Listen announces that an agent is waiting, until stop is called or the process ends.
func (w *Workspace) Listen(agent model.Party) (stop func()) {
	state := w.site.backup.Dir
	if w.ReadOnly() || state.MakeFolder(listeners, 0o700) != nil {
		return func() {}
	}
	name := listeners + "/" + slug(string(agent)) + "." + rand.Text()[:12]
	lock := flock.New(state.Abs(name))
	if lock.Lock() == nil {
		// Taking a lock is no event, so a watcher is told by a touch.
		_ = os.Chtimes(state.Abs(name), time.Now(), time.Now())
	}
	return sync.OnceFunc(func() {
		disk.Release(lock)
		_ = state.Remove(name) // A leftover is not locked, so it says nothing.
	})
}

// listening returns the agents that are waiting.
func listening(s *site) []model.Party {
	var parties []model.Party
	state := s.backup.Dir
	for _, name := range state.Names(listeners) {
		party, _, _ := strings.Cut(name, ".")
		name = listeners + "/" + name
		probe := flock.New(state.Abs(name), flock.SetFlag(os.O_RDONLY))
		free, err := probe.TryRLock()
		disk.Release(probe)
		switch {
		case err == nil && !free:
			parties = append(parties, model.Party(party))
		case free && !s.opts.ReadOnly && time.Since(state.Stat(name).ModTime()) > time.Minute:
			_ = state.Remove(name)
		}
	}
	slices.Sort(parties)
	return slices.Compact(parties)
}
