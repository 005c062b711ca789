package workspace

import (
	"errors"
	"slices"

	"parley/model"
	"parley/model/workspace/internal/disk"
)

// Restore puts back the decisions that went missing from the journals, from
// the copy in the state directory, and returns how many.
func (w *Workspace) Restore() (restored int, err error) {
	err = w.forEachLoss(func(t transaction, key model.Key) error {
		events, present := t.backups.bothSides(key)
		missing := slices.DeleteFunc(slices.Clone(events), func(e model.Event) bool { return present[e.ID] })
		if err := t.restore(key, events, missing); err != nil {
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
func (t transaction) restore(key model.Key, copied, missing []model.Event) error {
	saved, err := t.site.store.Journal(key)
	if err == nil {
		err = putVersions(missing, t.site.backup.Version, t.site.store)
	}
	if err != nil {
		return err
	}
	old, now := model.ParseJournal("", linesOf(copied)), model.ParseJournal("", saved)
	has, known := idsOf(copied), indexJournal(old)
	since := slices.DeleteFunc(now.Events, func(e model.Event) bool { return has[e.ID] })
	if len(now.Notices) > 0 || slices.ContainsFunc(since, func(e model.Event) bool { return e.Seen == nil && e.Removed == nil }) {
		return t.site.store.Append(key, append(model.AppendPrefix(saved), linesOf(missing)...), disk.Synced)
	}
	since = slices.DeleteFunc(since, func(e model.Event) bool { return e.Seen != nil && known.saw(e.Seen.Version) })
	if len(since) > 0 && since[0].Seen != nil {
		since[0].Seen.Together = false
	}
	whole, _, err := old.Append(key, nil, since...)
	if err != nil {
		return err
	}
	return t.site.write(t.site.store.JournalPath(key), linesOf(whole.Events))
}

// ForgetLost gives up the copies of missing decisions, for a folder that now
// holds another project. A copy that keeps a gate shut stays until the person
// approves that contract again.
func (w *Workspace) ForgetLost() error {
	return w.forEachLoss(func(t transaction, key model.Key) error {
		if r := t.journals.records[key]; r != nil && r.Index.Decided && t.backups.byKey[key].Shuts {
			return nil
		}
		return t.site.backup.Dir.Remove(t.site.backup.JournalPath(key))
	})
}

func (w *Workspace) forEachLoss(do func(transaction, model.Key) error) error {
	return w.transact(func(t transaction) error {
		err := t.rescan(wholeFolder)
		var lost []model.Key
		for key, b := range t.backups.byKey {
			if b.lostAny() {
				lost = append(lost, key)
				err = errors.Join(err, do(t, key))
			}
		}
		err = errors.Join(err, t.rescan(wholeFolder))
		for _, key := range lost {
			if c, _ := t.loadContract(key, allJournals); c != nil && len(c.Decisions) > 0 {
				t.signoffs.write(c, t.journals.records[key])
			}
		}
		return err
	})
}
