package exchange

import (
	"context"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/contract"
	"parley/contract/spec"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/workspace"
)

// Brief words what an agent has not been told of a contract, and of what lies around it.
func Brief(
	ws *workspace.Workspace, snap *model.Snapshot, c *model.Contract, agent model.Party, told agenttext.Told,
) agenttext.Brief {
	around := agenttext.Around{Standards: spec.Applying(snap.Standards, c.Scope), Overrulings: snap.LatestOverrulings()}
	if c.Approval == model.ApprovalNone || c.State == model.StateApproved {
		around.Carried = snap.CarriedTo(&c.Summary)
	}
	proposesNext := c.State == model.StateRevising || c.State == model.StateAccepted
	if agent == model.Generator && proposesNext {
		around.Coverage = ws.Coverage(snap, c.SpecFile)
	}
	return agenttext.For(c, agent, told, around)
}

// Guidance is what the generator should know as it proposes. The contract is nil before there is one.
func Guidance(ws *workspace.Workspace, snap *model.Snapshot, s *model.Summary) output.Guidance {
	if s == nil {
		s = &model.Summary{SpecFile: snap.MainSpec()}
	}
	return output.Guidance{
		Uncovered: agenttext.Uncovered(ws.Coverage(snap, s.SpecFile)),
		Standards: agenttext.Standards(spec.Applying(snap.Standards, s.Scope)),
	}
}

// Coverage reports on the main spec, or on the one that a contract serves.
func (x Exchange) Coverage(ctx context.Context, name string) (output.Coverage, error) {
	ws, snap, err := x.Env.Scan(ctx)
	if err != nil {
		return output.Coverage{}, err
	}
	file := snap.MainSpec()
	if name != "" {
		s, err := cmdenv.Resolve(snap, name)
		if err != nil {
			return output.Coverage{}, err
		}
		file = s.SpecFile
	}
	if file.Fault != "" {
		return output.Coverage{}, &contract.Error{Path: file.Path, Cause: file.Fault}
	}
	return output.NewCoverage(ws.Coverage(snap, file), snap.Specs), nil
}
