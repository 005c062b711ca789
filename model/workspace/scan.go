package workspace

import (
	"context"
	"sync"
	"time"

	"parley/model"
)

// extent is how much of the disk a scan examines. It widens by itself when what
// it finds calls for that.
type extent int

const (
	// namedOnly examines the request's paths and contract.
	namedOnly extent = iota
	// allJournals also examines every journal.
	allJournals
	// wholeFolder also walks the folder.
	wholeFolder
)

// scanRequest says what a scan examines.
type scanRequest struct {
	extent extent
	paths  []string
	// contract has its files and journal hashed, whatever their stamps say.
	contract model.Key
}

// caller is whoever a scan is for: a command, which needs an answer now, or a
// watcher, which will be back.
type caller interface {
	// gracePeriod is how long a contract's file may be missing or unreadable before that counts.
	gracePeriod() time.Duration
	// waitForMissing gives such a file a moment, and reports whether to read it again.
	waitForMissing() bool
	// beforeWriting is called before the scan takes the store's lock.
	beforeWriting(ctx context.Context)
	// progress offers a partial snapshot during a long scan.
	progress(partial func() *model.Snapshot)
}

// command is the caller of every scan but a watcher's.
type command struct{}

func (command) gracePeriod() time.Duration { return 60 * time.Millisecond }

func (command) waitForMissing() bool {
	time.Sleep(10 * time.Millisecond)
	return true
}

// A command does not wait for git: it may be git's own hook, which git is waiting for.
func (command) beforeWriting(context.Context) {}

func (command) progress(func() *model.Snapshot) {}

// scanner is one scan under way.
type scanner struct {
	*index
	scanRequest
	caller caller
	// first is set on the first scan that anyone makes of the workspace.
	first bool
	// specsChanged is set if any contract may now have another spec.
	specsChanged bool
}

// scan brings the index up to date for a command.
func (x *index) scan(ctx context.Context, req scanRequest) error {
	return (&scanner{index: x, scanRequest: req, caller: command{}}).run(ctx)
}

// run scans. Faults of the disk become notices; the error is the context's.
func (s *scanner) run(ctx context.Context) error {
	started := time.Now()
	s.prepare()
	defer s.freeMemory()
	if s.journalsChanged() {
		s.widenScan()
	}
	if err := s.readFiles(ctx); err != nil {
		return err
	}
	s.first = s.lastScan.IsZero() && len(s.journals.records) == 0
	changes := s.match()
	s.backups.refresh(ctx, s.scanRequest)
	if s.mustWrite(changes) {
		s.caller.beforeWriting(ctx)
		s.saveFault = s.storeLock.acquire(ctx, scanLockTimeout)
		if s.saveFault == nil {
			defer s.storeLock.release()
		}
		// Journals were read before files. If they are the same now that the lock is
		// held, no other process has recorded a newer version than the ones read here.
		if s.saveFault == nil && s.journals.refresh(s.contract) {
			s.widenScan()
			if err := s.readFiles(ctx); err != nil {
				return err
			}
			changes = s.match()
			s.backups.refresh(ctx, s.scanRequest)
		}
	}
	addGitHistory(ctx, s.index, changes)
	s.addTrees(ctx, changes)
	s.worktrees.refresh(s.scanRequest)
	s.specsChanged = s.specs.refresh(s.scanRequest)
	if err := s.commitAndDerive(ctx, changes); err != nil {
		return err
	}
	s.lastScan = started
	return nil
}

// prepare reads the settings, and starts afresh if they have changed.
func (s *scanner) prepare() {
	s.configFault = s.site.reloadSettings()
	s.journals.dropParsed()
	basis := program() + s.site.settings.Load().id()
	switch {
	case s.basis == "":
		s.basis = basis
		// Decoding the cache and walking the folder take about as long as each other.
		var walking sync.WaitGroup
		walking.Go(s.walkFromMemory)
		s.dirty.unmatched = !s.loadCache()
		walking.Wait()
	case s.basis != basis:
		s.basis = basis
		s.files.forget()
		s.versions.forget()
		s.specs.forget()
		clear(s.backups.byKey)
		clear(s.worktrees.byKey)
		for _, r := range s.journals.records {
			r.stale = true
		}
	}
	if s.dirty.unmatched || s.lastScan.IsZero() {
		s.extent = wholeFolder
	}
}

// journalsChanged takes in what other processes have journalled, and reports whether any has.
func (s *scanner) journalsChanged() bool {
	if s.extent == namedOnly && s.journals.unchanged(s.contract) {
		return false
	}
	return s.journals.refresh(s.contract)
}

// widenScan takes in the whole folder after another process has written, since it may
// have seen files that this one has not.
func (s *scanner) widenScan() {
	s.extent = wholeFolder
	s.dirty.unmatched = true
}

func (s *scanner) readFiles(ctx context.Context) error {
	if !s.files.canExamine(s.paths) {
		s.extent = wholeFolder
	}
	var hashed []fileVersion
	if r := s.journals.records[s.contract]; r != nil {
		hashed = r.Index.Held
	}
	for {
		if err := s.files.refresh(ctx, s.scanRequest, hashed, s.caller); err != nil {
			s.dirty.unmatched = true
			return err
		}
		if s.files.noneMissing() || !s.caller.waitForMissing() {
			break
		}
	}
	if s.extent == wholeFolder {
		s.journals.checkVersions()
	}
	return nil
}

// mustWrite reports whether there is something to save, and permission to save it.
func (s *scanner) mustWrite(changes map[model.Key]*change) bool {
	// What failed to save is tried again at polls only: the attempt is itself a file event.
	retry := s.extent == wholeFolder && s.journals.anyUnsaved()
	switch {
	case s.site.opts.ReadOnly, len(changes) == 0 && !retry:
		return false
	case s.site.store.LacksJournals() && s.backups.anyOnBranch():
		// The store is committed on another branch, and new files here would keep git from switching back.
		return false
	case s.site.store.Exists():
		return true
	}
	// A folder that is being deleted is not made again just to say so.
	return s.site.opts.Create && s.files.noneMissing() && s.files.anyParts()
}

// freeMemory lets go of what was kept for the length of a scan.
func (x *index) freeMemory() {
	if !x.journals.anyUnsaved() {
		x.versions.release()
		x.saveFault = nil
	}
	x.versions.setLimit(textAtRest)
}
