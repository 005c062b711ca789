package workspace

import (
	"context"
	"errors"
	"slices"

	"parley/model"
	"parley/model/disk"
)

// Restore puts back the decisions that went missing from the journals, from
// the backup in the state directory, and returns how many. It leaves out those
// that another branch has.
func (w *Workspace) Restore() (restored int, err error) {
	err = w.forEachLoss(func(t transaction, g *gap) error {
		if err := t.restore(g); err != nil {
			return err
		}
		restored += len(eventsWhere(g.lost(), func(e model.Event) bool { return e.Decision != nil }))
		return nil
	})
	return restored, err
}

// restore adds the lost events to a journal, as a merge would. But after a loss
// Parley has usually just seen the files afresh; those seen events would run beside
// the old ones and double each round, so they are put after them instead.
func (t transaction) restore(g *gap) error {
	store := t.site.store
	saved, err := store.Journal(g.key)
	if err == nil {
		err = copyVersions(g.lost(), t.site.backup, store)
	}
	if err != nil {
		return err
	}
	kept := eventsWhere(g.events, func(e model.Event) bool { return !g.isElsewhere(e) })
	old, now := model.ParseJournal("", linesOf(kept)), model.ParseJournal("", saved)
	has, known := idsOf(kept), indexJournal(old)
	since := eventsWhere(now.Events, func(e model.Event) bool { return !has[e.ID] })
	moreThanSightings := slices.ContainsFunc(since, func(e model.Event) bool {
		return e.Seen == nil && e.Removed == nil
	})
	if moreThanSightings || len(now.Notices) > 0 {
		return store.Append(g.key, append(model.AppendPrefix(saved), linesOf(g.lost())...), disk.Synced)
	}
	since = slices.DeleteFunc(since, func(e model.Event) bool { return e.Seen != nil && known.saw(e.Seen.Version) })
	if len(since) > 0 && since[0].Seen != nil {
		since[0].Seen.Together = false
	}
	whole, _, err := old.Append(g.key, nil, since...)
	if err != nil {
		return err
	}
	return t.site.write(store.JournalPath(g.key), linesOf(whole.Events))
}

// ForgetLost gives up the backups of missing decisions, for a folder that now
// holds another project. A backup that keeps a gate shut stays until the person
// approves that contract again.
func (w *Workspace) ForgetLost() error {
	return w.forEachLoss(func(t transaction, g *gap) error {
		if r := t.journals.records[g.key]; r != nil && r.Index.decided() && t.backups.byKey[g.key].Shuts {
			return nil
		}
		return t.site.backup.Dir.Remove(t.site.backup.JournalPath(g.key))
	})
}

func (w *Workspace) forEachLoss(do func(transaction, *gap) error) error {
	return w.transact(func(t transaction) error {
		err := t.rescan(wholeFolder)
		var lost []model.Key
		for key, b := range t.backups.byKey {
			if b.lostAny() {
				lost = append(lost, key)
			}
		}
		for _, g := range t.backups.findGaps(context.Background(), lost) {
			err = errors.Join(err, do(t, g))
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
