package contract

import (
	"fmt"
	"strings"
	"testing"
)

func readData(file, source string) (*Document, error) { return Read(file, []byte(source), Options{}) }

func mustRead(t *testing.T, file, source string) *Document {
	t.Helper()
	doc, err := readData(file, source)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// summary writes each part as "role[/unit][=verdict][!] id:text:mark…"; "!" is a conflict.
func summary(doc *Document) string {
	var parts []string
	for _, p := range doc.Parts {
		s := strings.TrimSuffix(strings.TrimSuffix(string(p.Role)+"/"+p.Unit, "/")+"="+string(p.Verdict), "=")
		if p.Conflict {
			s += "!"
		}
		for _, c := range p.Criteria {
			s += " <" + strings.TrimRight(c.ID+":"+c.Text+":"+string(c.Mark), ":") + ">"
		}
		parts = append(parts, s)
	}
	return strings.Join(parts, "; ")
}

type dataShape struct{ name, file, source, want string }

var dataShapes = []dataShape{
	{"names as keys", "contracts/sprint-1.json", `{"criteria": [{"name": "saves", "description": "It saves", "threshold": 7}]}`, "proposal <saves:It saves>"},
	{"progress", "sprint-1-progress.yaml", "sprint: 1\nsteps:\n- {id: 1, text: Parse, status: done}", "progress <1:Parse:claimed>"},
	{"progress of subtasks", "sprint-1-progress.json", `{"subtasks": [{"name": "Parse", "status": "in_progress"}]}`, "progress <Parse:Parse>"},
	{"a harness's state", "progress.json", `{"sprints": [{"id": 1, "status": "done"}]}`, ""},
	{"wrapped", "a.yaml", "contract:\n  sprint: 2\n  checks:\n    - {id: K1, text: It saves, command: make}", "proposal <K1:It saves>"},
	{"steps", "spec.yaml", "acceptance:\n- {id: A1, given: a list, when: it is saved, then: it loads}", "proposal <A1:Given a list, when it is saved, then it loads>"},
	{"by id", "a.yaml", "acceptance_criteria: {AC1: It saves, AC2: {text: It loads}}", "proposal <AC1:It saves> <AC2:It loads>"},
	{"grouped", "a.yaml", "acceptance_criteria:\n  ui: [It shows]\n  api:\n  - Returns: 200\n  - AC3: It loads", "proposal <:It shows> <:Returns: 200> <AC3:It loads>"},
	{"ids in strings", "a.json", `{"successCriteria": ["AC-1: It saves", "[x] It loads"]}`, "proposal <AC-1:It saves> <:It loads:claimed>"},
	{"the surest list", "contract.yaml", "definition_of_done: [It is merged]\nacceptance_criteria: [It saves]", "proposal <:It saves>"},
	{"stories", "prd.json", `{"userStories": [{"id": "US-01", "acceptanceCriteria": ["It saves"], "passes": true}, {"acceptanceCriteria": ["It loads"]}]}`, "proposal/us-1 <:It saves:claimed>; proposal/story-2 <:It loads>"},
	{"one sprint's features", "sprint-1.json", `{"sprint": 1, "features": [{"name": "A", "criteria": ["It saves"]}, {"name": "B", "criteria": ["It loads"]}]}`, "proposal <:It saves> <:It loads>"},
	{"bare features", "feature_list.json", `[{"description": "It saves", "steps": ["Save it"], "passes": true}]`, "proposal <:It saves:claimed>"},
	{"inline numbers", "tasks.json", `[{"title": "[test] A", "file_path": "a", "acceptance_criteria": "1. Waits 5. seconds 2. Stops"}]`, "proposal/task-1 <1:Waits 5. seconds> <2:Stops>"},
	{"saved with its fence", "contract.json", "Here it is:\n```json\n{\"criteria\": [\"It saves\"]}\n```\n", "proposal <:It saves>"},
	{"a role word in the subject", "contracts/sprint-spec-deep-code-style-review-1.json", `{"status": "completed", "criteria": ["It saves"]}`, "proposal <:It saves>"},
	{"Portuguese", "avaliacao.json", `{"veredicto": "REPROVADO", "critérios": [{"id": "C1", "resultado": "falhou"}]}`, "grade=fail <C1::fail>"},

	{"written back", "contract.json", `{"approved": true, "status": "passed", "criteria": [{"text": "It saves", "status": "pass"}]}`, "proposal <:It saves:claimed>"},
	{"self-check", "sprint-1-self-check.json", `{"verdict": "PASS", "criteria": [{"id": "C1", "result": "PASS"}]}`, "handoff <C1::claimed>"},
	{"signed by the generator", "sprint-1-eval.yaml", "agent: generator\nverdict: PASS\ncriteria: {C1: PASS}", "handoff <C1::claimed>"},
	{"no threshold", "feedback/sprint-1.json", `{"feedback": [{"criterion": "saves", "score": 10}]}`, "grade <saves>"},
	{"under its threshold", "eval.json", `{"passed": true, "criteria": [{"id": "C1", "score": 8, "threshold": 9}, {"id": "C2", "score": 9, "threshold": 9}]}`, "grade=fail! <C1::fail> <C2::pass>"},
	{"all zero", "feedback/sprint-1.json", `{"passed": false, "feedback": [{"criterion": "saves", "score": 0}]}`, "grade <saves>"},
	{"siblings", "eval.yaml", "overallResult: pass\nregressionResults: [{id: R1, result: fail}]\npreviousFixes: [{criterion: C1, result: fail}]\ncriteriaResults: [{id: C1, result: pass}]", "grade=pass <C1::pass>"},
	{"membership", "verdict.yaml", "milestone: m\npassedAssertions: [A-1]\nblockedAssertions: [{id: A-2}]", "grade <A-1::pass> <A-2::skipped>"},
	{"a count of failures", "eval.yaml", "overallResult: pass\nscore: {criteriaFailed: 1}", "grade=fail!"},
	{"repeated verdict", "eval.json", `{"verdict": "fail", "verdict": "pass"}`, "grade"},
	{"repeated result", "eval.json", `{"criteria": [{"id": "C1", "result": "pass", "passed": false}]}`, "grade=fail <C1::fail>"},
	{"unfilled", "eval.yaml", "verdict: PASS | FAIL", "grade"},
	{"another thing's status", "sprint-1-eval.yaml", "status: completed\ncontract: {approved: true}\nvalidation: {passed: true}", "grade"},
	{"nested verdict", "sprint-1-eval.yaml", "sprint: 1\nsummary: {status: PASS}", "grade=pass"},
	{"a build round", "build-round-2.yaml", "sprint: 1\ncriteria: {C1: PASS}", "handoff <C1::claimed>"},
	{"only finished", "sprint-1-eval.yaml", "status: completed", "grade"},
	{"gates as rows", "gates/1.1.yml", "story: '1.1'\nstatus: FAIL\ngates: [{id: G1, description: It saves, status: PASS}, {id: G2, description: It loads, status: FAIL}]", "grade=fail <G1:It saves:pass> <G2:It loads:fail>"},
	{"concerns", "gates/1.1.yml", "story: '1.1'\ngate: CONCERNS\nnfr: {security: {status: PASS}}", "grade"},
	{"conditional", "contract-review.yaml", "approved: true\nconditions: [Reword C2]", "review=revise! <C2::object>"},
	{"not approved", "contract-review.yaml", "decision: NOT_APPROVED", "review=revise"},
	{"accepts with remarks", "contract-review.yaml", "decision: accepted\ncriteriaIssues: [{id: C1, issue: Wordy}]", "review=accept <C1>"},
	{"prose is no result", "contract-review.yaml", "decision: accepted\nissues: [{id: C1, recommendation: No action needed}]", "review=accept <C1>"},
	{"prose is no pass", "eval.yaml", "verdict: fail\ncriteria: [{id: C1, finding: Passing null crashes it}, {id: C2, result: fail}]", "grade=fail <C1::partial> <C2::fail>"},
	{"accepts above a blocker", "contract-review.yaml", "decision: accepted\nissues: [{id: C1, severity: blocking}]", "review=revise! <C1::object>"},
	{"revises", "contract-review.yaml", "verdict: revise\nconcerns: ['C1: vague']\nmissingCriteria: [It undoes]\nsuggestions: [Shorter]", "review=revise <C1::object> <:It undoes:new> <>"},

	{"manifest", "package.json", `{"acceptance_criteria": [`, ""},
	{"policy", "contract.json", `{"mergePolicy": {"high": {"requiredChecks": ["lint"]}}}`, ""},
	{"schema", "contract.json", `{"type": "object", "properties": {"criteria": {"description": "The list of them"}}}`, ""},
	{"template", "templates/contract.yaml", "acceptance_criteria: [To be filled]", ""},
	{"brief", "handoffs/sprint-1.json", `{"sprint": 1, "to": "generator", "criteria": ["It saves"]}`, ""},
	{"test run", "results.json", `{"tests": [{"name": "a b", "status": "passed"}]}`, ""},
	{"comments only", "contract.yaml", "# nothing yet", ""},
	{"broken data", "deploy.yaml", "a: {{ accept }}: b: c", ""},
}

func TestShapes(t *testing.T) {
	for _, test := range dataShapes {
		t.Run(test.name, func(t *testing.T) {
			if got := summary(mustRead(t, test.file, test.source)); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestErrors(t *testing.T) {
	many := `{"acceptance_criteria": [` + strings.Repeat(`"It saves",`, 10_000) + `"It loads"]}`
	for _, test := range [][3]string{
		{"contract.json", "{\n\"criteria\": [,]}", "contract.json:2: not valid JSON"},
		{"x.yaml", "verdict: PASS\n  why: indented", "x.yaml:2: not valid YAML"},
		{"x.json", many, "limit of 10000 criteria"},
	} {
		if _, err := readData(test[0], test[1]); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("got %v, want %q", err, test[2])
		}
	}
}

const proposal = `title: Export
status: draft
deadline: 2030-01-01
updated_at: 2030-01-01T10:00:00Z
notes: Keep it small # and quick
criteria:
  - id: C1
    description: It saves the list
    command: echo "a  b"
    status: 404
    passes: false
    expect: {status: done}
`

func TestTermsOfData(t *testing.T) {
	before := mustRead(t, "contract.yaml", proposal).Parts[0]
	for _, test := range []struct {
		old, new string
		lapses   bool
	}{
		{"status: draft", "status: in-progress\napproved: true\ncontract: export\niterationHistory: [{result: fail}]", false},
		{"T10:00", "T11:30", false},
		{"passes: false", "passes: true", false},
		{"It saves the list", "'It saves\n      the list'", false},
		{"title: Export\nstatus: draft", "status: draft\ntitle: Export", false},
		{"\n", "\r\n", false},
		{"status: draft", "status: draft, skip C1", true},
		{"deadline: 2030", "deadline: 2031", true},
		{"2030-01-01T10:00:00Z", "whenever", true},
		{"status: 404", "status: 500", true},
		{"status: done", "status: failed", true},
		{"a  b", "a b", true},
		{"and quick", "and untested", true},
		{"notes:", "anything:", true},
		{"title: Export", "title: Import", true},
	} {
		after := mustRead(t, "contract.yaml", strings.ReplaceAll(proposal, test.old, test.new)).Parts[0]
		if lapses := after.Terms != before.Terms; lapses != test.lapses {
			t.Errorf("%q: the terms changed: %v", test.new, lapses)
		}
		if changed := seen(after) != seen(before); changed != test.lapses {
			t.Errorf("%q: what is shown changed: %v", test.new, changed)
		}
	}
}

// seen is all that a person sees of a proposal.
func seen(p Part) string {
	s := p.Title
	for _, list := range append(p.Rivals, List{Criteria: p.Criteria}) {
		for _, c := range list.Criteria {
			s += fmt.Sprintln(c.ID, c.Text, c.Group, c.Check, c.Command, c.Details)
		}
	}
	for _, section := range p.Sections {
		s += fmt.Sprintln(section.Heading, section.Text)
	}
	return s
}

// Every word of a proposal is changed in turn. Whenever the terms change, so must what is shown.
func TestAllTermsAreShown(t *testing.T) {
	for _, test := range append([]dataShape{{"fields", "contract.yaml", proposal, "proposal"}, {"tasks", "tasks.yaml", dataTasks, "proposal"}}, dataShapes...) {
		if !strings.HasPrefix(test.want, "proposal") {
			continue
		}
		before := mustRead(t, test.file, test.source)
		for i := range test.source {
			if test.source[i] < 'a' || test.source[i] > 'z' {
				continue
			}
			after, err := readData(test.file, test.source[:i]+"q"+test.source[i:])
			if err != nil || len(after.Parts) != len(before.Parts) {
				continue
			}
			for n, p := range after.Parts {
				old := before.Parts[n]
				inKey := strings.HasPrefix(strings.TrimLeft(strings.ToLower(test.source[i:]), `abcdefghijklmnopqrstuvwxyz_"`), ":")
				if !inKey && p.Role == old.Role && p.Terms != old.Terms && seen(p) == seen(old) {
					t.Errorf("%s: a change at %.20q is not shown", test.name, test.source[i:])
				}
			}
		}
	}
}

const dataTasks = `goal: Shorter titles
tasks:
  - title: "[implement] Shorten"
    file_path: a.py
    function_signature: "def shorten()"
    acceptance_criteria: |
      When it is long:
      1. It is cut
      2. It ends in a dot
    estimate_hours: 1.5
    dependencies: []
  - id: 4
    title: "[test] Shorten"
    test_strategy: unit
    acceptance_criteria: [It is tested]
    dependencies: "[task-1: it exists], [task-3: so does this]"
`

func TestTasksAsData(t *testing.T) {
	parts := mustRead(t, "tasks.yaml", dataTasks).Parts
	first, second := parts[0], parts[1]
	if first.Kind != KindTask || first.Task.Hours != 1.5 || first.Task.Lines["dependencies"] != 11 || first.Criteria[1].Line != 9 {
		t.Errorf("got %+v, %+v", first, first.Task)
	}
	if got := fmt.Sprint(second.Unit, second.Task.Dependencies); got != "task-4[{task-1 it exists 16} {task-3 so does this 16}]" {
		t.Errorf("got %s", got)
	}
	if edited := mustRead(t, "tasks.yaml", strings.Replace(dataTasks, "unit", "none", 1)).Parts; edited[0].Terms != first.Terms || edited[1].Terms == second.Terms {
		t.Error("a task's terms must be its own")
	}
	if edited := mustRead(t, "tasks.yaml", strings.Replace(dataTasks, "Shorter", "Longer", 1)).Parts; edited[0].Terms == first.Terms {
		t.Error("the file's goal must bind each task")
	}
}

const handoff = `handoff_version: 1
work_item: export
base_commit: 0123456
scope:
  owned_paths: [Makefile, src/**]
assumptions: not applicable
evidence:
  - command: make test
    exit_status: 0
  - command: make e2e
    omitted: no browser
not_run: ["make lint: too slow"]
integration_state:
  applied_to_base: false
`

func readFenced(block string) ([]Part, []Warning) {
	doc, _ := Read("pr.md", []byte("Done.\n\n```yaml\n"+block+"```\n"), Options{})
	return doc.Parts, doc.Warnings
}

func TestHandoffAsData(t *testing.T) {
	parts, warnings := readFenced(handoff)
	p, h := parts[0], parts[0].Handoff
	got := fmt.Sprintln(p.Contract, h.BaseCommit, p.Scope.Owned, h.NotApplicable, *h.AppliedToBase, h.SharedSeamVerified, *h.Evidence[0].ExitStatus, h.Evidence[1:], warnings)
	if want := "export 0123456 [Makefile src/**] [assumptions] false <nil> 0 [{make e2e <nil> no browser true 13} {make lint <nil> too slow true 15}] []\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestHandoffWithoutIndentation(t *testing.T) {
	parts, warnings := readFenced(strings.ReplaceAll(handoff, "  ", ""))
	if p := parts[0]; p.Contract != "export" || p.Handoff.Evidence != nil || len(warnings) != 1 || warnings[0].Line != 8 {
		t.Errorf("got %+v, %v", p, warnings)
	}
}

func TestABlockOfOrdinaryDataGivesNothing(t *testing.T) {
	for _, block := range []string{"status: ok\n", "passed: true\n", "a: [\n"} {
		if parts, warnings := readFenced(block); parts != nil || warnings != nil {
			t.Errorf("%q: got %v, %v", block, parts, warnings)
		}
	}
}

func FuzzReadData(f *testing.F) {
	for _, test := range dataShapes {
		f.Add(test.file, test.source, uint8(0))
	}
	f.Add("tasks.yaml", dataTasks, uint8(1))
	f.Add("handoff.yaml", handoff, uint8(4))
	roles := []Role{"", RoleProposal, RoleReview, RoleGrade, RoleHandoff, RoleProgress}
	f.Fuzz(func(t *testing.T, file, source string, role uint8) {
		source = strings.ToValidUTF8(source, "?")
		for _, extension := range []string{".json", ".yaml"} {
			doc, err := Read(strings.TrimSuffix(file, ".json")+extension, []byte(source), Options{Role: roles[int(role)%len(roles)]})
			if err != nil {
				continue
			}
			for _, p := range doc.Parts {
				for _, c := range p.Criteria {
					if c.Span.Start > c.TextSpan.Start || c.TextSpan.Start > c.TextSpan.End || c.TextSpan.End > c.Span.End || c.Span.End > len(source) {
						t.Fatalf("%+v is out of place", c)
					}
					if c.Mark == MarkPass && p.Role != RoleGrade || c.Mark == MarkFail && p.Verdict != VerdictFail {
						t.Fatalf("%s=%s holds the mark %s", p.Role, p.Verdict, c.Mark)
					}
				}
			}
		}
	})
}

func BenchmarkReadData2700(b *testing.B) {
	item := `{"id": "C1", "description": "Saving an address adds it to the top of the list", "threshold": 7},` + "\n"
	source := `{"criteria": [` + strings.Repeat(item, 2699) + `"It loads"]}`
	for _, file := range []string{"contract.json", "contract.yaml"} {
		b.Run(file, func(b *testing.B) {
			for b.Loop() {
				if _, err := readData(file, source); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestRoundOfData(t *testing.T) {
	for _, test := range []struct {
		file, fields string
		want         int
	}{
		{"sprint-4-eval-round-3.yaml", "", 3}, {"sprint-4-eval.r2.yaml", "", 2}, {"sprint-4-eval.yaml", "", 0},
		{"sprint-4-eval-round-3.yaml", "attempt: 5", 5},
	} {
		if got := mustRead(t, test.file, "verdict: FAIL\n"+test.fields).Parts[0].Round; got != test.want {
			t.Errorf("%s: got round %d, want %d", test.file, got, test.want)
		}
	}
}
