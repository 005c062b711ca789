package verify

import (
	"fmt"
	"slices"
	"strings"

	"parley/model"
	"parley/model/check"
)

// About says what asks for the step, and whether its command is new to the person.
func (s Step) About() string {
	about := s.Purpose()
	if !s.Agreed {
		about += "; new or changed"
	}
	if s.Here != nil {
		about += "; last took " + s.Here.Took()
	}
	return about
}

// Holds reports whether a run bore the work out: every command passed or, on
// the base commit, ran and failed.
func Holds(results []check.Result) bool {
	return !slices.ContainsFunc(results, func(r check.Result) bool {
		return r.NotRun || r.Passed() == (r.Mode == model.RunBaseline)
	})
}

// Summary says in a line how a run ended.
func Summary(results []check.Result) string {
	if len(results) == 0 {
		return "nothing was run"
	}
	passed, notRun := 0, 0
	for _, r := range results {
		if r.Passed() {
			passed++
		}
		if r.NotRun {
			notRun++
		}
	}
	switch first := results[0]; {
	case first.Conflict():
		return "nothing was run: " + first.Tail
	case notRun > 0:
		return fmt.Sprintf("%d of %d could not run; %s", notRun, len(results), check.SetupAdvice)
	case first.Mode == model.RunBaseline:
		return fmt.Sprintf("%d of %d passed before any work", passed, len(results))
	case first.Mode == model.RunCombined:
		return fmt.Sprintf("%d of %d passed combined with %s", passed, len(results), strings.Join(first.With, ", "))
	}
	return fmt.Sprintf("%d of %d passed", passed, len(results))
}

// Warning says whose commands these are, and where and for how long they will run.
func (p *Plan) Warning() string {
	var where string
	switch p.Mode {
	case model.RunHere:
		where = "in " + p.ws.Project()
	case model.RunBaseline:
		where = "in a temporary worktree of the base commit (" + p.base.Describe() + ")"
	case model.RunCombined:
		where = "in a temporary worktree of the code on disk, merged with " + strings.Join(p.With, ", ")
	}
	limit := p.Timeout.String()
	if strings.HasSuffix(limit, "m0s") {
		limit = strings.TrimSuffix(limit, "0s")
	}
	source := "the agents' files"
	if p.Steps[0].Setup {
		source = "the config and " + source
	}
	const format = "These commands come from %s. They will run as you, for at most %s each, %s."
	return fmt.Sprintf(format, source, limit, where)
}
