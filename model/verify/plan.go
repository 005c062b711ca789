// Package verify runs a contract's checks and records a receipt for each. It
// runs nothing that the person has not agreed to, changes no checkout of
// theirs, and never sets a mark.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"parley/model"
	"parley/model/check"
	"parley/model/git"
	"parley/model/workspace"
)

// Request says what to run, and on which tree.
type Request struct {
	Mode model.RunMode
	// With names the commits to combine with, in model.RunCombined.
	With []string
	// Only narrows the run to these commands, by their exact text.
	Only []string
	// Timeout is the limit for each command; zero takes the config's.
	Timeout time.Duration
}

// RefusedError says why there is nothing that can be run as asked.
type RefusedError struct{ Why string }

func (e *RefusedError) Error() string { return e.Why }

func refuse(format string, args ...any) error { return &RefusedError{fmt.Sprintf(format, args...)} }

// Plan is a run that is ready to be shown to the person.
type Plan struct {
	Request
	// Steps are in the order in which they will run.
	Steps []Step
	// Unrun are the contract's checks that are prose, or were left out.
	Unrun []check.Unrun

	ws   *workspace.Workspace
	key  model.Key
	base *check.Base
	// changed are the files of the work.
	changed []check.File
	repo    *git.Repo
	others  []git.ID
}

// Step is one command of a plan.
type Step struct {
	check.Command
	// Agreed is set when the person has agreed to this exact text before.
	Agreed bool
	// Setup is set on the config's command that prepares a temporary worktree. It leaves no receipt.
	Setup bool
}

// Prepare works out what a request would run. It runs none of it.
func Prepare(ctx context.Context, ws *workspace.Workspace, c *model.Contract, req Request) (*Plan, error) {
	if ws.ReadOnly() {
		return nil, refuse("the workspace is open read-only, and a run writes receipts")
	}
	report, err := check.Live(ctx, ws, nil, c)
	if err != nil {
		return nil, err
	}
	req.Mode = cmp.Or(req.Mode, model.RunHere)
	req.Timeout = cmp.Or(req.Timeout, ws.Config().Verify.Timeout)
	p := &Plan{Request: req, Unrun: report.Unrun, ws: ws, key: c.Key, base: report.Base, changed: report.Files}
	for _, command := range report.Commands {
		if len(req.Only) == 0 || slices.Contains(req.Only, command.Text) {
			p.Steps = append(p.Steps, Step{Command: command, Agreed: agreed(ws, command.Text)})
		}
	}
	if len(p.Steps) == 0 {
		return nil, refuse("there is no command to run: a check that is written as prose is never run")
	}
	slices.SortStableFunc(p.Steps, func(a, b Step) int { return cmp.Compare(a.cost(), b.cost()) })
	if req.Mode == model.RunHere {
		return p, nil
	}
	if err := p.findTrees(ctx); err != nil {
		return nil, err
	}
	if text := strings.TrimSpace(ws.Config().Verify.Setup); text != "" {
		setup := check.Command{Text: text, For: []string{"setting up the worktree (verify.setup in the config)"}}
		p.Steps = slices.Insert(p.Steps, 0, Step{Command: setup, Agreed: agreed(ws, text), Setup: true})
	}
	return p, nil
}

// cost is the step's past duration. One that was never run comes after those
// known to be quick and before those known to be slow.
func (s Step) cost() time.Duration {
	switch {
	case s.Here != nil:
		return s.Here.Duration
	case s.Baseline != nil:
		return s.Baseline.Duration
	}
	return 10 * time.Second
}

func (p *Plan) findTrees(ctx context.Context) (err error) {
	if p.repo, err = git.Open(ctx, p.ws.Project()); err != nil {
		return refuse("a %s run needs git: %v", p.Mode, err)
	}
	if p.base == nil || p.base.Commit == "" {
		return refuse("a %s run needs a commit to start from, and the repository has none", p.Mode)
	}
	if p.Mode == model.RunCombined && len(p.With) == 0 {
		return refuse("name a branch or commit to combine with")
	}
	for _, name := range p.With {
		commit, err := p.repo.Resolve(ctx, name)
		if errors.Is(err, git.ErrUnknownCommit) {
			return refuse("there is no branch or commit %q to combine with", name)
		} else if err != nil {
			return err
		}
		p.others = append(p.others, commit)
	}
	return nil
}
