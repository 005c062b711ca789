package watch

import (
	"errors"
	"os"
	"runtime"
	"sync"
)

// mostOpenFiles is how many files the watches may hold open. Where the system needs a
// descriptor for each file of a watched folder, the rest are left for reading files.
const mostOpenFiles = 2000

var errTooManyFiles = errors.New("too many files to keep open")

// opensEachFile is set where events come from kqueue. It is a variable so that tests can set it anywhere.
var opensEachFile = runtime.GOOS != "linux" && runtime.GOOS != "windows"

// openFiles counts the files that each of the process's watchers holds open.
var openFiles = struct {
	sync.Mutex
	by map[*Watcher]int
}{by: map[*Watcher]int{}}

// afford returns the first of some folders, as many as can be watched beside what other watchers do.
func (w *Watcher) afford(folders []string) ([]string, error) {
	if !opensEachFile {
		return folders, nil
	}
	openFiles.Lock()
	defer openFiles.Unlock()
	delete(openFiles.by, w)
	left := min(mostOpenFiles, openFileLimit()/2)
	for _, held := range openFiles.by {
		left -= held
	}
	for i, folder := range folders {
		entries, _ := os.ReadDir(folder) // One that cannot be read is not watched either.
		if left -= len(entries) + 1; left < 0 {
			return folders[:i], errTooManyFiles
		}
		openFiles.by[w] += len(entries) + 1
	}
	return folders, nil
}

// silentMount names a mount that gives no events for what another machine writes, or returns nil.
func silentMount(folder string) error {
	if kind := remoteKind(folder); kind != "" {
		return errors.New(folder + " is on a mount of type " + kind)
	}
	return nil
}
