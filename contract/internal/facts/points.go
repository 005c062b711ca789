package facts

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// Point is a remark of a review.
type Point struct {
	Reading
	Stance Stance
	// Node holds the point and nothing else. It is nil for a sentence of a paragraph.
	Node *outline.Node
}

// Points finds a review's points: its headings, items, rows and sentences that
// name a criterion, carry a mark, or stand under a heading such as "Issues".
func (r Reader) Points(root *outline.Node) []Point {
	var points []Point
	add := func(e Entry) bool {
		pt, isPoint := r.point(e)
		if isPoint {
			points = append(points, pt)
		}
		return isPoint
	}
	Walk(root, func(p *Place) bool {
		if p.inItem() || r.headsPoint(p) && add(r.HeadedEntry(p)) {
			return false
		}
		for _, run := range runs(r.Entries(p), sameList) {
			if run[0].Form != Record || r.arePoints(run[0]) {
				for _, e := range run {
					add(e)
				}
			}
		}
		points = append(points, r.sentencePoints(p)...)
		return true
	})
	slices.SortStableFunc(points, func(a, b Point) int { return a.Span.Start - b.Span.Start })
	return points
}

func (r Reader) headsPoint(p *Place) bool {
	if p.Top() || p.Keyed {
		return false
	}
	id := r.idAfterMark(p.Words)
	numbered := strings.ContainsAny(naming.FirstClause(p.Label), digits)
	issue := numbered && r.Lead(p.Label, vocab.Issues, vocab.Object).Found()
	_, listed := r.stanceByHeading(p.Up)
	// Under "Issues", a heading of its own is one issue, unless it sorts them.
	ownWords := listed && p.IsHeading() && r.Strangers(p.Label) > 1
	titled := ownWords || listed && id.Name != ""
	heads := id.OfCriterion() || issue || titled
	return heads && !r.holdsResults(p)
}

// arePoints keeps a table whole: either all of its rows are points, or none.
func (r Reader) arePoints(first Entry) bool {
	_, listed := r.stanceByHeading(first.Place)
	named := first.columns.namesCriteria() || first.wording != nil && first.wording.Says.Has(vocab.Issues)
	announced := listed || named || first.ID.Lettered
	return !isScorecard(first) && (announced || r.Judged(first).Said())
}

func (r Reader) point(e Entry) (Point, bool) {
	pt := Point{Reading: r.Judged(e), Node: e.Node}
	if r.IsAboutWhole(e) || r.IsNothing(pt.Text) && e.Form != Record {
		return pt, false
	}
	by, listed := r.stanceByHeading(e.Place)
	own, ownSaid := r.readRemark(&pt, e, by == Proposes)
	cites := r.citesByID(e)
	if !cites {
		pt.ID = ""
		if ids := r.Cited(pt.Text + " " + pt.Note); len(ids) == 1 && own != Requires && by != Proposes {
			pt.ID = ids[0]
		}
	}
	current := !e.Place.Within(vocab.Earlier, vocab.Resolved)
	citesNow := cites && current
	firm := !pt.Slight || e.Form == Record && cites
	singledOut := pt.ID != "" || e.Form == Numbered
	switch {
	case ownSaid:
		pt.Stance = own
	case pt.Slight && e.Form == Record && e.columns.asksOwnQuestion():
		return pt, true
	case pt.Answer == verdict.Yes, e.Box == outline.Ticked:
		pt.Stance = Agrees
	case listed && by == Remarks:
	case pt.Answer == verdict.No && current && firm:
		pt.Stance = Blocks
	case pt.Answer == verdict.Partial && citesNow && r.Contradicts(e.Words):
		pt.Stance = Blocks
	case pt.Answer == verdict.No, pt.Answer == verdict.Partial:
		pt.Stance = Objects
	case by == Blocks && r.Has(vocab.Clip(pt.Note), vocab.Resolved):
		pt.Stance = Objects
	case listed:
		pt.Stance = by
	case e.Place.Top() && singledOut && !e.Is.Known():
		pt.Stance = Objects
	case citesNow && e.Form != Record && r.isCritical(pt.Note, e.Place):
		pt.Stance = Doubts
	default:
		return pt, pt.ID != "" || e.Form == Record || e.Form == Headed
	}
	// Praise that only mentions criteria, or a range of them, ticks none.
	inPassing := !cites && pt.Text == "" && e.Box != outline.Ticked
	if pt.Stance == Agrees && inPassing {
		pt.Stance = Remarks
	}
	return pt, true
}

