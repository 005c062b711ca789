package model

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"parley/contract"
)

// GradeVerdict is what the evaluator says of the work as a whole, whatever its
// rows cover. It is empty when no grade says anything.
type GradeVerdict string

// GradeUnclear is a stated verdict that is neither a plain yes nor a no.
const (
	GradePass    GradeVerdict = "pass"
	GradeFail    GradeVerdict = "fail"
	GradeUnclear GradeVerdict = "unclear"
)

// statedVerdict returns a grade's own word, even a PASS above a failed row.
func statedVerdict(grade *contract.Part) GradeVerdict {
	switch {
	case grade.Unclear:
		return GradeUnclear
	case grade.Conflict || grade.Verdict == contract.VerdictPass:
		return GradePass
	case grade.Verdict == contract.VerdictFail:
		return GradeFail
	}
	return ""
}

// Renumbered reports whether two paths differ in their numbers alone, as
// eval-v2.md does from eval.md and from eval-v1.md.
func Renumbered(a, b string) bool {
	words := func(path string) []string {
		pieces := strings.FieldsFunc(path, func(c rune) bool { return !unicode.IsLetter(c) })
		// A lone letter belongs to its number.
		return slices.DeleteFunc(pieces, func(word string) bool { return len(word) == 1 })
	}
	return addedNumber(a, b)+addedNumber(b, a) > 0 && slices.Equal(words(a), words(b))
}

// report is what one file has said of one build. Its versions add up, so that
// deleting a row or a verdict withdraws nothing.
type report struct {
	latest *reply
	rows   map[Thread]*contract.Criterion
	// origins holds the version that first gave each of those rows.
	origins map[Thread]*reply
	// stated is its word on the whole, and verdict what that counts as.
	stated  GradeVerdict
	verdict contract.Verdict
}

func (p *report) add(x *reply, rows map[Thread]*contract.Criterion) {
	var anew map[Thread]bool
	if p.latest != nil && p.latest.content.judgement != x.content.judgement {
		anew = x.newlyJudged()
	}
	p.latest = x
	for thread, row := range rows {
		was := p.rows[thread]
		if was != nil && row.Mark == "" {
			continue
		}
		p.rows[thread] = row
		if was == nil || was.Mark != row.Mark || anew[thread] {
			p.origins[thread] = x.origin
		}
	}
	if stated := statedVerdict(x.Part); stated != "" {
		p.stated = stated
		p.verdict = x.Part.Verdict
	}
}

// isReversedBy reports whether the file's next version turns a result or the
// verdict round. A verdict that changes as rows are added is still being written.
func (p *report) isReversedBy(x *reply, rows map[Thread]*contract.Criterion) bool {
	added := len(x.Part.Criteria) > len(p.latest.Part.Criteria)
	for thread, row := range rows {
		was := p.rows[thread]
		if was == nil {
			added = true
		} else if opposite(was.Mark, row.Mark) || opposite(row.Mark, was.Mark) {
			return true
		}
	}
	bothStated := p.verdict != "" && x.Part.Verdict != ""
	return !added && bothStated && p.verdict != x.Part.Verdict
}

func opposite(pass, fail contract.Mark) bool { return pass == contract.MarkPass && isFailure(fail) }

// isRepeatedBy reports whether a grade goes over this report's ground again: a
// row that it failed, or most of its rows. Without rows there is only the verdict.
func (p *report) isRepeatedBy(rows map[Thread]*contract.Criterion) bool {
	shared := 0
	for thread := range rows {
		if was := p.rows[thread]; was != nil {
			if isFailure(was.Mark) {
				return true
			}
			shared++
		}
	}
	return 2*shared > len(p.rows) || len(p.rows)+len(rows) == 0
}

// isOverruled reports whether an overall FAIL came with failed rows, all of
// which the person has marked. A FAIL on other grounds stands.
func (p *report) isOverruled(marks map[Thread]*Decided) bool {
	unmarked := func(thread Thread) bool { return marks[thread] == nil }
	failed := false
	for i, threads := range p.latest.Threads {
		if !isFailure(p.latest.Part.Criteria[i].Mark) {
			continue
		}
		if len(threads) == 0 || slices.ContainsFunc(threads, unmarked) {
			return false
		}
		failed = true
	}
	return failed
}

