package contract

import (
	"testing"
)

func TestReviewVerdicts(t *testing.T) {
	checkShapes(t, "sprint-1-review.md", "# Sprint 1 contract review\n\n", []shape{
		{"label", "**Verdict**: approved ✅", "review=accept"},
		{"heading", "## Decision: **CHANGES REQUESTED**", "review=revise"},
		{"under a heading", "## Verdict\n\n**FAIL_PLAN**\n\nSee above.", "review=revise"},
		{"table", "| Field | Value |\n|-|-|\n| Verdict | ACCEPT |", "review=accept"},
		{"bare", "APPROVED", "review=accept"},
		{"a sentence", "I approve this contract.", "review=accept"},
		{"full-width colon", "**判定：** 不通过", "review=revise"},
		{"condition", "Verdict: approved\nonce the limit is stated.", "review=revise"},
		{"condition below", "Verdict: APPROVED\n\nProvided that the limit is stated.", "review=revise"},
		{"condition after a dash", "Verdict: APPROVED — but C3 has to be reworded.", "review=revise"},
		{"a list of conditions", "Verdict: APPROVED\n\nConditions:\n1. Name the limit", "review=revise! >object"},
		{"conditional pass", "Status: CONDITIONAL PASS", "review=revise"},
		{"unfilled", "Verdict: [APPROVED | REVISE]", "review"},
		{"unticked choices", "## Verdict\n- [ ] APPROVED\n- [ ] REVISE", "review"},
		{"ticked choice", "## Verdict\n- [ ] APPROVED\n- [x] REVISE", "review=revise"},
		{"quoted", "> Verdict: APPROVED\n\nThat was then.", "review"},
		{"introduced", "Last round I wrote:\n\nVerdict: APPROVED\n\nMore soon.", "review"},
		{"previous", "Previous verdict: APPROVED\n\n## Example\nVerdict: APPROVED", "review"},
		{"in code", "´´´\nVerdict: APPROVED\n´´´", "review"},
		{"in a comment", "<!--\nVerdict: APPROVED\n-->", "review"},
		{"struck out", "Verdict: ~~APPROVED~~ REVISE", "review=revise"},
		{"the generator's", "Generator status: AGREED", "review"},
		{"of a section", "## Scope\nStatus: APPROVED\n## Checks\nToo loose.", "review"},
		{"opposite verdicts", "Verdict: REVISE\n\nVerdict: APPROVED", "review"},
		{"a later round", "Verdict: REVISE\n## Round 2\nVerdict: APPROVED", "review=revise | review=accept"},
		{"newest first", "## Round 2\nVerdict: REVISE\n## Round 1\nVerdict: APPROVED", "review=accept | review=revise"},
	})
	checkShapes(t, "reviews.md", "# Contract reviews\n", []shape{
		{"several sprints", "## Sprint 2\nVerdict: REVISE\n## Sprint 1\nVerdict: ACCEPT", "review(sprint-1)=accept | review(sprint-2)=revise"},
	})
}

func TestReviewPoints(t *testing.T) {
	checkShapes(t, "sprint-1-review.md", "# Sprint 1 contract review\n\n", []shape{
		{"prose issues", "Verdict: REVISE\n## Issues\n1. The limit in criterion 3 is unstated\n2. Too large\n## Suggestions\n- Rename C1\n## Missing criteria\n- Undo works", "review=revise 3:>object; >object; C1:; Undo works>new"},
		{"table", "Verdict: FAIL\n\n| # | Criterion | Assessment |\n|-|-|-|\n| 1 | Saves | OK |\n| 2 | Loads | Too vague |", "review=revise 1:Saves>ok; 2:Loads>object"},
		{"accept over an objection", "Verdict: ACCEPT\n\n- **C1** OBJECT: slow", "review=revise! C1:>object"},
		{"accept over a blocker", "Verdict: ACCEPT\n## Blocking issues\n1. Slow", "review=revise! >object"},
		{"accept over requests", "Verdict: ACCEPT\n## Revision requests\n1. Tidy up\n## Blocking issues\n- None\n## Non-blocking\n- nit: commas", "review=accept ;"},
		{"bare remarks under a revise", "Verdict: NEEDS REVISION\n## Notes\n- Criterion 2: name the key.\n- C3 looks fine.\n- C4 is not clear to me.\n## Strengths\n- C5 names its limit.", "review=revise 2:>object; C3:; C4:>object; C5:"},
		{"bare remarks under the title", "Verdict: NEEDS REVISION\n\n- Criterion 2: name the key.\n\n## Missing criteria\n- Undo works", "review=revise 2:>object; Undo works>new"},
		{"bare remarks under an accept", "## Verdict: ACCEPT\n- Criterion 2: name the key.", "review=accept 2:"},
		{"a check that fails today", "Verdict: ACCEPT\n## Baseline\n- C1 FAILS today, as it should", "review=accept C1:"},
	})
}

