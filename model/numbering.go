package model

import (
	"slices"
	"time"

	"parley/contract"
)

// rolesFromZero finds the roles whose files count their rounds from 0.
func (r *replay) rolesFromZero() map[contract.Role]bool {
	roles := map[contract.Role]bool{}
	for _, e := range r.in.Journal.Events {
		for _, p := range r.partsSeen(e) {
			if p.RoundZero {
				roles[p.Role] = true
			}
		}
	}
	return roles
}

// fromOne returns a part with its stated round counted from 1. The part is
// shared with other readers of the file, so a changed one is a copy.
func (r *replay) fromOne(p *contract.Part) *contract.Part {
	if !r.fromZero[p.Role] || p.Round == 0 && !p.RoundZero {
		return p
	}
	shifted := *p
	shifted.Round++
	return &shifted
}

// roundCalled returns the round that the agents know by a number. One past all
// that are known is the latest, since earlier wordings may have gone unseen.
func (r *replay) roundCalled(number int) *round {
	if d := r.latest(); number > d.last {
		if d.first == 0 {
			d.first = number
		}
		d.last = number
		return d
	}
	for _, d := range slices.Backward(r.rounds) {
		if d.first > 0 && d.first <= number {
			return d
		}
	}
	return nil
}

// leastReview is less than any evaluator takes to read terms and answer them.
const leastReview = 10 * time.Second

// roundReviewed returns the round that a review with a stated round answers.
//
// A generator may save several times in one turn. Each save is a wording to
// Parley, while the agents count one round, so such a review may mean the first
// or the last. An objection goes to the last. So does an acceptance, but only
// if the saves came in a burst, well ahead of it.
func (r *replay) roundReviewed(x *reply) *round {
	number, last := x.Part.Round, r.latest()
	first := r.roundCalled(number)
	if first == nil || first == last {
		return first
	}
	saves := r.rounds[slices.Index(r.rounds, first):]
	if slices.ContainsFunc(saves[:len(saves)-1], func(d *round) bool { return !d.draft || d.answered() }) || last.answered() {
		return first
	}
	for _, d := range saves[1:] {
		d.first, d.last = 0, number
	}
	x.Crossed = true
	quiet := x.Time.Sub(last.opened)
	if verdictOf(x.Part) == contract.VerdictAccept && (quiet < leastReview || quiet <= last.opened.Sub(first.opened)) {
		return first
	}
	last.first = number
	return last
}

// isRedraftedAs reports whether the next wording is another save of this one:
// in the same place and under the same number, with nobody heard in between.
func (d *round) isRedraftedAs(next *Source) bool {
	p := d.proposal
	if p == nil || d.answered() || d.decided || d.amended {
		return false
	}
	return p.Path == next.Path && p.Part.Round == next.Part.Round && len(p.Document.Parts) == len(next.Document.Parts)
}

// overtaken reports whether a reply states an earlier round than one in another
// file that is still there. Without that file, the agents may have begun to count anew.
func (r *replay) overtaken(x, by *reply) bool {
	return x.Part.Round > 0 && x.Part.Round < by.Part.Round && x.Path != by.Path && r.stillSaid(by)
}

// fileLate puts a review or grade behind those that have overtaken it, and
// reports whether there were any.
func (r *replay) fileLate(d *round, x *reply) bool {
	switch x.Part.Role {
	case contract.RoleReview:
		at := slices.IndexFunc(d.reviews, func(by *reply) bool { return r.overtaken(x, by) })
		if at >= 0 {
			d.reviews = slices.Insert(d.reviews, at, x)
		}
		return at >= 0
	case contract.RoleGrade:
		at := slices.IndexFunc(d.attempts, func(a *attempt) bool { return len(a.grades) > 0 && r.overtaken(x, a.grades[0]) })
		if at >= 0 {
			earlier := &round{attempts: slices.Clone(d.attempts[:at])}
			earlier.grade(x)
			d.attempts = slices.Concat(earlier.attempts, d.attempts[at:])
		}
		return at >= 0
	default:
		return false
	}
}
