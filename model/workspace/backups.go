package workspace

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"parley/model"
	"parley/model/disk"
	"parley/model/workspace/internal/store"
)

// The state directory keeps a backup of each journal that holds a decision of
// this person's, where git cannot reach it. A backup is only ever compared with
// the journal: it can shut a gate, and it opens none until the person restores it.

// orphanNoticeLife is how long a loss is reported when the contract's files went
// too: the folder may hold another project by now.
const orphanNoticeLife = 7 * 24 * time.Hour

// backup is how a backup compares with its journal.
type backup struct {
	// Stamp, Against and Refs are what was compared: the backup's file, the hash
	// of the journal and, if the journal lacks a decision, git's branches.
	Stamp   disk.Stamp
	Against model.VersionID
	Refs    string

	Label string
	// Lost describes the decisions that neither the journal nor another branch
	// has, and that no later approval has overtaken.
	Lost []string
	// Shuts is set if one of those may have closed the gate.
	Shuts bool
	// OnBranch is set if another branch has decisions that the journal lacks.
	// Stops are those of them that hold work back.
	OnBranch bool
	Stops    stops
}

func (b *backup) lostAny() bool { return b != nil && len(b.Lost) > 0 }

func (b *backup) notices() []model.Notice {
	if !b.lostAny() {
		return nil
	}
	message := "missing from the journal, as after a git clean, reset or checkout: " + abbreviate(b.Lost)
	return []model.Notice{{Kind: model.NoticeLost, Message: message, ShutsGate: b.Shuts}}
}

func (b *backup) stops() stops {
	if b == nil {
		return nil
	}
	return b.Stops
}

func abbreviate(items []string) string {
	const most = 4
	if len(items) <= most {
		return strings.Join(items, "; ")
	}
	return fmt.Sprintf("%s; and %d more", strings.Join(items[len(items)-most:], "; "), len(items)-most)
}

// backupSet keeps the backups, and compares them with the journals.
type backupSet struct {
	site     *site
	journals *journalSet
	dirty    *dirtyFlags
	byKey    map[model.Key]*backup
}

func newBackupSet(s *site, journals *journalSet, dirty *dirtyFlags) *backupSet {
	return &backupSet{site: s, journals: journals, dirty: dirty, byKey: map[model.Key]*backup{}}
}

// refresh compares each backup with its journal, where either has changed.
func (s *backupSet) refresh(ctx context.Context, req scanRequest) {
	stamps := s.stamps(req)
	for key := range s.byKey {
		if !stamps[key].Exists() {
			s.set(key, nil)
		}
	}
	refs := sync.OnceValue(func() string { return s.site.git().RefsStamp() })
	var keys []model.Key
	for key, stamp := range stamps {
		old := s.byKey[key]
		sameFiles := old != nil && old.Stamp == stamp && old.Against == s.journals.hash(key)
		if !sameFiles || old.Refs != "" && old.Refs != refs() {
			keys = append(keys, key)
		}
	}
	for key, gap := range s.findGaps(ctx, keys) {
		b := gap.summarize()
		b.Stamp = stamps[key]
		b.Against = s.journals.hash(key)
		if gap.lacksDecision() {
			b.Refs = refs()
		}
		if b.OnBranch {
			b.Stops = s.journals.stopsAmong(key, gap.elsewhere(), s.site.backup, gap.whereIs)
		}
		s.set(key, b)
	}
}

func (s *backupSet) stamps(req scanRequest) map[model.Key]disk.Stamp {
	backups := s.site.backup
	if req.extent == wholeFolder {
		return backups.Journals()
	}
	stamps := map[model.Key]disk.Stamp{}
	for key, b := range s.byKey {
		stamps[key] = b.Stamp
	}
	if stamp := backups.JournalStamp(req.contract); stamp.Exists() {
		stamps[req.contract] = stamp
	}
	return stamps
}

// set puts a comparison, or nil for none, under a key.
func (s *backupSet) set(key model.Key, now *backup) {
	old := s.byKey[key]
	if !slices.Equal(old.notices(), now.notices()) || !slices.Equal(old.stops(), now.stops()) {
		s.journals.markStale(key)
	}
	s.dirty.uncached = true
	s.byKey[key] = now
	if now == nil {
		delete(s.byKey, key)
	}
}

func (s *backupSet) anyOnBranch() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(s.byKey)), func(b *backup) bool { return b.OnBranch })
}

// save adds to a journal's backup what it lacks. It is a second line of
// defence, so its failure does not fail the decision.
func (s *backupSet) save(key model.Key) {
	backups := s.site.backup
	kept, err := backups.Journal(key)
	if err != nil || backups.Prepare() != nil {
		return
	}
	has := idsOf(model.ParseJournal("", kept).Events)
	missing := eventsWhere(s.journals.get(key).Events, func(e model.Event) bool { return !has[e.ID] })
	// The lines matter most, since they keep a lost revoke in force.
	_ = backups.Append(key, append(model.AppendPrefix(kept), linesOf(missing)...), disk.Synced)
	_ = copyVersions(missing, s.site.store, backups)
}

// copyVersions copies the versions that events name, as far as they are to be had.
func copyVersions(events []model.Event, from, to store.Store) error {
	for _, id := range versionsOf(events) {
		if data, err := from.Version(id); err == nil {
			if err := to.PutVersion(id, data); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *backupSet) lostNotices() []model.Notice {
	var labels []string
	count := 0
	for _, key := range slices.Sorted(maps.Keys(s.byKey)) {
		b := s.byKey[key]
		recent := s.site.now().Sub(b.Stamp.ModTime()) < orphanNoticeLife
		if b.lostAny() && (recent || s.journals.records[key] != nil) {
			labels = append(labels, b.Label)
			count += len(b.Lost)
		}
	}
	if count == 0 {
		return nil
	}
	what := fmt.Sprintf("%d decisions have", count)
	if count == 1 {
		what = "a decision has"
	}
	const format = "%s gone missing from .parley/ (%s); Parley kept a copy, which can be restored"
	return []model.Notice{{Kind: model.NoticeLost, Message: fmt.Sprintf(format, what, abbreviate(labels))}}
}
