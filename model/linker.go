package model

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/english"
	"parley/contract/lint"
	"parley/contract/spec"
)

// linker sets one contract against its spec.
type linker struct {
	*Contract
	spec     *spec.Spec
	findings []lint.Finding
}

// fillSpec links the terms to the spec, and returns what there is to warn of.
func (r *replay) fillSpec(c *Contract) []lint.Finding {
	// With no proposal, the replies give the criteria, and the spec's plan is all the terms there are.
	terms := &contract.Part{Title: c.Title, Criteria: c.latest().criteria}
	if proposal := c.latest().proposal; proposal != nil {
		terms = ownTerms(proposal)
	}
	l := linker{Contract: c}
	if r.in.Spec != nil {
		c.SpecFile, l.spec = r.in.Spec(c.Proposal, terms.Spec)
	}
	if l.spec == nil {
		return nil
	}
	c.Served = &Served{Spec: l.spec}
	match := l.spec.Match(terms, c.ID)
	switch {
	case c.isPartOfSpec():
		match = spec.Match{Step: match.Step}
	case c.Proposal == "", c.Proposal == c.SpecFile.Path:
		match = spec.Match{Step: match.Step, Links: match.Links}
	case match.Strays && c.FirstSight.Built:
		// A harness that starts again from Sprint 1 leaves finished contracts under a plan that is not theirs.
		match.Missing = nil
	}
	c.Step = strings.Clone(match.Step)
	for _, found := range match.Links {
		l.add(l.spec.Items[found.Item].Key(), found.Criterion, found.By)
	}
	corrected := l.applyCorrections(r.ledger.links)
	l.findChanges(r.ledger.links)
	l.sortItems()
	l.findMissing(match.Missing, corrected)
	l.findExtras(match)
	return l.findings
}

// isPartOfSpec reports whether a contract is only a piece of the spec that nobody has taken up:
// a sprint that stands in it, or one of the pages that it was cut into, in a folder of its name.
func (c *Contract) isPartOfSpec() bool {
	if len(c.Files) != 1 || c.Decided {
		return false
	}
	pages := strings.TrimSuffix(c.SpecFile.Path, path.Ext(c.SpecFile.Path))
	return c.Files[0] == c.SpecFile.Path || path.Dir(c.Files[0]) == pages
}

// ownTerms leaves out the text that a proposal shares with the other contracts of its file,
// which may be the whole spec.
func ownTerms(proposal *Source) *contract.Part {
	own := *proposal.Part
	if own.Unit == "" {
		return &own
	}
	last := own.Line + strings.Count(proposal.Document.Text[own.Span.Start:own.Span.End], "\n")
	own.Sections = slices.DeleteFunc(slices.Clone(own.Sections), func(s contract.Section) bool {
		return s.Line < own.Line || s.Line > last
	})
	return &own
}

func (l *linker) add(item string, position int, by spec.By) {
	link := Link{Item: strings.Clone(item), By: by}
	if position >= 0 {
		link.Criterion, link.Thread = l.criterionAt(position)
		link.Mark = l.Results()[position].Mark
	}
	l.Links = append(l.Links, link)
}

func (l *linker) criterionAt(position int) (string, Thread) {
	now := l.latest()
	return cmp.Or(strings.Clone(now.criteria[position].ID), fmt.Sprint("#", position+1)), now.threads[position]
}

// applyCorrections makes and removes the person's links, and returns the items that they concern.
func (l *linker) applyCorrections(decisions []*Decided) map[string]bool {
	corrected := map[string]bool{}
	for _, d := range decisions {
		key := d.Item.Key
		corrected[key] = true
		l.Links = slices.DeleteFunc(l.Links, func(link Link) bool {
			replaced := link.Thread == d.Thread || !link.Counts()
			return link.Item == key && (d.Unlinks || replaced)
		})
		position := l.Position(d.Thread) - 1
		criterionGone := d.Criterion != nil && position < 0
		if !d.Unlinks && !criterionGone && l.spec.Item(key) != nil {
			l.add(key, position, spec.ByPerson)
		}
	}
	return corrected
}

