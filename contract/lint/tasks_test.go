package lint

import (
	"fmt"
	"strings"
	"testing"

	"parley/contract"
)

func read(t *testing.T, path, text string) *contract.Document {
	t.Helper()
	doc, err := contract.Read(path, []byte(text), contract.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// edited lints a file after replacing pairs of its text.
func edited(t *testing.T, path, text string, pairs ...string) []Finding {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			t.Fatalf("%s has no %q", path, pairs[i])
		}
		text = strings.Replace(text, pairs[i], pairs[i+1], 1)
	}
	return File(read(t, path, text), Settings{})
}

const designNotes = "# Titles\n\n## Architecture\n```\nlist --> titles\n```\n\n## Flow\n```mermaid\n" +
	"stateDiagram-v2\n```\n\n" +
	"## Edge cases\n- Empty\n  - or blank\n- Emoji\n- Width 1\n- Tabs\n\n" +
	"## Risks\n| risk | answer |\n|---|---|\n| Wide characters | Count cells |\n| Locale | Fix it |\n" +
	"| Speed | Measure |\n\n" +
	"**Critical path:** task-1, task-2\n\n"

const tasks = `## Task 1: [implement] Shorten a title

**description:** Cut a title to a width.
**file_path:** src/titles.py
**function_signature:** def shorten(title: str, width: int) -> str
**acceptance_criteria:**
1. A title within the width comes back unchanged
2. A longer title is cut to the width
3. A width below 1 raises ValueError
**test_strategy:** One unit test for each criterion.
**technical_notes:** Count characters.
**estimate_hours:** 2
**dependencies:** []

## Task 2: [test] Shorten a title

**description:** Cover shorten.
**file_path:** tests/test_titles.py
**function_signature:** def test_shorten() -> None
**acceptance_criteria:**
1. The unchanged case is tested
2. The cut case is tested
3. The error is tested
**test_strategy:** pytest
**technical_notes:** None.
**estimate_hours:** 1
**dependencies:** [task-1: shorten exists]
`

func TestTaskRules(t *testing.T) {
	if findings := edited(t, "tasks.md", designNotes+tasks); len(findings) > 0 {
		t.Errorf("a sound breakdown has findings: %+v", findings)
	}
	for _, tc := range []struct {
		rule  Rule
		edits []string
		wants []string
	}{
		{MissingField, []string{"**file_path:** src/titles.py\n", ""}, []string{"error: task-1 has no file_path"}},
		{MissingField, []string{"**dependencies:** []\n", ""}, []string{"warning: no dependencies"}},
		{MissingField, []string{"Count characters.", ""}, nil},
		{TaskTitle, []string{"[implement] ", ""}, []string{"warning: neither"}},
		{TaskTitle, []string{"[implement]", "[Implement]"}, nil},
		{EstimateRange, []string{"hours:** 2", "hours:** 17"}, []string{`warning: "17"`}},
		{EstimateRange, []string{"hours:** 2", "hours:** 0.5"}, []string{`warning: "0.5"`}},
		{EstimateRange, []string{"hours:** 2", "hours:** 16"}, nil},
		{UnknownDependency, []string{"[task-1:", "[task-7:"}, []string{"error: task-2 depends on task-7"}},
		{DependencyCycle, []string{"[]", "[task-2: tests exist]"},
			[]string{"error: task-1 depends on task-2", "error: task-2 depends on task-1"}},
		{DependencyCycle, []string{"[]", "[task-1: itself]"}, []string{"error: task-1 depends on itself"}},
		{DependencyCycle, []string{"[task-1: shorten exists]", "none", "[]", "[task-2: tests exist]"}, nil},
		{UnpairedTask, []string{"[test]", "[implement]", "tests/test_titles.py", "README.md"},
			[]string{"warning: task-1 is not followed"}},
		{UnpairedTask, []string{"3. The error is tested\n", ""},
			[]string{"warning: criterion 3 has no test in task-2"}},
		{Contradiction, []string{"Cut a title to a width.", "Cut a title, returning a list."},
			[]string{"error: returns str"}},
		{Placeholder, []string{"pytest", "TBD"}, []string{"error: test_strategy"}},
		{QualityGateRule, []string{designNotes, ""}, []string{"error: meets 5 of 11 items and needs 8"}},
		{QualityGateRule, []string{"list --> titles", "see the wiki"}, nil},
	} {
		expect(t, fmt.Sprintf("%q", tc.edits),
			edited(t, "tasks.md", designNotes+tasks, tc.edits...), tc.rule, tc.wants...)
	}
}

