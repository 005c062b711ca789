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

	"parley/model"
	"parley/model/grouping"
	"parley/model/workspace/internal/disk"
	"parley/model/workspace/internal/pack"
)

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

// loadCache returns the cached index, if it is whole and has this basis.
func (w *Workspace) loadCache(basis string) (index, bool) {
	data, _ := w.cache.Read(cacheName, maxCache)
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return emptyIndex(basis), false
	}
	rest, ours := bytes.CutPrefix(data, []byte(fingerprint(basis, 16)))
	cached := emptyIndex(basis)
	if !ours || gob.NewDecoder(bytes.NewReader(rest)).Decode(&cached) != nil {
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
	buffer := bytes.NewBufferString(fingerprint(w.basis, 16))
	if gob.NewEncoder(buffer).Encode(&w.index) != nil || w.cache.MakeFolder(".", 0o700) != nil {
		return
	}
	data := binary.BigEndian.AppendUint32(buffer.Bytes(), crc32.ChecksumIEEE(buffer.Bytes()))
	w.uncached = w.cache.Replace(cacheName, data, disk.Lazy) != nil
}

// Files and gists are most of the cache, and gob's reflection took three times
// as long over them as packing by hand.

// GobEncode packs the table.
func (t fileTable) GobEncode() ([]byte, error) { return pack.Write(t.pack), nil }

// GobDecode unpacks the table.
func (t *fileTable) GobDecode(data []byte) error { return pack.Read(data, t.pack) }

func (t *fileTable) pack(p *pack.Packer) {
	pack.Map(p, (*map[string]*file)(t), func(f *file) {
		s := &f.Seen.Stamp
		pack.Numbers(p, &s.Size, &s.Modified, &s.Changed)
		pack.Numbers(p, &s.Inode)
		pack.Numbers(p, &s.Mode)
		pack.Flags(p, &f.Seen.Racy, &f.Refused)
		pack.Texts(p, (*string)(&f.Version), &f.Reason)
		pack.List(p, &f.Heads, func(h *grouping.Head) {
			pack.Texts(p, (*string)(&h.Role), (*string)(&h.Kind), &h.Title, &h.Contract, &h.Number, &h.Unit)
		})
	})
}

// GobEncode packs the gist.
func (g *gist) GobEncode() ([]byte, error) { return pack.Write(g.pack), nil }

// GobDecode unpacks the gist.
func (g *gist) GobDecode(data []byte) error { return pack.Read(data, g.pack) }

func (g *gist) pack(p *pack.Packer) {
	packHolding := func(h *holding) { pack.Texts(p, &h.Path, &h.Unit, (*string)(&h.Version)) }
	pack.List(p, &g.Held, packHolding)
	pack.List(p, &g.Left, packHolding)
	pack.Texts(p, &g.Label, &g.Reused)
	pack.List(p, &g.Shelved, func(m *model.Move) { pack.Texts(p, &m.From, &m.To) })
	pack.Flags(p, &g.Decided)
	pack.Numbers(p, &g.Last)
	pack.List(p, &g.Versions, func(n *uint64) { pack.Numbers(p, n) })
}
