package lint

import (
	"parley/contract"
)

// MatchSteps returns, for each step of a progress report, the index of the
// subtask that it reports on, or -1.
func MatchSteps(subtasks []contract.Subtask, steps []contract.Step) []int {
	planned := make([]contract.Criterion, len(subtasks))
	for i, s := range subtasks {
		planned[i] = contract.Criterion{ID: s.ID, Text: s.Text}
	}
	reported := make([]contract.Criterion, len(steps))
	for i, s := range steps {
		reported[i] = contract.Criterion{ID: s.ID, Text: s.Text}
	}
	matches := make([]int, len(steps))
	for i, found := range contract.Attach(planned, reported) {
		matches[i] = -1
		if len(found) == 1 {
			matches[i] = found[0]
		}
	}
	return matches
}
