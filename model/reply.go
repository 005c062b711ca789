package model

import (
	"slices"

	"parley/contract"
)

// reply is a Reply while it is being replayed: any part that is not a wording of the terms.
type reply struct {
	Reply
	fingerprint string
	seen        *Seen
	// scan numbers the scan that found it.
	scan int
	// kept is the length of the file's earlier text, if the file only grew.
	kept int
	// A handoff or grade has content, and an origin: the first reply with that content, maybe itself.
	content content
	origin  *reply
}

// foundWith reports whether only file times order two replies.
func (x *reply) foundWith(other *reply) bool {
	return x.scan == other.scan && x.seen.Commit == other.seen.Commit
}

// rows returns a grade's or a handoff's row for each criterion: the worst, if it has several.
func (x *reply) rows() map[Thread]*contract.Criterion {
	rows := make(map[Thread]*contract.Criterion, len(x.Threads))
	for i, threads := range x.Threads {
		row := &x.Part.Criteria[i]
		for _, thread := range threads {
			if other := rows[thread]; other == nil || weight(row.Mark) > weight(other.Mark) {
				rows[thread] = row
			}
		}
	}
	return rows
}

// weight ranks marks by how much they stand in the way.
func weight(m contract.Mark) int {
	return slices.Index([]contract.Mark{
		contract.MarkOK, contract.MarkPass, contract.MarkClaimed, "", contract.MarkSkipped,
		contract.MarkNew, contract.MarkPartial, contract.MarkObject, contract.MarkFail,
	}, m)
}

func isFailure(m contract.Mark) bool { return m == contract.MarkFail || m == contract.MarkPartial }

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