// readRemark makes a point's words its note, unless they quote a criterion and
// give it a result. It returns the stance that the point states of itself.
func (r Reader) readRemark(pt *Point, e Entry, proposed bool) (own Stance, said bool) {
	if e.Form == Record {
		if !e.columns.namesCriteria() && !e.columns.has(resultColumn) && !proposed {
			pt.Note = strings.TrimSuffix(strings.TrimPrefix(pt.Text+" — "+pt.Note, " — "), " — ")
			pt.Text = ""
		}
		return r.recordStance(e)
	}
	from, to := r.wordingRange(e)
	words := e.Plain(from, to)
	own, rest, said := r.OwnStance(words)
	if !said && e.Form == Headed {
		own, said = r.taggedStance(words)
	}
	if !said {
		own, said = r.outcomeStance(boldOpening(e.Words))
	}
	// "C1 FAILS today" reports on unbuilt work, and judges nothing.
	first, _ := utf8.DecodeRuneInString(pt.Note)
	oneSentence := unicode.IsLower(first) && !strings.ContainsAny(words, ":—–")
	runsOn := pt.Topic == verdict.Work && pt.Text == "" && oneSentence
	givesResult := pt.Said() && !runsOn && e.Form != Headed
	if !said && (givesResult || pt.Answer == verdict.Yes) {
		if pt.Answer != verdict.Partial || pt.Text == "" {
			return own, false
		}
		// A warning sign is about the words before it.
		pt.Note = strings.TrimSpace(words + "\n" + pt.Note)
		return own, false
	}
	var body []string
	for _, n := range e.Children {
		body = append(body, Lines(n)...)
	}
	if !e.ID.Closed && e.ID.End > 0 && !said {
		rest = e.Text() // the id is the subject of the sentence
	}
	if own == Requires || proposed && !said {
		pt.Text = rest
		rest = ""
	} else {
		pt.Text = ""
	}
	if e.Form != Headed {
		pt.Judgement = verdict.Judgement{}
	}
	pt.Note = strings.TrimSpace(rest + "\n" + strings.Join(body, "\n"))
	return own, said
}

// citesByID tells a criterion's id from the number of a review's own issue.
func (r Reader) citesByID(e Entry) bool {
	keyedByName := e.Form == Record && !e.Markup && strings.Trim(e.ID.Name, digits) != ""
	if e.ID.Lettered || keyedByName {
		return !r.Lead(e.Words, vocab.Issues).Found()
	}
	underCriteria := e.Place.Within(vocab.Criteria, vocab.Likely, vocab.Cite) &&
		!e.Place.Within(vocab.Issues, vocab.NewCriteria)
	inCriteriaColumn := e.Form == Record && e.columns.namesCriteria()
	return e.ID.Name != "" && (underCriteria || inCriteriaColumn)
}

// sentencePoints finds the sentences of a section's prose that name criteria.
// Each runs on to the next such sentence.
func (r Reader) sentencePoints(p *Place) []Point {
	var points []Point
	for _, n := range p.Children {
		if n.Kind != outline.Text || !strings.ContainsAny(n.Words, digits) || r.verdictLabel(n.Name()).named {
			continue
		}
		for _, sentence := range verdict.Sentences(n.Text()) {
			ids := r.Cited(sentence)
			if len(ids) == 0 || p.Within(vocab.Earlier, vocab.Resolved) {
				continue
			}
			pt := Point{Reading: Reading{Note: strings.TrimSpace(sentence), Span: n.Span, TextSpan: n.Span}}
			if len(ids) == 1 {
				pt.ID = ids[0]
			}
			if by, listed := r.stanceByHeading(p); r.isCritical(sentence, p) && (!listed || by != Remarks) {
				pt.Stance = Doubts
				points = append(points, pt)
			}
		}
	}
	return points
}

// Cited returns the criteria that a text names by id. A range names its ends.
func (r Reader) Cited(s string) []string {
	var names []string
	s = vocab.Clip(s)
	for i, end := 0, 0; i < len(s) && strings.ContainsAny(s[i:], digits); i++ {
		opens := i == 0 || s[i-1] >= utf8.RuneSelf || strings.ContainsRune(" (*`[-/,", rune(s[i-1]))
		if i < end || !opens || !utf8.RuneStart(s[i]) {
			continue
		}
		id := outline.IDAt(r.Vocabulary, s, i)
		if !id.OfCriterion() || r.Lead(s[i:], vocab.Counted).Found() {
			continue
		}
		end = id.End
		if !slices.Contains(names, id.Name) {
			names = append(names, id.Name)
		}
		// "Criteria 2, 3" and "C1-3" name more than one.
		if rest := strings.TrimLeft(s[end:], "-–,/ "); rest != s[end:] && strings.IndexAny(rest, digits) == 0 {
			names = append(names, rest[:len(rest)-len(strings.TrimLeft(rest, digits))])
		}
	}
	return names
}