func TestEachTaskGetsItsOwnFindingsAndTheGate(t *testing.T) {
	doc := read(t, "tasks.md", strings.Replace(tasks, "hours:** 2", "hours:** 40", 1))
	for i, want := range []string{"warning: task-1", ""} {
		findings := Contract(History{Rounds: []Round{{Document: doc, Proposal: &doc.Parts[i]}}}, Settings{})
		expect(t, doc.Parts[i].Unit, findings, EstimateRange, want)
		expect(t, doc.Parts[i].Unit, findings, QualityGateRule, "error: 5 of 11")
	}
}

func TestATicketIsNoNineFieldTask(t *testing.T) {
	ticket := contract.Part{
		Role: contract.RoleProposal, Kind: contract.KindTask, Title: "Export",
		Task: &contract.Task{Description: "Write CSV"}, Criteria: items("|It writes a file"),
	}
	doc := &contract.Document{Parts: []contract.Part{ticket}}
	if findings := File(doc, Settings{}); findings != nil || Checklist(doc, Settings{}) != nil {
		t.Errorf("got %+v", findings)
	}
}

func TestChecklistReadsEveryFormat(t *testing.T) {
	const (
		first = `{"title":"[implement] A","file_path":"a.py","function_signature":"def ` +
			`a()","acceptance_criteria":["It runs"],"test_strategy":"unit"}`
		second = `{"title":"[test] A","file_path":"t.py","function_signature":"def t()","acceptance_criteria":["It ` +
			`is run"],"test_strategy":"unit"}`
	)
	for path, text := range map[string]string{
		"tasks.md": designNotes + tasks,
		"tasks.json": `{"architecture":"list --> titles","states":"stateDiagram-v2\n","edge_cases":["a","b","c","d"],` +
			`"risks":[{"risk":"a"},{"risk":"b"},{"risk":"c"}],"criticalPath":["task-1"],"tasks":[` +
			first + "," + second + "]}",
		"tasks.yaml": "architecture: |\n  list --> titles\nstate_machine: idle -> done\ndata_flow: later\n" +
			"edge_cases: [a, b, c, d]\n" +
			"risks:\n- a\n- b\n- c\ncritical_path: [task-1]\ntasks:\n- " + first + "\n- " + second + "\n",
	} {
		g := Checklist(read(t, path, text), Settings{})
		var unmet []string
		for _, item := range g.Items {
			if !item.Met {
				unmet = append(unmet, item.Name+" "+item.Detail)
			}
		}
		if got := fmt.Sprint(g.Score, g.Threshold, unmet); got != "9 8 [data-flow-diagram  edge-cases found 4]" {
			t.Errorf("%s: got %s", path, got)
		}
	}
}

func TestSettings(t *testing.T) {
	doc := read(t, "tasks.md", tasks)
	expect(t, "off", File(doc, Settings{Off: []Rule{QualityGateRule}}), QualityGateRule)
	expect(t, "lower threshold", File(doc, Settings{QualityGate: QualityGate{Threshold: 5}}), QualityGateRule)
	expect(t, "fewer items", File(doc, Settings{QualityGate: QualityGate{Items: []string{"risks", "file-path"}}}),
		QualityGateRule, "error: 1 of 2 items and needs 2")
	for _, bad := range []Settings{
		{Off: []Rule{"vague"}}, {QualityGate: QualityGate{Items: []string{"risk"}}},
		{QualityGate: QualityGate{Threshold: 12}},
	} {
		if bad.Validate() == nil {
			t.Errorf("%+v is taken for valid", bad)
		}
	}
	if err := (Settings{Off: []Rule{BaseMoved}, QualityGate: QualityGate{Threshold: 11}}).Validate(); err != nil {
		t.Error(err)
	}
}
