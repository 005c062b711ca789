package contract

// Align follows criteria from one wording to the next, one to one. It returns,
// for each criterion of after, its index in before, or -1 if it is new.
func Align(before, after []Criterion) []int {
	panic("unbuilt")
}

// Attach returns, for each of a reply's items, the indexes of the criteria that
// it speaks of. An item that matches nothing gets none.
func Attach(criteria, items []Criterion) [][]int {
	panic("unbuilt")
}

// Run is a stretch of text that a rewording kept, removed or added.
type Run struct {
	Text    string
	Removed bool
	Added   bool
}

// WordChanges compares two wordings word by word.
func WordChanges(before, after string) []Run {
	panic("unbuilt")
}
