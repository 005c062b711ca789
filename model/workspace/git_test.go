package workspace_test

import (
	"os"
	"strings"
	"testing"

	"parley/model"
	"parley/model/git/gittest"
	"parley/model/workspace"
)

func gitRig(t *testing.T) (*rig, *gittest.Repo) {
	t.Helper()
	repo := gittest.New(t)
	return rigAt(t, repo.Git("rev-parse", "--show-toplevel")), repo
}

// commitAgreed leaves a repository in which an agreed contract and its journal are committed.
func commitAgreed(t *testing.T) (*rig, *gittest.Repo) {
	t.Helper()
	r, repo := gitRig(t)
	r.write(terms1, editor)
	r.write(review1, review("accept"))
	r.write(".gitignore", "*.signoff.md\n")
	r.refresh()
	repo.Commit("Agree")
	return r, repo
}

func TestOverwrittenRoundsComeBackFromGit(t *testing.T) {
	for _, seenBefore := range []bool{false, true} {
		r, repo := gitRig(t)
		for i, file := range [][2]string{
			{terms1, proposal("Sprint 1: Level editor", deletes)}, {review1, review("revise")},
			{terms1, editorChanged}, {review1, review("revise") + "- **C3** OBJECT: say how\n"},
			{terms1, editor}, {review1, review("accept")},
		} {
			r.write(file[0], file[1])
			repo.Commit("Negotiate")
			if seenBefore && i == 0 {
				r.refresh()
			}
		}
		c := r.command().contract("sprint-1")
		want(t, "rounds and state", []any{c.RoundCount, c.State}, []any{3, model.StateAgreed})
		want(t, "objections in round 2", c.Rounds[1].Objections, 1)
		want(t, "last commit", c.History[len(c.History)-1].Event.Seen.Commit, repo.Git("rev-parse", "HEAD"))
	}
}

func TestHistoryOfAReusedFileStopsAtItsContract(t *testing.T) {
	r, repo := gitRig(t)
	r.write("contract.md", editor)
	r.write("review.md", review("revise"))
	repo.Commit("First sprint")
	r.write("contract.md", sound)
	repo.Commit("Second sprint")
	r.write("review.md", review("accept"))
	repo.Commit("Accept")
	c := r.contract(string(r.refresh().Current()[0].Key))
	want(t, "rounds and reviews", []int{c.RoundCount, len(c.Latest().Reviews)}, []int{1, 1})
}

func TestStoreIsFitToCommit(t *testing.T) {
	r, repo := gitRig(t)
	repo.Git("config", "core.autocrlf", "true")
	r.write(terms1, strings.ReplaceAll(editor, "\n", "\r\n"))
	r.write(review1, review("accept"))
	r.decide("sprint-1", model.DecideApprove)
	repo.Commit("Approve")
	for name := range strings.Lines(repo.Git("ls-files", ".parley")) {
		if !strings.HasPrefix(name, ".parley/.git") &&
			!strings.Contains(name, "/journal/") && !strings.Contains(name, "/versions/") {
			t.Errorf("git has %s", name)
		}
	}
	clone := t.TempDir()
	repo.Git("clone", "-q", "-c", "core.autocrlf=true", ".", clone)
	c := rigAt(t, clone).contract("sprint-1")
	want(t, "in a clone", []any{c.GateShut, c.RoundCount, len(c.Notices)}, []any{"", 1, 0})
}

func TestAConflictedSignoffIsWrittenAgain(t *testing.T) {
	const name = "sprint-1.signoff.md"
	r, repo := commitAgreed(t)
	r.decide("sprint-1", model.DecideApprove)
	repo.Commit("Approve")
	other := repo.Link("other")
	there := rigAt(t, other.Git("rev-parse", "--show-toplevel"))
	there.decide("sprint-1", model.DecideRevoke)
	other.Commit("Revoke")
	repo.Git("merge", "-q", "other")
	r.write(name, "<<<<<<< HEAD\n"+r.read(name)+"=======\n"+there.read(name)+">>>>>>> other\n")
	r.command().refresh()
	want(t, "the sign-off file", r.read(name), there.read(name))
}

func TestRevokeOnOneBranchWinsTheMerge(t *testing.T) {
	r, repo := commitAgreed(t)
	r.decide("sprint-1", model.DecideApprove)
	repo.Commit("Approve")
	other := repo.Link("other")
	rigAt(t, other.Git("rev-parse", "--show-toplevel")).decide("sprint-1", model.DecideRevoke)
	other.Commit("Revoke")
	repo.Git("worktree", "remove", other.Git("rev-parse", "--show-toplevel"))
	r.decide("sprint-1", model.DecideComment)
	repo.Commit("Comment")
	watcher := r.watch()
	watcher.untilState(model.StateApproved)

	repo.Git("merge", "-q", "--no-edit", "other")
	watcher.untilState(model.StateAgreed)
	want(t, "decisions", len(r.contract("sprint-1").Decisions), 3)
	r.decide("sprint-1", model.DecideApprove)
	r.wantGate("sprint-1", true)
}

