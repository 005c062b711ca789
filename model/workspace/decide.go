package workspace

import (
	"context"
	"errors"

	"parley/model"
	"parley/model/disk"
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
		Now: t.site.now(), Actor: t.site.userName(), Config: t.site.config(),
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
