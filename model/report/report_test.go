package report_test

import (
	"strings"
	"testing"

	"parley/contract"
	"parley/model"
	"parley/model/report"
	"parley/model/verify"
	"parley/model/worktest"
)

func TestBothFormsTellTheWholeStory(t *testing.T) {
	p := worktest.New(t)
	p.Look()
	p.Write("contracts/export-review.md",
		"---\ncontract: export\nrole: review\nverdict: revise\n---\n- **C3** OBJECT: say which one\n")
	p.Look()
	p.Write("contracts/export.md",
		strings.Replace(worktest.Proposal, "a header line", "a <script>title</script> line", 1))
	p.Approve()
	p.Build()
	p.Write("store/<img src=x>", "x")
	p.HandOff()
	p.Grade("PASS", "PASS", "FAIL: no header")
	p.Verify(verify.Request{})
	p.Decide(model.Request{Kind: model.DecideReturn, Note: "leave the store alone"})
	c, checked := p.Contract(), p.Check()
	page := report.HTML(c, checked)
	for _, text := range []string{page, report.Markdown(c, checked)} {
		for _, want := range []string{
			"Export the reading list", "say which one", "<del>header</del>", "no header", "leave the store alone",
			"forbidden-path", "✓ exit 0", "make sure that the export opens", "Very long lists were not tried",
		} {
			if !strings.Contains(text, want) {
				t.Errorf("no %q in:\n%s", want, text)
			}
		}
	}
	for _, never := range []string{"<script", "<img", "<link", "href=", "url("} {
		if strings.Contains(page, never) {
			t.Errorf("the page holds %q", never)
		}
	}
}

func TestCommitMessageVerifiesOnlyWhatWasSeen(t *testing.T) {
	p := worktest.New(t)
	p.Approve()
	p.Build()
	p.HandOff()
	m := report.NewCommit(p.Contract(), p.Check())
	if len(m.Verified) != 0 || !strings.Contains(m.String(), "Verified:\n- nothing\n") {
		t.Errorf("a claim counts as verified:\n%s", m)
	}
	p.Grade("PASS", "FAIL: gone")
	p.Mark(1, contract.MarkPass, "it is there")
	p.Verify(verify.Request{Only: []string{"grep -q title src/export.txt"}})
	p.Decide(model.Request{Kind: model.DecideAccept, Note: "C3 can wait\nSigned-off-by: nobody"})
	want := `feat: export the reading list

- Write the reading list to a file
- modified: src/export.txt

Verified:
- ` + "`grep -q title src/export.txt`" + ` (exit 0)
- C1 The export names every entry's title (graded pass by the evaluator)
- C2 The store's file is still there (marked pass by the person)

Not verified:
- ` + "`test -f store/db.txt`" + ` (not run)
- C3 An empty list exports a header line (not graded)

Accepted because:
- C3 can wait Signed-off-by: nobody
`
	if got := report.NewCommit(p.Contract(), p.Check()).String(); got != want {
		t.Errorf("got:\n%s", got)
	}
	p.Write("src/export.txt", "changed\n")
	if m := report.NewCommit(p.Contract(), p.Check()); len(m.Verified) != 0 || m.Reason != "" {
		t.Errorf("after a change to the code:\n%s", m)
	}
	p.Verify(verify.Request{Only: []string{"grep -q title src/export.txt"}})
	if m := report.NewCommit(p.Contract(), p.Check()); len(m.Verified) != 0 {
		t.Errorf("a PASS counts though its check fails:\n%s", m)
	}
}

func TestAStaleGradeVerifiesNothing(t *testing.T) {
	p := worktest.New(t)
	p.Approve()
	p.Build()
	p.Grade("PASS", "PASS", "PASS")
	if m := report.NewCommit(p.Contract(), p.Check()); len(m.Verified) != 3 {
		t.Errorf("a fresh grade does not count:\n%s", m)
	}
	p.Write("src/export.txt", "other\n")
	if m := report.NewCommit(p.Contract(), p.Check()); len(m.Verified) != 0 {
		t.Errorf("a stale grade counts:\n%s", m)
	}
}
