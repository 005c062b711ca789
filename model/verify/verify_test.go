//go:build !windows

package verify_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"parley/model"
	"parley/model/verify"
	"parley/model/worktest"
)

const titleCheck = "grep -q title src/export.txt"

var quiet = worktest.Lines(func(string) {})

// withCheck is a project whose first criterion is checked by a script.
func withCheck(t *testing.T, script string) (*worktest.Project, verify.Request) {
	t.Helper()
	p := worktest.New(t)
	p.Write("src/check.sh", script)
	p.Write("contracts/export.md", strings.Replace(worktest.Proposal, titleCheck, "sh src/check.sh", 1))
	return p, verify.Request{Only: []string{"sh src/check.sh"}}
}

// noWorktreeLeft checks, when the test ends, that only the test's own are known to git.
func noWorktreeLeft(t *testing.T, p *worktest.Project) {
	t.Helper()
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	t.Cleanup(func() {
		left, _ := os.ReadDir(scratch)
		if list := p.Git("worktree", "list"); len(left) > 0 || strings.Contains(list, "parley-worktree") {
			t.Errorf("left behind: %v\n%s", left, list)
		}
	})
}

func TestNothingRunsWithoutConsentToItsExactText(t *testing.T) {
	p, req := withCheck(t, "touch ran")
	plan := p.Plan(req)
	if _, err := plan.Run(t.Context(), quiet); !errors.Is(err, verify.ErrNoConsent) {
		t.Errorf("Run: %v", err)
	}
	if _, err := os.Stat(filepath.Join(p.Dir, "ran")); err == nil {
		t.Error("the command ran")
	}
	before := p.Git("status", "--porcelain", "-uall", "--ignored")
	if err := plan.Agree(); err != nil || !p.Plan(req).Agreed() || p.Plan(verify.Request{}).Agreed() {
		t.Errorf("consent does not cover just the one command (%v)", err)
	}
	if after := p.Git("status", "--porcelain", "-uall", "--ignored"); after != before {
		t.Errorf("consent was kept in the project:\n%s", after)
	}
	p.Write("contracts/export.md", strings.Replace(worktest.Proposal, titleCheck, "sh src/check.sh -x", 1))
	if p.Plan(verify.Request{Only: []string{"sh src/check.sh -x"}}).Agreed() {
		t.Error("a changed command counts as agreed")
	}
}

func TestReceiptsInformAndNeverMark(t *testing.T) {
	p := worktest.New(t)
	p.Approve()
	p.HandOff()
	plan := p.Plan(verify.Request{})
	if len(plan.Steps) != 2 || plan.Unrun[0].Text != "make sure that the export opens" {
		t.Fatalf("steps %+v, unrun %+v", plan.Steps, plan.Unrun)
	}
	if got := verify.Summary(p.Verify(verify.Request{})); got != "1 of 2 passed" {
		t.Error(got)
	}
	p.Finds("evidence-failed: exit 1", "not-reproduced: "+titleCheck)
	p.Build()
	p.Finds("evidence-stale", "evidence-stale")
	p.Verify(verify.Request{})
	p.Grade("SKIPPED") // The negotiation's own files make nothing stale.
	p.Finds()
	if c := p.Contract(); c.Pass != 0 || len(c.Receipts) != 4 {
		t.Errorf("%d passed, %d receipts", c.Pass, len(c.Receipts))
	}
}

func TestCheapestFirst(t *testing.T) {
	p := worktest.New(t)
	for command, took := range map[string]time.Duration{titleCheck: time.Minute, "test -f store/db.txt": time.Second} {
		err := p.Workspace().Record(p.Contract().Key,
			model.Receipt{Command: command, Mode: model.RunHere, Duration: took})
		if err != nil {
			t.Fatal(err)
		}
	}
	if steps := p.Plan(verify.Request{}).Steps; steps[1].Text != titleCheck {
		t.Errorf("the slow one is not last: %+v", steps)
	}
}

func TestOutputIsLiveAndCapped(t *testing.T) {
	p, req := withCheck(t,
		`printf '\033[31mred\033[0m\n10%%\r100%%\n'; yes flood | head -c 8000000; echo; echo end >&2; exit 3`)
	plan := p.Plan(req)
	if err := plan.Agree(); err != nil {
		t.Fatal(err)
	}
	var lines []string
	results, err := plan.Run(t.Context(), worktest.Lines(func(text string) { lines = append(lines, text) }))
	if err != nil || lines[0] != "red" || lines[1] != "100%" ||
		len(strings.Join(lines, "\n")) > 2<<20 || !strings.Contains(lines[len(lines)-1], "not shown") {
		t.Fatalf("%d lines, from %q: %v", len(lines), lines[:2], err)
	}
	if r := results[0]; r.ExitStatus != 3 || !strings.HasSuffix(r.Tail, "\nend") || len(r.Tail) > 4096 || r.Tree == "" {
		t.Errorf("receipt: %+v", r)
	}
}

func TestACommandThatChangesTheCodeIsStaleAtOnce(t *testing.T) {
	p, req := withCheck(t, "echo more >> src/export.txt")
	if r := p.Verify(req)[0]; !r.Stale {
		t.Errorf("result: %+v", r)
	}
	p.Finds("evidence-stale")
}

