//go:build unix

package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"parley/cmd/tools/ptytest"
	"parley/model/worktest"
)

func newProjectDesk(t *testing.T) (*worktest.Project, *ptytest.Desk) {
	t.Helper()
	// The desk builds parley, and must do so before the project moves the cache
	// folder, which is Go's too.
	desk := ptytest.NewDesk(t)
	p := worktest.New(t)
	desk.Dir, desk.Env = p.Dir, []string{"PARLEY_DIR=" + filepath.Join(p.Dir, "contracts")}
	return p, desk
}

func TestAFalseHandoffIsCaughtReturnedFixedVerifiedAndAccepted(t *testing.T) {
	p, desk := newProjectDesk(t)
	expect := func(status int, text string, args ...string) string {
		t.Helper()
		r := desk.Run(args...)
		if r.Status != status || !strings.Contains(r.Stdout+r.Stderr, text) {
			t.Fatalf("parley %v: %+v, want status %d and %q", args, r, status, text)
		}
		return r.Stdout
	}
	verify := func(answer string, status int, text string) {
		t.Helper()
		pane := desk.Open("verify", "export")
		pane.See("$ grep -q title src/export.txt", "Run 2 commands?")
		pane.Press(answer+"\r", text)
		if got := pane.Exit(); got != status {
			t.Fatalf("verify exited %d, want %d", got, status)
		}
	}
	expect(0, `"first_attempt_passed": null`, "stats", "--json")
	confirmAtTerminal(t, desk, "approve", "export")
	p.Write("store/db.txt", "changed\n")
	p.HandOff()

	var checked struct {
		Schema   int
		Findings []struct{ Rule, Severity, Path string }
	}
	err := json.Unmarshal([]byte(expect(1, "", "check", "export", "--json")), &checked)
	if err != nil || checked.Schema != 1 ||
		len(checked.Findings) != 1 || checked.Findings[0].Rule != "forbidden-path" ||
		checked.Findings[0].Severity != "error" {
		t.Fatalf("check: %+v, %v", checked, err)
	}
	expect(1, "the person's to decide", "verify", "export")
	verify("n", 1, "nothing was done")
	verify("y", 1, "not-reproduced")
	confirmAtTerminal(t, desk, "return", "export", "-m", "leave the store alone")
	if signoff := desk.Read("contracts/export.signoff.md"); !strings.Contains(signoff, "store/db.txt") {
		t.Errorf("the findings did not reach the generator:\n%s", signoff)
	}

	p.Write("store/db.txt", "entries\n")
	p.Build()
	p.HandOff("result: found", "result: found at last")
	p.Grade("PASS", "PASS", "PASS")
	expect(1, "stale", "gate", "export", "--for", "commit")
	verify("y", 0, "2 of 2 passed")
	expect(0, "no findings", "check", "export")
	confirmAtTerminal(t, desk, "accept", "export")
	expect(0, "", "gate", "export", "--for", "commit")
	expect(0, "Verified:\n- `grep -q title src/export.txt` (exit 0)", "commit-message", "export")
	expect(0, "leave the store alone", "report", "export")
	expect(0, "<!doctype html>", "report", "export", "--html")
	expect(0, "over 2 handoffs", "stats")
}

func TestInterruptingVerifyRemovesItsWorktree(t *testing.T) {
	p, desk := newProjectDesk(t)
	p.Write("contracts/export.md",
		strings.Replace(worktest.Proposal, "grep -q title src/export.txt", "echo under' 'way; sleep 60", 1))
	pane := desk.Open("verify", "export", "C1", "--baseline")
	pane.See("Run 1 command?")
	pane.Press("y\r", "under way")
	pane.Press("\x03", "stopped after 0 of 1")
	if status, list := pane.Exit(), p.Git("worktree", "list"); status != 1 || strings.Contains(list, "\n") {
		t.Errorf("exit %d, worktrees:\n%s", status, list)
	}
}