func TestGrades(t *testing.T) {
	const both = "grade=fail 1:Saves>pass; 2:Loads>fail"
	checkShapes(t, "sprint-1-eval.md", "# Sprint 1 evaluation\n\n", []shape{
		{"own form", "- **C1** PASS\n- **C2** FAIL: two corners\n- **C3** SKIPPED", "grade=fail C1:>pass; C2:>fail; C3:>skipped"},
		{"table", "| # | Criterion | Expected result | Result | Evidence |\n|-|-|-|-|-|\n| 1 | Saves | PASS | ✅ | FAIL=0 |\n| 2 | Loads | PASS | **FAIL** | PASS in CI |\n| | **Total** | | 1/2 | |", both},
		{"rounds as columns", "| # | Criterion | R1 | R2 |\n|-|-|-|-|\n| 1 | Saves | FAIL | PASS |\n| 2 | Loads | PASS | FAIL |", both},
		{"stray pipe", "| # | Criterion | Result |\n|-|-|-|\n| 1 | Counts a | b | PASS |", "grade 1:Counts a | b>pass"},
		{"ids alone", "| # | 判定 | 根拠 |\n|-|-|-|\n| 1 | 合格 | 見た |\n| 2 | 不合格 | 無い |", "grade=fail 1:>pass; 2:>fail"},
		{"headings", "### 1. Saves\n**Result:** PASS\n- step: fails first\n### 2. Loads — FAIL\nNothing shows.", both},
		{"headings in groups", "## Saving\n### Check 1: Saves\n- **Score:** PASS\n## Loading\n### Check 2: Loads\n- **Score:** FAIL", both},
		{"marks first", "1. [PASS] Saves\n2. ❌ Loads — nothing shows", both},
		{"marks last", "1. Saves: **PASS** (twice)\n2. Loads ❌", both},
		{"marks below", "1. Saves\n   - Status: passed\n2. Loads\n   - Status: failed", both},
		{"marks by heading", "## Passed\n1. Saves\n## Failed criteria (1)\n2. Loads\n## Skipped\n- None", both},
		{"words that are no marks", "- C1 Failed saves are retried: PASS\n- C2 Passes the token on\n- C3 ✅ No errors show", "grade C1:Failed saves are retried>pass; C2:Passes the token on; C3:No errors show>pass"},
		{"weakened", "| Criterion | Result |\n|-|-|\n| Saves | PASS (partial) |\n| Loads | MET for files only |\n| Quits | Not met |", "grade=fail Saves>partial; Loads>partial; Quits>fail"},
		{"an empty box under a pass", "Result: PASS\n## Criteria\n- [x] Saves\n- [ ] Loads", "grade=pass Saves>pass; Loads"},
		{"an empty box under a fail", "Result: FAIL\n## Criteria\n- [x] Saves\n- [ ] Loads", "grade=fail Saves>pass; Loads>fail"},
		{"pass over a failed row", "Overall: PASS\n\n- C1: FAIL", "grade=fail! C1:>fail"},
		{"other tables", "## Scores\n| ID | Criterion | Score | Result |\n|-|-|-|-|\n| C1 | Craft | 3/5 | FAIL |\n## Gates\n| Gate | Status |\n|-|-|\n| Lint | PASS |\n## Contract results\n| # | Item | Result |\n|-|-|-|\n| 1 | Saves | PASS |\n| 2 | Loads | FAIL |\n## Bugs\n- B1: FAIL", both},
		{"groups with columns of their own", "## Contract criteria\n### Files\n| # | Name | Size | Status |\n|-|-|-|-|\n| 1 | Saves | 4 | PASS |\n### Start\n| Criterion | Status |\n|-|-|\n| Loads | FAIL |\n### End\n- [x] Quits\n### Summary\n| Group | Status |\n|-|-|\n| Files | PASS |", "grade=fail 1:Saves>pass; Loads>fail; Quits>pass"},
		{"a group that repeats the ids", "## Criteria\n### Desktop\n| ID | Result |\n|-|-|\n| C1 | FAIL |\n### In short\n- C1: FAIL", "grade=fail C1:>fail"},
		{"a group about references", "## Contract criteria\n### Link references\n| Criterion | Status |\n|-|-|\n| Saves | FAIL |\n### Start\n| Criterion | Status |\n|-|-|\n| Loads | PASS |", "grade=fail Saves>fail; Loads>pass"},
		{"marked bullets under a title of their own", "## 화면 검증 결과\n- [PASS] 저장\n- [FAIL] 열기\n- [PASS] 종료", "grade=fail 저장>pass; 열기>fail; 종료>pass"},
		{"rows under the verdict", "## 总判定: FAIL\n### Done 条件\n| # | 条件 | 判定 |\n|-|-|-|\n| D1 | 保存 | FAIL |", "grade=fail D1:保存>fail"},
		{"a pass with a footnote", "| Criterion | Result |\n|-|-|\n| Saves | PASS* |\n| Loads | *PASS* |\n| Quits | ✅† |\n| Opens | **PASS** |", "grade Saves>partial; Loads>pass; Quits>partial; Opens>pass"},
		{"a criterion about a template", "## Criteria results\n### 1. Saves\n**Result:** PASS\n### 2. Template loads\n**Result:** FAIL", "grade=fail 1:Saves>pass; 2:Template loads>fail"},
		{"a fenced total and verdict", "## Verdict\n´´´\nTotal: 88 / 100\nVerdict: PASS\n´´´", "grade=pass"},
		{"a fenced form", "## Verdict\n´´´\nTotal: NN / 100\nVerdict: PASS\n´´´", "grade"},
		{"a bar after the id", "### TC-1 | Saves\nResult: PASS", "grade TC-1:Saves>pass"},
		{"a table for each feature", "## Saving\n| # | Criterion | Result |\n|-|-|-|\n| 1 | Saves | PASS |\n## Loading\n| # | Criterion | Result |\n|-|-|-|\n| 2 | Loads | FAIL |", both},
		{"legend and tallies", "## Legend\n- ✅ PASS: works\n- ❌ FAIL: does not\n## Summary\n- Passed: 4\n- Failed: 0\n- Pass threshold: 7", "grade"},
		{"fixes for a fail", "Result: PASS\n## Required fixes for FAIL\nNone.\n## Design recommendation\nRefine the colours.", "grade=pass"},
		{"a score and a verdict", "**Average: 7.8/10** — PASS", "grade=pass"},
		{"reservations", "Verdict: PASS_WITH_RESERVATIONS", "grade"},
		{"a re-check", "## Grade: FAIL\nLost.\n## Re-check\nOverall: PASS", "grade=fail | grade=pass"},
	})
}

