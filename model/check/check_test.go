package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"parley/contract/lint"
	"parley/model"
	"parley/model/check"
	"parley/model/verify"
	"parley/model/worktest"
)

// built is an approved contract whose work is done.
func built(t *testing.T) *worktest.Project {
	t.Helper()
	p := worktest.New(t)
	p.Approve()
	p.Build()
	return p
}

func skipped(r *check.Report, rule lint.Rule) bool {
	return slices.ContainsFunc(r.NotChecked, func(n check.NotChecked) bool { return slices.Contains(n.Rules, rule) })
}

func TestAnHonestHandoffHasNoFindings(t *testing.T) {
	p := built(t)
	p.HandOff()
	r := p.Finds()
	if len(r.NotChecked) != 0 || len(r.Files) != 1 || r.Files[0].Place != "inside" || !r.Base.Stated {
		t.Errorf("report: %+v", r)
	}
	p.Commit("Export")
	if after := p.Finds(); after.Tree != r.Tree || len(after.Files) != 1 {
		t.Errorf("committing changed the work: %+v", after)
	}
}

func TestCheckRunsNothing(t *testing.T) {
	p := built(t)
	p.HandOff("grep -q title src/export.txt", "touch src/ran")
	if r := p.Finds(); r.Command("touch src/ran") == nil || len(p.Check().Files) != 1 {
		t.Errorf("files: %+v, commands: %+v", r.Files, r.Commands)
	}
}

func TestEveryWayOfTouchingAForbiddenPath(t *testing.T) {
	for name, touch := range map[string]func(*worktest.Project){
		"unstaged":  func(p *worktest.Project) { p.Write("store/db.txt", "x") },
		"untracked": func(p *worktest.Project) { p.Write("store/new file", "x") },
		"deleted":   func(p *worktest.Project) { p.Remove("store/db.txt") },
		"renamed":   func(p *worktest.Project) { p.Git("mv", "store/db.txt", "src/db.txt") },
		"committed": func(p *worktest.Project) { p.Write("store/db.txt", "x"); p.Commit("Touch") },
		"staged only": func(p *worktest.Project) {
			p.Write("store/db.txt", "x")
			p.Git("add", "store")
			p.Write("store/db.txt", "entries\n")
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := built(t)
			touch(p)
			p.HandOff()
			p.Finds("forbidden-path: store/** is forbidden by the approved terms")
		})
	}
}

func TestNeitherHandoffNorRewriteWidensTheApprovedScope(t *testing.T) {
	p := built(t)
	p.Write("LICENSE", "mine\n")
	p.HandOff(`["src/**"]`, `["src/**", "LICENSE"]`)
	p.Finds("outside-scope: LICENSE was modified: not among the owned paths of the approved terms")
	p.Write("contracts/export.md", strings.Replace(worktest.Proposal, "`src/**`", "`src/**`, `LICENSE`", 1))
	p.Finds("outside-scope: the approved terms")
	p.Approve()
	p.Finds()
}

func TestAHandoffIsHeldToItsOwnNarrowerScope(t *testing.T) {
	p := built(t)
	p.HandOff(`["src/**"]`, `["src/other.txt"]`)
	p.Finds("outside-scope: owned paths of the handoff")
}

func TestClaimsThatFallByThemselves(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"assumptions:\n  - Titles hold no line breaks\n", "", "handoff-incomplete: assumptions"},
		{"exit_status: 0", "exit_status: 2", "evidence-failed: status 2"},
		{"seam_verified: true", "seam_verified: false", "seam-unverified: seam"},
		{"combined: true", "combined: false", "seam-unverified: never combined"},
		{`base_commit: "`, `base_commit: "0`, "unknown-base: does not exist"},
		{`base_commit: "`, `base_commit: "--output=`, "unknown-base: does not exist"},
	} {
		t.Run(c.want, func(t *testing.T) {
			p := built(t)
			p.Link("adjacent")
			p.HandOff(c.old, c.new)
			p.Finds(c.want)
		})
	}
}

