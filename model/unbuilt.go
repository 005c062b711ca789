package model

import (
	"time"

	"parley/contract"
	"parley/contract/lint"
	"parley/model/config"
)

// VersionOf names a file's bytes.
func VersionOf(data []byte) VersionID { panic("unbuilt") }

// Journal is a contract's events, in order and without repeats.
type Journal struct {
	Events []Event
	// Notices report lines that were skipped or not understood.
	Notices []Notice
}

// ParseJournal reads a journal file; path is for messages. A torn line is
// skipped with a notice. An edited, unknown or newer line, or a link to a
// missing event, gives a notice that shuts the gate.
func ParseJournal(path string, data []byte) Journal { panic("unbuilt") }

// Append links events to the journal's end, in order, and seals each with its
// format and id. It returns the longer journal and the lines to add to its
// file. Sign, if not nil, is given each decision's SignedBytes.
func (j Journal) Append(key Key, sign func([]byte) (string, error), events ...Event) (Journal, []byte, error) {
	panic("unbuilt")
}

// AppendPrefix returns what to write ahead of new lines, given the file's
// bytes so far: nothing, or what seals off a torn last line for good.
func AppendPrefix(existing []byte) []byte { panic("unbuilt") }

// Line is the sealed event as a line of a journal, with its line end.
func (e Event) Line() []byte { panic("unbuilt") }

// SignedBytes is what a signature covers: the contract and all of the event.
func (e Event) SignedBytes(key Key) []byte { panic("unbuilt") }

// Files returns the last version seen of each file that the contract still has.
func (j Journal) Files() map[string]Seen { panic("unbuilt") }

// ExemptUntil returns when the exemption in the workspace's journal ends, or
// zero. Trusted is as in Input.
func (j Journal) ExemptUntil(trusted func(Event) error) time.Time { panic("unbuilt") }

// Input is all that a contract is derived from. The journal must already hold
// a Seen for what is on disk now.
type Input struct {
	Key      Key
	ID, Home string
	Journal  Journal
	// Read returns today's reading of a version, or why there is none.
	Read   func(path string, version VersionID) (*contract.Document, error)
	Config config.Config
	// Trusted, when set, says why a decision does not count, or returns nil.
	Trusted func(Event) error
	// Notices are the caller's own, such as lost decisions; they may shut the gate.
	Notices []Notice
}

// Derive replays a journal into a contract.
func Derive(in Input) *Contract { panic("unbuilt") }

// Compare returns the rows of round to, with changes measured from round from.
// Both are numbers; from may be 0, for no comparison.
func (c *Contract) Compare(from, to int) []Row { panic("unbuilt") }

// SectionChange is one of a round's other terms, against an earlier wording.
type SectionChange struct {
	contract.Section
	Change Change
	Before string
}

// CompareSections is Compare for the terms that are not criteria, rival lists included.
func (c *Contract) CompareSections(from, to int) []SectionChange { panic("unbuilt") }

// Results returns the open attempt's results, or blank ones for the current
// criteria when no attempt is open.
func (c *Contract) Results() []Result { panic("unbuilt") }

// Find resolves a key, an id or home/id. The error is an *UnknownError.
func (s *Snapshot) Find(name string) (*Summary, error) { panic("unbuilt") }

// UnknownError says that a name matches no contract, or the several Candidates.
type UnknownError struct {
	Name       string
	Candidates []string
}

func (e *UnknownError) Error() string { panic("unbuilt") }

// Current returns what an unnamed gate judges: the latest proposed contract
// that is not dropped or, if that is a task, its breakdown's approved tasks.
func (s *Snapshot) Current() []*Summary { panic("unbuilt") }

// Request is a decision that a person wants to make.
type Request struct {
	Kind DecisionKind
	// Saw is the Basis of the contract that was on screen.
	Saw Basis
	// Subject is what a return sends back; empty means the work if an attempt
	// is open, else the terms.
	Subject Subject
	// Thread is the criterion to amend, mark, comment on or waive a rule for.
	Thread Thread
	Mark   contract.Mark
	// Note is the note, comment or reason.
	Note string
	// Op, Text and KeepApproval describe an amendment.
	Op           contract.EditOp
	Text         string
	KeepApproval bool
	Owner        string
	Rule         lint.Rule
	// Findings and Tree are as in Decision.
	Findings []lint.Finding
	Tree     string
	// For is how long an exemption lasts; 0 ends one.
	For time.Duration
}

// Desk is what Decide needs from outside.
type Desk struct {
	Now    time.Time
	Actor  string
	Config config.Config
	// Bytes returns a stored version.
	Bytes func(VersionID) ([]byte, error)
}

// Outcome is what to do for a decision to take effect: append Event, then, if
// Write is set, store and write the file and append its Seen.
type Outcome struct {
	Event Event
	Write *Write
}

// Write replaces a file, provided that it still holds Was.
type Write struct {
	Path string
	Was  VersionID
	Data []byte
}

// RefusalCause says why a decision was refused.
type RefusalCause string

// The causes.
const (
	RefusedChanged     RefusalCause = "changed"
	RefusedNotAllowed  RefusalCause = "not-allowed"
	RefusedNeedsReason RefusalCause = "needs-reason"
)

// RefusedError is a decision that the rules do not allow.
type RefusedError struct {
	Cause   RefusalCause
	Message string
}

func (e *RefusedError) Error() string { return e.Message }

// Decide holds the rules for every decision. The contract must be derived from
// the files as they are now; it is nil for an exemption. A refusal is a
// *RefusedError.
func Decide(c *Contract, req Request, desk Desk) (Outcome, error) { panic("unbuilt") }

// Allowed returns why this kind of decision cannot be made now, or nil. It is cheap.
func (c *Contract) Allowed(kind DecisionKind) error { panic("unbuilt") }

// NeedsReason says what the request goes against, if it takes a note, else "".
func (c *Contract) NeedsReason(req Request) string { panic("unbuilt") }

// Undoable returns the decision that undo would take back, or nil.
func (c *Contract) Undoable() *Decided { panic("unbuilt") }

// Describe says in a line what a decision did, such as "marked C3 FAIL: no undo".
func (d *Decision) Describe() string { panic("unbuilt") }
