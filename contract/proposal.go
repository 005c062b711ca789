package contract

import (
	"cmp"
	"slices"
	"strings"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/terms"
	"parley/contract/internal/text"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
)

// proposals reads a proposal, a generator's response, or the several contracts of one file.
func (s *segment) proposals(earlier []Part) []Part {
	if s.responds {
		return []Part{s.response(earlier)}
	}
	whole := s.digester(s.root.Span, s.holes, nil)[0]
	units := s.units()
	if len(units) == 0 {
		p := s.proposal()
		p.setTerms(whole)
		// An earlier release may have taken a reply in the file for terms.
		if s.file != nil && len(earlier) == 0 {
			p.addFormer(s.digester(s.file.root.Span, nil, nil)[0])
		}
		return []Part{p}
	}
	// What a file says outside its units binds each of them.
	spans := make([]text.Span, len(units))
	for i, unit := range units {
		spans[i] = unit.root.Span
	}
	shared := s.without(spans)
	shared.role = RoleProposal
	sections, scope := condense(shared.titledSections()), shared.scope()
	parts := make([]Part, len(units))
	for i, digests := range s.digester(s.root.Span, s.holes, spans) {
		parts[i] = units[i].proposal()
		parts[i].setTerms(digests)
		parts[i].inherit(sections, scope)
		// An earlier release may have read the file as one contract.
		parts[i].addFormer(whole)
		if !s.isMarkdown() {
			parts[i].Contract = ""
		}
	}
	return parts
}

// without returns the segment with some of its nodes left out.
func (s *segment) without(spans []text.Span) *segment {
	gone := map[*outline.Node]bool{}
	s.root.Each(func(n *outline.Node) bool {
		gone[n] = n != s.root && text.AnyHolds(spans, n.Span.Start)
		return !gone[n]
	})
	return s.newSegment(s.root.Without(gone), s)
}

func (p *Part) setTerms(digests terms.Digests) {
	p.Terms = Digest(digests.Now)
	p.FormerTerms = nil
	p.addFormer(digests)
}

func (p *Part) addFormer(digests terms.Digests) {
	if former := Digest(digests.Former); former != p.Terms && !slices.Contains(p.FormerTerms, former) {
		p.FormerTerms = append(p.FormerTerms, former)
	}
}

func (p *Part) digests() terms.Digests {
	return terms.Digests{Now: string(p.Terms), Former: string(append(p.FormerTerms, p.Terms)[0])}
}

// inherit shows another text's terms as a part's own as well.
func (p *Part) inherit(sections []Section, scope Scope) {
	p.Sections = slices.Concat(sections, p.Sections)
	if len(p.Scope.Owned)+len(p.Scope.Forbidden) == 0 {
		p.Scope = scope
	}
}

// condense bounds the sections that every unit repeats.
func condense(sections []Section) []Section {
	const most = 200
	if len(sections) <= most {
		return sections
	}
	var rest strings.Builder
	for _, section := range sections[most:] {
		rest.WriteString(section.Heading + ": " + section.Text + "\n")
	}
	return append(sections[:most:most], Section{Text: rest.String(), Line: sections[most].Line})
}

// proposal reads one contract, but for its digests.
func (s *segment) proposal() Part {
	p := s.begin(RoleProposal)
	p.Kind = KindSprint
	p.Scope = s.scope()
	shown := newShown()
	for i, list := range s.readLists() {
		shown.addList(s.lists()[i])
		if i == 0 {
			p.List = list.Name
			p.Criteria = list.Criteria
		} else {
			p.Rivals = append(p.Rivals, list)
		}
	}
	if s.isTask() {
		s.addTask(&p)
	} else if p.Plan = s.plan(); p.Plan != nil {
		p.Kind = KindPlan
	}
	p.Sections = append(p.Sections, s.sections(shown)...)
	return p
}

// readLists reads every list that could be the criteria, the likeliest first.
func (s *segment) readLists() []List {
	done := s.field("passes")
	bar := facts.Threshold(s.header())
	checks := s.checksByID()
	lists := make([]List, len(s.lists()))
	for i, list := range s.lists() {
		lists[i] = List{Name: list.Name, Criteria: make([]Criterion, len(list.Entries))}
		for k, e := range list.Entries {
			r := s.Criterion(e)
			if i == 0 && r.Check == "" && checks[r.ID] != "" {
				r.SetCheck(checks[r.ID])
			}
			if bar != nil && *bar > 1 && !e.Markup {
				r.Threshold = cmp.Or(r.Threshold, bar)
			}
			lists[i].Criteria[k] = s.criterion(r, "")
			if r.Answer == verdict.Yes || done != nil && done.Words == "true" {
				lists[i].Criteria[k].Mark = MarkClaimed
			}
		}
	}
	return lists
}

// checksByID takes checks from a second list that uses the criteria's ids.
func (s *segment) checksByID() map[string]string {
	checks := map[string]string{}
	for _, list := range s.lists()[min(1, len(s.lists())):] {
		if !list.Places[0].Says.Has(vocab.CheckLabel) || !list.Entries[0].ID.Lettered {
			continue
		}
		for _, e := range list.Entries {
			r := s.Criterion(e)
			checks[r.ID] = cmp.Or(r.Check, r.Text)
		}
	}
	delete(checks, "")
	return checks
}

// response reads what a generator appends after a review. Unless it restates
// the criteria, it has no terms of its own. If it restates no more than those,
// the rest of the earlier terms still holds.
func (s *segment) response(earlier []Part) Part {
	lists := s.lists()
	restates := facts.BestRank(lists) >= facts.Likely && lists[0].Places[0].Says.Has(vocab.Criteria, vocab.Likely)
	if !restates || lists[0].Rank < facts.Sure && s.Has(lists[0].Name, vocab.Response) {
		p := s.begin(RoleProposal)
		p.Kind = KindSprint
		p.Sections = s.sections(newShown())
		return p
	}
	p := s.proposal()
	p.setTerms(s.digester(s.root.Span, s.holes, nil)[0])
	for _, before := range slices.Backward(earlier) {
		if before.Terms == "" {
			continue
		}
		if s.root.Children[0].Level > 1 {
			// The earlier criteria are replaced, so they are terms no longer.
			p.setTerms(terms.Join(digestSections(before), p.digests()))
			p.inherit(condense(before.Sections), before.Scope)
			p.Sections = append(p.Sections, Section{Heading: p.Title, Line: p.Line})
			p.Title = before.Title
		}
		break
	}
	return p
}

func digestSections(p Part) terms.Digests {
	digest := func(b terms.Builder) string {
		b.Text(p.Title)
		for _, section := range p.Sections {
			b.Text(section.Heading)
			b.Text(section.Text)
		}
		return b.Digest()
	}
	return terms.Digests{Now: digest(terms.Builder{}), Former: digest(terms.Builder{Former: true})}
}
