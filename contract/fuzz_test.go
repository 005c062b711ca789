package contract

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzRead(f *testing.F) {
	seeds := append([]string{ownForm, tasks, "## Subtasks\n- a → b.go (done)\n## Verification\n- `x`",
		"Verdict: PASS\n### 1. a — FAIL\n- [x] C1 (b): pass -- c\n\n|#|Result|\n|-|-|\n|1|✅ x|"}, pieces...)
	for i, seed := range seeds {
		f.Add(strings.ReplaceAll(seed, "´", "`"), uint8(i))
	}
	roles := []Role{"", RoleProposal, RoleGrade, RoleProgress, RoleReview, RoleHandoff}
	f.Fuzz(func(t *testing.T, content string, role uint8) {
		if !utf8.ValidString(content) || strings.Contains(content, "\x00") {
			return
		}
		doc, err := Read("sprint-1.md", []byte(content), Options{Role: roles[int(role)%len(roles)]})
		if err != nil {
			if strings.Contains(err.Error(), "gave up") {
				t.Fatal(err)
			}
			return
		}
		checkSound(t, doc, content)
	})
}

// checkSound checks what holds of any reading: spans nest, only a grade passes a criterion, and a failed row fails.
func checkSound(t *testing.T, doc *Document, content string) {
	t.Helper()
	for _, p := range doc.Parts {
		for _, c := range p.Criteria {
			if !slices.IsSorted([]int{c.Span.Start, c.TextSpan.Start, c.TextSpan.End, c.Span.End, len(content)}) {
				t.Fatalf("%q has the text span %v in the span %v", c.Text, c.TextSpan, c.Span)
			}
			strayPass := c.Mark == MarkPass && p.Role != RoleGrade
			if strayPass || c.Mark == MarkFail && p.Verdict != VerdictFail {
				t.Fatalf("a %s with the verdict %q has the mark %s", p.Role, p.Verdict, c.Mark)
			}
		}
	}
}

func repeated(head, format string, n int) string {
	var b strings.Builder
	b.WriteString(head)
	for i := range n {
		b.WriteString(strings.ReplaceAll(format, "@", fmt.Sprint(i+1)))
	}
	return b.String()
}

const contractHead = "# Sprint 1 contract\n\n## Acceptance criteria\n\n"

func BenchmarkRead2700(b *testing.B) {
	const fills = "Dragging with the rectangle tool fills every tile"
	const columns = "| # | Criterion | Check |\n|-|-|-|\n"
	for _, c := range []struct{ name, file, head, item string }{
		{"list", "contract.md", contractHead, "- **C@** " + fills + " in area @\n  - check: `npm test -- fill-@`\n"},
		{"table", "contract.md", contractHead + columns, "| @ | " + fills + " | `npm test` |\n"},
		{"grade", "sprint-1-eval.md", "# Sprint 1 evaluation\n\n", "- **C@** FAIL: fills the two corners only\n"},
		{"review", "sprint-1-review.md", "# Sprint 1 contract review\n\n", "- **C@** OBJECT: say how it is selected\n"},
	} {
		content := []byte(repeated(c.head, c.item, 2700))
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if doc, err := Read(c.file, content, Options{}); err != nil || len(doc.Parts[0].Criteria) != 2700 {
					b.Fatal("misread", err)
				}
			}
		})
	}
}

var hostile = map[string]string{
	"backticks":  "` `` ``` ",
	"stars":      "*a **b _c ",
	"brackets":   "[(<!--",
	"pipes":      "|a",
	"ticks":      "✅",
	"colons":     "a: ",
	"word":       "a",
	"items":      "- a\n",
	"long items": "- C@ " + strings.Repeat("a — b: ", 150) + "\n",
	"nested":     strings.Repeat("- ", 60) + "a\n",
	"paragraphs": "Verdict: PASS and then a few more words of it @\n\n",
	"headings":   "### C@ a heading with a few more words in it\n",
	"reviews":    "## Evaluator review, round @\nVerdict: REVISE\n",
	"rounds":     "## Round @\nNothing to say about it at all\n",
	"tables":     "| Criterion | Result |\n|-|-|\n| a few more words | PASS |\n\n",
	"labels":     "**Some label that is rather long, number @**\n",
	"tasks":      "## Task @: [test] a\n**file_path:** a\n**estimate_hours:** 1\n",
}

// BenchmarkHostile reads or refuses files that are built to be slow, at full size.
func BenchmarkHostile(b *testing.B) {
	for name, unit := range hostile {
		for _, file := range []string{"contract.md", "sprint-1-eval.md", "x.md"} {
			count := (MaxBytes - 100) / (len(unit) + 5*strings.Count(unit, "@"))
			content := repeated("# Sprint 1\n\n## Acceptance criteria\n\n- a ", unit, count)
			b.Run(name+"/"+file, func(b *testing.B) {
				for b.Loop() {
					_, _ = Read(file, []byte(content), Options{})
				}
			})
		}
	}
}
