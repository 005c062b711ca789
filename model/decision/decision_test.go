package decision_test

import (
	"errors"
	"strings"
	"testing"

	"parley/contract"
	"parley/model"
	"parley/model/check"
	"parley/model/decision"
	"parley/model/verify"
	"parley/model/worktest"
)

func passed(t *testing.T) *worktest.Project {
	t.Helper()
	p := worktest.New(t)
	p.Approve()
	p.Build()
	p.Grade("PASS", "PASS", "PASS")
	return p
}

func prepare(t *testing.T, p *worktest.Project, req model.Request) (*decision.Prepared, error) {
	t.Helper()
	snapshot, c := p.Look()
	req.Thread = c.Results()[0].Thread
	return decision.Service{Workspace: p.Workspace(), Snapshot: snapshot}.Prepare(t.Context(), c, req)
}

var (
	accept = model.Request{Kind: model.DecideAccept}
	pass   = model.Request{Kind: model.DecideMark, Mark: contract.MarkPass}
	fail   = model.Request{Kind: model.DecideMark, Mark: contract.MarkFail}
)

func TestAYesIsRefusedIfTheCodeChangesMeanwhile(t *testing.T) {
	p := passed(t)
	for i, req := range []model.Request{accept, pass, fail} {
		prepared, err := prepare(t, p, req)
		if err != nil {
			t.Fatal(err)
		}
		p.Write("src/more.txt", strings.Repeat("x", i))
		_, err = prepared.Submit(t.Context(), "my reason")
		refusal, refused := errors.AsType[*model.RefusedError](err)
		if req.Mark == contract.MarkFail && err != nil {
			t.Errorf("a FAIL was refused: %v", err)
		} else if req.Mark != contract.MarkFail && (!refused || refusal.Cause != model.RefusedChanged) {
			t.Errorf("%s: got %v", req.Kind, err)
		}
	}
}

func TestAFailureOfGitRefusesAYesAndNeverAStop(t *testing.T) {
	for _, broken := range []string{".git/index", ".git/HEAD", ".git/config"} {
		t.Run(broken, func(t *testing.T) {
			p := passed(t)
			p.Write(broken, "[broken")
			for _, req := range []model.Request{accept, pass} {
				if _, err := prepare(t, p, req); err == nil || !strings.Contains(err.Error(), "could not be checked") {
					t.Errorf("%s: got %v", req.Kind, err)
				}
			}
			if shut, err := check.Gate(t.Context(), p.Workspace(), p.Contract(), model.ForCommit); err == nil {
				t.Errorf("the commit gate answers %q", shut)
			}
			p.Decide(model.Request{Kind: model.DecideRevoke})
			if _, err := prepare(t, p, model.Request{Kind: model.DecideApprove}); err == nil {
				t.Error("an approval was prepared")
			}
		})
	}
}

func TestAFailedCheckTakesAReasonWithoutAHandoff(t *testing.T) {
	p := worktest.New(t)
	p.Approve()
	p.Verify(verify.Request{})
	prepared, err := prepare(t, p, accept)
	if err != nil || !strings.Contains(prepared.Against, "evidence-failed") {
		t.Fatalf("got %+v, %v", prepared, err)
	}
	if _, err := prepared.Submit(t.Context(), ""); err == nil {
		t.Error("it was accepted with no reason")
	}
}

func TestAnAcceptanceFreezesItsRecord(t *testing.T) {
	p := passed(t)
	p.Write("store/db.txt", "changed\n")
	p.Verify(verify.Request{})
	p.Decide(model.Request{Kind: model.DecideAccept, Note: "the store had to change"})
	then := p.Check()

	p.Commit("Export")
	p.Write("src/export.txt", "later work\n")
	p.Write("src/later.txt", "later work\n")
	p.Verify(verify.Request{})
	now, err := check.Run(t.Context(), p.Workspace(), nil, p.Contract())
	if err != nil || !now.Frozen || now.Tree != then.Tree || len(now.Files) != 2 {
		t.Fatalf("the record is %+v, %v", now, err)
	}
	if len(now.Findings) != 1 || now.Findings[0].Rule != "forbidden-path" || len(now.StaleGrades) != 3 {
		t.Errorf("it has the findings %v, and %d stale grades", now.Findings, len(now.StaleGrades))
	}
	if here := now.Commands[0].Here; !here.Fresh() || !here.Passed() {
		t.Errorf("its first receipt is %+v", here)
	}

	p.Decide(model.Request{Kind: model.DecideResume})
	if now, err := check.Run(t.Context(), p.Workspace(), nil, p.Contract()); err != nil || len(now.Files) != 3 {
		t.Errorf("after reopening: %+v, %v", now, err)
	}
}
