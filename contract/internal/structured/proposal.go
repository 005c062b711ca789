package structured

import (
	"cmp"
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/terms"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

func (r *reader) proposals(rec record) []part.Part {
	units := r.units(rec, r.hasTerms)
	if len(units) > part.MaxCriteria {
		r.criteria = len(units)
		return nil
	}
	var shared terms.Builder
	for _, aside := range r.asides {
		shared.Text(aside.Text)
	}
	if len(units) == 0 || r.isOneContract(rec, units) {
		p := r.proposal(rec, units, &shared)
		p.Sections = append(p.Sections, r.asides...)
		return []part.Part{p}
	}

	// What a file says outside its units binds each of them.
	own := map[*tree.Node]bool{}
	for _, u := range units {
		own[u.node] = true
	}
	r.setAsideBookkeeping(rec)
	r.setAsideAround(rec.node, own)
	r.digest(&shared, rec.node, own)
	var sum terms.Builder
	sum.Include(&shared)
	parts := make([]part.Part, len(units))
	for i, name := range r.labels(units) {
		parts[i] = r.proposal(units[i].record, r.units(units[i].record, r.hasTerms), &sum)
		parts[i].Unit, parts[i].Contract = name, ""
		r.placed[units[i].node] = ""
	}
	common := condense(append(r.sections(rec), r.asides...))
	for i := range parts {
		parts[i].Sections = append(parts[i].Sections, common...)
	}
	return parts
}

// setAsideAround finds the bookkeeping of the epics and phases around the units.
func (r *reader) setAsideAround(n *tree.Node, units map[*tree.Node]bool) (holdsUnit bool) {
	if units[n] {
		return true
	}
	for _, child := range n.Children {
		holdsUnit = r.setAsideAround(child, units) || holdsUnit
	}
	if holdsUnit && n.Kind == tree.Map {
		r.setAsideBookkeeping(record{node: n, fields: n.Children})
	}
	return holdsUnit
}

// condense bounds the sections that every unit repeats.
func condense(sections []part.Section) []part.Section {
	const most = 24
	if len(sections) <= most {
		return sections
	}
	var rest strings.Builder
	for _, s := range sections[most:] {
		rest.WriteString(s.Heading + ": " + s.Text + "\n")
	}
	return append(sections[:most:most], part.Section{Text: rest.String(), Line: sections[most].Line})
}

func (r *reader) setAsideBookkeeping(rec record) (done bool) {
	for _, f := range rec.fields {
		if f != rec.node && (r.isBookkeeping(f) || f.Empty() || rec.replies[f]) {
			r.setAside(f)
			done = done || r.key(f).words == "passes" && f.Value == "true"
		}
	}
	return done
}

// proposal reads one contract. Its groups are features or stories with criteria of their own.
func (r *reader) proposal(rec record, groups []unit, shared *terms.Builder) part.Part {
	p := r.head(rec, part.RoleProposal)
	p.Kind, p.Scope = part.KindSprint, r.scope(rec.fields)
	switch {
	case r.isTask(rec):
		p.Kind, p.Task = part.KindTask, r.task(rec)
	case r.isPlan(rec):
		p.Kind, p.Plan = part.KindPlan, r.plan(rec)
	}
	done := r.setAsideBookkeeping(rec)
	if lists := r.criteriaLists(rec, groups); len(lists) > 0 {
		p.List, p.Criteria = lists[0].Name, lists[0].Criteria
		p.Rivals = append(p.Rivals, lists[1:]...)
	}
	bar := r.commonThreshold(rec)
	for i := range p.Criteria {
		if done {
			p.Criteria[i].Mark = part.MarkClaimed
		}
		p.Criteria[i].Threshold = cmp.Or(p.Criteria[i].Threshold, bar)
	}
	p.Sections = r.sections(rec)
	var b terms.Builder
	b.Include(shared)
	r.digest(&b, rec.node, nil)
	p.Terms = b.Digest()
	return p
}

// criteriaLists reads every list that could be the criteria, the likeliest first.
func (r *reader) criteriaLists(rec record, groups []unit) []part.List {
	var lists []part.List
	var grouped part.List
	for _, g := range groups {
		r.setAsideBookkeeping(g.record)
		name := r.label(g)
		if f := r.scalar(g.fields, title); f != nil {
			name = oneLine(f.Value)
		}
		if found := r.candidates(g.record); len(found) > 0 {
			grouped.Name = g.noun + " " + found[0].node.Key
			grouped.Criteria = append(grouped.Criteria, r.items(found[0].node, name, part.RoleProposal)...)
		}
	}
	found := r.candidates(rec)
	surer := len(groups) > 0 || len(found) > 0 && found[0].rank > possibleList
	found = slices.DeleteFunc(found, func(c candidate) bool {
		return surer && r.key(c.node).is(unitList) && (len(groups) > 0 || c.rank == possibleList)
	})
	// Lists past these are shown as sections.
	const mostLists = 32
	names := map[string]bool{}
	for i, c := range found[:min(len(found), mostLists)] {
		k := r.key(c.node)
		// "functional_criteria" and "visual_criteria" are halves of one list.
		half := c.rank == criteriaList && k.words != "criteria" && len(found) > 1 && found[1].rank == criteriaList && found[0].rank == criteriaList
		if i > 0 && (half || k.exact.Has(vocab.MustNot)) && !names[c.node.Key] {
			lists[0].Criteria = append(lists[0].Criteria, r.items(c.node, c.node.Key, part.RoleProposal)...)
			continue
		}
		list, group := part.List{Name: c.node.Key}, ""
		if half {
			group = c.node.Key
		}
		for names[list.Name] {
			list.Name += " (earlier)"
		}
		names[list.Name], list.Criteria = true, r.items(c.node, group, part.RoleProposal)
		lists = append(lists, list)
	}
	if len(grouped.Criteria) > 0 {
		at := 0
		if len(found) > 0 && found[0].rank >= criteriaList {
			at = 1
		}
		lists = slices.Insert(lists, at, grouped)
	}
	return lists
}

// commonThreshold is a threshold that the record sets for every criterion.
func (r *reader) commonThreshold(rec record) *float64 {
	if f := r.scalar(rec.fields, threshold); f != nil && r.key(f).has("threshold", "score", "mark") {
		if n := number(f); n != nil && *n > 1 {
			return n
		}
	}
	return nil
}