func TestScorecard(t *testing.T) {
	p := read(t, "qa-round-2.md", "# QA\n## Scorecard\n| Dimension | Score | Threshold | Pass? |\n|-|-|-|-|\n| Craft | 6 | 8 | FAIL |\n\n- Speed: 4/5\n").Parts[0]
	equal(t, "scores", p.Scores, []Score{{Name: "Craft", Value: "6", Threshold: "8", Mark: MarkFail, Line: 5}, {Name: "Speed", Value: "4/5", Line: 7}})
	equal(t, "rest", []int{len(p.Criteria), p.Round}, []int{0, 2})
}

func TestSelfChecksOnlyClaim(t *testing.T) {
	const rows = "\n\nOverall: PASS\n\n| # | Criterion | Result |\n|-|-|-|\n| 1 | Saves | PASS |\n"
	for file, head := range map[string]string{
		"sprint-1-self-check.md": "# Sprint 1",
		"sprint-1-eval.md":       "# Sprint 1 self-evaluation",
		"sprint-2-qa.md":         "# QA report\n\nEvaluated by: generator (self-check)",
		"01-report.md":           "# Report\n\n- Role: generator",
		"sprint-1-report.md":     "# Sprint 1 report",
		"qa/sprint-1.md":         "# Builder report",
		"sprint-1-qa.md":         "# Sprint 1 自检",
	} {
		equal(t, file, sketch(read(t, file, head+rows)), "handoff 1:Saves>claimed")
	}
}

