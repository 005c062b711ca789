package workspace

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"parley/model"
	"parley/model/workspace/internal/disk"
	"parley/model/workspace/internal/scan"
	"parley/model/workspace/internal/store"
)

// Decide rescans, puts the request to model.Decide, and syncs the outcome to
// disk. It returns the contract as it now stands, also beside a refusal. An
// exemption goes to model.WorkspaceKey, and returns no contract.
func (w *Workspace) Decide(key model.Key, req model.Request) (c *model.Contract, err error) {
	if req.Kind == model.DecideExempt {
		return nil, w.exclusively(func() error { return w.exempt(req) })
	}
	err = w.exclusively(func() (err error) {
		l := &look{ctx: context.Background(), everything: true, judged: key}
		if c, err = w.judge(l); err != nil {
			return err
		}
		outcome, err := model.Decide(c, req, w.desk(c))
		if err != nil {
			return err
		}
		if outcome.Write != nil {
			err = w.amend(l, key, outcome)
		} else {
			err = w.commit(l, key, outcome.Event)
		}
		if now, _ := w.judge(&look{ctx: l.ctx, judged: key}); now != nil {
			c = now
		}
		if err == nil {
			w.writeSignoff(c)
		}
		return err
	})
	return c, err
}

func (w *Workspace) desk(c *model.Contract) model.Desk {
	proposal := ""
	if c != nil {
		proposal = c.Proposal
	}
	return model.Desk{
		Now: w.now(), Actor: userName(), Config: w.Config(),
		Bytes: func(id model.VersionID) ([]byte, error) { return w.readings.bytes(proposal, id) },
	}
}

func (w *Workspace) exempt(req model.Request) error {
	l := &look{ctx: context.Background(), everything: true, judged: model.WorkspaceKey}
	if err := w.look(l); err != nil {
		return err
	}
	outcome, err := model.Decide(nil, req, w.desk(nil))
	if err != nil {
		return err
	}
	if w.Records[model.WorkspaceKey] == nil {
		w.Records[model.WorkspaceKey] = &record{}
	}
	return errors.Join(w.commit(l, model.WorkspaceKey, outcome.Event), w.look(&look{ctx: l.ctx}))
}

// commit makes one event durable, or leaves no trace of it. The lock must be
// held, and the look must have been made under it.
func (w *Workspace) commit(l *look, key model.Key, event model.Event) error {
	if err := w.save(l, key, disk.Lazy); err != nil {
		return err
	}
	how := disk.Lazy
	if event.Decision != nil || event.Archive != nil {
		how = disk.Synced
		if err := w.secureVersions(l, key, event); err != nil {
			return err
		}
	}
	r, j := w.Records[key], w.journal(l, key)
	before := j.Journal
	if err := w.note(l, key, event); err != nil {
		return err
	}
	err := w.settings.Load().wouldCount(key, j.Events[len(j.Events)-1])
	if err == nil {
		err = w.save(l, key, how)
	}
	if err != nil {
		j.Journal, r.unsaved, r.Gist = before, nil, gistOf(before)
		return err
	}
	if event.Decision != nil {
		w.copyDecisions(key, j)
	}
	return nil
}

// secureVersions makes durable what a decision rests on: the versions since the
// last one, and the files as they are now, which mends any that the store lost.
func (w *Workspace) secureVersions(l *look, key model.Key, decision model.Event) error {
	events := w.journal(l, key).Events
	since := len(events)
	for since > 0 && events[since-1].Decision == nil {
		since--
	}
	events = append(slices.Clone(events[since:]), decision)
	for _, h := range w.Records[key].Gist.Held {
		// Bytes holds the file's own when the store has none, and storeVersions stores those.
		if _, err := w.readings.bytes(h.Path, h.Version); err == nil {
			events = append(events, model.Event{Seen: &model.Seen{Version: h.Version}})
		}
	}
	if err := w.storeVersions(events); err != nil {
		return err
	}
	return w.store.SyncVersions(versionsOf(events))
}

