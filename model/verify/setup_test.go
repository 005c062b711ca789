//go:build !windows

package verify_test

import (
	"errors"
	"strings"
	"testing"

	"parley/model"
	"parley/model/verify"
	"parley/model/worktest"
)

// withDependency is a project whose first check runs a program that git ignores.
func withDependency(t *testing.T) *worktest.Project {
	t.Helper()
	p := worktest.New(t)
	noWorktreeLeft(t, p)
	p.Write(".git/info/exclude", "deps\n")
	p.Write("deps/lib.sh", "find_word() { grep -q \"$@\"; }\n")
	p.Write("contracts/export.md", strings.Replace(worktest.Proposal, titleCheck, needsDependency, 1))
	p.Git("branch", "other")
	p.Approve()
	p.Build()
	return p
}

const needsDependency = "test -f deps/lib.sh && . deps/lib.sh; find_word title src/export.txt"

func setUp(p *worktest.Project, command string) {
	p.Write("contracts/.parley/config.yaml", "verify:\n  setup: '"+command+"'\n")
}

var elsewhere = []verify.Request{
	{Mode: model.RunBaseline, Only: []string{needsDependency}},
	{Mode: model.RunCombined, Only: []string{needsDependency}, With: []string{"other"}},
}

func TestSetupPreparesTheTemporaryWorktree(t *testing.T) {
	p := withDependency(t)
	setUp(p, `ln -s "$PARLEY_CHECKOUT/deps" deps`)
	for _, req := range elsewhere {
		if results := p.Verify(req); len(results) != 1 || !verify.Holds(results) {
			t.Errorf("%s: %+v", req.Mode, results)
		}
	}
	if results := p.Verify(verify.Request{}); len(results) != 2 || !verify.Holds(results) {
		t.Errorf("here: %+v", results)
	}
	p.Finds()
}

func TestACheckThatCouldNotRunHasNotFailed(t *testing.T) {
	p := withDependency(t)
	for _, setup := range []string{"", "echo no registry; exit 3"} {
		setUp(p, setup)
		for _, req := range elsewhere {
			results := p.Verify(req)
			if verify.Holds(results) || !strings.HasPrefix(verify.Summary(results), "1 of 1 could not run") {
				t.Errorf("%s after %q: %+v", req.Mode, setup, results)
			}
		}
		p.Finds()
	}
	if tail := p.Check().Command(needsDependency).Baseline.Tail; !strings.Contains(tail, "no registry") {
		t.Errorf("the receipt says %q", tail)
	}
}

func TestAScriptThatTheWorkAddsFailsOnTheBase(t *testing.T) {
	p, req := withCheck(t, "true")
	req.Mode = model.RunBaseline
	if results := p.Verify(req); !verify.Holds(results) {
		t.Errorf("results: %+v", results)
	}
}

func TestSetupNeedsConsentToo(t *testing.T) {
	p := withDependency(t)
	p.Verify(elsewhere[0])
	setUp(p, "true")
	if _, err := p.Plan(elsewhere[0]).Run(t.Context(), quiet); !errors.Is(err, verify.ErrNoConsent) {
		t.Errorf("got %v", err)
	}
}
