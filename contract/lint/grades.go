package lint

import (
	"slices"

	"parley/contract"
)

func ungraded(s *subject) {
	c := s.coverage()
	if !c.wholesale {
		for _, left := range c.left {
			s.about(left, "is missing from the grade")
		}
		return
	}
	// A grade that takes up most criteria in its own words has not passed them
	// over, and neither has a retest of what failed.
	if len(c.left) < 2 || 2*len(c.left) <= len(s.criteria) || !slices.ContainsFunc(c.left, s.neverPassed) {
		return
	}
	grades := s.openAttempt().Grades
	last := grades[len(grades)-1]
	switch {
	case c.unmatched < len(s.criteria):
		s.report(last.Part.Line, 0, "the grade leaves %d of %d criteria ungraded, such as %s", c.unmatched, len(s.criteria), name(c.left[0].Criterion)).in(last.Path)
	case len(c.strays) > 1:
		s.report(last.Part.Line, 0, "the grade judges %d rows of its own, which leaves all %d criteria ungraded", len(c.strays), c.unmatched).in(last.Path)
	default:
		s.report(last.Part.Line, 0, "the grade judges no criterion by itself, which leaves %d ungraded", c.unmatched).in(last.Path)
	}
}

func (s *subject) neverPassed(c *criterion) bool {
	t := s.past.trail(c.thread)
	return t == nil || t.mark != contract.MarkPass || t.last().round > s.history.Attempts[t.graded-1].Round
}

func gradedOutsideContract(s *subject) {
	// A stray FAIL holds the work back, so each is shown. The rest share a finding.
	var passed []stray
	c := s.coverage()
	// Many passing rows are the evaluator's way of working, not new terms.
	few := len(c.strays) <= 2 && !c.wholesale
	for _, row := range c.strays {
		switch {
		case row.resembles:
		case failed(row.Mark):
			s.report(row.Line, 0, "the grade fails %s, which matches no criterion", rowName(&row.Criterion)).in(row.path)
		case s.extendsIDs(row.ID), few && !routine(&row.Criterion) && !echoes(wordSet(row.Text), s.termWords()):
			passed = append(passed, row)
		}
	}
	if len(passed) == 0 {
		return
	}
	if first := &passed[0]; len(passed) == 1 {
		s.report(first.Line, 0, "the grade passes %s, which matches no criterion", rowName(&first.Criterion)).in(first.path)
	} else {
		s.report(first.Line, 0, "the grade passes %d rows that match no criterion, such as %s", len(passed), rowName(&first.Criterion)).in(first.path)
	}
}

// rowName does not call a row "criterion 3", since the number may be its own.
func rowName(row *contract.Criterion) string {
	if row.Text != "" && row.ID != "" && isDigit(row.ID[0]) {
		return quote(row.Text)
	}
	return described(row)
}

func regressed(s *subject) {
	for i := range s.criteria {
		c := &s.criteria[i]
		t := s.past.trail(c.thread)
		// A pass under an earlier wording is no pass of this one.
		if t != nil && failed(t.mark) && t.passed > 0 && t.last().round <= s.history.Attempts[t.passed-1].Round {
			s.about(c, "passed in attempt %d and failed in attempt %d", t.passed, t.graded)
		}
	}
}
