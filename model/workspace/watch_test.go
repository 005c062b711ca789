package workspace_test

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"parley/model"
	"parley/model/workspace"
)

func TestWatchFollowsAgentsAndOtherProcesses(t *testing.T) {
	r := newRig(t)
	w := r.watch()
	w.until("an empty folder", func(s *model.Snapshot) bool { return len(s.Contracts) == 0 })
	want(t, "initialized", r.Initialized(), false)
	r.write("new/deep/"+terms1, editor)
	w.untilState(model.StateProposed)
	r.write("new/deep/"+review1, review("accept"))
	w.untilState(model.StateAgreed)
	r.command().decide("sprint-1", model.DecideApprove)
	w.untilState(model.StateApproved)
	r.decide("sprint-1", model.DecideRevoke)
	w.untilState(model.StateAgreed)
	r.rename("new", "renamed")
	r.write("renamed/deep/"+review1, review("revise"))
	w.untilState(model.StateRevising)
	r.write(".parley/config.yaml", "limits:\n  rounds: 1\n")
	w.untilState(model.StateEscalated)
}

func TestWatchSurvivesItsFolderComingAndGoing(t *testing.T) {
	r := rigAt(t, t.TempDir()+"/not/yet")
	w := r.watch()
	for range 2 {
		w.until("no contracts", func(s *model.Snapshot) bool { return len(s.Contracts) == 0 })
		want(t, "the folder was made", r.exists("."), false)
		r.write(terms1, editor)
		w.untilState(model.StateProposed)
		r.write(review1, review("accept"))
		w.untilState(model.StateAgreed)
		r.must(os.Rename(r.root, t.TempDir()+"/gone"))
	}
}

func TestFileWrittenInPlaceLeavesNoRound(t *testing.T) {
	r := approvedRig(t)
	w := r.watch()
	w.untilState(model.StateApproved)
	file, err := os.Create(r.path(terms1))
	r.must(err)
	next := proposal("Sprint 1: Level editor", undoes, fills, deletes)
	for piece := range slices.Chunk([]byte(next), 40) {
		// A look at each stage, whatever the watcher's timing.
		r.command().refresh()
		_, err := file.Write(piece)
		r.must(err)
	}
	r.must(file.Close())
	w.untilContract("sprint-1", "the whole file", func(c *model.Summary) bool { return c.Criteria == 3 })
	want(t, "rounds", r.contract("sprint-1").RoundCount, 2)
	want(t, "contracts", ids(r.refresh()), []string{"sprint-1"})
}

func TestStreamOfWritesStarvesNoOtherContract(t *testing.T) {
	r := agreedRig(t)
	w := r.watch()
	stop, stopped := make(chan bool), make(chan int)
	go func() {
		for n := 1; ; n++ {
			_ = os.WriteFile(r.path("sprint-2-contract.md"),
				[]byte(sound+fmt.Sprintf("- **C3** It has %d tracks\n", n)), 0o666)
			select {
			case <-stop:
				stopped <- n
				return
			case <-time.After(500 * time.Microsecond):
			}
		}
	}()
	w.untilContract("sprint-2", "rounds amid the stream", func(c *model.Summary) bool { return c.RoundCount > 2 })
	r.write(review1, review("revise"))
	w.untilState(model.StateRevising)
	close(stop)
	last := fmt.Sprintf("It has %d tracks", <-stopped)
	want(t, "last wording", r.contract("sprint-2").Latest().Proposal.Part.Criteria[2].Text, last)
}

func TestOrderIgnoresAClockThatJumps(t *testing.T) {
	now := time.Now()
	r := agreedRig(t).reopen(workspace.Options{Now: func() time.Time { return now }})
	r.decide("sprint-1", model.DecideApprove)
	now = now.AddDate(-10, 0, 0)
	r.decide("sprint-1", model.DecideRevoke)
	r.wantGate("sprint-1", false)
	now = now.AddDate(20, 0, 0)
	r.decide("sprint-1", model.DecideApprove)
	r.write(terms1, editorChanged)
	r.wantGate("sprint-1", false)
}

func TestFirstScanReportsProgress(t *testing.T) {
	r := newRig(t)
	generate(r, 70, 2)
	w := r.watch()
	if first := <-w.snapshots; first.Unread == 0 || first.Total != 420 {
		t.Fatalf("first snapshot: %d unread of %d", first.Unread, first.Total)
	}
	s := w.until("the whole", func(*model.Snapshot) bool { return true })
	want(t, "contracts", []any{len(s.Contracts), s.Contracts[9].ID, s.Contracts[9].RoundCount},
		[]any{70, "sprint-10", 3})
}

func TestListening(t *testing.T) {
	r := approvedRig(t)
	w := r.watch()
	stop := r.command().Listen(model.Evaluator)
	w.until("a listener", func(s *model.Snapshot) bool {
		return slices.Equal(s.Listening, []model.Party{model.Evaluator})
	})
	stop()
	w.until("no listener", func(s *model.Snapshot) bool { return len(s.Listening) == 0 })
}
