package facts

import (
	"fmt"
	"slices"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// ResultLists returns the lists that carry results, the likeliest to be about
// the criteria first. Unlikely are those whose headings name something else.
func (r Reader) ResultLists(root *outline.Node) (lists, unlikely []List) {
	byShape := map[string]int{}
	add := func(p *Place, entries []Entry) {
		if !r.carriesResults(entries) {
			return
		}
		found := r.rankResults(p, entries[0])
		if found.Rank == NoList {
			unlikely = append(unlikely, List{Name: p.Label, Entries: entries, Places: []*Place{p}})
			return
		}
		// Lists of one shape and rank are the groups of one list.
		shape := r.shape(found, entries[0])
		if _, seen := byShape[shape]; !seen {
			byShape[shape] = len(lists)
			lists = append(lists, found)
		}
		list, owner := &lists[byShape[shape]], found.Places[0]
		for _, e := range entries {
			e.Group = JoinGroups(p.pathFrom(owner), e.Group)
			if owner.Label != list.Name {
				e.Group = JoinGroups(owner.Label, e.Group)
			}
			list.Entries = append(list.Entries, e)
		}
	}
	Walk(root, func(p *Place) bool {
		if p.inItem() || r.quotesResults(p) {
			return false
		}
		if e, graded := r.gradedHeading(p); graded {
			add(p.Up, []Entry{e})
			return false
		}
		for _, run := range r.resultRuns(p) {
			add(p, run)
		}
		return true
	})
	// A lone "Build: PASS" is a remark, not a list of criteria.
	lists = slices.DeleteFunc(lists, func(l List) bool {
		plain := l.Entries[0].ID.Name == "" && l.Entries[0].Form != Record && len(l.Entries) < 3
		return l.Rank < Possible && plain && !l.mustNot()
	})
	slices.SortStableFunc(lists, byRank)
	return joinGroupsOfBest(lists), unlikely
}

// quotesResults spots a legend, an example or an earlier round's results.
func (r Reader) quotesResults(p *Place) bool {
	if p.Top() || !p.Says.Has(vocab.Earlier) || p.Says.Has(vocab.Criteria) {
		return false
	}
	return r.Strangers(p.Name()) < 2 && outline.LeadingID(r.Vocabulary, p.Label).Name == ""
}

// gradedHeading reads a heading as one criterion with its result.
func (r Reader) gradedHeading(p *Place) (Entry, bool) {
	if p.Top() || p.Keyed || r.HeadingResult(p).Said() {
		return Entry{}, false
	}
	e, first := r.HeadedEntry(p), naming.FirstClause(p.Label)
	boldAtTop := !p.IsHeading() && p.Up.Top()
	namesSection := e.ID.Name == "" && (r.Strangers(first) == 0 || p.Says.Has(vocab.Criteria))
	empty := len(p.Children) > 0 && r.IsNothing(p.Children[0].Text())
	if boldAtTop || namesSection || empty || r.verdictLabel(first).named {
		return Entry{}, false
	}
	if r.holdsResults(p) {
		return e, e.ID.OfCriterion() && r.Judged(e).Said()
	}
	return e, e.ID.OfCriterion() || r.Judged(e).Said()
}

// holdsResults reports whether a heading stands over a list of results.
func (r Reader) holdsResults(p *Place) bool {
	numbered := slices.ContainsFunc(p.Children, func(n *outline.Node) bool {
		return n.IsHeading() && r.idAfterMark(n.Words).Name != ""
	})
	stated := FieldOf(p.Children, vocab.StatusLabel, vocab.VerdictLabel) != nil
	named := p.Says.Has(vocab.Results, vocab.Grade) && r.idAfterMark(p.Words).Name == ""
	return numbered || slices.ContainsFunc(r.resultRuns(p), func(run []Entry) bool {
		tabled := run[0].Form == Record || run[0].Form == Boxed || named
		own := run[0].ID.Lettered || tabled && !stated
		return len(run) > 1 && own && r.carriesResults(run)
	})
}

// resultRuns parts a section's entries into its tables and lists, without the
// fields and tallies that stand among them.
func (r Reader) resultRuns(p *Place) [][]Entry {
	entries := slices.DeleteFunc(r.Entries(p), r.IsAboutWhole)
	return runs(entries, func(a, b Entry) bool { return a.columns == b.columns && (a.Form == b.Form || sameList(a, b)) })
}

// IsAboutWhole spots a verdict, a total or a tally among a reply's items.
func (r Reader) IsAboutWhole(e Entry) bool {
	if e.ID.Lettered {
		return false
	}
	if e.Form == Record {
		return slices.ContainsFunc([]*outline.Node{e.Children[0], e.wording}, func(field *outline.Node) bool {
			if field == nil || !field.Markup {
				return false
			}
			return r.Is(field.Words, vocab.Total, vocab.Pass, vocab.Fail, vocab.Skipped) || r.verdictLabel(field.Text()).named
		})
	}
	words := e.Text()
	j := r.Opening(vocab.Clip(words), 0)
	tally := j.Said() && !verdict.IsSymbol(words[:j.End]) && isTally(words, j)
	return tally || r.verdictLabel(e.Label).named || e.ID.Name == "" && r.isBareVerdict(words)
}

func (r Reader) carriesResults(entries []Entry) bool {
	const sample = 40
	first := entries[0]
	switch {
	case first.Form == Headed:
		return true
	case first.Form == Record && first.columns.has(scoreColumn):
		return !isScorecard(first)
	case first.Form == Record && first.columns.has(resultColumn) && first.columns.namesCriteria():
		return true
	}
	entries = entries[:min(len(entries), sample)]
	marked := 0
	for _, e := range entries {
		if c := r.Row(e); c.Said() || c.Score != nil || e.Box != outline.NoBox {
			marked++
		}
	}
	onCriteria := first.ID.OfCriterion() || first.Form == Record && first.Place.Says.Has(vocab.Criteria)
	return 2*marked > len(entries) || marked > 0 && onCriteria
}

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
	switch {
	case says.Has(vocab.Aside) && !p.Is.Has(vocab.Aside) && p.Up.Within(vocab.Criteria):
		return false // a group of criteria may be about references or dependencies
	case says.Has(vocab.ThresholdLabel), says.Has(vocab.Scorecard, vocab.Aside) && first.Form != Boxed:
		return first.Form != Record || !first.columns.namesCriteria() || !says.Has(vocab.Scorecard) || first.ID.Name == ""
	case says.Has(vocab.Aside, vocab.Issues) && !says.Has(vocab.Results):
		return first.Form != Record || !first.columns.namesCriteria() || !p.Keyed || says.Has(vocab.Aside)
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
	return !slices.ContainsFunc(l.Entries, func(e Entry) bool {
		grouped := e.Form != Headed && e.Place != owner && e.Place.IsHeading()
		return !grouped || e.Place.Is.Has(vocab.Summary, vocab.Total, vocab.Aside, vocab.Scorecard, vocab.NoteLabel, vocab.Issues)
	})
}

// Worded reports whether a list has results other than ticked boxes and the generator's flags.
func (r Reader) Worded(l List) bool {
	return slices.ContainsFunc(l.Entries[:min(len(l.Entries), 200)], func(e Entry) bool {
		c := r.Row(e)
		tabled := e.Form == Record && e.Markup && c.Said()
		stated := tabled && c.Answer != verdict.Skipped && c.Answer != verdict.Unclear
		inWords := c.Topic == verdict.Work && !c.Slight
		return inWords || stated || c.Score != nil
	})
}
