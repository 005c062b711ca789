package check

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
)

// Part is one of a handoff's five parts, in words.
type Part struct {
	Name  string
	Lines []string
	// Gap says what the handoff is silent on, or is empty.
	Gap string
}

// Parts words the five parts of a handoff. One in prose has none.
func Parts(handoff *model.Reply) []Part {
	h := handoff.Part.Handoff
	if h == nil {
		return nil
	}
	gaps := lint.IncompleteHandoff(handoff.Path, handoff.Part)
	part := func(name, field string, lines ...string) Part {
		p := Part{Name: name, Lines: slices.DeleteFunc(slices.Clone(lines), func(l string) bool { return l == "" })}
		if slices.Contains(h.NotApplicable, field) {
			p.Lines = append([]string{"does not apply"}, p.Lines...)
		}
		for _, gap := range gaps {
			if _, missing, found := strings.Cut(gap.Message, "its "+strings.ToLower(name)+": "); found {
				p.Gap = missing
			}
		}
		return p
	}
	scope := handoff.Part.Scope
	risks := append(slices.Clone(h.ResidualRisk), labelled("accepted by", h.Owner), labelled("next gate", h.NextGate))
	return []Part{
		part("Scope", "scope", h.Requirement,
			labelled("base", h.BaseCommit),
			labelled("owned", scope.Owned...),
			labelled("forbidden", scope.Forbidden...)),
		part("Assumptions", "assumptions", h.Assumptions...),
		part("Evidence", "evidence", evidenceLines(h.Evidence)...),
		part("Integration state", "integration_state",
			answer("applied to the base", h.AppliedToBase),
			answer("combined with adjacent changes", h.AdjacentChangesCombined),
			answer("shared seam verified", h.SharedSeamVerified)),
		part("Residual risk", "residual_risk", risks...),
	}
}

func labelled(label string, values ...string) string {
	if text := strings.Join(values, ", "); text != "" {
		return label + ": " + text
	}
	return ""
}

func answer(question string, yes *bool) string {
	switch {
	case yes == nil:
		return ""
	case *yes:
		return question + ": yes"
	}
	return question + ": no"
}

func evidenceLines(evidence []contract.Evidence) []string {
	if len(evidence) == 0 {
		return nil
	}
	omitted := 0
	for _, e := range evidence {
		if e.Omitted {
			omitted++
		}
	}
	return []string{fmt.Sprintf("%d said to have run, %d left out on purpose", len(evidence)-omitted, omitted)}
}
