package workspace

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"parley/model"
	"parley/model/workspace/internal/scan"
)

// Delivered records that the decisions in c have reached an agent, if any were new to it.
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

// Say journals an agent's words, as Contract.Say returned them.
func (w *Workspace) Say(key model.Key, said *model.Said) error {
	return w.append(key, model.Event{Actor: string(said.By), Said: said}, func(*model.Contract) bool { return true })
}

// Record journals a receipt.
func (w *Workspace) Record(key model.Key, receipt model.Receipt) error {
	event := model.Event{Actor: w.site.userName(), Receipt: &receipt}
	return w.append(key, event, func(*model.Contract) bool { return true })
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
