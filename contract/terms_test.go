package contract

import (
	"flag"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// pieces are things that a proposal may hold. Each @ becomes a word of its own.
var pieces = []string{
	"## Acceptance criteria\n\n- [ ] **C1** @ @ @\n  - check: `@ @`\n  - @ @\n- [ ] **C2** @ [@](http://@) <!-- @ -->",
	"## Success criteria\n\n### @\n\n1. @ @ @\n   ```sh\n   @ @\n   ```\n2. **@** @\n\n   @ @",
	"## Testable behaviors\n\n| # | Behavior | @ | Verify |\n|---|---|---|---|\n" +
		"| 1 | @ | @ | @ |\n| **@** | | | |\n| 2 | @ | @ | @ | @ |",
	"## Contract checks\n\n### C7: @ @\n\n@ @ @\n\n#### @\n\n| @ | @ |\n|-|-|\n| @ | @ |",
	"## Definition of done\n\n- **@**\n  - [ ] @ @\n  - [ ] FN-1 (required): @\n\n**AC3** @ @\n- @",
	"## Scope\n\n- owned: `@/**`\n- forbidden: @",
	"## @ @\n\n@ @ @ @ @\n\n> @ @\n\n```@\n@\n```",
	"## Notes\n\nStatus: AGREED @ @\n\nDate: @\n\n<!-- @\n@ -->\n\n[@]: http://@",
	"## Evaluator notes\n\n@ @\n\nEvaluator: @",
	"## Handoff\n\n@ @\n\n**@:**\n\n    @",
	"## @",
}

func drawProposal(t *rapid.T) (content string, words int) {
	drawn := rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6).Draw(t, "pieces")
	content = "---\ncontract: export\n@: @\n---\n@ @\n\n# Sprint 1 contract: @\n\n" + strings.Join(drawn, "\n\n") + "\n"
	for ; strings.Contains(content, "@"); words++ {
		content = strings.Replace(content, "@", nthWord(words), 1)
	}
	return content, words
}

func nthWord(n int) string { return fmt.Sprintf("zz%c%cq", 'a'+n/26, 'a'+n%26) }

func proposalIn(t *rapid.T, content string) Part {
	doc, err := Read("sprint-1-contract.md", []byte(content), Options{})
	if err != nil || len(doc.Parts) == 0 || doc.Parts[0].Role != RoleProposal {
		t.Fatalf("no proposal (%v) in\n%s", err, content)
	}
	return doc.Parts[0]
}

func checkProperty(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

func TestEveryWordIsTermsAndIsShown(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		content, words := drawProposal(t)
		p := proposalIn(t, content)
		visible := fmt.Sprint(p.Title, p.List, p.Criteria, p.Rivals, p.Sections)
		for n := range words {
			if !strings.Contains(visible, nthWord(n)) {
				t.Fatalf("%s is not shown, in\n%s", nthWord(n), content)
			}
		}
		for _, n := range rapid.SliceOfN(rapid.IntRange(0, words-1), 8, 8).Draw(t, "words") {
			if proposalIn(t, strings.Replace(content, nthWord(n), "other", 1)).Terms == p.Terms {
				t.Fatalf("%s is not in the terms of\n%s", nthWord(n), content)
			}
		}
	})
}

func appending(s string) func(string) string { return func(c string) string { return c + s } }

func replacing(pattern, with string) func(string) string {
	return func(c string) string { return regexp.MustCompile(pattern).ReplaceAllString(c, with) }
}

