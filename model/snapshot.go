// Package model holds the rules: how versions become rounds and attempts, what
// state a contract is in, and which decision is allowed.
//
// It is pure: it touches no disk, git, clock or terminal. Everything that it
// returns is derived from journal, versions and config, and is never changed
// afterwards, so values may be shared between goroutines.
package model

import (
	"fmt"
	"slices"
	"time"

	"parley/contract"
	"parley/contract/spec"
)

// State is where a contract stands.
type State string

// The states, in the order in which they are tested.
const (
	StateDropped   State = "dropped"
	StateAccepted  State = "accepted"
	StateEscalated State = "escalated"
	StateFailed    State = "failed"
	StatePassed    State = "passed"
	StateDelivered State = "delivered"
	StateRevising  State = "revising"
	StateApproved  State = "approved"
	StateAgreed    State = "agreed"
	StateProposed  State = "proposed"
)

// Party is someone who can have the turn.
type Party string

// The parties.
const (
	Nobody    Party = "none"
	Human     Party = "human"
	Generator Party = "generator"
	Evaluator Party = "evaluator"
)

// Approval stands beside the state.
type Approval string

// An approval lapses when the terms change, and is restored if they change back.
const (
	ApprovalNone    Approval = "none"
	ApprovalCurrent Approval = "current"
	ApprovalLapsed  Approval = "lapsed"
)

// Snapshot is a workspace at one moment, with a Summary of each contract.
type Snapshot struct {
	Contracts []Summary
	Others    []OtherFile
	// Notices concern the workspace as a whole.
	Notices []Notice
	// Specs are those that the contracts serve, the main one first.
	Specs []SpecFile
	// Standards are the person's demands on every contract.
	Standards []spec.Standard
	// ExemptUntil is when the person's exemption from the protocol ends, or zero.
	ExemptUntil time.Time
	// Listening holds the agents that are waiting on this workspace.
	Listening []Party
	// Unread counts the files that a first scan has still to read, of Total.
	Unread, Total int
}

// OtherFile is a file that is no part of any contract.
type OtherFile struct {
	Path   string
	Reason string
	// Refused is set when the file could not be read at all.
	Refused bool
	// Context is set on a file that is there to be read, such as a spec or a log.
	Context bool
	// Link is set on a link to a folder that is not followed.
	Link bool
}

// Paths lists every file, in a contract or not, once.
func (s *Snapshot) Paths() []string {
	var paths []string
	for i := range s.Contracts {
		paths = append(paths, s.Contracts[i].Files...)
	}
	for _, other := range s.Others {
		paths = append(paths, other.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Summary is the main facts of a contract, small enough to cache for thousands.
type Summary struct {
	Key Key
	ID  string
	// Home is the folder that tells apart contracts with one ID, or "".
	Home     string
	Title    string
	Kind     contract.Kind
	State    State
	Turn     Party
	Approval Approval
	// Lapse says what changed under a lapsed approval. Otherwise it is empty.
	Lapse Lapse
	// GateShut says what keeps the gate closed to building. It is empty when it is open.
	GateShut string
	// Agreed is set when the evaluator accepts the latest terms, in any state.
	Agreed bool
	// Returned is what the person sent back, until the generator answers.
	Returned     Subject
	RoundCount   int
	AttemptCount int
	Terms        contract.Digest
	Criteria     int
	Pass, Fail   int
	// Partial counts the criteria that passed in part under an overall PASS.
	Partial int
	// GradeVerdict is the evaluator's word on the open attempt.
	GradeVerdict GradeVerdict
	// Errors and Warnings count the lint findings that are not waived.
	Errors, Warnings int
	Files            []string
	// Context are the files that belong to it and are there to be read, such as its spec.
	Context []string
	// Proposal is the path of the latest wording, or "".
	Proposal string
	Scope    contract.Scope
	// Proposed is when the latest wording appeared; Updated, when anything did.
	Proposed, Updated time.Time
	// Earlier is set on a contract that was over or left behind at first sight, or
	// whose file now holds another, and that nobody has touched since.
	Earlier    bool
	FirstSight FirstSight
	Archived   bool
	// Decided is set once any decision of the person's counts.
	Decided bool
	// Undelivered is set while the latest decision has reached no agent.
	Undelivered bool
	// Asked is set once anyone has asked a question. OpenQuestions counts those without
	// an answer, and AsksPerson names what each of them that is for the person is about.
	Asked         bool
	OpenQuestions int
	AsksPerson    []string
	// Carries are what the person took forward from this contract.
	Carries []Carried
	// Attention says why it waits for the person, as far as its files tell. Package check adds what git does.
	Attention Attention
	// News counts the entries of its history that are news.
	News int
	// Overruled are the last few times that the person went against the evaluator.
	Overruled []Ruling
	// SpecFile is the spec that it serves, if any. Links and Extras set it against that.
	SpecFile SpecFile
	Links    []Link
	Extras   []Extra
	// Step is its name in the spec's plan, and LeftOut the keys of the planned items that it lacks.
	Step    string
	LeftOut []string
	// FirstApproved is zero until the person approves any wording.
	FirstApproved time.Time
	// Revision changes whenever anything in the full Contract does.
	Revision string
	// Task is set on a task contract.
	Task *TaskSummary
}

// TaskSummary places a task in its breakdown, which is the file Summary.Proposal.
type TaskSummary struct {
	Unit      string
	Position  int
	DependsOn []string
	Hours     float64
}

// GateOpen reports whether work may go on under these terms.
func (s *Summary) GateOpen() bool { return s.GateShut == "" }

// NeedsPerson reports whether it is the person's turn, or an agent waits for their answer.
func (s *Summary) NeedsPerson() bool { return s.Turn == Human || len(s.AsksPerson) > 0 }

// Judged counts the criteria that have a result.
func (s *Summary) Judged() int { return s.Pass + s.Fail + s.Partial }

// GradeNote explains work that is graded and yet only delivered, as in
// "PASS · 5 of 7 judged". It is empty for all other work. Dot is the separator.
func (s *Summary) GradeNote(dot string) string {
	switch {
	case s.State != StateDelivered || s.GradeVerdict == "":
		return ""
	case s.GradeVerdict == GradeUnclear:
		return "verdict unclear"
	case s.GradeVerdict == GradeFail:
		return "FAIL " + dot + " overruled"
	case s.Judged() < s.Criteria:
		return fmt.Sprintf("PASS %s %d of %d judged", dot, s.Judged(), s.Criteria)
	case s.Partial > 0:
		return fmt.Sprintf("PASS %s %d of %d partial", dot, s.Partial, s.Criteria)
	case s.Criteria > 0:
		return "PASS " + dot + " a check partial"
	}
	return "PASS " + dot + " no criteria"
}
