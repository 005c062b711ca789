package model_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"parley/model"
)

func copyOf(from, to string) step { return func(s *story) { write(to, s.disk[from])(s) } }

// after makes the next event come so long after the last.
func after(d time.Duration) step { return func(s *story) { s.now = s.now.Add(d - time.Minute) } }

func TestAnOldReplyIsNeverNews(t *testing.T) {
	const review, qa = "sprint-1-review.md", "sprint-1-qa.md"
	outdated := all(propose(1), write(review, saysAccept), propose(2))
	open, agreed := is("proposed evaluator none"), is("agreed human none")
	putBack := func(s *story) {
		s.append(model.Event{Seen: &model.Seen{
			Path: review, Version: model.VersionOf([]byte(saysAccept)), Modified: s.journal.Events[1].Time,
		}})
	}
	playAll(t, map[string][]step{
		"a copy":                           {outdated, copyOf(review, "sprint-1-review-copy.md"), open},
		"a copy filed under its own round": {outdated, copyOf(review, "sprint-1-review-1.md"), open},
		"the same words, counting on":      {outdated, copyOf(review, "sprint-1-review-2.md"), agreed},
		"a copy of an earlier grade": {propose(1), write(qa, graded("ppp")), grade("pfp"),
			copyOf(qa, "sprint-1-qa-old.md"), is("failed generator none"), attempts(2)},
		"moved away and back": {propose(1),
			write(review, saysAccept), remove(review), propose(2), putBack, open},
		"deleted and written again": {propose(1), write(review, saysAccept),
			remove(review), propose(2), write(review, saysAccept), agreed},
		"with its verdict changed": {outdated,
			replace(review, "APPROVED", "REVISE"), is("revising generator none")},
		"but a further objection is": {propose(1), write(review, saysRevise), propose(2),
			approve, appendTo(review, "\nThe limit is too lax.\n"), is("revising generator current")},
		"with a postscript": {outdated,
			appendTo(review, "\nThanks, I have tightened the limit.\n"), open},
		"with a word put in": {outdated, write(review,
			strings.Replace(saysAccept, "review", "final review", 1)), agreed, flagged(model.NoticeCrossed, true)},
		"written afresh": {outdated,
			write(review, "# Review\n\nThe tighter limit on archiving can be measured with a timer.\n\n"+
				"Verdict: APPROVED\n"), agreed, flagged(model.NoticeCrossed, false)},
		"with a new verdict": {outdated,
			appendTo(review, "\nI read the new limit too.\n\nVerdict: APPROVED\n"), agreed},
		"a postscript after a new handoff": {propose(1), write(qa, graded("ppp")), handOff,
			appendTo(qa, "\nThe logs are attached.\n"), is("delivered evaluator none")},
		"a backup of approved terms": {propose(1), approve, propose(2),
			write("sprint-1-old.md", wording(1)), is("proposed evaluator lapsed")},
		"a return to approved terms": {propose(1), approve, propose(2),
			write("sprint-1-v3.md", wording(1)), is("approved generator current open")},
		"the only wording left": {propose(1), write("sprint-1-v2.md", wording(2)), remove("sprint-1-v2.md"),
			replace(proposalFile, "[ ]", "[x]"), approve, is("approved generator current open")},
		"a remark after approval": {propose(1), approve,
			appendTo(proposalFile, "\n## Generator response\nI am starting.\n"), flagged(model.NoticeUnclear, true)},
		"a grade with a postscript": {propose(1), write(qa, graded("ppp")),
			propose(2), appendTo(qa, "\nThe logs are attached.\n"), open},
	})
}

func TestTheAgentsCountRoundsTheirOwnWay(t *testing.T) {
	review := func(n int, text string) step { return write(fmt.Sprintf("sprint-1-review-round-%d.md", n), text) }
	qa := func(n int, marks string) step { return write(fmt.Sprintf("sprint-1-qa-round-%d.md", n), graded(marks)) }
	burst := func(wordings ...int) step {
		return func(s *story) {
			for _, n := range wordings {
				s.play(after(3*time.Second), propose(n))
			}
		}
	}
	open, agreed := is("proposed evaluator none"), is("agreed human none")
	playAll(t, map[string][]step{
		"reviews from 0": {propose(1), review(0, saysRevise), propose(2),
			review(1, saysAccept), agreed, flagged(model.NoticeCrossed, false)},
		"both from 0": {
			write("sprint-1-contract-round-0.md", plain(1)), review(0, saysRevise),
			write("sprint-1-contract-round-1.md", plain(2)), open, review(1, saysAccept), agreed,
		},
		"grades from 0": {propose(1), qa(0, "pfp"), qa(1, "pfp"),
			attempts(2), qa(2, "pfp"), is("escalated human none")},
		"an earlier grade, late": {propose(1), qa(2, "pfp"), qa(1, "ppp"), is("failed generator none"), attempts(2)},
		"an earlier review, late": {propose(1), review(1, saysRevise),
			review(0, saysAccept), is("revising generator none")},
		"counting anew": {propose(1), qa(2, "pfp"),
			remove("sprint-1-qa-round-2.md"), qa(1, "ppp"), is("passed human none")},
		"an objection after saves": {propose(1), propose(2), review(1, saysRevise),
			is("revising generator none"), propose(3), review(2, saysAccept), agreed},
		"an accept after a burst": {propose(1), review(1, saysRevise), burst(2, 3, 4),
			review(2, saysAccept), agreed, flagged(model.NoticeCrossed, true)},
		"an accept within a burst": {burst(1, 2), after(4 * time.Second), review(1, saysAccept),
			open, flagged(model.NoticeCrossed, true), review(2, saysAccept), agreed},
		"a change during a review": {propose(1), after(time.Hour), propose(2),
			review(1, saysAccept), open, flagged(model.NoticeCrossed, true)},
		"saves use up no rounds": {burst(1, 2, 3), object, burst(4, 5, 6), object, is("revising generator none")},
	})
}
