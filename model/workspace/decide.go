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
	"parley/model/disk"
	"parley/model/workspace/internal/scan"
	"parley/model/workspace/internal/store"
)

// Decide rescans, puts the request to model.Decide, and syncs the outcome to
// disk. It returns the contract as it now stands, also beside a refusal. An
// exemption goes to model.WorkspaceKey, and returns no contract.
func (w *Workspace) Decide(key model.Key, req model.Request) (c *model.Contract, err error) {
	if req.Kind == model.DecideExempt {
		return nil, w.transact(func(t transaction) error { return t.exempt(req) })
	}
	err = w.transact(func(t transaction) (err error) {
		c, err = t.decide(key, req)
		return err
	})
	return c, err
}

func (t transaction) decide(key model.Key, req model.Request) (*model.Contract, error) {
	c, err := t.loadContract(key, wholeFolder)
	if err != nil {
		return nil, err
	}
	outcome, err := model.Decide(c, req, t.decisionEnv(c.Proposal))
	if err != nil {
		return c, err
	}
	if outcome.Write != nil {
		err = t.amend(key, outcome)
	} else {
		err = t.commit(key, outcome.Event)
	}
	if now, _ := t.loadContract(key, allJournals); now != nil {
		c = now
		if err == nil {
			t.signoffs.write(c, t.journals.records[key])
			markSignoff(t.site, signoffPath(t.site.config(), &c.Summary))
		}
	}
	return c, err
}

func (t transaction) decisionEnv(proposal string) model.DecisionEnv {
	return model.DecisionEnv{
		Now: t.site.now(), Actor: userName(), Config: t.site.config(),
		Bytes: func(id model.VersionID) ([]byte, error) { return t.versions.bytes(proposal, id) },
	}
}

func (t transaction) exempt(req model.Request) error {
	const key = model.WorkspaceKey
	if err := t.scan(context.Background(), scanRequest{extent: wholeFolder, contract: key}); err != nil {
		return err
	}
	outcome, err := model.Decide(nil, req, t.decisionEnv(""))
	if err != nil {
		return err
	}
	if t.journals.records[key] == nil {
		t.journals.records[key] = &record{}
	}
	return errors.Join(t.commit(key, outcome.Event), t.rescan(allJournals))
}

// amend journals the intent, then replaces the agent's file. After a crash
// between the two, the file's bytes tell the next scan which way it went.
func (t transaction) amend(key model.Key, outcome model.Outcome) error {
	write := outcome.Write
	result := model.VersionOf(write.Data)
	t.versions.hold(result, write.Data)
	was, err := t.versions.bytes(write.Path, write.Was)
	if err != nil {
		return err
	}
	var uncommitted error
	dir, there := t.site.locate(write.Path)
	err = dir.Rewrite(there, was, write.Data, func() error {
		uncommitted = t.commit(key, outcome.Event)
		return uncommitted
	})
	switch {
	case uncommitted != nil:
		return uncommitted
	case errors.Is(err, disk.ErrChanged):
		message := write.Path + " changed meanwhile, so the amendment was not written"
		return &model.RefusedError{Cause: model.RefusedChanged, Message: message}
	case err != nil:
		return &store.Error{Verb: "write", Path: write.Path, Err: err}
	}
	// The new version is journalled at once, in case an agent overwrites the file before the next scan.
	r := t.journals.records[key]
	held, _ := find(r.Index.Held, write.Path)
	seen := &model.Seen{
		Path: write.Path, Unit: held.Unit, Version: result, Label: r.ID,
		Modified: t.site.dir.Stat(write.Path).ModTime(),
	}
	t.dirty.unmatched = true
	if err := t.journals.add(key, model.Event{Time: t.site.now(), Actor: observer, Seen: seen}); err != nil {
		return err
	}
	// The amendment stands whether or not this is saved: the next scan would find it.
	t.saveFault = t.journals.save(key, disk.Synced)
	if t.saveFault == nil {
		t.backups.save(key)
	}
	return nil
}

// Delivered records that an agent fetched the decisions in c, if any were new to it.
func (w *Workspace) Delivered(c *model.Contract, to model.Party) error {
	undelivered := func(c *model.Contract) bool {
		return slices.ContainsFunc(c.Decisions, func(d model.Decided) bool { return !slices.Contains(d.Delivered, to) })
	}
	if w.ReadOnly() || !undelivered(c) {
		return nil
	}
	event := model.Event{Actor: string(to), Delivery: &model.Delivery{To: to}}
	return w.append(c.Key, event, func(now *model.Contract) bool {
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
	return w.transact(func(t transaction) error {
		c, err := t.loadContract(key, allJournals)
		if err != nil || !wanted(c) {
			return err
		}
		event.Time = t.site.now()
		defer t.saveCache()
		return errors.Join(t.commit(key, event), t.rescan(allJournals))
	})
}

// WriteFile puts an agent's file in place atomically, under the workspace's
// lock. Check runs under that lock first, on a fresh snapshot, and returns the
// path to write and the bytes, or a refusal. It may read the workspace, but not
// write to it.
func (w *Workspace) WriteFile(check func(*model.Snapshot) (path string, data []byte, err error)) error {
	return w.transact(func(t transaction) error {
		if err := t.rescan(wholeFolder); err != nil {
			return err
		}
		name, data, err := t.ask(check)
		if err != nil {
			return err
		}
		name = path.Clean(filepath.ToSlash(name))
		skipped := slices.ContainsFunc(strings.Split(name, "/"), scan.NeverEntered)
		if skipped || !filepath.IsLocal(name) || !scan.Wanted(path.Base(name)) {
			return fmt.Errorf("%s is no place for a contract's file", name)
		}
		if err := t.site.write(name, data); err != nil {
			return err
		}
		defer t.saveCache()
		return t.rescan(allJournals, name)
	})
}

// ask runs check with the index unlocked, so that it can call Contract.
func (t transaction) ask(check func(*model.Snapshot) (string, []byte, error)) (string, []byte, error) {
	snapshot := t.snapshot()
	t.unlock()
	defer t.lock()
	return check(snapshot)
}
