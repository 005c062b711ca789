package model

import (
	"time"

	"parley/contract"
	"parley/contract/lint"
)

// Thread names one criterion through all the wordings of one Contract value.
// The zero value names none.
type Thread = lint.Thread

// Contract is all that is known of one piece of work.
type Contract struct {
	Summary
	// Rounds are oldest first. There is always one: where no
	// proposal was seen it has no Proposal, and grades supply its criteria.
	Rounds []Round
	// Attempts are oldest first.
	Attempts []Attempt
	// Signed is the standing approval, current or lapsed, or nil.
	Signed *Decided
	// Decisions are those that count, oldest first: not undone, and verified
	// where signatures are required.
	Decisions []Decided
	// Talk is every message, and Notes every note, oldest first.
	Talk  []*Message
	Notes []Note
	// Served is nil without a spec that can be read.
	Served *Served
	// Amending is set while the person holds the turn after amending.
	Amending bool
	// Escalation says why the contract is escalated.
	Escalation string
	Findings   []lint.Finding
	Waived     []lint.Finding
	Notices    []Notice
	// Progress holds each progress report, oldest first.
	Progress []Source
	Receipts []Ran
	// History is every event, oldest first.
	History []Entry
	// Basis is what a decision made on this value rests on.
	Basis Basis

	rounds  []*round
	blank   []Result
	waivers []*Decided
	held    heldBack
	// lapseNotice and whyLapsed, the gate's reason, are set while the approval is lapsed.
	lapseNotice Notice
	whyLapsed   string
	roles       map[string]contract.Role
	// onDisk is set when a file holds the current terms now.
	onDisk bool
}

// Basis fingerprints what is on screen. A decision is refused unless the files
// on disk still give the same.
type Basis struct {
	Terms contract.Digest
	// Dispute covers the standing review, and Work the open attempt.
	Dispute, Work string
	// Addenda covers the generator's addenda on the terms, and Unreadable the
	// files that hold back a yes.
	Addenda, Unreadable string
}

// Source is one part of one version.
type Source struct {
	Path     string
	Version  VersionID
	Time     time.Time
	Document *contract.Document
	Part     *contract.Part
}

// Round is one wording of the terms, with the reviews that answer it.
type Round struct {
	// Number counts from 1.
	Number int
	// Proposal is the latest version that holds this wording, or nil.
	Proposal *Source
	// Amended is set when the person wrote this wording.
	Amended bool
	// Reviews are oldest first; the last one stands.
	Reviews []Reply
	// Addenda are what the generator wrote beside this wording, oldest first.
	// They are no part of the terms.
	Addenda []Addendum
	// Verdict is the standing review's, or empty.
	Verdict contract.Verdict
	// Objections counts the standing review's blocking points.
	Objections int
	// Points are the standing review's, each once.
	Points []Point
	// Rows compare this round with the one before it.
	Rows []Row
}

// Reply is a review, grade or handoff, lined up with the criteria.
type Reply struct {
	Source
	// Threads gives, for each of the part's items, the criteria it speaks of.
	Threads [][]Thread
	// Crossed is set when the reply may have been written for earlier terms.
	Crossed bool
	// Tree is as in Seen. It is empty if none was recorded.
	Tree string
}

// Change says how a criterion differs from an earlier wording.
type Change string

// The changes.
const (
	ChangeSame     Change = "same"
	ChangeAdded    Change = "added"
	ChangeReworded Change = "reworded"
	ChangeRemoved  Change = "removed"
)

// Row is one criterion in one round. A review's point that matches no
// criterion has a row of its own, with no Thread and no Criterion.
type Row struct {
	Thread Thread
	// Criterion is the wording in this round, or the last one if it was removed.
	Criterion *contract.Criterion
	Change    Change
	// Before is the earlier wording of a reworded criterion. Its text may be
	// the same when only a check or a detail changed.
	Before *contract.Criterion
	// Review holds the standing review's points on it, the weightiest first.
	// Beside a criterion, a point's Note holds all of its words, title included.
	Review []*contract.Criterion
	// ObjectedIn lists the earlier rounds that objected to it; AskedIn is the
	// round whose review asked for it, or 0.
	ObjectedIn []int
	AskedIn    int
	// Talk is the conversation on it, from any round up to this one.
	Talk []*Message
	// NotSigned is set when the approval holds but did not show this criterion.
	NotSigned bool
}

