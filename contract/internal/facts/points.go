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

// Stance is what a review's point asks for.
type Stance uint8

// The stances.
const (
	Remarks  Stance = iota // nothing: a note or a suggestion
	Agrees                 // that the criterion stays
	Doubts                 // it names a criterion and does not praise it
	Objects                // a change, unless the review accepts
	Blocks                 // a change, whatever the verdict
	Proposes               // a new criterion, unless the review accepts
	Requires               // a new criterion, in so many words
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

// OwnStance reads the word that opens "OBJECT: why", "NEW text" or "[nit] text",
// and returns the rest.
func (r Reader) OwnStance(words string) (stance Stance, rest string, said bool) {
	m := r.Lead(vocab.Clip(words), vocab.Object, vocab.Addition, vocab.Suggest)
	if !m.Found() || strings.Contains(words[:m.Start], "`") {
		return Remarks, words, false
	}
	rest = outline.SkipSeparator(strings.TrimLeft(words[m.End:], "])"))
	if !verdict.SetOff(words, m.End) && !verdict.IsShouted(words[m.Start:m.End]) || r.IsNothing(rest) {
		return Remarks, words, false
	}
	if m.Classes.Has(vocab.Fault) {
		rest = words
	}
	return stanceOf(m.Classes), rest, true
}

func stanceOf(classes vocab.Set) Stance {
	switch {
	case classes.Has(vocab.Object):
		return Blocks
	case classes.Has(vocab.Addition):
		return Requires
	}
	return Remarks
}

// taggedStance reads the tag that closes a title, as in "… (BLOCKING)".
func (r Reader) taggedStance(title string) (Stance, bool) {
	tag := r.Exactly(title[max(0, strings.LastIndexAny(title, "([（")):])
	return stanceOf(tag), tag.Has(vocab.Object, vocab.Suggest)
}

// recordStance reads a record's result or severity: that it blocks, or that it does not.
func (r Reader) recordStance(e Entry) (Stance, bool) {
	for _, field := range e.Children {
		if !field.Is.Has(vocab.SeverityLabel, vocab.StatusLabel, vocab.VerdictLabel) {
			continue
		}
		if field.Flag && field.Says.Has(vocab.Object) {
			return map[string]Stance{"true": Blocks}[field.Words], true
		}
		if stance, _, said := r.OwnStance(field.Value()); said && stance != Requires {
			return stance, true
		}
	}
	return Remarks, false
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

// stanceByHeading says what the nearest telling heading makes of its items.
func (r Reader) stanceByHeading(p *Place) (stance Stance, listed bool) {
	for ; !p.Top(); p = p.Up {
		switch says := p.Says; {
		case says.Has(vocab.Earlier, vocab.Resolved):
			return Remarks, false
		case says.Has(vocab.NewCriteria), says.Has(vocab.Addition) && says.Has(vocab.Likely, vocab.Criteria):
			return Proposes, true
		case p.Is.Has(vocab.Remark):
		case says.Has(vocab.Suggest) && !says.Has(vocab.Object, vocab.MustFix):
			return Remarks, true
		case says.Has(vocab.MustFix) && !r.Lead(p.Label, vocab.Cross, vocab.Doubt).Found(), p.Is.Has(vocab.MustFix):
			return Blocks, true
		case says.Has(vocab.Issues, vocab.Object, vocab.Revise):
			return Objects, true
		case says.Has(vocab.Accept) && says.Has(vocab.Likely, vocab.Criteria):
			return Agrees, true
		case r.failsItsPart(p):
			return Objects, true
		}
	}
	return Remarks, false
}

// failsItsPart reports whether an object has a verdict of its own, and that is no.
func (r Reader) failsItsPart(p *Place) bool {
	own := FieldOf(p.Children, vocab.VerdictLabel)
	return p.Keyed && own != nil && r.Verdict(own.Value()).Answer == verdict.No
}

var approving = []vocab.Class{vocab.Accept, vocab.Pass, vocab.Tick, vocab.Resolved, vocab.Praise}

// isCritical reports whether neither a remark's opening words nor its heading approve.
func (r Reader) isCritical(note string, p *Place) bool {
	if !p.Top() && r.Has(p.Label, approving...) && !r.verdictLabel(naming.FirstClause(p.Label)).named {
		return false
	}
	words := strings.Fields(vocab.Clip(note))
	opening := strings.Join(words[:min(len(words), 6)], " ")
	faults := r.Has(firstSentence(note), vocab.Negation, vocab.Fault, vocab.Proviso)
	return opening != "" && (faults || !r.Has(opening, approving...))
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
		opens := i == 0 || s[i-1] >= utf8.RuneSelf || strings.Contains(" (*`[-/,", s[i-1:i])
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
