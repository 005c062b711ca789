package lint

import (
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/internal/align"
)

// coverage is where the grades of the open attempt and the criteria fail to meet.
type coverage struct {
	// unjudged counts the criteria that no row matches and the person has not marked.
	unjudged int
	// passedOver holds those of them that the grade does not even seem to take up.
	passedOver []*criterion
	// strays are the marked rows that neither match a criterion nor resemble one.
	strays []stray
	// sweeping is set when most criteria are unjudged. That is one thing to look at, not many.
	sweeping bool
}

type stray struct {
	contract.Criterion
	path string
}

// maxComparisons keeps a huge grade of another contract from costing quadratic time.
const maxComparisons = 50_000

// findCoverage compares the open attempt's grades with the criteria. It finds no
// gap where the grade follows a list of its own, since one of its rows may then
// stand for several criteria, in words that Parley cannot match.
func (s *subject) findCoverage() coverage {
	attempt := s.openAttempt()
	if attempt == nil || len(attempt.Grades) == 0 || len(s.criteria) == 0 {
		return coverage{}
	}
	judged := map[Thread]bool{}
	for _, grade := range attempt.Grades {
		for _, thread := range slices.Concat(grade.Threads...) {
			judged[thread] = true
		}
	}
	c := coverage{strays: s.strays(attempt.Grades)}
	for i := range s.criteria {
		if thread := s.criteria[i].thread; !judged[thread] && attempt.Marks[thread] == "" {
			c.passedOver = append(c.passedOver, &s.criteria[i])
		}
	}
	c.unjudged = len(c.passedOver)
	if c.unjudged > 0 && s.followsOwnList(attempt.Grades, c.strays) {
		return coverage{}
	}
	c.sweeping = c.unjudged > 3 && 2*c.unjudged > len(s.criteria)
	s.excuseRepeats(&c, judged)
	s.excuseResemblances(&c)
	c.excuseDiscussed(attempt.Grades)
	return c
}

// followsOwnList reports whether more rows are in the evaluator's own words than cite or repeat a criterion.
func (s *subject) followsOwnList(grades []Reply, strays []stray) bool {
	own, faithful := 0, 0
	for _, row := range strays {
		if !s.extendsIDs(row.ID) {
			own++
		}
	}
	for _, grade := range grades {
		for i, row := range grade.Part.Criteria {
			threads := grade.threadsOf(i)
			switch {
			case len(threads) == 0:
			case row.ID != "" || len(threads) > 1 || s.repeatsCriterion(row.Text, threads[0]):
				faithful++
			default:
				own++
			}
		}
	}
	return own > faithful
}

// repeatsCriterion reports whether a row has most of a criterion's words.
func (s *subject) repeatsCriterion(text string, thread Thread) bool {
	t := s.past.trail(thread)
	if t == nil {
		return false
	}
	words := align.WordSet(t.now.Text)
	return 3*words.Common(align.WordSet(text)) >= 2*len(words)
}

// excuseRepeats excuses a criterion that the terms list twice under one id, if the other was judged.
func (s *subject) excuseRepeats(c *coverage, judged map[Thread]bool) {
	judgedText := map[string]string{}
	for i := range s.criteria {
		if other := &s.criteria[i]; other.ID != "" && judged[other.thread] {
			judgedText[other.ID] = other.Text
		}
	}
	c.passedOver = slices.DeleteFunc(c.passedOver, func(left *criterion) bool {
		return judgedText[left.ID] != "" && s.repeatsCriterion(judgedText[left.ID], left.thread)
	})
}

// excuseResemblances excuses the criteria and the strays that resemble each other.
// That is too little to count as a verdict, and too much to call a gap.
func (s *subject) excuseResemblances(c *coverage) {
	if len(c.strays) == 0 || len(c.strays)*len(s.criteria) > maxComparisons {
		return
	}
	criteria := make([]align.Set, len(s.criteria))
	for i := range s.criteria {
		criteria[i] = align.WordSet(s.criteria[i].Text)
	}
	resembled := map[*criterion]bool{}
	c.strays = slices.DeleteFunc(c.strays, func(row stray) (resembles bool) {
		if s.extendsIDs(row.ID) {
			return false
		}
		title := align.WordSet(row.ID + " " + row.Text)
		whole := align.WordSet(row.ID + " " + row.Text + " " + row.Note)
		for i, words := range criteria {
			if bearsLabel(&row.Criterion, s.criteria[i].Criterion) || echoes(title, words) || echoes(words, whole) {
				resembled[&s.criteria[i]] = true
				resembles = true
			}
		}
		return resembles
	})
	c.passedOver = slices.DeleteFunc(c.passedOver, func(left *criterion) bool { return resembled[left] })
}

