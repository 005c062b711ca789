package exchange

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/check"
	"parley/model/git"
	"parley/model/workspace"
)

// Purpose is what a gate is asked for.
type Purpose string

// The purposes. Only the first and last rest on the person.
const (
	ForApproved Purpose = "approved"
	ForAgreed   Purpose = "agreed"
	ForPassed   Purpose = "passed"
	ForCommit   Purpose = "commit"
)

// Purposes lists what a gate can be asked for.
func Purposes() []string {
	return []string{string(ForApproved), string(ForAgreed), string(ForPassed), string(ForCommit)}
}

// Gate judges the named contract, else $PARLEY_CONTRACT, else the current
// ones. With staged set, a commit that holds no code needs no contract.
func (x Exchange) Gate(ctx context.Context, name string, purpose Purpose, staged bool) (output.Gate, error) {
	ws, snap, err := x.Env.Scan(ctx)
	if err != nil {
		return output.Gate{}, err
	}
	if staged {
		if code, err := stagesCode(ctx, ws); err != nil || !code {
			return output.NewPass(string(purpose), "only the negotiation's own files are staged", false), err
		}
	}
	gate, err := judgeAll(ctx, ws, snap, cmdenv.Named(name), purpose)
	if err != nil || gate.Open || !snap.ExemptUntil.After(time.Now()) {
		return gate, err
	}
	if staged {
		return output.NewPass(string(purpose), output.Exemption(snap.ExemptUntil), true), nil
	}
	gate.Reason += "\n" + output.Exemption(snap.ExemptUntil)
	return gate, nil
}

func stagesCode(ctx context.Context, ws *workspace.Workspace) (bool, error) {
	repo, err := git.Open(ctx, ws.Project())
	if err != nil {
		return true, fmt.Errorf("listing the staged files: %w", err)
	}
	paths, err := repo.Staged(ctx)
	return slices.ContainsFunc(paths, func(path string) bool {
		return !ws.IsNegotiation(filepath.Join(ws.Project(), filepath.FromSlash(path)))
	}), err
}

func judgeAll(ctx context.Context, ws *workspace.Workspace, snap *model.Snapshot, name string, purpose Purpose) (output.Gate, error) {
	contracts := snap.Current()
	missing := "no contract has been proposed in " + ws.Root()
	if name != "" {
		switch found, err := snap.Find(name); {
		case cmdenv.IsUnknown(err):
			contracts, missing = nil, err.Error()
		case err != nil:
			return output.Gate{}, err
		default:
			contracts = []*model.Summary{found}
		}
	}
	var judged []output.Judged
	for _, s := range contracts {
		// The snapshot may come from a cache; this hashes the files.
		c, err := ws.Contract(s.Key)
		if err != nil {
			return output.Gate{}, err
		}
		verdict := output.Judged{Standing: output.NewStanding(&c.Summary)}
		if verdict.Reasons, err = obstacles(ctx, ws, c, purpose); err != nil {
			return output.Gate{}, err
		}
		if verdict.Open = len(verdict.Reasons) == 0; verdict.Open {
			verdict.Reasons = []string{grounds(c, purpose)}
		}
		judged = append(judged, verdict)
	}
	gate := output.NewGate(string(purpose), judged)
	if len(judged) == 0 {
		gate.Reason = "gate closed: " + missing
	}
	if at := slices.IndexFunc(snap.Others, func(f model.OtherFile) bool { return f.Refused }); at >= 0 && name == "" {
		// It may be a later contract than the one that was judged.
		gate.Reason += fmt.Sprintf("\n%s could not be read, and was left out; `parley doctor` says why", snap.Others[at].Path)
	}
	return gate, nil
}

// obstacles say what keeps the gate closed for a purpose.
func obstacles(ctx context.Context, ws *workspace.Workspace, c *model.Contract, purpose Purpose) ([]string, error) {
	why := c.GateShut
	switch purpose {
	case ForCommit:
		return check.CommitGate(ctx, ws, c)
	case ForAgreed, ForPassed:
		why = unattendedObstacle(c, purpose)
	case ForApproved:
	}
	if why == "" {
		return nil, nil
	}
	return []string{fmt.Sprintf("%s (state: %s)", why, c.State)}, nil
}

// unattendedObstacle lets the agents go on without a person, but never against one.
func unattendedObstacle(c *model.Contract, purpose Purpose) string {
	for _, n := range c.Notices {
		if n.ShutsGate {
			return n.String()
		}
	}
	switch {
	case c.State == model.StateDropped || c.State == model.StateEscalated || c.Returned == model.SubjectTerms:
		return c.GateShut
	case revoked(c):
		return "the person revoked the approval"
	case c.Proposal != "" && !slices.Contains(c.Files, c.Proposal) && !c.GateOpen():
		return "the proposal is not on disk"
	case purpose == ForAgreed && (c.State == model.StateRevising || !c.Agreed && !c.GateOpen()):
		return "the evaluator has not accepted the latest terms"
	case purpose == ForPassed && c.State == model.StateAccepted && !decidedNow(c, model.DecideAccept):
		return "the terms changed after the person accepted the work"
	case purpose == ForPassed && c.State != model.StatePassed && c.State != model.StateAccepted:
		return fmt.Sprintf("%d of %d criteria pass, and %d fail", c.Pass, c.Criteria, c.Fail)
	}
	return ""
}

func revoked(c *model.Contract) bool {
	return c.Approval == model.ApprovalNone && c.State != model.StateAccepted && decidedNow(c, model.DecideRevoke)
}

// decidedNow reports whether the person made such a decision on the latest terms.
func decidedNow(c *model.Contract, kind model.DecisionKind) bool {
	return slices.ContainsFunc(c.Decisions, func(d model.Decided) bool {
		return d.Kind == kind && (d.Round == len(c.Rounds) || c.Approval == model.ApprovalCurrent && d.Round == c.Signed.Round)
	})
}

// grounds say what opened the gate, and whose word that is.
func grounds(c *model.Contract, purpose Purpose) string {
	terms := "the terms " + agenttext.Short(c.Terms)
	unsigned := ""
	if c.Approval != model.ApprovalCurrent {
		unsigned = "; no person has signed them"
	}
	switch {
	case purpose == ForAgreed && c.Agreed:
		return "the evaluator accepts " + terms + unsigned
	case purpose == ForApproved || purpose == ForAgreed:
		return "the person approved " + terms
	case c.State == model.StateAccepted:
		return "the person accepted the work"
	}
	return "every criterion passes under " + terms + unsigned
}
