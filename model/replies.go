package model

import (
	"slices"

	"parley/contract"
	"parley/model/config"
)

// binder gives each review, grade and handoff to the round that it answers, for good.
type binder struct {
	rounds   *roundList
	files    fileSet
	settings config.Config
	// id is the contract's, by which the config names it.
	id string
}

// bind places a reply, and reports false if it answers terms that have not been seen.
func (b binder) bind(x *reply) bool {
	rd := b.roundAnswered(x)
	if rd == nil {
		return false
	}
	rd.attach(x)
	switch x.Part.Role {
	case contract.RoleReview:
		b.placeReview(rd, x)
	case contract.RoleGrade:
		b.placeGrade(rd, x)
	default:
		rd.addHandoff(x)
	}
	return true
}

// roundAnswered goes by a reply's digest, else a review's stated round, else by order.
func (b binder) roundAnswered(x *reply) *round {
	switch {
	case x.Part.Answers != "":
		return b.rounds.withTerms(x.Part.Answers)
	case x.Part.Role == contract.RoleReview && x.Part.Round > 0:
		return b.rounds.reviewedBy(x)
	}
	x.Crossed = x.Crossed || b.rounds.mayHaveCrossed(x)
	return b.rounds.latest()
}

// placeReview puts a review behind any that have overtaken it, else makes it the standing one.
func (b binder) placeReview(rd *round, review *reply) {
	if at := slices.IndexFunc(rd.reviews, func(by *reply) bool { return b.overtaken(review, by) }); at >= 0 {
		rd.reviews = slices.Insert(rd.reviews, at, review)
	} else {
		rd.addReview(review)
	}
}

// placeGrade puts a grade behind any attempts that have overtaken it, else adds it to the round.
func (b binder) placeGrade(rd *round, grade *reply) {
	if rd.proposal == nil {
		b.adoptRows(rd, grade)
	} else {
		rd.takeOtherRows(grade)
		rd.applyRowRules(grade, b.settings, b.id)
	}
	rd.applyThresholds(grade)
	overtakes := func(a *attempt) bool { return len(a.grades) > 0 && b.overtaken(grade, a.grades[0]) }
	at := slices.IndexFunc(rd.attempts, overtakes)
	if at < 0 {
		rd.addGrade(grade)
		return
	}
	earlier := &round{attempts: slices.Clone(rd.attempts[:at])}
	earlier.addGrade(grade)
	rd.attempts = slices.Concat(earlier.attempts, rd.attempts[at:])
}

// overtaken reports whether a reply states an earlier round than one in another
// file that is still there. Without that file, the agents may have begun to count anew.
func (b binder) overtaken(x, by *reply) bool {
	earlier := x.Part.Round > 0 && x.Part.Round < by.Part.Round
	return earlier && x.Path != by.Path && b.files.stillHolds(by)
}

// adoptRows makes a grade's new rows the criteria, where no proposal was seen.
func (b binder) adoptRows(rd *round, grade *reply) {
	for i, row := range grade.Part.Criteria {
		if len(grade.Threads[i]) > 0 {
			continue
		}
		thread := b.rounds.threads.next()
		grade.Threads[i] = []Thread{thread}
		criterion := contract.Criterion{ID: row.ID, Text: row.Text, Group: row.Group, Line: row.Line}
		rd.criteria = append(rd.criteria, criterion)
		rd.threads = append(rd.threads, thread)
		rd.cited = nil
	}
}

// attach lines a reply's items up with the round's criteria.
func (rd *round) attach(x *reply) {
	items := x.Part.Criteria
	x.Threads = make([][]Thread, len(items))
	if len(items) == 0 || len(rd.criteria) == 0 {
		return
	}
	for i, hits := range contract.Attach(rd.criteria, items) {
		for _, hit := range hits {
			x.Threads[i] = append(x.Threads[i], rd.threads[hit])
		}
	}
}

// takeOtherRows looks in a grade's other lists of results for the criteria that
// its rows leave out. Only wording counts there, for their ids may be of anything.
func (rd *round) takeOtherRows(grade *reply) {
	judged := grade.rows()
	if len(grade.Part.Rivals) == 0 || len(judged) == len(rd.threads) {
		return
	}
	fuller := *grade.Part
	fuller.Criteria = slices.Clone(fuller.Criteria)
	for _, list := range fuller.Rivals {
		rows := slices.Clone(list.Criteria)
		for i := range rows {
			rows[i].ID = ""
		}
		for i, hits := range contract.Attach(rd.criteria, rows) {
			if len(hits) == 1 && judged[rd.threads[hits[0]]] == nil {
				fuller.Criteria = append(fuller.Criteria, rows[i])
				grade.Threads = append(grade.Threads, []Thread{rd.threads[hits[0]]})
			}
		}
	}
	grade.Part = &fuller
}

// applyRowRules puts a grade's rows with the criteria that the person chose for them.
func (rd *round) applyRowRules(grade *reply, settings config.Config, id string) {
	for i := range grade.Threads {
		rule, found := settings.RuleForRow(id, &grade.Part.Criteria[i])
		if !found {
			continue
		}
		at := slices.IndexFunc(rd.criteria, func(c contract.Criterion) bool { return c.Text == rule.Criterion })
		if rule.Criterion == "" {
			grade.Threads[i] = nil
		} else if at >= 0 {
			grade.Threads[i] = []Thread{rd.threads[at]}
		}
	}
}

// applyThresholds judges a grade's scores by the thresholds in the terms. The
// part is shared with other readers of the file, so the result is a copy.
func (rd *round) applyThresholds(grade *reply) {
	if !slices.ContainsFunc(grade.Part.Criteria, func(c contract.Criterion) bool { return c.Score != nil }) {
		return
	}
	thresholds := map[Thread]*float64{}
	for i := range rd.criteria {
		thresholds[rd.threads[i]] = rd.criteria[i].Threshold
	}
	judged := *grade.Part
	judged.Criteria = slices.Clone(judged.Criteria)
	for i, threads := range grade.Threads {
		row := &judged.Criteria[i]
		if row.Score == nil || len(threads) != 1 || thresholds[threads[0]] == nil {
			continue
		}
		row.Threshold = thresholds[threads[0]]
		switch {
		case *row.Score < *row.Threshold:
			row.Mark = contract.MarkFail
			judged.Conflict = judged.Conflict || judged.Verdict == contract.VerdictPass
			judged.Verdict = contract.VerdictFail
		case row.Mark == "":
			row.Mark = contract.MarkPass
		}
	}
	grade.Part = &judged
}
