package verify

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"parley/model"
	"parley/model/check"
	"parley/model/git"
)

// Watcher follows a run. Its methods are called one at a time, and should not block.
type Watcher interface {
	// Started announces Steps[index].
	Started(index int)
	// Line is one line of the running command's output, not yet safe to print.
	Line(text string)
	// Finished comes once the receipt is recorded.
	Finished(result check.Result)
}

// Run runs the steps in order, and returns the results that it recorded. A
// command that is cancelled leaves no receipt. A merge conflict is a result.
func (p *Plan) Run(ctx context.Context, watcher Watcher) (results []check.Result, err error) {
	if !p.Agreed() {
		return nil, ErrNoConsent
	}
	r := &run{Plan: p, watcher: watcher, dir: p.ws.Project()}
	if r.tree, err = p.ws.Tree(ctx); err != nil {
		return nil, err
	}
	if p.Mode == model.RunHere {
		err = r.steps(ctx)
	} else {
		err = r.inTemporaryWorktree(ctx)
	}
	return r.results, err
}

// run is a plan under way.
type run struct {
	*Plan
	watcher   Watcher
	dir, tree string
	results   []check.Result
}

// inTemporaryWorktree runs the steps in a temporary worktree.
func (r *run) inTemporaryWorktree(ctx context.Context) (err error) {
	aside, start := r.ws.Negotiation(), r.base.Commit
	if r.Mode == model.RunBaseline {
		r.tree = string(start)
	} else if start, err = r.repo.Capture(ctx, aside); err != nil {
		return err
	}
	worktree, err := r.repo.Checkout(ctx, start)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, worktree.Remove()) }()
	for _, other := range r.others {
		var conflict *git.ConflictError
		if err := worktree.Merge(ctx, other, aside); errors.As(err, &conflict) {
			receipt := model.Receipt{Command: check.MergeCommand, ExitStatus: 1, Tail: tail(conflict.Error())}
			return r.record(receipt, false)
		} else if err != nil {
			return err
		}
	}
	r.dir = worktree.Dir()
	return r.steps(ctx)
}

func (r *run) steps(ctx context.Context) error {
	for i, step := range r.Steps {
		r.watcher.Started(i)
		receipt, err := r.execute(ctx, step.Text)
		switch {
		case err != nil:
			return err
		case step.Setup && receipt.ExitStatus != 0:
			return r.recordNotRun(receipt)
		case step.Setup:
			continue
		}
		receipt.NotRun = r.lacksProgram(receipt)
		after := r.tree
		if r.Mode == model.RunHere {
			// An agent may be editing, or the command may write files of its own.
			if after, err = r.ws.Tree(ctx); err != nil {
				return err
			}
		}
		if err := r.record(receipt, model.Outdated(r.tree, after)); err != nil {
			return err
		}
		r.tree = after
	}
	return nil
}

// recordNotRun records of each check that it could not run, with the failed set-up's output.
func (r *run) recordNotRun(setup model.Receipt) error {
	output := tail(setup.Tail + "\n(the set-up command failed: " + setup.Command + ")")
	for _, step := range r.Steps[1:] {
		receipt := model.Receipt{Command: step.Text, NotRun: true, ExitStatus: setup.ExitStatus, Tail: output}
		if err := r.record(receipt, false); err != nil {
			return err
		}
	}
	return nil
}

// lacksProgram reports whether a temporary worktree lacks a program that a check
// needs. A script that the work adds is rightly missing from the base: that is a failure.
func (r *run) lacksProgram(receipt model.Receipt) bool {
	if r.Mode == model.RunHere || receipt.ExitStatus != notFoundStatus {
		return false
	}
	return r.Mode == model.RunCombined || !slices.ContainsFunc(r.changed, func(f check.File) bool {
		return f.Status != git.Modified && strings.Contains(receipt.Tail, path.Base(f.Path))
	})
}

func (r *run) record(receipt model.Receipt, stale bool) error {
	receipt.Mode = r.Mode
	receipt.With = r.With
	receipt.Tree = r.tree
	if err := r.ws.Record(r.key, receipt); err != nil {
		return fmt.Errorf("recording the receipt: %w", err)
	}
	result := check.Result{Receipt: receipt, Time: time.Now(), Stale: stale}
	r.results = append(r.results, result)
	r.watcher.Finished(result)
	return nil
}
