package ui

import (
	"strings"
	"testing"
)

func TestAReviewsExcerptStartsAtItsFirstSentence(t *testing.T) {
	d := agreed(t)
	d.write(reviewFile, review("sprint-3", "accept", "**C1** OK: clear")+
		"\n## About\nAuthor: the evaluator\n\nInputs: a.md, b.md\n\nLength: short\n\n"+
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
	d.write(gradeFile,
		grade("sprint-3", "**C1** PASS", "**C2** PARTIAL: only by mouse", "**C3** PASS")+"\nVerdict: PASS\n")
	d.press("2")
	d.see("DELIVERED", "your turn")
	d.miss("Grade · ✓ PASS")
}

func TestNothingNeedsYouIsNotLeftStanding(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills)).start(100, 30)
	d.press("0", "space")
	d.see(nothingWaits)
	d.write(reviewFile, review("sprint-3", "accept", "**C1** OK"))
	d.miss(nothingWaits)
}

func TestAKeyThatLeadsNowhereSaysSo(t *testing.T) {
	d := graded(t)
	for _, step := range [][2]string{
		{"1 [", "first round"}, {"]", "latest round"}, {"2 [", "first attempt"}, {"]", "latest attempt"},
		{"H [", "no rounds, attempts or files"}, {": archive enter", "Accept or drop it"},
		{"esc S J", "of every contract"}, {"v", "No contract is selected"},
	} {
		d.press(strings.Fields(step[0])...)
		d.see(step[1])
	}
}

func TestTheBoardShowsNoFiguresForWhatIsNotThere(t *testing.T) {
	d := newDesk(t).put("sprint-3-handoff.md", "---\ncontract: sprint-3\nrole: handoff\n---\nIt is built.\n").
		start(100, 30)
	d.press("0")
	d.see("sprint-3", "delivered")
	d.miss("R0")
	d.miss("0○")
	d.press("1")
	d.see("There are no criteria here")
}

func TestATitleDoesNotRepeatItsFilesName(t *testing.T) {
	d := newDesk(t).put(proposalFile, proposal("sprint-3", "CONTRACT.md — Sprint 3: Level editor", fills)).
		start(100, 30)
	d.see("sprint-3 · Level editor")
}
