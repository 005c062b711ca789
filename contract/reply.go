package contract

import (
	"cmp"
	"slices"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
)

// setVerdict gives a reply its verdict, and says so where it cannot.
func (s *segment) setVerdict(p *Part, v facts.Ruling) {
	review := p.Role == RoleReview
	yes, no := VerdictPass, VerdictFail
	if review {
		yes = VerdictAccept
		no = VerdictRevise
	}
	doubt := ""
	switch {
	case !v.Said():
	case v.Answer == verdict.No, v.Blocked && review:
		p.Verdict = no
		p.Conflict = v.Opposed
	case v.Answer == verdict.Partial && review:
		p.Verdict = no
		s.warn(v.Node, "this approval has conditions, so it counts as a request to revise")
	case v.Answer == verdict.Partial:
		doubt = "this verdict has conditions, so it is no PASS"
	case v.Opposed:
		doubt = "this contradicts the verdict or takes it back, so there is no clear yes"
	case v.Answer != verdict.Yes, v.Noted && review:
		doubt = "this verdict is neither a plain yes nor a no"
	default:
		p.Verdict = yes
	}
	if doubt != "" {
		p.Unclear = true
		s.warn(v.Node, doubt)
	}
}

// overrule turns a verdict into a no, because of something else that the reply says.
func (s *segment) overrule(p *Part, at *outline.Node, why string) {
	if p.Verdict == VerdictAccept || p.Verdict == VerdictPass {
		p.Conflict = true
		s.warn(at, why)
	}
	p.Unclear = false
	p.Verdict = VerdictFail
	if p.Role == RoleReview {
		p.Verdict = VerdictRevise
	}
}

func (s *segment) review() Part {
	if len(s.remarks) > 0 {
		return s.inlineReview()
	}
	p := s.begin(RoleReview)
	s.setVerdict(&p, s.ruling())
	points := s.Points(s.root)
	s.addPoints(&p, points)
	shown := newShown()
	for _, point := range points {
		shown.nodes[point.Node] = true
	}
	s.finishReply(&p, shown)
	return p
}

// addPoints weighs the points against the verdict. Under an accept, an issue
// that does not say it blocks is a suggestion. Under a revise, a bare remark
// about a criterion is an objection.
func (s *segment) addPoints(p *Part, points []facts.Point) {
	accepts := p.Verdict == VerdictAccept
	for _, point := range points {
		if point.Stance == facts.Blocks {
			s.overrule(p, point.Node,
				"this objection stands under an accept, so the review counts as a request to revise")
		}
	}
	for _, point := range points {
		var mark Mark
		switch stance := point.Stance; {
		case stance == facts.Agrees:
			mark = MarkOK
		case stance == facts.Blocks:
			mark = MarkObject
		case stance == facts.Requires, stance == facts.Proposes && !accepts:
			mark = MarkNew
		case accepts:
		case stance == facts.Objects, stance == facts.Doubts && p.Verdict == VerdictRevise:
			mark = MarkObject
		}
		// A sentence stays in its paragraph, and is a point only if it objects.
		if point.Node != nil || mark != "" {
			p.Criteria = append(p.Criteria, s.criterion(point.Reading, mark))
		}
	}
}

func (s *segment) grade() Part {
	p := s.begin(RoleGrade)
	s.setVerdict(&p, s.ruling())
	shown := s.addRows(&p)
	s.finishReply(&p, shown)
	if why := s.whyBlank(&p); why != "" {
		s.warn(s.root, why+"; this grade judges nothing")
		p.clearResults()
		return p
	}
	if shortfall := s.Shortfall(s.root); shortfall != nil {
		s.overrule(&p, shortfall, "this falls short under an overall PASS, so the grade counts as failed")
	}
	p.Rivals = s.otherResults()
	bar := facts.Threshold(s.header())
	for i := range p.Criteria {
		row, at := &p.Criteria[i], s.rows()[0].Entries[i].Node
		row.applyThreshold(bar)
		switch {
		case row.Mark == MarkFail:
			s.overrule(&p, at, "this criterion failed under an overall PASS, so the grade counts as failed")
		case row.Mark == MarkPartial:
			s.warn(at, "this result is partial or qualified, so the criterion has not passed")
		case row.Mark == "" && row.Score == nil:
			s.warn(at, "this criterion has no clear result, so it has not passed")
		}
	}
	return p
}

var marks = map[verdict.Answer]Mark{
	verdict.Yes: MarkPass, verdict.No: MarkFail, verdict.Partial: MarkPartial, verdict.Skipped: MarkSkipped,
}