// findChanges compares each item with what it said when the person last approved or linked it.
func (l *linker) findChanges(decisions []*Decided) {
	if l.Signed == nil {
		return
	}
	seen := slices.Clone(l.Signed.Covers)
	for _, d := range decisions {
		if !d.Time.Before(l.Signed.Time) {
			seen = slices.DeleteFunc(seen, func(ref ItemRef) bool { return ref.Key == d.Item.Key })
			if !d.Unlinks {
				seen = append(seen, *d.Item)
			}
		}
	}
	for _, ref := range seen {
		switch item := l.spec.Item(ref.Key); {
		case item == nil:
			l.warn(lint.SpecChanged, l.spec.Path, 0, "%s left the spec after the approval", quoted(ref.Label))
		case RefTo(item).Wording != ref.Wording:
			l.warn(lint.SpecChanged, l.spec.Path, item.Line, "%s was reworded after the approval", quoted(item.Label()))
			for i := range l.Links {
				l.Links[i].Changed = l.Links[i].Changed || l.Links[i].Item == ref.Key
			}
		}
	}
}

func (l *linker) sortItems() {
	counts := map[*spec.Item]bool{}
	for _, link := range l.Links {
		item := l.spec.Item(link.Item)
		counts[item] = counts[item] || link.Counts()
	}
	for i := range l.spec.Items {
		switch covered, linked := counts[&l.spec.Items[i]]; {
		case covered:
			l.Served.Covered = append(l.Served.Covered, &l.spec.Items[i])
		case linked:
			l.Served.Suggested = append(l.Served.Suggested, &l.spec.Items[i])
		}
	}
}

func (l *linker) findMissing(missing []int, corrected map[string]bool) {
	for _, i := range missing {
		item := &l.spec.Items[i]
		if slices.Contains(l.Served.Covered, item) {
			continue
		}
		l.Served.Missing = append(l.Served.Missing, item)
		l.LeftOut = append(l.LeftOut, strings.Clone(item.Key()))
		// The person who removed a link knows that the item is not covered.
		if !corrected[item.Key()] {
			const format = "the spec plans %s for this sprint (%s:%d), and the terms leave it out"
			proposal := l.latest().proposal
			l.warn(lint.PlannedNotCovered, proposal.Path, proposal.Part.Line, format,
				quoted(item.Label()), l.spec.Path, item.Line)
		}
	}
}

func (l *linker) findExtras(match spec.Match) {
	now := l.latest()
	note := func(position int, nonGoal string) {
		const longest = 200
		extra := Extra{Text: strings.Clone(english.Clip(now.criteria[position].Text, longest)), NonGoal: nonGoal}
		extra.Criterion, extra.Thread = l.criterionAt(position)
		l.Extras = append(l.Extras, extra)
	}
	for _, found := range match.Against {
		item, criterion := &l.spec.Items[found.Item], &now.criteria[found.Criterion]
		const format = "%s seems to build %s, which the spec rules out (%s:%d)"
		l.warn(lint.AgainstNonGoal, now.proposal.Path, criterion.Line, format,
			Label(criterion), quoted(item.Label()), l.spec.Path, item.Line)
		l.findings[len(l.findings)-1].Thread = now.threads[found.Criterion]
		if !slices.Contains(l.Served.Against, item) {
			l.Served.Against = append(l.Served.Against, item)
		}
		note(found.Criterion, strings.Clone(item.Key()))
	}
	for _, position := range match.Unasked {
		linked := func(link Link) bool { return link.Thread == now.threads[position] }
		if !slices.ContainsFunc(l.Links, linked) {
			note(position, "")
		}
	}
}

func (l *linker) warn(rule lint.Rule, file string, line int, format string, args ...any) {
	l.findings = append(l.findings, lint.New(rule, file, line, fmt.Sprintf(format, args...)))
}
