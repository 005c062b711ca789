package report

import (
	"parley/contract/spec"
	"parley/model"
)

// spec writes which of the spec's items the contract delivered, and which it did not.
func (s story) spec() {
	served := s.c.Served
	if served == nil {
		return
	}
	var lines []line
	add := func(item *spec.Item, standing line) {
		lines = append(lines, dashed(prose(plain, item.Label()), standing))
	}
	for _, item := range served.Covered {
		if progress := s.c.ProgressOf(item.Key()); progress.Delivered() && s.c.State != model.StateDropped {
			add(item, say(good, "delivered"))
		} else {
			add(item, say(faint, "in the terms, not delivered"))
		}
	}
	for _, item := range served.Missing {
		add(item, say(warn, "planned for this sprint, and left out"))
	}
	for _, item := range served.Against {
		add(item, say(warn, "a non-goal, which the terms seem to build"))
	}
	s.section("Items of the spec", lines)
}
