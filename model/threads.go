package model

import (
	"slices"

	"parley/contract"
)

// threadSet follows each criterion through the wordings.
type threadSet struct {
	// last is the highest thread given out.
	last Thread
	// departed are the criteria that left the terms, and may yet come back.
	departed []departure
}

type departure struct {
	thread    Thread
	criterion *contract.Criterion
}

func (t *threadSet) next() Thread {
	t.last++
	return t.last
}

// follow gives each criterion of a new wording its thread: that of the same
// criterion before, that of one which left earlier, or a new one.
func (t *threadSet) follow(before *round, criteria []contract.Criterion) []Thread {
	threads := make([]Thread, len(criteria))
	kept := make([]bool, len(before.criteria))
	if len(before.criteria) > 0 {
		for i, from := range contract.Align(before.criteria, criteria) {
			if from >= 0 {
				threads[i] = before.threads[from]
				kept[from] = true
			}
		}
	}
	t.recall(criteria, threads)
	for i := range threads {
		if threads[i] == 0 {
			threads[i] = t.next()
		}
	}
	for i := range kept {
		if !kept[i] {
			t.departed = append(t.departed, departure{before.threads[i], &before.criteria[i]})
		}
	}
	return threads
}

// recallDepth bounds how many departed criteria a new one is compared with, so
// that a long negotiation stays linear.
const recallDepth = 200

// recall gives their old threads to criteria that come back.
func (t *threadSet) recall(criteria []contract.Criterion, threads []Thread) {
	if len(t.departed) == 0 || !slices.Contains(threads, 0) {
		return
	}
	recent := t.departed[max(0, len(t.departed)-recallDepth):]
	var gone, fresh []contract.Criterion
	var positions []int
	for _, d := range recent {
		gone = append(gone, contract.Criterion{Text: d.criterion.Text})
	}
	for i := range criteria {
		if threads[i] == 0 {
			fresh = append(fresh, contract.Criterion{Text: criteria[i].Text})
			positions = append(positions, i)
		}
	}
	for i, from := range contract.Align(gone, fresh) {
		if from >= 0 {
			threads[positions[i]] = recent[from].thread
		}
	}
	t.present(threads)
}

// present takes these threads off the list of those that departed.
func (t *threadSet) present(threads []Thread) {
	at := indexOf(threads)
	t.departed = slices.DeleteFunc(t.departed, func(d departure) bool {
		_, back := at[d.thread]
		return back
	})
}

// resolve finds the criterion that a decision cites, under today's reader.
func (t *threadSet) resolve(rd *round, cited *Cited) Thread {
	if cited == nil {
		return 0
	}
	if rd.cited == nil {
		rd.cited = make(map[Cited]Thread, len(rd.criteria))
		for i, c := range citations(rd.criteria) {
			rd.cited[c] = rd.threads[i]
		}
	}
	if thread := rd.cited[*cited]; thread != 0 {
		return thread
	}
	for _, d := range slices.Backward(t.departed) {
		if d.criterion.ID == cited.ID && d.criterion.Text == cited.Text {
			return d.thread
		}
	}
	if from := contract.Align(rd.criteria, []contract.Criterion{{ID: cited.ID, Text: cited.Text}})[0]; from >= 0 {
		return rd.threads[from]
	}
	return 0
}

// citations names each criterion of a list so that no two names are alike.
func citations(criteria []contract.Criterion) []Cited {
	names := make([]Cited, len(criteria))
	repeats := make(map[Cited]int, len(criteria))
	for i := range criteria {
		name := Cited{ID: criteria[i].ID, Text: criteria[i].Text}
		names[i] = name
		names[i].Repeat = repeats[name]
		repeats[name]++
	}
	return names
}

func indexOf(threads []Thread) map[Thread]int {
	at := make(map[Thread]int, len(threads))
	for i, thread := range threads {
		at[thread] = i
	}
	return at
}
