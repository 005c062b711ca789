package workspace

import (
	"container/list"
	"fmt"
	"maps"
	"sync"
	"weak"

	"parley/contract"
	"parley/model"
	"parley/model/config"
	"parley/model/workspace/internal/disk"
	"parley/model/workspace/internal/store"
)

// How much text is kept parsed: during a large scan, so that it need not read
// each file twice, and otherwise. A reading is several times its text.
const (
	textInScan  = 8 << 20
	textAtRest  = 1 << 20
	minReadings = 8
)

// readings turns versions into documents, and keeps the latest used.
type readings struct {
	store store.Store

	mu     sync.Mutex
	byName map[readingName]*list.Element
	order  list.List
	// text is how much there is in order, and room how much there may be.
	text, room int
	// evicted finds the readings that a contract still holds, so that a long
	// history is not parsed again at each change.
	evicted map[readingName]weak.Pointer[contract.Document]
	// loose holds the versions that the store does not have yet.
	loose map[model.VersionID][]byte
}

type readingName struct {
	path    string
	version model.VersionID
}

type reading struct {
	name readingName
	doc  *contract.Document
}

func newReadings(s store.Store) *readings {
	return &readings{
		store: s, room: textAtRest, byName: map[readingName]*list.Element{},
		evicted: map[readingName]weak.Pointer[contract.Document]{}, loose: map[model.VersionID][]byte{},
	}
}

// hold keeps a version's bytes until release.
func (r *readings) hold(id model.VersionID, data []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.loose[id] = data
}

func (r *readings) held(id model.VersionID) ([]byte, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	data, ok := r.loose[id]
	return data, ok
}

// release lets go of every version that was held.
func (r *readings) release() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.loose = map[model.VersionID][]byte{}
}

// bytes returns a version. If the store lacks it, the file at path may not.
func (r *readings) bytes(path string, id model.VersionID) ([]byte, error) {
	if data, ok := r.held(id); ok {
		return data, nil
	}
	data, err := r.store.Version(id)
	if err == nil || path == "" {
		return data, err
	}
	if data, failed := r.store.Dir.Read(path, contract.MaxBytes); failed == nil && model.VersionOf(data) == id {
		r.hold(id, data)
		return data, nil
	}
	return nil, err
}

// read returns today's reading of a version.
func (r *readings) read(cfg config.Config, path string, id model.VersionID) (*contract.Document, error) {
	if doc := r.kept(readingName{path, id}); doc != nil {
		return doc, nil
	}
	data, err := r.bytes(path, id)
	if err != nil {
		return nil, err
	}
	return r.parse(cfg, path, id, data)
}

func (r *readings) kept(name readingName) *contract.Document {
	r.mu.Lock()
	defer r.mu.Unlock()
	if element, ok := r.byName[name]; ok {
		r.order.MoveToFront(element)
		return element.Value.(reading).doc
	}
	return r.evicted[name].Value()
}

func (r *readings) parse(cfg config.Config, path string, id model.VersionID, data []byte) (*contract.Document, error) {
	doc, err := readGuarded(path, data, cfg.ReadOptions(path))
	if err != nil || len(doc.Parts) == 0 {
		return doc, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	name := readingName{path, id}
	if r.byName[name] == nil {
		r.byName[name] = r.order.PushFront(reading{name, doc})
		r.text += len(doc.Text)
	}
	r.trim()
	return doc, nil
}

// warmReader has the reader build its tables, for a caller that has other work
// to do before its first file.
var warmReader = sync.OnceFunc(func() {
	_, _ = readGuarded("sprint-1.md", []byte("# Sprint 1\n\nDate: 2026-01-01\n\n## Acceptance criteria\n\n1. It starts\n"), contract.Options{})
})

// readGuarded keeps one file that trips the reader from taking all others down.
func readGuarded(path string, data []byte, opts contract.Options) (doc *contract.Document, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			doc, err = nil, &contract.Error{Path: path, Cause: fmt.Sprint("the reader failed, which is a bug in Parley: ", cause)}
		}
	}()
	return contract.Read(path, data, opts)
}

func (r *readings) trim() {
	for r.text > r.room && r.order.Len() > minReadings {
		oldest := r.order.Remove(r.order.Back()).(reading)
		delete(r.byName, oldest.name)
		r.evicted[oldest.name] = weak.Make(oldest.doc)
		r.text -= len(oldest.doc.Text)
	}
}

// allow sets how much text may be kept parsed.
func (r *readings) allow(room int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.evicted, func(_ readingName, doc weak.Pointer[contract.Document]) bool { return doc.Value() == nil })
	r.room = room
	r.trim()
}

// forget drops every reading, for when the options or the store have changed.
func (r *readings) forget() {
	r.mu.Lock()
	defer r.mu.Unlock()
	clear(r.byName)
	clear(r.evicted)
	r.order.Init()
	r.text = 0
}

func (w *Workspace) document(h holding) (*contract.Document, error) {
	return w.readings.read(w.Config(), h.Path, h.Version)
}

// proposalIn returns the last proposal in a holding, or nil.
func (w *Workspace) proposalIn(h holding) *contract.Part {
	doc, err := w.document(h)
	if err != nil {
		return nil
	}
	for i := len(doc.Parts) - 1; i >= 0; i-- {
		if p := &doc.Parts[i]; p.Role == contract.RoleProposal && (h.Unit == "" || p.Unit == h.Unit) {
			return p
		}
	}
	return nil
}

// Version returns the bytes of a stored version.
func (w *Workspace) Version(id model.VersionID) ([]byte, error) { return w.readings.bytes("", id) }

// ReadFile reads any one regular file within the limits, and writes nothing. A
// relative path starts at the current directory. The document's path is
// relative to the workspace, if the file is inside it.
func (w *Workspace) ReadFile(path string) (*contract.Document, error) {
	data, err := disk.ReadAnywhere(path, contract.MaxBytes)
	name := w.nameOf(path)
	if err != nil {
		return nil, &contract.Error{Path: name, Cause: disk.Cause(err)}
	}
	return readGuarded(name, data, w.Config().ReadOptions(name))
}