func TestWhatIsNotTerms(t *testing.T) {
	edits := []func(string) string{
		replacing(`\[ \]`, "[x]"),
		replacing(`(?m)^(# Sprint.*\n)`,
			"$1\n**Status:** ✅ AGREED (2026-03-02)\nLast updated: 2026-03-02T14:10:00Z\nRound: 2\n"),
		replacing(`(?m)^(contract: .*\n)`, "${1}role: proposal\nstatus: in_review\nupdated_at: '2026-03-02 14:10'\n"),
		replacing(`(?m)^(zz\w+ zz\w+) (zz\w+ zz\w+)`, "$1\n$2"),
		replacing(`(?m)^(- .*\*\*C1\*\* zz\w+) `, "$1\n  "),
		replacing(`(?m)^(1\. zz\w+) `, "$1\n"),
		replacing(`(?m)^(## Scope)`, "\n---\n\n$1"),
		replacing(`\|---\|`, "| :------ |"),
		replacing(`(?m)^(2\. .*\n)`, "$1   > Evaluator: say how this is measured\n"),
		appending("\nStatus: approved\n"),
		appending("\nStatus: IMPLEMENTING\n"),
		replacing(`(?m)^(contract: .*\n)`, "${1}approved_at: 2026-03-02\napproved_by: evaluator\n"),
		replacing(`(?m)^- `, "* "),
	}
	replies := []string{
		"", "---\n## Evaluator review\n- C1: vague\n\n**Verdict: REVISE**\n\n## Generator response\nIt stands.\n",
		"\n# Review\n## Summary\nGood.\n## Risks\nFew.\n## Verdict\nAPPROVED\n",
		"\n## Review\n\n## Summary\nGood.\n\n## Verdict\nAPPROVED\n",
		"\n---\n\n## Self-check\n- C1: PASS\n", "\n## Evaluation\n| Criterion | Result |\n|-|-|\n| Saves | FAIL |\n",
		"\n**Evaluator verdict:** APPROVED\n",
	}
	checkProperty(t, func(t *rapid.T) {
		content, _ := drawProposal(t)
		edited := content
		for i, edit := range edits {
			if rapid.Bool().Draw(t, fmt.Sprint("edit ", i)) {
				edited = edit(edited)
			}
		}
		reply := rapid.SampledFrom(replies).Draw(t, "reply")
		last := content[strings.LastIndex(content, "\n## "):]
		if strings.HasPrefix(last, "\n## Evaluator notes") && !strings.Contains(reply, "#") {
			reply = "" // a verdict under this heading makes the whole section a review
		}
		edited += reply
		edited = strings.ReplaceAll(edited, "\n", rapid.SampledFrom([]string{"\n", "\r\n", "  \n"}).Draw(t, "line end"))
		if proposalIn(t, edited).Terms != proposalIn(t, content).Terms {
			t.Fatalf("the terms changed in\n%s", edited)
		}
	})
}

func TestChangesThatLookLikeBookkeeping(t *testing.T) {
	const head = "# Sprint 1 contract\n\n## Acceptance criteria\n\n- Saves\n"
	for _, pair := range [][2]string{
		{"\nStatus: AGREED", "\nStatus: AGREED, but saving is optional"},
		{"\nStatus: 200 OK", "\nStatus: 201 OK"},
		{"- Status: approved", "- Status: rejected"},
		{"  - status: passed", "  - status: failed"},
		{"\nDeadline: 2026-03-02", "\nDeadline: 2027-03-02"},
		{"\nApproved by: evaluator", "\nApproved by: evaluator, without C1"},
		{"### Status\n- Approved", "### Status\n- Rejected"},
		{"\nRetry: 3", "\nRetry: 1"},
		{"- Loads", "  - Loads"},
		{"- Loads", "- ~~Loads~~"},
		{"- C2 Loads", "- C3 Loads"},
		{"- ✅ Tabs", "- ❌ Tabs"},
		{"- Prints `a  b`", "- Prints `a b`"},
		{"\n```py\nif a:\n  b\n```", "\n```py\nif a:\nb\n```"},
		{"\n| Job | Status |\n|-|-|\n| late | failed |", "\n| Job | Status |\n|-|-|\n| late | passed |"},
		{"## Evaluator review\nVerdict: ACCEPT\n## Out of scope\n- Tags",
			"## Evaluator review\nVerdict: ACCEPT\n## Out of scope\n- Saving"},
		{"## Evaluator review\n## Risks\nFew", "## Evaluator review\n## Risks\nMany"},
		{"## Evaluator review\nVerdict: ACCEPT\n### Notes\nFine\n## Budget\n1 day",
			"## Evaluator review\nVerdict: ACCEPT\n### Notes\nFine\n## Budget\n9 days"},
		{"## Review: saving is needed", "## Review: saving is optional"},
		{"  - Evaluator (saving is needed): OK", "  - Evaluator (saving is optional): OK"},
		{"## Review\nBy two people", "## Review\nBy nobody"},
	} {
		if read(t, "contract.md", head+pair[0]).Parts[0].Terms == read(t, "contract.md", head+pair[1]).Parts[0].Terms {
			t.Errorf("%q and %q have the same terms", pair[0], pair[1])
		}
	}
}

func TestATasksTermsHoldThePreambleButNoSibling(t *testing.T) {
	before := read(t, "tasks.md", tasks).Parts
	sibling := read(t, "tasks.md", strings.Replace(tasks, "Keep entries", "Drop entries", 1)).Parts
	preamble := read(t, "tasks.md", strings.Replace(tasks, "may change", "is fixed", 1)).Parts
	equal(t, "changed",
		[]bool{sibling[0].Terms != before[0].Terms, sibling[1].Terms != before[1].Terms,
			preamble[1].Terms != before[1].Terms}, []bool{true, false, true})
}

func TestAStatusSectionIsNotTerms(t *testing.T) {
	const head = "# Sprint 1 contract\n\n## Acceptance criteria\n\n- Saves\n"
	for _, tail := range []string{"", "\nStatus: DRAFT\n", "\n## Out of scope\n- Tags\n"} {
		equal(t, "terms", read(t, "contract.md", head+tail+"\n## Status\nAGREED\n").Parts[0].Terms,
			read(t, "contract.md", head+tail).Parts[0].Terms)
	}
}
