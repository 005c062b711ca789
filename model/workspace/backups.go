package workspace

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"parley/model"
	"parley/model/workspace/internal/disk"
	"parley/model/workspace/internal/store"
)

// The state directory keeps a copy of each journal that holds a decision of this
// person's, where git cannot reach it. The copy is only ever compared with the
// journal: it can shut a gate, and it opens none until the person restores it.

// orphanNoticeLife is how long a loss is reported when the contract's files went
// too: the folder may hold another project by now.
const orphanNoticeLife = 7 * 24 * time.Hour

// backup is how a copy compares with its journal.
type backup struct {
	Stamp disk.Stamp
	// Against is the hash of the journal that it was compared with.
	Against model.VersionID
	Label   string
	// Lost describes the missing decisions that no later approval has overtaken.
	Lost []string
	// Shuts is set if one of those may have closed the gate.
	Shuts bool
}

func (c *backup) lostAny() bool { return c != nil && len(c.Lost) > 0 }

func (c *backup) notices() []model.Notice {
	if !c.lostAny() {
		return nil
	}
	message := "missing from the journal, as after a git clean, reset or checkout: " + abbreviate(c.Lost)
	return []model.Notice{{Kind: model.NoticeLost, Message: message, ShutsGate: c.Shuts}}
}

func abbreviate(items []string) string {
	const most = 4
	if len(items) <= most {
		return strings.Join(items, "; ")
	}
	return fmt.Sprintf("%s; and %d more", strings.Join(items[len(items)-most:], "; "), len(items)-most)
}

// backupSet compares the journals with their copies.
type backupSet struct {
	site     *site
	journals *journalSet
	dirty    *dirtyFlags
	byKey    map[model.Key]*backup
}

func newBackupSet(s *site, journals *journalSet, dirty *dirtyFlags) *backupSet {
	return &backupSet{site: s, journals: journals, dirty: dirty, byKey: map[model.Key]*backup{}}
}

// refresh compares each copy with its journal, where either has changed.
func (s *backupSet) refresh(req scanRequest) {
	stamps := map[model.Key]disk.Stamp{}
	if req.extent == wholeFolder {
		stamps = s.site.backup.Journals()
	} else {
		for key, c := range s.byKey {
			stamps[key] = c.Stamp
		}
		if stamp := s.site.backup.Dir.Stat(s.site.backup.JournalPath(req.contract)); stamp.Exists() {
			stamps[req.contract] = stamp
		}
	}
	for key := range s.byKey {
		if !stamps[key].Exists() {
			s.setCopy(key, nil)
		}
	}
	for key, stamp := range stamps {
		var against model.VersionID
		if r := s.journals.records[key]; r != nil {
			against = r.Hash
		}
		if old := s.byKey[key]; old == nil || old.Stamp != stamp || old.Against != against {
			now := s.compareCopy(key)
			now.Stamp, now.Against = stamp, against
			s.setCopy(key, now)
		}
	}
}

func (s *backupSet) setCopy(key model.Key, now *backup) {
	if !slices.Equal(s.byKey[key].notices(), now.notices()) {
		if r := s.journals.records[key]; r != nil {
			r.stale = true
		}
		s.dirty.changed()
	}
	if s.byKey[key], s.dirty.uncached = now, true; now == nil {
		delete(s.byKey, key)
	}
}

// bothSides returns a copy's events in the order of writing, and which of them the
// journal has. The copy is written last and read first, so a decision that is
// being made just now never looks lost.
func (s *backupSet) bothSides(key model.Key) (events []model.Event, present map[model.EventID]bool) {
	kept, _ := s.site.backup.Journal(key)
	saved, _ := s.site.store.Journal(key)
	for line := range bytes.Lines(kept) {
		events = append(events, model.ParseJournal("", line).Events...)
	}
	return events, idsOf(model.ParseJournal("", saved).Events)
}

func (s *backupSet) compareCopy(key model.Key) *backup {
	c := &backup{Label: string(key)}
	events, present := s.bothSides(key)
	for _, e := range events {
		switch d := e.Decision; {
		case e.Seen != nil:
			c.Label = cmp.Or(e.Seen.Label, c.Label)
		case d == nil:
		case !present[e.ID]:
			c.Lost, c.Shuts = append(c.Lost, d.Describe()), c.Shuts || mayShut(d)
		case d.Kind == model.DecideApprove || d.Kind == model.DecideExempt:
			c.Lost, c.Shuts = nil, false
		}
	}
	return c
}

// mayShut reports whether the gate could be open only for want of this decision.
func mayShut(d *model.Decision) bool {
	switch d.Kind {
	case model.DecideApprove, model.DecideAccept, model.DecideComment, model.DecideMark, model.DecideWaive:
		return false
	default:
		return true
	}
}

// save adds to the copy what it lacks of a journal. It is a second
// line of defence, so its failure does not fail the decision.
func (s *backupSet) save(key model.Key) {
	j := s.journals.get(key)
	kept, err := s.site.backup.Journal(key)
	if err != nil || s.site.backup.Prepare() != nil {
		return
	}
	has := idsOf(model.ParseJournal("", kept).Events)
	missing := slices.DeleteFunc(slices.Clone(j.Events), func(e model.Event) bool { return has[e.ID] })
	// The lines matter most, since they keep a lost revoke in force.
	_ = s.site.backup.Append(key, append(model.AppendPrefix(kept), linesOf(missing)...), disk.Synced)
	_ = putVersions(missing, s.site.store.Version, s.site.backup)
}

// putVersions stores the versions that events name, as far as they are to be had.
func putVersions(events []model.Event, from func(model.VersionID) ([]byte, error), to store.Store) error {
	for _, id := range versionsOf(events) {
		if data, err := from(id); err == nil {
			if err := to.PutVersion(id, data); err != nil {
				return err
			}
		}
	}
	return nil
}

func linesOf(events []model.Event) (lines []byte) {
	for _, e := range events {
		lines = append(lines, e.Line()...)
	}
	return lines
}

func idsOf(events []model.Event) map[model.EventID]bool {
	ids := make(map[model.EventID]bool, len(events))
	for _, e := range events {
		ids[e.ID] = true
	}
	return ids
}

func (s *backupSet) lostNotices() []model.Notice {
	var labels []string
	count := 0
	for _, key := range slices.Sorted(maps.Keys(s.byKey)) {
		c := s.byKey[key]
		if c.lostAny() && (s.journals.records[key] != nil || s.site.now().Sub(c.Stamp.ModTime()) < orphanNoticeLife) {
			labels, count = append(labels, c.Label), count+len(c.Lost)
		}
	}
	if count == 0 {
		return nil
	}
	what := fmt.Sprintf("%d decisions have", count)
	if count == 1 {
		what = "a decision has"
	}
	message := fmt.Sprintf("%s gone missing from .parley/ (%s); Parley kept a copy, which can be restored", what, abbreviate(labels))
	return []model.Notice{{Kind: model.NoticeLost, Message: message}}
}
