package contract

import "time"

// Task holds a task contract's fields. Its title and acceptance criteria are
// the part's own. A field that the file lacks is empty.
type Task struct {
	Description       string
	FilePath          string
	FunctionSignature string
	TestStrategy      string
	TechnicalNotes    string
	// Estimate is estimate_hours as written; Hours is its value, or 0.
	Estimate     string
	Hours        float64
	Dependencies []Dependency
	// Lines gives the line of each field that is present, by its snake_case name.
	Lines map[string]int
}

// Dependency is a task's reference to another, as in "[task-1: model created]".
type Dependency struct {
	// Unit is the other task's Part.Unit, such as "task-1".
	Unit string
	Note string
	Line int
}

// Plan holds a plan's sections. Its acceptance criteria are the part's own.
type Plan struct {
	Subtasks []Subtask
	// Commands and Manual are the verification: what to run, and what to look at.
	Commands []string
	Manual   []string
	// InScope and OutOfScope are the boundaries as written, paths or prose.
	InScope    []string
	OutOfScope []string
}

// Subtask is one step of a plan.
type Subtask struct {
	ID    string
	Text  string
	Files []string
	Line  int
}

// StepStatus is how far a subtask has come.
type StepStatus string

// The statuses.
const (
	StepPending    StepStatus = "pending"
	StepInProgress StepStatus = "in-progress"
	StepCompleted  StepStatus = "completed"
)

// Step is a progress file's report on one subtask.
type Step struct {
	ID     string
	Text   string
	Status StepStatus
	// Time is the stated time, read as UTC where it has no zone, or zero.
	Time time.Time
	Line int
}

// Handoff holds a structured handoff. Its paths are the part's Scope and its
// work item the part's Contract. A field that the file lacks is empty or nil.
type Handoff struct {
	Version     string
	Producer    string
	BaseCommit  string
	Requirement string
	Assumptions []string
	Evidence    []Evidence
	// The integration state.
	AppliedToBase           *bool
	AdjacentChangesCombined *bool
	SharedSeamVerified      *bool
	ResidualRisk            []string
	Owner                   string
	NextGate                string
	// Lines gives the line of each top-level field that is present, by name.
	Lines map[string]int
	// NotApplicable names the top-level fields that say outright that they do
	// not apply.
	NotApplicable []string
}

// Evidence is a check that a handoff claims to have run, or to have left out.
type Evidence struct {
	Command    string
	ExitStatus *int
	Result     string
	// Omitted marks a check left out on purpose; Result then says why.
	Omitted bool
	Line    int
}
