package align

import (
	"slices"
	"strings"
)

// row is an item that puts a criterion in its own words, and may give its id too.
type row struct {
	*Item
	words bag
	// namesakes are the criteria that its id could mean, and cited the one that it
	// does mean, or -1.
	namesakes []int
	cited     int
	// links are its candidates, and best the most alike of them.
	links []link
	best  link
	id    idStanding
}

// idStanding is what a row's wording says of its id.
type idStanding int

const (
	idAbsent idStanding = iota
	idConfirmed
	// idPlausible stands in a reply whose other ids hold.
	idPlausible
	// idUnrelated marks wording that has nothing of the cited criterion, and
	// idMoved wording that is plainly another's.
	idUnrelated
	idMoved
)

// pattern is what a reply as a whole shows of how it was written.
type pattern struct {
	// idsHold is set when its ids are the criteria's, and followsOrder when it
	// goes through the criteria one by one.
	idsHold, followsOrder bool
	// sameLength is set when it has as many items as there are criteria.
	sameLength bool
	// nearest holds, for each criterion, the likeness of the row most like it.
	nearest []float64
}

// assignRows matches the given items with the criteria, as one assignment.
func (r *reply) assignRows(open []int) {
	if len(open) == 0 {
		return
	}
	rows, links := r.readRows(open)
	markOrder(links, len(r.items), len(r.criteria))
	p := r.pattern(links)
	for n := range links {
		if l := &links[n]; rows[l.from] == nil {
			l.score = 1
		} else {
			l.score = r.rowScore(rows[l.from], l, p)
		}
	}
	picks := assign(links, len(r.items), len(r.criteria))
	taken := make([]bool, len(r.criteria))
	for _, pick := range picks {
		if pick != nil {
			taken[pick.to] = true
		}
	}
	for _, i := range open {
		switch w, pick := rows[i], picks[i]; {
		case pick != nil && w.isClear(pick, taken):
			r.found[i] = []int{pick.to}
			if w.id == idMoved {
				r.ids.moved[pick.to] = true
			}
		case w.id == idConfirmed:
			r.found[i] = []int{w.cited}
		case pick == nil && r.isSecondRow(w):
			r.found[i] = []int{w.best.to}
		}
	}
}

// readRows returns a row for each open item, and all links in the items' order:
// the rows' candidates, and the matches already made.
func (r *reply) readRows(open []int) ([]*row, []link) {
	rows := make([]*row, len(r.items))
	links := make([]link, 0, len(r.items)+(shortlist+2)*len(open))
	for i := range r.items {
		if len(r.found[i]) == 1 {
			links = append(links, link{from: i, to: r.found[i][0], likeness: 1})
		} else if holds(open, i) {
			rows[i] = r.readRow(i)
			links = append(links, rows[i].links...)
		}
	}
	return rows, links
}

func (r *reply) readRow(i int) *row {
	x, item := r.texts(), &r.items[i]
	w := &row{Item: item, words: x.bag(item.Text), namesakes: slices.Concat(r.cited(item)...), cited: -1}
	byID := r.choose(i, w.namesakes)
	var cited link
	noted := x.bag(item.Text + " " + item.Note)
	for _, k := range x.candidates(w.words, i, slices.Concat(around(w.namesakes, i), byID)) {
		l := x.link(i, w.words, k)
		if opensWith(x.bags[k].words, w.words.words) {
			// A reply often keeps just a criterion's lead-in.
			l.likeness = raised(l.likeness, 0.85)
		}
		if o := x.overlap(noted, k); l.words > 0 && o.telling >= l.telling+2 {
			// The note may hold what the row leaves out, such as a message that it saw.
			l.likeness = max(l.likeness, min(o.ofEntry, 0.58))
			if holdsLiteral(noted.words, r.criteria[k].Text) {
				l.likeness = max(l.likeness, 0.65)
			}
			l.telling = o.telling
			l.ofEntry = o.ofEntry
		}
		if l.likeness > w.best.likeness {
			w.best = l
		}
		if slices.Contains(byID, k) {
			cited = l
			w.cited = k
		}
		w.links = append(w.links, l)
	}
	if holds(w.namesakes, w.best.to) && w.best.likeness >= 0.2 && ahead(w.best.likeness, cited.likeness) {
		cited = w.best
		w.cited = cited.to
	}
	if w.cited >= 0 {
		w.id = r.standingOfID(w, cited)
	}
	switch w.id {
	case idConfirmed:
		r.ids.confirmed++
	case idUnrelated, idMoved:
		r.ids.refuted++
	case idAbsent, idPlausible:
	}
	return w
}

// holdsLiteral reports whether the words spell out a long quotation of a criterion's.
func holdsLiteral(words []string, criterion string) bool {
	return slices.ContainsFunc(quotations(criterion), func(quote string) bool {
		literal := Words(quote)
		return len(literal) >= 4 && 4*len(literal) >= len(Words(criterion)) && containsRun(words, literal)
	})
}

func opensWith(words, start []string) bool {
	return len(start) > 1 && len(start) <= len(words) && slices.Equal(words[:len(start)], start)
}

// ahead reports whether one likeness is clearly above another. The higher both
// are, the more the little that sets them apart counts.
func ahead(likeness, other float64) bool { return likeness-other > min(0.08, 0.12*(1-other)) }

