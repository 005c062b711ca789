package workspace

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"parley/contract"
	"parley/contract/spec"
	"parley/model"
	"parley/model/disk"
)

// specSet knows the specs that the contracts serve. They may lie outside the
// workspace, but never outside the project.
type specSet struct {
	site  *site
	files *fileSet
	dirty *dirtyFlags

	// mu guards the rest, since contracts are derived side by side.
	mu     sync.Mutex
	byPath map[string]*specFile
	finder *specFinder
	// main is the workspace's own, whatever the contracts name. Its path may be empty.
	main model.SpecFile
}

// specFile is what the index keeps of one spec.
type specFile struct {
	Stat    statCache
	Version model.VersionID
	Fault   string

	// read is nil until a contract needs it.
	read *spec.Spec
}

// refresh looks at the specs again, and reports whether any contract's may have changed.
func (s *specSet) refresh(req scanRequest) (changed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for name, f := range s.byPath {
		if stamp := s.site.dir.Stat(name); !stamp.Exists() {
			delete(s.byPath, name)
			changed = true
		} else if !f.Stat.unchanged(stamp) {
			s.load(name, f)
			changed = true
		}
	}
	changed = changed || s.finder == nil || req.extent == wholeFolder || slices.ContainsFunc(req.paths, mayBeSpec)
	if !changed {
		return false
	}
	s.finder = newSpecFinder(s.site, s.files)
	if main := s.file(s.finder.find("", ".", nil)); main != s.main {
		s.main = main
		s.dirty.revision++
	}
	return true
}

func (s *specSet) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.byPath)
	s.finder = nil
}

// serving returns the spec of a contract with these files, whose proposal names this one or none.
func (s *specSet) serving(proposal, named string, held []fileVersion) model.SpecFile {
	s.mu.Lock()
	defer s.mu.Unlock()
	if proposal == "" && len(held) > 0 {
		proposal = held[0].Path
	}
	return s.file(s.finder.find(named, path.Dir(proposal), held))
}

func (s *specSet) file(name string) model.SpecFile {
	if name == "" {
		return model.SpecFile{}
	}
	f := s.byPath[name]
	if f == nil {
		f = &specFile{}
		s.byPath[name] = f
		s.load(name, f)
	}
	return model.SpecFile{Path: name, Version: f.Version, Fault: f.Fault}
}

// load reads the file, and parses it unless that has been done for these bytes.
func (s *specSet) load(name string, f *specFile) {
	taken := time.Now()
	f.Stat = cacheStat(s.site.dir.Stat(name), taken)
	data, err := s.bytes(name)
	if err != nil {
		*f = specFile{Stat: f.Stat, Fault: disk.Cause(err)}
		return
	}
	if version := model.VersionOf(data); version != f.Version || f.read == nil {
		*f = specFile{Stat: f.Stat, Version: version}
		if f.read, err = spec.Read(name, data, s.site.config().SpecList); err != nil {
			f.Fault = whyRefused(err)
		}
	}
}

func (s *specSet) bytes(name string) ([]byte, error) {
	project := s.site.project()
	inProject, _ := filepath.Rel(project, s.site.dir.Abs(name))
	return disk.Dir(project).Read(filepath.ToSlash(inProject), contract.MaxBytes)
}

// reading returns what a spec says, or nil if there is none or it cannot be read.
func (s *specSet) reading(name string) *spec.Spec {
	s.mu.Lock()
	defer s.mu.Unlock()
	f := s.byPath[name]
	if f == nil {
		return nil
	}
	if f.read == nil && f.Fault == "" {
		s.load(name, f)
	}
	return f.read
}

// inUse lists the specs, the workspace's own first if any contract serves it, then the most used.
func (s *specSet) inUse(contracts []model.Summary) []model.SpecFile {
	users := map[model.SpecFile]int{s.main: 0}
	for i := range contracts {
		users[contracts[i].SpecFile]++
	}
	if users[s.main] > 0 {
		users[s.main] += len(contracts)
	}
	delete(users, model.SpecFile{})
	return slices.SortedFunc(maps.Keys(users), func(a, b model.SpecFile) int {
		return cmp.Or(users[b]-users[a], strings.Compare(a.Path, b.Path))
	})
}

// folders lists those outside the workspace that hold a spec.
func (s *specSet) folders() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var folders []string
	for name := range s.byPath {
		if !filepath.IsLocal(name) {
			folders = append(folders, filepath.Dir(s.site.dir.Abs(name)))
		}
	}
	return folders
}

// Coverage sets a snapshot's contracts against one of its specs.
func (w *Workspace) Coverage(snap *model.Snapshot, file model.SpecFile) *model.Coverage {
	return model.Cover(file, w.index.specs.reading(file.Path), snap)
}

// SpecDocument reads a spec whole, for showing.
func (w *Workspace) SpecDocument(file model.SpecFile) (*contract.Document, error) {
	data, err := w.index.specs.bytes(file.Path)
	if err != nil {
		return nil, &contract.Error{Path: file.Path, Cause: disk.Cause(err)}
	}
	return readGuarded(file.Path, data, contract.Options{Words: w.Config().Words})
}
