package workspace

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"parley/model"
	"parley/model/disk"
	"parley/model/workspace/internal/store"
)

// Each worktree and branch has its own copy of a journal. A decision that holds
// work back must not wait for a merge, so it counts wherever it can be seen.

// stop is such a decision, made elsewhere.
type stop struct {
	Message string
	// Until is when an exemption ends, in Unix nanoseconds, or 0.
	Until int64
}

type stops []stop

func (s stops) notices() []model.Notice {
	if len(s) == 0 {
		return nil
	}
	return []model.Notice{{Kind: model.NoticeElsewhere, Message: s[len(s)-1].Message, ShutsGate: true}}
}

// limit ends an exemption no later than the person has ended it elsewhere.
func (s stops) limit(until time.Time) time.Time {
	for _, stop := range s {
		if stop.Until == 0 {
			return time.Time{}
		}
		if theirs := time.Unix(0, stop.Until).UTC(); theirs.Before(until) {
			until = theirs
		}
	}
	return until
}

// stopsAmong finds the stops among another copy's events, whose versions are in the given store.
func (s *journalSet) stopsAmong(
	key model.Key, theirs []model.Event, versions store.Store, where func(model.Event) string,
) (found stops) {
	if s.records[key] == nil {
		return nil
	}
	both := model.Elsewhere{
		Ours: s.get(key).Events, Theirs: theirs, Trusted: s.site.settings.Load().trusted(key),
		SameTerms: func(ours, theirs *model.Decision) bool {
			if data, err := versions.Version(theirs.Version); err == nil {
				s.versions.hold(theirs.Version, data)
			}
			a, b := s.versions.proposalIn(versionDecided(ours)), s.versions.proposalIn(versionDecided(theirs))
			return a != nil && b != nil && a.Terms == b.Terms
		},
	}
	for _, e := range both.Stops() {
		next := stop{Message: fmt.Sprintf("%s, the person %s", where(e), e.Decision.Describe())}
		if until := e.Decision.Until; !until.IsZero() {
			next.Until = until.UnixNano()
		}
		found = append(found, next)
	}
	return found
}

func versionDecided(d *model.Decision) fileVersion { return fileVersion{d.Path, d.Unit, d.Version} }

// worktreeSet compares the journals with those of the repository's other worktrees.
type worktreeSet struct {
	site     *site
	journals *journalSet
	dirty    *dirtyFlags
	byKey    map[model.Key]worktreeCopies
}

// worktreeCopies is what the other worktrees hold of one journal.
type worktreeCopies struct {
	// Compared fingerprints our journal and the stamps of theirs.
	Compared string
	Stops    stops
}

// worktree is this workspace's counterpart in another worktree. Its backup
// keeps what was decided there before a switch of branch or a reset.
type worktree struct {
	top           string
	store, backup store.Store
}

func (s *site) otherWorktrees() []worktree {
	var others []worktree
	here := s.git()
	for _, top := range here.Others() {
		root := here.In(top, string(s.dir))
		others = append(others, worktree{top: top, store: storeOf(root), backup: backupOf(root)})
	}
	return others
}

// refresh compares the journals that hold a decision, where any copy has changed.
// One that holds none has no open gate to shut.
func (s *worktreeSet) refresh(req scanRequest) {
	keys := []model.Key{req.contract}
	if req.extent != namedOnly {
		keys = slices.Collect(maps.Keys(s.journals.records))
	}
	others := s.site.otherWorktrees()
	for _, key := range keys {
		var compared string
		if r := s.journals.records[key]; r != nil && r.Index.decided() && len(others) > 0 {
			compared = fingerprint(fmt.Sprint(r.Hash, stampsOf(others, key)), 8)
		}
		old := s.byKey[key]
		if compared == old.Compared {
			continue
		}
		now := worktreeCopies{Compared: compared}
		if compared != "" {
			now.Stops = s.stopsIn(others, key)
		}
		if !slices.Equal(old.Stops, now.Stops) {
			s.journals.markStale(key)
		}
		s.byKey[key] = now
		s.dirty.uncached = true
	}
}

func stampsOf(others []worktree, key model.Key) (stamps []disk.Stamp) {
	for _, other := range others {
		stamps = append(stamps, other.store.JournalStamp(key), other.backup.JournalStamp(key))
	}
	return stamps
}

func (s *worktreeSet) stopsIn(others []worktree, key model.Key) (found stops) {
	for _, other := range others {
		saved, _ := other.store.Journal(key)
		kept, _ := other.backup.Journal(key)
		theirs := model.ParseJournal("", slices.Concat(saved, model.AppendPrefix(saved), kept)).Events
		where := func(model.Event) string { return "in the worktree " + other.top }
		found = append(found, s.journals.stopsAmong(key, theirs, other.store, where)...)
	}
	return found
}
