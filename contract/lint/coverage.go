package lint

import (
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/internal/align"
)

// coverage is where the grades of the open attempt and the criteria fail to meet.
type coverage struct {
	// unmatched counts the criteria that no row matches and the person has not
	// marked. Left holds those of them that no stray row even resembles.
	unmatched int
	left      []*criterion
	strays    []stray
}

// stray is a marked row that matches no criterion.
type stray struct {
	contract.Criterion
	path string
	// resembles is set when it may be a criterion in the evaluator's own words.
	resembles bool
}

// maxComparisons keeps a huge grade of another contract from costing quadratic time.
const maxComparisons = 50_000

func (s *subject) coverage() *coverage {
	if s.covered != nil {
		return s.covered
	}
	s.covered = &coverage{}
	attempt := s.openAttempt()
	if attempt == nil || len(attempt.Grades) == 0 || len(s.criteria) == 0 {
		return s.covered
	}
	judged := make(map[Thread]bool, len(s.criteria))
	for _, grade := range attempt.Grades {
		for _, threads := range grade.Threads {
			for _, thread := range threads {
				judged[thread] = true
			}
		}
	}
	s.covered.strays = s.strays(attempt.Grades)
	resembled := s.resembled(s.covered.strays)
	for i := range s.criteria {
		if c := &s.criteria[i]; !judged[c.thread] && attempt.Marks[c.thread] == "" {
			if s.covered.unmatched++; !resembled[i] {
				s.covered.left = append(s.covered.left, c)
			}
		}
	}
	return s.covered
}

func (s *subject) strays(grades []Reply) []stray {
	var all []stray
	seen := map[string]bool{}
	for _, grade := range grades {
		var rows []contract.Criterion
		for i, row := range grade.Part.Criteria {
			if key := row.ID + " " + row.Text; len(grade.threadsOf(i)) == 0 && row.Mark != "" && row.Mark != contract.MarkSkipped && !seen[key] {
				rows, seen[key] = append(rows, row), true
			}
		}
		for _, row := range s.unagreed(rows) {
			all = append(all, stray{Criterion: row, path: grade.Path})
		}
	}
	return all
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

// resembled flags the strays that share much of a criterion's words, and returns
// the indexes of those criteria. That is too little to count as a verdict, and
// too much to say that the criterion was passed over.
func (s *subject) resembled(strays []stray) map[int]bool {
	if len(strays) == 0 || len(strays)*len(s.criteria) > maxComparisons {
		return nil
	}
	criteria := make([]map[string]bool, len(s.criteria))
	for i := range s.criteria {
		criteria[i] = wordSet(s.criteria[i].Text + " " + strings.Join(s.criteria[i].Details, " "))
	}
	found := map[int]bool{}
	for k := range strays {
		row := &strays[k]
		if s.extendsIDs(row.ID) {
			continue
		}
		words := wordSet(row.Text)
		for i, theirs := range criteria {
			if n := common(words, theirs); n >= 2 && 5*n >= 2*min(len(words), len(theirs)) {
				row.resembles, found[i] = true, true
			}
		}
	}
	return found
}

// extendsIDs reports whether an id looks like one more of the criteria's, as C9 after C1.
func (s *subject) extendsIDs(id string) bool {
	stem := func(id string) string { return strings.TrimRight(id, "0123456789") }
	return stem(id) != "" && stem(id) != id && strings.EqualFold(stem(id), stem(s.criteria[0].ID)) &&
		!slices.ContainsFunc(s.criteria, func(c criterion) bool { return strings.EqualFold(c.ID, id) })
}

// wholesale reports whether the grade passes over most criteria, as a retest
// does, or follows a list of its own. That is one thing to look at, not many.
func (s *subject) wholesale() bool {
	c := s.coverage()
	most := c.unmatched == len(s.criteria) || c.unmatched > 3 && 2*c.unmatched > len(s.criteria)
	return len(c.left) > 1 && most || len(c.left) > 2 && len(c.strays) >= len(c.left)
}

// routine reports whether a row only records a check that all work gets.
func routine(row *contract.Criterion) bool {
	words := strings.FieldsFunc(strings.ToLower(row.ID+" "+row.Text), func(r rune) bool { return strings.ContainsRune(" -_:`()/,", r) })
	return len(words) == 0 || len(words) <= 6 && slices.ContainsFunc(words, func(word string) bool {
		return oneOf(word, "lint", "linter", "linting", "typecheck", "build", "builds", "compiles", "tests", "test", "regression", "regressions")
	})
}