// Attempt is one build under the terms.
type Attempt struct {
	// Number counts from 1.
	Number int
	// Round is the number of the wording that it was built under.
	Round   int
	Opened  time.Time
	Handoff *Reply
	// Grades are all versions of all reports on this build, oldest first.
	Grades []Reply
	// Reports has the latest version of each, the one that covers the criteria first.
	Reports []Reply
	// Stated is the evaluator's word on the whole. Verdict is what that counts
	// as: fail for a PASS above a failed row, and empty if it is unclear.
	Stated  GradeVerdict
	Verdict contract.Verdict
	// Outcome is StateFailed, StatePassed or StateDelivered.
	Outcome State
	// Ended is the person's return or acceptance of this attempt, or nil.
	Ended   *Decided
	Results []Result
}

// Result is one criterion in one attempt, each voice kept apart. A grade's row
// that matches no criterion has a result of its own, with no Thread and no
// Criterion.
type Result struct {
	Thread    Thread
	Criterion *contract.Criterion
	Claim     *contract.Criterion
	Grade     *contract.Criterion
	// GradedIn is the grade that first gave that row, which says what code it speaks of.
	GradedIn *Reply
	// Human is the person's mark. When Stale it is from an earlier attempt.
	Human *Decided
	Stale bool
	// Mark is the one that counts: the person's, else the evaluator's. It is
	// empty while a stale FAIL of the person's holds back a pass.
	Mark contract.Mark
	// Fails is set when Mark fails the work. A partial row under an overall PASS does not.
	Fails bool
}

// Decided is a decision in its place in the contract.
type Decided struct {
	Decision
	ID    EventID
	Time  time.Time
	Actor string
	// Round and Attempt are numbers; Attempt is 0 when none was open.
	Round, Attempt int
	Thread         Thread
	// Delivered lists the agents that it has reached.
	Delivered []Party
}

// Ran is a receipt in its place in the contract.
type Ran struct {
	Receipt
	Time    time.Time
	Attempt int
}

// Entry is one event as the person reads it.
type Entry struct {
	Event Event
	// Text says what happened, in a line.
	Text           string
	Round, Attempt int
	// Void says why a decision does not count, such as "undone", or is empty.
	Void string
}

// IsNews reports whether an entry is something that an agent wrote or said.
func (e *Entry) IsNews() bool { return e.Event.Seen != nil || e.Event.Said != nil }

// Latest returns the current round.
func (c *Contract) Latest() *Round { return &c.Rounds[len(c.Rounds)-1] }

// OpenAttempt returns the attempt under the current terms, or nil.
func (c *Contract) OpenAttempt() *Attempt {
	if n := len(c.Attempts); n > 0 && c.Attempts[n-1].Round == len(c.Rounds) {
		return &c.Attempts[n-1]
	}
	return nil
}

// Sources returns the attempt's handoff and grades. The attempt may be nil.
func (a *Attempt) Sources() []*Source {
	if a == nil {
		return nil
	}
	var sources []*Source
	if a.Handoff != nil {
		sources = append(sources, &a.Handoff.Source)
	}
	for i := range a.Grades {
		sources = append(sources, &a.Grades[i].Source)
	}
	return sources
}

// RoleOf returns the role in which a file of the contract was last read, or "".
// Of several in one file, it is the first.
func (c *Contract) RoleOf(path string) contract.Role { return c.roles[path] }

// Results returns the open attempt's results, or blank ones for the current
// criteria when no attempt is open.
func (c *Contract) Results() []Result {
	if a := c.OpenAttempt(); a != nil {
		return a.Results
	}
	return c.blank
}

func (c *Contract) latest() *round { return c.rounds[len(c.rounds)-1] }

// round returns the round with a number, or nil.
func (c *Contract) round(number int) *round {
	if number < 1 || number > len(c.rounds) {
		return nil
	}
	return c.rounds[number-1]
}
