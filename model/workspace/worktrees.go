package workspace

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"parley/model"
	"parley/model/disk"
	"parley/model/git"
)

// Worktree is a workspace's counterpart in another worktree of its repository.
type Worktree struct {
	// Workspace lists only the contracts that hold something new to the first one.
	Workspace *Workspace
	// Label is the branch, or else the folder's name.
	Label string
}

// Worktrees opens the same folder in the repository's other worktrees. Where
// git cannot say, there are none.
func (w *Workspace) Worktrees(ctx context.Context) []Worktree {
	here := w.site.git()
	if len(here.Others()) == 0 {
		return nil
	}
	repo, err := git.Open(ctx, here.Top)
	if err != nil {
		return nil
	}
	// What is new to this workspace can only be told once it has been scanned.
	if _, err := w.Refresh(ctx); err != nil {
		return nil
	}
	trees, _ := repo.Worktrees(ctx)
	// Looking at another checkout must not leave a .parley/ in it.
	opts := w.Options()
	opts.Create = false
	opts.From = ""
	var found []Worktree
	for _, tree := range trees {
		root := here.In(tree.Path, w.Root())
		if root == w.Root() || !disk.Dir(root).Stat(".").Mode.IsDir() {
			continue
		}
		if other, err := Open(root, opts); err == nil {
			other.index.home = w.index
			found = append(found, Worktree{Workspace: other, Label: cmp.Or(tree.Branch, filepath.Base(tree.Path))})
		}
	}
	return found
}

// withoutCopies drops the contracts of which the home workspace has every file's
// version and every decision. Home never locks this index, so the two cannot deadlock.
func (x *index) withoutCopies(contracts []model.Summary) []model.Summary {
	if x.home == nil {
		return contracts
	}
	x.home.lock()
	defer x.home.unlock()
	return slices.DeleteFunc(slices.Clone(contracts), func(s model.Summary) bool {
		original := x.home.journals.records[s.Key]
		return original != nil && original.Index.includes(&x.journals.records[s.Key].Index)
	})
}
