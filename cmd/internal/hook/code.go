package hook

import (
	"context"
	"fmt"
	"strings"
	"time"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/shell"
	"parley/contract/scope"
	"parley/model"
	"parley/model/workspace"
)

// What an agent is told when an edit is refused.
const (
	proposeFirst = "Propose a contract with `parley propose ID -` (`parley new` prints the form), " +
		"then run `parley wait --as generator`."
	evaluatorEdits = "the evaluator does not edit %s or any other code. Say what is wrong with %s; " +
		"scratch files go in the temporary folder."
	outsideProject = "%s is outside the project, where no contract reaches. Scratch files go in the temporary folder."
	outsideScope   = "%s is %s.\nIf the work needs it, propose the wider scope with `parley propose` and wait: " +
		"the person must sign that."
	changesAsked = "changes were asked for to the terms of %s.\nRun %s to see them, and propose again."
)

// checkCode refuses edits to the project's own files that no approval covers.
func (p *policy) checkCode(ctx context.Context, code []target) error {
	if len(code) == 0 {
		return nil
	}
	ws, snap, err := p.scan(ctx)
	first := p.name(code[0])
	switch {
	case err != nil:
		return err
	case time.Now().Before(snap.ExemptUntil):
		return nil
	case p.badRole != nil:
		return p.badRole
	case p.role == model.Evaluator:
		return refuse(evaluatorEdits, first, ownCommands(p.role))
	}
	summaries, err := contracts(snap)
	if err != nil {
		return refuse("%s may not be edited yet. PARLEY_CONTRACT: %v\n%s", first, err, proposeFirst)
	}
	why := "there is no contract.\n" + proposeFirst
	var open []*model.Summary
	for _, summary := range summaries {
		c, err := ws.Confirm(summary)
		if err != nil {
			return err
		}
		if why = whyNotEdit(c, cmdenv.Name(snap, summary)); why == "" {
			open = append(open, c)
		}
	}
	if len(open) == 0 {
		return refuse("%s may not be edited now: %s", first, why)
	}
	for _, t := range code {
		rel, inside := p.inProject(t.real)
		if !inside {
			return refuse(outsideProject, t.real)
		}
		if why := outOfScope(ws, open, rel); why != "" && !shell.IsUncertain(rel) {
			return refuse(outsideScope, p.name(t), why)
		}
	}
	return nil
}

// whyNotEdit says why no code may be written under a contract and what to do, or "".
func whyNotEdit(c *model.Summary, name string) string {
	why := strings.TrimSuffix(c.WhyNotEdit(), ".")
	if why == "" {
		return ""
	}
	wait := fmt.Sprintf("`parley wait %s --as generator`", name)
	if c.Turn == model.Generator && c.State != model.StateRevising {
		wait = fmt.Sprintf("`parley wait %s --until approved`", name)
	}
	switch {
	case c.State == model.StateAccepted || c.State == model.StateDropped:
		return fmt.Sprintf("%s is %s, and new work needs new terms.\n%s", c.ID, c.State, proposeFirst)
	case c.State == model.StateEscalated:
		return c.ID + " is escalated to the person. End your turn."
	case c.State == model.StateRevising:
		return fmt.Sprintf(changesAsked, c.ID, wait)
	case c.GateOpen():
		return fmt.Sprintf("%s is %s, and %s.\nRun %s, or end your turn.", c.ID, c.State, why, wait)
	}
	return fmt.Sprintf("the gate of %s is closed: %s.\nRun %s, or end your turn.", c.ID, why, wait)
}

// outOfScope says why none of the contracts covers a file, or "".
func outOfScope(ws *workspace.Workspace, open []*model.Summary, rel string) string {
	var reasons []string
	for _, c := range open {
		switch where, pattern := scope.Judge(ws.Anchor(c.Scope, c.Proposal), rel); where {
		case scope.Inside:
			return ""
		case scope.Forbidden:
			reasons = append(reasons, fmt.Sprintf("forbidden by %s (%s)", c.ID, pattern))
		case scope.Outside:
			owned := strings.Join(c.Scope.Owned, ", ")
			reasons = append(reasons, fmt.Sprintf("outside the approved scope of %s (%s)", c.ID, owned))
		}
	}
	return strings.Join(reasons, ", and ")
}