func TestCheckoutUnderAWatcher(t *testing.T) {
	r, repo := gitRig(t)
	r.write(".gitignore", ".parley\n*.signoff.md\n")
	r.write(terms1, editor)
	repo.Commit("Propose")
	r.decide("sprint-1", model.DecideApprove)
	watcher := r.watch()
	repo.Git("checkout", "-q", "-b", "other")
	r.write(terms1, editorChanged)
	repo.Commit("Change")
	for _, branch := range []string{"main", "other", "main"} {
		repo.Git("checkout", "-q", branch)
		watcher.untilContract("sprint-1", branch, func(c *model.Summary) bool {
			return c.GateOpen() == (branch == "main")
		})
	}
}

func TestAWatcherNeverGetsInGitsWay(t *testing.T) {
	r, repo := commitAgreed(t)
	repo.Git("checkout", "-q", "-b", "signed")
	r.decide("sprint-1", model.DecideComment)
	repo.Commit("Comment")
	// A slow filter holds git between deleting the journal and writing it again.
	r.write(".git/info/attributes", "*.jsonl filter=slow\n")
	repo.Git("config", "filter.slow.smudge", "sleep 0.2; cat")
	watcher := r.watch()
	watcher.untilState(model.StateAgreed)
	for _, branch := range []string{"main", "signed"} {
		repo.Git("checkout", "-q", branch)
	}
	want(t, "decisions", len(r.contract("sprint-1").Decisions), 1)
}

func TestConflictMarkersShutTheGate(t *testing.T) {
	for _, inJournal := range []bool{false, true} {
		r := approvedRig(t)
		name := terms1
		if inJournal {
			name = r.journal1()
		}
		sound := r.read(name)
		r.write(name, sound+"<<<<<<< HEAD\n=======\n- **C3** Something else\n>>>>>>> other\n")
		r.wantGate("sprint-1", false)
		r.write(name, sound)
		r.wantGate("sprint-1", true)
	}
}

func TestLostRevokeNeverReopensTheGate(t *testing.T) {
	r, repo := commitAgreed(t)
	r.decide("sprint-1", model.DecideApprove)
	repo.Commit("Approve")
	r.decide("sprint-1", model.DecideRevoke)
	repo.Git("reset", "-q", "--hard")

	r.wantGate("sprint-1", false)
	r.wantNotice(r.contract("sprint-1").Notices, model.NoticeLost, "revoked")
	r.wantNotice(r.refresh().Notices, model.NoticeLost, "sprint-1")
	r.wantSameAsCold()
	r.must(r.ForgetLost())
	r.wantGate("sprint-1", false)

	restored, err := r.Restore()
	r.must(err)
	c := r.contract("sprint-1")
	want(t, "after restoring", []any{restored, len(c.Decisions), len(c.Notices), c.GateOpen()}, []any{1, 2, 0, false})
}

func TestNewApprovalOvertakesALoss(t *testing.T) {
	r, repo := commitAgreed(t)
	r.decide("sprint-1", model.DecideApprove)
	repo.Commit("Approve")
	r.decide("sprint-1", model.DecideRevoke)
	repo.Git("reset", "-q", "--hard")
	r.decide("sprint-1", model.DecideApprove)
	r.wantGate("sprint-1", true)
	want(t, "notices", r.command().refresh().Notices, nil)

	repo.Git("reset", "-q", "--hard")
	r.wantGate("sprint-1", false)
}

func TestCleanedJournalIsRestoredOnlyOnRequest(t *testing.T) {
	r, repo := gitRig(t)
	r.write(terms1, proposal("Sprint 1: Level editor", deletes))
	r.refresh()
	r.write(review1, review("revise"))
	r.refresh()
	r.write(terms1, editor)
	r.refresh()
	r.write(review1, review("accept"))
	repo.Git("add", terms1, review1)
	r.decide("sprint-1", model.DecideApprove)
	repo.Git("clean", "-qfdx")

	r.wantGate("sprint-1", false)
	r.wantNotice(r.command().refresh().Notices, model.NoticeLost, "sprint-1")
	restored, err := r.Restore()
	r.must(err)
	r.wantGate("sprint-1", true)
	c := r.contract("sprint-1")
	want(t, "after restoring", []any{restored, c.RoundCount, len(c.Notices), r.exists(signoff1)}, []any{1, 2, 0, true})
}

func TestAnotherProjectAtTheSamePathIsNotBlocked(t *testing.T) {
	r := approvedRig(t)
	r.decide("sprint-1", model.DecideDrop)
	r.write("sprint-2-contract.md", sound)
	r.decide("sprint-2", model.DecideDrop)
	r.must(os.RemoveAll(r.root))
	r = rigAt(t, r.root)
	r.write(terms1, proposal("Sprint 1: Billing", "An invoice lists each item"))
	r.decide("sprint-1", model.DecideApprove)
	r.wantGate("sprint-1", true)
	r.must(r.ForgetLost())
	want(t, "notices", r.command().refresh().Notices, nil)
}

func TestSignoffsGetAttributesUnlessGitIgnoresThem(t *testing.T) {
	r, _ := commitAgreed(t)
	r.decide("sprint-1", model.DecideApprove)
	want(t, "while they are ignored", r.exists(".gitattributes"), false)
	r.remove(".gitignore")
	r.decide("sprint-1", model.DecideComment)
	want(t, "the attributes", r.read(".gitattributes"), workspace.SignoffAttributes)
}
