package contract

import (
	"testing"
)

func TestScorecard(t *testing.T) {
	p := read(t, "qa-round-2.md", `# QA
## Scorecard
| Dimension | Score | Threshold | Pass? |
|-|-|-|-|
| Craft | 6 | 8 | FAIL |

- Speed: 4/5
`).Parts[0]
	equal(t, "scores", p.Scores,
		[]Score{{Name: "Craft", Value: "6", Threshold: "8", Mark: MarkFail, Line: 5},
			{Name: "Speed", Value: "4/5", Line: 7}})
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

func TestProseOfAReply(t *testing.T) {
	equal(t, "a reply's prose",
		read(t, "login-review.md", "---\ncontract: login\n---\n# Review\nClose.\n## Verdict\nREVISE").Parts[0].Sections,
		[]Section{{Text: "Close.", Line: 5}})
}

func TestRoundInName(t *testing.T) {
	for file, want := range map[string][]any{"qa-round-0.md": {0, true}, "qa_round_3.md": {3, false},
		"sprint-00-qa-r2.md": {2, false}, "qa.md": {0, false}} {
		p := read(t, file, "# QA\nVerdict: FAIL").Parts[0]
		equal(t, file, []any{p.Round, p.RoundZero}, want)
	}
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
