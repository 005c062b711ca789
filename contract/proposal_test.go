package contract

import (
	"testing"
	"time"
)

func TestCriteriaForms(t *testing.T) {
	checkShapes(t, "sprint-1-contract.md", "# Sprint 1 contract\n\n## Acceptance criteria\n\n", []shape{
		{"numbered with a lead-in", "1. **Saves** [5%]: at once\n2) Loads", "proposal 1:Saves [5%]: at once; 2:Loads"},
		{"boxes and numbers", "- [ ] 4. Saves\n- [x] #5 Loads\n\n### More\n6. [ ] Quits", "proposal 4:Saves; 5:Loads>claimed; 6:Quits"},
		{"ids", "- FN-01 (required): Saves\n- ´PD-2´: Loads\n- [AC-UI-3a] Quits\n- **C4: Starts**\n- **C5 — Stops** at once", "proposal FN-01:Saves; PD-2:Loads; AC-UI-3a:Quits; C4:Starts; C5:Stops at once"},
		{"no ids", "- 404 pages link home\n- 1.5 seconds is the limit\n- UTF-8 is kept\n- S3 is used", "proposal 404 pages link home; 1.5 seconds is the limit; UTF-8 is kept; S3 is used"},
		{"globs are no emphasis", "- Skips src/**/a.go, *.tmp and *.bak, __init__.py and \\#1", "proposal Skips src/**/a.go, *.tmp and *.bak, __init__.py and #1"},
		{"table", "| # | Priority | Criterion | Verified by |\n|-|-|-|-|\n| 1 | P0 | Counts ´a | b´ | eye |\n| **Edge** | | | |\n| 2 | P1 | Loads | a|b |", "proposal 1:Counts ´a | b´; 2:Loads"},
		{"table without edges", "ID | Behavior\n--- | ---\nB1 | Saves", "proposal B1:Saves"},
		{"bold paragraphs", "**AC1** Saves\n- twice\n- thrice\n\n**AC2: Loads**\nAt once", "proposal AC1:Saves; AC2:Loads"},
		{"headings", "### C1: Saves\n| Field | Value |\n|-|-|\n| Check | ´make a´ |\n### Criterion 2\nLoads", "proposal C1:Saves; 2:Loads"},
		{"numbered headings over boxes are groups", "### 1. Saving\n- [ ] Saves\n### 2. Loading\n- [ ] Loads", "proposal Saves; Loads"},
		{"items that head groups", "1. **Saving**\n   - [ ] Saves\n   - [ ] Syncs\n2. **Loading**\n   - [ ] Loads", "proposal Saves; Syncs; Loads"},
		{"bold groups", "**Saving**\n1. Saves\n**Loading**\n2. Loads\n\n**Notes:**\n- be quick", "proposal 1:Saves; 2:Loads"},
		{"scenario steps", "1. **Saving**\n   - Given a list\n   - Then it saves", "proposal 1:Saving · Given a list · Then it saves"},
		{"must-not criteria", "1. Saves\n\n## Should-NOT criteria\n1. Loses data", "proposal 1:Saves; 1:Loses data"},
		{"marker comments and stray tags", "<!-- AC:BEGIN -->\n- [ ] #1 Saves\n<!-- AC:END -->\n</content>\n- [ ] #2 Loads", "proposal 1:Saves; 2:Loads"},
		{"headings in a fence", "- Saves\n\n´´´markdown\n## Acceptance criteria\n- Example\n´´´", "proposal Saves"},
		{"other boxes", "- [ ] Saves\n\n## Prerequisites\n- [x] Go is there", "proposal Saves"},
	})
}

