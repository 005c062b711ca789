package check

import (
	"context"
	"fmt"
	"slices"

	"parley/contract"
	"parley/model"
	"parley/model/workspace"
)

// CommitGate returns what keeps the final commit from being made. It is empty
// when the gate is open and every criterion has passed on the code now on
// disk, or the person accepted that code with a reason.
func CommitGate(ctx context.Context, ws *workspace.Workspace, c *model.Contract) ([]string, error) {
	report, err := Run(ctx, ws, nil, c)
	if err != nil {
		return nil, err
	}
	var shut []string
	if !c.GateOpen() {
		shut = append(shut, c.GateShut)
	}
	accepted := Acceptance(c)
	if accepted != nil {
		if Outdated(accepted.Tree, report.Tree) {
			return append(shut, "the code changed after the person accepted it"), nil
		}
		if accepted.Note != "" {
			return shut, nil
		}
	}
	unsettled := unsettled(c, ws.Project(), report.Tree, report.StaleGrade && accepted == nil)
	if attempt := c.OpenAttempt(); len(unsettled) == 0 && (attempt == nil || attempt.Outcome != model.StatePassed) {
		unsettled = []string{"the work as a whole has not passed"}
	}
	return append(shut, unsettled...), nil
}

// Acceptance returns the decision by which the contract is accepted, or nil.
func Acceptance(c *model.Contract) *model.Decided {
	if c.State != model.StateAccepted {
		return nil
	}
	for i, d := range slices.Backward(c.Decisions) {
		if d.Kind == model.DecideAccept {
			return &c.Decisions[i]
		}
	}
	return nil
}

// unsettled lists the criteria that are failed, ungraded or stale.
func unsettled(c *model.Contract, project, tree string, staleGrade bool) []string {
	runs := &Report{Tree: tree}
	runs.gather(c, project)
	runs.attach(c)
	staleRun, passedHere := map[model.Thread]bool{}, map[model.Thread]bool{}
	var ofWhole []string
	for _, command := range runs.Commands {
		if command.Here == nil {
			continue
		}
		for _, thread := range command.Threads {
			staleRun[thread] = staleRun[thread] || command.Here.Stale
			passedHere[thread] = command.Here.Passed()
		}
		if command.Here.Stale && len(command.Threads) == 0 {
			ofWhole = append(ofWhole, "`"+command.Text+"`")
		}
	}
	var failed, ungraded, stale []string
	for _, result := range c.Results() {
		if result.Criterion == nil {
			continue
		}
		switch label, human := Label(result.Criterion), result.Human; {
		case result.Mark == contract.MarkFail || result.Mark == contract.MarkPartial:
			failed = append(failed, label)
		case human != nil && result.Stale && result.Mark != contract.MarkPass:
			stale = append(stale, label)
		case result.Mark != contract.MarkPass:
			ungraded = append(ungraded, label)
		case human != nil && !result.Stale:
			// The person's look at this very code outranks an older run.
			if Outdated(human.Tree, tree) {
				stale = append(stale, label)
			}
		case staleRun[result.Thread], staleGrade && !passedHere[result.Thread]:
			stale = append(stale, label)
		}
	}
	var shut []string
	for i, labels := range [][]string{failed, ungraded, append(stale, ofWhole...)} {
		if len(labels) > 0 {
			shut = append(shut, fmt.Sprintf("%s: %s", [...]string{"failed", "ungraded", "stale, since the code has changed"}[i], some(labels)))
		}
	}
	return shut
}
