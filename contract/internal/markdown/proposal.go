package markdown

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// How surely a list is the criteria. A list's own traits add less than a step.
const (
	rankAny      = 10
	rankPossible = 20
	rankLikely   = 30
	rankSure     = 40
)

// candidate is a list that could be the criteria, or a grade's rows.
type candidate struct {
	name     string
	rank     int
	entries  []entry
	sections []*section
	mustNot  bool
}

func (r *reader) proposal(seg *segment) part.Part {
	if fields := r.taskFields(seg.blocks); isTask(fields, seg.title) {
		return r.task(seg, fields)
	}
	p := r.begin(seg, part.RoleProposal)
	p.Kind = part.KindSprint
	shown := newShown()
	for i, list := range r.candidates(seg) {
		criteria := make([]part.Criterion, len(list.entries))
		for k, e := range list.entries {
			criteria[k] = r.criterion(e)
			shown.addEntry(e)
		}
		shown.addHeadings(list.name)
		if i == 0 {
			p.List, p.Criteria = list.name, criteria
		} else {
			p.Rivals = append(p.Rivals, part.List{Name: list.name, Criteria: criteria})
		}
	}
	borrowChecks(&p, seg.lists)
	p.Scope = r.scope(seg.root)
	if p.Plan = r.plan(seg.root); p.Plan != nil {
		p.Kind = part.KindPlan
	}
	p.Sections = r.sections(seg.root, shown)
	p.Terms = r.digest(seg.blocks)
	return p
}

// candidates returns a proposal's lists, the likeliest first.
func (r *reader) candidates(seg *segment) []candidate {
	if seg.listed {
		return seg.lists
	}
	var lists []candidate
	byName := map[string]int{}
	add := func(s *section, name string, rank int, entries []entry) {
		if len(entries) == 0 {
			return
		}
		key := strings.ToLower(strings.Trim(withoutAsides(name), "0123456789. "))
		i, seen := byName[key]
		if !seen {
			i, byName[key] = len(lists), len(lists)
			lists = append(lists, candidate{name: name, mustNot: s.classes.Has(vocab.MustNot)})
		}
		lists[i].rank = max(lists[i].rank, rank)
		lists[i].sections = append(lists[i].sections, s)
		if seen {
			entries = append(lists[i].entries, entries...)
		}
		lists[i].entries = entries
	}
	seg.root.each(func(s *section) bool {
		switch rank := r.headingRank(s); {
		case r.isScenario(s) && !s.top():
			e := r.headedEntry(s)
			e.group = s.parent.pathFrom(nil)
			add(seg.root, s.title[:r.words.Lead(s.title, vocab.Scenario).End], rankLikely, []entry{e})
		case rank > 0 && !r.holdsSurerList(s, rank):
			add(s, s.title, rank, r.listed(s))
		case !s.top() && r.words.Is(s.title, vocab.Aside, vocab.Forbidden):
		case !s.top() && s.level < labelLevel && r.idAfterMark(s.title).criterion() && r.headsCriterion(s):
			add(s.parent, listName(s.parent), rankLikely, []entry{r.headedEntry(s)})
		default:
			entries := r.strongest(r.ownEntries(s))
			add(s, listName(s), r.entriesRank(s, entries), entries)
			return true
		}
		return false
	})
	seg.lists, seg.listed = r.ordered(lists), true
	return seg.lists
}

func listName(s *section) string { return cmp.Or(s.title, "Criteria") }

func (r *reader) headingRank(s *section) int {
	if s.head == nil || s.top() && !r.words.Is(s.title, vocab.Criteria, vocab.Likely) && len(s.children) > 0 {
		return 0
	}
	// The opening words say what a section is; the rest may only mention criteria.
	title := clip(s.title)
	for _, words := range append(clauses(withoutAsides(title)), title) {
		rank, said := r.wordsRank(words)
		if said && (rank > rankPossible || !s.top()) {
			return rank
		}
	}
	return 0
}

func (r *reader) wordsRank(words string) (rank int, said bool) {
	switch classes := r.words.All(words); {
	case classes.Has(vocab.MustNot):
		rank = rankPossible
	case classes.Has(vocab.Criteria):
		rank = rankSure
	case classes.Has(vocab.Scorecard) && r.words.Has(words, vocab.Likely):
		rank = rankPossible // "Evaluation criteria" may be the rubric
	case classes.Has(vocab.Scorecard, vocab.Aside, vocab.Earlier):
		return 0, true
	case classes.Has(vocab.Likely):
		rank = rankLikely
	case classes.Has(vocab.Possible):
		rank = rankPossible
	case classes.Has(vocab.Changes):
		return rankAny, true
	default:
		return 0, false
	}
	if r.words.Strangers(words) > 2 {
		rank -= rankAny
	}
	return rank, true
}

// holdsSurerList spots a heading such as "Requirements" over "Acceptance criteria".
func (r *reader) holdsSurerList(s *section, rank int) bool {
	found := false
	s.each(func(sub *section) bool {
		if sub != s && rank < rankSure {
			found = found || r.isScenario(sub) || sub.classes.Has(vocab.Criteria, vocab.Likely) && r.headingRank(sub) > rank
		}
		return !found
	})
	return found
}

