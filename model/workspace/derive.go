package workspace

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"parley/contract/natural"
	"parley/contract/spec"
	"parley/model"
	"parley/model/disk"
)

const (
	// deriveBatch is how many contracts are derived between reports of progress.
	deriveBatch = 64
	// keptInFull is how many of the contracts last derived are kept.
	keptInFull = 3
)

// commitAndDerive journals the changes, and derives every contract that is out of date.
func (s *scanner) commitAndDerive(ctx context.Context, changes map[model.Key]*change) error {
	keys := s.outdated(changes)
	if s.storeLock.held() {
		s.saveFault = nil
	}
	s.dirty.unmatched = false
	clear(s.files.rewritten)
	clear(s.files.touched)
	var shared sync.Mutex
	for from := 0; from < len(keys); from += deriveBatch {
		if err := ctx.Err(); err != nil {
			s.dirty.unmatched = true
			return err
		}
		if from > 0 {
			s.caller.progress(func() *model.Snapshot { return s.partial(len(keys)-from, len(keys)) })
		}
		disk.InParallel(min(deriveBatch, len(keys)-from), func(i int) {
			s.updateContract(keys[from+i], changes[keys[from+i]], &shared)
		})
	}
	s.signoffs.mendMerged(ctx, &s.storeLock)
	return nil
}

// outdated marks and lists the contracts that must be derived again, in the Board's order.
func (s *scanner) outdated(changes map[model.Key]*change) []model.Key {
	var keys []model.Key
	for key, r := range s.journals.records {
		willSave := s.storeLock.held() && len(r.unsaved) > 0
		r.stale = r.stale || s.files.anyTouched(r.Index.Held) || s.specMoved(key, r)
		if r.stale || changes[key] != nil || willSave {
			r.stale = true
			keys = append(keys, key)
		}
	}
	if len(keys) > 0 {
		s.dirty.changed()
	}
	slices.SortFunc(keys, func(a, b model.Key) int { return natural.Compare(string(a), string(b)) })
	return keys
}

// specMoved reports whether a contract's spec is no longer what it was derived with.
func (s *scanner) specMoved(key model.Key, r *record) bool {
	if !s.specsChanged || key == model.WorkspaceKey {
		return false
	}
	return s.specs.serving(r.Summary.Proposal, r.NamedSpec, r.Index.Held) != r.Summary.SpecFile
}

// updateContract runs beside other contracts' updates. Shared guards what they have in common.
func (s *scanner) updateContract(key model.Key, ch *change, shared *sync.Mutex) {
	r := s.journals.records[key]
	complete := ch == nil || s.addChange(key, ch)
	var saveFault error
	if s.storeLock.held() {
		saveFault = s.journals.save(key, disk.Lazy)
	}
	before := r.Summary
	c := s.derive(key)
	merged := c != nil && s.signoffs.wasMerged(c, r)
	savedNews := s.storeLock.held() && r.grown && len(r.unsaved) == 0
	r.parsed = nil
	r.grown = false

	shared.Lock()
	defer shared.Unlock()
	s.dirty.unmatched = s.dirty.unmatched || !complete
	s.saveFault = cmp.Or(s.saveFault, saveFault)
	if c == nil {
		return
	}
	s.keep(c)
	if merged {
		s.signoffs.merged = append(s.signoffs.merged, signoff{c, r})
	}
	if savedNews && r.Index.decided() && outdatesSignoff(&before, c) {
		s.signoffs.write(c, r)
	}
}

// addChange adds a change to its journal. It reports false if a file has moved
// on before its bytes could be kept, which the next scan must put right.
func (s *scanner) addChange(key model.Key, ch *change) bool {
	r := s.journals.records[key]
	for _, a := range ch.seen {
		if _, err := s.versions.bytes(a.Path, a.Version); err != nil {
			r.FileNotices = append(r.FileNotices, model.Notice{
				Kind: model.NoticeUnclear, Path: a.Path, Message: "it is being written", ShutsGate: true,
			})
			return false
		}
	}
	return s.journals.add(key, s.events(r, ch)...) == nil
}

