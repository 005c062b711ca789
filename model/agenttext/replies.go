package agenttext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/model"
)

// review passes on what the evaluator said of the terms: the objections, and
// then all else that it said beyond a plain yes.
func (p *page) review(c *model.Contract, agent model.Party) {
	round, whose := reviewedRound(c, agent)
	if round == nil || len(round.Reviews) == 0 {
		return
	}
	review := round.Reviews[len(round.Reviews)-1]
	objects := round.Verdict == contract.VerdictRevise && c.State != model.StateApproved
	var objections, remarks []string
	for i := range round.Points {
		switch point := &round.Points[i]; {
		case point.Blocks() && objects:
			objections = append(objections, describe(point, "objection"))
		case point.IsNote():
		case point.Words != "" && (point.Item.Mark != contract.MarkOK || agent == model.Generator):
			remarks = append(remarks, describe(point, "remark"))
		}
	}
	if objects || agent == model.Generator {
		remarks = append(remarks, prose(review.Source)...)
	}
	if objects && len(objections) == 0 {
		// The reasons are all in the remarks.
		objections = remarks
		if len(c.Notes) == 0 {
			objections = orNoReason(remarks)
		}
		remarks = nil
	}
	occasion := fmt.Sprint(round.Number, len(round.Reviews), len(c.Rounds))
	p.once(whose+" objections, in "+review.Path, occasion, capped(objections, review.Path))
	p.once(whose+" remarks, in "+review.Path, occasion, capped(remarks, review.Path))
}

// reviewedRound returns the round whose review an agent needs now, or nil. An
// evaluator who is to review a new wording gets its own last objections.
func reviewedRound(c *model.Contract, agent model.Party) (round *model.Round, whose string) {
	const evaluators = "The evaluator's"
	switch {
	case c.State == model.StateRevising || c.State == model.StateEscalated:
		return c.Latest(), evaluators
	case c.State == model.StateApproved && agent == model.Generator:
		// The person may have amended the terms that the evaluator spoke of.
		return c.LastReviewed(), evaluators
	case c.State != model.StateProposed || agent != model.Evaluator:
		return nil, ""
	}
	for i := len(c.Rounds) - 1; i >= 0; i-- {
		if c.Rounds[i].Verdict == contract.VerdictRevise {
			return &c.Rounds[i], "Your earlier"
		}
		if len(c.Rounds[i].Reviews) > 0 {
			break
		}
	}
	return nil, ""
}

// describe words a point once, under all the criteria that it is about.
func describe(point *model.Point, label string) string {
	switch {
	case point.Item.Mark == contract.MarkNew:
		return "add a criterion: " + cmp.Or(point.Words, point.Item.Text)
	case len(point.About) == 0:
		return point.Words
	case len(point.About) == 1:
		return detail(cite(point.About[0].ID, point.About[0].Text), label, point.Words)
	}
	return detail(strings.Join(point.Names, ", "), label, point.Words)
}

// prose is what a reply says about the whole, up to a length.
func prose(reply model.Source) []string {
	const mostRunes = 8000
	var items []string
	left := mostRunes
	for _, section := range reply.Prose() {
		text := []rune(strings.TrimSpace(section.Heading + "\n" + strings.TrimSpace(section.Text)))
		if len(text) > left {
			return append(items, string(text[:left])+"… (the rest is in the file)")
		}
		left -= len(text)
		if len(text) > 0 {
			items = append(items, string(text))
		}
	}
	return items
}

func orNoReason(items []string) []string {
	if len(items) == 0 {
		return []string{"no reason is given"}
	}
	return items
}

// failures are what the generator has to mend in the open attempt.
func failures(c *model.Contract) []string {
	attempt := c.OpenAttempt()
	if attempt == nil || c.State == model.StateAccepted || c.State == model.StateDropped {
		return nil
	}
	var items []string
	for _, result := range attempt.Results {
		if isFailure(result.Mark) {
			items = append(items, failure(result))
		}
	}
	failedRow := func(row contract.Criterion) bool { return isFailure(row.Mark) }
	for _, report := range attempt.Reports {
		failsWhole := report.Part.Verdict == contract.VerdictFail
		if failsWhole && !slices.ContainsFunc(report.Part.Criteria, failedRow) {
			items = append(items, "the work as a whole, in "+report.Path)
			items = append(items, orNoReason(prose(report.Source))...)
		}
	}
	if attempt.Ended != nil {
		for _, f := range attempt.Ended.Findings {
			items = append(items, detail(fmt.Sprintf("%s: %s", f.Rule, f.Message), "fix", f.Fix))
		}
	}
	return capped(items, "`parley show "+name(c)+"`")
}

func isFailure(mark contract.Mark) bool {
	return mark == contract.MarkFail || mark == contract.MarkPartial
}

func failure(result model.Result) string {
	subject := cmp.Or(result.Criterion, result.Grade, &contract.Criterion{})
	item := strings.ToUpper(string(result.Mark)) + " " + cite(subject.ID, subject.Text)
	if grade := result.Grade; grade != nil && grade.Mark != contract.MarkPass {
		item = detail(item, "evaluator", grade.Note)
	}
	if result.Human != nil && !result.Stale {
		item = detail(item, "the person", cmp.Or(result.Human.Note, "marked it so"))
	}
	return item
}