// entriesRank rates a list whose heading says nothing.
func (r *reader) entriesRank(s *section, entries []entry) int {
	if len(entries) == 0 || s.within(vocab.Aside, vocab.Scorecard, vocab.Forbidden, vocab.Subtasks) {
		return 0
	}
	switch e := entries[0]; {
	case s.top() && r.words.Has(s.title, vocab.Criteria) && e.head.field.classes == vocab.Set{}:
		return rankSure
	case e.id.criterion() && e.id.closed, e.cols != nil && e.cols.text >= 0 && e.cols.score < 0 && e.cols.classes[e.cols.text].Has(vocab.Criteria, vocab.Likely, vocab.Cite):
		return rankLikely
	case e.form == checkbox, s.top() && e.head.field.label == "" && e.cols == nil:
		return rankAny
	}
	return 0
}

func (r *reader) ordered(lists []candidate) []candidate {
	lists = slices.DeleteFunc(lists, func(c candidate) bool { return c.rank == 0 })
	for i := range lists {
		lists[i].rank += min(traits(lists[i]), rankAny-1)
		if len(lists[i].sections) > 1 {
			groupByParent(lists[i])
		}
	}
	slices.SortStableFunc(lists, func(a, b candidate) int { return b.rank - a.rank })
	var kept []candidate
	for _, list := range lists {
		switch {
		case len(kept) > 0 && (list.mustNot && list.rank >= rankPossible && !kept[0].mustNot || continues(kept[0], list)):
			kept[0].entries = joined(kept[0], list)
		case len(kept) > 0 && list.rank < rankPossible && kept[0].rank >= rankPossible, len(kept) > 8:
		default:
			kept = append(kept, list)
		}
	}
	for i := range kept {
		if slices.ContainsFunc(kept[:i], func(c candidate) bool { return c.name == kept[i].name }) {
			kept[i].name = fmt.Sprintf("%s (%d)", kept[i].name, i+1)
		}
	}
	return kept
}

func traits(c candidate) int {
	e, bonus := c.entries[0], 0
	if e.id.lettered {
		bonus += 4
	} else if e.id.name != "" || e.form == checkbox {
		bonus += 2
	}
	if e.cols != nil && e.cols.check >= 0 {
		bonus += 2
	}
	switch {
	case c.mustNot:
		return 0
	case len(c.sections) > 1:
		bonus += 3
	case c.sections[0].level >= labelLevel:
		bonus = min(bonus, 1)
	}
	return bonus
}

// continues reports whether one list is the other's next group: its ids follow
// on, or both are headed alike, as "Functional criteria" and "Visual criteria".
func continues(first, next candidate) bool {
	a, b := first.entries[len(first.entries)-1], next.entries[0]
	s, t := first.sections[0], next.sections[0]
	if a.span.End > b.span.Start || a.form != b.form || s.level != t.level {
		return false
	}
	const digits = "0123456789"
	prefixA, prefixB := strings.TrimRight(a.id.name, digits), strings.TrimRight(b.id.name, digits)
	if m, n := number(a.id.name[len(prefixA):]), number(b.id.name[len(prefixB):]); m != nil && n != nil && prefixA == prefixB && *n == *m+1 {
		return true
	}
	if first.rank/rankAny != next.rank/rankAny {
		return false
	}
	return first.rank < rankPossible && a.form == checkbox || s.phrase != "" && s.phrase == t.phrase
}

// joined appends a list, and keeps both headings as groups.
func joined(first, next candidate) []entry {
	if first.rank < rankSure || !next.mustNot {
		for i := range first.entries {
			if first.entries[i].group == "" {
				first.entries[i].group = first.name
			}
		}
	}
	for _, e := range next.entries {
		e.group = joinGroups(next.name, e.group)
		first.entries = append(first.entries, e)
	}
	return first.entries
}

// groupByParent names the groups of lists that share a heading, as when every
// requirement has its own acceptance criteria.
func groupByParent(c candidate) {
	owners := make(map[*section]bool, len(c.sections))
	for _, s := range c.sections {
		owners[s] = true
	}
	for i, e := range c.entries {
		for s := e.section; s != nil && s.parent != nil; s = s.parent {
			if owners[s] {
				name := s.title
				if !s.parent.top() && strings.EqualFold(s.title, c.name) {
					name = s.parent.title
				}
				c.entries[i].group = joinGroups(name, e.group)
				break
			}
		}
	}
}

// borrowChecks takes checks from a second list that uses the same ids.
func borrowChecks(p *part.Part, lists []candidate) {
	for i, rival := range p.Rivals {
		if !lists[i+1].sections[0].classes.Has(vocab.CheckLabel) || !lists[i+1].entries[0].id.lettered {
			continue
		}
		checks := map[string]string{}
		for _, c := range rival.Criteria {
			checks[c.ID] = cmp.Or(c.Check, c.Text)
		}
		for k := range p.Criteria {
			if c := &p.Criteria[k]; c.Check == "" && c.ID != "" {
				setCheck(c, checks[c.ID])
			}
		}
	}
}
