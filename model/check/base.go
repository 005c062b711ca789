package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"parley/contract/english"
	"parley/contract/lint"
	"parley/model/git"
)

// Base is the commit that the work is measured from.
type Base struct {
	// Commit is empty when there is none before the work.
	Commit git.ID `json:"commit"`
	// Stated is set when the handoff names it.
	Stated bool `json:"stated"`
	// Why says in words how it was chosen.
	Why string `json:"why"`
}

// Describe words the base for display.
func (b *Base) Describe() string {
	if b.Commit == "" {
		return b.Why
	}
	return b.Commit.Short() + ", " + b.Why
}

// branches is where HEAD stands against the branch that it is merged into.
type branches struct {
	head git.Head
	// target is empty when there is none; fork is the last commit that both have.
	target    string
	tip, fork git.ID
}

// compare applies the rules that need git.
func (r *run) compare(ctx context.Context, repo *git.Repo) error {
	at, err := r.branches(ctx, repo)
	if err != nil {
		return err
	}
	if r.Base, err = r.statedBase(ctx, repo, at); r.Base == nil && err == nil {
		r.Base, err = r.likelyBase(ctx, repo, at)
	}
	if err != nil {
		return err
	}
	aside := r.ws.Negotiation()
	work, err := repo.Work(ctx, r.Base.Commit, aside)
	if err != nil {
		return err
	}
	r.Tree = work.Tree
	if err := r.checkFiles(ctx, repo, work.Changes); err != nil {
		return err
	}
	if r.fields() != nil && at.head.Commit != "" {
		if r.otherWork, err = repo.HasOtherWork(ctx); err != nil {
			return err
		}
	}
	return errors.Join(
		r.baseMoved(ctx, repo, at),
		r.beforeBase(ctx, repo, at, aside),
		r.lateBase(ctx, repo, at, aside),
		r.subtasks(ctx, repo, aside),
	)
}

func (r *run) branches(ctx context.Context, repo *git.Repo) (at branches, err error) {
	if at.head, err = repo.Head(ctx); err != nil {
		return at, err
	}
	if at.target = r.ws.Config().Verify.Target; at.target == "" {
		if at.target, err = repo.Target(ctx); err != nil {
			return at, err
		}
	}
	if at.target != "" && at.target == at.head.Branch {
		// Work on the target itself can only be overtaken by its upstream.
		if tip, err := repo.Resolve(ctx, at.target+"@{upstream}"); err == nil {
			at.tip = tip
		}
	}
	if at.tip == "" {
		if at.tip, err = repo.Resolve(ctx, at.target); errors.Is(err, git.ErrUnknownCommit) {
			return at, nil
		} else if err != nil {
			return at, err
		}
	}
	at.fork, err = repo.MergeBase(ctx, at.head.Commit, at.tip)
	return at, err
}

// onBranch reports whether the work is on a line of its own, off the target.
func (b branches) onBranch() bool { return b.fork != "" && b.head.Branch != b.target }

// statedBase returns the handoff's base, or nil if it names no usable one.
func (r *run) statedBase(ctx context.Context, repo *git.Repo, at branches) (*Base, error) {
	h := r.fields()
	if h == nil || h.BaseCommit == "" {
		return nil, nil
	}
	commit, err := repo.Resolve(ctx, h.BaseCommit)
	if errors.Is(err, git.ErrUnknownCommit) {
		r.flag(lint.UnknownBase, "base_commit",
			fmt.Sprintf("the base commit %q does not exist in this repository", h.BaseCommit))
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	shared, err := repo.MergeBase(ctx, commit, at.head.Commit)
	switch {
	case err != nil:
		return nil, err
	case shared == commit:
		return &Base{Commit: commit, Stated: true, Why: "as the handoff states"}, nil
	case shared != "" && !strings.HasPrefix(string(commit), strings.ToLower(h.BaseCommit)):
		// A branch's name goes on moving after the work has left it.
		return &Base{Commit: shared, Stated: true, Why: "where the work left " + h.BaseCommit}, nil
	}
	r.flag(lint.UnknownBase, "base_commit",
		"the base commit "+commit.Short()+" is no ancestor of the checked-out "+at.head.Commit.Short())
	return nil, nil
}

// likelyBase is the later of where the branch forked and the last commit
// before these terms were first proposed.
func (r *run) likelyBase(ctx context.Context, repo *git.Repo, at branches) (*Base, error) {
	if at.head.Commit == "" {
		return &Base{Why: "an empty repository"}, nil
	}
	forked := &Base{Commit: at.fork, Why: "inferred: where this branch left " + at.target}
	var earlier git.ID
	if len(r.c.History) > 0 {
		var err error
		if earlier, err = repo.Before(ctx, r.c.History[0].Event.Time); err != nil {
			return nil, err
		}
	}
	if at.onBranch() && at.fork != at.head.Commit {
		// A contract first seen after its work says nothing of when that began.
		shared, err := repo.MergeBase(ctx, earlier, at.fork)
		if err != nil || shared != at.fork || !r.seenBeforeWork() {
			return forked, err
		}
	}
	if earlier == "" {
		return &Base{Commit: at.head.Commit, Why: "inferred: the checked-out commit"}, nil
	}
	return &Base{Commit: earlier, Why: "inferred: the last commit before the contract was first seen"}, nil
}

func (r *run) seenBeforeWork() bool {
	if len(r.c.History) == 0 {
		return false
	}
	first := r.c.History[0].Event.Seen
	return first != nil && !first.Found
}

func (r *run) baseMoved(ctx context.Context, repo *git.Repo, at branches) error {
	switch {
	case at.target == "":
		r.skip("no target branch was found; name one as verify.target in the config", lint.BaseMoved)
	case at.fork == "":
		why := fmt.Sprintf("the target branch %q does not exist or shares no commit with this one", at.target)
		r.skip(why, lint.BaseMoved)
	case at.fork != at.tip:
		theirs, err := repo.Between(ctx, at.fork, at.tip)
		if both := r.changedAmong(theirs, true); len(both) > 0 {
			r.flag(lint.BaseMoved, "base_commit",
				fmt.Sprintf("%s has since changed the same paths: %s", at.target, english.Some(both)))
		}
		return err
	}
	return nil
}

// beforeBase says so when a handoff's base leaves part of its branch unjudged.
func (r *run) beforeBase(ctx context.Context, repo *git.Repo, at branches, aside git.Aside) error {
	if !r.Base.Stated || !at.onBranch() || at.fork == r.Base.Commit {
		return nil
	}
	if shared, err := repo.MergeBase(ctx, at.fork, r.Base.Commit); err != nil || shared != at.fork {
		return err
	}
	paths, err := repo.Between(ctx, at.fork, r.Base.Commit)
	if paths = r.changedAmong(slices.DeleteFunc(paths, aside), false); len(paths) > 0 {
		why := fmt.Sprintf("this branch changed %s before the handoff's base", english.Some(paths))
		r.skip(why, lint.ForbiddenPath, lint.OutsideScope)
	}
	return err
}

// changedAmong keeps the paths that the work changed or, with false, the others.
func (r *run) changedAmong(paths []string, want bool) []string {
	changed := map[string]bool{}
	for _, f := range r.Files {
		changed[f.Path] = true
		changed[f.From] = true
	}
	return slices.DeleteFunc(paths, func(path string) bool { return changed[path] != want })
}
