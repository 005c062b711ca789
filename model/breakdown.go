package model

import (
	"cmp"
	"slices"

	"parley/contract/lint"
)

// Breakdown is the tasks of one file.
type Breakdown struct {
	Path string
	// Tasks are in dependency order, and otherwise as in the file.
	Tasks []BreakdownTask
	// CriticalPath holds the units of the chain of dependencies that takes
	// longest, first to last, and CriticalHours its length.
	CriticalPath  []string
	CriticalHours float64
	// Hours is the sum of all estimates. Dropped tasks count toward neither.
	Hours float64
}

// Readiness says whether a task can be started.
type Readiness string

// A task is done once it has passed, or was accepted or dropped. It is ready
// when all that it depends on is done; that says nothing of its approval.
const (
	TaskReady   Readiness = "ready"
	TaskBlocked Readiness = "blocked"
	TaskDone    Readiness = "done"
)

// BreakdownTask is one task in its place.
type BreakdownTask struct {
	// Summary points into the slice that Breakdowns was given.
	*Summary
	Type lint.TaskType
	// Pair is the unit of its test task, or of the task that it tests, or "".
	Pair      string
	Readiness Readiness
	// BlockedBy holds the units it waits for, unknown ones included.
	BlockedBy []string
	// Depth counts the tasks in the longest chain that leads to it.
	Depth    int
	Critical bool
}

// Breakdowns gathers the task contracts by file, in order of first appearance.
// Tasks whose file has moved on to other work stand apart from its present ones.
func Breakdowns(contracts []Summary) []Breakdown {
	type file struct {
		path string
		past bool
	}
	var all []Breakdown
	place := map[file]int{}
	for i := range contracts {
		s := &contracts[i]
		if s.Task == nil {
			continue
		}
		key := file{s.Proposal, s.Archived || s.Earlier && !slices.Contains(s.Files, s.Proposal)}
		if _, ok := place[key]; !ok {
			place[key] = len(all)
			all = append(all, Breakdown{Path: s.Proposal})
		}
		b := &all[place[key]]
		b.Tasks = append(b.Tasks, BreakdownTask{Summary: s, Type: lint.TypeOf(s.Title)})
	}
	for i := range all {
		b := &all[i]
		slices.SortStableFunc(b.Tasks, func(x, y BreakdownTask) int { return x.Task.Position - y.Task.Position })
		b.pair()
		b.order()
		b.markReadiness()
		b.measure()
	}
	return all
}

func (b *Breakdown) byUnit() map[string]int {
	index := make(map[string]int, len(b.Tasks))
	for i, t := range b.Tasks {
		index[t.Task.Unit] = i
	}
	return index
}

func (b *Breakdown) pair() {
	refs := make([]lint.TaskRef, len(b.Tasks))
	for i, t := range b.Tasks {
		refs[i] = lint.TaskRef{Unit: t.Task.Unit, Title: t.Title, DependsOn: t.Task.DependsOn}
	}
	for i, partner := range lint.Pairs(refs) {
		if partner >= 0 {
			b.Tasks[i].Pair = refs[partner].Unit
		}
	}
}

// order puts each task after those it depends on. A cycle is cut where it closes.
func (b *Breakdown) order() {
	index, seen := b.byUnit(), make([]bool, len(b.Tasks))
	ordered := make([]BreakdownTask, 0, len(b.Tasks))
	var visit func(i int)
	visit = func(i int) {
		if seen[i] {
			return
		}
		seen[i] = true
		for _, unit := range b.Tasks[i].Task.DependsOn {
			if k, ok := index[unit]; ok {
				visit(k)
			}
		}
		ordered = append(ordered, b.Tasks[i])
	}
	for i := range b.Tasks {
		visit(i)
	}
	b.Tasks = ordered
}

func (t *BreakdownTask) finished() bool {
	return t.State == StatePassed || t.State == StateAccepted || t.State == StateDropped
}

func (b *Breakdown) markReadiness() {
	index := b.byUnit()
	for i := range b.Tasks {
		t := &b.Tasks[i]
		if t.finished() {
			t.Readiness = TaskDone
			continue
		}
		t.Readiness = TaskReady
		for _, unit := range t.Task.DependsOn {
			if k, ok := index[unit]; !ok || !b.Tasks[k].finished() {
				t.Readiness = TaskBlocked
				t.BlockedBy = append(t.BlockedBy, unit)
			}
		}
	}
}

// measure finds the longest chain: by hours, and by length where they are equal.
func (b *Breakdown) measure() {
	index := b.byUnit()
	finish, via := make([]float64, len(b.Tasks)), make([]int, len(b.Tasks))
	longer := func(i, than int) bool {
		return than < 0 || cmp.Or(cmp.Compare(finish[i], finish[than]), b.Tasks[i].Depth-b.Tasks[than].Depth) > 0
	}
	last := -1
	for i := range b.Tasks {
		t := &b.Tasks[i]
		via[i] = -1
		for _, unit := range t.Task.DependsOn {
			if k, ok := index[unit]; ok && k < i {
				t.Depth = max(t.Depth, b.Tasks[k].Depth+1)
				if longer(k, via[i]) {
					via[i] = k
					finish[i] = finish[k]
				}
			}
		}
		if t.State != StateDropped {
			finish[i] += t.Task.Hours
			b.Hours += t.Task.Hours
			if longer(i, last) {
				last = i
				b.CriticalHours = finish[i]
			}
		}
	}
	for i := last; i >= 0; i = via[i] {
		if t := &b.Tasks[i]; t.State != StateDropped {
			t.Critical = true
			b.CriticalPath = append(b.CriticalPath, t.Task.Unit)
		}
	}
	slices.Reverse(b.CriticalPath)
}
