package align

import (
	"slices"
)

// alike is the likeness at which wording alone makes two texts one criterion.
const alike = 0.5

// Rounds returns, for each criterion of after, its index in before, or -1.
func Rounds(before, after []Item) []int {
	r := revision{before: before, after: after, origin: make([]int, len(after)), taken: make([]bool, len(before))}
	for i := range after {
		r.origin[i] = -1
		if i < len(before) && fullKey(&before[i]) == fullKey(&after[i]) {
			r.join(i, i)
		}
	}
	// Copies of one text are told apart by what else they keep.
	r.joinEqual(fullKey)
	r.joinEqual(func(c *Item) key { return key{text: c.Text, group: c.Group, check: c.Check} })
	r.joinEqual(func(c *Item) key { return key{text: c.Text, group: c.Group} })
	r.joinEqual(func(c *Item) key { return key{text: Plain(c.Text)} })
	if !r.done() {
		r.joinReworded()
	}
	return r.origin
}

// revision is the matching of two wordings of a list.
type revision struct {
	before, after []Item
	origin        []int
	taken         []bool
	matched       int
}

type key struct{ text, group, check, id string }

func fullKey(c *Item) key { return key{c.Text, c.Group, c.Check, c.ID} }

func (r *revision) done() bool { return r.matched == min(len(r.before), len(r.after)) }

func (r *revision) join(from, to int) {
	r.origin[from] = to
	r.taken[to] = true
	r.matched++
}

// joinEqual joins criteria with equal keys, in order.
func (r *revision) joinEqual(keyOf func(*Item) key) {
	if r.done() {
		return
	}
	waiting := make(map[key][]int, len(r.before)-r.matched)
	for i := range r.before {
		if !r.taken[i] {
			k := keyOf(&r.before[i])
			waiting[k] = append(waiting[k], i)
		}
	}
	for i := range r.after {
		if r.origin[i] >= 0 {
			continue
		}
		if k := keyOf(&r.after[i]); len(waiting[k]) > 0 {
			r.join(i, waiting[k][0])
			waiting[k] = waiting[k][1:]
		}
	}
}

// joinReworded matches what is left as one assignment.
func (r *revision) joinReworded() {
	links := r.links()
	markOrder(links, len(r.after), len(r.before))
	idsKept, checkUses := r.idsKept(), map[string]int{}
	for i := range r.before {
		checkUses[r.before[i].Check]++
	}
	for i := range links {
		if l := &links[i]; r.origin[l.from] < 0 {
			was, now := &r.before[l.to], &r.after[l.from]
			sameCheck := was.Check != "" && was.Check == now.Check && checkUses[was.Check] == 1
			l.score = rewordingScore(l, was, now, idsKept, sameCheck)
		}
	}
	for _, pick := range assign(links, len(r.after), len(r.before)) {
		if pick != nil {
			r.join(pick.from, pick.to)
		}
	}
}

// shortList is the length up to which all of a list is indexed, to learn which
// words are common in it. Of a longer one only the unmatched criteria are.
const shortList = 200

// links returns the matches so far, and the candidates for the other criteria.
func (r *revision) links() []link {
	texts := make([]string, len(r.before))
	byLabel, byCheck := map[label][]int{}, map[string][]int{}
	for i := range r.before {
		c := &r.before[i]
		if !r.taken[i] || len(r.before) <= shortList {
			texts[i] = c.Text
		}
		if !r.taken[i] && c.ID != "" {
			l := parseLabel(c.ID)
			byLabel[l] = append(byLabel[l], i)
		}
		if !r.taken[i] && c.Check != "" {
			byCheck[c.Check] = append(byCheck[c.Check], i)
		}
	}
	x := newIndex(texts)
	links := make([]link, 0, len(r.after)+(shortlist+1)*(len(r.after)-r.matched))
	expected := 0
	for i := range r.after {
		if to := r.origin[i]; to >= 0 {
			links = append(links, link{from: i, to: to, likeness: 1})
			expected = to + 1
			continue
		}
		c := &r.after[i]
		b := x.bag(c.Text)
		others := slices.Concat(around(byLabel[parseLabel(c.ID)], expected), around(byCheck[c.Check], expected))
		for _, to := range x.candidates(b, expected, others) {
			if !r.taken[to] {
				links = append(links, x.link(i, b, to))
			}
		}
		expected++
	}
	return links
}

// idsKept reports whether every criterion matched so far has kept its id.
func (r *revision) idsKept() bool {
	for i, from := range r.origin {
		if from >= 0 && r.after[i].ID != r.before[from].ID && !SameID(r.after[i].ID, r.before[from].ID) {
			return false
		}
	}
	return true
}

// rewordingScore says how likely two wordings are to be one criterion. An id, a
// check or a place makes up for part of what the wording lacks, never for all.
func rewordingScore(l *link, was, now *Item, idsKept, sameCheck bool) float64 {
	sameID, sameGroup := SameID(was.ID, now.ID), was.Group == now.Group
	if sameID && isName(now.ID) {
		// A name, unlike a number, is not handed on to another criterion.
		return raised(l.likeness, 0.8)
	}
	keepsID := sameID && idsKept && sameGroup
	help := 0.02 * float64(l.order)
	if sameGroup {
		help += 0.02
	}
	if keepsID {
		help += 0.15
	}
	if sameCheck {
		help += 0.2
	}
	var same bool
	switch {
	case l.likeness >= alike, sameCheck && l.words > 0:
		return raised(l.likeness, help)
	case keepsID || l.order == enclosed:
		same = l.telling >= 2 && l.likeness >= 0.12 || max(l.ofText, l.ofEntry) >= 0.3
	case sameID || l.order >= inOrder:
		same = l.likeness >= 0.35 || l.telling >= 3 && l.likeness >= 0.25
	}
	if !same || otherLiterals(was.Text, now.Text) {
		return 0
	}
	return raised(l.likeness, help)
}

// otherLiterals reports whether both texts quote something, and nothing that
// either quotes is in the other.
func otherLiterals(a, b string) bool {
	quotesOnlyItsOwn := func(text, other string) bool {
		quotes, words := quotations(text), Words(other)
		inOther := func(word string) bool { return slices.Contains(words, word) }
		return len(quotes) > 0 && !slices.ContainsFunc(quotes, func(quote string) bool {
			return slices.ContainsFunc(Words(quote), inOther)
		})
	}
	return quotesOnlyItsOwn(a, b) && quotesOnlyItsOwn(b, a)
}