// bearsLabel reports whether a row has a criterion's id and one of its words, or
// the id with a remark after it, as in "C8 (tone of voice)".
func bearsLabel(row, c *contract.Criterion) bool {
	if row.ID == "" || c.ID == "" {
		return false
	}
	if first, _, remarked := strings.Cut(row.ID, " "); remarked {
		return !isDigit(c.ID[0]) && align.SameID(first, c.ID)
	}
	return strings.EqualFold(row.ID, c.ID) && align.WordSet(c.Text+" "+c.Check).Common(align.WordSet(row.Text)) > 0
}

// excuseLooseRows excuses the criteria that a row without a match may be about: the
// one whose id it has or, where criteria have only numbers or no ids, any.
func (c *coverage) excuseLooseRows(attempt *Attempt) {
	if len(c.passedOver) == 0 {
		return
	}
	loose := map[string]bool{}
	for _, grade := range attempt.Grades {
		for i, row := range grade.Part.Criteria {
			if len(grade.threadsOf(i)) == 0 {
				loose[strings.ToLower(row.ID)] = true
			}
		}
	}
	c.passedOver = slices.DeleteFunc(slices.Clone(c.passedOver), func(left *criterion) bool {
		lettered := left.ID != "" && !isDigit(left.ID[0])
		return loose[strings.ToLower(left.ID)] || len(loose) > 0 && !lettered
	})
}

// excuseDiscussed excuses the criteria that a heading or a line of the grades' prose takes up.
// Beside rows for the other criteria, only a line that opens with a pass does.
func (c *coverage) excuseDiscussed(grades []Reply) {
	if len(c.passedOver) == 0 {
		return
	}
	var lines []align.Set
	headed := map[string]bool{}
	for _, grade := range grades {
		for _, section := range grade.Part.Sections {
			opening, _, _ := strings.Cut(section.Heading, " ")
			headed[strings.TrimRight(opening, ":.")] = true
			for line := range strings.Lines(section.Text) {
				if len(lines)*len(c.passedOver) < maxComparisons && (c.sweeping || opensWithPass(line)) {
					lines = append(lines, align.WordSet(line))
				}
			}
		}
	}
	c.passedOver = slices.DeleteFunc(c.passedOver, func(left *criterion) bool {
		if left.ID != "" && !isDigit(left.ID[0]) && headed[left.ID] {
			return true
		}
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

// strays returns the judged rows that match nothing in the terms, each once.
func (s *subject) strays(grades []Reply) []stray {
	var all []stray
	seen := map[string]bool{}
	for _, grade := range grades {
		var rows []contract.Criterion
		for i, row := range grade.Part.Criteria {
			key, judged := row.ID+" "+row.Text, row.Mark != "" && row.Mark != contract.MarkSkipped
			if judged && len(grade.threadsOf(i)) == 0 && !seen[key] {
				seen[key] = true
				rows = append(rows, row)
			}
		}
		for _, row := range s.inNoOtherList(rows) {
			all = append(all, stray{Criterion: row, path: grade.Path})
		}
	}
	return all
}

// inNoOtherList leaves out the rows that follow another list of the terms.
func (s *subject) inNoOtherList(rows []contract.Criterion) []contract.Criterion {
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
	const digits = "0123456789"
	prefix := strings.TrimRight(id, digits)
	if prefix == "" || prefix == id || !strings.EqualFold(prefix, strings.TrimRight(s.criteria[0].ID, digits)) {
		return false
	}
	return !slices.ContainsFunc(s.criteria, func(c criterion) bool { return strings.EqualFold(c.ID, id) })
}
