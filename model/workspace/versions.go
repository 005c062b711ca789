package workspace

import (
	"cmp"
	"container/list"
	"fmt"
	"maps"
	"sync"
	"weak"

	"parley/contract"
	"parley/model"
)

// How much text is kept parsed: during a large scan, so that it need not read
// each file twice, and otherwise. A reading is several times its text.
const (
	textInScan   = 8 << 20
	textAtRest   = 1 << 20
	minDocuments = 8
)

// versionCache turns versions into bytes and documents, and keeps the latest used.
// It is safe for concurrent use.
type versionCache struct {
	site *site

	mu     sync.Mutex
	byName map[readingName]*list.Element
	order  list.List
	// text is how much there is in order, and limit how much there may be.
	text, limit int
	// evicted finds the readings that a contract still holds, so that a long
	// history is not parsed again at each change. Without it, BenchmarkLongHistory
	// allocates three times as much.
	evicted map[readingName]weakDocument
	// unstored holds the versions that the store does not have yet.
	unstored map[model.VersionID][]byte
	// roles holds the role that the folder gives a path, where that is not the file's own.
	roles map[string]contract.Role
}

type weakDocument = weak.Pointer[contract.Document]

type readingName struct {
	path    string
	version model.VersionID
	// role is empty for the file's own.
	role contract.Role
}

type reading struct {
	name readingName
	doc  *contract.Document
}

func newVersionCache(s *site) *versionCache {
	return &versionCache{
		site: s, limit: textAtRest, byName: map[readingName]*list.Element{},
		evicted: map[readingName]weakDocument{}, unstored: map[model.VersionID][]byte{},
	}
}

// hold keeps a version's bytes until release.
func (c *versionCache) hold(id model.VersionID, data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unstored[id] = data
}

func (c *versionCache) held(id model.VersionID) ([]byte, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	data, ok := c.unstored[id]
	return data, ok
}

// store puts those of these versions in the store that are held.
func (c *versionCache) store(ids []model.VersionID) error {
	for _, id := range ids {
		if data, ok := c.held(id); ok {
			if err := c.site.store.PutVersion(id, data); err != nil {
				return err
			}
		}
	}
	return nil
}

// release lets go of every version that was held.
func (c *versionCache) release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unstored = map[model.VersionID][]byte{}
}

// bytes returns a version. If the store lacks it, the file at path may not.
func (c *versionCache) bytes(path string, id model.VersionID) ([]byte, error) {
	if data, ok := c.held(id); ok {
		return data, nil
	}
	data, err := c.site.store.Version(id)
	if err == nil || path == "" {
		return data, err
	}
	if data, failed := c.site.read(path, contract.MaxBytes); failed == nil && model.VersionOf(data) == id {
		c.hold(id, data)
		return data, nil
	}
	return nil, err
}

// read returns today's reading of a version.
func (c *versionCache) read(path string, id model.VersionID) (*contract.Document, error) {
	name := readingName{path, id, c.roleOf(path)}
	if doc := c.cached(name); doc != nil {
		return doc, nil
	}
	data, err := c.bytes(path, id)
	if err != nil {
		return nil, err
	}
	return c.parse(name, data)
}

// setFolderRoles takes the roles that the folder has settled.
func (c *versionCache) setFolderRoles(files map[string]*file) {
	roles := map[string]contract.Role{}
	for path, f := range files {
		if f.hasFolderRole() {
			roles[path] = f.FolderRole
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.roles = roles
}

func (c *versionCache) roleOf(path string) contract.Role {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.roles[path]
}

// options says how to read a path: as the config says, else in the given role.
func (c *versionCache) options(path string, role contract.Role) contract.Options {
	opts := c.site.config().ReadOptions(path)
	opts.Role = cmp.Or(opts.Role, role)
	return opts
}

func (c *versionCache) cached(name readingName) *contract.Document {
	c.mu.Lock()
	defer c.mu.Unlock()
	if element, ok := c.byName[name]; ok {
		c.order.MoveToFront(element)
		return element.Value.(reading).doc
	}
	return c.evicted[name].Value()
}

func (c *versionCache) parse(name readingName, data []byte) (*contract.Document, error) {
	doc, err := readGuarded(name.path, data, c.options(name.path, name.role))
	if err != nil || len(doc.Parts) == 0 {
		return doc, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byName[name] == nil {
		c.byName[name] = c.order.PushFront(reading{name, doc})
		c.text += len(doc.Text)
	}
	c.trim()
	return doc, nil
}

// readGuarded keeps one file that trips the reader from taking all others down.
func readGuarded(path string, data []byte, opts contract.Options) (doc *contract.Document, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			why := fmt.Sprint("the reader failed, which is a bug in Parley: ", cause)
			err = &contract.Error{Path: path, Cause: why}
		}
	}()
	return contract.Read(path, data, opts)
}

func (c *versionCache) trim() {
	for c.text > c.limit && c.order.Len() > minDocuments {
		oldest := c.order.Remove(c.order.Back()).(reading)
		delete(c.byName, oldest.name)
		c.evicted[oldest.name] = weak.Make(oldest.doc)
		c.text -= len(oldest.doc.Text)
	}
}

// setLimit sets how much text may be kept parsed.
func (c *versionCache) setLimit(limit int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.evicted, func(_ readingName, doc weakDocument) bool { return doc.Value() == nil })
	c.limit = limit
	c.trim()
}

// forget drops every reading, for when the options or the store have changed.
func (c *versionCache) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.byName)
	clear(c.evicted)
	c.order.Init()
	c.text = 0
}

func (c *versionCache) document(v fileVersion) (*contract.Document, error) {
	return c.read(v.Path, v.Version)
}

// proposalIn returns the last proposal in a fileVersion, or nil.
func (c *versionCache) proposalIn(v fileVersion) *contract.Part {
	doc, err := c.document(v)
	if err != nil {
		return nil
	}
	for i := len(doc.Parts) - 1; i >= 0; i-- {
		if p := &doc.Parts[i]; p.Role == contract.RoleProposal && inUnit(p.Unit, v.Unit) {
			return p
		}
	}
	return nil
}

// statedBy returns a part with nothing but the id and number that a fileVersion states.
func (c *versionCache) statedBy(v fileVersion) *contract.Part {
	stated := &contract.Part{}
	if doc, err := c.document(v); err == nil {
		for _, p := range doc.Parts {
			if inUnit(p.Unit, v.Unit) {
				stated.Contract = cmp.Or(p.Contract, stated.Contract)
				stated.Number = cmp.Or(p.Number, stated.Number)
			}
		}
	}
	return stated
}
