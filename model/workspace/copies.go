package workspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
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

// copied is how a copy compares with its journal.
type copied struct {
	Stamp disk.Stamp
	// Against is the hash of the journal that it was compared with.
	Against model.VersionID
	Label   string
	// Lost describes the missing decisions that no later approval has overtaken.
	Lost []string
	// Shuts is set if one of those may have closed the gate.
	Shuts bool
}

func (c *copied) lostAny() bool { return c != nil && len(c.Lost) > 0 }

func (c *copied) notices() []model.Notice {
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

// readCopies compares each copy with its journal, where either has changed.
func (w *Workspace) readCopies(l *look) {
	stamps := map[model.Key]disk.Stamp{}
	if l.everything {
		stamps = w.copies.Journals()
	} else {
		for key, c := range w.Copies {
			stamps[key] = c.Stamp
		}
		if stamp := w.copies.Dir.Stat(w.copies.JournalPath(l.judged)); stamp.Exists() {
			stamps[l.judged] = stamp
		}
	}
	for key := range w.Copies {
		if !stamps[key].Exists() {
			w.setCopy(key, nil)
		}
	}
	for key, stamp := range stamps {
		var against model.VersionID
		if r := w.Records[key]; r != nil {
			against = r.Hash
		}
		if old := w.Copies[key]; old == nil || old.Stamp != stamp || old.Against != against {
			now := w.compareCopy(key)
			now.Stamp, now.Against = stamp, against
			w.setCopy(key, now)
		}
	}
}

func (w *Workspace) setCopy(key model.Key, now *copied) {
	if !slices.Equal(w.Copies[key].notices(), now.notices()) {
		if r := w.Records[key]; r != nil {
			r.stale = true
		}
		w.touch()
	}
	if w.Copies[key], w.uncached = now, true; now == nil {
		delete(w.Copies, key)
	}
}

// bothSides returns a copy's events in the order of writing, and which of them the
// journal has. The copy is written last and read first, so a decision that is
// being made just now never looks lost.
func (w *Workspace) bothSides(key model.Key) (events []model.Event, present map[model.EventID]bool) {
	kept, _ := w.copies.Journal(key)
	saved, _ := w.store.Journal(key)
	present = map[model.EventID]bool{}
	for _, e := range model.ParseJournal("", saved).Events {
		present[e.ID] = true
	}
	for line := range bytes.Lines(kept) {
		events = append(events, model.ParseJournal("", line).Events...)
	}
	return events, present
}

func (w *Workspace) compareCopy(key model.Key) *copied {
	c := &copied{Label: string(key)}
	events, present := w.bothSides(key)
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
	}
	return true
}

// copyDecisions adds to the copy what it lacks of a journal. It is a second
// line of defence, so its failure does not fail the decision.
func (w *Workspace) copyDecisions(key model.Key, j *journal) {
	kept, err := w.copies.Journal(key)
	if err != nil || w.copies.Prepare() != nil {
		return
	}
	has := map[model.EventID]bool{}
	for _, e := range model.ParseJournal("", kept).Events {
		has[e.ID] = true
	}
	missing := slices.DeleteFunc(slices.Clone(j.Events), func(e model.Event) bool { return has[e.ID] })
	_ = transfer(key, missing, w.Version, w.copies, kept)
}

// transfer appends events to a store's journal, after their versions.
func transfer(key model.Key, events []model.Event, version func(model.VersionID) ([]byte, error), to store.Store, existing []byte) error {
	for _, id := range versionsOf(events) {
		if data, err := version(id); err == nil {
			if err := to.PutVersion(id, data); err != nil {
				return err
			}
		}
	}
	lines := model.AppendPrefix(existing)
	for _, e := range events {
		lines = append(lines, e.Line()...)
	}
	return to.Append(key, lines, disk.Synced)
}

func (w *Workspace) lostNotices() []model.Notice {
	var labels []string
	count := 0
	for _, key := range slices.Sorted(maps.Keys(w.Copies)) {
		c := w.Copies[key]
		if c.lostAny() && (w.Records[key] != nil || w.now().Sub(c.Stamp.ModTime()) < orphanNoticeLife) {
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

// Restore puts back the decisions that went missing from the journals, from
// the copy in the state directory, and returns how many.
func (w *Workspace) Restore() (restored int, err error) {
	err = w.forEachLoss(func(key model.Key) error {
		events, present := w.bothSides(key)
		missing := slices.DeleteFunc(events, func(e model.Event) bool { return present[e.ID] })
		saved, err := w.store.Journal(key)
		if err == nil {
			err = transfer(key, missing, w.copies.Version, w.store, saved)
		}
		for _, e := range missing {
			if err == nil && e.Decision != nil {
				restored++
			}
		}
		return err
	})
	return restored, err
}

// ForgetLost gives up the copies of missing decisions, for a folder that now
// holds another project. A copy that keeps a gate shut stays until the person
// approves that contract again.
func (w *Workspace) ForgetLost() error {
	return w.forEachLoss(func(key model.Key) error {
		if r := w.Records[key]; r != nil && r.Gist.Decided && w.Copies[key].Shuts {
			return nil
		}
		return w.copies.Dir.Remove(w.copies.JournalPath(key))
	})
}

func (w *Workspace) forEachLoss(do func(model.Key) error) error {
	return w.exclusively(func() error {
		ctx := context.Background()
		err := w.look(&look{ctx: ctx, everything: true})
		var lost []model.Key
		for key, c := range w.Copies {
			if c.lostAny() {
				lost, err = append(lost, key), errors.Join(err, do(key))
			}
		}
		err = errors.Join(err, w.look(&look{ctx: ctx, everything: true}))
		for _, key := range lost {
			if c, _ := w.judge(&look{ctx: ctx, judged: key}); c != nil && len(c.Decisions) > 0 {
				w.writeSignoff(c)
			}
		}
		return err
	})
}
