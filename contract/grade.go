package contract

import (
	"cmp"
	"slices"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
)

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
	pending := status != nil && s.Is(status.Value(), vocab.Pending) && !s.Is(status.Value(), vocab.Blocked)
	switch {
	case isAllZero(p):
		return "every score is 0, as when a harness cannot parse the evaluator's answer"
	case pending && !passes:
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
