package model

import (
	"fmt"
	"slices"
)

// Purpose is what a gate is asked for.
type Purpose string

// The purposes. Agreed and passed let the agents go on without a person, but
// never against one.
const (
	// ForBuild asks whether work may go on under the terms.
	ForBuild Purpose = "approved"
	// ForEdit asks whether the generator may change code now.
	ForEdit   Purpose = "edit"
	ForAgreed Purpose = "agreed"
	ForPassed Purpose = "passed"
	// ForCommit asks whether the code on disk has passed, or was accepted.
	ForCommit Purpose = "commit"
)

// Gate returns what keeps the gate closed for a purpose. It is empty when the
// gate is open. Only ForCommit looks at the code; check.Gate supplies it.
func (c *Contract) Gate(purpose Purpose, code Code) []string {
	var reasons []string
	switch purpose {
	case ForBuild:
		reasons = []string{c.whyNotBuild()}
	case ForEdit:
		reasons = []string{c.WhyNotEdit()}
	case ForAgreed:
		reasons = []string{c.whyNotAgreed()}
	case ForPassed:
		reasons = []string{c.whyNotPassed()}
	case ForCommit:
		reasons = append([]string{c.whyNotBuild()}, c.whyNotCommit(code)...)
	default:
		reasons = []string{fmt.Sprintf("there is no gate for %q", purpose)}
	}
	return slices.Compact(slices.DeleteFunc(reasons, func(reason string) bool { return reason == "" }))
}

// whyStopped says what closes the gate for every purpose, or "".
func (c *Contract) whyStopped() string {
	for _, n := range c.Notices {
		if n.ShutsGate {
			return n.String()
		}
	}
	switch {
	case c.State == StateDropped:
		return "the person dropped this contract"
	case c.State == StateEscalated:
		return "the contract is escalated and waits for the person: " + c.Escalation
	case c.Returned == SubjectTerms:
		return "the person returned the terms"
	}
	return ""
}

func (c *Contract) whyNotBuild() string {
	switch stopped := c.whyStopped(); {
	case stopped != "":
		return stopped
	case c.Latest().Proposal == nil:
		return "there is no proposal"
	case c.Approval == ApprovalLapsed:
		return c.whyLapsed
	case c.Approval == ApprovalNone && c.hasNotice(NoticeUnverified):
		return "no verified approval stands, and a decision that no listed key signed does not count"
	case c.Approval == ApprovalNone:
		return "the person has not approved the terms"
	case c.State == StateRevising:
		return "the evaluator asked for changes after the approval"
	case !c.onDisk:
		return "the approved proposal is not on disk"
	}
	return ""
}

// WhyNotEdit says why the generator may not change code now, or "".
func (s *Summary) WhyNotEdit() string {
	switch {
	case !s.GateOpen():
		return s.GateShut
	case s.State == StateAccepted:
		return "the work is accepted, and new work needs new terms"
	case s.State != StateApproved && s.State != StateFailed:
		return "the work must stay as it was handed off"
	}
	return ""
}

// whyNotUnattended says why the agents may not go on by themselves, or "".
func (c *Contract) whyNotUnattended() string {
	revoked := c.Approval == ApprovalNone && c.State != StateAccepted && c.decidedOnLatest(DecideRevoke)
	proposalGone := c.Proposal != "" && !slices.Contains(c.Files, c.Proposal)
	switch stopped := c.whyStopped(); {
	case stopped != "":
		return stopped
	case revoked:
		return "the person revoked the approval"
	case proposalGone && !c.GateOpen():
		return "the proposal is not on disk"
	}
	return ""
}

func (c *Contract) whyNotAgreed() string {
	agreed := c.Agreed || c.GateOpen()
	switch why := c.whyNotUnattended(); {
	case why != "":
		return why
	case c.held.terms != nil && !agreed:
		return c.held.terms.String()
	case c.State == StateRevising || !agreed:
		return "the evaluator has not accepted the latest terms"
	}
	return ""
}

func (c *Contract) whyNotPassed() string {
	switch why := c.whyNotUnattended(); {
	case why != "":
		return why
	case c.State == StateAccepted && !c.decidedOnLatest(DecideAccept):
		return "the terms changed after the person accepted the work"
	case c.State == StateAccepted || c.State == StatePassed:
		return ""
	case c.held.work != nil:
		return c.held.work.String()
	}
	tally := fmt.Sprintf("%d of %d criteria pass, and %d fail", c.Pass, c.Criteria, c.Fail)
	if note := c.GradeNote("·"); note != "" {
		return tally + "; the grade: " + note
	}
	return tally
}

func (c *Contract) whyNotCommit(code Code) []string {
	if code.Tree == "" && c.restsOnTree() {
		return []string{"git cannot be asked whether this is the code that was judged"}
	}
	// An acceptance that recorded no tree cannot speak for this one.
	if accepted := c.Acceptance(); accepted != nil && (accepted.Tree != "" || code.Tree == "") {
		if Outdated(accepted.Tree, code.Tree) {
			return []string{"the code changed after the person accepted it"}
		}
		if accepted.Note != "" {
			return nil
		}
		code.StaleGrades = nil
	}
	open := c.notPassed(code)
	reasons := open.reasons()
	if len(open.stale) > 0 && len(code.StaleGrades) > 0 {
		reasons = append(reasons, "the evaluator must grade again, in new words or with `parley grade`")
	}
	if c.held.work != nil {
		return append(reasons, c.held.work.String())
	}
	if a := c.OpenAttempt(); len(reasons) == 0 && (a == nil || a.Outcome != StatePassed) {
		return []string{"the work as a whole has not passed"}
	}
	return reasons
}

// restsOnTree reports whether a standing judgement of the work names the code that it judged.
func (c *Contract) restsOnTree() bool {
	if accepted := c.Acceptance(); accepted != nil {
		return accepted.Tree != ""
	}
	return slices.ContainsFunc(c.Results(), func(x Result) bool {
		if x.Human != nil && !x.Stale {
			return x.Human.Tree != ""
		}
		return x.GradedIn != nil && x.GradedIn.Tree != ""
	})
}

// Acceptance returns the decision by which the contract is accepted, or nil.
func (c *Contract) Acceptance() *Decided {
	if c.State != StateAccepted {
		return nil
	}
	for i, d := range slices.Backward(c.Decisions) {
		if d.Kind == DecideAccept {
			return &c.Decisions[i]
		}
	}
	return nil
}

// decidedOnLatest reports whether the person made such a decision on the latest terms.
func (c *Contract) decidedOnLatest(kind DecisionKind) bool {
	return slices.ContainsFunc(c.Decisions, func(d Decided) bool {
		onSigned := c.Approval == ApprovalCurrent && d.Round == c.Signed.Round
		return d.Kind == kind && (d.Round == len(c.Rounds) || onSigned)
	})
}

func (c *Contract) hasNotice(kind NoticeKind) bool {
	return slices.ContainsFunc(c.Notices, func(n Notice) bool { return n.Kind == kind })
}
