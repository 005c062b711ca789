package model

import (
	"slices"
	"time"

	"parley/contract"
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
	// Written, when set, returns the time that a file has on disk now.
	Written func(path string) time.Time
}

// Derive replays a journal into a contract.
func Derive(in Input) *Contract {
	r := &replay{
		in:        in,
		void:      voided(in.Journal.Events, in.Trusted),
		readings:  map[versionAt]reading{},
		files:     map[string]*file{},
		intents:   map[string]*Event{},
		marks:     map[Thread]*Decided{},
		heard:     map[contract.Role][]*reply{},
		delivered: map[Party]int{},
		rounds:    []*round{{}},
	}
	r.withdrawn = withdrawnVersions(in.Journal.Events)
	r.guide, r.fromZero = r.fullestGrade(), r.rolesFromZero()
	for events := in.Journal.Events; len(events) > 0; {
		n := 1
		for n < len(events) && events[n].Seen != nil && events[n].Seen.Together {
			n++
		}
		r.playLook(events[:n])
		events = events[n:]
	}
	return r.finish()
}

// replay is the working state of Derive.
type replay struct {
	in       Input
	void     map[EventID]string
	readings map[versionAt]reading
	// withdrawn holds the versions that were only ever grouped here by mistake.
	withdrawn map[*Seen]bool
	// guide is the grade that shows which of a proposal's lists was meant.
	guide *contract.Part
	// fromZero holds the roles whose first round is called 0.
	fromZero map[contract.Role]bool
	// look numbers the batches of versions that were found together.
	look int

	files   map[string]*file
	rounds  []*round
	threads Thread
	// retired are the criteria that left, which may yet come back.
	retired []retiree
	// heard holds the replies in each role, oldest first.
	heard map[contract.Role][]*reply
	// unsigned are the generator's addenda since the approval.
	unsigned []*reply
	// unbound are the replies to terms that have not been seen.
	unbound  []*reply
	progress []Source
	// startedUnapproved is set when progress came before any approval.
	startedUnapproved bool

	decisions []*Decided
	// placed holds the attempt of each decision, or nil.
	placed  []*attempt
	intents map[string]*Event
	marks   map[Thread]*Decided
	signed  *Decided
	// signedTerms is today's digest of the version that was signed.
	signedTerms contract.Digest
	// closed is the acceptance or drop that stands.
	closed *Decided
	// afterClose lists the files that said something new since.
	afterClose []string
	escalation escalation
	// delivered counts, for each agent, the decisions that it has fetched.
	delivered map[Party]int

	receipts []ran
	history  []entry
	notices  []Notice
	updated  time.Time
	reused   bool
	archived bool
}

// playLook plays one event, or the versions that were found in one look.
func (r *replay) playLook(events []Event) {
	r.look++
	if r.latest().proposal == nil && len(events) > 1 {
		// File times alone never part a reply from the only wording known.
		if i := slices.IndexFunc(events, r.holdsProposal); i > 0 {
			events = slices.Concat(events[i:i+1], events[:i], events[i+1:])
		}
	}
	for i := range events {
		r.play(&events[i])
	}
	r.fallBackToDisk()
}

func (r *replay) play(e *Event) {
	at, text := e.Time, ""
	switch {
	case e.Seen != nil:
		at = seenAt(e)
		text = r.see(e)
	case e.Removed != nil:
		text = r.remove(e.Removed)
	case e.Decision != nil:
		text = e.Decision.Describe()
		r.decide(e)
	case e.Delivery != nil:
		text = "the " + string(e.Delivery.To) + " fetched the decisions"
		r.deliver(e.Delivery.To)
	case e.Receipt != nil:
		text = e.Receipt.describe()
		r.receipts = append(r.receipts, ran{Ran{Receipt: *e.Receipt, Time: e.Time}, r.latest().open()})
	case e.Archive != nil:
		text = e.Archive.describe()
		r.archived = !e.Archive.Undone
	}
	if e.Delivery == nil && e.Removed == nil && at.After(r.updated) {
		r.updated = at
	}
	r.history = append(r.history, entry{Entry{Event: *e, Text: text, Round: len(r.rounds), Void: r.void[e.ID]}, r.latest().open()})
}

// seenAt is when a version was written, as near as is known. A file's time
// says more than the moment Parley came by, unless it lies in the future.
func seenAt(e *Event) time.Time {
	if m := e.Seen.Modified; !m.IsZero() && m.Before(e.Time) {
		return m
	}
	return e.Time
}

func (r *replay) latest() *round { return r.rounds[len(r.rounds)-1] }

func (r *replay) notice(kind NoticeKind, path string, line int, message string) {
	r.notices = append(r.notices, Notice{Kind: kind, Path: path, Line: line, Message: message})
}
