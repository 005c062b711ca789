package align

import (
	"cmp"
	"slices"
	"strings"

	"parley/contract/internal/part"
)

// ahead reports whether one likeness is clearly above another. The higher both
// are, the more the little that sets them apart counts.
func ahead(score, other float64) bool { return score-other > min(0.08, 0.12*(1-other)) }

// Replies returns, for each of a reply's items, the criteria that it speaks of.
func Replies(criteria, items []part.Criterion) [][]int {
	a := attacher{criteria: criteria, items: items, found: make([][]int, len(items)), moved: map[int]bool{}}
	if len(criteria) == 0 {
		return a.found
	}
	var open []int
	for i := range items {
		if a.copied(i) {
			a.found[i] = []int{i}
		} else {
			open = append(open, i)
		}
	}
	if len(open) > 0 {
		a.roster = newRoster(criteria)
		a.resolve(open)
	}
	return a.found
}

type attacher struct {
	criteria, items []part.Criterion
	found           [][]int
	roster          *roster
	// The rest is built on first use: rows that give only ids need none of it.
	index   *index
	byText  map[string][]int
	repeats map[string][]int
	groups  map[grouped][]int
	// guesses are graded rows that only a likeness of text ties to a criterion,
	// and unproven those that only an id does, although they have text.
	guesses, unproven []pair
	// confirmed and refuted count the ids that the text bore out, or did not.
	confirmed, refuted int
	// named are the points that only an id ties to their criteria, and moved the
	// criteria that the reply knows by another id.
	named []int
	moved map[int]bool
}

// copied is the usual case: the item repeats the criterion in the same place.
func (a *attacher) copied(i int) bool {
	if i >= len(a.criteria) {
		return false
	}
	c, item := &a.criteria[i], &a.items[i]
	if item.Text == "" || item.Text != c.Text || item.ID != c.ID || item.Group != c.Group && item.ID == "" {
		return false
	}
	a.confirmed++
	return true
}

func graded(mark part.Mark) bool {
	switch mark {
	case part.MarkPass, part.MarkFail, part.MarkPartial, part.MarkSkipped, part.MarkClaimed:
		return true
	default:
		return false
	}
}

func (a *attacher) resolve(open []int) {
	for _, i := range open {
		a.place(i)
	}
	a.settle()
}

func (a *attacher) place(i int) {
	item := &a.items[i]
	var cited [][]int
	if item.Mark != part.MarkNew {
		cited = a.cited(item)
	}
	switch {
	case len(cited) > 1 || len(cited) == 1 && (item.Text == "" || SameID(item.Text, item.ID) || item.ID == ""):
		for _, candidates := range cited {
			a.found[i] = append(a.found[i], a.choose(i, candidates)...)
		}
	case item.Text != "":
		a.byWording(i, slices.Concat(cited...))
	}
	if a.found[i] == nil && !graded(item.Mark) {
		a.found[i] = a.spokenOf(i)
	}
	if head, _, labelled := strings.Cut(item.Note, ":"); labelled && len(head) < 40 && len(cited) == 1 && item.Text == "" && !graded(item.Mark) {
		// The point opens with a list, as in "Criteria 1, 3 and 4: fine".
		if named := a.roster.named(head); len(a.found[i]) == 1 && len(named) > 1 && named[0] == a.found[i][0] {
			a.found[i] = named
		}
	}
	slices.Sort(a.found[i])
	a.found[i] = slices.Compact(a.found[i])
}

// cited returns the candidates for each id that the item gives, be it in the
// place of its text.
func (a *attacher) cited(item *part.Criterion) [][]int {
	// "Step 2" may count the steps of anything, so it names no place in a list without ids.
	if a.roster.unlabelled && graded(item.Mark) && strings.HasPrefix(lower(cmp.Or(item.ID, item.Text)), "step") {
		return nil
	}
	if item.ID != "" {
		return a.roster.cited(item.ID)
	}
	if found := a.roster.find(parseLabel(item.Text)); found != nil {
		return [][]int{found}
	}
	return nil
}

// settle gives each doubtful graded row its criterion, unless a surer row has
// it. An unproven id stands only in a reply whose other ids hold.
func (a *attacher) settle() {
	for _, i := range a.named {
		a.found[i] = slices.DeleteFunc(a.found[i], func(k int) bool { return a.moved[k] })
	}
	taken := make([]bool, len(a.criteria))
	for i, found := range a.found {
		for _, k := range found {
			taken[k] = taken[k] || graded(a.items[i].Mark)
		}
	}
	bestFirst(a.guesses)
	pairs := a.guesses
	whole := len(a.items) == len(a.criteria) && a.refuted == 0
	if a.confirmed > 2*a.refuted || whole {
		pairs = append(pairs, a.unproven...)
	}
	wording := map[int]string{}
	for _, p := range pairs {
		if text := a.items[p.from].Text; !taken[p.to] || wording[p.to] == text {
			a.found[p.from], taken[p.to], wording[p.to] = []int{p.to}, true, text
		}
	}
}