func TestChoiceOfList(t *testing.T) {
	checkShapes(t, "sprint-1-contract.md", "# Sprint 1 contract\n\n", []shape{
		{"ids outrank a rubric", "## Acceptance criteria\n- Depth: good\n\n## Contract checks\n- FN-1: Saves", "proposal FN-1:Saves"},
		{"criteria outrank done", "## Definition of done\n- Merged\n\n## Success criteria\n- Saves", "proposal Saves"},
		{"a list for each feature", "## Saving\n### Acceptance criteria\n1. Saves\n## Loading\n**Acceptance criteria:**\n1. Loads", "proposal 1:Saves; 1:Loads"},
		{"lists headed alike", "## Functional criteria\n- Saves\n## Visual criteria\n- Shines", "proposal Saves; Shines"},
		{"scenarios", "### Requirement: Saving\n#### Scenario: Empty list\n- **WHEN** saved\n- **THEN** kept", "proposal Empty list"},
		{"underlined", "Acceptance criteria\n-------------------\n* Saves", "proposal Saves"},
		{"no-break spaces", "##\u00a0Acceptance\u00a0criteria\n-\u00a0**C1**\u00a0Saves\u00a0it", "proposal C1:Saves it"},
		{"no heading", "1. Saves\n2. Loads", "proposal 1:Saves; 2:Loads"},
		{"Chinese", "## 验收标准（P0）\n1. 保存后\n   立即显示", "proposal 1:保存后立即显示"},
		{"Japanese", "## 受け入れ基準\n- **保存**：すぐ", "proposal 保存：すぐ"},
		{"Korean", "## GENERATOR가 할 것\n- [ ] 구현\n## EVALUATOR가 검증할 것\n- [ ] 저장", "proposal 저장"},
	})
	p := read(t, "acceptance-criteria.md", "# Login\n\n## Outcomes\n- OUT-1: Signs in\n\n## Verification\n- OUT-1: ´make login´\n").Parts[0]
	equal(t, "borrowed check", []string{p.List, p.Rivals[0].Name, p.Criteria[0].Command}, []string{"Outcomes", "Verification", "make login"})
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

func TestAppendedReplies(t *testing.T) {
	const p = "proposal 1:Saves"
	checkShapes(t, "sprint-1.md", "# Sprint 1 contract\n\n## Acceptance criteria\n\n1. Saves\n", []shape{
		{"rounds", "---\n## Evaluator review\n**Status: NEEDS REVISION**\n### Issues\n1. C1 is slow\n## Generator response\nIt is not.\n## Evaluator review — round 2\n### Notes\nFine.\n\n**Status: APPROVED**", p + " | review=revise C1:>object | proposal | review=accept"},
		{"restated", "## Review\nVerdict: REVISE\n## Revised acceptance criteria\n1. Saves at once\n## Review (round 2)\nVerdict: ACCEPT", p + " | review=revise | proposal 1:Saves at once | review=accept"},
		{"headings of one level", "## Evaluator review\n## Issues\n- None\n## Verdict\nAPPROVED", p + " | review=accept"},
		{"self-check and grade", "## Self-check\n- C1: PASS\n## QA results\n- C1: FAIL — lost\n\nVerdict: FAIL", p + " | handoff C1:>claimed | grade=fail C1:>fail"},
		{"confirmations", "## Evaluator confirmation\n- [x] Testable", p + " | review >ok"},
		{"a bare line", "\n**Evaluator:** APPROVED", p + " | review=accept"},
		{"a signed line", "\nAPPROVED by the evaluator", p + " | review=accept"},
		{"a dialogue", "## Negotiation\n**Evaluator (round 1):** REVISE\n**Evaluator (round 2):** APPROVED", p + " | review=accept"},
		{"rules for a dialogue", "## Negotiation\nReply APPROVED or REVISE.", p},
		{"inline remarks", "   > Evaluator: how fast?\n2. Loads\n   - Reviewer: OK", p + "; 2:Loads | review 1:Saves>object; 2:Loads>ok"},
		{"a place kept for a review", "## Evaluator review\n_Pending_", p},
		{"the generator's own agreement", "\nStatus: AGREED\n\n## Verdict\nAPPROVED", p},
		{"instructions for the evaluator", "## Evaluation\nRun the tests. PASS if all are green.\n## Notes for the evaluator\nVerdict: PASS\n\nEvaluator: use Chrome", p},
		{"a template for the answer", "## Evaluator review\nVerdict: APPROVED / REVISE", p + " | review"},
	})
	doc := read(t, "sprint-1.md", "# Sprint 1\n## Acceptance criteria\n- Saves\n## Review\nVerdict: REVISE\n## Generator response\nNo.")
	equal(t, "a response's terms", doc.Parts[2].Terms, "")
}

func TestWrappedInAFence(t *testing.T) {
	checkShapes(t, "sprint-1-review.md", "", []shape{
		{"after chatter", "Here it is:\n\n´´´markdown\n# Review\n´´´sh\nmake\n´´´\nVerdict: APPROVED\n´´´\nAnything else?", "review=accept"},
		{"with front matter", "´´´\n---\nverdict: revise\n---\nNo.\n´´´", "review=revise"},
		{"an example", "Answer in this format:\n\n´´´markdown\n# Review\nVerdict: APPROVED\n´´´", "review"},
	})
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
	equal(t, "sketch", sketch(doc), "proposal(task-1) 1:Saves; 2:Loads | proposal(task-2) 1:Covers version 9. and up; 3:Covers ´2. b´")
	one, two := doc.Parts[0], doc.Parts[1]
	equal(t, "first", []any{one.Kind, one.Title, one.Task.FilePath, one.Task.Hours, one.Task.Lines["estimate_hours"], one.Scope.Owned}, []any{KindTask, "[implement] Store", "src/store.py", 1.5, 11, []string{"src/store.py"}})
	equal(t, "signature", two.Task.FunctionSignature, "def test_store()")
	equal(t, "dependencies", two.Task.Dependencies, []Dependency{{Unit: "task-1", Note: "store, saved", Line: 20}, {Unit: "task-7", Line: 20}})
	equal(t, "preamble", two.Sections[1].Text, "Risk: the store may change.")
}

func TestPlanAndProgress(t *testing.T) {
	p := read(t, "notes/current-task.md", "## Task: Export\n### Acceptance Criteria\n- [ ] Lists\n### Subtasks\n1. Write it → a.ts, b.ts\n2. Map a → b\n### Verification\n- Command: ´npm test´\n- Manual check: open it\n### Boundaries\n- In scope: a.ts, src/b/\n- Out of scope: import/export\n").Parts[0]
	equal(t, "plan", *p.Plan, Plan{
		Subtasks: []Subtask{{ID: "1", Text: "Write it", Files: []string{"a.ts", "b.ts"}, Line: 5}, {ID: "2", Text: "Map a → b", Line: 6}},
		Commands: []string{"npm test"}, Manual: []string{"open it"}, InScope: []string{"a.ts", "src/b/"}, OutOfScope: []string{"import/export"},
	})
	equal(t, "scope", p.Scope, Scope{Owned: []string{"a.ts", "src/b/"}})
	steps := read(t, "notes/progress.md", "## Progress\n- [x] Subtask 1 — completed 2026-03-02 14:10\n- [ ] Subtask 2: Map it (in progress)\n### Pending\n- Document it\n").Parts[0].Steps
	equal(t, "steps", steps, []Step{
		{ID: "1", Text: "Subtask 1", Status: StepCompleted, Time: time.Date(2026, 3, 2, 14, 10, 0, 0, time.UTC), Line: 2},
		{ID: "2", Text: "Map it", Status: StepInProgress, Line: 3},
		{Text: "Document it", Status: StepPending, Line: 5},
	})
}

func TestHandoffs(t *testing.T) {
	p := read(t, "handoff.md", "---\nwork_item: export\nbase_commit: 4f2a9c1\n---\n# Handoff\n## Owned paths\n- ´src/a.ts´\n## Evidence\n- ´npm test´ — exit 0, 4 passed\n## Residual risk\nNone\n\nApplied to base: yes\n").Parts[0]
	h := p.Handoff
	equal(t, "fields", []any{p.Contract, p.Scope.Owned, h.BaseCommit, h.Evidence[0].Command, *h.Evidence[0].ExitStatus, h.NotApplicable, *h.AppliedToBase},
		[]any{"export", []string{"src/a.ts"}, "4f2a9c1", "npm test", 0, []string{"residual_risk"}, true})
	p = read(t, "pr.md", "Adds it.\n\nhandoff_version: 1\nwork_item: export\nbase_commit: abc1234\nassumptions:\n  - none\n\nThanks!\n").Parts[0]
	equal(t, "pasted", []any{p.Role, p.Contract, p.Handoff.BaseCommit}, []any{RoleHandoff, "export", "abc1234"})
}

func TestFencedData(t *testing.T) {
	const task = "## Task @\n´´´yaml\ntitle: \"[test] Store\"\nfile_path: a.py\nestimate_hours: 1\nacceptance_criteria: 1. Covers case @\n´´´\n"
	two, three := read(t, "tasks.md", repeated("# Tasks\n", task, 2)), read(t, "tasks.md", repeated("# Tasks\n", task, 3))
	equal(t, "a block for each task", sketch(two), "proposal(task-1) 1:Covers case 1 | proposal(task-2) 1:Covers case 2")
	equal(t, "terms beside a new task", three.Parts[0].Terms, two.Parts[0].Terms)
	checkShapes(t, "sprint-1-contract.md", "# Sprint 1 contract\n\n", []shape{
		{"the contract", "´´´json\n{\"criteria\": [{\"id\": \"C1\", \"description\": \"Saves the whole list\"}]}\n´´´\n## Evaluator review\nVerdict: REVISE", "proposal C1:Saves the whole list | review=revise"},
		{"an example", "## Acceptance criteria\n- Loads\n\n´´´json\n{\"criteria\": [{\"id\": \"C1\", \"description\": \"Saves the whole list\"}]}\n´´´", "proposal Loads"},
	})
}

func TestDefinitionOfDoneInOtherLanguages(t *testing.T) {
	for _, heading := range []string{"2. ОПРЕДЕЛЕНИЕ «ГОТОВО»", "Définition de « terminé »", "Definizione di fatto", "Definition von „Fertig“"} {
		equal(t, heading, sketch(read(t, "sprint-1-contract.md", "# Sprint 1\n## "+heading+"\n1. Saves")), "proposal 1:Saves")
	}
}

func TestNotesBesideCriteria(t *testing.T) {
	checkShapes(t, "sprint-1-contract.md", "# Sprint 1\n", []shape{
		{"notes with an aside", "## Acceptance criteria\n- Saves\n\n**Notes (for later):**\n- Tags can wait", "proposal Saves"},
		{"bullets above a checklist", "## Done 定义\n- 不改接口\n\n- [ ] D1: 保存\n- [ ] D2: 打开", "proposal D1:保存; D2:打开"},
		{"a priority is no id", "## 验收标准\n| 优先级 | 描述 |\n|-|-|\n| P0 | 保存文件 |\n| P0 | 打开文件 |", "proposal 保存文件; 打开文件"},
		{"a number split in two", "## Acceptance criteria\n1. Saves\n\n2a. Loads\n   at once\n\n2b. Lists\n\n3. Quits", "proposal 1:Saves; 2a:Loads at once; 2b:Lists; 3:Quits"},
		{"a bullet within a checklist", "## Acceptance criteria\n- Saves\n- [ ] C2: Loads", "proposal Saves; C2:Loads"},
	})
}
