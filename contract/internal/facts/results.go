package facts

import (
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
	ofWhole := boldAtTop || r.verdictLabel(first).named
	if ofWhole || namesSection || empty {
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
// fields, tallies and notes that stand among them.
func (r Reader) resultRuns(p *Place) [][]Entry {
	entries := slices.DeleteFunc(r.Entries(p), func(e Entry) bool {
		return r.IsAboutWhole(e) || e.Form == Bullet && r.isTaggedNote(e.Node)
	})
	return runs(entries, func(a, b Entry) bool {
		return a.columns == b.columns && (a.Form == b.Form || sameList(a, b))
	})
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
			counts := r.Is(field.Words, vocab.Total, vocab.Pass, vocab.Fail, vocab.Skipped)
			return counts || r.verdictLabel(field.Text()).named
		})
	}
	words := e.Text()
	j := r.Opening(vocab.Clip(words), 0)
	tally := j.Said() && !verdict.IsSymbol(words[:j.End]) && isTally(words, j)
	bare := e.ID.Name == "" && r.isBareVerdict(words)
	return tally || bare || r.verdictLabel(e.Label).named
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
