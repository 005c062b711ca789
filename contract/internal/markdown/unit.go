package markdown

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/terms"
	"parley/contract/internal/vocab"
)

// proposals reads a proposal, a generator's response, or the several tasks or
// sprints of one file.
func (r *reader) proposals(seg *segment, earlier []part.Part) ([]part.Part, error) {
	if seg.response {
		return []part.Part{r.response(seg, earlier)}, nil
	}
	units := r.taskSections(seg.root)
	if len(units) == 0 {
		units = r.sprintSections(seg.root)
	}
	if len(units) == 0 || len(units) == 1 && units[0].top() && r.unitName(units[0], 0) == "" {
		return []part.Part{r.proposal(seg)}, nil
	}
	own := map[*block]bool{}
	for _, s := range units {
		own[s.head] = true
		for _, b := range s.body() {
			own[b] = true
		}
	}
	shared := r.sharedTerms(slices.DeleteFunc(slices.Clone(seg.blocks), func(b *block) bool { return own[b] }))
	if len(units)*len(shared.Sections) > maxBlocks {
		return nil, r.fail(0, fmt.Sprintf("its tasks would repeat more than the limit of %d sections", maxBlocks))
	}
	parts := make([]part.Part, len(units))
	seen := map[string]int{}
	for i, s := range units {
		sub := r.subsegment(seg, part.RoleProposal, append([]*block{s.head}, s.body()...))
		sub.title, sub.unit = s.title, r.unitName(s, i+1)
		if seen[sub.unit]++; seen[sub.unit] > 1 {
			r.warn(s.head.span.Start, "an earlier task has this number too")
			sub.unit = fmt.Sprintf("%s-%d", sub.unit, seen[sub.unit])
		}
		parts[i] = r.proposal(sub)
		inherit(&parts[i], shared)
	}
	return parts, nil
}

// sharedTerms reads blocks that have no part of their own, for others to inherit.
func (r *reader) sharedTerms(blocks []*block) part.Part {
	seg := r.newSegment("", blocks)
	return part.Part{Terms: r.digest(blocks), Sections: r.titledSections(seg), Scope: r.scope(seg.root)}
}

// titledSections also gives the title, for text that has no part of its own.
func (r *reader) titledSections(seg *segment) []part.Section {
	sections := r.sections(seg.root, newShown())
	for _, s := range seg.root.children {
		if s.top() {
			return append([]part.Section{{Heading: s.title, Line: r.lines.Line(s.head.span.Start)}}, sections...)
		}
	}
	return sections
}

// inherit makes another text's terms a part's own as well.
func inherit(p *part.Part, from part.Part) {
	var b terms.Builder
	b.Exact(string(from.Terms))
	b.Exact(string(p.Terms))
	p.Terms = b.Digest()
	p.Sections = slices.Concat(from.Sections, p.Sections)
	if len(p.Scope.Owned)+len(p.Scope.Forbidden) == 0 {
		p.Scope = from.Scope
	}
}

// response reads what a generator appends after a review. Unless it restates
// the criteria, it has no terms of its own. If it restates no more than those,
// the rest of the earlier terms still holds.
func (r *reader) response(seg *segment, earlier []part.Part) part.Part {
	if lists := r.candidates(seg); len(lists) == 0 || lists[0].rank < rankLikely || r.words.Has(lists[0].name, vocab.Response) && lists[0].rank < rankSure || lists[0].sections[0].phrase == "" {
		p := r.begin(seg, part.RoleProposal)
		p.Kind, p.Sections = part.KindSprint, r.sections(seg.root, newShown())
		return p
	}
	p := r.proposal(seg)
	for i := len(earlier) - 1; i >= 0; i-- {
		before := earlier[i]
		if before.Terms == "" {
			continue
		}
		if seg.blocks[0].level > 1 && len(before.Sections) < 1000 {
			// The earlier criteria are replaced, so they are terms no longer.
			from := part.Part{Scope: before.Scope, Sections: before.Sections, Terms: digestSections(before)}
			inherit(&p, from)
			p.Sections = append(p.Sections, part.Section{Heading: p.Title, Line: p.Line})
			p.Title = before.Title
		}
		break
	}
	return p
}

func digestSections(p part.Part) part.Digest {
	var b terms.Builder
	b.Text(p.Title)
	for _, s := range p.Sections {
		b.Text(s.Heading)
		b.Text(s.Text)
	}
	return b.Digest()
}

// sprintSections finds the sprints of a file in which each has its own criteria.
func (r *reader) sprintSections(root *section) []*section {
	var found []*section
	numbers := map[string]bool{}
	root.each(func(s *section) bool {
		if s.head == nil || s.level >= labelLevel || s.top() && len(s.parent.children) == 1 {
			return true
		}
		name := r.unitName(s, 0)
		if name == "" || numbers[name] || s.classes.Has(vocab.Criteria) {
			return !s.classes.Has(vocab.Criteria, vocab.Likely) || s.top()
		}
		if slices.ContainsFunc(s.children, func(c *section) bool { return r.headingRank(c) >= rankLikely }) {
			found, numbers[name] = append(found, s), true
		}
		return false
	})
	if len(found) < 2 || !strings.HasPrefix(r.unitName(found[0], 0), "sprint") && r.words.Has(vocab.Spaced(r.stem()), vocab.Proposal, vocab.Sprint) {
		return nil
	}
	return found
}

// unitName reads "Task 3" or "Sprint 2" from the start of a heading. A task
// without a number is named by its place, if that is given.
func (r *reader) unitName(s *section, place int) string {
	if r.words.Lead(s.title, vocab.Sprint).Found() {
		return vocab.Number(s.title)
	}
	if name, _ := r.taskNumber(s.title); name != "" {
		return name
	}
	if place == 0 {
		return ""
	}
	if id, _ := r.leadingID(s.title); id.name != "" {
		return "task-" + strings.ToLower(strings.TrimLeft(id.name, "T-0"))
	}
	return fmt.Sprintf("task-%d", place)
}

// taskNumber reads "Task 3" or "task-03" and returns the offset after it.
func (r *reader) taskNumber(s string) (string, int) {
	word := r.words.Lead(s, vocab.Task)
	if !word.Found() {
		return "", 0
	}
	from := len(s) - len(strings.TrimLeft(s[word.End:], " #-_"))
	end := numberEnd(s, from)
	if end == from {
		return "", 0
	}
	name := s[from:end]
	for len(name) > 1 && name[0] == '0' && isDigit(name[1]) {
		name = name[1:]
	}
	return "task-" + name, end
}