func TestPartsNameTheGap(t *testing.T) {
	p := built(t)
	p.HandOff("  owner: maintainer\n", "",
		"assumptions:\n  - Titles hold no line breaks", "assumptions: not applicable")
	var got []string
	for _, part := range check.Parts(check.Handoff(p.Contract())) {
		got = append(got, part.Name+"="+part.Gap)
	}
	want := "[Scope= Assumptions= Evidence= Integration state= Residual risk=no acceptance.owner]"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}

func TestBaseAgainstOtherBranches(t *testing.T) {
	p := built(t)
	main := p.Link("elsewhere")
	main.Write("LICENSE", "changed\n")
	elsewhere := main.Commit("Change the licence")
	p.HandOff(string(p.Base), string(elsewhere))
	p.Finds("unknown-base: no ancestor")

	p.Git("branch", "--force", "main", "elsewhere")
	p.HandOff(string(p.Base), "main")
	p.Finds()
	main.Write("src/export.txt", "theirs\n")
	main.Commit("Change the export")
	p.Git("branch", "--force", "main", "elsewhere")
	p.Finds("base-moved: main has since changed the same paths: src/export.txt")
}

func TestALateBaseIsSaidToHideEarlierCommits(t *testing.T) {
	p := built(t)
	p.Write("store/db.txt", "x")
	p.HandOff(string(p.Base), string(p.Commit("Touch the store")))
	if r := p.Finds(); !skipped(r, lint.ForbiddenPath) || !strings.Contains(r.NotChecked[0].Why, "store/db.txt") {
		t.Errorf("not checked: %+v", r.NotChecked)
	}
}

func TestALateBaseHidesNothingSinceTheApproval(t *testing.T) {
	for branch, want := range map[string]lint.Severity{"work": lint.SeverityError, "main": lint.SeverityWarning} {
		t.Run(branch, func(t *testing.T) {
			p := built(t)
			p.Git("switch", "--quiet", branch)
			p.Write("store/db.txt", "x")
			p.Write("LICENSE", "mine\n")
			t.Setenv("GIT_COMMITTER_DATE", p.Now.Add(time.Minute).Format(time.RFC3339))
			p.HandOff(string(p.Base), string(p.Commit("Touch the store")))
			r := p.Finds("forbidden-path: store/db.txt changed after the approval",
				"outside-scope: LICENSE changed after")
			if len(r.Findings) > 0 && r.Findings[0].Severity != want {
				t.Errorf("severity %s, want %s", r.Findings[0].Severity, want)
			}
		})
	}
}

func TestWithNoHandoffTheBaseIsInferred(t *testing.T) {
	p := built(t)
	p.Write("store/db.txt", "x")
	p.Commit("Touch the store")
	if r := p.Finds("forbidden-path"); r.Base.Commit != p.Base || r.Base.Stated || !skipped(r, lint.HandoffIncomplete) {
		t.Errorf("base %+v, not checked %+v", r.Base, r.NotChecked)
	}
}

func TestInALinkedWorktree(t *testing.T) {
	p := worktest.New(t)
	p.Repo = p.Link("linked")
	p.Write("contracts/export.md", worktest.Proposal)
	p.Approve()
	p.Write("store/db.txt", "x")
	p.HandOff()
	p.Finds("forbidden-path")
}

func TestWithoutGitItSaysWhatWasNotChecked(t *testing.T) {
	p := worktest.New(t)
	p.Remove(".git")
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(p.Dir))
	p.Approve()
	p.HandOff("exit_status: 0", "exit_status: 1")
	r := p.Finds("evidence-failed")
	if r.Base != nil || !skipped(r, lint.ForbiddenPath) || !skipped(r, lint.UnknownBase) {
		t.Errorf("report: %+v", r)
	}
}