// addRows gives a grade or a self-check the rows of its likeliest list.
func (s *segment) addRows(p *Part) shown {
	shown := newShown()
	if len(s.rows()) == 0 {
		return shown
	}
	list := s.rows()[0]
	shown.addList(list)
	reversed := s.Reversals(s.root, list.Entries)
	p.List = list.Name
	p.Criteria = make([]Criterion, len(list.Entries))
	for i, e := range list.Entries {
		row := s.Row(e)
		switch {
		// Only under a FAIL does an empty box say more than "untested".
		case !row.Said() && e.Box == outline.Open && s.ruling().Answer == verdict.No:
			row.Answer = verdict.No
		case row.Answer == verdict.Yes && reversed[row.ID] != nil:
			row.Answer = verdict.Partial
			row.Note = reversed[row.ID].Text()
		}
		p.Criteria[i] = s.criterion(row, marks[row.Answer])
	}
	return shown
}

// otherResults reads a grade's other lists of results, but for those of earlier work.
func (s *segment) otherResults() []List {
	likely, unlikely := s.results()
	var lists []List
	for _, list := range slices.Concat(likely[min(1, len(likely)):], unlikely) {
		other := List{Name: list.Name}
		for _, e := range list.Entries {
			if row := s.Row(e); row.Said() && !e.Place.Within(vocab.Regression) {
				other.Criteria = append(other.Criteria, s.criterion(row, marks[row.Answer]))
			}
		}
		if len(other.Criteria) > 0 {
			lists = append(lists, other)
		}
	}
	return lists
}

// applyThreshold judges a score. A stated result stands, unless it passes a score under the bar.
func (c *Criterion) applyThreshold(common *float64) {
	if c.Score == nil {
		return
	}
	c.Threshold = cmp.Or(c.Threshold, common)
	switch {
	case c.Threshold == nil:
	case *c.Score < *c.Threshold && (c.Mark == "" || c.Mark == MarkPass):
		c.Mark = MarkFail
	case c.Mark == "":
		c.Mark = MarkPass
	}
}

// isAllZero spots a grade that has scores, none above zero, and no stated result for any row.
func isAllZero(p *Part) bool {
	judged := slices.ContainsFunc(p.Criteria, func(c Criterion) bool {
		return c.Score == nil || *c.Score != 0 || c.Mark != ""
	})
	scored := slices.ContainsFunc(p.Scores, func(s Score) bool { return s.Value != "0" })
	hasScores := len(p.Criteria) > 0 || len(p.Scores) > 1
	return hasScores && !judged && !scored
}

// whyBlank says why a grade is a form that nobody has filled in, if it is one.
func (s *segment) whyBlank(p *Part) string {
	status := s.field("status")
	passes := slices.ContainsFunc(p.Criteria, func(c Criterion) bool { return c.Mark == MarkPass })
	switch {
	case isAllZero(p):
		return "every score is 0, as when a harness cannot parse the evaluator's answer"
	case status != nil && s.Is(status.Value(), vocab.Pending) && !s.Is(status.Value(), vocab.Blocked) && !passes:
		return "its status is pending and no row has passed, as in a blank form"
	}
	return ""
}

func (p *Part) clearResults() {
	p.Verdict = ""
	p.Conflict = false
	p.Unclear = true
	p.Scores = nil
	for i := range p.Criteria {
		p.Criteria[i].Score = nil
		p.Criteria[i].Mark = ""
	}
}

// finishReply adds the scorecards and the prose. That leaves out the title and
// a bare verdict, which the part holds.
func (s *segment) finishReply(p *Part, shown shown) {
	rows := map[string]bool{}
	for _, row := range p.Criteria {
		rows[row.ID] = true
		rows[row.Text] = true
	}
	for _, score := range s.Scores(s.root) {
		shown.nodes[score.Node] = shown.nodes[score.Node] || !score.Node.Markup && score.Node.Kind == outline.Text
		// An object of scores often repeats the rows.
		if score.Node.Markup || !rows[score.Name] {
			p.Scores = append(p.Scores, Score{
				Name: score.Name, Value: score.Value, Threshold: score.Threshold,
				Mark: marks[score.Answer], Line: s.lineOf(score.Node),
			})
		}
	}
	shown.headings[s.root.Label] = true
	undisputed := p.Verdict != "" && !p.Conflict
	if at := s.ruling().Node; undisputed && at != nil && s.isBare(at) {
		shown.nodes[at] = at.Kind != outline.Section
		facts.Walk(s.root, func(place *facts.Place) bool {
			if place.Node == at || slices.Contains(place.Children, at) {
				shown.headings[place.Label] = true
			}
			return true
		})
	}
	p.Sections = s.sections(shown)
}

// isBare reports whether a verdict's node says no more than the verdict.
func (s *segment) isBare(n *outline.Node) bool {
	words := n.Value()
	if n.Kind == outline.Section {
		return s.Strangers(words) == 0
	}
	return len(n.Children) == 0 &&
		s.Is(words, vocab.Accept, vocab.Revise, vocab.Pass, vocab.Fail, vocab.Tick, vocab.Cross)
}
