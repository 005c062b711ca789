package model

import (
	"time"

	"parley/contract"
	"parley/contract/lint"
)

// Phase is how far a plan has come.
type Phase string

// The phases.
const (
	PhasePlan    Phase = "PLAN"
	PhaseReview  Phase = "REVIEW"
	PhaseExecute Phase = "EXECUTE"
	PhaseVerify  Phase = "VERIFY"
	PhaseCommit  Phase = "COMMIT"
)

// Phases returns the phases in order.
func Phases() []Phase {
	return []Phase{PhasePlan, PhaseReview, PhaseExecute, PhaseVerify, PhaseCommit}
}

// PlanStatus is a plan set against its progress reports.
type PlanStatus struct {
	Phase    Phase
	Subtasks []SubtaskStatus
	// Completed counts the subtasks that are.
	Completed int
	// Unplanned holds the reported steps that are no subtask of the plan.
	Unplanned []contract.Step
}

// SubtaskStatus is where one subtask stands.
type SubtaskStatus struct {
	contract.Subtask
	Status contract.StepStatus
	// Since is when it took this status: the time stated, else that of the first
	// report to show it so. It is zero for a pending subtask.
	Since time.Time
	// Reported is set when the latest report lists the subtask.
	Reported bool
}

func (s *SubtaskStatus) set(status contract.StepStatus, since time.Time) {
	s.Status = status
	s.Since = since
}

// PlanStatus returns the phase and live progress of a plan, or nil for a
// contract of another kind.
func (c *Contract) PlanStatus() *PlanStatus {
	proposal := c.Latest().Proposal
	if proposal == nil || proposal.Part.Plan == nil {
		return nil
	}
	subtasks := proposal.Part.Plan.Subtasks
	p := &PlanStatus{Subtasks: make([]SubtaskStatus, len(subtasks))}
	for i, s := range subtasks {
		p.Subtasks[i] = SubtaskStatus{Subtask: s, Status: contract.StepPending}
	}
	for _, report := range c.Progress {
		p.follow(report, lint.MatchSteps(subtasks, report.Part.Steps))
	}
	for _, s := range p.Subtasks {
		if s.Status == contract.StepCompleted {
			p.Completed++
		}
	}
	p.Phase = p.phase(&c.Summary)
	return p
}

// follow takes in the next report. Of several steps on one subtask, as in a
// log, the one furthest on stands.
func (p *PlanStatus) follow(report Source, matches []int) {
	p.Unplanned = nil
	steps := make([]*contract.Step, len(p.Subtasks))
	for i, k := range matches {
		switch step := &report.Part.Steps[i]; {
		case k < 0:
			p.Unplanned = append(p.Unplanned, *step)
		case steps[k] == nil || steps[k].Status == contract.StepPending || step.Status == contract.StepCompleted:
			steps[k] = step
		}
	}
	for i, step := range steps {
		s := &p.Subtasks[i]
		s.Reported = step != nil
		switch {
		case step == nil || step.Status == contract.StepPending:
			s.set(contract.StepPending, time.Time{})
		case !step.Time.IsZero() && step.Time.Year() > 1 && !step.Time.After(report.Time):
			// A stated time after the report's own was written in another zone.
			s.set(step.Status, step.Time)
		case step.Status != s.Status:
			s.set(step.Status, report.Time)
		}
	}
}

// phase stays at REVIEW until the person signs, whatever the agent has begun.
func (p *PlanStatus) phase(s *Summary) Phase {
	switch {
	case s.State == StatePassed || s.State == StateAccepted:
		return PhaseCommit
	case s.State == StateDelivered:
		return PhaseVerify
	case s.State == StateFailed:
		return PhaseExecute
	case s.State == StateRevising:
		return PhasePlan
	case s.Approval != ApprovalCurrent:
		return PhaseReview
	case p.Completed > 0 && p.Completed == len(p.Subtasks):
		return PhaseVerify
	}
	return PhaseExecute
}
