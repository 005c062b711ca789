package markdown

import (
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// resultLists returns the lists that carry results, the likeliest to be about
// the criteria first.
func (r *reader) resultLists(seg *segment) []candidate {
	if seg.weighed {
		return seg.results
	}
	var lists []candidate
	byKey := map[string]int{}
	add := func(s *section, entries []entry) {
		if !r.carriesResults(entries) {
			return
		}
		owner, rank := r.resultOwner(s, entries)
		if rank == 0 {
			return
		}
		// Lists of one shape and rank are the groups of one list.
		key := r.shape(entries[0], rank, owner)
		i, seen := byKey[key]
		if !seen {
			i, byKey[key] = len(lists), len(lists)
			lists = append(lists, candidate{name: owner.title, rank: rank + resultTraits(entries[0]), mustNot: owner.classes.Has(vocab.MustNot), sections: []*section{owner}})
		}
		for _, e := range entries {
			if e.group = joinGroups(s.pathFrom(owner), e.group); owner.title != lists[i].name {
				e.group = joinGroups(owner.title, e.group)
			}
			lists[i].entries = append(lists[i].entries, e)
		}
	}
	seg.root.each(func(s *section) bool {
		if !s.top() && r.quotesResults(s) {
			return false
		}
		if e, ok := r.gradedHeading(s); ok {
			add(s.parent, []entry{e})
			return false
		}
		for _, run := range r.runs(r.ownEntries(s)) {
			add(s, run)
		}
		return true
	})
	// A lone "Build: PASS" is a remark, not a list of criteria.
	lists = slices.DeleteFunc(lists, func(c candidate) bool {
		return c.rank < rankPossible && !c.mustNot && len(c.entries) < 3 && c.entries[0].id.name == "" && c.entries[0].cols == nil
	})
	slices.SortStableFunc(lists, func(a, b candidate) int { return b.rank - a.rank })
	lists = r.joinSiblingGroups(lists)
	for _, list := range lists[min(1, len(lists)):] {
		if list.mustNot {
			lists[0].entries = append(lists[0].entries, list.entries...)
		}
	}
	seg.results, seg.weighed = lists, true
	return lists
}

func (r *reader) quotesResults(s *section) bool {
	id, _ := r.leadingID(s.title)
	if id.name != "" && s.parent.within(vocab.Criteria, vocab.Likely, vocab.Results) && slices.ContainsFunc(s.blocks, func(b *block) bool { return b.field.classes.Has(vocab.StatusLabel) }) {
		return false // a criterion that happens to be about a template or an example
	}
	return !id.lettered && r.words.Strangers(clip(s.title)) < 2 && s.classes.Has(vocab.Earlier, vocab.Handoff) && !s.classes.Has(vocab.Criteria) && s.parent.parent != nil && r.opts.Role != part.RoleHandoff && !r.words.Has(vocab.Spaced(r.stem())+" "+s.parent.title, vocab.Handoff, vocab.Generator, vocab.Progress, vocab.Report)
}

// gradedHeading reads a heading as one criterion with its result.
func (r *reader) gradedHeading(s *section) (entry, bool) {
	if s.top() || s.level >= labelLevel && s.parent.top() || r.isVerdictLabel(firstClause(s.title)).named || r.headingResult(s).Answer != vocab.Unsaid {
		return entry{}, false
	}
	id := r.idAfterMark(s.title)
	if id.name == "" && (r.words.Strangers(clip(firstClause(s.title))) == 0 || s.classes.Has(vocab.Criteria)) || !id.criterion() && r.holdsResults(s) {
		return entry{}, false
	}
	e := r.headedEntry(s)
	_, j := r.judged(e)
	return e, j.Answer != vocab.Unsaid || id.criterion() && !r.holdsResults(s)
}

// holdsResults reports whether a heading stands over a list of results.
func (r *reader) holdsResults(s *section) bool {
	for _, child := range s.children {
		if r.idAfterMark(child.title).name != "" && child.level < labelLevel {
			return true
		}
	}
	return slices.ContainsFunc(r.runs(r.ownEntries(s)), func(run []entry) bool {
		stated := slices.ContainsFunc(s.blocks, func(b *block) bool { return b.field.classes.Has(vocab.StatusLabel, vocab.VerdictLabel) })
		return len(run) > 1 && r.carriesResults(run) && (run[0].id.lettered || !stated && (run[0].cols != nil || run[0].form == checkbox || r.namesResults(s)))
	})
}

// namesResults spots a heading such as "Feature results" that has no result of its own.
func (r *reader) namesResults(s *section) bool {
	return s.classes.Has(vocab.Results, vocab.Grade) && r.idAfterMark(s.title).name == "" && r.findingIn(r.headedEntry(s)).Answer == vocab.Unsaid
}

// runs parts a section's entries into its tables and lists, without the fields
// and tallies that stand among them.
func (r *reader) runs(entries []entry) [][]entry {
	entries = slices.DeleteFunc(entries, r.isAboutWhole)
	var runs [][]entry
	for start, end := 0, 1; start < len(entries); start, end = end, end+1 {
		first := entries[start]
		for end < len(entries) && first.cols == entries[end].cols && (first.form == entries[end].form || sameList(entries[end-1], entries[end])) {
			end++
		}
		runs = append(runs, entries[start:end])
	}
	return runs
}

func (r *reader) isAboutWhole(e entry) bool {
	if e.id.lettered {
		return false
	}
	if e.cols != nil {
		first := plain(r.at(e.row.cells[0]))
		return r.isVerdictLabel(first).named || r.words.Is(first, vocab.Total) || r.words.Is(plain(r.at(e.words)), vocab.Total)
	}
	words := plain(r.at(e.words))
	j := r.words.Result(clip(words))
	return r.isVerdictLabel(e.head.field.label).named || j.Answer != vocab.Unsaid && !r.isSymbol(words, j) && r.isTally(words, j) || r.isBareVerdict(words)
}

func (r *reader) carriesResults(entries []entry) bool {
	if len(entries) == 0 {
		return false
	}
	first := entries[0]
	if first.cols != nil && first.cols.score >= 0 {
		return !r.isScorecard(first.section, first.head, *first.cols)
	}
	if first.form == headed || first.cols != nil && first.cols.result >= 0 && first.cols.text >= 0 && first.cols.classes[first.cols.text].Has(vocab.Cite, vocab.Criteria, vocab.Likely) {
		return true
	}
	sample, marked := entries[:min(len(entries), 40)], 0
	for _, e := range sample {
		if _, j := r.result(e); j.Answer != vocab.Unsaid || e.head.boxed() {
			marked++
		}
	}
	return 2*marked > len(sample) || marked > 0 && (first.id.criterion() || first.cols != nil && first.section.classes.Has(vocab.Criteria))
}

// resultOwner finds the heading that says what a list of results is about.
func (r *reader) resultOwner(s *section, entries []entry) (*section, int) {
	e := entries[0]
	owner, rank := s, rankAny
	if r.headingResult(s).Answer != vocab.Unsaid {
		owner, rank = s.parent, rankLikely
	}
	for up := s; !up.top(); up = up.parent {
		classes, found := r.words.All(clip(withoutAsides(up.title))), 0
		switch {
		case r.headingResult(up).Answer != vocab.Unsaid:
		case classes.Has(vocab.Aside) && !r.words.Is(up.title, vocab.Aside) && up.parent.within(vocab.Criteria):
			// A group of criteria may be about references or dependencies.
		case classes.Has(vocab.MustNot):
			return up, rankAny - 5 // it joins whichever list is taken
		case classes.Has(vocab.Criteria, vocab.Proposal):
			found = rankSure + 5
		case classes.Has(vocab.ThresholdLabel), classes.Has(vocab.Scorecard, vocab.Aside) && e.form != checkbox, classes.Has(vocab.Aside, vocab.Issues) && !classes.Has(vocab.Results), r.isVerdictLabel(up.title).strong && !e.id.lettered && e.cols == nil:
			if rank < rankSure && !e.id.criterion() {
				return s, 0
			}
		case classes.Has(vocab.Likely, vocab.Cite):
			found = rankSure
		case classes.Has(vocab.Results, vocab.Possible, vocab.Grade):
			found = rankPossible
		}
		if found >= rank {
			owner, rank = up, found
		}
	}
	if e.id.criterion() || e.form == headed && r.words.Has(firstClause(r.at(e.words)), vocab.Cite) || e.cols != nil && e.cols.text >= 0 && e.cols.classes[e.cols.text].Has(vocab.Cite, vocab.Criteria, vocab.Likely) {
		rank = max(rank, rankSure)
	}
	if e.cols != nil && e.cols.classes[0].Has(vocab.Scorecard, vocab.Aside) && rank < rankSure {
		return s, 0
	}
	return owner, rank
}

func resultTraits(e entry) int {
	bonus := 0
	if e.id.name != "" {
		bonus += 2
	}
	if e.form == tableRow || e.form == headed || e.id.lettered {
		bonus++
	}
	return bonus
}

func (r *reader) shape(e entry, rank int, owner *section) string {
	key := string(rune('0'+rank)) + " "
	switch {
	case e.cols != nil:
		key += strings.Join(e.cols.names, "|")
	case e.form == headed:
		key += "#"
	case r.headingResult(e.section).Answer != vocab.Unsaid:
		return key + owner.title
	}
	// Under a heading that names the criteria, only the same name goes on with them.
	if rank > rankSure || e.cols == nil && !e.id.lettered && e.form != checkbox {
		return key + owner.title
	}
	if owner.classes.Has(vocab.Likely) {
		key += owner.phrase
	}
	return key
}
