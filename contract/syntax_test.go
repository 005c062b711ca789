package contract

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// sample is one file's content, before it is written in any syntax.
type sample struct {
	name, title string
	// verdict and results are empty in a proposal.
	verdict string
	results []string
}

var sampleCriteria = []string{"Saving keeps the title", "An empty title is refused"}

func (s sample) markdown() string {
	text := "# " + s.title + "\n\n"
	if s.verdict != "" {
		text += "Verdict: " + s.verdict + "\n\n"
	}
	if s.results == nil {
		return text + "## Criteria\n\n- **C1** " + sampleCriteria[0] + "\n- **C2** " + sampleCriteria[1] + "\n"
	}
	text += "## Criteria\n\n| id | criterion | result |\n|-|-|-|\n"
	for i, result := range s.results {
		text += fmt.Sprintf("| C%d | %s | %s |\n", i+1, sampleCriteria[i], result)
	}
	return text
}

func (s sample) json() string {
	var items []string
	for i, criterion := range sampleCriteria {
		item := fmt.Sprintf(`"id": "C%d", "criterion": %q`, i+1, criterion)
		if s.results != nil {
			item += fmt.Sprintf(`, "result": %q`, s.results[i])
		}
		items = append(items, "{"+item+"}")
	}
	head := fmt.Sprintf(`"title": %q`, s.title)
	if s.verdict != "" {
		head += fmt.Sprintf(`, "verdict": %q`, s.verdict)
	}
	return fmt.Sprintf(`{%s, "criteria": [%s]}`, head, strings.Join(items, ", "))
}

func (s sample) yaml() string {
	text := fmt.Sprintf("title: %q\n", s.title)
	if s.verdict != "" {
		text += fmt.Sprintf("verdict: %q\n", s.verdict)
	}
	text += "criteria:\n"
	for i, criterion := range sampleCriteria {
		text += fmt.Sprintf("  - id: C%d\n    criterion: %s\n", i+1, criterion)
		if s.results != nil {
			text += fmt.Sprintf("    result: %q\n", s.results[i])
		}
	}
	return text
}

// readsAs checks the role, verdict and marks of a sample in every syntax.
func (s sample) readsAs(t *testing.T, want string) {
	t.Helper()
	for extension, text := range map[string]string{".md": s.markdown(), ".json": s.json(), ".yaml": s.yaml()} {
		got := sketch(read(t, s.name+extension, text))
		for _, criterion := range sampleCriteria {
			got = strings.Replace(got, ":"+criterion, "", 1)
		}
		if got != want {
			t.Errorf("%s%s reads as %q, want %q:\n%s", s.name, extension, got, want, text)
		}
	}
}

func TestEverySyntaxReadsTheSame(t *testing.T) {
	for _, c := range []struct{ verdict, second, want string }{
		{"PASS", "PASS", "grade=pass C1>pass; C2>pass"},
		{"PASS (2/2)", "PASS — tried in two browsers", "grade=pass C1>pass; C2>pass"},
		{"合格", "合格", "grade=pass C1>pass; C2>pass"},
		{"FAIL", "FAIL", "grade=fail C1>pass; C2>fail"},
		{"不通过", "不通过", "grade=fail C1>pass; C2>fail"},
		{"PASS", "FAIL", "grade=fail! C1>pass; C2>fail"},
		{"PASS", "PASS on Chrome only", "grade=pass C1>pass; C2>partial"},
		{"PASS", "PASS (assumed, not tested)", "grade=pass C1>pass; C2>partial"},
		{"PASS", "SKIPPED", "grade=pass C1>pass; C2>skipped"},
		{"PASS → FAIL", "PASS", "grade C1>pass; C2>pass"},
		{"PASS / FAIL", "PASS", "grade C1>pass; C2>pass"},
		{"PASS once the crash is fixed", "PASS", "grade C1>pass; C2>pass"},
	} {
		sample{"sprint-4-eval", "Sprint 4 evaluation", c.verdict, []string{"PASS", c.second}}.readsAs(t, c.want)
	}
}

func TestAContractMayBeAboutATemplate(t *testing.T) {
	sample{name: "email-template-contract", title: "Contract: Email template"}.readsAs(t, "proposal C1; C2")
}

func TestAFeaturesNameDecidesNoRole(t *testing.T) {
	features := []string{
		"Level editor", "QA dashboard", "User feedback", "Code review queue", "Progress bar", "Activity log",
		"Evaluation report export", "Email template", "Test results page", "Backup", "Approved vendors", "Pass list",
	}
	passes := slices.Repeat([]string{"PASS"}, 2)
	for _, feature := range features {
		name := "sprint-4-" + strings.ReplaceAll(strings.ToLower(feature), " ", "-")
		sample{name: name, title: "Sprint 4: " + feature}.readsAs(t, "proposal C1; C2")
		sample{name: name + "-contract", title: "Sprint 4 contract: " + feature}.readsAs(t, "proposal C1; C2")
		sample{name + "-eval", "Sprint 4 evaluation: " + feature, "PASS", passes}.
			readsAs(t, "grade=pass C1>pass; C2>pass")
		sample{name + "-self-check", "Sprint 4 self-check: " + feature, "PASS", passes}.
			readsAs(t, "handoff C1>claimed; C2>claimed")
	}
}
