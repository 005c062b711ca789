package agenttext

import (
	"fmt"
	"strings"

	"parley/contract/english"
	"parley/contract/spec"
	"parley/model"
	"parley/model/sanitize"
)

// What an agent is told of the spec and the person's past rulings is bounded by these.
const (
	mostUncovered = 20
	longestItem   = 600
	longestReason = 200
)

// spec tells the evaluator what to set the terms against.
func (b *briefing) spec() {
	served := b.c.Served
	if served == nil {
		return
	}
	var items, nonGoals []string
	add := func(all []*spec.Item, standing string) {
		for _, item := range all {
			head := fmt.Sprintf("%s (%s; line %d)", item.Label(), standing, item.Line)
			items = append(items, head+"\n"+english.Clip(item.Body, longestItem))
		}
	}
	add(served.Missing, "planned for this sprint, and NOT in the terms")
	add(served.Covered, "covered")
	add(served.Suggested, "perhaps covered: the terms do not cite it")
	for i := range served.Spec.Items {
		if item := &served.Spec.Items[i]; item.Kind == spec.NonGoal {
			nonGoals = append(nonGoals, item.Label())
		}
	}
	path := served.Spec.Path
	b.once("This sprint's items in "+path+", to check the terms against", "", capped(items, path))
	b.once("The spec's non-goals, which the terms must not build", "", capped(nonGoals, path))
}

// UncoveredTitle heads what Uncovered returns.
const UncoveredTitle = "Still uncovered in the spec; cite what you build, as in `covers: F3`"

// Uncovered lists the first of the items that no contract covers. The coverage may be nil.
func Uncovered(coverage *model.Coverage) []string {
	if coverage == nil {
		return nil
	}
	var lines []string
	items := coverage.At(model.Uncovered)
	for _, item := range items[:min(len(items), mostUncovered)] {
		line := item.Label()
		if len(item.Planned) > 0 {
			line += " (planned for " + strings.Join(item.Planned, ", ") + ")"
		}
		lines = append(lines, sanitize.Line(line))
	}
	if rest := len(items) - mostUncovered; rest > 0 {
		lines = append(lines, fmt.Sprintf("and %d more: see `parley coverage`", rest))
	}
	return lines
}

// StandardsTitle heads what Standards returns.
const StandardsTitle = "The person's standards, which every contract must meet"

// Standards words the person's standards.
func Standards(all []spec.Standard) []string {
	var items []string
	for _, standard := range all {
		items = append(items, standard.String())
	}
	return capped(items, spec.StandardsFile)
}

// overrulings gives each case one line.
func overrulings(all []model.Ruling) []string {
	brief := func(text string) string { return english.Clip(strings.Join(strings.Fields(text), " "), longestReason) }
	var items []string
	for _, r := range all {
		items = append(items, fmt.Sprintf("%s | the evaluator: %s | the person: %s",
			brief(r.Subject()), brief(r.Evaluator.String()), brief(r.Person.String())))
	}
	return items
}
