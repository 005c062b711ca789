package lint

import (
	"slices"
	"sync"
	"sync/atomic"

	"parley/contract"
)

// breakdown is the nine-field tasks of one file, and how they hang together.
type breakdown struct {
	doc *contract.Document
	// parts gives each task's index in the document, and byLine its own by line.
	parts    []int
	byLine   map[int]int
	refs     []TaskRef
	byUnit   map[string]int
	repeated []bool
	partner  []int
	// cycle numbers, from 1, the cycle that each task is caught in.
	cycle []int

	scored sync.Once
	items  []GateItem
}

// lastBreakdown spares a file of n tasks, each of which is a contract, from
// being studied n times. Documents never change once read.
var lastBreakdown atomic.Pointer[breakdown]

func breakdownOf(doc *contract.Document) *breakdown {
	if b := lastBreakdown.Load(); b != nil && b.doc == doc {
		return b
	}
	b := &breakdown{doc: doc, byLine: map[int]int{}, byUnit: map[string]int{}}
	formal := 0
	for i := range doc.Parts {
		part := &doc.Parts[i]
		if part.Role != contract.RoleProposal || part.Task == nil {
			continue
		}
		if nineField(part) {
			formal++
		}
		ref := TaskRef{Unit: part.Unit, Title: part.Title}
		for _, d := range part.Task.Dependencies {
			ref.DependsOn = append(ref.DependsOn, d.Unit)
		}
		earlier, again := b.byUnit[part.Unit]
		b.byLine[part.Line] = len(b.parts)
		b.byUnit[part.Unit] = len(b.parts)
		b.repeated = append(b.repeated, again && part.Unit != "" && b.refs[earlier].Title != part.Title)
		b.parts = append(b.parts, i)
		b.refs = append(b.refs, ref)
	}
	if 2*formal < len(b.parts) {
		// Mere tickets are no breakdown.
		b = &breakdown{doc: doc}
	}
	b.partner = Pairs(b.refs)
	b.findCycles()
	lastBreakdown.Store(b)
	return b
}

// nineField tells a task of the nine-field form from a ticket that merely has a
// title, a description and criteria.
func nineField(part *contract.Part) bool {
	t, own := part.Task, 0
	for _, value := range [...]string{t.FilePath, t.FunctionSignature, t.TestStrategy, t.TechnicalNotes, t.Estimate} {
		if value != "" {
			own++
		}
	}
	return own >= 3 || TypeOf(part.Title) != "" || t.FunctionSignature != ""
}

// placeTask returns the task's breakdown and its place in it, or nil.
func placeTask(doc *contract.Document, task *contract.Part) (*breakdown, int) {
	b := breakdownOf(doc)
	is := func(i int) bool { return b.refs[i].Unit == task.Unit && b.refs[i].Title == task.Title }
	if i, ok := b.byLine[task.Line]; ok && is(i) {
		return b, i
	}
	if i, ok := b.byUnit[task.Unit]; ok && len(b.refs) > 0 {
		return b, i
	}
	return nil, 0
}

// findCycles is Tarjan's search for strongly connected components.
func (b *breakdown) findCycles() {
	b.cycle = make([]int, len(b.refs))
	low, done := make([]int, len(b.refs)), make([]bool, len(b.refs))
	var stack []int
	var visit func(i int)
	visit = func(i int) {
		stack = append(stack, i)
		depth := len(stack)
		low[i] = depth
		for _, unit := range b.refs[i].DependsOn {
			if k, ok := b.byUnit[unit]; ok && unit != "" {
				if low[k] == 0 {
					visit(k)
				}
				if !done[k] {
					low[i] = min(low[i], low[k])
				}
			}
		}
		if low[i] < depth {
			return
		}
		loops := len(stack) > depth || b.refs[i].Unit != "" && slices.Contains(b.refs[i].DependsOn, b.refs[i].Unit)
		for _, k := range stack[depth-1:] {
			done[k] = true
			if loops {
				b.cycle[k] = i + 1
			}
		}
		stack = stack[:depth-1]
	}
	for i := range b.refs {
		if low[i] == 0 {
			visit(i)
		}
	}
}
