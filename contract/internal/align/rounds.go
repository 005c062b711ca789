package align

import (
	"cmp"
	"slices"

	"parley/contract/internal/part"
)

const (
	// alike is the likeness at which text alone makes two wordings one criterion.
	alike = 0.5
	// borneOut is the likeness at which text confirms an id.
	borneOut = 0.2
)

// pair is a candidate match of an entry of the second list with one of the first.
type pair struct {
	from, to int
	score    float64
}

func bestFirst(pairs []pair) {
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.score, a.score) })
}

// Rounds returns, for each criterion of after, its index in before, or -1.
func Rounds(before, after []part.Criterion) []int {
	m := matching{before: before, after: after, origin: make([]int, len(after)), taken: make([]bool, len(before))}
	for i := range m.origin {
		m.origin[i] = -1
	}
	// Copies of one text are told apart by what else they keep.
	m.identical(func(c *part.Criterion) identity { return identity{c.Text, c.Group, c.Check, c.ID} }, true)
	m.identical(func(c *part.Criterion) identity { return identity{text: c.Text, group: c.Group, check: c.Check} }, false)
	m.identical(func(c *part.Criterion) identity { return identity{text: c.Text, group: c.Group} }, false)
	m.identical(func(c *part.Criterion) identity { return identity{text: Plain(c.Text)} }, false)
	if m.open() {
		m.reworded()
	}
	return m.origin
}

type matching struct {
	before, after []part.Criterion
	origin        []int
	taken         []bool
	matched       int
}

type identity struct{ text, group, check, id string }

func (m *matching) open() bool { return m.matched < min(len(m.before), len(m.after)) }

func (m *matching) join(from, to int) {
	m.origin[from], m.taken[to] = to, true
	m.matched++
}

// identical joins criteria with equal keys, in order or only where they stand.
func (m *matching) identical(key func(*part.Criterion) identity, inPlace bool) {
	if inPlace {
		for i := range min(len(m.before), len(m.after)) {
			if key(&m.before[i]) == key(&m.after[i]) {
				m.join(i, i)
			}
		}
	}
	if !m.open() {
		return
	}
	waiting := make(map[identity][]int, len(m.before)-m.matched)
	for i := range m.before {
		if !m.taken[i] {
			k := key(&m.before[i])
			waiting[k] = append(waiting[k], i)
		}
	}
	for i := range m.after {
		if m.origin[i] >= 0 {
			continue
		}
		if k := key(&m.after[i]); len(waiting[k]) > 0 {
			m.join(i, waiting[k][0])
			waiting[k] = waiting[k][1:]
		}
	}
}

// renumbered reports whether ids are seen to have moved between criteria.
func (m *matching) renumbered() bool {
	for i, from := range m.origin {
		if from >= 0 && m.after[i].ID != m.before[from].ID && !SameID(m.after[i].ID, m.before[from].ID) {
			return true
		}
	}
	return false
}

func (m *matching) reworded() {
	var left []int
	var texts []string
	byLabel := map[label][]int{}
	// place gives each criterion's position among those left.
	place := make([]int, len(m.before)+1)
	for i := range m.before {
		if !m.taken[i] {
			if l := parseLabel(m.before[i].ID); l != (label{}) {
				byLabel[l] = append(byLabel[l], len(left))
			}
			left, texts = append(left, i), append(texts, m.before[i].Text)
		}
		place[i+1] = len(left)
	}
	x, steady := newIndex(texts), !m.renumbered()
	var pairs []pair
	next := 0
	for i := range m.after {
		if m.origin[i] >= 0 {
			next = m.origin[i] + 1
			continue
		}
		c := &m.after[i]
		b, expected := x.bag(c.Text), place[min(next, len(m.before))]
		namesakes := around(byLabel[parseLabel(c.ID)], expected)
		for _, k := range append(x.near(b, expected), namesakes...) {
			hints := hints{sameID: slices.Contains(namesakes, k), steady: steady, inPlace: left[k] == next}
			if score, ok := hints.weigh(x.overlap(b, k), &m.before[left[k]], c); ok {
				pairs = append(pairs, pair{i, left[k], score})
			}
		}
		next++
	}
	bestFirst(pairs)
	for _, p := range pairs {
		if m.origin[p.from] < 0 && !m.taken[p.to] {
			m.join(p.from, p.to)
		}
	}
}

// around returns the few of the sorted positions that are nearest to one.
func around(positions []int, expected int) []int {
	at, _ := slices.BinarySearch(positions, expected)
	return positions[max(at-shortlist, 0):min(at+shortlist, len(positions))]
}

// hints are what speaks for a match beside the text.
type hints struct{ sameID, steady, inPlace bool }

// weigh says whether two wordings may be one criterion, and how likely that is.
// Hints make up for part of what the text lacks, so they never outweigh a
// plainly better text.
func (h hints) weigh(o overlap, was, now *part.Criterion) (score float64, ok bool) {
	likeness, need, help := o.likeness(), alike, 0.0
	if h.inPlace {
		need, help = 0.38, 0.04
	}
	if was.Group == now.Group {
		help += 0.02
	}
	sameCheck := was.Check != "" && was.Check == now.Check
	switch {
	case h.sameID && parseLabel(now.ID).number == "" && len(now.ID) > 2:
		// A name, unlike a number, is not handed on to another criterion.
		ok, help = true, 0.8
	case h.sameID && h.steady && was.Group == now.Group:
		ok = o.words > 0 && (sameCheck || max(o.ofText, o.ofEntry) >= 0.3)
		need, help = borneOut, help+0.2
	case h.sameID || sameCheck:
		need, help = 0.35, help+0.06
	}
	return likeness + help*(1-likeness), ok || likeness >= need
}
