package align

import (
	"slices"
	"strings"

	"parley/contract/internal/part"
)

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
	if len(namesakes) > 1 {
		if likely, other := a.likeliestOf(i, b, slices.Concat(around(namesakes, best.to), byID)); likely.score >= borneOut && ahead(likely.score, other) {
			byID = []int{likely.to}
		}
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
	case best.score >= 0.6 && !differs(b.words, a.index.bags[best.to].words):
		a.guesses = append(a.guesses, best)
	}
}

func holds(sorted []int, i int) bool {
	_, ok := slices.BinarySearch(sorted, i)
	return ok
}

// likeliest returns the criterion most like b, and the runner-up's score.
func (a *attacher) likeliest(i int, b bag, also []int) (best pair, second float64) {
	return a.likeliestOf(i, b, append(a.index.near(b, i), also...))
}

func (a *attacher) likeliestOf(i int, b bag, candidates []int) (best pair, second float64) {
	best = pair{from: i, to: -1}
	for _, k := range candidates {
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
	case best.to != k && a.belongs(b, best, o):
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

// belongs reports whether text is clearly that of the best criterion, rather
// than of the one with which it has the given overlap.
func (a *attacher) belongs(b bag, best pair, o overlap) bool {
	return best.score >= alike && ahead(best.score, o.likeness()) && (best.score-o.likeness() >= 0.16 || best.score >= 0.75) &&
		a.index.overlap(b, best.to).ofText > o.ofText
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
