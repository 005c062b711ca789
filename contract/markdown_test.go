package contract

import (
	"reflect"
	"strings"
	"testing"
)

// read takes ´ for a backtick, which a raw string cannot hold.
func read(tb testing.TB, file, content string) *Document {
	tb.Helper()
	doc, err := Read(file, []byte(strings.ReplaceAll(content, "´", "`")), Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s\n got %+v\nwant %+v", what, got, want)
	}
}

const ownForm = `---
contract: sprint-3
role: proposal
spec: ../goal.md
owner: 生成器
---
# Sprint 3: Level editor

## Acceptance criteria
- **C1** Dragging fills *every* tile in ´a*b*c´
  - check: ´npm test -- fill´
- [x] **C2** Delete removes
  the spawn point
  - check: look at ´the map´
  - also with the keyboard

## Scope
- owned: ´src/editor/**´, ´LICENSE´
- forbidden: src/engine/**
- Leave ´main.go´ tidy <!-- or not -->
`

func TestOwnForm(t *testing.T) {
	doc := read(t, "any.md", ownForm)
	p := doc.Parts[0]
	equal(t, "identity", []string{p.Contract, p.Number, p.Title, p.Spec, string(p.Kind)},
		[]string{"sprint-3", "sprint-3", "Sprint 3: Level editor", "../goal.md", "sprint"})
	equal(t, "scope", p.Scope, Scope{Owned: []string{"src/editor/**", "LICENSE"}, Forbidden: []string{"src/engine/**"}})
	one, two := p.Criteria[0], p.Criteria[1]
	equal(t, "first", []string{one.Text, one.Check, one.Command},
		[]string{"Dragging fills every tile in `a*b*c`", "`npm test -- fill`", "npm test -- fill"})
	equal(t, "second", []string{two.Text, two.Check, two.Command, string(two.Mark), two.Details[0]},
		[]string{"Delete removes the spawn point", "look at `the map`", "", "claimed", "also with the keyboard"})
	equal(t, "text span", doc.Text[two.TextSpan.Start:two.TextSpan.End], "Delete removes\n  the spawn point")
	equal(t, "span", doc.Text[one.Span.Start:one.Span.End],
		"- **C1** Dragging fills *every* tile in `a*b*c`\n  - check: `npm test -- fill`")
	equal(t, "hidden", p.Sections[len(p.Sections)-1],
		Section{Heading: "Scope", Text: "<!-- or not -->", Line: 20, Hidden: true})
}

func TestOwnReview(t *testing.T) {
	doc := read(t, "any.md", `---
contract: sprint-3
role: review
verdict: revise
round: 2
terms: 0123ABCDEF
---
Close.

- **C1** OK
- **C2** OBJECT: say how it is selected
- **NEW** Undo restores it
`)
	equal(t, "sketch", sketch(doc), "review=revise C1:>ok; C2:>object; Undo restores it>new")
	p := doc.Parts[0]
	equal(t, "fields", []any{p.Contract, p.Round, p.Answers, p.Criteria[1].Note, p.Sections[len(p.Sections)-1].Text},
		[]any{"sprint-3", 2, Digest("0123abcdef"), "say how it is selected", "Close."})
}

func TestOptions(t *testing.T) {
	const content = "# Export\n\n## Promises\n- Lists all\n\nRuling: ship it\n"
	doc, _ := Read("x.md", []byte(content), Options{Words: Words{CriteriaHeadings: []string{"Promises"}}})
	equal(t, "added heading", sketch(doc), "proposal Lists all")
	doc,
		_ = Read("README.md", []byte(content),
		Options{Role: RoleGrade, Words: Words{VerdictLabels: []string{"ruling"}, Pass: []string{"ship it"}}})
	equal(t, "given role", sketch(doc), "grade=pass")
	doc, _ = Read("x.signoff.md", []byte(content), Options{Role: RoleReview})
	equal(t, "sign-off", sketch(doc), "")
}

func TestOrdinaryDocuments(t *testing.T) {
	const criteria = "\n## Acceptance criteria\n- One\n- Two\n\nVerdict: APPROVED\n"
	for file, content := range map[string]string{
		"README.md":                   "# Tool" + criteria,
		"CHANGELOG.md":                "# Changes" + criteria,
		"sprint-contract-template.md": "# Contract" + criteria,
		"templates/sprint-1.md":       "# Contract" + criteria,
		"agents/evaluator.md":         "# Evaluator" + criteria,
		"evaluator-prompt.md":         "# Evaluation" + criteria,
		"design.md":                   "# Design" + criteria,
		"sprint-1.signoff.md":         "# Sprint 1 review" + criteria,
		"sprint-contract.md":          "# Sprint contract 模板 — 商店" + criteria,
		"eval-contract.md":            "# Evaluator contract — Pass/Fail rules\n\nScores are whole numbers.\n",
		"docs/sprint-contract.md":     "# Sprint contract\n## 完了条件の書き方\n- 短く書く\n",
		"blank.md":                    "# Sprint {N} contract" + criteria,
		"judge.md":                    "# Contract review\n\nYou are the evaluator." + criteria,
		"helper.md":                   "---\nname: helper\ndescription: Reviews\ntools: Read\n---\n# Review" + criteria,
		"status.md":                   "# Status\n\n| Sprint | Result |\n|-|-|\n| 1 | PASS |\n\nResult: PASS\n",
		"api-contract.md":             "# API contract\n\n## Endpoints\n- GET /a\n- GET /b\n",
		"review.md":                   "# A review of three parsers\n\nAll are fast.\n",
		"sprint-4-contract.md":        " \n",
	} {
		if doc := read(t, file, content); len(doc.Parts) > 0 || doc.Reason == "" {
			t.Errorf("%s is read as %q, for the reason %q", file, sketch(doc), doc.Reason)
		}
	}
}

func TestAResponseInProseHasNoTerms(t *testing.T) {
	doc := read(t, "sprint-1-response.md", "# Generator response\n\nThe limit stands.\n")
	equal(t, "reading", sketch(doc), "proposal")
	equal(t, "terms", doc.Parts[0].Terms, "")
}

func TestFilesToTouchAreScope(t *testing.T) {
	doc := read(t, "sprint-1-contract.md", "# Sprint 1\n\n## Acceptance criteria\n- **C1** A loan can be renewed\n\n"+
		"## Files I will touch\n- `src/loan.py` (new)\n- `tests/`\n\n## Files I won't touch\n- `db/schema.sql`\n")
	want := Scope{Owned: []string{"src/loan.py", "tests/"}, Forbidden: []string{"db/schema.sql"}}
	if got := doc.Parts[0].Scope; !reflect.DeepEqual(got, want) {
		t.Errorf("scope is %+v", got)
	}
}
