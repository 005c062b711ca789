package lint

import (
	"fmt"
	"testing"

	"parley/contract"
)

const (
	verification = "### Verification\n- Command: `npm test -- export`\n- Manual check: open the file\n\n"
	boundaries   = "### Boundaries\n- In scope: src/export.ts, src/cli/\n- Out of scope: src/store/**\n"
	plan         = "## Task: Export the list\n\n### Acceptance Criteria\n" +
		"- [ ] `reader export` prints one line for each entry\n\n" +
		"### Subtasks\n1. Write the exporter → src/export.ts\n2. Add the command → src/cli/export.ts\n\n" +
		verification + boundaries
	planPath = "notes/current-task.md"
)

func TestPlanRules(t *testing.T) {
	if findings := edited(t, planPath, plan); len(findings) > 0 {
		t.Errorf("a sound plan has findings: %+v", findings)
	}
	for _, tc := range []struct {
		rule  Rule
		edits []string
		want  string
	}{
		{MissingSection, []string{verification, ""}, "error: no verification"},
		{MissingSection, []string{boundaries, ""}, "error: no boundaries"},
		{MissingSection, []string{boundaries, "", "### Subtasks", "### Ideas"}, ""},
		{MissingSection, []string{boundaries, "### Boundaries\nOnly the exporter changes.\n"}, ""},
		{SubtaskFiles, []string{"src/export.ts, src/cli/", "`*.ts`"}, ""},
		{SubtaskFiles, []string{" → src/export.ts", ""}, "warning: names no files"},
		{SubtaskFiles, []string{"src/cli/export.ts", "src/store/db.ts"},
			"error: src/store/db.ts, which is out of scope"},
		{SubtaskFiles, []string{"src/cli/export.ts", "README.md"}, "warning: not among the paths"},
		{SubtaskFiles, []string{"src/export.ts, src/cli/", "the exporter and its command"}, ""},
	} {
		expect(t, fmt.Sprintf("%q", tc.edits), edited(t, planPath, plan, tc.edits...), tc.rule, tc.want)
	}
}

func TestProgressRules(t *testing.T) {
	doc := read(t, planPath, plan)
	progress := func(unapproved bool, steps ...string) []Finding {
		part := &contract.Part{Role: contract.RoleProgress}
		for _, text := range steps {
			part.Steps = append(part.Steps, contract.Step{Text: text, Status: contract.StepCompleted})
		}
		return Contract(History{
			Rounds: []Round{{Document: doc, Proposal: &doc.Parts[0]}}, Progress: part,
			ProgressPath: "notes/progress.md", StartedUnapproved: unapproved,
		}, Settings{})
	}
	expect(t, "reworded", progress(false, "Add command", "Exporter: write it"), ProgressMismatch)
	expect(t, "by number", progress(false, "Subtask 1", "Step 2"), ProgressMismatch)
	expect(t, "another step", progress(false, "Write the exporter", "Rewrite storage"),
		ProgressMismatch, `warning: "Add the command" is missing`, "warning: Rewrite storage")
	expect(t, "early", progress(true, "Write the exporter"), StartedUnapproved, "warning: before the plan was signed")
	expect(t, "signed first", progress(false, "Write the exporter"), StartedUnapproved)
}
