package contract

import "parley/contract/internal/align"

// Align follows criteria from one wording to the next, one to one. It returns,
// for each criterion of after, its index in before, or -1 if it is new.
func Align(before, after []Criterion) []int {
	return align.Rounds(alignItems(before), alignItems(after))
}

// MergesAndSplits pairs the criteria that a one-to-one matching leaves over.
// Origin is that matching, as Align returns it. Into gives, for each criterion
// of before that is gone, the index of the one in after that took it in. From
// gives, for each new criterion of after, the index of the one in before that it
// was split from. All their other entries are -1.
func MergesAndSplits(before, after []Criterion, origin []int) (into, from []int) {
	return align.MergesAndSplits(alignItems(before), alignItems(after), origin)
}

// Attach returns, for each of a reply's items, the indexes of the criteria that
// it speaks of. An item that matches nothing gets none. A graded row is never
// joined to a criterion by its place alone, and covers several only by citing
// their ids. An item marked new is matched by its text alone.
func Attach(criteria, items []Criterion) [][]int {
	return align.Replies(alignItems(criteria), alignItems(items))
}

func alignItems(criteria []Criterion) []align.Item {
	items := make([]align.Item, len(criteria))
	for i := range criteria {
		c := &criteria[i]
		items[i] = align.Item{
			ID: c.ID, Text: c.Text, Group: c.Group, Check: c.Check, Details: c.Details,
			Note: c.Note, Stance: stances[c.Mark],
		}
	}
	return items
}

var stances = map[Mark]align.Stance{
	MarkObject:  align.Objects,
	MarkOK:      align.Approves,
	MarkNew:     align.Requests,
	MarkPass:    align.Passes,
	MarkClaimed: align.Passes,
	MarkFail:    align.DoesNotPass,
	MarkPartial: align.DoesNotPass,
	MarkSkipped: align.DoesNotPass,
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
