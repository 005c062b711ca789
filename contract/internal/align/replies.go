package align

import (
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
		slices.Sort(a.found[i])
		a.found[i] = slices.Compact(a.found[i])
	}
	a.settle()
}

// cited returns the candidates for each id that the item gives, be it in the
// place of its text.
func (a *attacher) cited(item *part.Criterion) [][]int {
	if item.ID != "" {
		return a.roster.cited(item.ID)
	}
	if found := a.roster.find(parseLabel(item.Text)); found != nil {
		return [][]int{found}
	}
	return nil
}

func (a *attacher) needText() {
	if a.index != nil {
		return
	}
	texts := make([]string, len(a.criteria))
	for i := range a.criteria {
		c := &a.criteria[i]
		texts[i] = c.Text
		if len(c.ID) > 2 && !strings.ContainsAny(c.ID, "0123456789") {
			texts[i] = c.ID + " " + c.Text
		}
	}
	a.index = newIndex(texts)
}

func (a *attacher) sameText(text string) []int {
	if a.byText == nil {
		a.byText = make(map[string][]int, len(a.criteria))
		for i := range a.criteria {
			key := Plain(a.criteria[i].Text)
			a.byText[key] = append(a.byText[key], i)
		}
	}
	return a.byText[Plain(text)]
}

// byWording places an item that cites text, and perhaps an id that could mean
// any of namesakes.
func (a *attacher) byWording(i int, namesakes []int) {
	item := &a.items[i]
	var byID []int
	if namesakes != nil {
		byID = a.choose(i, namesakes)
	}
	if same := a.sameText(item.Text); same != nil {
		if len(byID) == 1 && holds(same, byID[0]) {
			a.found[i] = byID
			a.confirmed++
			return
		}
		a.found[i] = a.chooseCopy(i, same)
		if len(byID) == 1 && len(same) == 1 {
			a.refuted++
			a.moved[same[0]] = true
		}
		return
	}
	a.needText()
	b := a.index.bag(item.Text)
	best, second := a.likeliest(i, b, around(namesakes, i))
	if holds(namesakes, best.to) && best.score >= borneOut && ahead(best.score, second) {
		byID = []int{best.to}
	}
	if len(byID) == 1 && a.keepsID(i, b, byID[0], best) {
		return
	}
	if best.score < alike || !ahead(best.score, second) {
		return
	}
	switch {
	case item.Mark == part.MarkNew && best.score < 0.65:
	case !graded(item.Mark):
		a.found[i] = []int{best.to}
		a.moved[best.to] = a.moved[best.to] || len(byID) == 1 && byID[0] != best.to
	case a.index.overlap(b, best.to).ofEntry < 0.15 && !containsRun(a.index.bags[best.to].words, b.words):
		// A long criterion holds any few words somewhere.
	case !differs(b.words, a.index.bags[best.to].words):
		a.guesses = append(a.guesses, best)
	}
}

func holds(sorted []int, i int) bool {
	_, ok := slices.BinarySearch(sorted, i)
	return ok
}

// likeliest returns the criterion most like b, and the runner-up's score.
func (a *attacher) likeliest(i int, b bag, also []int) (best pair, second float64) {
	best = pair{from: i, to: -1}
	for _, k := range append(a.index.near(b, i), also...) {
		score := a.index.overlap(b, k).likeness()
		if entry := a.index.bags[k].words; len(b.words) > 1 && len(b.words) <= len(entry) && slices.Equal(b.words, entry[:len(b.words)]) {
			// A reply often keeps just a criterion's lead-in.
			score = 0.85 + 0.15*score
		}
		switch {
		case k == best.to:
		case score > best.score:
			second, best.to, best.score = best.score, k, score
		default:
			second = max(second, score)
		}
	}
	return best, second
}

// keepsID reports whether the item's id, which means criterion k, has the last word.
func (a *attacher) keepsID(i int, b bag, k int, best pair) bool {
	item, o := &a.items[i], a.index.overlap(b, k)
	l := parseLabel(item.ID)
	switch {
	case best.to != k && best.score >= alike && ahead(best.score, o.likeness()) && (best.score-o.likeness() >= 0.16 || best.score >= 0.75):
		a.refuted++
		return false
	case graded(item.Mark) && o.likeness() >= 0.4 && differs(b.words, a.index.bags[k].words):
		a.unproven = append(a.unproven, pair{from: i, to: k})
	case o.likeness() >= 0.4 || o.ofText >= 0.5 || best.to == k && o.telling > 2 || l.number == "":
		a.confirmed++
		a.found[i] = []int{k}
	case !graded(item.Mark) && (l.prefix != "" || o.likeness() >= borneOut):
		a.found[i], a.named = []int{k}, append(a.named, i)
	case o.telling > 1 || o.telling > 0 && o.ofText >= borneOut || b.dense() != a.index.bags[k].dense():
		a.unproven = append(a.unproven, pair{from: i, to: k})
	default:
		a.refuted++
		return false
	}
	return true
}

// differs reports whether two like texts are about different things: they
// state different numbers or numbered names, or are one sentence with a word swapped or denied.
func differs(a, b []string) bool {
	lacks := func(x, y []string) bool {
		return slices.ContainsFunc(x, func(w string) bool { return strings.ContainsFunc(w, digit) && !slices.Contains(y, w) })
	}
	if len(a)*len(b) < 1<<16 && lacks(a, b) && lacks(b, a) {
		return true
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a)+len(b) == 1 {
		return slices.Contains([]string{"not", "no", "never"}, slices.Concat(a, b)[0])
	}
	return len(a) == 1 && len(b) == 1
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
