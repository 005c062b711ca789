package spec

import (
	"slices"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/vocab"
)

// These find the items of a spec that has no heading for its features.

// takeStandIn tries what could hold the features, the likeliest first, until there are some.
func (r *reader) takeStandIn() {
	planned := 0
	for _, s := range r.sprints {
		planned += size(s.node)
	}
	// Beside a plan that fills the spec, a few numbered headings are only its preface.
	r.takeFirstOf(slices.DeleteFunc(r.series, func(n *outline.Node) bool { return 3*size(n) < planned }))
	if !r.hasRequirements() {
		r.takeFromPlan()
	}
	r.takeFirstOf(r.scopes)
}

func size(n *outline.Node) int { return n.Span.End - n.Span.Start }

// takeFirstOf reads sections as lists of features until there are some.
func (r *reader) takeFirstOf(sections []*outline.Node) {
	for _, section := range sections {
		if !r.hasRequirements() {
			r.visit(section, place{listing: true})
		}
	}
}

// noteStandIn keeps a section that could hold the features of a spec that has no heading for them.
func (r *reader) noteStandIn(n *outline.Node, at place) {
	if n.Says.Has(vocab.Owned, vocab.Scope, vocab.Changes) {
		r.scopes = append(r.scopes, n)
	}
	const fewest = 3
	numbered := 0
	for _, child := range n.Children {
		coded := child.Kind == outline.Item && strings.Contains(readLabel(r.Vocabulary, child.Text()).id, "-")
		if coded || child.IsHeading() && readLabel(r.Vocabulary, child.Name()).id != "" {
			numbered++
		}
	}
	if numbered >= fewest && !at.setting && at.outsidePlan() {
		r.series = append(r.series, n)
	}
}
