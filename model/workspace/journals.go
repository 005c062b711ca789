package workspace

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"parley/model"
	"parley/model/workspace/internal/disk"
)

// observer is the actor of the events that record what Parley saw.
const observer = "parley"

// journal is a contract's events, saved and unsaved.
type journal struct {
	model.Journal
	// saved is the file's bytes.
	saved []byte
}

// readJournals takes in what others have written, and reports whether anyone has.
func (w *Workspace) readJournals(l *look) (changed bool) {
	taken := time.Now()
	stamps := w.store.Journals()
	var suspects []model.Key
	for key, stamp := range stamps {
		if w.Records[key] == nil {
			w.Records[key] = &record{}
		}
		if !w.Records[key].Seen.holds(stamp) || key == l.judged {
			suspects = append(suspects, key)
		}
	}
	differs := make([]bool, len(suspects))
	disk.InParallel(len(suspects), func(i int) {
		differs[i] = w.readJournal(l, suspects[i], sight(stamps[suspects[i]], taken))
	})
	changed = slices.Contains(differs, true)
	w.uncached = w.uncached || slices.ContainsFunc(suspects, func(key model.Key) bool { return key != l.judged })
	for key, r := range w.Records {
		if r.Hash != "" && !stamps[key].Exists() {
			delete(w.Records, key)
			l.journals.Delete(key)
			changed = true
		}
	}
	if changed {
		w.touch()
	}
	return changed
}

// judgedJournalHolds hashes the judged contract's journal, if there is one to judge.
func (w *Workspace) judgedJournalHolds(l *look) bool {
	r := w.Records[l.judged]
	if r == nil {
		return l.judged == ""
	}
	data, err := w.store.Journal(l.judged)
	return err == nil && model.VersionOf(data) == r.Hash
}

func (w *Workspace) readJournal(l *look, key model.Key, seen sighting) (differs bool) {
	r := w.Records[key]
	data, err := w.store.Journal(key)
	fault := ""
	if r.Seen = seen; err != nil {
		fault, r.Seen.Racy = err.Error(), true
	}
	hash := model.VersionOf(data)
	if hash == r.Hash && fault == r.Fault {
		return false
	}
	// What we had not saved is found again by matching, if it is still true.
	r.Hash, r.Fault, r.unsaved, r.stale = hash, fault, nil, true
	j := w.parseJournal(key, data)
	l.journals.Store(key, j)
	r.Gist = gistOf(j.Journal)
	return true
}

func (w *Workspace) parseJournal(key model.Key, saved []byte) *journal {
	data := saved
	if unsaved := w.Records[key].unsaved; len(unsaved) > 0 {
		data = slices.Concat(saved, model.AppendPrefix(saved), unsaved)
	}
	return &journal{model.ParseJournal(w.store.JournalPath(key), data), saved}
}

// journal returns a known contract's events, parsing them once in a look.
func (w *Workspace) journal(l *look, key model.Key) *journal {
	if j, ok := l.journals.Load(key); ok {
		return j.(*journal)
	}
	var saved []byte
	if w.Records[key].Hash != "" {
		saved, _ = w.store.Journal(key) // readJournal has the fault on record.
	}
	j := w.parseJournal(key, saved)
	l.journals.Store(key, j)
	return j
}

// note adds events to a journal in memory; save takes them to the disk.
func (w *Workspace) note(l *look, key model.Key, events ...model.Event) error {
	j, r := w.journal(l, key), w.Records[key]
	longer, lines, err := j.Append(key, w.settings.Load().signer(), events...)
	if err != nil {
		return err
	}
	j.Journal, r.unsaved = longer, append(r.unsaved, lines...)
	r.Gist, r.stale, r.grown = gistOf(longer), true, true
	return nil
}

// save writes a journal's unsaved lines, after the versions that they name. The
// lock must be held.
func (w *Workspace) save(l *look, key model.Key, how disk.Durability) error {
	j, r := w.journal(l, key), w.Records[key]
	if len(r.unsaved) == 0 {
		return nil
	}
	if r.Fault != "" {
		return errors.New(r.Fault)
	}
	unsaved := j.Events[max(0, len(j.Events)-bytes.Count(r.unsaved, []byte("\n"))):]
	if err := w.storeVersions(unsaved); err != nil {
		return err
	}
	lines := append(model.AppendPrefix(j.saved), r.unsaved...)
	if err := w.store.Append(key, lines, how); err != nil {
		return err
	}
	j.saved, r.unsaved = append(j.saved, lines...), nil
	r.Hash, r.Seen = model.VersionOf(j.saved), sighting{w.dir.Stat(w.store.JournalPath(key)), true}
	if len(j.Notices) > 0 {
		// A torn line that has been sealed off reads differently.
		j.Journal = model.ParseJournal(w.store.JournalPath(key), j.saved)
	}
	return nil
}

// storeVersions stores what these events name, as far as it is held in memory.
func (w *Workspace) storeVersions(events []model.Event) error {
	for _, id := range versionsOf(events) {
		if data, ok := w.readings.held(id); ok {
			if err := w.store.PutVersion(id, data); err != nil {
				return err
			}
		}
	}
	return nil
}

func versionsOf(events []model.Event) []model.VersionID {
	var ids []model.VersionID
	for _, e := range events {
		switch {
		case e.Seen != nil:
			ids = append(ids, e.Seen.Version)
		case e.Decision != nil && e.Decision.Amendment != nil:
			ids = append(ids, e.Decision.Amendment.Result)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// checkVersions notices when a stored version has gone, or has come back.
func (w *Workspace) checkVersions() {
	taken := time.Now()
	stamp := w.dir.Stat(w.store.VersionFolder())
	if w.Stored.holds(stamp) {
		return
	}
	w.Stored, w.uncached = sight(stamp, taken), true
	names := w.dir.Names(w.store.VersionFolder())
	stored := make(map[uint64]bool, len(names))
	for _, name := range names {
		stored[abridge(model.VersionID(name))] = true
	}
	for _, r := range w.Records {
		missing := 0
		for _, id := range r.Gist.Versions {
			if !stored[id] {
				missing++
			}
		}
		if missing != r.Missing && len(r.unsaved) == 0 {
			r.Missing, r.stale = missing, true
			w.readings.forget()
		}
	}
}
