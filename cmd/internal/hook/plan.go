package hook

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/exchange"
	"parley/cmd/internal/session"
	"parley/contract"
	"parley/model"
	"parley/model/workspace"
)

// What an agent is told about its plan.
const (
	planWithoutCriteria = "Parley: this plan has no list under `## Acceptance criteria`, so it is no proposal. " +
		"Edits to code will still need a contract that the person has signed."
	planProposed = "this plan is the proposal for %s, which the person approves in Parley.\n" +
		"End your turn: you are woken with the answer. Present the plan again once it is approved, " +
		"or once you have revised it."
	planDisputed = "changes were asked for to this plan, which is the proposal for %s. " +
		"Revise the plan, and present it again."
)

// checkPlan makes a plan with criteria the proposal, and holds the agent in plan mode
// until the person has approved that.
func (p *policy) checkPlan(ctx context.Context) (reply, error) {
	ws, snap, err := p.scan(ctx)
	if err != nil || p.role == model.Evaluator || time.Now().Before(snap.ExemptUntil) || ws.ReadOnly() {
		return reply{}, err
	}
	text := []byte(p.call.input.Get("plan").Str)
	plan := readPlan(ws, text)
	current, _ := contracts(snap)
	for _, summary := range current {
		c, err := ws.Contract(summary.Key)
		if err != nil {
			return reply{}, err
		}
		isThisPlan := plan != nil && slices.ContainsFunc(c.Rounds, func(r model.Round) bool {
			return r.Proposal != nil && r.Proposal.Part.Terms == plan.Terms
		})
		switch open := c.WhyNotEdit() == ""; {
		case open:
			// Any other plan is only the way to build what is signed, and the person is asked as usual.
			return reply{approvedPlan: isThisPlan}, nil
		case isThisPlan && c.State == model.StateRevising:
			return reply{}, refuse(planDisputed, c.ID)
		case isThisPlan && c.Turn != model.Nobody:
			return reply{}, refuse(planProposed, c.ID)
		}
	}
	if plan == nil {
		return reply{context: planWithoutCriteria}, nil
	}
	return reply{}, p.proposePlan(ctx, plan, text)
}

// readPlan returns a plan as a proposal, or nil if it has no criteria.
func readPlan(ws *workspace.Workspace, text []byte) *contract.Part {
	doc, err := contract.Read("contract.md", text,
		contract.Options{Role: contract.RoleProposal, Words: ws.Config().Words})
	if err != nil || len(doc.Parts) != 1 || len(doc.Parts[0].Criteria) == 0 {
		return nil
	}
	return &doc.Parts[0]
}

func (p *policy) proposePlan(ctx context.Context, plan *contract.Part, text []byte) error {
	var id string
	err := p.updateSession(ctx, func(s *session.Session) {
		if last, err := p.snap.Find(s.Plan); err != nil || last.Turn == model.Nobody || last.AttemptCount > 0 {
			s.Plan = freePlanID(p.snap)
		}
		s.Plan = cmp.Or(cmdenv.Named(""), plan.Contract, plan.Number, s.Plan)
		s.Engaged = true
		id = s.Plan
	})
	if err != nil {
		return err
	}
	env := *p.env
	env.Dir = p.root
	sub := exchange.Submission{Role: contract.RoleProposal, Contract: id, Text: text}
	if _, err := (exchange.Exchange{Env: &env}).Submit(ctx, sub); err != nil {
		return refuse("this plan could not become the proposal: %v", err)
	}
	return refuse(planProposed, id)
}

func freePlanID(snap *model.Snapshot) string {
	for n := 1; ; n++ {
		id := fmt.Sprint("feature-", n)
		if _, err := snap.Find(id); cmdenv.IsUnknown(err) {
			return id
		}
	}
}
