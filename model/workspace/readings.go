package workspace

import (
	"container/list"
	"fmt"
	"sync"

	"parley/contract"
	"parley/model"
	"parley/model/config"
	"parley/model/workspace/internal/disk"
	"parley/model/workspace/internal/store"
)

// How much text is kept parsed: during a look, so that a first scan need not
// read each file twice, and between looks. A reading is some times its text.
const (
	textInLook  = 12 << 20
	textAtRest  = 2 << 20
	minReadings = 8
)

// readings turns versions into documents, and keeps the latest used.
type readings struct {
	store store.Store

	mu     sync.Mutex
	byName map[readingName]*list.Element
	order  list.List
	text   int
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
	return &readings{store: s, byName: map[readingName]*list.Element{}, loose: map[model.VersionID][]byte{}}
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
	r.mu.Lock()
	if element, ok := r.byName[readingName{path, id}]; ok {
		defer r.mu.Unlock()
		r.order.MoveToFront(element)
		return element.Value.(reading).doc, nil
	}
	r.mu.Unlock()
	data, err := r.bytes(path, id)
	if err != nil {
		return nil, err
	}
	return r.parse(cfg, path, id, data)
}

func (r *readings) parse(cfg config.Config, path string, id model.VersionID, data []byte) (*contract.Document, error) {
	doc, err := readGuarded(path, data, cfg.ReadOptions(path))
	if err != nil || len(doc.Parts) == 0 {
		return doc, err
	}
	r.mu.Lock()
	name := readingName{path, id}
	if r.byName[name] == nil {
		r.byName[name] = r.order.PushFront(reading{name, doc})
		r.text += len(doc.Text)
	}
	r.mu.Unlock()
	r.trim(textInLook, minReadings)
	return doc, nil
}

// readGuarded keeps one file that trips the reader from taking all others down.
func readGuarded(path string, data []byte, opts contract.Options) (doc *contract.Document, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			doc, err = nil, &contract.Error{Path: path, Cause: fmt.Sprint("the reader failed, which is a bug in Parley: ", cause)}
		}
	}()
	return contract.Read(path, data, opts)
}

func (r *readings) trim(text, atLeast int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.text > text && r.order.Len() > atLeast {
		oldest := r.order.Remove(r.order.Back()).(reading)
		delete(r.byName, oldest.name)
		r.text -= len(oldest.doc.Text)
	}
}

// forget drops every reading, for when the options or the store have changed.
func (r *readings) forget() { r.trim(0, 0) }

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
