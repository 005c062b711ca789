package model

import (
	"slices"

	"parley/contract/lint"
)

// Allowed returns why this kind of decision cannot be made now, or nil. It is cheap.
func (c *Contract) Allowed(kind DecisionKind) error {
	if why := c.disabledReason(kind); why != "" {
		return notAllowed(why)
	}
	return nil
}

func (c *Contract) isClosed() bool { return c.State == StateAccepted || c.State == StateDropped }

func (c *Contract) disabledReason(kind DecisionKind) string {
	when := func(blocked bool, why string) string {
		if blocked {
			return why
		}
		return ""
	}
	switch kind {
	case DecideComment, DecideCarry, DecideExempt:
		return ""
	case DecideLink:
		return when(c.Served == nil, "this contract has no spec")
	case DecideUndo:
		return when(c.Undoable() == nil, "there is nothing to undo")
	case DecideResume:
		return when(!c.isClosed() && c.State != StateEscalated && !c.Amending, "the agents are not held up")
	case DecideRevoke:
		return when(c.Approval == ApprovalNone, "there is no approval to revoke")
	default:
	}
	if c.isClosed() {
		return "the contract is " + string(c.State) + "; resume reopens it"
	}
	switch kind {
	case DecideApprove:
		if why := c.termsInDoubt(); why != "" {
			return why
		}
		disputed := c.State == StateRevising || c.State == StateEscalated
		specChanged := slices.ContainsFunc(c.Findings, func(f lint.Finding) bool { return f.Rule == lint.SpecChanged })
		needed := disputed || specChanged || slices.ContainsFunc(c.Notices, asksForApproval)
		return when(c.Approval == ApprovalCurrent && !needed, "these terms are already approved")
	case DecideAmend:
		return c.termsInDoubt()
	case DecideReturn:
		return when(c.Proposal == "" && c.OpenAttempt() == nil, "there is nothing to return")
	case DecideMark:
		return when(c.Criteria == 0, "there are no criteria to mark")
	case DecideAccept:
		begun := c.OpenAttempt() != nil || c.Approval == ApprovalCurrent
		return when(!begun, "no work has been delivered under these terms")
	case DecideEscalate, DecideWaive, DecideDrop:
		return ""
	default:
		return "there is no such decision"
	}
}

func asksForApproval(n Notice) bool {
	return n.Kind == NoticeNotSigned || n.Kind == NoticeUnreadable && n.ShutsGate
}

// termsInDoubt says why the terms on screen may not be those in force.
func (c *Contract) termsInDoubt() string {
	if c.Proposal == "" {
		return "there is no proposal"
	}
	for _, n := range c.Notices {
		if n.ShutsGate && (n.Kind == NoticeJournal || n.Path == c.Proposal) {
			return n.String()
		}
	}
	if !c.onDisk {
		return "the proposal is not on disk"
	}
	return ""
}

// Undoable returns the decision that undo would take back, or nil.
func (c *Contract) Undoable() *Decided {
	for i := len(c.Decisions) - 1; i >= 0; i-- {
		if c.Decisions[i].Kind != DecideUndo {
			return &c.Decisions[i]
		}
	}
	return nil
}
