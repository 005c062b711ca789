package check

import (
	"context"
	"slices"

	"parley/contract/english"
	"parley/contract/lint"
	"parley/contract/scope"
	"parley/model"
	"parley/model/git"
)

// lateBase judges what was committed between the first approval and the
// handoff's base, which the handoff would otherwise leave out by naming a base
// after its own commits. On the target branch such a commit may be anyone's, and
// so may one that is merely outside the scope: those are warnings.
func (r *run) lateBase(ctx context.Context, repo *git.Repo, at branches, aside git.Aside) error {
	start, err := r.approvedAt(ctx, repo, at)
	if err != nil || start == "" || !r.Base.Stated {
		return err
	}
	if shared, err := repo.MergeBase(ctx, start, r.Base.Commit); err != nil || shared != start {
		return err
	}
	paths, err := repo.Between(ctx, start, r.Base.Commit)
	terms := slices.DeleteFunc(r.scopes(), func(b namedScope) bool { return b.name == byHandoff })
	strays := map[scope.Place][]string{}
	for _, path := range r.changedAmong(slices.DeleteFunc(paths, aside), false) {
		file, _ := placeFile(git.Change{Path: path}, terms)
		strays[file.Place] = append(strays[file.Place], path)
	}
	for _, place := range []scope.Place{scope.Forbidden, scope.Outside} {
		if len(strays[place]) == 0 {
			continue
		}
		const what = " changed after the approval, in commits that the handoff's base leaves out"
		r.flag((&File{Place: place}).Rule(), "base_commit", english.Some(strays[place])+what)
		if place == scope.Outside || !at.onBranch() {
			r.Findings[len(r.Findings)-1].Severity = lint.SeverityWarning
		}
	}
	return err
}

// approvedAt returns the last commit before the first approval or, if that is
// later, the one where this branch left its target. With no approval it is empty.
func (r *run) approvedAt(ctx context.Context, repo *git.Repo, at branches) (git.ID, error) {
	first := slices.IndexFunc(r.c.Decisions, func(d model.Decided) bool { return d.Kind == model.DecideApprove })
	if first < 0 || at.head.Commit == "" {
		return "", nil
	}
	start, err := repo.Before(ctx, r.c.Decisions[first].Time)
	if err != nil || !at.onBranch() {
		return start, err
	}
	if shared, err := repo.MergeBase(ctx, start, at.fork); err != nil || shared != at.fork {
		return at.fork, err
	}
	return start, nil
}
