package model

import (
	"slices"

	"parley/contract"
)

// reply is a Reply while it is being replayed.
type reply struct {
	Reply
	print string
	seen  *Seen
	// kept is the length of the file's earlier text, if the file only grew.
	kept int
	// origin is the first reply that said the same of the work. It may be this one.
	origin *reply
	look   int
	// was is the round's standing before this review.
	was standing
}

// hear plays a part that is not a wording.
func (r *replay) hear(x *reply, from *file) string {
	switch x.Part.Role {
	case contract.RoleProposal:
		r.latest().addenda = append(r.latest().addenda, x)
		r.unsigned = append(r.unsigned, x)
		return r.standBy()
	case contract.RoleProgress:
		r.noteProgress(x.Source)
		return "progress"
	case contract.RoleReview:
		from.lastReview = x
	case contract.RoleGrade, contract.RoleHandoff:
		x.origin = firstToSay(x, r.heard[x.Part.Role])
		x.Tree = x.origin.seen.Tree
	}
	if !r.bind(x) {
		r.unbound = append(r.unbound, x)
		return "a " + string(x.Part.Role) + " of terms that were not seen"
	}
	if x.Part.Verdict == "" {
		return string(x.Part.Role)
	}
	return string(x.Part.Role) + " (" + string(x.Part.Verdict) + ")"
}

// bindWaiting binds the replies that came before the terms which they name.
func (r *replay) bindWaiting() {
	r.unbound = slices.DeleteFunc(r.unbound, func(x *reply) bool { return x.Part.Answers != "" && r.bind(x) })
}

// bind gives a reply to one wording, for good: by its digest, else its stated
// round, else by order.
func (r *replay) bind(x *reply) bool {
	d := r.latest()
	switch stated := x.Part.Round; {
	case x.Part.Answers != "":
		d = r.roundWith(x.Part.Answers)
	case x.Part.Role == contract.RoleReview && stated > 0:
		d = r.roundReviewed(x)
	default:
		x.Crossed = x.Crossed || r.mayHaveCrossed(x)
	}
	if d == nil {
		return false
	}
	r.attach(d, x)
	if x.Part.Role == contract.RoleGrade {
		applyThresholds(d, x)
	}
	switch {
	case r.fileLate(d, x):
	case x.Part.Role == contract.RoleReview:
		d.review(x)
	case x.Part.Role == contract.RoleGrade:
		d.grade(x)
	default:
		d.handOff(x)
	}
	r.reconsiderEscalation(x.Part.Role)
	return true
}

// mayHaveCrossed reports whether a reply that names no terms could have been
// written for the wording before the current one.
func (r *replay) mayHaveCrossed(x *reply) bool {
	d := r.latest()
	if len(r.rounds) < 2 || d.answered() || x.Part.Role == contract.RoleHandoff || x.Version == d.proposal.Version {
		return false
	}
	if d.look == r.look && !x.seen.Found && x.seen.Commit == "" {
		return true
	}
	before := r.rounds[len(r.rounds)-2]
	if x.Part.Role == contract.RoleGrade {
		return before.open() != nil && len(before.open().grades) == 0
	}
	return !before.answered() && !before.settled && !before.amending
}

// attach lines a reply's items up with a round's criteria. Where no proposal
// was seen, a grade's rows become the criteria.
func (r *replay) attach(d *round, x *reply) {
	items := x.Part.Criteria
	x.Threads = make([][]Thread, len(items))
	if len(items) == 0 {
		return
	}
	if len(d.criteria) > 0 {
		for i, hits := range contract.Attach(d.criteria, items) {
			for _, hit := range hits {
				x.Threads[i] = append(x.Threads[i], d.threads[hit])
			}
		}
	}
	if x.Part.Role != contract.RoleGrade {
		return
	}
	if d.proposal != nil {
		d.applyRowRules(x, r.in.Config, r.in.ID)
		return
	}
	for i, item := range items {
		if len(x.Threads[i]) == 0 {
			r.threads++
			x.Threads[i] = []Thread{r.threads}
			d.criteria = append(d.criteria, contract.Criterion{ID: item.ID, Text: item.Text, Group: item.Group, Line: item.Line})
			d.threads, d.cited = append(d.threads, r.threads), nil
		}
	}
}

// review plays a review. The latest stands, but an unclear one lifts no objection.
func (d *round) review(x *reply) {
	x.was = d.standing
	d.reviews = append(d.reviews, x)
	switch verdictOf(x.Part) {
	case contract.VerdictAccept:
		d.agreed, d.objected = true, false
	case contract.VerdictRevise:
		d.agreed, d.objected = false, true
	default:
		d.agreed = false
	}
}

// retract forgets the standing review, which turned out to be half written.
func (d *round) retract(x *reply) {
	if n := len(d.reviews); n > 0 && d.reviews[n-1] == x && !d.decided {
		d.reviews, d.standing = d.reviews[:n-1], x.was
	}
}

// verdictOf counts a review with a blocking point as revise, whatever it says.
func verdictOf(review *contract.Part) contract.Verdict {
	if objections(review) > 0 {
		return contract.VerdictRevise
	}
	return review.Verdict
}

// objections counts a review's blocking points. A new criterion that an
// accepting review offers is a suggestion.
func objections(review *contract.Part) int {
	n := 0
	for i := range review.Criteria {
		mark := review.Criteria[i].Mark
		if mark == contract.MarkObject || mark == contract.MarkNew && review.Verdict != contract.VerdictAccept {
			n++
		}
	}
	return n
}

// applyThresholds judges a grade's scores by the thresholds in the terms. The
// part is shared with other readers of the file, so the result is a copy.
func applyThresholds(d *round, x *reply) {
	if !slices.ContainsFunc(x.Part.Criteria, func(c contract.Criterion) bool { return c.Score != nil }) {
		return
	}
	thresholds := map[Thread]*float64{}
	for i := range d.criteria {
		thresholds[d.threads[i]] = d.criteria[i].Threshold
	}
	grade := *x.Part
	grade.Criteria = slices.Clone(grade.Criteria)
	for i := range grade.Criteria {
		row := &grade.Criteria[i]
		if row.Score == nil || len(x.Threads[i]) != 1 || thresholds[x.Threads[i][0]] == nil {
			continue
		}
		row.Threshold = thresholds[x.Threads[i][0]]
		switch {
		case *row.Score < *row.Threshold:
			row.Mark = contract.MarkFail
			grade.Conflict = grade.Conflict || grade.Verdict == contract.VerdictPass
			grade.Verdict = contract.VerdictFail
		case row.Mark == "":
			row.Mark = contract.MarkPass
		}
	}
	x.Part = &grade
}
