package contract

import (
	"cmp"
	"slices"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
)

// handoff reads a self-check or a build report. Whatever it says passed is only a claim.
func (s *segment) handoff() Part {
	p := s.begin(RoleHandoff)
	shown := s.addRows(&p)
	for i := range p.Criteria {
		switch c := &p.Criteria[i]; c.Mark {
		case "":
		case MarkPass:
			c.Mark = MarkClaimed
		default:
			c.Note = strings.TrimSpace(strings.ToUpper(string(c.Mark)) + " " + c.Note)
			c.Mark = ""
		}
	}
	p.Scope = s.scope()
	p.Handoff = s.handoffFields()
	p.Sections = s.sections(shown)
	if lost := s.lostIndentation(); lost != nil {
		s.warn(lost, "the handoff has lost its indentation, "+
			"so its scope, evidence and other nested fields were not read; paste it again inside a code fence")
		read := p.Handoff
		p.Scope = Scope{}
		p.Handoff = &Handoff{
			Version: read.Version, Producer: read.Producer, BaseCommit: read.BaseCommit, Lines: read.Lines,
		}
	}
	return p
}

// handoffSections gives the top-level field under which each field of a handoff belongs.
var handoffSections = map[string]string{
	"handoff_version": "", "work_item": "", "producer": "", "base_commit": "", "assumptions": "",
	"scope": "", "requirement": "scope", "owned_paths": "scope", "forbidden_paths": "scope",
	"evidence": "", "commands_run": "evidence",
	"integration_state": "", "applied_to_base": "integration_state",
	"adjacent_changes_combined": "integration_state", "shared_seam_verified": "integration_state",
	"residual_risk": "", "residual_risks": "residual_risk",
	"acceptance": "", "owner": "acceptance", "acceptance_owner": "acceptance", "next_gate": "acceptance",
}

// handoffFields gathers the fields of a structured handoff. It is nil for a report that is none.
func (s *segment) handoffFields() *Handoff {
	h := &Handoff{Lines: map[string]int{}}
	fields := map[string]*outline.Node{}
	s.root.Each(func(n *outline.Node) bool {
		name := snakeCase(n)
		section, known := handoffSections[name]
		section = cmp.Or(section, name)
		omitted := listsOmitted(n)
		if omitted || known && section == "evidence" {
			h.Evidence = append(h.Evidence, s.evidence(n, omitted)...)
		}
		if known && fields[name] == nil {
			fields[name] = n
		}
		if known && h.Lines[section] == 0 {
			h.Lines[section] = s.lineOf(n)
			if s.saysNothingApplies(n) {
				h.NotApplicable = append(h.NotApplicable, section)
			}
		}
		holdsFields := n == s.root || n.Wraps || !n.IsRecord()
		return holdsFields || known && section != "evidence"
	})
	list := func(names ...string) []string {
		field := cmp.Or(fields[names[0]], fields[names[len(names)-1]])
		return slices.DeleteFunc(valuesOf(field), s.IsNothing)
	}
	first := func(names ...string) string { return append(list(names...), "")[0] }
	h.Version = first("handoff_version")
	h.Producer = first("producer")
	h.BaseCommit = first("base_commit")
	h.Requirement = first("requirement")
	h.Owner = first("owner", "acceptance_owner")
	h.NextGate = first("next_gate")
	h.Assumptions = list("assumptions")
	h.ResidualRisk = list("residual_risk", "residual_risks")
	h.AppliedToBase = s.flag(first("applied_to_base"))
	h.AdjacentChangesCombined = s.flag(first("adjacent_changes_combined"))
	h.SharedSeamVerified = s.flag(first("shared_seam_verified"))
	telling := cmp.Or(
		fields["handoff_version"], fields["base_commit"], fields["next_gate"], fields["integration_state"],
	)
	fewest := 3
	if h.Version != "" {
		fewest = 2
	}
	if telling == nil || len(h.Lines) < fewest {
		return nil
	}
	return h
}

// saysNothingApplies spots a field that is "none", or an empty list.
func (s source) saysNothingApplies(field *outline.Node) bool {
	if said := valuesOf(field); len(said) > 0 {
		return s.IsNothing(said[0])
	}
	return field.IsKeyedSection()
}

// valuesOf lists a field's values, without the marks of a code span.
func valuesOf(field *outline.Node) []string {
	if field == nil {
		return nil
	}
	var values []string
	for line := range strings.Lines(fieldText(field)) {
		values = append(values, cmp.Or(outline.SoleCode(strings.TrimSpace(line)), strings.TrimSpace(line)))
	}
	return values
}

func (s source) flag(value string) *bool {
	j := s.Result(value)
	if j.Answer != verdict.Yes && j.Answer != verdict.No {
		return nil
	}
	return new(j.Answer == verdict.Yes)
}

// lostIndentation returns a key that stands beside the empty key that should hold it, or nil.
func (s *segment) lostIndentation() *outline.Node {
	for _, n := range s.root.Children {
		parent := s.field(handoffSections[snakeCase(n)])
		emptyKey := parent != nil && parent.Keyed && parent.Words == ""
		if n.Keyed && emptyKey && s.handoffFields() != nil {
			return n
		}
	}
	return nil
}
