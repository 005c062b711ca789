package model

import (
	"slices"

	"parley/contract"
)

// retiree is a criterion that left the terms.
type retiree struct {
	thread    Thread
	criterion *contract.Criterion
}

// follow gives each criterion of a new wording its thread: that of the same
// criterion before, that of one which left earlier, or a new one. Known, if
// not nil, is the answer already.
func (r *replay) follow(before *round, criteria []contract.Criterion, known []Thread) []Thread {
	if known != nil {
		return known
	}
	threads := make([]Thread, len(criteria))
	kept := make([]bool, len(before.criteria))
	if len(before.criteria) > 0 {
		for i, from := range contract.Align(before.criteria, criteria) {
			if from >= 0 {
				threads[i], kept[from] = before.threads[from], true
			}
		}
	}
	r.recall(criteria, threads)
	for i := range threads {
		if threads[i] == 0 {
			r.threads++
			threads[i] = r.threads
		}
	}
	for i := range kept {
		if !kept[i] {
			r.retired = append(r.retired, retiree{before.threads[i], &before.criteria[i]})
		}
	}
	return threads
}

// recallDepth bounds how many departed criteria a new one is compared with, so
// that a long negotiation stays linear.
const recallDepth = 200

// recall gives their old threads to criteria that come back.
func (r *replay) recall(criteria []contract.Criterion, threads []Thread) {
	if len(r.retired) == 0 || !slices.Contains(threads, 0) {
		return
	}
	recent := r.retired[max(0, len(r.retired)-recallDepth):]
	var gone, fresh []contract.Criterion
	var at []int
	for _, x := range recent {
		gone = append(gone, contract.Criterion{Text: x.criterion.Text})
	}
	for i := range criteria {
		if threads[i] == 0 {
			fresh, at = append(fresh, contract.Criterion{Text: criteria[i].Text}), append(at, i)
		}
	}
	for i, from := range contract.Align(gone, fresh) {
		if from >= 0 {
			threads[at[i]], recent[from].thread = recent[from].thread, 0
		}
	}
	r.retired = slices.DeleteFunc(r.retired, func(x retiree) bool { return x.thread == 0 })
}

// resolve finds the criterion that a decision cites, under today's reader.
func (r *replay) resolve(d *round, cited *Cited) Thread {
	if cited == nil {
		return 0
	}
	if d.cited == nil {
		d.cited = make(map[Cited]Thread, len(d.criteria))
		for i, c := range citations(d.criteria) {
			d.cited[c] = d.threads[i]
		}
	}
	if thread := d.cited[*cited]; thread != 0 {
		return thread
	}
	for _, x := range slices.Backward(r.retired) {
		if x.criterion.ID == cited.ID && x.criterion.Text == cited.Text {
			return x.thread
		}
	}
	if from := contract.Align(d.criteria, []contract.Criterion{{ID: cited.ID, Text: cited.Text}})[0]; from >= 0 {
		return d.threads[from]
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

// fullestGrade returns the grade with the most rows, or nil.
func (r *replay) fullestGrade() *contract.Part {
	var fullest *contract.Part
	for _, e := range r.in.Journal.Events {
		for _, p := range r.partsSeen(e) {
			if p.Role == contract.RoleGrade && len(p.Criteria) > 0 && (fullest == nil || len(p.Criteria) > len(fullest.Criteria)) {
				fullest = p
			}
		}
	}
	return fullest
}

// withChosenList takes as the criteria the list that the person chose, else
// the one that the grade follows, else the reader's own choice.
func (r *replay) withChosenList(p *contract.Part) *contract.Part {
	if len(p.Rivals) == 0 {
		return p
	}
	name, chosen := r.in.Config.Criteria[r.in.ID]
	if !chosen && r.guide != nil {
		// A rival must be followed clearly, not just a little better.
		best := max(overlap(p.Criteria, r.guide.Criteria)+0.1, 0.5)
		for _, rival := range p.Rivals {
			if share := overlap(rival.Criteria, r.guide.Criteria); share > best {
				name, best = rival.Name, share
			}
		}
	}
	if name == "" || name == p.List {
		return p
	}
	swapped := p.WithList(name)
	return &swapped
}

// overlap is the share of criteria and rows that find each other, from 0 to 1.
func overlap(criteria, rows []contract.Criterion) float64 {
	graded, placed := map[int]bool{}, 0
	for _, hits := range contract.Attach(criteria, rows) {
		placed += min(len(hits), 1)
		for _, i := range hits {
			graded[i] = true
		}
	}
	return float64(len(graded)+placed) / float64(len(criteria)+len(rows))
}
