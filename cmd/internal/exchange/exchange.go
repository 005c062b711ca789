// Package exchange does what an agent can ask for: read a contract, submit a
// file, wait, and ask the gate. The commands and the MCP tools both call it.
// It never decides for the person, and prints nothing.
package exchange

import (
	"context"
	"slices"
	"time"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/contract/english"
	"parley/contract/lint"
	"parley/model"
	"parley/model/check"
	"parley/model/disk"
	"parley/model/workspace"
)

// Exchange works on the workspace that Env names, opening it anew for each call.
type Exchange struct {
	Env *cmdenv.Env
	// Confined refuses files outside the project, for callers that reach
	// Parley from inside a sandbox.
	Confined bool
}

// Status reports on the workspace, or on the named contract.
func (x Exchange) Status(ctx context.Context, name string) (output.Status, error) {
	ws, snap, err := x.Env.Scan(ctx)
	if err != nil {
		return output.Status{}, err
	}
	var only *model.Contract
	if name != "" {
		if only, err = cmdenv.Derive(ws, snap, name); err != nil {
			return output.Status{}, err
		}
	}
	checked := *snap
	checked.Contracts = slices.Clone(snap.Contracts)
	if len(snap.Contracts) == 0 {
		checked.Notices = append(workspacesBelow(ws), snap.Notices...)
	}
	if only != nil {
		only = withAttention(ctx, ws, snap, only)
	} else {
		waiting := check.ToCheck(&checked)
		disk.InParallel(len(waiting), func(i int) { waiting[i].Attention = check.Attention(ctx, ws, snap, waiting[i]) })
	}
	return output.NewStatus(ws.Root(), &checked, only, time.Now()), nil
}

// workspacesBelow points from a folder that is no workspace to those below it.
func workspacesBelow(ws *workspace.Workspace) []model.Notice {
	found, err := workspace.LocateAround(ws.Root())
	if err != nil || len(found) < 2 {
		return nil
	}
	message := "there are workspaces below this folder, which `parley` shows together: " + english.Some(found)
	return []model.Notice{{Kind: model.NoticeWorkspace, Message: message}}
}

// withAttention adds what git has against the work. The snapshot may be nil.
func withAttention(
	ctx context.Context, ws *workspace.Workspace, snap *model.Snapshot, c *model.Contract,
) *model.Contract {
	checked := *c
	checked.Attention = check.Attention(ctx, ws, snap, &c.Summary)
	return &checked
}

// Show reports how a file reads, or else what a contract holds.
func (x Exchange) Show(ctx context.Context, target string) (output.Report, error) {
	found, err := x.find(ctx, target)
	switch {
	case err != nil:
		return nil, err
	case found.file != nil:
		return output.NewFile(found.file), nil
	}
	return output.NewContract(withAttention(ctx, found.ws, nil, found.contract)), nil
}

// Lint reports the findings on a file, on a contract or, with no target, on
// every contract that is still open.
func (x Exchange) Lint(ctx context.Context, target string) (*output.Lint, error) {
	if target == "" {
		return x.lintAll(ctx)
	}
	found, err := x.find(ctx, target)
	if err != nil {
		return nil, err
	}
	report := output.NewLint()
	settings := found.ws.Config().Lint
	if found.file == nil {
		report.AddContract(found.contract, settings)
		return report, nil
	}
	report.AddFile(found.file, lint.File(found.file, settings), settings)
	return report, nil
}

func (x Exchange) lintAll(ctx context.Context) (*output.Lint, error) {
	ws, snap, err := x.Env.Scan(ctx)
	if err != nil {
		return nil, err
	}
	report := output.NewLint()
	for _, s := range snap.Contracts {
		if s.Archived || s.State == model.StateDropped {
			continue
		}
		c, err := ws.Contract(s.Key)
		if err != nil {
			return nil, err
		}
		report.AddContract(c, ws.Config().Lint)
	}
	report.AddRefused(snap.Others)
	return report, nil
}
