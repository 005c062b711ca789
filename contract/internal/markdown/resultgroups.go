package markdown

import (
	"slices"

	"parley/contract/internal/vocab"
)

// joinSiblingGroups adds to the likeliest list the other groups under its
// heading. Each group may have columns or a form of its own, and a FAIL in any
// of them is a failed criterion.
func (r *reader) joinSiblingGroups(lists []candidate) []candidate {
	if len(lists) < 2 {
		return lists
	}
	best := lists[0]
	owner := best.sections[0]
	if owner.top() || !owner.classes.Has(vocab.Criteria, vocab.Likely, vocab.Cite) || !r.isGroupOf(owner, best) {
		return lists
	}
	taken, ids := map[*section]bool{}, map[string]bool{}
	take := func(c candidate) {
		for _, e := range c.entries {
			taken[e.section] = true
			if e.id.lettered {
				ids[e.id.name] = true
			}
		}
	}
	take(best)
	var rest []candidate
	for _, c := range lists[1:] {
		// A second list in a group, or under the same ids, is evidence for the first.
		repeats := slices.ContainsFunc(c.entries, func(e entry) bool { return taken[e.section] || ids[e.id.name] })
		if repeats || c.sections[0] != owner || !r.isGroupOf(owner, c) {
			rest = append(rest, c)
			continue
		}
		take(c)
		best.entries = append(best.entries, c.entries...)
	}
	slices.SortStableFunc(best.entries, func(a, b entry) int { return a.span.Start - b.span.Start })
	return append([]candidate{best}, rest...)
}

// isGroupOf reports whether a list stands wholly under subheadings that name
// groups, and neither a summary nor a criterion with its steps.
func (r *reader) isGroupOf(owner *section, c candidate) bool {
	return !slices.ContainsFunc(c.entries, func(e entry) bool {
		s := e.section
		return e.form == headed || s == nil || s == owner || s.level >= labelLevel ||
			r.words.Is(s.title, vocab.Summary, vocab.Total, vocab.Aside, vocab.Scorecard, vocab.NoteLabel, vocab.Issues)
	})
}