// stubborn returns a script that leaves a child which ignores SIGTERM, and a
// function that returns once every process of the script has ended.
func stubborn(t *testing.T, then string) (script string, awaitEnd func()) {
	t.Helper()
	fifo := filepath.Join(t.TempDir(), "held")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	released := make(chan struct{})
	go func() {
		defer close(released)
		if held, err := os.Open(fifo); err == nil {
			_, _ = io.Copy(io.Discard, held)
			_ = held.Close()
		}
	}()
	return "exec 3>" + fifo + "\ntrap '' TERM\nsleep 60 &\necho started\n" + then, func() {
		select {
		case <-released:
		case <-time.After(20 * time.Second):
			t.Error("a process of the command is still running")
		}
	}
}

func TestTheTimeLimitEndsTheWholeGroup(t *testing.T) {
	script, awaitEnd := stubborn(t, "wait")
	p, req := withCheck(t, script)
	req.Timeout = 500 * time.Millisecond
	if r := p.Verify(req)[0]; !r.TimedOut || r.Passed() {
		t.Errorf("result: %+v", r)
	}
	awaitEnd()
}

func TestNothingOutlivesAFinishedCommand(t *testing.T) {
	script, awaitEnd := stubborn(t, "")
	p, req := withCheck(t, script)
	if r := p.Verify(req)[0]; !r.Passed() || r.Tail != "started" {
		t.Errorf("result: %+v", r)
	}
	awaitEnd()
}

func TestCancelLeavesNoProcessReceiptOrWorktree(t *testing.T) {
	script, awaitEnd := stubborn(t, "wait")
	p, req := withCheck(t, script)
	noWorktreeLeft(t, p)
	req.Mode, req.With = model.RunCombined, []string{"main"}
	plan := p.Plan(req)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := plan.Agree()
	if err == nil {
		_, err = plan.Run(ctx, worktest.Lines(func(string) { cancel() }))
	}
	if receipts := p.Contract().Receipts; !errors.Is(err, context.Canceled) || len(receipts) != 0 {
		t.Errorf("%v, receipts %+v", err, receipts)
	}
	awaitEnd()
}

func TestBaselineFlagsWhatPassedBeforeAnyWork(t *testing.T) {
	p := worktest.New(t)
	noWorktreeLeft(t, p)
	p.Approve()
	p.Build()
	p.HandOff()
	results := p.Verify(verify.Request{Mode: model.RunBaseline})
	if verify.Holds(results) || verify.Summary(results) != "1 of 2 passed before any work" {
		t.Errorf("results: %+v", results)
	}
	p.Finds("passes-before-work: test -f store/db.txt")
}

func TestSerializerAndValidatorAreGreenAloneAndRedTogether(t *testing.T) {
	p, req := withCheck(t, "sh src/serialize.sh | sh src/validate.sh")
	noWorktreeLeft(t, p)
	p.Write("src/serialize.sh", `echo '{"id":1}'`)
	p.Write("src/validate.sh", `grep -q '"id":'`)
	p.Git("add", "src")
	p.Git("commit", "-m", "Add a serializer and its validator")
	p.Git("branch", "--force", "main")
	p.Base = p.Commit("Propose")
	validator := p.Link("validator")
	validator.Write("src/validate.sh", `grep -q '"id":[0-9]'`)
	validator.Commit("Require numeric ids")
	p.Approve()
	p.Write("src/serialize.sh", `echo '{"id":"1"}'`) // Not even committed.
	p.HandOff("combined: true", "combined: false", titleCheck, "sh src/check.sh")
	p.Verify(req)
	p.Finds("seam-unverified")

	checkout := func() string {
		return p.Git("status", "--porcelain", "src") + p.Git("for-each-ref") + p.Git("diff", "src")
	}
	before := checkout()
	req.Mode, req.With = model.RunCombined, []string{"validator"}
	p.Verify(req)
	p.Finds("evidence-failed: green alone, but red combined with validator")
	if after := checkout(); after != before {
		t.Errorf("the checkout changed:\n%s", after)
	}

	validator.Write("src/serialize.sh", "echo other")
	validator.Commit("Change the serializer too")
	p.Verify(req)
	p.Finds("evidence-failed: merge conflict in src/serialize.sh")

	validator.Git("reset", "--hard", "main")
	p.Verify(req)
	p.Finds("seam-unverified") // One command of two is no combined run.
	req.Only = nil
	p.Verify(req)
	p.Finds()
}

func TestRefusals(t *testing.T) {
	p := worktest.New(t)
	for want, req := range map[string]verify.Request{
		"no command to run":  {Only: []string{"rm -r src"}},
		"name a branch":      {Mode: model.RunCombined},
		`or commit "--help"`: {Mode: model.RunCombined, With: []string{"--help"}},
	} {
		_, err := verify.Prepare(t.Context(), p.Workspace(), p.Contract(), req)
		if refused := new(*verify.RefusedError); !errors.As(err, refused) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v", req, err)
		}
	}
}
