package model

import (
	"slices"
	"time"

	"parley/contract"
)

// round is a Round while it is being replayed. The first has no proposal until
// one is seen.
type round struct {
	proposal *Source
	criteria []contract.Criterion
	threads  []Thread
	// cited finds a criterion by its words. It is built on first use.
	cited  map[Cited]Thread
	opened time.Time
	// scan numbers the scan that found it.
	scan int
	// firstNumber and lastNumber are what the agents call it. The person's
	// amendments have no first number until a review gives one.
	firstNumber, lastNumber int
	// cost is how much it adds toward the limit on rounds.
	cost int
	// draft is set when the generator saved over it before anyone answered.
	draft bool

	// amended is set when the person wrote it; amending, until they pass the turn on.
	amended, amending bool
	// decided is set by any decision but an amendment.
	decided bool
	// passedOn is set once the person has approved it, returned it or resumed.
	passedOn bool

	reviews, addenda []*reply
	attempts         []*attempt
	stance
	// beforeReview is the stance that the standing review changed.
	beforeReview stance
}

// stance is who wants what of a wording.
type stance struct {
	agreed bool
	// objected and returned are the evaluator's and the person's open requests for changes.
	objected, returned bool
}

func (s stance) changesAsked() bool { return s.objected || s.returned }

func (rd *round) terms() contract.Digest {
	if rd.proposal == nil {
		return ""
	}
	return rd.proposal.Part.Terms
}

func (rd *round) answered() bool { return len(rd.reviews) > 0 || len(rd.attempts) > 0 }

// notActedOn reports whether neither the evaluator nor the person has acted on the round.
func (rd *round) notActedOn() bool { return !rd.answered() && !rd.decided }

// mayBeDraft reports whether the round is the generator's, and nothing rests on it yet.
func (rd *round) mayBeDraft() bool { return rd.proposal != nil && !rd.amended && rd.notActedOn() }

// isSavedAgainAs reports whether the next wording is another save of this one:
// in the same place and under the same number.
func (rd *round) isSavedAgainAs(next *Source) bool {
	p := rd.proposal
	if !rd.mayBeDraft() || p.Path != next.Path {
		return false
	}
	return p.Part.Round == next.Part.Round && len(p.Document.Parts) == len(next.Document.Parts)
}

// isStartOf reports whether the round's wording is the next one, half written.
func (rd *round) isStartOf(next *Source) bool {
	p := rd.proposal
	if !rd.mayBeDraft() || rd.terms() == next.Part.Terms {
		return false
	}
	return p.Path == next.Path && p.Part.Line == next.Part.Line && isPrefix(p.Document.Text, next.Document.Text)
}

func (rd *round) setWording(source *Source, threads []Thread) {
	rd.proposal = source
	rd.criteria = source.Part.Criteria
	rd.threads = threads
	rd.cited = nil
}

func (rd *round) criterion(thread Thread) *contract.Criterion {
	if i := slices.Index(rd.threads, thread); i >= 0 {
		return &rd.criteria[i]
	}
	return nil
}

// standingReview returns the review that counts, or nil.
func (rd *round) standingReview() *reply {
	if len(rd.reviews) == 0 {
		return nil
	}
	return rd.reviews[len(rd.reviews)-1]
}

// addReview makes a review the standing one. An unclear one lifts no objection.
func (rd *round) addReview(review *reply) {
	rd.beforeReview = rd.stance
	rd.reviews = append(rd.reviews, review)
	verdict := verdictOf(review.Part)
	rd.agreed = verdict == contract.VerdictAccept
	if rd.agreed || verdict == contract.VerdictRevise {
		rd.objected = !rd.agreed
	}
}

// retract forgets the standing review, if it is this half-written one.
func (rd *round) retract(review *reply) {
	if rd.standingReview() == review && !rd.decided {
		rd.reviews = rd.reviews[:len(rd.reviews)-1]
		rd.stance = rd.beforeReview
	}
}

// standBy plays a generator's answer that leaves the terms as they are. It
// returns a line for the history, or "" if no changes had been asked for.
func (rd *round) standBy() string {
	if !rd.changesAsked() {
		return ""
	}
	rd.stance = stance{}
	rd.cost++
	return "the generator stands by the terms"
}

// openAttempt returns the round's latest attempt, or nil.
func (rd *round) openAttempt() *attempt {
	if len(rd.attempts) == 0 {
		return nil
	}
	return rd.attempts[len(rd.attempts)-1]
}

func (rd *round) beginAttempt(at time.Time) *attempt {
	a := &attempt{opened: at, marks: map[Thread]*Decided{}}
	rd.attempts = append(rd.attempts, a)
	return a
}

func (rd *round) addHandoff(handoff *reply) {
	a := rd.openAttempt()
	if a == nil || a.judged() && !a.takesLateHandoff(handoff) {
		a = rd.beginAttempt(handoff.Time)
	}
	a.handoff = handoff
}

func (rd *round) addGrade(grade *reply) {
	rows := grade.rows()
	a := rd.openAttempt()
	if a == nil || a.isFollowedBy(grade, rows) {
		a = rd.beginAttempt(grade.Time)
	}
	a.grades = append(a.grades, grade)
	a.reports.add(grade, rows)
}

// attemptShown returns the attempt that a decision was made on: the open one,
// unless a merge has put another after it.
func (rd *round) attemptShown(work []VersionID) *attempt {
	if len(work) > 0 {
		for _, a := range slices.Backward(rd.attempts) {
			if slices.Contains(a.versions(), work[len(work)-1]) {
				return a
			}
		}
	}
	return rd.openAttempt()
}