// standingOfID weighs a row's wording against the criterion that its id cites.
func (r *reply) standingOfID(w *row, cited link) idStanding {
	best, criterion := w.best, r.texts().bags[cited.to]
	muchBetter := best.likeness >= 0.75 || best.likeness >= max(alike, cited.likeness+0.16)
	borneOut := cited.likeness >= 0.4 || cited.ofText >= 0.5
	switch {
	case muchBetter && ahead(best.likeness, cited.likeness) && best.ofText > cited.ofText:
		return idMoved
	case borneOut && r.isResult(w.Item) && contrastOf(w.words.words, criterion.words) != noContrast:
		return idPlausible
	case borneOut, isName(w.ID), best.to == cited.to && cited.telling > 2:
		return idConfirmed
	case cited.telling > 1, cited.telling == 1 && cited.ofText >= 0.2, isInserted(w.ID):
		return idPlausible
	}
	// The row's note may speak of the criterion's check or details.
	all := r.wordings()
	inDetail := all.overlap(all.bag(w.Text+" "+w.Note), cited.to).telling > 1
	// A bare number may only count the rows, so it needs words in common.
	if translated := w.words.dense() != criterion.dense(); inDetail || translated && !isBareNumber(w.ID) {
		return idPlausible
	}
	return idUnrelated
}

func (r *reply) pattern(links []link) pattern {
	p := pattern{sameLength: len(r.items) == len(r.criteria), nearest: make([]float64, len(r.criteria))}
	p.idsHold = r.ids.confirmed > 2*r.ids.refuted || p.sameLength && r.ids.refuted == 0
	ordered := 0
	for _, l := range links {
		p.nearest[l.to] = max(p.nearest[l.to], l.likeness)
		if l.order >= inOrder && l.likeness >= 0.27 {
			ordered++
		}
	}
	mostCriteria := ordered >= 2 && 2*ordered > len(r.criteria)
	mostItems := ordered >= 3 && 2*ordered >= len(r.items)
	p.followsOrder = mostCriteria || mostItems
	return p
}

// rowScore says how likely a row is to be about a criterion, or 0 if it may not be joined to it.
func (r *reply) rowScore(w *row, l *link, p pattern) float64 {
	if w.id == idConfirmed || w.id == idPlausible && p.idsHold {
		if l.to != w.cited {
			return 0
		}
		return raised(l.likeness, 0.6)
	}
	// A row is not pushed onto a look-alike because its own criterion is taken.
	if l.words == 0 || l.likeness < w.best.likeness-0.15 {
		return 0
	}
	outdone := l.order < enclosed && ahead(p.nearest[l.to], l.likeness)
	unknownID := w.namesakes == nil && r.roster.resembles(w.ID)
	if outdone || unknownID || !p.followsOrder {
		l.order = outOfOrder
	}
	if !r.wordingSuffices(w, l) || r.isResult(w.Item) && r.tellsApart(w, l, p) {
		return 0
	}
	return raised(l.likeness, 0.08*float64(l.order))
}

// wordingSuffices reports whether a row shares enough with a criterion. The
// better its place fits, the less it needs, but it always needs a word.
func (r *reply) wordingSuffices(w *row, l *link) bool {
	switch {
	case l.order == enclosed && l.telling >= 1 && l.likeness >= 0.15,
		l.order >= inStep && l.telling >= 2 && l.likeness >= 0.27,
		l.order >= inOrder && l.words >= 2 && l.likeness >= 0.38:
		return true
	case !r.isResult(w.Item):
		return l.likeness >= alike
	}
	// A long criterion holds any few words somewhere.
	scattered := l.ofEntry < 0.15 && !containsRun(r.texts().bags[l.to].words, w.words.words)
	return l.likeness >= 0.6 && !scattered
}

// tellsApart reports whether a row, though much like a criterion, is about something else.
func (r *reply) tellsApart(w *row, l *link, p pattern) bool {
	switch contrastOf(w.words.words, r.texts().bags[l.to].words) {
	case denied:
		return true
	case otherNumbers, swappedWord:
		// In the criterion's very place, it is a measured value or a synonym.
		return l.order != enclosed || !p.sameLength
	default:
		return false
	}
}

// isClear reports whether a pick stands out from the criteria that no row took.
func (w *row) isClear(pick *link, taken []bool) bool {
	if pick.to == w.cited || pick.order >= inStep {
		return true
	}
	return !slices.ContainsFunc(w.links, func(l link) bool { return !taken[l.to] && !ahead(pick.likeness, l.likeness) })
}

// isSecondRow reports whether a row that lost its criterion to another speaks
// of it too. A pass does not need saying twice, but a failure must not be lost.
func (r *reply) isSecondRow(w *row) bool {
	rivalled := slices.ContainsFunc(w.links, func(l link) bool {
		return l.to != w.best.to && !ahead(w.best.likeness, l.likeness)
	})
	if rivalled || w.best.likeness < 0.6 {
		return false
	}
	repeated := len(r.itemsWith()[Plain(w.Text)]) > 1
	adds := repeated || w.Stance != Passes
	return adds && contrastOf(w.words.words, r.texts().bags[w.best.to].words) == noContrast
}

// contrast is a small difference that may make two like texts mean different things.
type contrast int

const (
	noContrast contrast = iota
	// otherNumbers: each has a number or a numbered name that the other lacks.
	otherNumbers
	// swappedWord and denied: they are one sentence but for a word, or but for a "not".
	swappedWord
	denied
)

func contrastOf(a, b []string) contrast {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a = a[1:]
		b = b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a = a[:len(a)-1]
		b = b[:len(b)-1]
	}
	hasOwnNumber := func(words, others []string) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return strings.ContainsFunc(word, digit) && !slices.Contains(others, word)
		})
	}
	const maxComparisons = 1 << 16
	switch {
	case len(a)*len(b) < maxComparisons && hasOwnNumber(a, b) && hasOwnNumber(b, a):
		return otherNumbers
	case len(a) == 1 && len(b) == 1:
		return swappedWord
	case len(a)+len(b) == 1 && slices.Contains([]string{"not", "no", "never"}, slices.Concat(a, b)[0]):
		return denied
	}
	return noContrast
}
