package model

import (
	"slices"

	"parley/contract"
	"parley/contract/english"
	"parley/contract/lint"
)

func refuse(cause RefusalCause, message string) error {
	return &RefusedError{Cause: cause, Message: message}
}

// Allowed returns why this kind of decision cannot be made now, or nil. It is cheap.
func (c *Contract) Allowed(kind DecisionKind) error {
	if why := c.hindrance(kind); why != "" {
		return refuse(RefusedNotAllowed, why)
	}
	return nil
}

func (c *Contract) isClosed() bool { return c.State == StateAccepted || c.State == StateDropped }

func (c *Contract) hindrance(kind DecisionKind) string {
	when := func(blocked bool, why string) string {
		if blocked {
			return why
		}
		return ""
	}
	switch kind {
	case DecideComment, DecideExempt:
		return ""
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
		if why := c.termsHindrance(); why != "" {
			return why
		}
		settled := c.State != StateRevising && c.State != StateEscalated && !slices.ContainsFunc(c.Notices, asksForApproval)
		return when(c.Approval == ApprovalCurrent && settled, "these terms are already approved")
	case DecideAmend:
		return c.termsHindrance()
	case DecideReturn:
		return when(c.Proposal == "" && c.OpenAttempt() == nil, "there is nothing to return")
	case DecideMark:
		return when(c.Criteria == 0, "there are no criteria to mark")
	case DecideAccept:
		return when(c.OpenAttempt() == nil && c.Approval != ApprovalCurrent, "no work has been delivered under these terms")
	case DecideEscalate, DecideWaive, DecideDrop:
		return ""
	default:
		return "there is no such decision"
	}
}

func asksForApproval(n Notice) bool { return n.Kind == NoticeNotSigned }

// termsHindrance says why the terms on screen may not be those in force.
func (c *Contract) termsHindrance() string {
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

// NeedsReason says what the request goes against, if it takes a note, else "".
func (c *Contract) NeedsReason(req Request) string {
	switch req.Kind {
	case DecideApprove:
		return c.againstApproval()
	case DecideAccept:
		return c.againstAcceptance(req.Findings)
	case DecideMark:
		return c.againstMark(req)
	case DecideReturn:
		if !c.speaksForItself(req) {
			return "the generator needs to know what to change"
		}
	case DecideAmend:
		if c.Approval == ApprovalCurrent || c.OpenAttempt() != nil {
			return "work may already rest on these terms"
		}
	case DecideEscalate:
		return "whoever takes this over needs to know why"
	case DecideComment:
		return "a comment needs its text"
	default:
	}
	return ""
}

func (c *Contract) againstApproval() string {
	switch round := c.Latest(); {
	case round.Objections > 0:
		return "the evaluator has " + english.Count(round.Objections, "open objection")
	case round.Verdict == contract.VerdictRevise || c.round(round.Number).objected:
		return "the evaluator asked for changes"
	case c.Errors > 0:
		return "lint found " + english.Count(c.Errors, "error")
	}
	return ""
}

func (c *Contract) againstAcceptance(findings []lint.Finding) string {
	for _, x := range c.Results() {
		if x.Fails || x.Stale && isFailure(x.Human.Mark) {
			return "a criterion stands at FAIL"
		}
	}
	if a := c.OpenAttempt(); a != nil && a.Outcome == StateFailed {
		return "this attempt failed"
	}
	if i := slices.IndexFunc(findings, func(f lint.Finding) bool { return f.Severity == lint.SeverityError }); i >= 0 {
		return "a check of the work found " + string(findings[i].Rule)
	}
	return ""
}

func (c *Contract) againstMark(req Request) string {
	failed := false
	results := c.Results()
	if i := slices.IndexFunc(results, func(x Result) bool { return x.Thread == req.Thread }); i >= 0 && results[i].Grade != nil {
		failed = isFailure(results[i].Grade.Mark)
	}
	switch {
	case req.Mark == contract.MarkPass && failed:
		return "the evaluator failed this criterion"
	case isFailure(req.Mark) && !failed:
		return "the generator needs to know why it fails"
	}
	return ""
}

// speaksForItself reports whether a return without a note still tells the
// generator what is wrong.
func (c *Contract) speaksForItself(req Request) bool {
	if c.subject(req) == SubjectWork {
		return c.Fail+c.Partial+len(req.Findings) > 0
	}
	round := c.Latest()
	return round.Objections > 0 || slices.ContainsFunc(c.Decisions, func(x Decided) bool {
		return x.Kind == DecideComment && x.Round == round.Number
	})
}

func (c *Contract) subject(req Request) Subject {
	switch {
	case req.Subject != "":
		return req.Subject
	case c.OpenAttempt() != nil:
		return SubjectWork
	}
	return SubjectTerms
}
