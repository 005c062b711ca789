package ui

import (
	"context"
	"slices"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"parley/model"
	"parley/model/workspace"
	"parley/ui/board"
)

// sources are the watched folders: the one that Parley was opened on, and the
// same folder in the repository's other worktrees.
type sources struct {
	ctx      context.Context
	loop     *loop
	all      []*board.Source
	watchers sync.WaitGroup
	// pendingNotices came with a snapshot, and have not been mentioned yet.
	pendingNotices []model.Notice
}

// scanned is a source's next snapshot, and where the one after will come from.
type scanned struct {
	source   *board.Source
	snapshot *model.Snapshot
	more     <-chan *model.Snapshot
}

// worktreesFound are sources that were not known when they were looked for.
type worktreesFound []*board.Source

// home is the workspace that Parley was opened on.
func (s *sources) home() *board.Source { return s.all[0] }

// watch follows a source until the program ends.
func (s *sources) watch(source *board.Source) {
	snapshots := source.Workspace.Watch(s.ctx)
	s.await(source, snapshots)
	// The watcher saves its cache as it stops, and Run waits for that.
	s.watchers.Go(func() {
		<-s.ctx.Done()
		for range snapshots {
		}
	})
}

func (s *sources) await(source *board.Source, snapshots <-chan *model.Snapshot) {
	s.loop.run(func() tea.Msg {
		if snapshot, open := <-snapshots; open {
			return scanned{source, snapshot, snapshots}
		}
		return nil
	})
}

func (s *sources) update(msg scanned) {
	if msg.more != nil {
		s.await(msg.source, msg.more)
	}
	before := msg.source.Snapshot
	for _, notice := range msg.snapshot.Notices {
		if before == nil || !slices.Contains(before.Notices, notice) {
			s.pendingNotices = append(s.pendingNotices, notice)
		}
	}
	msg.source.Snapshot = msg.snapshot
}

func (s *sources) takeNotices() []model.Notice {
	notices := s.pendingNotices
	s.pendingNotices = nil
	return notices
}

func (s *sources) add(found worktreesFound) {
	for _, source := range found {
		s.all = append(s.all, source)
		s.watch(source)
	}
}

func (s *sources) findWorktrees() {
	home := s.home().Workspace
	var known []string
	for _, source := range s.all {
		known = append(known, source.Workspace.Root())
	}
	s.loop.run(func() tea.Msg { return openWorktrees(s.ctx, home, known) })
}

// openWorktrees opens home's folder in each worktree that is not yet known.
// Where git cannot say, it finds none, and the Board shows the one folder.
func openWorktrees(ctx context.Context, home *workspace.Workspace, known []string) worktreesFound {
	var found worktreesFound
	for _, tree := range home.Worktrees(ctx) {
		if !slices.Contains(known, tree.Workspace.Root()) {
			found = append(found, &board.Source{Workspace: tree.Workspace, Label: tree.Label})
		}
	}
	return found
}
