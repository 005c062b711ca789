// Package lint points at what a person should look at before signing. It is
// pure, and calls no model.
package lint

import "parley/contract"

// Rule is the fixed name of a rule, such as "vague-term".
type Rule string

// Severity says whether a finding fails a run.
type Severity string

// Only errors fail a run.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// Thread names one criterion through all of its wordings. The zero value
// names none.
type Thread int

// Finding is one thing to look at.
type Finding struct {
	Rule     Rule     `json:"rule"`
	Severity Severity `json:"severity"`
	Path     string   `json:"path"`
	Line     int      `json:"line"`
	Message  string   `json:"message"`
	Fix      string   `json:"fix,omitempty"`
	// Thread is the criterion concerned, or zero for the contract as a whole.
	Thread Thread `json:"-"`
}

// Settings are the config's lint section.
type Settings struct {
	Off         []Rule      `yaml:"off"`
	QualityGate QualityGate `yaml:"quality_gate"`
}

// QualityGate configures the checklist of a task breakdown. Zero values mean
// all eleven items and a threshold of eight.
type QualityGate struct {
	Items     []string `yaml:"items"`
	Threshold int      `yaml:"threshold"`
}

// History is one contract, already lined up by criterion.
type History struct {
	Rounds   []Round
	Attempts []Attempt
	// Progress is the latest progress part, or nil.
	Progress     *contract.Part
	ProgressPath string
	// StartedUnapproved is set when progress showed work before any approval.
	StartedUnapproved bool
}

// Round is one wording with the reviews that answer it.
type Round struct {
	// Document holds the proposal, and its sibling tasks if it has any. Both
	// are nil when no proposal was ever seen.
	Document *contract.Document
	Proposal *contract.Part
	// Threads has one entry for each of the proposal's criteria.
	Threads []Thread
	// Amended is set when the person wrote this wording.
	Amended bool
	Reviews []Reply
}

// Attempt is one build.
type Attempt struct {
	// Round is the index of the wording that it was built under.
	Round int
	// Grades add up: a later one's rows stand over an earlier one's.
	Grades []Reply
	// Marks are the person's.
	Marks map[Thread]contract.Mark
}

// Reply is a review or a grade. Scores in Part are already turned into marks.
type Reply struct {
	Path string
	Part *contract.Part
	// Threads gives, for each of the part's items, the criteria it speaks of.
	Threads [][]Thread
}

// File runs the rules that need no history over every part of one file.
func File(doc *contract.Document, settings Settings) []Finding {
	return nil // unbuilt
}

// Contract runs every rule over a contract's latest wording and its history.
func Contract(history History, settings Settings) []Finding {
	return nil // unbuilt
}
