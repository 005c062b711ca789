package model

import (
	"slices"
	"time"

	"parley/contract"
	"parley/contract/spec"
	"parley/model/config"
)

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
	// Unreadable are the files that are, or may be, the contract's and cannot be read.
	Unreadable []UnreadableFile
	// Spec, when set, finds the spec, given the proposal's path and the spec that it names.
	// The reading is nil if there is none, or it cannot be read.
	Spec func(proposal, named string) (SpecFile, *spec.Spec)
	// Written, when set, returns the time that a file has on disk now.
	Written func(path string) time.Time
}

// Derive replays a journal into a contract.
func Derive(in Input) *Contract {
	r := newReplay(in)
	for events := in.Journal.Events; len(events) > 0; {
		n := 1
		for n < len(events) && events[n].Seen != nil && events[n].Seen.Together {
			n++
		}
		r.playScan(events[:n])
		events = events[n:]
	}
	return r.finish()
}

// replay is the working state of Derive. It hands each event to the part that it
// concerns. No part calls back into it.
type replay struct {
	in       Input
	versions readings
	survey   survey
	files    fileSet
	rounds   *roundList
	ledger   ledger
	talk     talk

	// scan numbers the batches of versions that were found together.
	scan int
	// replies holds those of each role, oldest first.
	replies map[contract.Role][]*reply
	// unbound are the replies to terms that have not been seen.
	unbound  []*reply
	progress []Source
	// startedUnapproved is set when progress came before any approval.
	startedUnapproved bool

	history []placedEntry
	notices []Notice
	updated time.Time
	// reused is set when the proposal's file went on to hold another contract.
	reused   bool
	archived bool
}

// placedEntry waits for its attempt's number, which is known only at the end.
type placedEntry struct {
	Entry
	in *attempt
}

func newReplay(in Input) *replay {
	versions := readings{in.Read, map[FileVersion]reading{}}
	files := fileSet{}
	rounds := &roundList{all: []*round{{}}}
	return &replay{
		in: in, versions: versions, survey: surveyJournal(in, versions), files: files, rounds: rounds,
		ledger: ledger{
			inForce:  inForce{rounds: rounds, files: files, limits: in.Config.Limits, marks: map[Thread]*Decided{}},
			versions: versions, edits: map[string]*Event{}, delivered: map[Party]int{},
		},
		replies: map[contract.Role][]*reply{},
		history: make([]placedEntry, 0, len(in.Journal.Events)),
	}
}

// playScan plays one event, or the versions that were found in one scan.
func (r *replay) playScan(events []Event) {
	r.scan++
	if r.rounds.latest().proposal == nil && len(events) > 1 {
		// The first proposal goes ahead of the replies found with it, whatever the file times say.
		if i := slices.IndexFunc(events, r.bringsWording); i > 0 {
			events = slices.Concat(events[i:i+1], events[:i], events[i+1:])
		}
	}
	for i := range events {
		r.play(&events[i])
	}
	if r.fallBackToDisk() {
		r.bindWaiting()
	}
}

func (r *replay) bringsWording(e Event) bool {
	return e.Seen != nil && !r.survey.withdrawn[e.Seen] && lastWording(r.versions.parts(e.Seen)) != nil
}

func (r *replay) play(e *Event) {
	entry := Entry{Event: *e, Void: r.survey.void[e.ID]}
	at := e.Time
	switch {
	case e.Seen != nil:
		at = e.written()
		entry.Text = r.playVersion(e)
	case e.Removed != nil:
		entry.Text = r.playRemoval(e.Removed)
	case e.Decision != nil:
		entry.Text = e.Decision.Describe()
		r.ledger.play(e, entry.Void)
		if d := r.ledger.last(e.ID); d != nil {
			r.talk.decided(d)
		}
	case e.Said != nil:
		entry.Text = e.Said.describe()
		r.talk.said(e, r.rounds)
	case e.Delivery != nil:
		entry.Text = "the decisions reached the " + string(e.Delivery.To)
		r.ledger.deliver(e.Delivery.To)
	case e.Receipt != nil:
		entry.Text = e.Receipt.describe()
	case e.Archive != nil:
		entry.Text = e.Archive.describe()
		r.archived = !e.Archive.Undone
	}
	isWork := e.Delivery == nil && e.Removed == nil && !e.isLink()
	if isWork && at.After(r.updated) {
		r.updated = at
	}
	entry.Round = len(r.rounds.all)
	r.history = append(r.history, placedEntry{entry, r.rounds.latest().openAttempt()})
}
