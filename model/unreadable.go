package model

import (
	"fmt"
	"slices"
	"time"

	"parley/contract"
)

// UnreadableFile is a file that is, or may be, a contract's and cannot be read.
type UnreadableFile struct {
	FileVersion
	// Role is the one that it last had or that its name suggests. It may be empty.
	Role     contract.Role
	Modified time.Time
	// Cause says why it cannot be read, as a clause about "this file".
	Cause string
}

// heldBack lists what unreadable files could reverse: the agreement, or the pass.
type heldBack struct {
	// terms holds back the agreement, and work the pass. Either may be nil.
	terms, work *Notice
	// notices has one for every unreadable file, and holders those that hold something back.
	notices []Notice
	holders []FileVersion
}

func holdBack(files []UnreadableFile, s *inForce) heldBack {
	var held heldBack
	rd := s.rounds.latest()
	for _, f := range files {
		terms := f.couldChangeTerms(rd) && !inSpiteOf(s.signed, f) && !inSpiteOf(s.closed, f)
		work := f.couldChangeWork(rd) && !inSpiteOf(s.closed, f)
		n := Notice{Kind: NoticeUnreadable, Path: f.Path, Message: f.Cause}
		// A file with no role in its name is too likely to be data to stop the building.
		n.ShutsGate = terms && f.Role != ""
		if terms || work {
			n.Message += "; it may be the latest word, so mend or remove it"
			held.holders = append(held.holders, f.FileVersion)
		}
		if terms {
			held.terms = &n
		}
		if work {
			held.work = &n
		}
		held.notices = append(held.notices, n)
	}
	return held
}

// couldChangeTerms reports whether the file may be a later wording, or a later
// review of terms on which no work was delivered.
func (f UnreadableFile) couldChangeTerms(rd *round) bool {
	switch f.Role {
	case contract.RoleProposal:
		return !f.Modified.Before(rd.opened)
	case contract.RoleReview, "":
		return rd.openAttempt() == nil && !f.Modified.Before(rd.opened) && f.mayFollow(rd.reviews)
	default:
		return false
	}
}

// couldChangeWork reports whether the file may be a later handoff or grade.
// Grades are often called reviews.
func (f UnreadableFile) couldChangeWork(rd *round) bool {
	if f.Role == contract.RoleProposal || f.Role == contract.RoleProgress {
		return false
	}
	a := rd.openAttempt()
	if a == nil || len(a.grades) == 0 {
		return !f.Modified.Before(rd.opened) && f.Role != contract.RoleReview
	}
	return f.mayFollow(a.grades)
}

// mayFollow reports whether the file may have been written after all of these replies.
func (f UnreadableFile) mayFollow(replies []*reply) bool {
	if len(replies) == 0 {
		return true
	}
	last := replies[len(replies)-1]
	if last.seen.Found {
		return last.Time.Sub(f.Modified) < cloneSpread
	}
	return !f.Modified.Before(last.Time)
}

func inSpiteOf(decision *Decided, f UnreadableFile) bool {
	return decision != nil && slices.Contains(decision.Unreadable, f.FileVersion)
}

// withhold takes the agreement or the pass out of a summary.
func (h heldBack) withhold(s *Summary) {
	if h.terms != nil {
		s.Agreed = false
	}
	switch {
	case h.terms != nil && s.State == StateAgreed:
		s.State = StateProposed
	case h.work != nil && s.State == StatePassed:
		s.State = StateDelivered
	}
}

func (h heldBack) fingerprint() string {
	if len(h.holders) == 0 {
		return ""
	}
	return digest(fmt.Sprint(h.holders))
}
