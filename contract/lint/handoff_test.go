package lint

import (
	"fmt"
	"testing"
)

const handoff = `handoff_version: 1
work_item: export
producer: generator
base_commit: 4f2a9c1
scope:
  requirement: Export the reading list
  owned_paths: [src/export.ts]
assumptions: [Entries keep their fields]
evidence:
  - command: npm test
    exit_status: 0
    result: 4 passed
integration_state:
  applied_to_base: true
  adjacent_changes_combined: false
  shared_seam_verified: false
residual_risk: [Tags change the same fields]
acceptance:
  owner: integrator
  next_gate: npm test
`

func TestHandoffRules(t *testing.T) {
	if findings := edited(t, "handoff.yaml", handoff); len(findings) > 0 {
		t.Errorf("a complete handoff has findings: %+v", findings)
	}
	for _, tc := range []struct {
		rule  Rule
		edits []string
		want  string
	}{
		{HandoffIncomplete, []string{"base_commit: 4f2a9c1\n", ""}, "error: its scope: no base_commit"},
		{HandoffIncomplete, []string{"assumptions: [Entries keep their fields]\n", ""}, "error: its assumptions"},
		{HandoffIncomplete, []string{"  shared_seam_verified: false\n", ""}, "error: its integration state"},
		{HandoffIncomplete, []string{"integrator", "TBD"}, "error: no acceptance.owner"},
		{HandoffIncomplete, []string{"[Entries keep their fields]", "not applicable"}, ""},
		{EvidenceFailed, []string{"exit_status: 0", "exit_status: 2"}, `error: "npm test" exited with status 2`},
		{EvidenceFailed, []string{"4 passed", "0 failed"}, ""},
	} {
		expect(t, fmt.Sprintf("%q", tc.edits), edited(t, "handoff.yaml", handoff, tc.edits...), tc.rule, tc.want)
	}
}

func TestHandoffRulesApplyOneAtATime(t *testing.T) {
	part := &read(t, "handoff.yaml", handoff).Parts[0]
	*part.Handoff.Evidence[0].ExitStatus, part.Handoff.Owner = 1, ""
	failed, gaps := FailedEvidence("handoff.yaml", part), IncompleteHandoff("handoff.yaml", part)
	if len(failed) != 1 || failed[0].Rule != EvidenceFailed || len(gaps) != 1 || gaps[0].Rule != HandoffIncomplete {
		t.Errorf("got %+v and %+v", failed, gaps)
	}
	kept := (Settings{Off: []Rule{EvidenceFailed}}).Filter(append(failed, gaps...))
	if len(kept) != 1 || kept[0] != gaps[0] {
		t.Errorf("got %+v", kept)
	}
	if f := New(BaseMoved, "handoff.yaml", 4, "main moved"); f.Severity != SeverityWarning || f.Fix == "" {
		t.Errorf("got %+v", f)
	}
}
