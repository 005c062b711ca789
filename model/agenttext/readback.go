package agenttext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/english"
	"parley/contract/lint"
	"parley/model"
	"parley/model/sanitize"
)

// ReadBack says in a line how one of a contract's files was read, and what to mend in it.
func ReadBack(c *model.Contract, path string) string {
	var facts []string
	round, attempt := c.Latest(), c.OpenAttempt()
	inFile := func(reply model.Reply) bool { return reply.Path == path }
	if round.Proposal != nil && round.Proposal.Path == path {
		facts = append(facts, readProposal(c)...)
	}
	if slices.ContainsFunc(round.Reviews, inFile) {
		facts = append(facts, readReview(round)...)
	}
	if attempt != nil && attempt.Handoff != nil && inFile(*attempt.Handoff) {
		facts = append(facts, fmt.Sprint("the handoff of attempt ", attempt.Number))
	}
	if attempt != nil && slices.ContainsFunc(attempt.Reports, inFile) {
		facts = append(facts, readGrade(c, attempt)...)
	}
	if slices.ContainsFunc(round.Addenda, func(a model.Addendum) bool { return a.Path == path }) {
		facts = append(facts, "a remark of the generator's, which is no part of the terms")
	}
	if len(facts) == 0 {
		facts = append(facts, "a "+string(cmp.Or(c.RoleOf(path), "file"))+" that changes nothing in the current round")
	}
	if n := count(c.Notes, func(n model.Note) bool { return n.Path == path }); n > 0 {
		facts = append(facts, english.Count(n, "note"))
	}
	return sanitize.Line(fmt.Sprintf("%s reads as %s. %s is %s.", path, strings.Join(facts, "; "), c.ID, c.State))
}

// Doubts lists what Parley could not settle in one of a contract's files, or holds against it.
func Doubts(c *model.Contract, path string) []string {
	sources := append(c.OpenAttempt().Sources(), c.Latest().Proposal)
	for i := range c.Latest().Reviews {
		sources = append(sources, &c.Latest().Reviews[i].Source)
	}
	const most = 5
	var doubts []string
	for _, n := range slices.Concat(c.Notices, model.ReaderWarnings(sources...)) {
		if n.Path == path && len(doubts) < most {
			doubts = append(doubts, sanitize.Line(n.String()))
		}
	}
	for _, f := range c.Findings {
		aboutSpec := f.Rule == lint.PlannedNotCovered || f.Rule == lint.AgainstNonGoal
		if aboutSpec && f.Path == path && len(doubts) < most {
			doubts = append(doubts, sanitize.Line(f.Message))
		}
	}
	return doubts
}

func readProposal(c *model.Contract) []string {
	facts := []string{fmt.Sprintf("the proposal of round %d, with %s", len(c.Rounds),
		english.Count(c.Criteria, "criterion"))}
	if c.Criteria == 0 {
		facts = append(facts, "list them under `## Acceptance criteria`")
	}
	return facts
}

func readReview(round *model.Round) []string {
	if round.Verdict == "" {
		return []string{"a review with no clear verdict",
			"write `Verdict: accept` or `Verdict: revise`, and no more on that line"}
	}
	facts := []string{fmt.Sprintf("a review that says %s, with %s", round.Verdict,
		english.Count(round.Objections, "objection"))}
	unplaced := func(p model.Point) bool { return len(p.About) == 0 && p.Item.Mark == contract.MarkObject }
	if n := count(round.Points, unplaced); n > 0 {
		facts = append(facts, english.Count(n, "objection")+" could not be put beside a criterion")
	}
	return facts
}

func readGrade(c *model.Contract, attempt *model.Attempt) []string {
	var missing, unclear, stray []string
	for i, r := range attempt.Results {
		switch {
		case r.Criterion == nil:
			stray = append(stray, cmp.Or(r.Grade.ID, fmt.Sprint("line ", r.Grade.Line)))
		case r.Grade == nil:
			missing = append(missing, cmp.Or(r.Criterion.ID, fmt.Sprint("#", i+1)))
		case r.Grade.Mark == "" || r.Grade.Mark == contract.MarkSkipped:
			unclear = append(unclear, cmp.Or(r.Criterion.ID, fmt.Sprint("#", i+1)))
		}
	}
	judged := c.Criteria - len(missing) - len(unclear)
	facts := []string{fmt.Sprintf("a grade: %d of %d criteria judged", judged, c.Criteria)}
	add := func(names []string, one, many string) {
		if len(names) == 1 {
			facts = append(facts, names[0]+" "+one)
		} else if len(names) > 1 {
			facts = append(facts, english.Some(names)+" "+many)
		}
	}
	add(missing, "has no row", "have no row")
	add(unclear, "has no clear PASS or FAIL", "have no clear PASS or FAIL")
	add(stray, "matches no criterion", "match no criterion")
	return facts
}

func count[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}
