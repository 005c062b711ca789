package markdown

import (
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// point is a review's remark. It is blocking when it says so itself, and not
// merely by standing among the issues.
type point struct {
	part.Criterion
	blocking bool
	// critical is set for an unmarked remark that opens with a criterion's id
	// and does not praise it.
	critical bool
}

func (r *reader) review(seg *segment) part.Part {
	if len(seg.remarks) > 0 {
		return r.inlineReview(seg)
	}
	p := r.begin(seg, part.RoleReview)
	r.rule(&p, seg)
	shown := newShown()
	points := make([]point, 0, len(seg.blocks))
	add := func(e entry) bool {
		pt, ok := r.point(e)
		if ok {
			points = append(points, pt)
			shown.addEntry(e)
		}
		return ok
	}
	seg.root.each(func(s *section) bool {
		if !s.top() && r.headsPoint(s) && add(r.headedEntry(s)) {
			return false
		}
		for _, e := range r.ownEntries(s) {
			if e.cols != nil && !r.isPointTable(e) {
				continue
			}
			add(e)
		}
		return true
	})
	r.addPoints(&p, points)
	p.Scores = r.scores(seg.root)
	p.Sections = r.replySections(p, seg, shown)
	return p
}

// addPoints weighs the points against the verdict. Under an accept, an issue
// that does not say it blocks is a suggestion. Under a revise, a bare remark
// about a criterion is an objection.
func (r *reader) addPoints(p *part.Part, points []point) {
	accepts := p.Verdict == part.VerdictAccept
	p.Criteria = slices.Grow(p.Criteria, len(points))
	for _, pt := range points {
		switch {
		case accepts && pt.Mark == part.MarkObject && pt.blocking:
			p.Verdict, p.Conflict = part.VerdictRevise, true
			r.warn(pt.Span.Start, "this objection stands under an accept, so the review counts as a request to revise")
		case accepts && !pt.blocking && pt.Mark != part.MarkOK:
			pt.Mark = ""
		case pt.critical && p.Verdict == part.VerdictRevise:
			pt.Mark = part.MarkObject
		}
		p.Criteria = append(p.Criteria, pt.Criterion)
	}
}

func (r *reader) headsPoint(s *section) bool {
	id := r.idAfterMark(s.title)
	issue := r.words.Lead(s.title, vocab.Issues).Found() && strings.ContainsAny(firstClause(withoutAsides(s.title)), "0123456789")
	return (id.criterion() || issue || id.name != "" && s.parent.within(vocab.Issues)) && !r.holdsResults(s)
}

// isPointTable keeps a table whole: either all of its rows are points, or none.
func (r *reader) isPointTable(e entry) bool {
	if e.cols.score >= 0 && r.isScorecard(e.section, e.head, *e.cols) {
		return false
	}
	first, _ := r.leadingID(r.at(e.head.rows[1].cells[0]))
	judged := e.cols.result >= 0 && r.cellMark(r.at(e.head.rows[1].cells[e.cols.result])).Answer != vocab.Unsaid
	return first.lettered || judged || e.section.classes.Has(vocab.Issues) ||
		e.cols.classes[0].Has(vocab.Cite) || e.cols.text >= 0 && e.cols.classes[e.cols.text].Has(vocab.Cite, vocab.Issues)
}

func (r *reader) point(e entry) (point, bool) {
	c, j := r.judged(e)
	if r.isAboutWhole(e) || e.cols == nil && r.isNothing(c.Text) {
		return point{}, false
	}
	pt, cites := point{Criterion: c}, r.idIsCriterions(e)
	var own ownMark
	if e.cols != nil {
		own = r.ownMark(r.cell(e, e.cols.result))
	} else {
		own, j = r.readRemark(&pt, e, j)
	}
	if own.said {
		pt.Mark, pt.blocking = own.mark, own.mark != ""
		return r.naming(pt, e, cites), true
	}
	pt = r.naming(pt, e, cites)
	by, blocks, listed := r.markBySection(e.section)
	switch {
	case j.Answer == vocab.Yes, r.ticked(e.head):
		pt.Mark = part.MarkOK
	case listed && by == "":
	case j.Answer == vocab.No || j.Mark == part.MarkPartial:
		pt.Mark, pt.blocking = part.MarkObject, j.Answer == vocab.No && len(c.Text) < 120 && (!j.Slight || e.cols != nil && cites) && !r.isHistory(e.section)
	case listed:
		pt.Mark, pt.blocking = by, blocks && !r.words.Has(clip(pt.Note), vocab.Resolved)
	case e.section.top() && (pt.ID != "" || e.form == numbered) && e.head.field.classes == vocab.Set{}:
		pt.Mark = part.MarkObject
	case pt.ID == "" && e.cols == nil:
		return pt, false
	case cites && e.cols == nil:
		pt.critical = r.isCritical(pt.Note, e.section)
	}
	if pt.Mark == part.MarkNew && pt.Text == "" {
		pt.Text, pt.Note, _ = strings.Cut(pt.Note, "\n")
	}
	return pt, true
}

// isCritical reports whether neither a remark's opening words nor its heading approve.
func (r *reader) isCritical(note string, s *section) bool {
	approving := []vocab.Class{vocab.Accept, vocab.Pass, vocab.Tick, vocab.Resolved, vocab.Praise}
	if r.isHistory(s) || !s.top() && !r.isVerdictLabel(firstClause(s.title)).named && (r.words.Strangers(clip(s.title)) > 0 || r.words.Has(s.title, approving...)) {
		return false
	}
	words := strings.Fields(clip(note))
	opening := strings.Join(words[:min(len(words), 4)], " ")
	return opening != "" && (!r.words.Has(opening, approving...) || r.words.Has(opening, vocab.Negation, vocab.Fault))
}

// idIsCriterions tells a criterion's id from the number of a review's own issue.
func (r *reader) idIsCriterions(e entry) bool {
	if e.id.lettered {
		return !r.words.Lead(r.at(e.words), vocab.Issues).Found()
	}
	return e.id.name != "" && !e.section.within(vocab.Issues) &&
		(e.section.within(vocab.Criteria, vocab.Likely, vocab.Cite) || e.cols != nil && r.namesCriteria(*e.cols))
}

// readRemark makes a point's words its note, unless they quote a criterion and
// give it a result, which it returns.
func (r *reader) readRemark(pt *point, e entry, j vocab.Judgement) (ownMark, vocab.Judgement) {
	words := r.plainIn(e, r.wording(e))
	own := r.ownMark(words)
	switch {
	case own.mark == part.MarkNew:
		pt.Text, pt.Note = own.rest, r.bodyNote(e)
		return own, vocab.Judgement{}
	case own.said:
		words = own.rest
	case j.Answer != vocab.Unsaid && (j.Role != part.RoleGrade || !r.runsOn(r.findingIn(e))):
		return own, j
	}
	pt.Text, pt.Note = "", strings.TrimSpace(words+"\n"+r.bodyNote(e))
	return own, vocab.Judgement{}
}

// runsOn spots "C1 FAILS today", which reports on unbuilt work and judges nothing.
func (r *reader) runsOn(f finding) bool {
	return startsLower(r.at(f.note)) && !strings.ContainsAny(r.at(between(max(f.text.End, f.note.Start-5), f.note.Start)), ":-—–]*")
}

func (r *reader) namesCriteria(cols columns) bool {
	return cols.classes[0].Has(vocab.Cite) || cols.text >= 0 && cols.classes[cols.text].Has(vocab.Cite, vocab.Likely, vocab.Criteria)
}

// naming keeps a point's number only where it is a criterion's, and otherwise
// looks for one in its words.
func (r *reader) naming(pt point, e entry, cites bool) point {
	if !cites {
		pt.ID = ""
		if pt.Mark != part.MarkNew {
			pt.ID = r.cited(pt.Text + " " + pt.Note)
		}
	} else if whole := plain(r.at(e.words)); pt.Text == "" && !e.id.closed && pt.Mark == "" && e.cols == nil {
		// The id is the subject of the sentence.
		pt.Note = strings.TrimSpace(whole + "\n" + r.bodyNote(e))
	}
	return pt
}

func (r *reader) bodyNote(e entry) string {
	lines := part.Criterion{Check: "-"}
	r.addDetails(&lines, e.body, "")
	return strings.Join(lines.Details, "\n")
}

type ownMark struct {
	said bool
	mark part.Mark
	rest string
}

// ownMark reads the word that opens "OBJECT: why", "NEW text" or "[nit] text".
func (r *reader) ownMark(words string) ownMark {
	m := r.words.Lead(clip(words), vocab.Object, vocab.Addition, vocab.Suggest)
	if !m.Found() || strings.Contains(words[:m.Start], "`") {
		return ownMark{}
	}
	if said := words[m.Start:m.End]; !setOff(words, m.End) && (said != strings.ToUpper(said) || said == strings.ToLower(said)) {
		return ownMark{}
	}
	own := ownMark{said: true, rest: skipSeparator(strings.TrimLeft(words[m.End:], "])"))}
	switch {
	case r.isNothing(own.rest):
		return ownMark{}
	case m.Classes.Has(vocab.Object):
		own.mark = part.MarkObject
	case m.Classes.Has(vocab.Addition):
		own.mark = part.MarkNew
	}
	if m.Classes.Has(vocab.Fault) {
		own.rest = words
	}
	return own
}

func (r *reader) isHistory(s *section) bool { return s.within(vocab.Earlier, vocab.Resolved) }

// markBySection says what the nearest telling heading makes of its items.
func (r *reader) markBySection(s *section) (mark part.Mark, blocking, listed bool) {
	for ; s != nil && !s.top(); s = s.parent {
		c := s.classes
		switch {
		case c.Has(vocab.Earlier, vocab.Resolved):
			return "", false, false
		case r.words.Is(withoutAsides(s.title), vocab.Conditions):
			return part.MarkObject, true, true
		case c.Has(vocab.Addition) && c.Has(vocab.Likely, vocab.Criteria) || r.words.Has(s.title, vocab.NewCriteria):
			return part.MarkNew, false, true
		case c.Has(vocab.Suggest) && !c.Has(vocab.Object):
			return "", false, c.Has(vocab.Suggestions, vocab.Issues)
		case c.Has(vocab.Issues, vocab.Object, vocab.Revise):
			return part.MarkObject, c.Has(vocab.Object) && !c.Has(vocab.Fault) && !r.words.Lead(s.title, vocab.Cross, vocab.Condition).Found(), true
		case c.Has(vocab.Accept) && c.Has(vocab.Likely, vocab.Criteria):
			return part.MarkOK, false, true
		}
	}
	return "", false, false
}
