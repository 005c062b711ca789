package check_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"parley/contract"
	"parley/model"
	"parley/model/check"
	"parley/model/verify"
	"parley/model/worktest"
)

func gateSays(t *testing.T, p *worktest.Project, want string) {
	t.Helper()
	shut, err := check.Gate(t.Context(), p.Workspace(), p.Contract(), model.ForCommit)
	if got := strings.Join(shut, "; "); err != nil || !strings.Contains(got, want) || (got == "") != (want == "") {
		t.Errorf("the gate says %q (%v), want %q", got, err, want)
	}
}

func TestCommitGateFollowsGradesMarksAndTheCode(t *testing.T) {
	p := built(t)
	gateSays(t, p, "ungraded: C1, C2, C3")
	p.HandOff()
	p.Grade("PASS", "FAIL: the file is gone")
	gateSays(t, p, "failed: C2; ungraded: C3")
	p.Mark(1, contract.MarkPass, "it is there")
	p.Mark(2, contract.MarkPass, "")
	p.Verify(verify.Request{})
	gateSays(t, p, "")
	p.Commit("Export")
	gateSays(t, p, "")
	p.Write("src/export.txt", "title, author\n")
	gateSays(t, p, "changed: C1, C2, C3")
	p.Verify(verify.Request{})
	gateSays(t, p, "changed: C2, C3")
	p.Build()
	gateSays(t, p, "changed: C1")
}

func TestAGradeIsStaleOnceTheCodeChanges(t *testing.T) {
	p := built(t)
	p.Grade("PASS", "PASS", "PASS")
	// The tree is known from the first sight of the grade, so times do not matter.
	code := filepath.Join(p.Workspace().Project(), "src/export.txt")
	if err := os.Chtimes(code, time.Time{}, time.Now().Add(30*time.Second)); err != nil {
		t.Fatal(err)
	}
	gateSays(t, p, "")
	p.Commit("Export")
	gateSays(t, p, "")
	p.Remove("LICENSE")
	gateSays(t, p, "changed: C1, C2, C3")
	p.Mark(1, contract.MarkPass, "")
	gateSays(t, p, "changed: C1, C3")
	p.Decide(model.Request{Kind: model.DecideAccept, Note: "the licence moves"})
	gateSays(t, p, "")
}

func TestAReasonOpensTheGateForThatCodeOnly(t *testing.T) {
	p := built(t)
	p.HandOff()
	p.Grade("PASS", "PASS", "FAIL: no header")
	p.Decide(model.Request{Kind: model.DecideAccept, Note: "the header comes next week"})
	gateSays(t, p, "")
	p.Write("store/db.txt", "x")
	gateSays(t, p, "the code changed after the person accepted it")
}

func TestPassingWorkDoesNotOpenAnUnapprovedGate(t *testing.T) {
	p := worktest.New(t)
	p.Look()
	p.Grade("PASS", "PASS", "PASS")
	gateSays(t, p, p.Contract().GateShut)
	if p.Contract().GateOpen() {
		t.Error("the gate is open without an approval")
	}
}

func TestAGradeOfFormat1KeepsTheTreeThatWasNotedForIt(t *testing.T) {
	p := built(t)
	p.Grade("PASS", "PASS", "PASS")
	ws, c := p.Workspace(), p.Contract()
	grade := *c.Results()[0].GradedIn
	grade.Tree = ""
	note := filepath.Join(ws.StateDir(), "trees", string(grade.Version))
	if err := os.WriteFile(note, []byte("2026-03-02T09:00:00Z 4b825dc6"), 0o600); err != nil {
		t.Fatal(err)
	}
	if tree, err := ws.TreeJudged(t.Context(), c.Key, &grade); err != nil || tree != "4b825dc6" {
		t.Errorf("got %q, %v", tree, err)
	}
}
