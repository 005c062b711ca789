package facts

import (
	"fmt"
	"slices"

	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// rankResults finds the heading that says what a list of results is about.
func (r Reader) rankResults(p *Place, first Entry) List {
	owner, rank, bonus := p, AnyList, 0
	for r.resultAbove(owner).Said() {
		owner = owner.Up
		rank = Likely
	}
	for up := p; !up.Top(); up = up.Up {
		says := r.All(naming.WithoutBrackets(up.Name()))
		found := NoList
		switch {
		case r.resultAbove(up).Said():
		case says.Has(vocab.MustNot):
			return List{Name: up.Label, Rank: AnyList, Places: []*Place{up}, bonus: -1}
		case says.Has(vocab.Criteria, vocab.Proposal):
			found = Sure
			bonus = 5
		case r.holdsOtherResults(up, says, first):
			if rank < Sure && !first.ID.OfCriterion() {
				return List{}
			}
		case says.Has(vocab.Likely, vocab.Cite):
			found = Sure
		case says.Has(vocab.Results, vocab.Possible, vocab.Grade):
			found = Possible
		}
		if found >= rank {
			owner = up
			rank = found
		}
	}
	switch {
	case first.ID.OfCriterion(), first.Form == Record && first.columns.namesCriteria():
		rank = Sure
	case first.Form == Record && rank < Sure && first.columns.order[0].Says.Has(vocab.Scorecard, vocab.Aside):
		return List{}
	}
	if first.ID.Name != "" {
		bonus += 2
	}
	if first.Form == Record || first.Form >= Labelled {
		bonus++
	}
	return List{Name: owner.Label, Rank: rank, Places: []*Place{owner}, bonus: bonus}
}

// holdsOtherResults spots a heading over results of other things: a rubric, bugs, thresholds.
func (r Reader) holdsOtherResults(p *Place, says vocab.Set, first Entry) bool {
	ofCriteria := first.Form == Record && first.columns.namesCriteria()
	switch {
	case says.Has(vocab.Aside) && !p.Is.Has(vocab.Aside) && p.Up.Within(vocab.Criteria):
		return false // a group of criteria may be about references or dependencies
	case says.Has(vocab.ThresholdLabel), says.Has(vocab.Scorecard, vocab.Aside) && first.Form != Boxed:
		return !ofCriteria || !says.Has(vocab.Scorecard) || first.ID.Name == ""
	case says.Has(vocab.Aside, vocab.Issues) && !says.Has(vocab.Results):
		return !ofCriteria || !p.Keyed || says.Has(vocab.Aside)
	}
	return r.verdictLabel(p.Name()).strong && !first.ID.Lettered && first.Form != Record
}

func (r Reader) shape(l List, first Entry) string {
	owner := l.Places[0]
	shape := fmt.Sprint(l.Rank, l.bonus >= 5, first.Form == Headed)
	if first.Form == Record && !r.resultAbove(first.Place).Said() {
		for _, col := range first.columns.order {
			shape += "|" + col.Label
		}
	}
	// Under a heading that names the criteria, only the same name goes on with them.
	plain := first.Form < Record || first.Form == Headed && !first.ID.Lettered
	if l.bonus >= 5 || plain || r.resultAbove(first.Place).Said() {
		return shape + owner.Label
	}
	if owner.Says.Has(vocab.Likely) {
		return shape + criteriaPhrase(owner)
	}
	return shape
}

// joinGroupsOfBest adds to the likeliest list the results of must-not criteria,
// and the other groups under its heading. Each group may have columns or a form
// of its own, and a FAIL in any of them is a failed criterion.
func joinGroupsOfBest(lists []List) []List {
	if len(lists) < 2 {
		return lists
	}
	best, owner := lists[0], lists[0].Places[0]
	grouped := !owner.Top() && owner.Says.Has(vocab.Criteria, vocab.Likely, vocab.Cite) && isGroupOf(owner, best)
	places, ids := map[*Place]bool{}, map[string]bool{}
	take := func(entries []Entry) {
		for _, e := range entries {
			places[e.Place] = true
			ids[e.ID.Name] = e.ID.Lettered
		}
	}
	take(best.Entries)
	var rest []List
	for _, l := range lists[1:] {
		// A second list in a group, or under the same ids, is evidence for the first.
		repeats := slices.ContainsFunc(l.Entries, func(e Entry) bool { return places[e.Place] || ids[e.ID.Name] })
		sibling := grouped && l.Places[0] == owner && isGroupOf(owner, l)
		if !l.mustNot() && (repeats || !sibling) {
			rest = append(rest, l)
			continue
		}
		take(l.Entries)
		best.Entries = append(best.Entries, l.Entries...)
	}
	slices.SortStableFunc(best.Entries, func(a, b Entry) int { return a.Span.Start - b.Span.Start })
	return append([]List{best}, rest...)
}

// isGroupOf reports whether a list stands wholly under subheadings that name
// groups, and neither a summary nor a criterion with its steps.
func isGroupOf(owner *Place, l List) bool {
	others := vocab.Of(vocab.Summary, vocab.Total, vocab.Aside, vocab.Scorecard, vocab.NoteLabel, vocab.Issues)
	return !slices.ContainsFunc(l.Entries, func(e Entry) bool {
		grouped := e.Form != Headed && e.Place != owner && e.Place.IsHeading()
		return !grouped || e.Place.Is.Meets(others)
	})
}
