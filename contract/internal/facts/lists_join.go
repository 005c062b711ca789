package facts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"parley/contract/internal/outline"
	"parley/contract/internal/vocab"
)

// ordered sorts the lists, joins those that go on with the first, and drops the unlikely.
func ordered(lists []List) []List {
	const mostRivals = 8
	for i := range lists {
		lists[i].bonus = traits(lists[i])
		groupByParent(lists[i])
	}
	slices.SortStableFunc(lists, byRank)
	var kept []List
	for _, list := range lists {
		switch {
		case len(kept) == 0:
			kept = append(kept, list)
		case goesOnWith(kept[0], list):
			kept[0].Entries = joined(kept[0], list)
		case len(kept) <= mostRivals && (list.Rank >= Possible || kept[0].Rank < Possible):
			if slices.ContainsFunc(kept, func(other List) bool { return other.Name == list.Name }) {
				list.Name = fmt.Sprintf("%s (%d)", list.Name, len(kept)+1)
			}
			kept = append(kept, list)
		}
	}
	return kept
}

// goesOnWith reports whether a list holds more of the first one's criteria, and is no rival to it.
func goesOnWith(first, next List) bool {
	if next.mustNot() && !first.mustNot() {
		return true
	}
	return continues(first, next) || arePartsOfOne(first, next) || sharesIDs(first, next)
}

// traits rates what a list shows of being the criteria, apart from its heading.
func traits(l List) int {
	e, bonus := l.Entries[0], 0
	switch {
	case l.mustNot():
		return 0
	case e.ID.Lettered:
		bonus += 4
	case e.ID.Name != "" || e.Form == Boxed:
		bonus += 2
	}
	if e.Form == Record && e.columns.has(checkColumn) {
		bonus += 2
	}
	switch {
	case len(l.Places) > 1:
		return bonus + 3
	case l.Places[0].Level >= outline.LabelLevel:
		return min(bonus, 1)
	}
	return bonus
}

// continues reports whether one list is the other's next group: its ids follow
// on, or both are headed alike, as "Functional criteria" and "Visual criteria".
func continues(first, next List) bool {
	a, b := first.Entries[len(first.Entries)-1], next.Entries[0]
	p, q := first.Places[0], next.Places[0]
	if a.Span.End > b.Span.Start || a.Form != b.Form || p.Level != q.Level {
		return false
	}
	prefix := strings.TrimRight(a.ID.Name, digits)
	if last := Figure(a.ID.Name[len(prefix):]); last != nil && b.ID.Name == fmt.Sprint(prefix, *last+1) {
		return true
	}
	alike := criteriaPhrase(p) != "" && criteriaPhrase(p) == criteriaPhrase(q)
	checklists := first.Rank < Possible && a.Form == Boxed
	return first.Rank == next.Rank && (checklists || alike)
}

// arePartsOfOne spots two lists with ids of their own, side by side under a heading such as "Contract".
func arePartsOfOne(first, next List) bool {
	over := first.Places[0].Up
	if over == nil || over != next.Places[0].Up || over.Top() {
		return false
	}
	identified := first.Entries[0].ID.Lettered && next.Entries[0].ID.Lettered
	return identified && next.Rank >= Likely && over.Says.Has(vocab.Proposal)
}

// sharesIDs spots a list that numbers further criteria with the same letters, as
// "AC-GATE-1" does after "AC13". One that repeats an id is about that criterion.
func sharesIDs(first, next List) bool {
	letters := func(e Entry) string {
		return e.ID.Name[:len(e.ID.Name)-len(strings.TrimLeftFunc(e.ID.Name, unicode.IsLetter))]
	}
	a, b := first.Entries[0], next.Entries[0]
	if !a.ID.OfCriterion() || letters(a) != letters(b) || next.Rank < Likely {
		return false
	}
	known := map[string]bool{}
	for _, e := range first.Entries {
		known[e.ID.Name] = true
	}
	return !slices.ContainsFunc(next.Entries, func(e Entry) bool { return known[e.ID.Name] })
}

// criteriaPhrase is the word by which a heading names criteria, in lower case.
func criteriaPhrase(p *Place) string {
	m := vocab.Builtin().Find(p.Name(), vocab.Criteria, vocab.Likely)
	return strings.ToLower(p.Name()[m.Start:m.End])
}

// joined appends a list, and keeps both headings as groups.
func joined(first, next List) []Entry {
	if first.Rank < Sure || !next.mustNot() {
		for i, e := range first.Entries {
			first.Entries[i].Group = cmp.Or(e.Group, first.Name)
		}
	}
	for _, e := range next.Entries {
		e.Group = JoinGroups(next.Name, e.Group)
		first.Entries = append(first.Entries, e)
	}
	slices.SortStableFunc(first.Entries, func(a, b Entry) int { return a.Span.Start - b.Span.Start })
	return first.Entries
}

// groupByParent names the groups of lists that share a heading, as when every
// requirement has its own acceptance criteria.
func groupByParent(l List) {
	if len(l.Places) < 2 {
		return
	}
	owners := make(map[*Place]bool, len(l.Places))
	for _, p := range l.Places {
		owners[p] = true
	}
	for i, e := range l.Entries {
		p := e.Place
		for p.Up != nil && !owners[p] {
			p = p.Up
		}
		switch {
		case p.Up == nil:
		case !p.Up.Top() && strings.EqualFold(p.Label, l.Name):
			l.Entries[i].Group = JoinGroups(TitleOf(p.Up.Node), e.Group)
		default:
			l.Entries[i].Group = JoinGroups(p.Label, e.Group)
		}
	}
}
