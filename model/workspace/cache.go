package workspace

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"sync"
	"time"

	"parley/model"
	"parley/model/disk"
	"parley/model/workspace/internal/scan"
)

// The cache's files hold a cachedIndex and a scan.Memory. Each is a fingerprint of the
// index's basis, the value as gob, and a checksum.
const (
	cacheName   = "index"
	foldersName = "folders"
	maxCache    = 512 << 20
)

// cachedIndex is what one process leaves to the next.
type cachedIndex struct {
	Files         map[string]*file
	Refused       map[string]string
	Specs         map[string]*specFile
	Records       map[model.Key]*record
	VersionFolder statCache
	Backups       map[model.Key]*backup
	Worktrees     map[model.Key]worktreeCopies
}

// program tells this build from any other, whose reader may differ.
var program = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil {
		return time.Now().String()
	}
	return fmt.Sprint(path, disk.Dir(path).Stat("."))
})

// readCache returns what a file of the cache holds, if that is whole and has the same basis.
func readCache[T cachedIndex | scan.Memory](x *index, name string) (value T, ok bool) {
	data, _ := x.site.cache.Read(name, maxCache)
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return value, false
	}
	encoded, sameBasis := bytes.CutPrefix(data, []byte(fingerprint(x.basis, 16)))
	ok = sameBasis && gob.NewDecoder(bytes.NewReader(encoded)).Decode(&value) == nil
	return value, ok
}

// writeCache reports whether it wrote a file of the cache. Failing costs only time.
func writeCache[T cachedIndex | scan.Memory](x *index, name string, value T) bool {
	if x.site.opts.ReadOnly || !x.site.store.Exists() {
		return false
	}
	buffer := bytes.NewBufferString(fingerprint(x.basis, 16))
	if gob.NewEncoder(buffer).Encode(value) != nil || x.site.cache.MakeFolder(".", 0o700) != nil {
		return false
	}
	data := binary.BigEndian.AppendUint32(buffer.Bytes(), crc32.ChecksumIEEE(buffer.Bytes()))
	return x.site.cache.Replace(name, data, disk.Lazy) == nil
}

// walkFromMemory makes a process's first walk. Later ones list every folder.
func (x *index) walkFromMemory() {
	const worthSaving = 100
	known, _ := readCache[scan.Memory](x, foldersName)
	if known == nil {
		known = scan.Memory{}
	}
	x.files.walkAhead(known)
	if tree := x.files.ahead; tree.Learned >= worthSaving {
		writeCache(x, foldersName, tree.Memory)
	}
}

// loadCache fills an empty index from the cache.
func (x *index) loadCache() bool {
	cached, ok := readCache[cachedIndex](x, cacheName)
	if !ok {
		return false
	}
	x.files.byPath = cached.Files
	x.versions.setFolderRoles(cached.Files)
	x.files.refused = cached.Refused
	maps.Copy(x.specs.byPath, cached.Specs)
	x.journals.records = cached.Records
	x.journals.versionFolder = cached.VersionFolder
	x.backups.byKey = cached.Backups
	x.worktrees.byKey = cached.Worktrees
	return true
}

// saveCache keeps the index for the next process, provided that all of it can
// be derived again from the disk.
func (x *index) saveCache() {
	if !x.dirty.uncached || x.dirty.unmatched {
		return
	}
	for _, r := range x.journals.records {
		if r.stale || len(r.unsaved) > 0 {
			return
		}
	}
	x.dirty.uncached = !writeCache(x, cacheName, cachedIndex{
		Files: x.files.byPath, Refused: x.files.refused, Specs: x.specs.byPath,
		Records: x.journals.records, VersionFolder: x.journals.versionFolder,
		Backups: x.backups.byKey, Worktrees: x.worktrees.byKey,
	})
}
