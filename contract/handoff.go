package contract

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parley/contract/internal/facts"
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
		s.warn(lost, "the handoff has lost its indentation, so its scope, evidence and other nested fields were not read; "+
			"paste it again inside a code fence")
		p.Scope = Scope{}
		p.Handoff = &Handoff{Version: p.Handoff.Version, Producer: p.Handoff.Producer, BaseCommit: p.Handoff.BaseCommit, Lines: p.Handoff.Lines}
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

// omittedFields name the checks that a handoff left out.
var omittedFields = strings.Fields("omitted skipped not_run omitted_checks skipped_checks checks_omitted checks_not_run not_tested")

// handoffFields gathers the fields of a structured handoff. It is nil for a report that is none.
func (s *segment) handoffFields() *Handoff {
	h := &Handoff{Lines: map[string]int{}}
	fields := map[string]*outline.Node{}
	s.root.Each(func(n *outline.Node) bool {
		name := snakeCase(n)
		section, known := handoffSections[name]
		section = cmp.Or(section, name)
		omitted := n.Keyed && slices.Contains(omittedFields, name)
		if omitted || known && section == "evidence" {
			h.Evidence = append(h.Evidence, s.evidence(n, omitted)...)
		}
		if known && fields[name] == nil {
			fields[name] = n
		}
		if known && h.Lines[section] == 0 {
			h.Lines[section] = s.lineOf(n)
			if said := valuesOf(n); len(said) == 0 && n.Kind == outline.Section && n.Keyed || len(said) > 0 && s.IsNothing(said[0]) {
				h.NotApplicable = append(h.NotApplicable, section)
			}
		}
		return !n.IsRecord() || n == s.root || known && section != "evidence" || n.Wraps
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
	telling := cmp.Or(fields["handoff_version"], fields["base_commit"], fields["next_gate"], fields["integration_state"])
	if telling == nil || len(h.Lines) < 3 && (h.Version == "" || len(h.Lines) < 2) {
		return nil
	}
	return h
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
		if n.Keyed && parent != nil && parent.Keyed && parent.Words == "" && s.handoffFields() != nil {
			return n
		}
	}
	return nil
}

var exitStatus = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\bexit\D{0,15}(\d+)`) })

// evidence reads the checks under a field: objects with a command, lines that
// open with one in a code span, and plain values.
func (s source) evidence(n *outline.Node, omitted bool) []Evidence {
	omitted = omitted || n.Keyed && n.Kind == outline.Section && slices.Contains(omittedFields, snakeCase(n))
	e := Evidence{Omitted: omitted, Line: s.lineOf(n)}
	_, code, _ := strings.Cut(n.Text(), "`")
	switch {
	case n.IsRecord() && s.fillEvidence(&e, n):
	case n.Kind == outline.Section, n.Kind == outline.Table, n.IsRecord():
		var all []Evidence
		for _, child := range n.Children {
			all = append(all, s.evidence(child, omitted)...)
		}
		return all
	case n.Words == "", s.IsNothing(n.Value()), n.Markup && !strings.Contains(code, "`"):
		return nil
	case n.Markup:
		e.Command, e.Result, _ = strings.Cut(code, "`")
		e.Result = outline.SkipSeparator(e.Result)
	case n.Keyed && handoffSections[snakeCase(n)] == "" && snakeCase(n) != "evidence" && !slices.Contains(omittedFields, snakeCase(n)):
		e.Command = n.Label
		e.Result = n.Value()
	case omitted:
		e.Command, e.Result, _ = strings.Cut(n.Text(), ": ")
	default:
		e.Result = n.Text()
	}
	if m := exitStatus().FindStringSubmatch(e.Result); m != nil && e.ExitStatus == nil {
		status, _ := strconv.Atoi(m[1])
		e.ExitStatus = &status
	}
	left := s.Result(e.Result).Answer == verdict.Skipped || strings.HasPrefix(strings.ToLower(e.Result), "omitted")
	e.Omitted = e.Omitted || e.ExitStatus == nil && left
	return []Evidence{e}
}

// fillEvidence reads an object or a row. It is false for one that holds no check of its own.
func (s source) fillEvidence(e *Evidence, record *outline.Node) bool {
	var results []string
	for _, field := range record.Children {
		value := cmp.Or(outline.SoleCode(field.Value()), field.Value())
		switch name := snakeCase(field); {
		case value == "":
		case slices.Contains(omittedFields, name) && field.Flag:
			e.Omitted = e.Omitted || value == "true"
		case slices.Contains(omittedFields, name) && record.Kind == outline.Item:
			e.Omitted = true
			if e.Command == "" {
				e.Command = value
			} else {
				results = append(results, value)
			}
		case strings.HasPrefix(name, "exit"), name == "status":
			if status := facts.Figure(value); status != nil {
				e.ExitStatus = new(int(*status))
			} else {
				results = append(results, value)
			}
		case e.Command == "" && (slices.Contains(strings.Fields("command cmd run check name"), name) || field.Markup && value != field.Value()):
			e.Command = value
		case field.Markup, slices.Contains(strings.Fields("reason why result output summary"), name):
			results = append(results, value)
		}
	}
	e.Result = strings.Join(results, " — ")
	return e.Command != "" || e.Result != ""
}
