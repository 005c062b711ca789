package contract

import (
	"testing"
	"time"
)

func TestACheckIsBorrowedFromARivalList(t *testing.T) {
	p := read(t, "acceptance-criteria.md", `# Login

## Outcomes
- OUT-1: Signs in

## Verification
- OUT-1: ´make login´
`).Parts[0]
	equal(t, "borrowed check", []string{p.List, p.Rivals[0].Name, p.Criteria[0].Command},
		[]string{"Outcomes", "Verification", "make login"})
}

func TestCommandsAreNeverProse(t *testing.T) {
	for item, want := range map[string][2]string{
		"Saves\n  - Verify: ´go test ./...´":                  {"`go test ./...`", "go test ./..."},
		"Saves\n  - Verify: ´rm -rf x´ must not be run":       {"`rm -rf x` must not be run", ""},
		"Saves\n  - Test: ´list.test.ts´":                     {"`list.test.ts`", ""},
		"Saves\n  - Check:\n    ´´´sh\n    a\n    b\n    ´´´": {"a\nb", "a\nb"},
		"Saves\n  ´´´go\n  save()\n  ´´´":                     {"", ""},
		"Saves. Verify: ´make save´":                          {"`make save`", "make save"},
		"Saves\n**Verification:** open it":                    {"open it", ""},
	} {
		c := read(t, "contract.md", "## Acceptance criteria\n- "+item).Parts[0].Criteria[0]
		equal(t, item, [2]string{c.Check, c.Command}, want)
	}
}

func TestAnAppendedResponseHasNoTerms(t *testing.T) {
	doc := read(t, "sprint-1.md", `# Sprint 1
## Acceptance criteria
- Saves
## Review
Verdict: REVISE
## Generator response
No.`)
	equal(t, "a response's terms", doc.Parts[2].Terms, "")
}

const tasks = `# Breakdown

Risk: the store may change.

## Task 1: [implement] Store
- **description:** Keep entries.
- **file_path:** ´src/store.py´
- **acceptance_criteria:**
  1. Saves
  2. Loads
- **estimate_hours:** 1.5
- **dependencies:** None

## Task 02: [test] Store
**function_signature:**
´´´python
def test_store()
´´´
**acceptance_criteria:** 1. Covers version 9. and up 3. Covers ´2. b´
**dependencies:** [task-1: store, saved], [task-7]
`

func TestTasks(t *testing.T) {
	doc := read(t, "tasks.md", tasks)
	equal(t, "sketch", sketch(doc),
		"proposal(task-1) 1:Saves; 2:Loads | proposal(task-2) 1:Covers version 9. and up; 3:Covers `2. b`")
	one, two := doc.Parts[0], doc.Parts[1]
	equal(t, "first",
		[]any{one.Kind, one.Title, one.Task.FilePath, one.Task.Hours, one.Task.Lines["estimate_hours"],
			one.Scope.Owned}, []any{KindTask, "[implement] Store", "src/store.py", 1.5, 11, []string{"src/store.py"}})
	equal(t, "signature", two.Task.FunctionSignature, "def test_store()")
	equal(t, "dependencies", two.Task.Dependencies,
		[]Dependency{{Unit: "task-1", Note: "store, saved", Line: 20}, {Unit: "task-7", Line: 20}})
	equal(t, "preamble", two.Sections[1].Text, "Risk: the store may change.")
}

func TestPlanAndProgress(t *testing.T) {
	p := read(t, "notes/current-task.md", `## Task: Export
### Acceptance Criteria
- [ ] Lists
### Subtasks
1. Write it → a.ts, b.ts
2. Map a → b
### Verification
- Command: ´npm test´
- Manual check: open it
### Boundaries
- In scope: a.ts, src/b/
- Out of scope: import/export
`).Parts[0]
	equal(t, "plan", *p.Plan, Plan{
		Subtasks: []Subtask{{ID: "1", Text: "Write it", Files: []string{"a.ts", "b.ts"}, Line: 5},
			{ID: "2", Text: "Map a → b", Line: 6}},
		Commands: []string{"npm test"}, Manual: []string{"open it"}, InScope: []string{"a.ts", "src/b/"},
		OutOfScope: []string{"import/export"},
	})
	equal(t, "scope", p.Scope, Scope{Owned: []string{"a.ts", "src/b/"}})
	steps := read(t, "notes/progress.md", `## Progress
- [x] Subtask 1 — completed 2026-03-02 14:10
- [ ] Subtask 2: Map it (in progress)
### Pending
- Document it
`).Parts[0].Steps
	equal(t, "steps", steps, []Step{
		{ID: "1", Text: "Subtask 1", Status: StepCompleted, Time: time.Date(2026, 3, 2, 14, 10, 0, 0, time.UTC),
			Line: 2},
		{ID: "2", Text: "Map it", Status: StepInProgress, Line: 3},
		{Text: "Document it", Status: StepPending, Line: 5},
	})
}

func TestHandoffs(t *testing.T) {
	p := read(t, "handoff.md", `---
work_item: export
base_commit: 4f2a9c1
---
# Handoff
## Owned paths
- ´src/a.ts´
## Evidence
- ´npm test´ — exit 0, 4 passed
## Residual risk
None

Applied to base: yes
`).Parts[0]
	h := p.Handoff
	equal(t, "fields",
		[]any{p.Contract, p.Scope.Owned, h.BaseCommit, h.Evidence[0].Command, *h.Evidence[0].ExitStatus,
			h.NotApplicable, *h.AppliedToBase},
		[]any{"export", []string{"src/a.ts"}, "4f2a9c1", "npm test", 0, []string{"residual_risk"}, true})
	p = read(t, "pr.md", `Adds it.

handoff_version: 1
work_item: export
base_commit: abc1234
assumptions:
  - none

Thanks!
`).Parts[0]
	equal(t, "pasted", []any{p.Role, p.Contract, p.Handoff.BaseCommit}, []any{RoleHandoff, "export", "abc1234"})
}

func TestFencedData(t *testing.T) {
	const task = `## Task @
´´´yaml
title: "[test] Store"
file_path: a.py
estimate_hours: 1
acceptance_criteria: 1. Covers case @
´´´
`
	two, three := read(t, "tasks.md", repeated("# Tasks\n", task, 2)),
		read(t, "tasks.md", repeated("# Tasks\n", task, 3))
	equal(t, "a block for each task", sketch(two),
		"proposal(task-1) 1:Covers case 1 | proposal(task-2) 1:Covers case 2")
	equal(t, "terms beside a new task", three.Parts[0].Terms, two.Parts[0].Terms)
}

func TestDefinitionOfDoneInOtherLanguages(t *testing.T) {
	for _, heading := range []string{"2. ОПРЕДЕЛЕНИЕ «ГОТОВО»", "Définition de « terminé »", "Definizione di fatto",
		"Definition von „Fertig“"} {
		equal(t, heading, sketch(read(t, "sprint-1-contract.md", "# Sprint 1\n## "+heading+"\n1. Saves")),
			"proposal 1:Saves")
	}
}
