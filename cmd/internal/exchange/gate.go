package exchange

import (
	"context"
	"fmt"
	"slices"
	"time"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/check"
	"parley/model/workspace"
)

// Purposes lists what a gate can be asked for.
func Purposes() []string {
	return []string{string(model.ForBuild), string(model.ForAgreed), string(model.ForPassed), string(model.ForCommit)}
}

// Gate judges the named contract, else $PARLEY_CONTRACT, else the current
// ones. With staged set, a commit that holds no code needs no contract.
func (x Exchange) Gate(ctx context.Context, name string, purpose model.Purpose, staged bool) (output.Gate, error) {
	ws, snap, err := x.Env.Scan(ctx)
	if err != nil {
		return output.Gate{}, err
	}
	if staged {
		if code, err := check.StagesCode(ctx, ws); err != nil || !code {
			return output.NewPass(string(purpose), "only the negotiation's own files are staged", false), err
		}
	}
	gate, err := gateAll(ctx, ws, snap, cmdenv.Named(name), purpose)
	if err != nil || gate.Open || !snap.ExemptUntil.After(time.Now()) {
		return gate, err
	}
	if staged {
		return output.NewPass(string(purpose), output.Exemption(snap.ExemptUntil), true), nil
	}
	gate.Reason += "\n" + output.Exemption(snap.ExemptUntil)
	return gate, nil
}

func gateAll(
	ctx context.Context, ws *workspace.Workspace, snap *model.Snapshot, name string, purpose model.Purpose,
) (output.Gate, error) {
	contracts := snap.Current()
	missing := "no contract has been proposed in " + ws.Root()
	if name != "" {
		switch found, err := snap.Find(name); {
		case cmdenv.IsUnknown(err):
			contracts = nil
			missing = err.Error()
		case err != nil:
			return output.Gate{}, err
		default:
			contracts = []*model.Summary{found}
		}
	}
	var judged []output.GatedContract
	for _, s := range contracts {
		// The snapshot may come from a cache; this hashes the files.
		c, err := ws.Contract(s.Key)
		if err != nil {
			return output.Gate{}, err
		}
		reasons, err := check.Gate(ctx, ws, c, purpose)
		if err != nil {
			return output.Gate{}, err
		}
		judged = append(judged, explain(c, purpose, reasons))
	}
	gate := output.NewGate(string(purpose), judged)
	if len(judged) == 0 {
		gate.Reason = "gate closed: " + missing
	}
	at := slices.IndexFunc(snap.Others, func(f model.OtherFile) bool { return f.Refused })
	if at >= 0 && (name == "" || len(judged) == 0) {
		// It may be the contract that was asked for, or a later one than was judged.
		refused := snap.Others[at]
		gate.Reason += fmt.Sprintf("\n%s could not be read, and was left out: %s", refused.Path, refused.Reason)
	}
	return gate, nil
}

// explain words a gate's answer: what keeps it closed or, if nothing does, what opened it.
func explain(c *model.Contract, purpose model.Purpose, against []string) output.GatedContract {
	fields := output.NewStatusFields(&c.Summary)
	judged := output.GatedContract{StatusFields: fields, Open: len(against) == 0, Reasons: against}
	switch {
	case judged.Open:
		judged.Reasons = append([]string{whyOpen(c, purpose)}, unsignedAddenda(c)...)
	case purpose != model.ForCommit:
		judged.Reasons[0] += fmt.Sprintf(" (state: %s)", c.State)
	}
	return judged
}

// whyOpen say what opened the gate, and whose word that is.
func whyOpen(c *model.Contract, purpose model.Purpose) string {
	terms := "the terms " + agenttext.Short(c.Terms)
	unsigned := ""
	if c.Approval != model.ApprovalCurrent {
		unsigned = "; no person has signed them"
	}
	switch {
	case purpose == model.ForAgreed && c.Agreed:
		return "the evaluator accepts " + terms + unsigned
	case purpose == model.ForBuild || purpose == model.ForAgreed:
		return "the person approved " + terms
	case c.State == model.StateAccepted:
		return "the person accepted the work"
	}
	return "every criterion passes under " + terms + unsigned
}

// unsignedAddenda quote what the generator has written beside the terms since they were approved.
func unsignedAddenda(c *model.Contract) []string {
	var quotes []string
	for _, addendum := range c.Latest().Addenda {
		if addendum.Unsigned {
			quotes = append(quotes, "the generator has since written, and nobody has approved: "+addendum.Excerpt())
		}
	}
	return quotes
}