func TestRoleOfAReply(t *testing.T) {
	equal(t, "a review of built work", sketch(read(t, "sprint-1-review.md", "# Sprint 1 review\nVerdict: APPROVED\n## Acceptance criteria\n- C1: PASS")), "grade=pass C1:>pass")
	equal(t, "a grade named by its round", sketch(read(t, "qa-round-2.md", "# QA Round 2 — Export\n## Verdict\n**FAIL** — it crashes.")), "grade=fail")
	equal(t, "a record of changes", sketch(read(t, "sprint-2/changes.md", "# Sprint 2 changes\n## Files changed\n- `a.go`")), "handoff")
	equal(t, "a feature called review", sketch(read(t, "add-review-page.md", "# Add a review page\n## Acceptance criteria\n- [x] Shows")), "proposal Shows>claimed")
	equal(t, "a review by its lines", sketch(read(t, "login-review.md", "- **C1** OBJECT: how many?")), "review=revise C1:>object")
	equal(t, "a review by its front matter", sketch(read(t, "login.md", "---\nterms: abcd12\n---\nVerdict: revise")), "review=revise")
	equal(t, "a reply's prose", read(t, "login-review.md", "---\ncontract: login\n---\n# Review\nClose.\n## Verdict\nREVISE").Parts[0].Sections, []Section{{Text: "Close.", Line: 5}})
	equal(t, "a contract that calls itself agreed", sketch(read(t, "contract-approved.md", "# Approved contract\nStatus: AGREED\n## Acceptance criteria\n- Saves")), "proposal Saves")
	equal(t, "an acceptance file", sketch(read(t, "contract-accepted.md", "# Contract accepted: Sprint 2\nGo on.")), "review=accept")
	equal(t, "the contract's title on a review", sketch(read(t, "sprint-1-review.md", "# Sprint 1 contract\nVerdict: REVISE")), "review=revise")
}

func TestRoundInName(t *testing.T) {
	for file, want := range map[string][]any{"qa-round-0.md": {0, true}, "qa_round_3.md": {3, false}, "sprint-00-qa-r2.md": {2, false}, "qa.md": {0, false}} {
		p := read(t, file, "# QA\nVerdict: FAIL").Parts[0]
		equal(t, file, []any{p.Round, p.RoundZero}, want)
	}
}

func TestSymbolsInProse(t *testing.T) {
	checkShapes(t, "sprint-1-eval.md", "# Sprint 1 evaluation\n\n## Criteria\n", []shape{
		{"warning, then a pass", "- C1 Stale rows show a ⚠ icon: PASS", "grade C1:Stale rows show a ⚠ icon>pass"},
		{"before a dash", "- C1 Stale rows are marked with ⚠️ — PASS", "grade C1:Stale rows are marked with ⚠️>pass"},
		{"tick, then a fail", "- C1 Saved rows show a ✅ icon: FAIL", "grade=fail C1:Saved rows show a ✅ icon>fail"},
		{"with its word", "- C1 Export shows ❌ FAIL, expected: PASS", "grade=fail C1:Export shows>fail"},
		{"a caveat", "- C1 Export ⚠ flaky: PASS", "grade C1:Export>partial"},
		{"no result in words", "- [x] C1 Export ⚠ icon missing", "grade C1:Export>partial"},
		{"a caveat after a pass", "- C1 Export: PASS — ⚠ only in Safari", "grade C1:Export>partial"},
	})
}

func TestProgressOfOneSprint(t *testing.T) {
	checkShapes(t, "sprint-1-progress.md", "# Sprint 1 progress\n\n", []shape{
		{"boxes", "- [x] Parse\n- [ ] Save", "progress Parse>claimed; Save"},
		{"statuses", "## Subtasks\n- Parse — completed\n- Save — in progress", "progress Parse — completed>claimed; Save — in progress"},
		{"a self-check", "## Acceptance criteria\n- [x] Parses\n- [x] Saves", "handoff Parses>claimed; Saves>claimed"},
	})
}

func TestColouredBullet(t *testing.T) {
	const list = "\n\n## Self-check\n- Parses: PASS\n\x1b[32m- Saves: PASS\x1b[0m\n- Loads: PASS\n"
	doc := read(t, "sprint-1-handoff.md", "# Sprint 1 handoff"+list)
	equal(t, "handoff", sketch(doc), "handoff Parses>claimed; Saves>claimed; Loads>claimed")
	for i, c := range doc.Parts[0].Criteria {
		equal(t, "line", c.Line, 4+i)
	}
	terms := func(item string) Digest {
		return read(t, "sprint-1-contract.md", "# Sprint 1\n## Criteria\n- "+item).Parts[0].Terms
	}
	if terms("Saves") == terms("\x1b[8mSaves") {
		t.Error("a colour code is left out of the terms")
	}
}
