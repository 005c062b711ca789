package markdown

import (
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

func (r *reader) grade(seg *segment) part.Part {
	p := r.begin(seg, part.RoleGrade)
	r.rule(&p, seg)
	shown := r.addResults(&p, seg)
	for _, c := range p.Criteria {
		if c.Mark != part.MarkFail {
			continue
		}
		if p.Verdict == part.VerdictPass {
			p.Conflict = true
			r.warn(c.Span.Start, "this criterion failed under an overall PASS, so the grade counts as failed")
		}
		p.Verdict = part.VerdictFail
	}
	p.Scores = r.scores(seg.root)
	p.Sections = r.replySections(p, seg, shown)
	return p
}

// addResults gives a grade or a self-check the rows of its likeliest list.
func (r *reader) addResults(p *part.Part, seg *segment) shown {
	shown := newShown()
	lists := r.resultLists(seg)
	if len(lists) == 0 {
		return shown
	}
	p.List = lists[0].name
	shown.addHeadings(p.List)
	failed := r.verdict(seg).Answer == vocab.No
	for _, e := range lists[0].entries {
		c, j := r.result(e)
		c.Mark = j.Mark
		switch {
		case j.Answer == vocab.Unsaid && e.head.boxed() && failed:
			// Only under a FAIL does an empty box say more than "untested".
			c.Mark = part.MarkFail
		case j.Mark == "" && c.Score == nil && p.Role == part.RoleGrade:
			r.warn(e.span.Start, "this criterion has no clear result, so it has not passed")
		}
		p.Criteria = append(p.Criteria, c)
		shown.addEntry(e)
	}
	return shown
}

// result reads an entry's result from its words, else its box, else its heading.
func (r *reader) result(e entry) (part.Criterion, vocab.Judgement) {
	c, j := r.judged(e)
	switch {
	case e.head.boxed() && !r.ticked(e.head) && j.Answer == vocab.Yes:
		j = vocab.Judgement{Answer: vocab.Neither} // "[ ] PASS" is a blank form
	case j.Answer != vocab.Unsaid:
	case e.head.boxed() && r.ticked(e.head):
		j = vocab.Judgement{Answer: vocab.Yes, Mark: part.MarkPass, Slight: true}
	case e.head.boxed() && r.at(e.head.box) != "[ ]" && r.at(e.head.box) != "☐":
		j = vocab.Judgement{Answer: vocab.Neither, Mark: part.MarkPartial, Slight: true}
	case !e.head.boxed() && !r.isNothing(c.Text):
		j = r.headingResult(e.section)
	case !r.isNothing(c.Text) && r.headingResult(e.section).Answer == vocab.No:
		j = r.headingResult(e.section)
	}
	return c, j
}

// headingResult reads a heading such as "Passed criteria (4)".
func (r *reader) headingResult(s *section) vocab.Judgement {
	if s == nil || s.head == nil || s.top() || len(s.title) > 60 {
		return vocab.Judgement{}
	}
	title := withoutAsides(s.title)
	if lead := r.words.Lead(title, vocab.Likely, vocab.Criteria); lead.Found() {
		title = title[lead.End:]
	}
	j := r.words.Result(title)
	if j.Answer == vocab.Unsaid || j.Slight || j.Role == part.RoleReview || r.isVerdictLabel(s.parent.title).strong {
		return vocab.Judgement{}
	}
	if rest := title[j.End:]; strings.ContainsFunc(rest, isLetter) && !r.words.Is(rest, vocab.Likely, vocab.Criteria, vocab.Items) {
		return vocab.Judgement{}
	}
	return j
}

func (r *reader) isNothing(words string) bool {
	m := r.words.Lead(clip(words), vocab.Nothing)
	return m.Found() && setOff(words, m.End)
}

// worded reports whether a list has results other than ticked boxes.
func (c candidate) worded(r *reader) bool {
	return slices.ContainsFunc(c.entries, func(e entry) bool {
		_, j := r.judged(e)
		return j.Role == part.RoleGrade || j.Answer != vocab.Unsaid && j.Mark != part.MarkSkipped && j.Mark != "" && e.cols != nil
	})
}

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
			lists = append(lists, candidate{name: owner.title, rank: rank + resultTraits(entries[0]), mustNot: owner.classes.Has(vocab.MustNot)})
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
		return len(run) > 1 && r.carriesResults(run) && (run[0].id.lettered || !stated && (run[0].cols != nil || run[0].form == checkbox))
	})
}

// runs parts a section's entries into its tables and lists, without the fields
// and tallies that stand among them.
func (r *reader) runs(entries []entry) [][]entry {
	var runs [][]entry
	for _, e := range entries {
		if r.isAboutWhole(e) {
			continue
		}
		if n := len(runs); n > 0 {
			if last := runs[n-1][0]; last.cols == e.cols && (last.form == e.form || last.head.kind == item && sameList(runs[n-1][len(runs[n-1])-1], e)) {
				runs[n-1] = append(runs[n-1], e)
				continue
			}
		}
		runs = append(runs, []entry{e})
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
