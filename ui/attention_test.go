package ui

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"parley/model"
	"parley/model/workspace"
)

func TestWaitingRowsSayWhyTheWorstFirst(t *testing.T) {
	d := failedWork(t, "the point stays")
	d.put("LICENSE", "mine\n").put("sprint-3-grade-2.md", grade("sprint-3", "**C1** PASS", "**C2** PASS"))
	for id, criterion := range map[string]string{"sprint-1": fills, "sprint-2": "**C1** It is fast"} {
		d.put(id+"-contract.md", proposal(id, "Other", criterion)).put(id+"-review.md", review(id, "accept"))
	}
	d.look()
	d.press("0")
	d.inOrder("sprint-3", "1 file outside scope", "sprint-2", "C1 vague", "sprint-1", "nothing flagged")
	d.press("g", "space")
	d.see("[Grading]", "LICENSE was modified")
}

func TestADigestTellsWhatIsNewUntilItIsSeen(t *testing.T) {
	d := several(t).start(100, 30)
	d.press("m", "y", "m")
	d.see("Nothing is new")
	d.miss(" new  ")
	d.write(reviewFile, review("sprint-3", "revise", "**C1** OBJECT: say how large"))
	d.start(100, 30).see(" new  ")
	d.press("m")
	d.inOrder("Since you last looked", "sprint-3", "review (revise)")
	d.press("y")
	d.miss(" new  ")
}

func TestSeveralProjectsShareTheBoard(t *testing.T) {
	d := newDesk(t)
	parent := d.dir
	for name, title := range map[string]string{"shop": "Import", "blog": "Drafts"} {
		d.put(name+"/"+proposalFile, proposal("sprint-3", title, fills))
		d.put(name+"/"+reviewFile, review("sprint-3", "accept"))
	}
	d.put("blog/ideas.md", "Write about maps.\n")
	blog, err := workspace.Open(filepath.Join(parent, "blog"), d.open)
	d.must(err)
	d.dir = filepath.Join(parent, "shop")
	d.others = append(d.others, blog)
	d.start(100, 30).see("shop · sprint-3  Import", "blog · sprint-3  Drafts", "2 waiting")
	d.press("G", "enter")
	d.see("Write about maps.")
	d.press("esc", "/", "Drafts", "enter", "enter", "a", "y")
	d.expect("sprint-3", model.StateAgreed, model.ApprovalNone)
	d.dir = blog.Root()
	d.expect("sprint-3", model.StateApproved, model.ApprovalCurrent)
	if _, err := os.Stat(filepath.Join(parent, ".parley")); err == nil {
		t.Error("the parent became a workspace")
	}
}

func TestSpaceLeavesAContractThatWasJustDecided(t *testing.T) {
	d := newDesk(t).put(proposalFile, editor("**C1** It is fast", "**C2** It is intuitive"))
	d.put("sprint-4-contract.md", proposal("sprint-4", "Sound", fills))
	d.put(reviewFile, review("sprint-3", "accept")).put("sprint-4-review.md", review("sprint-4", "accept"))
	d.start(80, 24).press("space", "x", "enter")
	d.look()
	d.press("space")
	d.see("sprint-4 · Sound")
}

func TestANoticeGoesOnceItIsRead(t *testing.T) {
	d := several(t).start(100, 30)
	d.see("made .parley/")
	d.press("enter", "0")
	d.miss("made .parley/")
}

func TestFinishedWorkAwaitsNoDelivery(t *testing.T) {
	d := agreed(t)
	d.press("a", "y")
	d.see("not delivered")
	d.write(gradeFile, grade("sprint-3", "**C1** PASS", "**C2** PASS", "**C3** PASS"))
	d.press("A", "y")
	d.expect("sprint-3", model.StateAccepted, model.ApprovalCurrent)
	d.miss("not delivered")
}

func TestGitsAnswerDoesNotMoveACursorThatIsMarking(t *testing.T) {
	d := failedWork(t, "the point stays")
	d.press("0")
	d.put("LICENSE", "mine\n").write("sprint-3-grade-2.md", grade("sprint-3", "**C1** PASS", "**C2** PASS"))
	d.start(100, 30).press("0")
	d.now = d.now.Add(time.Minute)
	d.rush("space", "p")
	d.pause()
	d.on("Delete removes")
}
