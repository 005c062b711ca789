package lint

import (
	"slices"
	"strconv"

	"parley/contract"
)

func ungraded(s *subject) {
	c := s.coverage()
	// A grade that judges none by itself gives a verdict on the whole, and the Board says so.
	if c.unjudged == len(s.criteria) {
		return
	}
	c.excuseLooseRows(s.openAttempt())
	if !c.sweeping {
		for _, left := range c.passedOver {
			s.about(left, "is missing from the grade")
		}
		return
	}
	// A grade that takes up most criteria in its own words has not passed them
	// over, and neither has a retest of what failed.
	if 2*len(c.passedOver) <= len(s.criteria) || !slices.ContainsFunc(c.passedOver, s.neverPassed) {
		return
	}
	grades := s.openAttempt().Grades
	last := grades[len(grades)-1]
	// An attempt that Parley never saw may have passed the rest.
	if last.Part.Round <= len(s.history.Attempts) {
		s.report(last.Part.Line, 0, "the grade leaves %d of %d criteria ungraded, such as %s",
			c.unjudged, len(s.criteria), name(c.passedOver[0].Criterion)).in(last.Path)
	}
}

func (s *subject) neverPassed(c *criterion) bool {
	t := s.past.trail(c.thread)
	return t == nil || t.mark != contract.MarkPass || t.last().round > s.history.Attempts[t.graded-1].Round
}

// gradedOutsideContract flags a failure that was never agreed, and a pass under an
// id that the terms lack. Other extra passes only show the evaluator at work.
func gradedOutsideContract(s *subject) {
	var passed []stray
	for _, row := range s.coverage().strays {
		switch {
		case row.Mark == contract.MarkFail:
			s.report(row.Line, 0, "the grade fails %s, which matches no criterion", rowName(&row.Criterion)).
				in(row.path)
		case s.extendsIDs(row.ID):
			passed = append(passed, row)
		}
	}
	if len(passed) == 0 {
		return
	}
	first := &passed[0]
	what := rowName(&first.Criterion) + ", which matches no criterion"
	if len(passed) > 1 {
		what = strconv.Itoa(len(passed)) + " rows that match no criterion, such as " + rowName(&first.Criterion)
	}
	s.report(first.Line, 0, "the grade passes %s", what).in(first.path)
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
		if t == nil || !failed(t.mark) || t.passed == 0 {
			continue
		}
		// A pass under an earlier wording is no pass of this one.
		if t.last().round <= s.history.Attempts[t.passed-1].Round {
			s.about(c, "passed in attempt %d and failed in attempt %d", t.passed, t.graded)
		}
	}
}

func verdictConflict(s *subject) {
	for _, reply := range s.standing {
		part := reply.Part
		// A partial row is the evaluator's own reservation, which the Board shows.
		against := dissent(reply)
		saysYes := part.Conflict || part.Verdict == contract.VerdictPass || part.Verdict == contract.VerdictAccept
		switch {
		case saysYes && against >= 0 && isAside(reply, against):
			// The reader has warned of it, and it may be a note such as "Not covered: …".
		case saysYes && against >= 0:
			s.reportConflict(reply, against)
		case part.Conflict:
			s.report(part.Line, 0, "the verdict says yes, but the rest of the %s does not", part.Role).in(reply.Path)
		case part.Verdict == contract.VerdictFail && allPass(part):
			s.report(part.Line, 0, "the verdict is FAIL, but every row passes").in(reply.Path).doubtful(true)
		}
	}
}

// dissent returns the index of a failed row or an objection, or -1. An aside is the last choice.
func dissent(reply Reply) int {
	found := -1
	for i, c := range reply.Part.Criteria {
		against := c.Mark == contract.MarkFail || c.Mark == contract.MarkObject
		if against && (found < 0 || isAside(reply, found)) {
			found = i
		}
	}
	return found
}

// isAside reports whether a grade's row is about no criterion, and has no id such as a criterion has.
func isAside(reply Reply, i int) bool {
	row := &reply.Part.Criteria[i]
	unmatched := reply.Threads != nil && len(reply.threadsOf(i)) == 0
	unlettered := row.ID == "" || isDigit(row.ID[0])
	return row.Mark == contract.MarkFail && unmatched && unlettered
}

func (s *subject) reportConflict(reply Reply, against int) {
	var thread Thread
	if threads := reply.threadsOf(against); len(threads) > 0 {
		thread = threads[0]
	}
	item, format := &reply.Part.Criteria[against], "the verdict is PASS, but %s failed"
	if item.Mark == contract.MarkObject {
		format = "the review accepts, but objects to %s"
	}
	s.report(item.Line, thread, format, rowName(item)).in(reply.Path)
}

func allPass(grade *contract.Part) bool {
	return len(grade.Criteria) > 0 &&
		!slices.ContainsFunc(grade.Criteria, func(c contract.Criterion) bool { return c.Mark != contract.MarkPass }) &&
		!slices.ContainsFunc(grade.Scores, func(s contract.Score) bool { return s.Mark != contract.MarkPass })
}
