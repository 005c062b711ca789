package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parley/contract/english"
	"parley/contract/lint"
)

// Weight is how much a concern needs the person.
type Weight int

// The weights, least first.
const (
	WeightWarning  Weight = iota + 1 // a warning on the wording
	WeightSlip                       // the terms promise less, or the evidence is in doubt
	WeightQuestion                   // an agent waits for an answer
	WeightError
	WeightBreach // the work or the terms left what was agreed
	WeightStop   // nothing goes on until the person acts
)

// Concern is one reason to look at a contract, in a few words.
type Concern struct {
	Text   string
	Weight Weight
}

// Attention is why a contract waits for the person, the worst first.
type Attention []Concern

// With returns the concerns with some more among them.
func (a Attention) With(more ...Concern) Attention {
	all := slices.Concat(a, more)
	slices.SortStableFunc(all, func(x, y Concern) int { return cmp.Compare(y.Weight, x.Weight) })
	return all
}

// Texts lists the phrases.
func (a Attention) Texts() []string {
	texts := make([]string, len(a))
	for i, concern := range a {
		texts[i] = concern.Text
	}
	return texts
}

// Compare puts the attention with the worse concerns first, and of two alike the one with more.
func (a Attention) Compare(other Attention) int {
	return slices.CompareFunc(other, a, func(x, y Concern) int { return cmp.Compare(x.Weight, y.Weight) })
}

// Waits reports whether a contract asks anything of the person.
func (s *Summary) Waits() bool { return s.NeedsPerson() && !s.Earlier && !s.Archived }

func (c *Contract) summarizeAttention() {
	if !c.NeedsPerson() {
		return
	}
	var all []Concern
	add := func(applies bool, weight Weight, text string) {
		if applies {
			all = append(all, Concern{text, weight})
		}
	}
	shutsGate := slices.ContainsFunc(c.Notices, func(n Notice) bool { return n.ShutsGate })
	add(c.State == StateEscalated, WeightStop, "escalated")
	add(shutsGate, WeightStop, "gate held shut")
	add(c.Lapse == LapseTerms, WeightBreach, "terms changed since your approval")
	add(c.Lapse == LapseNotes, WeightWarning, "notes changed since your approval")
	add(c.Fail > 0, WeightError, fmt.Sprint(c.Fail, " failed"))
	add(c.GradeVerdict == GradeUnclear, WeightSlip, "verdict unclear")
	add(c.Partial > 0, WeightSlip, fmt.Sprint(c.Partial, " partial"))
	add(len(c.AsksPerson) > 0, WeightQuestion, "question on "+english.Some(c.AsksPerson))
	add(c.Amending, WeightWarning, "you amended it")
	// The findings on the wording were seen at the approval.
	findings := slices.DeleteFunc(slices.Clone(c.Findings), func(f lint.Finding) bool {
		return c.Approval == ApprovalCurrent && f.Path == c.Proposal && f.Rule != lint.Ungraded
	})
	c.Attention = Attention(all).With(c.ConcernsOf(findings)...)
}

// concernWords holds the rules that weigh more than their severity says, or whose name does not read well.
var concernWords = map[lint.Rule]Concern{
	lint.ScopeWidened:          {"scope widened", WeightBreach},
	lint.AmendmentOverwritten:  {"amendment overwritten", WeightBreach},
	lint.DroppedUnderObjection: {"dropped under objection", WeightSlip},
	lint.DroppedUnasked:        {"dropped unasked", WeightSlip},
	lint.Weakened:              {"weakened", WeightSlip},
	lint.Softened:              {"softened", WeightSlip},
	lint.PlannedNotCovered:     {"planned feature left out", WeightSlip},
	lint.AgainstNonGoal:        {"builds a non-goal", WeightSlip},
	lint.SpecChanged:           {"spec changed", WeightSlip},
	lint.CitationMissing:       {"cites what is not there", WeightSlip},
	lint.Ungraded:              {"not graded", WeightSlip},
	lint.VagueTerm:             {"vague", WeightWarning},
	lint.CompoundCriterion:     {"compound", WeightWarning},
	lint.EvidenceFailed:        {"check failed", WeightError},
	lint.NotReproduced:         {"claim not reproduced", WeightError},
}

// ConcernsOf puts findings into a phrase for each rule, such as "C4 softened" or "vague (3)".
func (c *Contract) ConcernsOf(findings []lint.Finding) []Concern {
	var rules []lint.Rule
	byRule := map[lint.Rule][]lint.Finding{}
	for _, f := range findings {
		if byRule[f.Rule] == nil {
			rules = append(rules, f.Rule)
		}
		byRule[f.Rule] = append(byRule[f.Rule], f)
	}
	concerns := make([]Concern, len(rules))
	for i, rule := range rules {
		found := byRule[rule]
		concern := cmp.Or(concernWords[rule], Concern{strings.ReplaceAll(string(rule), "-", " "), WeightWarning})
		if slices.ContainsFunc(found, func(f lint.Finding) bool { return f.Severity == lint.SeverityError }) {
			concern.Weight = max(concern.Weight, WeightError)
		}
		if cited, _ := c.citeAny(found[0].Thread); len(found) > 1 {
			concern.Text += fmt.Sprintf(" (%d)", len(found))
		} else if cited != nil && cited.ID != "" {
			concern.Text = cited.name() + " " + concern.Text
		}
		concerns[i] = concern
	}
	return concerns
}
