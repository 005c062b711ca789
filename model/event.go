package model

import (
	"encoding/json"
	"time"

	"parley/contract"
	"parley/contract/lint"
)

// JournalFormat is the format version of the events that this release writes.
const JournalFormat = 2

// Key is a contract's permanent name, safe as a file name.
type Key string

// WorkspaceKey names the journal of decisions that concern no one contract.
const WorkspaceKey Key = "_workspace"

// VersionID is the SHA-256 of a file's bytes, in hex.
type VersionID string

// EventID is a hash of an event's content, so an edited line gives itself away.
type EventID string

// Event is one line of a journal. Exactly one of its pointers is set.
type Event struct {
	Format int       `json:"format"`
	ID     EventID   `json:"id"`
	Time   time.Time `json:"time"`
	Actor  string    `json:"actor"`
	// After holds the last events that the writer saw. Order follows these.
	After []EventID `json:"after,omitempty"`

	Seen     *Seen     `json:"seen,omitempty"`
	Removed  *Removed  `json:"removed,omitempty"`
	Decision *Decision `json:"decision,omitempty"`
	Delivery *Delivery `json:"delivery,omitempty"`
	Said     *Said     `json:"said,omitempty"`
	Receipt  *Receipt  `json:"receipt,omitempty"`
	Archive  *Archive  `json:"archive,omitempty"`

	// Signature is an armoured SSH signature over SignedBytes.
	Signature string `json:"signature,omitempty"`
}

// written is when a Seen's version was written, as near as is known. That is the
// file's time, unless it lies in the future, and else the time of the scan.
func (e *Event) written() time.Time {
	if modified := e.Seen.Modified; !modified.IsZero() && modified.Before(e.Time) {
		return modified
	}
	return e.Time
}

// isLink reports whether the event only corrects a link to the spec, which is no work on the contract.
func (e *Event) isLink() bool { return e.Decision != nil && e.Decision.Kind == DecideLink }

// Seen records that a file of the contract held a version.
type Seen struct {
	Path    string    `json:"path"`
	Unit    string    `json:"unit,omitempty"`
	Version VersionID `json:"version"`
	// Label is the contract's id at the time, for when its files are gone.
	Label string `json:"label,omitempty"`
	// Modified is the file's time, or its commit's if it came from git.
	Modified time.Time `json:"modified,omitzero"`
	// Together is set when this version was found in the same scan as the
	// event before it, so that only file times order the two.
	Together bool `json:"together,omitempty"`
	// Commit is set when git history gave the version its place in the order.
	Commit string `json:"commit,omitempty"`
	// Found is set when the file was already there at Parley's first scan of
	// the workspace.
	Found bool `json:"found,omitempty"`
	// Tree is the code that was on disk when a handoff or grade was first seen,
	// as in Receipt, or TreeUnknown.
	Tree string `json:"tree,omitempty"`
}

// Removed records that a file left the contract.
type Removed struct {
	Path string `json:"path"`
	// MovedTo is set on a rename; a Seen of the new path follows.
	MovedTo string `json:"moved_to,omitempty"`
	// Reused is set when the file now holds another contract.
	Reused bool `json:"reused,omitempty"`
	// Regrouped is set when a rule in the config gave the file to another contract.
	// What it said here is then withdrawn.
	Regrouped bool `json:"regrouped,omitempty"`
}

// Said records an agent's words to the person. They decide nothing.
type Said struct {
	By        Party  `json:"by"`
	Criterion *Cited `json:"criterion,omitempty"`
	Text      string `json:"text"`
	// Asks is set on a question.
	Asks bool `json:"asks,omitempty"`
}

// Delivery records that every decision before it has reached an agent.
type Delivery struct {
	To Party `json:"to"`
}

// Archive records that the person moved the contract's files away, or back.
type Archive struct {
	Moves  []Move `json:"moves"`
	Undone bool   `json:"undone,omitempty"`
}

// Move is one file's old and new path.
type Move struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// RunMode says on which tree a check ran.
type RunMode string

// The modes: the checkout, the base commit, or the change combined with others.
const (
	RunHere     RunMode = "here"
	RunBaseline RunMode = "baseline"
	RunCombined RunMode = "combined"
)

// Receipt records one run of one command.
type Receipt struct {
	Command    string        `json:"command"`
	Mode       RunMode       `json:"mode"`
	With       []string      `json:"with,omitempty"`
	ExitStatus int           `json:"exit_status"`
	TimedOut   bool          `json:"timed_out,omitempty"`
	Duration   time.Duration `json:"duration_ns"`
	Tail       string        `json:"tail,omitempty"`
	// NotRun is set when the set-up command failed, so that this one could not run.
	NotRun bool `json:"not_run,omitempty"`
	// Tree identifies the code that it ran on, the negotiation's files aside.
	// It is empty without git.
	Tree string `json:"tree,omitempty"`
}

