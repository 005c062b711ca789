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
)

// The cache's file is a fingerprint of the index's basis, a cachedIndex as gob, and a checksum.
const (
	cacheName = "index"
	maxCache  = 512 << 20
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

// loadCache fills an empty index from the cache, if that is whole and has the same basis.
func (x *index) loadCache() bool {
	data, _ := x.site.cache.Read(cacheName, maxCache)
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return false
	}
	encoded, sameBasis := bytes.CutPrefix(data, []byte(fingerprint(x.basis, 16)))
	var cached cachedIndex
	if !sameBasis || gob.NewDecoder(bytes.NewReader(encoded)).Decode(&cached) != nil {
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
// be derived again from the disk. Failing costs only time.
func (x *index) saveCache() {
	if !x.dirty.uncached || x.dirty.unmatched {
		return
	}
	if x.site.opts.ReadOnly || !x.site.store.Exists() {
		return
	}
	for _, r := range x.journals.records {
		if r.stale || len(r.unsaved) > 0 {
			return
		}
	}
	buffer := bytes.NewBufferString(fingerprint(x.basis, 16))
	err := gob.NewEncoder(buffer).Encode(cachedIndex{
		Files: x.files.byPath, Refused: x.files.refused, Specs: x.specs.byPath,
		Records: x.journals.records, VersionFolder: x.journals.versionFolder,
		Backups: x.backups.byKey, Worktrees: x.worktrees.byKey,
	})
	if err != nil || x.site.cache.MakeFolder(".", 0o700) != nil {
		return
	}
	data := binary.BigEndian.AppendUint32(buffer.Bytes(), crc32.ChecksumIEEE(buffer.Bytes()))
	x.dirty.uncached = x.site.cache.Replace(cacheName, data, disk.Lazy) != nil
}
