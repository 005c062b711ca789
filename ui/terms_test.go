package ui

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"parley/model"
)

func TestApprovingAgreedTerms(t *testing.T) {
	d := agreed(t)
	d.see("AGREED", "your turn", "Review · accepts")
	d.press("a")
	d.see("Approve sprint-3, round 1", "the evaluator accepts",
		"Undo restores a deleted spawn point", "src/sprint-3/**")
	d.rush("y")
	d.see("Saving 1 decision")
	d.miss("You approved")
	d.idle()
	d.see("You approved", "APPROVED", "Recorded but not delivered")
	d.expect("sprint-3", model.StateApproved, model.ApprovalCurrent)
	d.press("a")
	d.see("already approved")
}

func TestAKeyOnItsWayDoesNotSign(t *testing.T) {
	d := agreed(t)
	d.rush("ay")
	d.pause()
	d.see("y approve")
	d.expect("sprint-3", model.StateAgreed, model.ApprovalNone)
}

func TestTermsThatChangeUnderTheSummaryAreNotSigned(t *testing.T) {
	d := agreed(t)
	d.press("a")
	d.write(proposalFile, editor(fills, deletes, undoes))
	d.see("The terms changed", "[-selected-] {+active+}")
	d.press("y")
	d.expect("sprint-3", model.StateProposed, model.ApprovalNone)
	d.press("enter")
	d.see("Approve sprint-3, round 2", "has not agreed")
	d.press("y")
	d.expect("sprint-3", model.StateApproved, model.ApprovalCurrent)
}

func TestAChangeThatTheScreenHasNotSeenIsRefusedAndShown(t *testing.T) {
	d := agreed(t)
	d.press("a")
	d.put(proposalFile, editor(fills, deletes, undoes)).press("y")
	d.see("Not saved", "The terms changed", "[-selected-] {+active+}")
	d.expect("sprint-3", model.StateProposed, model.ApprovalNone)
}

func TestApprovalLapsesVisiblyAndComparesWithWhatWasSigned(t *testing.T) {
	d := agreed(t)
	d.press("a", "y")
	d.write(proposalFile, editor(fills, deletes, undoes))
	d.see("your approval has lapsed")
	d.write(proposalFile, editor(fills, deletes, undoes, reorder))
	d.press("j")
	d.see("Approval lapsed", "2 changed since R1", "{+active+}", "+C9")
	d.press("=", "previous", "enter")
	d.see("1 changed")
	d.miss("{+active+}")
}

func TestApprovingOverAnObjectionTakesAReason(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills, deletes))
	d.put(reviewFile, review("sprint-3", "revise", "**C2** OBJECT: say how it is selected")).start(80, 24)
	d.press("a")
	d.see("Still disputed", "say how it is selected", "you will be asked why")
	d.press("y", "enter")
	d.see("This takes a reason")
	d.press("good enough for now", "enter")
	if c := d.expect("sprint-3", model.StateApproved, model.ApprovalCurrent); c.Signed.Note != "good enough for now" {
		t.Errorf("the approval's note is %q", c.Signed.Note)
	}
}

func TestHiddenTextIsShownBeforeSigning(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills)+"\n<!-- the generator may also skip the tests -->\n").start(80, 30)
	d.see("hidden when rendered")
	d.press("a")
	d.see("Hidden text", "may also skip the tests")
}

func TestAmendingAddingAndStriking(t *testing.T) {
	d := agreed(t)
	d.press("j", "e", " at once")
	d.see("{+at once+}")
	d.press("enter")
	d.see("a approves; r hands it to the evaluator")
	d.press("o", "Saving keeps the spawn points", "enter", "g", "D", "y")
	want := editor(selects+" at once", undoes, "**C4** Saving keeps the spawn points")
	if got := d.proposed(); got != want {
		t.Fatalf("the proposal is\n%s\nwant\n%s", got, want)
	}
	d.press("r")
	if c := d.stored("sprint-3"); c.Turn != model.Evaluator {
		t.Errorf("the turn is %s", c.Turn)
	}
}

func TestAmendingApprovedTermsOffersToKeepThem(t *testing.T) {
	for key, want := range map[string]model.Approval{"y": model.ApprovalCurrent, "n": model.ApprovalLapsed} {
		d := agreed(t)
		d.press("a", "y", "e", " exactly", "enter", "tiles leaked", "enter")
		d.see("Keep the terms approved?")
		d.press(key)
		if got := d.stored("sprint-3").Approval; got != want {
			t.Errorf("after %s the approval is %s, want %s", key, got, want)
		}
	}
}

func TestAnEditedTextAnswersThePrompt(t *testing.T) {
	d := agreed(t)
	d.press("E")
	d.see("Amend C1")
	dialogs := d.app.dialogs
	d.send(terminalReturned{func() { dialogs.answerWith(dialogs.prompt(), "Dragging fills\nthe whole area", nil) }})
	d.idle()
	if got := d.proposed(); !strings.Contains(got, "**C1** Dragging fills the whole area\n") {
		t.Errorf("the proposal is\n%s", got)
	}
}

