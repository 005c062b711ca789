package workspace

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"parley/model"
	"parley/model/disk"
)

// observer is the actor of the events that record what Parley saw.
const observer = "parley"

// journalSet reads and appends to the workspace's journals. The methods that
// take a key may run side by side for different keys.
type journalSet struct {
	site     *site
	versions *versionCache
	dirty    *dirtyFlags

	records map[model.Key]*record
	// versionFolder tells when a stored version may have gone.
	versionFolder statCache
}

func newJournalSet(s *site, versions *versionCache, dirty *dirtyFlags) *journalSet {
	return &journalSet{site: s, versions: versions, dirty: dirty, records: map[model.Key]*record{}}
}

// journal is a contract's events, saved and unsaved.
type journal struct {
	model.Journal
	// saved is the file's bytes.
	saved []byte
}

// refresh takes in what other processes have written, and reports whether any
// has. The hashed journal is read whatever its stamp says.
func (s *journalSet) refresh(hashed model.Key) (changed bool) {
	taken := time.Now()
	stamps := s.site.store.Journals()
	var toRead []model.Key
	for key, stamp := range stamps {
		if s.records[key] == nil {
			s.records[key] = &record{}
		}
		if key == hashed {
			toRead = append(toRead, key)
		} else if !s.records[key].Stat.unchanged(stamp) {
			toRead = append(toRead, key)
			s.dirty.uncached = true
		}
	}
	differs := make([]bool, len(toRead))
	disk.InParallel(len(toRead), func(i int) {
		differs[i] = s.read(toRead[i], cacheStat(stamps[toRead[i]], taken))
	})
	changed = slices.Contains(differs, true)
	for key, r := range s.records {
		if r.Hash != "" && !stamps[key].Exists() {
			delete(s.records, key)
			changed = true
		}
	}
	if changed {
		s.dirty.changed()
	}
	return changed
}

// unchanged hashes one journal. With no key there is nothing that could have changed.
func (s *journalSet) unchanged(key model.Key) bool {
	r := s.records[key]
	if r == nil {
		return key == ""
	}
	data, err := s.site.store.Journal(key)
	return err == nil && model.VersionOf(data) == r.Hash
}

func (s *journalSet) read(key model.Key, stat statCache) (differs bool) {
	r := s.records[key]
	r.Stat = stat
	data, err := s.site.store.Journal(key)
	fault := ""
	if err != nil {
		fault = err.Error()
		r.Stat.Racy = true
	}
	hash := model.VersionOf(data)
	if hash == r.Hash && fault == r.Fault {
		return false
	}
	r.Hash = hash
	r.Fault = fault
	r.unsaved = nil // Matching finds these events again, if they are still true.
	r.parsed = &journal{model.ParseJournal(s.site.store.JournalPath(key), data), data}
	r.reindex()
	return true
}

// get returns a known contract's events, parsing them once in a scan.
func (s *journalSet) get(key model.Key) *journal {
	r := s.records[key]
	if r.parsed != nil {
		return r.parsed
	}
	var saved []byte
	if r.Hash != "" {
		saved, _ = s.site.store.Journal(key) // The record has the fault already.
	}
	data := saved
	if len(r.unsaved) > 0 {
		data = slices.Concat(saved, model.AppendPrefix(saved), r.unsaved)
	}
	r.parsed = &journal{model.ParseJournal(s.site.store.JournalPath(key), data), saved}
	return r.parsed
}

// hash is that of a journal's file, or empty if there is none.
func (s *journalSet) hash(key model.Key) model.VersionID {
	if r := s.records[key]; r != nil {
		return r.Hash
	}
	return ""
}

// heldPaths yields the path of each file that a contract has.
func (s *journalSet) heldPaths(yield func(string) bool) {
	for _, r := range s.records {
		for _, v := range r.Index.Held {
			if !yield(v.Path) {
				return
			}
		}
	}
}

// markStale has a contract derived again, for a cause outside its journal.
func (s *journalSet) markStale(key model.Key) {
	if r := s.records[key]; r != nil {
		r.stale = true
	}
	s.dirty.changed()
}

func (s *journalSet) dropParsed() {
	for _, r := range s.records {
		r.parsed = nil
	}
}

// add appends events to a journal in memory; save takes them to the disk.
func (s *journalSet) add(key model.Key, events ...model.Event) error {
	j, r := s.get(key), s.records[key]
	longer, lines, err := j.Append(key, s.site.settings.Load().signer(), events...)
	if err != nil {
		return err
	}
	j.Journal = longer
	r.unsaved = append(r.unsaved, lines...)
	r.grown = true
	r.reindex()
	return nil
}

// rollBack returns a journal to what it was before its unsaved events.
func (s *journalSet) rollBack(key model.Key, before model.Journal) {
	s.get(key).Journal = before
	r := s.records[key]
	r.unsaved = nil
	r.reindex()
}

// save writes a journal's unsaved lines, after the versions that they name. The
// store's lock must be held.
func (s *journalSet) save(key model.Key, how disk.Durability) error {
	j, r := s.get(key), s.records[key]
	if len(r.unsaved) == 0 {
		return nil
	}
	if r.Fault != "" {
		return errors.New(r.Fault)
	}
	unsaved := j.Events[max(0, len(j.Events)-bytes.Count(r.unsaved, []byte("\n"))):]
	if err := s.versions.store(versionsOf(unsaved)); err != nil {
		return err
	}
	lines := append(model.AppendPrefix(j.saved), r.unsaved...)
	if err := s.site.store.Append(key, lines, how); err != nil {
		return err
	}
	j.saved = append(j.saved, lines...)
	r.unsaved = nil
	r.Hash = model.VersionOf(j.saved)
	r.Stat = statCache{Stamp: s.site.store.JournalStamp(key), Racy: true}
	if len(j.Notices) > 0 {
		// A torn line that has been sealed off reads differently.
		j.Journal = model.ParseJournal(s.site.store.JournalPath(key), j.saved)
	}
	return nil
}

func (s *journalSet) anyUnsaved() bool {
	for _, r := range s.records {
		if len(r.unsaved) > 0 {
			return true
		}
	}
	return false
}

// checkVersions notices when a stored version has gone, or has come back.
func (s *journalSet) checkVersions() {
	taken := time.Now()
	folder := s.site.store.VersionFolder()
	stamp := s.site.dir.Stat(folder)
	if s.versionFolder.unchanged(stamp) {
		return
	}
	s.versionFolder = cacheStat(stamp, taken)
	s.dirty.uncached = true
	names := s.site.dir.Names(folder)
	stored := make(map[uint64]bool, len(names))
	for _, name := range names {
		stored[shortID(model.VersionID(name))] = true
	}
	for _, r := range s.records {
		missing := 0
		for _, id := range r.Index.Versions {
			if !stored[id] {
				missing++
			}
		}
		if missing != r.Missing && len(r.unsaved) == 0 {
			r.Missing = missing
			r.stale = true
			s.versions.forget()
		}
	}
}
