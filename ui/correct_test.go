package ui

import (
	"slices"
	"testing"

	"parley/model"
)

func TestACorrectionCoversEverySprint(t *testing.T) {
	for answer, graded := range map[string][]string{"y": {"sprint-2", "sprint-10"}, "o": {"sprint-2"}} {
		d := several(t).put("n/2.md", "- C1 PASS\n").put("n/10.md", "- C1 PASS\n")
		d.put(".parley/config.yaml", "rules: [{match: n/*, role: context}]\n").start(100, 30)
		d.press("/", "n/2", "enter", "P", "grade", "enter", "sprint-2", "enter")
		d.see("The same in every sprint?", "n/10.md  a grade of sprint-10")
		d.press(answer)
		d.look()
		d.see("n/2.md is now a grade of sprint-2")
		for _, id := range []string{"sprint-2", "sprint-10"} {
			if passed := d.stored(id).State == model.StatePassed; passed != slices.Contains(graded, id) {
				t.Errorf("after %s, %s is %s", answer, id, d.stored(id).State)
			}
		}
	}
}

func TestARowThatIsNotAContract(t *testing.T) {
	d := several(t).start(100, 30)
	d.press("j", "P", "not", "enter", "o")
	d.look()
	d.press("G", "enter")
	d.see("sprint-2-contract.md · context")
	d.miss("Sprite sheets")
}

func TestADecidedContractIsNotCorrectedAway(t *testing.T) {
	d := agreed(t)
	d.press("a", "y", "P", "not")
	d.see("You have decided on this contract")
}

func TestMatchingARowToItsCriterion(t *testing.T) {
	d := agreed(t)
	d.write(gradeFile, grade("sprint-3", "**C1** PASS", "**C3** PASS", "**T9** PASS: the bin icon works"))
	d.press("2", "/", "bin icon", "enter", "M")
	d.see("Which criterion is T9", "no row")
	d.press("enter")
	d.look()
	d.expect("sprint-3", model.StatePassed, model.ApprovalNone)
	d.press("g", "/", "bin icon", "enter", "M", "none", "enter")
	d.look()
	d.expect("sprint-3", model.StateDelivered, model.ApprovalNone)
}

func TestContextIsFoldedAndReadable(t *testing.T) {
	d := several(t).put("prd.md", "# The product\n\nPeople draw levels.\n").put("log.md", "# Log\n")
	d.put(".parley/config.yaml", "rules: [{match: '{prd,log}.md', role: context}]\n").start(80, 24)
	d.see("3 files  log.md, prd.md, thoughts.md")
	d.press("G", "enter")
	d.see("log.md · context", "thoughts.md · not a contract")
	d.press("j", "j", "enter")
	d.see("People draw levels.", "P correct")
	d.press("P")
	d.see("What is prd.md?")
}

func TestTheBoardGivesTheEvaluatorsWord(t *testing.T) {
	for _, width := range []int{60, 80, 160} {
		d := several(t).start(width, 24)
		d.write(gradeFile, grade("sprint-3", "**C1** PASS")+"\nVerdict: PASS\n")
		d.see("PASS · 1 of 2 judged")
	}
}
