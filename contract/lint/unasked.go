package lint

import (
	"maps"
	"slices"
	"strings"

	"parley/contract"
)

// droppedUnasked flags a criterion that is gone although no one asked for that.
// Where a graver rule has spoken, it has nothing to add.
func droppedUnasked(s *subject) {
	flagged := s.flaggedBy(DroppedUnderObjection, DroppedAfterFail, AmendmentOverwritten)
	dropped := map[int][]*trail{}
	for _, t := range s.gone(func(t *trail) bool { return !flagged[t.thread] && !s.past.retoldSince(t.seen) }) {
		dropped[t.seen] = append(dropped[t.seen], t)
	}
	for _, r := range slices.Sorted(maps.Keys(dropped)) {
		round := &s.history.Rounds[r]
		asked := removalsAsked(round)
		unasked := slices.DeleteFunc(dropped[r], func(t *trail) bool {
			return asked[t.thread] || slices.ContainsFunc(t.remarks, asksRemoval)
		})
		// When next to nothing is left, that is one thing to look at.
		if len(unasked) > 3 && 4*len(unasked) > 3*len(round.Threads) {
			s.report(s.proposal.Line, 0, "round %d drops %d of the %d criteria, such as %s",
				r+2, len(unasked), len(round.Threads), described(unasked[0].now))
			continue
		}
		for _, t := range unasked {
			s.report(s.vacancy(t), t.thread, "%s was dropped in round %d, and no one asked for that",
				described(t.now), r+2)
		}
	}
}

// removalWords may ask for a criterion to go, in a sentence that names one.
var removalWords = phrases(`remove{,d,s}|drop{,ped}|delete{,d,s}|strike|cut|defer{,red}|omit|redundant|duplicate{,s}
	out{-, }of{-, }scope|{later,next} sprint|删除|删掉|去掉|移除|削除|不要|삭제|제거`)

// removalsAsked returns the criteria that a round's reviews, or the person's notes
// on it, speak of in a sentence about removing something.
func removalsAsked(round *Round) map[Thread]bool {
	asked := map[Thread]bool{}
	var requests []contract.Criterion
	consider := func(text string) {
		for line := range strings.Lines(text) {
			for sentence := range strings.SplitSeq(line, ". ") {
				if len(removalWords.findUndenied(lowerASCII(sentence))) > 0 {
					requests = append(requests, contract.Criterion{Note: sentence, Mark: contract.MarkObject})
				}
			}
		}
	}
	for _, note := range round.Notes {
		if note.Thread == 0 {
			consider(note.Text)
		} else if asksRemoval(&contract.Criterion{Note: note.Text}) {
			asked[note.Thread] = true
		}
	}
	for _, review := range round.Reviews {
		for _, section := range review.Part.Sections {
			consider(section.Text)
		}
		for i, point := range review.Part.Criteria {
			if len(review.threadsOf(i)) == 0 {
				consider(point.Text + "\n" + point.Note)
			}
		}
	}
	for n, found := range contract.Attach(round.Proposal.Criteria, requests) {
		for _, i := range found {
			// A criterion about deleting is not asked to go by being quoted.
			aboutRemoving := removalWords.in(lowerASCII(round.Proposal.Criteria[i].Text))
			if !aboutRemoving || asksRemoval(&requests[n]) {
				asked[round.Threads[i]] = true
			}
		}
	}
	return asked
}