// events turns a change into journal events.
func (s *scanner) events(r *record, ch *change) []model.Event {
	var seen, removed []model.Event
	now := s.site.now()
	for i, a := range inOrder(s.versions, r, ch.seen) {
		seen = append(seen, model.Event{Time: now, Actor: observer, Seen: &model.Seen{
			Path: a.Path, Unit: a.Unit, Version: a.Version, Label: ch.label,
			Modified: a.modified, Together: i > 0, Commit: a.commit, Found: s.first, Tree: a.tree,
		}})
	}
	for _, gone := range ch.removed {
		removed = append(removed, model.Event{Time: now, Actor: observer, Removed: &gone})
	}
	if slices.ContainsFunc(ch.removed, func(gone model.Removed) bool { return gone.Reused }) {
		return append(seen, removed...)
	}
	return append(removed, seen...)
}

// derive replays a journal, and puts the summary on its record. The workspace's
// own journal gives no contract.
func (x *index) derive(key model.Key) *model.Contract {
	r := x.journals.records[key]
	r.stale = false
	j := x.journals.get(key)
	settings := x.site.settings.Load()
	stops := slices.Concat(x.backups.byKey[key].stops(), x.worktrees.byKey[key].Stops)
	if key == model.WorkspaceKey {
		r.Notices = j.Notices
		r.Exempt = stops.limit(j.ExemptUntil(settings.trusted(key)))
		if x.backups.byKey[key].lostAny() {
			r.Exempt = time.Time{}
		}
		return nil
	}
	notices := slices.Concat(settings.notices(), r.FileNotices, x.backups.byKey[key].notices(), stops.notices())
	if r.Fault != "" {
		notices = append(notices, model.Notice{Kind: model.NoticeJournal, Message: r.Fault, ShutsGate: true})
	}
	c := model.Derive(model.Input{
		Key: key, ID: r.ID, Home: r.Home, Journal: j.Journal, Notices: notices,
		Config: settings.config, Trusted: settings.trusted(key), Read: x.versions.readerFor(j.Journal),
		Unreadable: r.Unreadable, Written: x.files.written,
		Spec: func(proposal, named string) (model.SpecFile, *spec.Spec) {
			r.NamedSpec = strings.Clone(named)
			file := x.specs.serving(proposal, named, r.Index.Held)
			return file, x.specs.reading(file.Path)
		},
	})
	c.Context = r.Context
	r.Summary = c.Summary
	r.Summary.Title = strings.Clone(c.Title)
	return c
}

func (x *index) keep(c *model.Contract) {
	x.recent = slices.DeleteFunc(x.recent, func(kept *model.Contract) bool { return kept.Key == c.Key })
	x.recent = append(x.recent, c)
	x.recent = slices.Delete(x.recent, 0, max(0, len(x.recent)-keptInFull))
}

// loadContract scans, and returns one contract in full.
func (x *index) loadContract(key model.Key, extent extent) (*model.Contract, error) {
	if err := x.scan(context.Background(), scanRequest{extent: extent, contract: key}); err != nil {
		return nil, err
	}
	r := x.journals.records[key]
	if r == nil || key == model.WorkspaceKey {
		return nil, &model.UnknownError{Name: string(key)}
	}
	for _, c := range x.recent {
		if c.Key == key {
			return x.withOvertaken(c), nil
		}
	}
	// The replay reads one file after another, so the first few are read ahead
	// side by side. A fault comes up again there.
	held := r.Index.Held
	disk.InParallel(min(len(held), minDocuments), func(i int) { _, _ = x.versions.document(held[i]) })
	before := r.Summary
	c := x.derive(key)
	if before.Revision != c.Revision || before.GateShut != c.GateShut {
		x.dirty.changed()
	}
	x.keep(c)
	return x.withOvertaken(c), nil
}
