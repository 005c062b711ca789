// Package contract turns the bytes of agents' files into typed parts, follows
// criteria from one wording to the next, and edits a criterion in place.
//
// It is pure: it touches no disk, git, clock or terminal. Its exported API is
// stable across releases.
package contract

import "parley/contract/internal/part"

type (
	// Document is the reading of one version of one file.
	Document = part.Document
	// Part is what a version says in one role.
	Part = part.Part
	// Criterion is one item of a part: a criterion, a review's point or a grade's row.
	Criterion = part.Criterion
	// List is a list that could be a proposal's criteria.
	List = part.List
	// Section is a run of text that is no criterion.
	Section = part.Section
	// Score is one row of a scorecard.
	Score = part.Score
	// Scope holds the paths that work may and may not touch.
	Scope = part.Scope
	// Task holds a task contract's fields.
	Task = part.Task
	// Dependency is a task's reference to another.
	Dependency = part.Dependency
	// Plan holds a plan's sections.
	Plan = part.Plan
	// Subtask is one step of a plan.
	Subtask = part.Subtask
	// Step is a progress file's report on one subtask.
	Step = part.Step
	// StepStatus is how far a subtask has come.
	StepStatus = part.StepStatus
	// Handoff holds a structured handoff.
	Handoff = part.Handoff
	// Evidence is a check that a handoff ran or left out.
	Evidence = part.Evidence
	// Role says in whose voice a part speaks.
	Role = part.Role
	// Kind is the sort of proposal.
	Kind = part.Kind
	// Verdict is a reply's judgement of the whole.
	Verdict = part.Verdict
	// Mark is a judgement of one criterion.
	Mark = part.Mark
	// Format is the syntax of a file.
	Format = part.Format
	// Digest identifies a proposal's terms.
	Digest = part.Digest
	// Span is a range of bytes in Document.Text.
	Span = part.Span
	// Options steer one reading.
	Options = part.Options
	// Words adds to the built-in vocabulary.
	Words = part.Words
	// Warning points at something that the reader could not settle.
	Warning = part.Warning
	// Error says why a file cannot be read or edited.
	Error = part.Error
)

// The roles.
const (
	RoleProposal = part.RoleProposal
	RoleReview   = part.RoleReview
	RoleGrade    = part.RoleGrade
	RoleHandoff  = part.RoleHandoff
	RoleProgress = part.RoleProgress
	// RoleContext is for Options alone. Such a file, a spec or a log for
	// example, is there to be read, and has no parts.
	RoleContext = part.RoleContext
)

// The kinds of proposal.
const (
	KindSprint = part.KindSprint
	KindTask   = part.KindTask
	KindPlan   = part.KindPlan
)

// The verdicts: accept or revise in a review, pass or fail in a grade.
const (
	VerdictAccept = part.VerdictAccept
	VerdictRevise = part.VerdictRevise
	VerdictPass   = part.VerdictPass
	VerdictFail   = part.VerdictFail
)

// The marks. Only MarkPass counts as passed.
const (
	MarkOK      = part.MarkOK
	MarkObject  = part.MarkObject
	MarkNew     = part.MarkNew
	MarkPass    = part.MarkPass
	MarkFail    = part.MarkFail
	MarkPartial = part.MarkPartial
	MarkSkipped = part.MarkSkipped
	MarkClaimed = part.MarkClaimed
)

// The formats.
const (
	FormatMarkdown = part.FormatMarkdown
	FormatJSON     = part.FormatJSON
	FormatYAML     = part.FormatYAML
)

// The statuses of a subtask.
const (
	StepPending    = part.StepPending
	StepInProgress = part.StepInProgress
	StepCompleted  = part.StepCompleted
)

// MaxBytes is the size of the largest file that Read accepts.
const MaxBytes = part.MaxBytes
