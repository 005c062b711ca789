package evidence

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract/lint"
	"parley/model"
	"parley/model/check"
	"parley/ui/cells"
	"parley/ui/format"
)

// step is one of the four that a receiver takes.
type step int

const (
	stepComplete step = iota
	stepClaims
	stepRun
	stepDecide
)

func (s step) question() string {
	return [...]string{"Is the handoff complete?", "Do its claims hold?", "Do the checks pass?", "Decide"}[s]
}

// stepOf is the step at which a finding is shown.
func stepOf(f lint.Finding) step {
	switch f.Rule {
	case lint.HandoffIncomplete:
		return stepComplete
	case lint.EvidenceFailed, lint.EvidenceStale, lint.NotReproduced, lint.PassesBeforeWork, lint.SeamUnverified:
		return stepRun
	default:
		return stepClaims
	}
}

// strip says how each step stands, and which one the cursor is in.
func (s *Screen) strip() string {
	checked := s.report
	if checked == nil {
		return ""
	}
	t, at := s.env.Theme, s.selected().step
	steps := make([]string, 0, stepDecide+1)
	for each, name := range []string{"complete", "claims", "run", "decide"} {
		label := strings.TrimSpace(name + " " + s.stepSign(checked, step(each)))
		steps = append(steps, format.Step(t, label, step(each) == at))
	}
	return cells.Cut(format.Strip(t, steps, int(at), s.env.Width), s.env.Width, "")
}

// stepSign is a step's sign. A step that could not be taken in full gets no tick.
func (s *Screen) stepSign(checked *check.Report, of step) string {
	t := s.env.Theme
	errors, warnings := 0, 0
	for _, f := range checked.Findings {
		if stepOf(f) == of && f.Severity == lint.SeverityError {
			errors++
		} else if stepOf(f) == of {
			warnings++
		}
	}
	done := false
	switch of {
	case stepComplete:
		handoff := check.Handoff(s.env.Contract)
		done = handoff != nil && handoff.Part.Handoff != nil
	case stepClaims:
		done = !slices.ContainsFunc(checked.NotChecked, func(n check.NotChecked) bool {
			return slices.Contains(n.Rules, lint.ForbiddenPath)
		})
	case stepRun:
		done = len(checked.Commands) > 0 && passing(checked) == len(checked.Commands)
	case stepDecide:
		done = s.env.Contract.State == model.StateAccepted
	}
	switch {
	case errors > 0:
		return t.Bad.Paint(fmt.Sprint(t.Sign.Fail, errors))
	case warnings > 0:
		return t.Warn.Paint(fmt.Sprint(t.Sign.Alert, warnings))
	case done:
		return t.Good.Paint(t.Sign.Pass)
	}
	return t.Faint.Paint(t.Sign.Open)
}

// passing counts the commands that passed on the code now on disk.
func passing(checked *check.Report) int {
	n := 0
	for _, c := range checked.Commands {
		if format.PassesNow(c.Here) {
			n++
		}
	}
	return n
}
