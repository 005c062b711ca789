// Package evidence holds the commands that weigh finished work: check, verify,
// report, stats and commit-message. It words and prints; what is true of the
// work is for the packages under model to say.
package evidence

import (
	"context"

	"parley/cmd/internal/cmdenv"
	"parley/model"
	"parley/model/check"
	"parley/model/workspace"
)

// load derives the named contract and checks its work.
func load(ctx context.Context, env *cmdenv.Env, name string, run checker) (*model.Contract, *check.Report, error) {
	ws, snap, err := env.Scan(ctx)
	if err != nil {
		return nil, nil, err
	}
	c, err := cmdenv.Derive(ws, snap, name)
	if err != nil {
		return nil, nil, err
	}
	checked, err := run(ctx, ws, snap, c)
	return c, checked, err
}

// checker is check.Run or check.Live.
type checker func(context.Context, *workspace.Workspace, *model.Snapshot, *model.Contract) (*check.Report, error)