func (p *report) failsInRowsAlone() bool {
	failed := func(row contract.Criterion) bool { return isFailure(row.Mark) }
	return p.stated == "" && slices.ContainsFunc(p.latest.Part.Criteria, failed)
}

func (p *report) saysNo() bool { return p.verdict == contract.VerdictFail || p.failsInRowsAlone() }

// reports are all the files that grade one build. The one that covers the most
// criteria comes first. Nothing here depends on the order in which they came.
type reports []*report

func (ps reports) inFile(path string) *report {
	if i := slices.IndexFunc(ps, func(p *report) bool { return p.latest.Path == path }); i >= 0 {
		return ps[i]
	}
	return nil
}

func (ps *reports) add(x *reply, rows map[Thread]*contract.Criterion) {
	p := ps.inFile(x.Path)
	if p == nil {
		p = &report{rows: make(map[Thread]*contract.Criterion, len(rows)), origins: map[Thread]*reply{}}
		*ps = append(*ps, p)
	}
	p.add(x, rows)
	slices.SortFunc(*ps, func(a, b *report) int {
		return cmp.Or(len(b.rows)-len(a.rows), cmp.Compare(a.latest.Path, b.latest.Path))
	})
}

// row returns the evaluator's row for a criterion, or nil: a failure in any
// report, else the first row with a result.
func (ps reports) row(thread Thread) *contract.Criterion {
	var best *contract.Criterion
	for _, p := range ps {
		switch row := p.rows[thread]; {
		case row == nil:
		case best == nil || best.Mark == "":
			best = row
		case isFailure(row.Mark) && weight(row.Mark) > weight(best.Mark):
			best = row
		}
	}
	return best
}

// gradedIn returns the grade that last judged a criterion as it now stands, or nil.
func (ps reports) gradedIn(thread Thread) *Reply {
	standing := ps.row(thread)
	var last *reply
	for _, p := range ps {
		row, origin := p.rows[thread], p.origins[thread]
		if row == nil || row.Mark != standing.Mark {
			continue
		}
		if last == nil || origin.scan > last.scan {
			last = origin
		}
	}
	if last == nil {
		return nil
	}
	return &last.Reply
}

// stated is the least favourable word of any report. One report's PASS does not
// speak for another that gives no verdict and fails a row.
func (ps reports) stated() GradeVerdict {
	said := func(verdict GradeVerdict) bool {
		return slices.ContainsFunc(ps, func(p *report) bool { return p.stated == verdict })
	}
	switch {
	case said(GradeFail):
		return GradeFail
	case said(GradeUnclear):
		return GradeUnclear
	case !said(GradePass):
		return ""
	case slices.ContainsFunc(ps, (*report).failsInRowsAlone):
		return GradeFail
	}
	return GradePass
}

// verdict is what the reports' words count as, or empty.
func (ps reports) verdict() contract.Verdict {
	switch {
	case slices.ContainsFunc(ps, func(p *report) bool { return p.verdict == contract.VerdictFail }):
		return contract.VerdictFail
	case ps.stated() == GradePass:
		return contract.VerdictPass
	}
	return ""
}

// unplaced returns the rows that match no criterion.
func (ps reports) unplaced() []*contract.Criterion {
	var rows []*contract.Criterion
	for _, p := range ps {
		for i, threads := range p.latest.Threads {
			if len(threads) == 0 {
				rows = append(rows, &p.latest.Part.Criteria[i])
			}
		}
	}
	return rows
}

// fails reports whether a row's mark fails the work. A partial row under an
// overall PASS does not: it is for the person to settle.
func (ps reports) fails(mark contract.Mark) bool {
	if mark == contract.MarkPartial {
		return ps.stated() != GradePass
	}
	return mark == contract.MarkFail
}
