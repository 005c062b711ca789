package ui

import (
	"context"

	"parley/model"
	"parley/model/check"
	"parley/ui/board"
)

// attention asks git about the work that waits for the person, one contract at a time.
type attention struct {
	host    *host
	screens *screens
	loading bool
	// fresh holds the revisions that have been checked since the code could last have changed.
	fresh map[board.Ref]string
}

// recheck asks about them all again. Nothing watches the code itself.
func (a *attention) recheck() {
	clear(a.fresh)
	a.check()
}

// check notes which contracts are to be asked about, and starts on the first.
func (a *attention) check() {
	for _, source := range a.screens.sources.all {
		if source.Snapshot == nil {
			continue
		}
		wanted := map[model.Key]board.Checked{}
		for _, s := range check.ToCheck(source.Snapshot) {
			wanted[s.Key] = source.Checked[s.Key]
			if !a.loading && a.fresh[board.Ref{Source: source, Key: s.Key}] != s.Revision {
				a.load(source, s)
			}
		}
		source.Checked = wanted
	}
}

func (a *attention) load(source *board.Source, s *model.Summary) {
	a.loading = true
	snapshot := source.Snapshot
	a.host.Go(func() func() {
		found := check.Attention(context.Background(), source.Workspace, snapshot, s)
		return func() {
			a.loading = false
			a.fresh[board.Ref{Source: source, Key: s.Key}] = s.Revision
			source.Checked[s.Key] = board.Checked{Revision: s.Revision, Attention: found}
			a.check()
			a.screens.arrange()
		}
	})
}
