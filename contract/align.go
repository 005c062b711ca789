package contract

import "parley/contract/internal/align"

// Align follows criteria from one wording to the next, one to one. It returns,
// for each criterion of after, its index in before, or -1 if it is new.
func Align(before, after []Criterion) []int {
	return align.Rounds(before, after)
}

// Attach returns, for each of a reply's items, the indexes of the criteria that
// it speaks of. An item that matches nothing gets none. A graded row is
// never forced onto a criterion, and covers several only by citing their ids.
// An item marked new is matched by its text alone.
func Attach(criteria, items []Criterion) [][]int {
	return align.Replies(criteria, items)
}

// Run is a stretch of text that a rewording kept, removed or added.
type Run struct {
	Text    string
	Removed bool
	Added   bool
}

// WordChanges compares two wordings word by word.
func WordChanges(before, after string) []Run {
	changes := align.Changes(before, after)
	runs := make([]Run, len(changes))
	for i, change := range changes {
		runs[i] = Run(change)
	}
	return runs
}
