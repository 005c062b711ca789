package lint

import (
	"regexp"
	"slices"
	"strconv"
	"sync"

	"parley/contract"
	"parley/contract/internal/align"
)

func ungraded(s *subject) {
	c := s.coverage()
	if c.foreign {
		return
	}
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
	case last.Part.Round > len(s.history.Attempts):
		// An attempt that Parley never saw may have passed the rest.
	case c.unmatched < len(s.criteria):
		s.report(last.Part.Line, 0, "the grade leaves %d of %d criteria ungraded, such as %s", c.unmatched, len(s.criteria), name(c.left[0].Criterion)).in(last.Path)
	case last.Part.Verdict != "" && s.bareVerdict(grades):
		s.report(last.Part.Line, 0, "the grade judges no criterion by itself, which leaves %d ungraded", c.unmatched).in(last.Path)
	}
}

// bareVerdict reports whether the grades say too little to have taken up the
// criteria in prose: less than it takes to state them, and no "all 7 pass".
func (s *subject) bareVerdict(grades []Reply) bool {
	room := 0
	for i := range s.criteria {
		room += len(s.criteria[i].Text)
	}
	for _, grade := range grades {
		for _, section := range grade.Part.Sections {
			if s.speaksForAll(section.Text) {
				return false
			}
			room -= len(section.Text)
		}
		for _, row := range grade.Part.Criteria {
			room -= len(row.Text) + len(row.Note)
		}
	}
	return room > 0
}

var blanket = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:all|every) (?:(\d+)\b|(?:\w+ ){0,2}(?:criteri|acs\b))|criteria_?passed\W{1,4}(\d+)`)
})

// speaksForAll reports whether prose or a tally accounts for the criteria as a
// whole. A count has to be theirs.
func (s *subject) speaksForAll(prose string) bool {
	return slices.ContainsFunc(blanket().FindAllStringSubmatch(prose, -1), func(m []string) bool {
		count := m[1] + m[2]
		return count == "" || count == strconv.Itoa(len(s.criteria))
	})
}

func (s *subject) neverPassed(c *criterion) bool {
	t := s.past.trail(c.thread)
	return t == nil || t.mark != contract.MarkPass || t.last().round > s.history.Attempts[t.graded-1].Round
}

func gradedOutsideContract(s *subject) {
	// A stray FAIL holds the work back, so each is shown. The rest share a finding.
	var passed []stray
	c := s.coverage()
	if c.foreign {
		return
	}
	// Many passing rows are the evaluator's way of working, not new terms.
	few := len(c.strays) <= 2 && !c.wholesale
	for _, row := range c.strays {
		switch {
		case row.resembles:
		case failed(row.Mark):
			s.report(row.Line, 0, "the grade fails %s, which matches no criterion", rowName(&row.Criterion)).in(row.path)
		case s.extendsIDs(row.ID), few && !routine(&row.Criterion) && !echoes(align.WordSet(row.Text), s.termWords()):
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
