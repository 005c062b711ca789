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
		{"status: draft", "status: in-progress\napproved: true\ncontract: export\n" +
			"iterationHistory: [{result: fail}]", false},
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
	readings := append(readingsIn(t, "data"),
		reading{"fields", "contract.yaml", proposal, "proposal"}, reading{"tasks", "tasks.yaml", dataTasks, "proposal"})
	for _, test := range readings {
		if !strings.HasPrefix(test.want, "proposal") {
			continue
		}
		before := mustRead(t, test.file, test.text)
		for i := range test.text {
			if test.text[i] < 'a' || test.text[i] > 'z' {
				continue
			}
			after, err := readData(test.file, test.text[:i]+"q"+test.text[i:])
			if err != nil || len(after.Parts) != len(before.Parts) {
				continue
			}
			for n, p := range after.Parts {
				old := before.Parts[n]
				rest := strings.TrimLeft(strings.ToLower(test.text[i:]), `abcdefghijklmnopqrstuvwxyz_"`)
				inKey := strings.HasPrefix(rest, ":")
				if !inKey && p.Role == old.Role && p.Terms != old.Terms && seen(p) == seen(old) {
					t.Errorf("%s: a change at %.20q is not shown", test.name, test.text[i:])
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
	if first.Kind != KindTask || first.Task.Hours != 1.5 || first.Task.Lines["dependencies"] != 11 ||
		first.Criteria[1].Line != 9 {
		t.Errorf("got %+v, %+v", first, first.Task)
	}
	got := fmt.Sprint(second.Unit, second.Task.Dependencies)
	if got != "task-4[{task-1 it exists 16} {task-3 so does this 16}]" {
		t.Errorf("got %s", got)
	}
	edited := mustRead(t, "tasks.yaml", strings.Replace(dataTasks, "unit", "none", 1)).Parts
	if edited[0].Terms != first.Terms || edited[1].Terms == second.Terms {
		t.Error("a task's terms must be its own")
	}
	edited = mustRead(t, "tasks.yaml", strings.Replace(dataTasks, "Shorter", "Longer", 1)).Parts
	if edited[0].Terms == first.Terms {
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
	got := fmt.Sprintln(p.Contract, h.BaseCommit, p.Scope.Owned, h.NotApplicable, *h.AppliedToBase,
		h.SharedSeamVerified, *h.Evidence[0].ExitStatus, h.Evidence[1:], warnings)
	want := "export 0123456 [Makefile src/**] [assumptions] false <nil> 0 " +
		"[{make e2e <nil> no browser true 13} {make lint <nil> too slow true 15}] []\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestHandoffWithoutIndentation(t *testing.T) {
	parts, warnings := readFenced(strings.ReplaceAll(handoff, "  ", ""))
	if p := parts[0]; p.Contract != "export" || p.Handoff.Evidence != nil || len(warnings) != 1 ||
		warnings[0].Line != 8 {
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
	for _, test := range readingsIn(f, "data") {
		f.Add(test.file, test.text, uint8(0))
	}
	f.Add("tasks.yaml", dataTasks, uint8(1))
	f.Add("handoff.yaml", handoff, uint8(4))
	roles := []Role{"", RoleProposal, RoleReview, RoleGrade, RoleHandoff, RoleProgress}
	f.Fuzz(func(t *testing.T, file, source string, role uint8) {
		source = strings.ToValidUTF8(source, "?")
		for _, extension := range []string{".json", ".yaml"} {
			opts := Options{Role: roles[int(role)%len(roles)]}
			if doc, err := Read(strings.TrimSuffix(file, ".json")+extension, []byte(source), opts); err == nil {
				checkSound(t, doc, source)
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
