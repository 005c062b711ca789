package model

import (
	"testing"
	"time"

	"parley/contract"
)

func planAt(minute int) time.Time { return time.Date(2026, 3, 1, 9, minute, 0, 0, time.UTC) }

func planWith(reports ...[]contract.Step) *Contract {
	plan := &contract.Plan{Subtasks: []contract.Subtask{
		{ID: "1", Text: "Write the exporter"}, {ID: "2", Text: "Add the command"},
	}}
	c := &Contract{Rounds: []Round{{Proposal: &Source{Part: &contract.Part{Plan: plan}}}}}
	for i, steps := range reports {
		c.Progress = append(c.Progress, Source{Time: planAt(10 * (i + 1)), Part: &contract.Part{Steps: steps}})
	}
	return c
}

func TestPlanStatusSaysSinceWhen(t *testing.T) {
	exported := contract.Step{Text: "Write the exporter", Status: contract.StepCompleted, Time: planAt(15)}
	adding := contract.Step{Text: "Add command", Status: contract.StepInProgress}
	p := planWith(
		[]contract.Step{{ID: "1", Status: contract.StepInProgress}},
		[]contract.Step{exported, adding},
		[]contract.Step{exported, adding, {Text: "Rewrite storage", Status: contract.StepInProgress}},
	).PlanStatus()
	if s := p.Subtasks[0]; s.Status != contract.StepCompleted || !s.Since.Equal(planAt(15)) {
		t.Errorf("a stated time should stand: %+v", s)
	}
	if s := p.Subtasks[1]; s.Status != contract.StepInProgress || !s.Since.Equal(planAt(20)) {
		t.Errorf("the first report of the status should date it: %+v", s)
	}
	if p.Completed != 1 || len(p.Unplanned) != 1 {
		t.Errorf("got %+v", p)
	}
	if (&Contract{Rounds: []Round{{}}}).PlanStatus() != nil {
		t.Error("a contract without a plan has a plan's status")
	}
}

func TestPlanPhase(t *testing.T) {
	done := []contract.Step{{ID: "1", Status: contract.StepCompleted}, {ID: "2", Status: contract.StepCompleted}}
	for _, tc := range []struct {
		state    State
		approval Approval
		steps    []contract.Step
		want     Phase
	}{
		{StateRevising, ApprovalNone, nil, PhasePlan},
		{StateProposed, ApprovalNone, done, PhaseReview},
		{StateAgreed, ApprovalLapsed, nil, PhaseReview},
		{StateApproved, ApprovalCurrent, done[:1], PhaseExecute},
		{StateApproved, ApprovalCurrent, done, PhaseVerify},
		{StateDelivered, ApprovalCurrent, nil, PhaseVerify},
		{StateFailed, ApprovalCurrent, done, PhaseExecute},
		{StatePassed, ApprovalCurrent, done, PhaseCommit},
	} {
		c := planWith(tc.steps)
		c.State, c.Approval = tc.state, tc.approval
		if got := c.PlanStatus().Phase; got != tc.want {
			t.Errorf("%s, approval %s, %d done: got %s, want %s", tc.state, tc.approval, len(tc.steps), got, tc.want)
		}
	}
}
