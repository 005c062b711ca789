package workspace_test

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"parley/model"
	"parley/model/git/gittest"
	"parley/model/workspace"
)

// commitApproved is commitAgreed, with an approval.
func commitApproved(t *testing.T) (*rig, *gittest.Repo) {
	t.Helper()
	r, repo := commitAgreed(t)
	r.decide("sprint-1", model.DecideApprove)
	repo.Commit("Approve")
	return r, repo
}

func linkRig(t *testing.T, repo *gittest.Repo) *rig {
	t.Helper()
	return rigAt(t, repo.Link("other").Git("rev-parse", "--show-toplevel"))
}

var stopping = []model.Request{
	{Kind: model.DecideRevoke}, {Kind: model.DecideDrop}, {Kind: model.DecideEscalate}, {Kind: model.DecideUndo},
	{Kind: model.DecideReturn, Subject: model.SubjectTerms}, reword("Dragging fills nothing"),
}

func TestADecisionThatHoldsWorkBackReachesEveryWorktree(t *testing.T) {
	for _, req := range stopping {
		t.Run(string(req.Kind), func(t *testing.T) {
			r, repo := commitApproved(t)
			there := linkRig(t, repo)
			there.wantGate("sprint-1", true)
			_, err := r.try("sprint-1", req)
			r.must(err)
			there.wantGate("sprint-1", false)
			there.wantNotice(there.contract("sprint-1").Notices, model.NoticeElsewhere, r.Root())
			there.wantSameAsCold()

			repo.Git("reset", "-q", "--hard")
			there.wantGate("sprint-1", false)
			there.decide("sprint-1", model.DecideApprove)
			there.wantGate("sprint-1", true)
		})
	}
}

func TestOnlyTheSameTermsApprovedAgainReopenAWorktree(t *testing.T) {
	r, repo := commitApproved(t)
	there := linkRig(t, repo)
	r.decide("sprint-1", model.DecideComment)
	there.wantGate("sprint-1", true)

	r.decide("sprint-1", model.DecideRevoke)
	r.write(terms1, editor+"\n")
	r.decide("sprint-1", model.DecideApprove)
	there.wantGate("sprint-1", true)

	r.decide("sprint-1", model.DecideDrop)
	there.wantGate("sprint-1", false)
	r.decide("sprint-1", model.DecideResume)
	there.wantGate("sprint-1", true)

	r.decide("sprint-1", model.DecideRevoke)
	r.write(terms1, editorChanged)
	r.decide("sprint-1", model.DecideApprove)
	there.wantGate("sprint-1", false)
}

func TestAnApprovalElsewhereOpensNoGate(t *testing.T) {
	r, repo := commitAgreed(t)
	there := linkRig(t, repo)
	there.decide("sprint-1", model.DecideComment)
	r.decide("sprint-1", model.DecideApprove)
	there.wantGate("sprint-1", false)
}

func TestEndingAnExemptionReachesEveryWorktree(t *testing.T) {
	r, repo := commitAgreed(t)
	_, err := r.Decide(model.WorkspaceKey, model.Request{Kind: model.DecideExempt, For: time.Hour, Note: "a fix"})
	r.must(err)
	repo.Commit("Exempt")
	there := linkRig(t, repo)
	want(t, "exempt at first", there.refresh().ExemptUntil.IsZero(), false)
	_, err = r.Decide(model.WorkspaceKey, model.Request{Kind: model.DecideExempt, Note: "done"})
	r.must(err)
	want(t, "exempt afterwards", there.refresh().ExemptUntil.After(time.Now()), false)
}

