package workspace

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"hash/crc32"
	"os"
	"sync"
	"time"

	"parley/contract"
	"parley/model"
	"parley/model/grouping"
	"parley/model/workspace/internal/disk"
)

// index is what the last look found. It is all derived, so it can be cached
// between processes and thrown away at any time.
type index struct {
	// Basis names the program and the settings that the rest was derived with.
	Basis   string
	Files   map[string]*file
	Records map[model.Key]*record
	// Refused is scan.Tree.Refused.
	Refused map[string]string
	// Stored watches the folder of versions, to tell when one may have gone.
	Stored sighting
	// Copies is what is known of each journal in the state directory.
	Copies map[model.Key]*copied
}

// sighting is a stamp and whether it can be relied on.
type sighting struct {
	Stamp disk.Stamp
	Racy  bool
}

func sight(stamp disk.Stamp, taken time.Time) sighting { return sighting{stamp, stamp.Racy(taken)} }

// holds reports whether a file that now has this stamp must be unchanged.
func (s sighting) holds(now disk.Stamp) bool { return s.Stamp == now && !s.Racy }

// file is the gist of one file's reading.
type file struct {
	Seen    sighting
	Version model.VersionID
	Heads   []grouping.Head
	// Reason says why it has no heads, or why it was Refused.
	Reason  string
	Refused bool
}

func (f *file) hasParts() bool { return f != nil && len(f.Heads) > 0 }

func (f *file) proposes(unit string) bool {
	for _, head := range f.Heads {
		if head.Role == contract.RoleProposal && (unit == "" || head.Unit == unit) {
			return true
		}
	}
	return false
}

const (
	cacheName = "index"
	maxCache  = 512 << 20
)

// program tells this build from any other, whose reader may differ.
var program = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil {
		return time.Now().String()
	}
	return fmt.Sprint(path, disk.Dir(path).Stat("."))
})

func emptyIndex(basis string) index {
	return index{Basis: basis, Files: map[string]*file{}, Records: map[model.Key]*record{}, Copies: map[model.Key]*copied{}}
}

// loadCache returns the cached index, if it is whole and has this basis.
func (w *Workspace) loadCache(basis string) (index, bool) {
	data, _ := w.cache.Read(cacheName, maxCache)
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return emptyIndex(basis), false
	}
	cached := emptyIndex("")
	if gob.NewDecoder(bytes.NewReader(data)).Decode(&cached) != nil || cached.Basis != basis {
		return emptyIndex(basis), false
	}
	return cached, true
}

// saveCache keeps the index for the next process, provided that all of it can
// be derived again from the disk. Failing costs only time.
func (w *Workspace) saveCache() {
	if !w.uncached || w.unmatched || w.opts.ReadOnly || !w.store.Exists() {
		return
	}
	for _, r := range w.Records {
		if r.stale || len(r.unsaved) > 0 {
			return
		}
	}
	var buffer bytes.Buffer
	if gob.NewEncoder(&buffer).Encode(&w.index) != nil || w.cache.MakeFolder(".", 0o700) != nil {
		return
	}
	data := binary.BigEndian.AppendUint32(buffer.Bytes(), crc32.ChecksumIEEE(buffer.Bytes()))
	w.uncached = w.cache.Replace(cacheName, data, disk.Lazy) != nil
}
