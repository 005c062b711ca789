package workspace

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"parley/contract"
	"parley/contract/natural"
	"parley/model"
	"parley/model/workspace/internal/disk"
)

const (
	// deriveBatch is how many contracts are derived between reports of progress.
	deriveBatch = 64
	// keptInFull is how many of the contracts last derived are kept.
	keptInFull = 3
)

// settle journals the changes, and derives every contract that is out of date.
func (w *Workspace) settle(l *look, changes map[model.Key]*change) error {
	w.readCopies(l)
	saving := w.lock.holders > 0
	var keys []model.Key
	for key, r := range w.Records {
		if r.stale || changes[key] != nil || saving && len(r.unsaved) > 0 {
			keys, r.stale = append(keys, key), true
		}
	}
	if len(keys) > 0 {
		w.touch()
	}
	slices.SortFunc(keys, func(a, b model.Key) int { return natural.Compare(string(a), string(b)) })
	if saving {
		w.saveFault = nil
	}
	w.unmatched = false
	clear(w.rewritten)
	var results sync.Mutex
	for from := 0; from < len(keys); from += deriveBatch {
		if err := l.ctx.Err(); err != nil {
			w.unmatched = true
			return err
		}
		if l.progress != nil && from > 0 && w.lastLook.IsZero() {
			l.progress(w.partial(len(keys)-from, len(keys)))
		}
		disk.InParallel(min(deriveBatch, len(keys)-from), func(i int) {
			key := keys[from+i]
			complete := w.record(l, key, changes[key])
			var saveFault error
			if saving {
				saveFault = w.save(l, key, disk.Lazy)
			}
			was := w.Records[key].Summary
			c := w.derive(l, key)
			l.journals.Delete(key)
			conflicted := c != nil && w.signoffConflicts(c)
			results.Lock()
			defer results.Unlock()
			if conflicted {
				l.conflicted = append(l.conflicted, c)
			}
			w.unmatched, w.saveFault = w.unmatched || !complete, cmp.Or(w.saveFault, saveFault)
			if c != nil {
				w.keep(c)
				w.renewSignoff(&was, c, saving)
			}
		})
	}
	return nil
}

// record notes a change in its journal. It reports false if a file has moved on
// before its bytes could be kept, which the next look must put right.
func (w *Workspace) record(l *look, key model.Key, ch *change) bool {
	if ch == nil {
		return true
	}
	r := w.Records[key]
	for _, a := range ch.seen {
		if _, err := w.readings.bytes(a.Path, a.Version); err != nil {
			r.Troubles = append(r.Troubles, model.Notice{
				Kind: model.NoticeUnclear, Path: a.Path, Message: "it is being written", ShutsGate: true,
			})
			return false
		}
	}
	return w.note(l, key, w.events(l, r, ch)...) == nil
}

// events words a change for the journal.
func (w *Workspace) events(l *look, r *record, ch *change) []model.Event {
	var seen, removed []model.Event
	now, reused := w.now(), false
	for i, a := range w.inOrder(r, ch.seen) {
		seen = append(seen, model.Event{Time: now, Actor: observer, Seen: &model.Seen{
			Path: a.Path, Unit: a.Unit, Version: a.Version, Label: ch.label,
			Modified: a.modified, Together: i > 0, Commit: a.commit, Found: l.first,
		}})
	}
	for _, gone := range ch.removed {
		removed, reused = append(removed, model.Event{Time: now, Actor: observer, Removed: &gone}), reused || gone.Reused
	}
	if reused {
		return append(seen, removed...)
	}
	return append(removed, seen...)
}

// derive replays a journal, and puts the outline on its record. The workspace's
// own journal gives no contract.
func (w *Workspace) derive(l *look, key model.Key) *model.Contract {
	r, j, s := w.Records[key], w.journal(l, key), w.settings.Load()
	r.stale = false
	notices := slices.Concat(s.notices(), r.Troubles, w.Copies[key].notices())
	if r.Fault != "" {
		notices = append(notices, model.Notice{Kind: model.NoticeJournal, Message: r.Fault, ShutsGate: true})
	}
	if key == model.WorkspaceKey {
		r.Exempt, r.Notices = j.ExemptUntil(s.trusted(key)), j.Notices
		if w.Copies[key].lostAny() {
			r.Exempt = time.Time{}
		}
		return nil
	}
	c := model.Derive(model.Input{
		Key: key, ID: r.ID, Home: r.Home, Journal: j.Journal, Config: s.config, Trusted: s.trusted(key), Notices: notices,
		Read: func(path string, version model.VersionID) (*contract.Document, error) {
			return w.readings.read(s.config, path, version)
		},
	})
	r.Summary = c.Summary
	r.Summary.Title = strings.Clone(c.Title)
	return c
}

func (w *Workspace) keep(c *model.Contract) {
	w.recent = slices.DeleteFunc(w.recent, func(kept *model.Contract) bool { return kept.Key == c.Key })
	w.recent = append(w.recent, c)
	w.recent = slices.Delete(w.recent, 0, max(0, len(w.recent)-keptInFull))
}

// judge looks, and returns the judged contract in full.
func (w *Workspace) judge(l *look) (*model.Contract, error) {
	if err := w.look(l); err != nil {
		return nil, err
	}
	r := w.Records[l.judged]
	if r == nil || l.judged == model.WorkspaceKey {
		return nil, &model.UnknownError{Name: string(l.judged)}
	}
	for _, c := range w.recent {
		if c.Key == l.judged {
			return c, nil
		}
	}
	// The replay reads one file after another, so the first few are read ahead
	// side by side. A fault comes up again there.
	disk.InParallel(min(len(r.Gist.Held), minReadings), func(i int) { _, _ = w.document(r.Gist.Held[i]) })
	was := r.Summary
	c := w.derive(l, l.judged)
	if was.Revision != c.Revision || was.GateShut != c.GateShut {
		w.touch()
	}
	w.keep(c)
	return c, nil
}
