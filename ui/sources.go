package ui

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"parley/model"
	"parley/model/git"
	"parley/model/workspace"
	"parley/ui/board"
	"parley/ui/keys"
	"parley/ui/screen"
)

// scanned is a source's next snapshot, and where the one after will come from.
type scanned struct {
	source   *board.Source
	snapshot *model.Snapshot
	more     <-chan *model.Snapshot
}

// watch follows a source until the program ends.
func (a *app) watch(source *board.Source) {
	snapshots := source.Workspace.Watch(a.ctx)
	a.await(source, snapshots)
	// The watcher saves its cache as it stops, and Run waits for that.
	a.watching.Go(func() {
		<-a.ctx.Done()
		for range snapshots {
		}
	})
}

func (a *app) await(source *board.Source, snapshots <-chan *model.Snapshot) {
	a.run(func() tea.Msg {
		if snapshot, open := <-snapshots; open {
			return scanned{source, snapshot, snapshots}
		}
		return nil
	})
}

func (a *app) takeSnapshot(msg scanned) {
	if msg.more != nil {
		a.await(msg.source, msg.more)
	}
	a.noteTurns(msg.source, msg.snapshot)
	a.noteNotices(msg.source, msg.snapshot)
	msg.source.Snapshot, a.clock = msg.snapshot, a.now()
	a.board.Arrange(a.sources)
	if a.message.Text == nothingWaits {
		a.message = screen.Say{} // It may no longer be true.
	}
	if msg.source == a.ref.Source {
		a.checkSelection()
		a.tellDialog()
	}
	if !a.started && msg.source == a.home() && msg.snapshot.Unread == 0 && len(msg.snapshot.Contracts) > 0 {
		a.start(msg.snapshot)
	}
	if a.tab != keys.Board && len(a.untold) > 0 && a.message.Text == "" {
		a.message = screen.Say{Text: a.untold[0].String(), Trouble: a.untold[0].Kind != model.NoticeWorkspace}
	}
	if a.started {
		a.untold = nil
	}
}

// noteNotices finds the workspace's new notices, which only the Board lists.
func (a *app) noteNotices(source *board.Source, snapshot *model.Snapshot) {
	for _, notice := range snapshot.Notices {
		if source.Snapshot == nil || !slices.Contains(source.Snapshot.Notices, notice) {
			a.untold = append(a.untold, notice)
		}
	}
}

// start goes back to where the person left off, or opens the only contract.
func (a *app) start(snapshot *model.Snapshot) {
	a.started = true
	place := a.memory.Place()
	switch left := (board.Ref{Source: a.home(), Key: place.Contract}); {
	case a.board.Select(left):
		if a.choose(left); slices.Contains(contractTabs(), keys.Action(place.Screen)) {
			a.tab, a.thread = keys.Action(place.Screen), place.Thread
		}
	case len(snapshot.Contracts) == 1 && len(a.sources) == 1:
		a.visit(board.Ref{Source: a.home(), Key: snapshot.Contracts[0].Key})
	}
}

// worktrees are sources that were not on the Board when they were looked for.
type worktrees []*board.Source

// findWorktrees looks for the same folder in the repository's other worktrees.
func (a *app) findWorktrees() {
	home := a.home().Workspace
	var known []string
	for _, source := range a.sources {
		known = append(known, source.Workspace.Root())
	}
	a.run(func() tea.Msg {
		repo, err := git.Open(a.ctx, home.Root())
		if err != nil {
			return nil
		}
		// Where git cannot say, the Board shows the one folder, as it does without git.
		trees, _ := repo.Worktrees(a.ctx)
		root, _ := filepath.EvalSymlinks(home.Root())
		within, err := filepath.Rel(repo.Top(), root)
		var found worktrees
		for _, tree := range trees {
			dir := filepath.Join(tree.Path, within)
			if info, statErr := os.Stat(dir); cmp.Or(err, statErr) != nil || !info.IsDir() || dir == root || slices.Contains(known, dir) {
				continue
			}
			// Looking at another checkout must not leave a .parley/ in it.
			opts := home.Options()
			opts.Create = false
			if ws, err := workspace.Open(dir, opts); err == nil {
				found = append(found, &board.Source{Workspace: ws, Label: cmp.Or(tree.Branch, filepath.Base(tree.Path))})
			}
		}
		return found
	})
}

func (a *app) takeWorktrees(found worktrees) {
	for _, source := range found {
		a.sources = append(a.sources, source)
		a.watch(source)
	}
}