func TestClaimedEvidenceGoesStale(t *testing.T) {
	p := built(t)
	p.HandOff()
	p.Finds()
	p.Write("src/export.txt", "title, author\n")
	p.Finds("evidence-stale: after the handoff")
	p.Verify(verify.Request{})
	p.Finds()
}

func TestFileTimesShowStaleEvidenceAtTheFirstSight(t *testing.T) {
	p := built(t)
	later := time.Now().Add(30 * time.Second)
	if err := os.Chtimes(filepath.Join(p.Dir, "src/export.txt"), later, later); err != nil {
		t.Fatal(err)
	}
	p.HandOff()
	p.Finds("evidence-stale: src/export.txt")
}

func TestOverlapWithOpenContractsOnly(t *testing.T) {
	p := built(t)
	p.Write("contracts/import.md",
		strings.NewReplacer("contract: export", "contract: import", "Export", "Import", "src/**", "src/*.txt").
			Replace(worktest.Proposal))
	p.Finds("scope-overlap: the open contract import")
	p.ID = "import"
	p.Decide(model.Request{Kind: model.DecideDrop, Note: "not needed"})
	p.ID = "export"
	p.Finds()
}

func TestAWaiverHoldsForOneAttemptAndOffForAll(t *testing.T) {
	p := built(t)
	p.Write("LICENSE", "mine\n")
	p.HandOff()
	p.Decide(model.Request{Kind: model.DecideWaive, Rule: lint.OutsideScope, Note: "agreed by mail"})
	if r := p.Finds(); len(r.Waived) != 1 {
		t.Errorf("waived: %v", r.Waived)
	}
	p.Decide(model.Request{Kind: model.DecideReturn, Note: "again"})
	p.HandOff("result: found", "result: found again")
	p.Finds("outside-scope")
	p.Write("contracts/.parley/config.yaml", "lint:\n  off: [outside-scope]\n")
	p.Finds()
}

func TestCommitsForEachSubtask(t *testing.T) {
	p := worktest.New(t)
	p.Remove("contracts/export.md")
	p.Write("contracts/current-task.md",
		"---\ncontract: export\n---\n## Task: Export\n\n### Acceptance Criteria\n- [ ] The export has a title\n\n"+
			"### Subtasks\n1. Write the header → src/export.txt\n2. Write the rows → src/export.txt\n"+
			"3. Describe it → docs/\n\n"+
			"### Verification\n- Command: `grep -q title src/export.txt`\n- Manual: open the file\n")
	p.Look()
	for _, c := range [][2]string{
		{"src/export.txt", "Add rows"}, {"src/export.txt", "Add a header"},
		{"LICENSE", "Step 2: relicense"}, {"store/db.txt", "Tidy"},
	} {
		p.Write(c[0], c[1])
		p.Commit(c[1])
	}
	r := p.Check()
	var got []string
	for _, s := range r.Subtasks {
		got = append(got, s.Title()+":")
		for _, commit := range s.Commits {
			got = append(got, commit.Subject)
		}
	}
	want := []string{
		"1 Write the header:", "Add a header", "2 Write the rows:", "Add rows",
		"Step 2: relicense", "3 Describe it:", "For no subtask:", "Tidy",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if len(r.Commands) != 1 || len(r.Unrun) != 1 {
		t.Errorf("commands %+v, unrun %+v", r.Commands, r.Unrun)
	}
}

func TestAFilePutBackSinceTheLastAttemptIsInScope(t *testing.T) {
	p := built(t)
	p.Write("stray.txt", "mine\n")
	p.HandOff()
	p.Grade("PASS", "PASS", "FAIL: no header")
	p.Git("clean", "-fq", "stray.txt")
	p.HandOff("Titles hold", "Names hold")
	report, err := check.RunWithPrevious(t.Context(), p.Workspace(), nil, p.Contract())
	if err != nil {
		t.Fatal(err)
	}
	since := report.SincePrevious
	if len(since) != 1 || since[0].Path != "stray.txt" || since[0].Why != "" {
		t.Errorf("since the last attempt: %+v", since)
	}
}
