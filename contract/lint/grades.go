package lint

import (
	"parley/contract"
	"parley/contract/internal/align"
)

// grades returns those of the open attempt, if there are terms to hold them to.
func (s *subject) grades() []Reply {
	if a := s.openAttempt(); a != nil && len(s.criteria) > 0 {
		return a.Grades
	}
	return nil
}

func ungraded(s *subject) {
	grades := s.grades()
	if len(grades) == 0 {
		return
	}
	judged := make(map[Thread]bool, len(s.criteria))
	for _, grade := range grades {
		for _, threads := range grade.Threads {
			for _, thread := range threads {
				judged[thread] = true
			}
		}
	}
	var left []*criterion
	for i := range s.criteria {
		if c := &s.criteria[i]; !judged[c.thread] && s.openAttempt().Marks[c.thread] == "" {
			left = append(left, c)
		}
	}
	last := grades[len(grades)-1]
	if len(judged) == 0 && len(left) > 1 {
		s.report(last.Part.Line, 0, "the grade judges no criterion by itself, which leaves %d ungraded", len(left)).in(last.Path)
		return
	}
	// A retest, or a grade that follows a list of its own, is one thing to look at.
	if len(left) > 3 && 2*len(left) > len(s.criteria) {
		s.report(last.Part.Line, 0, "the grade leaves %d of %d criteria ungraded, first %s", len(left), len(s.criteria), name(left[0].Criterion)).in(last.Path)
		return
	}
	for _, c := range left {
		s.about(c, "is missing from the grade")
	}
}

func gradedOutsideContract(s *subject) {
	reported := map[string]bool{}
	for _, grade := range s.grades() {
		var strays []contract.Criterion
		for i, row := range grade.Part.Criteria {
			if key := row.ID + " " + row.Text; len(grade.threadsOf(i)) == 0 && row.Mark != "" && row.Mark != contract.MarkSkipped && !reported[key] {
				strays, reported[key] = append(strays, row), true
			}
		}
		// A stray FAIL holds the work back, so each is shown. The rest share a finding.
		var passed []*contract.Criterion
		for _, row := range s.unagreed(strays) {
			if failed(row.Mark) {
				s.report(row.Line, 0, "the grade fails %s, which matches no criterion", rowName(&row)).in(grade.Path)
			} else {
				passed = append(passed, &row)
			}
		}
		if len(passed) == 1 {
			s.report(passed[0].Line, 0, "the grade passes %s, which matches no criterion", rowName(passed[0])).in(grade.Path)
		} else if len(passed) > 1 {
			s.report(passed[0].Line, 0, "the grade passes %d rows that match no criterion, such as %s", len(passed), rowName(passed[0])).in(grade.Path)
		}
	}
}

// rowName does not call a row "criterion 3", since the number may be its own.
func rowName(row *contract.Criterion) string {
	if row.Text != "" && row.ID != "" && isDigit(row.ID[0]) {
		return quote(row.Text)
	}
	return described(row)
}

// unagreed leaves out the rows that follow another list of the terms.
func (s *subject) unagreed(rows []contract.Criterion) []contract.Criterion {
	for _, rival := range s.proposal.Rivals {
		var left []contract.Criterion
		for i, found := range align.Replies(rival.Criteria, rows) {
			if found == nil || rows[i].Text == "" {
				left = append(left, rows[i])
			}
		}
		rows = left
	}
	return rows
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
