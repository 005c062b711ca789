package model

import (
	"slices"
	"strings"
	"time"

	"parley/contract"
)

// roundList is the rounds so far, oldest first. There is always one.
type roundList struct {
	all     []*round
	threads threadSet
}

func (l *roundList) latest() *round { return l.all[len(l.all)-1] }

// previous returns the round before the latest, or nil.
func (l *roundList) previous() *round {
	if len(l.all) < 2 {
		return nil
	}
	return l.all[len(l.all)-2]
}

// numberOf counts a round from 1.
func (l *roundList) numberOf(rd *round) int {
	if rd == l.latest() {
		return len(l.all)
	}
	return slices.Index(l.all, rd) + 1
}

// withTerms returns the latest round whose digest starts with the given one, or nil.
func (l *roundList) withTerms(terms contract.Digest) *round {
	for _, rd := range slices.Backward(l.all) {
		if strings.HasPrefix(string(rd.terms()), string(terms)) {
			return rd
		}
	}
	// A reply may bear the digest that an earlier release gave the terms.
	starts := func(former contract.Digest) bool { return strings.HasPrefix(string(former), string(terms)) }
	for _, rd := range slices.Backward(l.all) {
		if rd.proposal != nil && slices.ContainsFunc(rd.proposal.Part.FormerTerms, starts) {
			return rd
		}
	}
	return nil
}

// open starts a round, whose criteria have these threads.
func (l *roundList) open(source *Source, threads []Thread, scan int) *round {
	before := l.latest()
	before.draft = before.isSavedAgainAs(source)
	number := before.numberOfNext(source)
	rd := &round{opened: source.Time, scan: scan, cost: 1, firstNumber: number, lastNumber: number}
	rd.setWording(source, threads)
	if before.proposal == nil && before.notActedOn() {
		l.all = l.all[:0]
	}
	l.all = append(l.all, rd)
	return rd
}

// numberOfNext is the number by which the agents know the wording after this one.
// A generator that changes the number in its title is counting, whatever Parley has counted.
func (rd *round) numberOfNext(next *Source) int {
	stated := next.Part.Round
	if stated > 0 && rd.proposal != nil && stated != rd.proposal.Part.Round {
		return stated
	}
	return max(stated, rd.lastNumber+1)
}

// follow returns the threads of a wording that comes after the latest.
func (l *roundList) follow(source *Source) []Thread {
	return l.threads.follow(l.latest(), source.Part.Criteria)
}

// pop takes back the latest round, and returns it.
func (l *roundList) pop() *round {
	gone := l.latest()
	l.all = l.all[:len(l.all)-1]
	if len(l.all) == 0 {
		l.all = append(l.all, &round{})
	}
	l.latest().draft = false
	l.threads.present(l.latest().threads)
	return gone
}

// restate takes another version of the latest terms, such as a copy or one with ticks.
func (l *roundList) restate(source *Source) {
	rd := l.latest()
	rd.lastNumber = max(rd.lastNumber, source.Part.Round)
	if len(source.Part.Criteria) == len(rd.criteria) {
		rd.setWording(source, rd.threads)
	} else {
		rd.setWording(source, l.follow(source))
	}
}

// withNumber returns the round that the agents know by a number, or nil. A number past
// all that are known is the latest's, since earlier wordings may have gone unseen.
func (l *roundList) withNumber(number int) *round {
	for _, rd := range slices.Backward(l.all) {
		if rd.firstNumber > 0 && rd.firstNumber <= number && number <= rd.lastNumber {
			return rd
		}
	}
	if rd := l.latest(); number > rd.lastNumber {
		if rd.firstNumber == 0 {
			rd.firstNumber = number
		}
		rd.lastNumber = number
		return rd
	}
	for _, rd := range slices.Backward(l.all) {
		if rd.firstNumber > 0 && rd.firstNumber <= number {
			return rd
		}
	}
	return nil
}

// quickestReview is less than any evaluator takes to read terms and answer them.
const quickestReview = 10 * time.Second

// reviewedBy returns the round that a review with a stated round answers, or nil.
//
// A generator may save several times in one turn. Each save is a round to Parley,
// while the agents count one, so such a review may mean the first or the last.
// An objection goes to the last. So does an acceptance, but only if the saves
// came in a burst, well ahead of it.
func (l *roundList) reviewedBy(review *reply) *round {
	number, last := review.Part.Round, l.latest()
	first := l.withNumber(number)
	if first == nil || first == last {
		return first
	}
	saves := l.all[l.numberOf(first)-1:]
	stood := func(rd *round) bool { return !rd.draft || rd.answered() }
	if last.answered() || slices.ContainsFunc(saves[:len(saves)-1], stood) {
		return first
	}
	for _, rd := range saves[1:] {
		rd.firstNumber = 0
		rd.lastNumber = number
	}
	review.Crossed = true
	quiet := review.Time.Sub(last.opened)
	wellAhead := quiet >= quickestReview && quiet > last.opened.Sub(first.opened)
	if verdictOf(review.Part) == contract.VerdictAccept && !wellAhead {
		return first
	}
	last.firstNumber = number
	return last
}

// mayHaveCrossed reports whether a reply that names no terms could have been
// written for the wording before the latest.
func (l *roundList) mayHaveCrossed(x *reply) bool {
	rd, before := l.latest(), l.previous()
	switch {
	case before == nil || rd.answered():
		return false
	case x.Part.Role == contract.RoleHandoff || x.Version == rd.proposal.Version:
		return false
	case rd.scan == x.scan && !x.seen.Found && x.seen.Commit == "":
		return true // Both arrived between two scans.
	case x.Part.Role == contract.RoleGrade:
		return before.openAttempt() != nil && len(before.openAttempt().grades) == 0
	}
	return !before.answered() && !before.passedOn && !before.amending
}
