package model

import (
	"encoding/json"
	"time"

	"parley/contract"
	"parley/contract/lint"
	"parley/model/config"
)

// Request is a decision that a person wants to make.
type Request struct {
	Kind DecisionKind
	// Saw is the Basis of the contract that was on screen.
	Saw Basis
	// Subject is what a return sends back; empty means the work if an attempt
	// is open, else the terms.
	Subject Subject
	// Thread is the criterion to amend, mark, comment on, carry, link or waive a rule for.
	Thread Thread
	Mark   contract.Mark
	// Note is the note, comment or reason.
	Note string
	// Asks is the agent that a comment asks, if it is a question.
	Asks Party
	// Item is the key or id of the spec's item to link to or, with Unlinks, to part from.
	Item    string
	Unlinks bool
	// Covers are the items that the terms were shown to cover.
	Covers []ItemRef
	// Op, Text and KeepApproval describe an amendment.
	Op           contract.EditOp
	Text         string
	KeepApproval bool
	// Check, unless nil, is the amended check. Restores is the round that a Restoration draws on, or 0.
	Check    *string
	Restores int
	Owner    string
	Rule     lint.Rule
	// Code, Findings and Evidence are what package decision found out about the work.
	Code     Code
	Findings []lint.Finding
	Evidence json.RawMessage
	// For is how long an exemption lasts; 0 ends one.
	For time.Duration
}

// DecisionEnv is what Decide needs from outside.
type DecisionEnv struct {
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

func refuse(cause RefusalCause, message string) error {
	return &RefusedError{Cause: cause, Message: message}
}

func notAllowed(message string) error { return refuse(RefusedNotAllowed, message) }
