// Package worktest sets up a piece of work for tests: a real repository with a
// workspace in it and a contract about it. Only tests may import it.
package worktest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"parley/contract"
	"parley/model"
	"parley/model/check"
	"parley/model/decision"
	"parley/model/git"
	"parley/model/git/gittest"
	"parley/model/verify"
	"parley/model/workspace"
)

// Proposal is the contract that a Project starts with. Its first check passes
// once Build has been called, and its second always did.
const Proposal = `---
contract: export
role: proposal
---
# Export the reading list

## Acceptance criteria
- **C1** The export names every entry's title
  - check: ` + "`grep -q title src/export.txt`" + `
- **C2** The store's file is still there
  - check: ` + "`test -f store/db.txt`" + `
- **C3** An empty list exports a header line

## Scope
- owned: ` + "`src/**`" + `
- forbidden: ` + "`store/**`" + `
`

// Project is a repository on the branch "work", with a workspace in contracts/.
type Project struct {
	*gittest.Repo
	Base git.ID
	// Now is the workspace's clock. Each look moves it on by a minute.
	Now time.Time
	// ID names the contract that the methods are about.
	ID string

	ws *workspace.Workspace
	t  testing.TB
}

// New makes a project whose contract is proposed and not yet approved.
func New(tb testing.TB) *Project {
	tb.Helper()
	for _, name := range []string{"XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"} {
		tb.Setenv(name, tb.TempDir())
	}
	// Fixed dates give fixed hashes.
	tb.Setenv("GIT_AUTHOR_DATE", "2020-03-01T09:00:00Z")
	tb.Setenv("GIT_COMMITTER_DATE", "2020-03-01T09:00:00Z")
	p := &Project{Repo: gittest.New(tb), ID: "export", Now: time.Now(), t: tb}
	p.Write("src/export.txt", "nothing yet\n")
	p.Write("store/db.txt", "entries\n")
	p.Write("LICENSE", "free\n")
	p.Base = p.Commit("Start")
	p.Git("switch", "--quiet", "-c", "work")
	p.Write("contracts/export.md", Proposal)
	return p
}

func (p *Project) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Workspace opens the workspace, once.
func (p *Project) Workspace() *workspace.Workspace {
	p.t.Helper()
	if p.ws == nil {
		opts := workspace.Options{Create: true, Now: func() time.Time { return p.Now }}
		ws, err := workspace.Open(filepath.Join(p.Dir, "contracts"), opts)
		p.must(err)
		p.ws = ws
	}
	return p.ws
}

// Look scans the workspace and derives the contract.
func (p *Project) Look() (*model.Snapshot, *model.Contract) {
	p.t.Helper()
	p.Now = p.Now.Add(time.Minute)
	snap, err := p.Workspace().Refresh(p.t.Context())
	p.must(err)
	found, err := snap.Find(p.ID)
	p.must(err)
	c, err := p.ws.Contract(found.Key)
	p.must(err)
	return snap, c
}

// Contract is Look for the contract alone.
func (p *Project) Contract() *model.Contract {
	p.t.Helper()
	_, c := p.Look()
	return c
}

// Check checks the work as it now is.
func (p *Project) Check() *check.Report {
	p.t.Helper()
	snap, c := p.Look()
	report, err := check.Live(p.t.Context(), p.ws, snap, c)
	p.must(err)
	return report
}

// Decide makes a decision on the contract and the code as they now are.
func (p *Project) Decide(req model.Request) {
	p.t.Helper()
	snap, c := p.Look()
	prepared, err := decision.Service{Workspace: p.ws, Snapshot: snap}.Prepare(p.t.Context(), c, req)
	p.must(err)
	_, err = prepared.Submit(p.t.Context(), req.Note)
	p.must(err)
}

// Approve approves the terms.
func (p *Project) Approve() {
	p.t.Helper()
	p.Decide(model.Request{Kind: model.DecideApprove})
}

// Mark marks the criterion at an index.
func (p *Project) Mark(index int, mark contract.Mark, note string) {
	p.t.Helper()
	thread := p.Contract().Results()[index].Thread
	p.Decide(model.Request{Kind: model.DecideMark, Thread: thread, Mark: mark, Note: note})
}

// Build does the work that the contract asks for.
func (p *Project) Build() { p.Write("src/export.txt", "title\n") }

// HandOff writes a complete handoff that claims success. Edits are pairs of
// old and new text.
func (p *Project) HandOff(edits ...string) {
	p.t.Helper()
	p.Write("contracts/export-handoff.yaml", strings.NewReplacer(edits...).Replace(`handoff_version: 1
work_item: export
producer: generator
base_commit: "`+string(p.Base)+`"
scope:
  requirement: Write the reading list to a file
  owned_paths: ["src/**"]
  forbidden_paths: ["store/**"]
assumptions:
  - Titles hold no line breaks
evidence:
  - command: grep -q title src/export.txt
    exit_status: 0
    result: found
integration_state:
  applied_to_base: true
  adjacent_changes_combined: true
  shared_seam_verified: true
residual_risk:
  - Very long lists were not tried
acceptance:
  owner: maintainer
  next_gate: make sure that the export opens
`))
	p.Look()
}

// Grade writes the evaluator's grade, with a row such as "PASS" or "FAIL: why"
// for each criterion in turn.
func (p *Project) Grade(rows ...string) {
	p.t.Helper()
	text := "---\ncontract: export\nrole: grade\n---\n"
	for i, row := range rows {
		text += fmt.Sprintf("- **C%d** %s\n", i+1, row)
	}
	p.Write("contracts/export-grade.md", text)
	p.Look()
}

// Plan prepares a run.
func (p *Project) Plan(req verify.Request) *verify.Plan {
	p.t.Helper()
	plan, err := verify.Prepare(p.t.Context(), p.Workspace(), p.Contract(), req)
	p.must(err)
	return plan
}

// Verify agrees to a run and makes it.
func (p *Project) Verify(req verify.Request) []check.Result {
	p.t.Helper()
	plan := p.Plan(req)
	p.must(plan.Agree())
	results, err := plan.Run(p.t.Context(), Lines(func(string) {}))
	p.must(err)
	return results
}

// Lines watches a run's output and nothing else.
type Lines func(text string)

// Line implements verify.Watcher.
func (l Lines) Line(text string) { l(text) }

// Started implements verify.Watcher.
func (Lines) Started(int) {}

// Finished implements verify.Watcher.
func (Lines) Finished(check.Result) {}

// Finds fails the test unless the check gives exactly these findings. Each is a
// rule, followed by a part of its message if it has a colon.
func (p *Project) Finds(want ...string) *check.Report {
	p.t.Helper()
	report := p.Check()
	matches := len(report.Findings) == len(want)
	var got []string
	for i, f := range report.Findings {
		got = append(got, fmt.Sprintf("%s: %s", f.Rule, f.Message))
		if matches {
			rule, part, _ := strings.Cut(want[i], ": ")
			matches = string(f.Rule) == rule && strings.Contains(f.Message, part)
		}
	}
	if !matches {
		p.t.Errorf("findings:\n  %s\nwant:\n  %s", strings.Join(got, "\n  "), strings.Join(want, "\n  "))
	}
	return report
}
