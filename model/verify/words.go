package verify

import (
	"fmt"
	"strings"

	"parley/model"
	"parley/model/check"
)

// About says what asks for the step, and whether its command is new to the person.
func (s Step) About() string {
	const few = 6
	about := "for " + strings.Join(s.For[:min(len(s.For), few)], ", ")
	if len(s.For) > few {
		about += fmt.Sprintf(" and %d more", len(s.For)-few)
	}
	if !s.Agreed {
		about += "; new or changed"
	}
	if s.Here != nil {
		about += "; last took " + s.Here.Took()
	}
	return about
}

// Summary says in a line how a run ended.
func Summary(results []check.Result) string {
	if len(results) == 0 {
		return "nothing was run"
	}
	passed := 0
	for _, r := range results {
		if r.Passed() {
			passed++
		}
	}
	switch first := results[0]; {
	case first.Conflict():
		return "nothing was run: " + first.Tail
	case first.Mode == model.RunBaseline:
		return fmt.Sprintf("%d of %d passed before any work", passed, len(results))
	case first.Mode == model.RunCombined:
		return fmt.Sprintf("%d of %d passed combined with %s", passed, len(results), strings.Join(first.With, ", "))
	}
	return fmt.Sprintf("%d of %d passed", passed, len(results))
}
