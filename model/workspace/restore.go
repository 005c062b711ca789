package workspace

import (
	"context"
	"errors"
	"slices"

	"parley/model"
	"parley/model/workspace/internal/disk"
)

// Restore puts back the decisions that went missing from the journals, from
// the copy in the state directory, and returns how many.
func (w *Workspace) Restore() (restored int, err error) {
	err = w.forEachLoss(func(key model.Key) error {
		events, present := w.bothSides(key)
		missing := slices.DeleteFunc(slices.Clone(events), func(e model.Event) bool { return present[e.ID] })
		if err := w.restore(key, events, missing); err != nil {
			return err
		}
		for _, e := range missing {
			if e.Decision != nil {
				restored++
			}
		}
		return nil
	})
	return restored, err
}

// restore adds the missing events to a journal, as a merge would. But after a
// loss Parley has usually just seen the files afresh; those sightings would run
// beside the old ones and double each round, so they are put after them instead.
func (w *Workspace) restore(key model.Key, copied, missing []model.Event) error {
	saved, err := w.store.Journal(key)
	if err == nil {
		err = putVersions(missing, w.copies.Version, w.store)
	}
	if err != nil {
		return err
	}
	old, now := model.ParseJournal("", linesOf(copied)), model.ParseJournal("", saved)
	has, known := idsOf(copied), gistOf(old)
	since := slices.DeleteFunc(now.Events, func(e model.Event) bool { return has[e.ID] })
	if len(now.Notices) > 0 || slices.ContainsFunc(since, func(e model.Event) bool { return e.Seen == nil && e.Removed == nil }) {
		return w.store.Append(key, append(model.AppendPrefix(saved), linesOf(missing)...), disk.Synced)
	}
	since = slices.DeleteFunc(since, func(e model.Event) bool { return e.Seen != nil && known.saw(e.Seen.Version) })
	if len(since) > 0 && since[0].Seen != nil {
		since[0].Seen.Together = false
	}
	whole, _, err := old.Append(key, nil, since...)
	if err != nil {
		return err
	}
	return w.write(w.store.JournalPath(key), linesOf(whole.Events))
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
