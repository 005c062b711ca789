package lint

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/internal/align"
)

// coverage is where the grades of the open attempt and the criteria fail to meet.
type coverage struct {
	// unmatched counts the criteria that no row matches and the person has not
	// marked. Left holds those of them that the grade does not even seem to take up.
	unmatched int
	left      []*criterion
	strays    []stray
	// wholesale is set when the grade passes over most criteria, or follows a
	// list of its own. That is one thing to look at, not many.
	wholesale bool
	// foreign is set when the grade follows a list of its own and few rows match.
	// It may be of another run, or in words that Parley cannot match, so it shows no gap.
	foreign bool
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
	c := s.covered
	c.strays = s.strays(attempt.Grades)
	for i := range s.criteria {
		if thread := s.criteria[i].thread; !judged[thread] && attempt.Marks[thread] == "" {
			c.left = append(c.left, &s.criteria[i])
		}
	}
	c.unmatched = len(c.left)
	s.dropRepeated(judged)
	loose := s.compareStrays()
	// Where most rows cite the criteria's own labels, a label left out is a plain gap.
	id := s.criteria[0].ID
	citing := id != "" && !isDigit(id[0]) && 2*c.unmatched < len(s.criteria)
	c.wholesale = loose > 1 && c.unmatched > 0 && !citing ||
		c.unmatched > 1 && c.unmatched == len(s.criteria) || c.unmatched > 3 && 2*c.unmatched > len(s.criteria)
	matched := len(s.criteria) - c.unmatched
	c.foreign = loose > 1 && loose > matched && c.unmatched > matched
	if !c.foreign && len(c.left) > 0 {
		c.dropDiscussed(attempt.Grades)
	}
	return c
}

// dropRepeated takes from left the criteria that the terms list twice under one
// id, if the other was judged.
func (s *subject) dropRepeated(judged map[Thread]bool) {
	texts := map[string]string{}
	for i := range s.criteria {
		if c := &s.criteria[i]; c.ID != "" && judged[c.thread] {
			texts[c.ID] = c.Text
		}
	}
	s.covered.left = slices.DeleteFunc(s.covered.left, func(left *criterion) bool {
		words := align.WordSet(left.Text)
		return texts[left.ID] != "" && 3*words.Common(align.WordSet(texts[left.ID])) > 2*len(words)
	})
}

// compareStrays takes from left the criteria that a stray resembles, and flags
// the strays that resemble any. That is too little to count as a verdict, and
// too much to say that the criterion was passed over. It returns the number of
// strays in the evaluator's own words.
func (s *subject) compareStrays() (loose int) {
	c := s.covered
	if len(c.strays) == 0 || len(c.strays)*len(s.criteria) > maxComparisons {
		return 0
	}
	criteria := make([]align.Set, len(s.criteria))
	for i := range s.criteria {
		criteria[i] = align.WordSet(s.criteria[i].Text)
	}
	resembled := map[*criterion]bool{}
	for k := range c.strays {
		row := &c.strays[k]
		if s.extendsIDs(row.ID) {
			continue
		}
		loose++
		title, whole := align.WordSet(row.ID+" "+row.Text), align.WordSet(row.ID+" "+row.Text+" "+row.Note)
		for i, words := range criteria {
			labelled := row.ID != "" && strings.EqualFold(row.ID, s.criteria[i].ID) && align.WordSet(s.criteria[i].Text+" "+s.criteria[i].Check).Common(align.WordSet(row.Text)) > 0
			if labelled || opensWithID(row.ID, s.criteria[i].ID) || echoes(title, words) || echoes(words, whole) {
				row.resembles, resembled[&s.criteria[i]] = true, true
			}
		}
	}
	c.left = slices.DeleteFunc(c.left, func(left *criterion) bool { return resembled[left] })
	return loose
}

// opensWithID spots a label with a remark after it, as in "C8 (tone of voice)".
func opensWithID(label, id string) bool {
	first, _, remarked := strings.Cut(label, " ")
	return remarked && id != "" && !isDigit(id[0]) && align.SameID(first, id)
}

// dropDiscussed takes from left the criteria that a line of the grades' prose takes up.
// Beside rows for the other criteria, only a line that opens with a pass does.
func (c *coverage) dropDiscussed(grades []Reply) {
	var lines []align.Set
	for _, grade := range grades {
		for _, section := range grade.Part.Sections {
			for line := range strings.Lines(section.Text) {
				if len(lines)*len(c.left) < maxComparisons && (c.wholesale || opensWithPass(line)) {
					lines = append(lines, align.WordSet(line))
				}
			}
		}
	}
	c.left = slices.DeleteFunc(c.left, func(left *criterion) bool {
		words := align.WordSet(left.Text)
		return slices.ContainsFunc(lines, func(line align.Set) bool { return echoes(words, line) })
	})
}

func opensWithPass(line string) bool {
	line = strings.ToLower(strings.TrimLeft(line, " -*"))
	return slices.ContainsFunc([]string{"pass", "[x]", "✅", "✓", "✔"}, func(mark string) bool {
		return strings.HasPrefix(line, mark)
	})
}

// echoes reports whether two in five of the words, and at least two, are among the others.
func echoes(words, others align.Set) bool {
	n := words.Common(others)
	return n >= 2 && 5*n >= 2*len(words)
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
		for i, found := range contract.Attach(rival.Criteria, rows) {
			if found == nil || rows[i].Text == "" {
				left = append(left, rows[i])
			}
		}
		rows = left
	}
	return rows
}

// extendsIDs reports whether an id looks like one more of the criteria's, as C9 after C1.
func (s *subject) extendsIDs(id string) bool {
	stem := func(id string) string { return strings.TrimRight(id, "0123456789") }
	return stem(id) != "" && stem(id) != id && strings.EqualFold(stem(id), stem(s.criteria[0].ID)) &&
		!slices.ContainsFunc(s.criteria, func(c criterion) bool { return strings.EqualFold(c.ID, id) })
}

// termWords returns the words of the criteria and of the other terms.
func (s *subject) termWords() align.Set {
	var b strings.Builder
	for i := range s.criteria {
		fmt.Fprintln(&b, s.criteria[i].Text, s.criteria[i].Check, s.criteria[i].Details)
	}
	for _, section := range s.proposal.Sections {
		fmt.Fprintln(&b, section.Text)
	}
	return align.WordSet(b.String())
}

// routine reports whether a row only records a check that all work gets.
func routine(row *contract.Criterion) bool {
	words := strings.FieldsFunc(strings.ToLower(row.ID+" "+row.Text), func(r rune) bool { return strings.ContainsRune(" -_:`()/,", r) })
	return len(words) == 0 || len(words) <= 6 && slices.ContainsFunc(words, func(word string) bool {
		return oneOf(word, "lint", "linter", "linting", "typecheck", "build", "builds", "compiles", "tests", "test", "regression", "regressions")
	})
}