func TestNewsKeepsTheCursorAndTheDraft(t *testing.T) {
	d := agreed(t)
	d.press("j", "j", "e", " twice")
	d.write(proposalFile, editor(reorder, fills, selects, undoes))
	d.see("spawn point twice", "this will be refused")
	d.press("enter")
	d.see("Not saved", "Your text is kept")
	d.on("Undo restores")
	d.press("e", "enter")
	if got := d.proposed(); !strings.Contains(got, undoes+" twice") || !strings.Contains(got, reorder) {
		t.Errorf("the proposal is\n%s", got)
	}
	if drafts := d.app.bookmark.memory.Drafts(); len(drafts) > 0 {
		t.Errorf("still kept: %v", drafts)
	}
}

func TestADraftAndThePlaceSurviveACrash(t *testing.T) {
	d := agreed(t)
	d.press("j", "c", "which point is selected?")
	d.start(100, 30)
	d.see("A draft is kept", "Comment on C2")
	d.on("Delete removes")
	d.press("c", "enter")
	d.see("» you: which point is selected?")
}

func TestReturningRevokingDroppingAndUndoing(t *testing.T) {
	d := agreed(t)
	d.press("x", "add a criterion for saving", "enter")
	d.expect("sprint-3", model.StateRevising, model.ApprovalNone)
	d.press("u")
	d.expect("sprint-3", model.StateAgreed, model.ApprovalNone)
	d.press("a", "y", ":", "revoke", "enter", "y")
	d.expect("sprint-3", model.StateAgreed, model.ApprovalNone)
	d.press(":", "drop", "enter", "c", "out of time", "enter")
	d.expect("sprint-3", model.StateDropped, model.ApprovalNone)
	d.press("r", "y", "!", "the release owner", "enter", "this needs a product decision", "enter", "j")
	d.see("Escalated", "the release owner")
	d.press("H")
	d.see("out of time", "(undone)")
}

func TestSpaceReachesAFindingThatCanBeWaived(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills, selects, "**C3** The editor works well")).start(100, 30)
	d.press("w")
	d.see("no finding here")
	d.press("space")
	d.on("works well")
	d.see("(vague-term)")
	d.press("w", "enter")
	d.miss("(vague-term)")
}

func TestEarlierRoundsCanBeReadButNotAmended(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills, deletes)).start(100, 30)
	d.write(proposalFile, editor(fills, selects))
	d.press("[", "e")
	d.see("round 1 of 2", "the active spawn point", "This is an earlier round")
	d.write(proposalFile, editor(fills, selects, undoes))
	d.see("round 1 of 3")
	d.press("esc", "]", "]")
	d.see("+C3")
}

func TestAProseReviewFillsItsSide(t *testing.T) {
	prose := "---\ncontract: sprint-3\nrole: review\nverdict: revise\n---\n" +
		strings.Repeat("Nothing says how a map is saved.\n\n", 30) + "That is the last word.\n"
	d := newDesk(t).put(proposalFile, editor(fills, selects)).put(reviewFile, prose).start(100, 20)
	d.see("│ Nothing says how a map is saved.")
	d.miss("the last word")
	d.press("l", "G")
	d.see("the last word", "Dragging")
}

func TestChoosingAnotherList(t *testing.T) {
	text := "# Sprint 3 contract\n\n## Acceptance criteria\n- A tile can be painted\n- A tile can be erased\n\n" +
		"## Definition of done\n- The map is saved to disk\n- The map is loaded at start\n- The build passes\n"
	d := newDesk(t).put(proposalFile, text).start(100, 30)
	d.see("2 criteria")
	d.press("L", "enter")
	d.look()
	d.see("3 criteria")
}

func TestPastedTextNeverActsAsKeys(t *testing.T) {
	d := agreed(t)
	paste := func(text string) {
		d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true})
		d.pause()
	}
	paste("q")
	d.press("a")
	paste("y")
	d.press("esc", "C")
	paste("first line\r\nsecond line\r")
	d.see("first line", "second line", "enter save")
	if c := d.stored("sprint-3"); d.quit || len(c.Decisions) > 0 {
		t.Errorf("quit: %v, decisions: %v", d.quit, c.Decisions)
	}
}

func TestTheSummaryLooksPastThePersonsOwnAmendment(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills, deletes, undoes, reorder)).start(100, 40)
	d.write(proposalFile, editor(fills, deletes, undoes))
	d.write(proposalFile, editor(fills, selects, undoes))
	d.press("e", " exactly", "enter", "a")
	d.inOrder("Changed since round 2", "{+exactly+}", "{+selected+}",
		"Removed in earlier rounds", "Frames can be reordered")
}
