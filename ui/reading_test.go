package ui

import (
	"strings"
	"testing"
)

func TestAReviewsExcerptStartsAtItsFirstSentence(t *testing.T) {
	d := agreed(t)
	d.write(reviewFile, review("sprint-3", "accept", "**C1** OK: clear")+"\n## About\nAuthor: the evaluator\n\nInputs: a.md, b.md\n\nLength: short\n\n"+
		"## Summary\nEach of these can be seen in the running editor.\n\n"+strings.Repeat("And so on.\n\n", 9))
	d.see("Each of these can be seen", "more lines (enter)")
	d.miss("Inputs:")
	d.press("g", "enter")
	d.see("Inputs: a.md")
}

func TestGradingKeepsItsFindingsAndShortensOnlyWhatPassed(t *testing.T) {
	d, long := agreed(t), strings.Repeat("tried it on one more map, ", 12)
	d.write(proposalFile, editor(fills+"\n  - on maps of any size", selects, undoes))
	d.write(gradeFile, grade("sprint-3", "**C1** PASS: "+long+"all held", "**C2** FAIL: "+long+"none held"))
	d.press("1")
	d.miss("(ungraded)")
	d.press("2")
	d.see("(ungraded)", "none held", "more lines (enter)")
	d.miss("all held")
	d.press("enter")
	d.see("all held", "on maps of any size")
}

func TestAPassAboveAPartialRowIsNotDrawnAsAPass(t *testing.T) {
	d := agreed(t)
	d.write(gradeFile, grade("sprint-3", "**C1** PASS", "**C2** PARTIAL: only by mouse", "**C3** PASS")+"\nVerdict: PASS\n")
	d.press("2")
	d.see("FAILED")
	d.miss("Grade · ✓ PASS")
}

func TestNothingNeedsYouIsNotLeftStanding(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills)).start(100, 30)
	d.press("0", "space")
	d.see(nothingWaits)
	d.write(reviewFile, review("sprint-3", "accept", "**C1** OK"))
	d.miss(nothingWaits)
}