func TestAWorktreeListsOnlyWhatIsNewToTheMainCheckout(t *testing.T) {
	r, repo := commitApproved(t)
	there := linkRig(t, repo)
	r.write(terms1, editorChanged)
	trees := r.Worktrees(context.Background())
	want(t, "worktrees", len(trees), 1)
	beside := &rig{TB: t, Workspace: trees[0].Workspace}
	want(t, "an older copy", ids(beside.refresh()), nil)

	there.write("sprint-2-contract.md", sound)
	want(t, "a new contract", ids(beside.refresh()), []string{"sprint-2"})
	there.write("sprint-1-grade.md", grade("PASS", "PASS"))
	want(t, "a new grade", ids(beside.refresh()), []string{"sprint-1", "sprint-2"})
}

func TestAWorktreeWithNoStoreTakesTheMainCheckouts(t *testing.T) {
	r, repo := gitRig(t)
	r.write("apps/web/main.go", "package main\n")
	repo.Commit("Start")
	web := rigAt(t, r.path("apps/web"))
	web.must(web.Init())
	there := linkRig(t, repo)
	root, err := workspace.Locate("", there.path("apps/web"))
	r.must(err)
	want(t, "the workspace", root, web.Root())
	from := web.reopen(workspace.Options{From: there.path("apps/web")})
	want(t, "the project", from.Project(), there.Root())
	want(t, "its store is set aside", from.IsNegotiation(filepath.Join(there.Root(), "apps/web/.parley/lock")), true)
}

func TestDecisionsOnAnotherBranchAreNotLost(t *testing.T) {
	r, repo := commitApproved(t)
	repo.Git("switch", "-qc", "work")
	r.decide("sprint-1", model.DecideComment)
	r.write("sprint-2-contract.md", sound)
	r.decide("sprint-2", model.DecideApprove)
	repo.Commit("Work")
	for _, leave := range [][]string{{"switch", "-q", "main"}, {"switch", "-q", "--detach", "main"}} {
		repo.Git(leave...)
		want(t, "notices", r.command().refresh().Notices, nil)
		r.wantGate("sprint-1", true)
		restored, err := r.Restore()
		r.must(err)
		want(t, "restored and changed", []any{restored, repo.Git("status", "--porcelain")}, []any{0, ""})
	}
	repo.Git("branch", "-qD", "work")
	r.wantNotice(r.command().refresh().Notices, model.NoticeLost, "2 decisions")
}

func TestSwitchingBranchDoesNotEscapeARevoke(t *testing.T) {
	r, repo := commitApproved(t)
	repo.Git("switch", "-qc", "work")
	r.decide("sprint-1", model.DecideRevoke)
	repo.Commit("Revoke")
	repo.Git("switch", "-q", "main")
	r.wantGate("sprint-1", false)
	r.wantNotice(r.contract("sprint-1").Notices, model.NoticeElsewhere, "on the branch work, the person revoked")
	want(t, "notices", r.command().refresh().Notices, nil)
	repo.Git("merge", "-q", "work")
	want(t, "notices after the merge", len(r.contract("sprint-1").Notices), 0)
}

func TestARestoreLeavesOutWhatAnotherBranchHas(t *testing.T) {
	r, repo := commitApproved(t)
	repo.Git("switch", "-qc", "work")
	r.decide("sprint-1", model.DecideComment)
	repo.Commit("Comment")
	repo.Git("switch", "-q", "main")
	r.decide("sprint-1", model.DecideRevoke)
	repo.Git("reset", "-q", "--hard")
	restored, err := r.Restore()
	r.must(err)
	c := r.contract("sprint-1")
	want(t, "restored, decisions, notices", []int{restored, len(c.Decisions), len(c.Notices)}, []int{1, 2, 0})
}

func TestAStoreOnAnotherBranchIsNotMadeAgain(t *testing.T) {
	r, repo := gitRig(t)
	r.write(terms1, editor)
	repo.Commit("Propose")
	repo.Git("switch", "-qc", "work")
	r.decide("sprint-1", model.DecideApprove)
	repo.Commit("Approve")
	repo.Git("switch", "-q", "main")
	r.wantGate("sprint-1", false)
	repo.Git("merge", "-q", "work")
	r.wantGate("sprint-1", true)
}
