package disk

import (
	"io/fs"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Stamp is what a file's metadata says of its content. Changed is the inode's
// change time, which no program can set back. The zero value is no file.
type Stamp struct {
	Size              int64
	Modified, Changed int64
	Inode             uint64
	Mode              fs.FileMode
}

// Exists reports whether there was a file.
func (s Stamp) Exists() bool { return s != Stamp{} }

// ModTime is the file's modification time.
func (s Stamp) ModTime() time.Time { return time.Unix(0, s.Modified).UTC() }

// Racy reports whether a stamp taken after the given moment could stay the same
// through another write, because both fall in one tick of the file system's clock.
func (s Stamp) Racy(taken time.Time) bool {
	tick := 25 * time.Millisecond
	if s.Changed%int64(time.Second) == 0 {
		tick = 2 * time.Second
	}
	age := time.Duration(taken.UnixNano() - s.Changed)
	// A time far ahead of ours comes from another clock, and says nothing.
	return s.Exists() && age < tick && age > -time.Minute
}

// Entry is one name in a folder.
type Entry struct {
	Name  string
	Stamp Stamp
}

// List reads a folder, in no order. Only the files that stamp picks are
// examined; the other entries' stamps hold their type alone.
func (d Dir) List(folder string, stamp func(name string) bool) ([]Entry, error) {
	file, err := os.OpenFile(d.Abs(folder), os.O_RDONLY|nonBlocking, 0)
	if err != nil {
		return nil, err
	}
	defer Release(file)
	found, err := file.ReadDir(-1)
	entries := make([]Entry, len(found))
	const batch = 256
	InParallel((len(found)+batch-1)/batch, func(n int) {
		for i := n * batch; i < min(len(found), (n+1)*batch); i++ {
			entries[i] = Entry{found[i].Name(), Stamp{Mode: found[i].Type()}}
			if !found[i].IsDir() && stamp(entries[i].Name) {
				entries[i].Stamp = statIn(file, entries[i].Name)
			}
		}
	})
	return entries, err
}

// InParallel calls do for 0 to n-1, on as many cores as there are.
func InParallel(n int, do func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			do(int(i))
		}
	}
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
}