// DecisionKind is what a person did.
type DecisionKind string

// The decisions. Resume lets the agents go on: it ends an escalation, hands
// amended terms to the evaluator, or reopens an accepted or dropped contract.
// Carry takes a note or a criterion forward to the next contract.
// Link joins the contract to an item of the spec, or parts them.
const (
	DecideApprove  DecisionKind = "approve"
	DecideReturn   DecisionKind = "return"
	DecideAmend    DecisionKind = "amend"
	DecideMark     DecisionKind = "mark"
	DecideComment  DecisionKind = "comment"
	DecideAccept   DecisionKind = "accept"
	DecideEscalate DecisionKind = "escalate"
	DecideResume   DecisionKind = "resume"
	DecideRevoke   DecisionKind = "revoke"
	DecideDrop     DecisionKind = "drop"
	DecideWaive    DecisionKind = "waive"
	DecideExempt   DecisionKind = "exempt"
	DecideUndo     DecisionKind = "undo"
	DecideCarry    DecisionKind = "carry"
	DecideLink     DecisionKind = "link"
)

var decisionKinds = []DecisionKind{
	DecideApprove, DecideReturn, DecideAmend, DecideMark, DecideComment, DecideAccept, DecideEscalate,
	DecideResume, DecideRevoke, DecideDrop, DecideWaive, DecideExempt, DecideUndo, DecideCarry, DecideLink,
}

// Subject is what a return sends back.
type Subject string

// Returning the terms withdraws approval; returning the work leaves it.
const (
	SubjectTerms Subject = "terms"
	SubjectWork  Subject = "work"
)

// Decision is the record of what a person did, and on what.
type Decision struct {
	Kind DecisionKind `json:"kind"`
	// Path, Unit and Version name the proposal that was on screen.
	Path    string    `json:"path,omitempty"`
	Unit    string    `json:"unit,omitempty"`
	Version VersionID `json:"version,omitempty"`
	// Work lists the handoff and grades that were on screen.
	Work []VersionID `json:"work,omitempty"`
	// Shown fingerprints each criterion on screen at an approval, so that one
	// which a later reader newly finds can be flagged as not signed.
	Shown     []string      `json:"shown,omitempty"`
	Subject   Subject       `json:"subject,omitempty"`
	Criterion *Cited        `json:"criterion,omitempty"`
	Mark      contract.Mark `json:"mark,omitempty"`
	Note      string        `json:"note,omitempty"`
	// Asks is the agent that a comment asks, if it is a question.
	Asks Party `json:"asks,omitempty"`
	// Covers are the spec's items that approved terms were shown to cover.
	Covers []ItemRef `json:"covers,omitempty"`
	// Item is what a link is made to or, with Unlinks, removed from.
	Item    *ItemRef `json:"item,omitempty"`
	Unlinks bool     `json:"unlinks,omitempty"`
	// Findings are those of the work, when it is returned or accepted.
	Findings []lint.Finding `json:"findings,omitempty"`
	// Tree is the code that was on disk at a mark or an acceptance, as in Receipt.
	Tree string `json:"tree,omitempty"`
	// Evidence is the rest of what was known of the work at an acceptance, in
	// package check's encoding.
	Evidence json.RawMessage `json:"evidence,omitempty"`
	// Unreadable lists the files that the person approved or accepted in spite of.
	Unreadable []FileVersion `json:"unreadable,omitempty"`
	Amendment  *Amendment    `json:"amendment,omitempty"`
	Owner      string        `json:"owner,omitempty"`
	Rule       lint.Rule     `json:"rule,omitempty"`
	Until      time.Time     `json:"until,omitzero"`
	Undoes     EventID       `json:"undoes,omitempty"`
}

// FileVersion names what one file held.
type FileVersion struct {
	Path    string    `json:"path"`
	Version VersionID `json:"version"`
}

// Cited names a criterion in words, which outlast any one reader's indexes.
type Cited struct {
	ID   string `json:"id,omitempty"`
	Text string `json:"text"`
	// Repeat counts the criteria before it that have the same id and text.
	Repeat int `json:"repeat,omitempty"`
}

// Amendment is the intent to edit the proposal. It is journalled ahead of the
// write, and takes effect only when a Seen of Result follows it.
type Amendment struct {
	Op     contract.EditOp `json:"op"`
	Before string          `json:"before,omitempty"`
	After  string          `json:"after,omitempty"`
	// Check is the new check if that changed. It is empty if the check was removed.
	Check  *string   `json:"check,omitempty"`
	Result VersionID `json:"result"`
	// KeepApproval carries a current approval over to the amended terms.
	KeepApproval bool `json:"keep_approval,omitempty"`
}
