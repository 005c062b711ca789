package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"parley/contract"
	"parley/model"
)

func TestRapidMarksLandInOrder(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(numbered(27)...)).start(80, 24)
	d.press("2")
	d.rush("pppp", "f", "no owner", "enter", strings.Repeat("p", 22), "q")
	if d.see("Saving 27 decisions"); d.quit {
		t.Fatal("it quit with decisions unsaved")
	}
	d.idle()
	for i, result := range d.stored("sprint-3").Results() {
		want, note := contract.MarkPass, ""
		if i == 4 {
			want, note = contract.MarkFail, "no owner"
		}
		if result.Human == nil || result.Human.Mark != want || result.Human.Note != note {
			t.Errorf("%s has %+v, want %s %q", result.Criterion.ID, result.Human, want, note)
		}
	}
	if !d.quit {
		t.Error("it did not quit once they were saved")
	}
}

func TestMarksOnTermsThatChangedAreAllRefused(t *testing.T) {
	d := agreed(t)
	d.rush("ppp")
	d.put(proposalFile, editor(fills, deletes, undoes)).idle()
	d.see("3 decisions not saved", "The terms changed")
	if c := d.stored("sprint-3"); len(c.Decisions) > 0 {
		t.Errorf("saved: %v", c.Decisions)
	}
}

func TestAPassThatCrossesNewsMarksNothing(t *testing.T) {
	d := agreed(t)
	d.put(proposalFile, editor(fills+" but one", selects, undoes)).scan()
	d.press("p")
	d.see("nothing was marked")
	d.press("p")
	d.see("You marked C1 PASS")
}

func TestOverrulingAFailAndAccepting(t *testing.T) {
	d := graded(t)
	d.press("space")
	d.on("Delete removes")
	d.press("p")
	d.see("Why does C2 pass?", "the point stays on the map")
	d.press("checked by hand", "enter")
	d.on("Undo restores")
	d.see("grade: ✗ FAIL", "» you: ✓ PASS checked by hand")
	d.press("A")
	d.see("Accept the work of sprint-3", "3 of 3 pass")
	d.press("y")
	if strings.Contains(d.frame(), "Why accept?") {
		d.press("the grade was mistaken", "enter")
	}
	d.expect("sprint-3", model.StateAccepted, model.ApprovalCurrent)

	d.press(":", "archive", "enter", "y")
	d.look()
	if _, err := os.Stat(filepath.Join(d.dir, proposalFile)); err == nil {
		t.Error("the proposal was not archived")
	}
	d.press(":", "unarchive", "enter")
	d.proposed()
}

func TestKeysTypedAheadOfAReturnGoIntoItsNote(t *testing.T) {
	d := graded(t)
	d.rush("x", "quite", "space", "broken", "enter")
	d.idle()
	c := d.expect("sprint-3", model.StateFailed, model.ApprovalCurrent)
	last := c.Decisions[len(c.Decisions)-1]
	if last.Subject != model.SubjectWork || last.Note != "quite broken" || d.quit {
		t.Errorf("the return is %+v", last)
	}
}

func TestAcceptingOverAFailTakesAReason(t *testing.T) {
	d := graded(t)
	d.press("A")
	d.see("Failed: 1", "the point stays on the map", "you will be asked why")
	d.press("y", "esc")
	d.expect("sprint-3", model.StateFailed, model.ApprovalCurrent)
}

func TestAFailedWriteKeepsTheText(t *testing.T) {
	d := agreed(t)
	d.press("x", "a long note")
	journals := filepath.Join(d.dir, ".parley", "journal")
	d.must(os.RemoveAll(journals))
	d.must(os.WriteFile(journals, nil, 0o644))
	d.press("enter")
	d.see("Not saved")
	if drafts := d.app.bookmark.memory.Drafts(); len(drafts) != 1 || drafts[0].Text != "a long note" {
		t.Errorf("kept: %v", drafts)
	}
}

func TestLostDecisionsCanBeRestored(t *testing.T) {
	d := agreed(t)
	d.press("a", "y")
	d.must(os.RemoveAll(filepath.Join(d.dir, ".parley")))
	d.look()
	d.press("0")
	d.see("R restores them")
	d.press("R", "y")
	d.expect("sprint-3", model.StateApproved, model.ApprovalCurrent)
}

func TestReadOnlyWritesNothing(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor(fills))
	d.open.ReadOnly = true
	d.start(80, 24).press("a")
	d.see("read-only")
	d.press("p", "2", "0")
	for dir, want := range map[string]int{d.dir: 1, os.Getenv("XDG_STATE_HOME"): 0} {
		if entries, _ := os.ReadDir(dir); len(entries) != want {
			t.Errorf("%s holds %v", dir, entries)
		}
	}
}

func TestMarksStillQueuedAtTheEndAreSavedOnce(t *testing.T) {
	d := agreed(t)
	d.rush("ppp")
	d.must(d.app.queue.drain())
	d.idle()
	if c := d.stored("sprint-3"); c.Pass != 3 || len(c.Decisions) != 3 {
		t.Errorf("%d pass, by %d decisions", c.Pass, len(c.Decisions))
	}
}

func TestTheReasonForARefusedFailDoesNotRunAsKeys(t *testing.T) {
	d := graded(t)
	d.press("p", "H", "f")
	d.see("Put the cursor on a criterion")
	d.press("the", "space", "button", "space", "quits", "enter")
	if c := d.stored("sprint-3"); c.Results()[0].Human == nil || d.quit {
		t.Errorf("the mark is %v, and quit is %v", c.Results()[0].Human, d.quit)
	}
	d.press("2")
	d.see("[Grading]")
}

func TestTheReasonAfterAFailOnChangedTermsDoesNotRunAsKeys(t *testing.T) {
	d := graded(t)
	d.press("p", "f", "wrong")
	d.put(proposalFile, editor(fills, deletes, undoes)).press("enter")
	d.see("The terms changed")
	d.press("f", "no", "space", "undo", "space", "quits", "enter")
	if c := d.stored("sprint-3"); len(c.Decisions) != 2 || d.quit {
		t.Errorf("the decisions are %v, and quit is %v", c.Decisions, d.quit)
	}
}