// amend journals the intent, then replaces the agent's file. After a crash
// between the two, the file's bytes tell the next look which way it went.
func (w *Workspace) amend(l *look, key model.Key, outcome model.Outcome) error {
	write, result := outcome.Write, model.VersionOf(outcome.Write.Data)
	w.readings.hold(result, write.Data)
	was, err := w.readings.bytes(write.Path, write.Was)
	if err != nil {
		return err
	}
	var uncommitted error
	err = w.dir.Rewrite(write.Path, was, write.Data, func() error {
		uncommitted = w.commit(l, key, outcome.Event)
		return uncommitted
	})
	switch {
	case uncommitted != nil:
		return uncommitted
	case errors.Is(err, disk.ErrChanged):
		return &model.RefusedError{Cause: model.RefusedChanged, Message: write.Path + " changed meanwhile, so the amendment was not written"}
	case err != nil:
		return &store.Error{Verb: "write", Path: write.Path, Err: err}
	}
	// Said at once, in case an agent overwrites the file before the next look.
	r := w.Records[key]
	held, _ := find(r.Gist.Held, write.Path)
	w.unmatched = true
	if err := w.note(l, key, model.Event{Time: w.now(), Actor: observer, Seen: &model.Seen{
		Path: write.Path, Unit: held.Unit, Version: result, Label: r.ID, Modified: w.dir.Stat(write.Path).ModTime(),
	}}); err != nil {
		return err
	}
	// The amendment stands whether or not this is saved: the next look would find it.
	if w.saveFault = w.save(l, key, disk.Synced); w.saveFault == nil {
		w.copyDecisions(key, w.journal(l, key))
	}
	return nil
}

// Delivered records that an agent fetched the decisions in c, if any were new to it.
func (w *Workspace) Delivered(c *model.Contract, to model.Party) error {
	undelivered := func(c *model.Contract) bool {
		return slices.ContainsFunc(c.Decisions, func(d model.Decided) bool { return !slices.Contains(d.Delivered, to) })
	}
	if w.opts.ReadOnly || !undelivered(c) {
		return nil
	}
	return w.append(c.Key, model.Event{Actor: string(to), Delivery: &model.Delivery{To: to}}, func(now *model.Contract) bool {
		// A delivery covers all before it, so it must not follow a decision that c lacked.
		return undelivered(now) && now.Decisions[len(now.Decisions)-1].ID == c.Decisions[len(c.Decisions)-1].ID
	})
}

// Record journals a receipt.
func (w *Workspace) Record(key model.Key, receipt model.Receipt) error {
	return w.append(key, model.Event{Actor: userName(), Receipt: &receipt}, func(*model.Contract) bool { return true })
}

// append journals an event that is no decision, if the contract still calls for it.
func (w *Workspace) append(key model.Key, event model.Event, wanted func(*model.Contract) bool) error {
	return w.exclusively(func() error {
		l := &look{ctx: context.Background(), judged: key}
		c, err := w.judge(l)
		if err != nil || !wanted(c) {
			return err
		}
		event.Time = w.now()
		defer w.saveCache()
		return errors.Join(w.commit(l, key, event), w.look(&look{ctx: l.ctx}))
	})
}

// WriteFile puts an agent's file in place atomically, under the workspace's
// lock. Check runs under that lock first, on a fresh snapshot, and returns the
// path to write and the bytes, or a refusal. It may read the workspace, but not
// write to it.
func (w *Workspace) WriteFile(check func(*model.Snapshot) (path string, data []byte, err error)) error {
	return w.exclusively(func() error {
		ctx := context.Background()
		if err := w.look(&look{ctx: ctx, everything: true}); err != nil {
			return err
		}
		name, data, err := w.unlocked(w.snapshot(), check)
		if err != nil {
			return err
		}
		name = path.Clean(filepath.ToSlash(name))
		if !filepath.IsLocal(name) || !scan.Wanted(path.Base(name)) || slices.ContainsFunc(strings.Split(name, "/"), scan.NeverEntered) {
			return fmt.Errorf("%s is no place for a contract's file", name)
		}
		if err := w.write(name, data); err != nil {
			return err
		}
		defer w.saveCache()
		return w.look(&look{ctx: ctx, paths: []string{name}})
	})
}

// unlocked runs check without mu, so that it can call Contract.
func (w *Workspace) unlocked(s *model.Snapshot, check func(*model.Snapshot) (string, []byte, error)) (string, []byte, error) {
	w.mu.Unlock()
	defer w.mu.Lock()
	return check(s)
}
