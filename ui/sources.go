package ui

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"parley/model"
	"parley/model/workspace"
	"parley/ui/board"
)

// sources are the watched folders: those that Parley was opened on, and the
// same folders in their repositories' other worktrees.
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

// projects makes a source of each workspace. Several are named by their projects,
// or by their own folders where two share a project.
func projects(first *workspace.Workspace, others []*workspace.Workspace) []*board.Source {
	if len(others) == 0 {
		return []*board.Source{{Workspace: first}}
	}
	var all []*board.Source
	uses := map[string]int{}
	for _, ws := range append([]*workspace.Workspace{first}, others...) {
		all = append(all, &board.Source{Workspace: ws, Project: filepath.Base(ws.Project())})
		uses[filepath.Base(ws.Project())]++
	}
	for _, source := range all {
		if root := source.Workspace.Root(); uses[source.Project] > 1 {
			source.Project = filepath.Join(filepath.Base(filepath.Dir(root)), filepath.Base(root))
		}
	}
	return all
}

// names lists the projects, or is empty where there is one.
func (s *sources) names() string {
	var names []string
	for _, source := range s.all {
		names = append(names, source.Project)
	}
	return strings.Join(names, ", ")
}

// home is the first workspace that Parley was opened on.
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

// findWorktrees opens each project's folder in the worktrees that are not yet known.
// Where git cannot say, it finds none.
func (s *sources) findWorktrees() {
	known := map[string]bool{}
	for _, source := range s.all {
		known[source.Workspace.Root()] = true
	}
	opened := slices.DeleteFunc(slices.Clone(s.all), func(source *board.Source) bool { return source.Branch != "" })
	s.loop.run(func() tea.Msg {
		var found worktreesFound
		for _, project := range opened {
			for _, tree := range project.Workspace.Worktrees(s.ctx) {
				if !known[tree.Workspace.Root()] {
					known[tree.Workspace.Root()] = true
					source := &board.Source{Workspace: tree.Workspace, Project: project.Project, Branch: tree.Label}
					found = append(found, source)
				}
			}
		}
		return found
	})
}
