package check

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"parley/contract"
	"parley/contract/english"
	"parley/contract/lint"
	"parley/contract/scope"
	"parley/model"
	"parley/model/git"
	"parley/model/workspace"
)

// A checkout holds more changes than one contract's: Parley's own set-up, and
// the work of other contracts.

// withoutSetup drops the changes that `parley init` made.
func (r *run) withoutSetup(ctx context.Context, repo *git.Repo, changes []git.Change) []git.Change {
	log := r.ws.SetupLog()
	return slices.DeleteFunc(changes, func(c git.Change) bool {
		if log[c.Path] == nil || c.StagedOnly || c.From != "" {
			return false
		}
		before, err := repo.Committed(ctx, r.Base.Commit, c.Path)
		return err == nil && log.Explains(c.Path, before, textOnDisk(filepath.Join(repo.Top(), c.Path)))
	})
}

// textOnDisk returns a regular file's text, or nil.
func textOnDisk(path string) []byte {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > contract.MaxBytes {
		return nil
	}
	text, _ := os.ReadFile(path)
	return text
}

// StagesCode reports whether the next commit would hold more than the
// negotiation's own files and what `parley init` wrote.
func StagesCode(ctx context.Context, ws *workspace.Workspace) (bool, error) {
	repo, err := git.Open(ctx, ws.Project())
	if err != nil {
		return true, fmt.Errorf("listing the staged files: %w", err)
	}
	head, err := repo.Head(ctx)
	if err != nil {
		return true, err
	}
	log := ws.SetupLog()
	isSetup := func(path string) bool {
		before, errBefore := repo.Committed(ctx, head.Commit, path)
		after, errAfter := repo.StagedText(ctx, path)
		return errBefore == nil && errAfter == nil && log.Explains(path, before, after)
	}
	paths, err := repo.Staged(ctx)
	return slices.ContainsFunc(paths, func(path string) bool {
		return !ws.IsNegotiation(filepath.Join(ws.Project(), path)) && (log[path] == nil || !isSetup(path))
	}), err
}

// neighbour is another contract under which code may have been written.
type neighbour struct {
	*model.Summary
	scope contract.Scope
}

func (r *run) neighbours(ctx context.Context) ([]neighbour, error) {
	if r.snap == nil {
		var err error
		if r.snap, err = r.ws.Refresh(ctx); err != nil {
			return nil, err
		}
	}
	var found []neighbour
	for i := range r.snap.Contracts {
		other := &r.snap.Contracts[i]
		started := other.Approval != model.ApprovalNone || other.AttemptCount > 0
		counts := isOpen(other) || other.State == model.StateAccepted
		if other.Key != r.c.Key && started && counts {
			found = append(found, neighbour{other, r.ws.Anchor(other.Scope, other.Proposal)})
		}
	}
	return found, nil
}

// mayHaveMade reports whether a change is within a neighbour's scope and, if the
// neighbour is accepted, no later than that.
func (n neighbour) mayHaveMade(change git.Change, project string) bool {
	if slices.ContainsFunc(change.Paths(), func(path string) bool {
		place, _ := scope.Judge(n.scope, path)
		return place != scope.Inside
	}) {
		return false
	}
	if n.State != model.StateAccepted {
		return true
	}
	// A deletion shows in the time of its folder.
	for path := filepath.Join(project, change.Path); ; path = filepath.Dir(path) {
		if info, err := os.Lstat(path); err == nil || path == filepath.Dir(path) {
			return err == nil && !info.ModTime().After(n.Updated)
		}
	}
}

// withoutOthersWork drops the changes that are another contract's. While this one
// has built nothing, that is all that another may have made. Once it has, a doubt
// counts against it, and only what another owns, and the person accepted, is dropped.
func (r *run) withoutOthersWork(ctx context.Context, changes []git.Change) ([]git.Change, error) {
	if len(changes) == 0 {
		return nil, nil
	}
	neighbours, err := r.neighbours(ctx)
	if err != nil || len(neighbours) == 0 {
		return changes, err
	}
	project, bounds := r.ws.Project(), r.scopes()
	inScope := func(change git.Change) bool {
		_, broken := placeFile(change, bounds)
		return broken == nil
	}
	maker := func(change git.Change) int {
		return slices.IndexFunc(neighbours, func(n neighbour) bool { return n.mayHaveMade(change, project) })
	}
	built := len(r.c.Attempts) > 0 || slices.ContainsFunc(changes, func(change git.Change) bool {
		return inScope(change) && maker(change) < 0
	})
	if built {
		neighbours = slices.DeleteFunc(neighbours, func(n neighbour) bool {
			return n.State != model.StateAccepted || len(n.scope.Owned) == 0
		})
	}
	started := built || r.c.Approval != model.ApprovalNone
	theirs := make([][]string, len(neighbours))
	changes = slices.DeleteFunc(changes, func(change git.Change) bool {
		i := maker(change)
		if i < 0 || started && inScope(change) {
			return false
		}
		theirs[i] = append(theirs[i], change.Path)
		return true
	})
	for i, paths := range theirs {
		if len(paths) > 0 {
			why := fmt.Sprintf("taken for the work of %s: %s", neighbours[i].ID, english.Some(paths))
			r.skip(why, lint.ForbiddenPath, lint.OutsideScope)
		}
	}
	return changes, nil
}
