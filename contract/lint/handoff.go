package lint

import (
	"slices"
	"strings"

	"parley/contract"
)

// IncompleteHandoff applies handoff-incomplete to one part, with a finding for
// each of the five parts that has a gap. A handoff in prose gets none.
func IncompleteHandoff(path string, part *contract.Part) []Finding {
	return handoffFindings(HandoffIncomplete, path, part)
}

// FailedEvidence applies evidence-failed to the evidence that one handoff lists.
func FailedEvidence(path string, part *contract.Part) []Finding {
	return handoffFindings(EvidenceFailed, path, part)
}

func handoffFindings(rule Rule, path string, part *contract.Part) []Finding {
	s := subject{path: path, handoff: part}
	return slices.DeleteFunc(s.run(), func(f Finding) bool { return f.Rule != rule })
}

func handoffIncomplete(s *subject) {
	part := s.handoff
	if part == nil || part.Handoff == nil {
		return
	}
	h := part.Handoff
	// field is missing unless it is filled in, or is or lies in one that does not apply.
	field := func(name string, filled bool) string {
		top, _, _ := strings.Cut(name, ".")
		if filled || slices.Contains(h.NotApplicable, top) {
			return ""
		}
		return name
	}
	report := func(name string, fields ...string) {
		if fields = slices.DeleteFunc(fields, func(f string) bool { return f == "" }); len(fields) == 0 {
			return
		}
		top, _, _ := strings.Cut(fields[0], ".")
		line := max(h.Lines[top], part.Line)
		s.report(line, 0, "the handoff is silent on its %s: no %s", name, strings.Join(fields, ", "))
	}
	report("scope",
		field("scope", h.Requirement != "" || len(part.Scope.Owned) > 0),
		field("base_commit", written(h.BaseCommit) || slices.Contains(h.NotApplicable, "scope")))
	report("assumptions", field("assumptions", slices.ContainsFunc(h.Assumptions, written)))
	report("evidence", field("evidence", slices.ContainsFunc(h.Evidence, func(e contract.Evidence) bool {
		return written(e.Command) || written(e.Result)
	})))
	report("integration state",
		field("integration_state.applied_to_base", h.AppliedToBase != nil),
		field("integration_state.adjacent_changes_combined", h.AdjacentChangesCombined != nil),
		field("integration_state.shared_seam_verified", h.SharedSeamVerified != nil))
	report("residual risk",
		field("residual_risk", slices.ContainsFunc(h.ResidualRisk, written)),
		field("acceptance.owner", written(h.Owner)),
		field("acceptance.next_gate", written(h.NextGate)))
}

func evidenceFailed(s *subject) {
	if s.handoff == nil || s.handoff.Handoff == nil {
		return
	}
	for _, e := range s.handoff.Handoff.Evidence {
		if e.ExitStatus != nil && *e.ExitStatus != 0 && !e.Omitted {
			s.report(e.Line, 0, "%s exited with status %d", quote(e.Command), *e.ExitStatus)
		}
	}
}
