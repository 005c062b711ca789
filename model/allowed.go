package model

import (
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/english"
	"parley/contract/lint"
)

func refuse(cause RefusalCause, message string) error {
	return &RefusedError{Cause: cause, Message: message}
}

// Allowed returns why this kind of decision cannot be made now, or nil. It is cheap.
func (c *Contract) Allowed(kind DecisionKind) error {
	if why := c.disabledReason(kind); why != "" {
		return refuse(RefusedNotAllowed, why)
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
		if why := c.termsInDoubt(); why != "" {
			return why
		}
		settled := c.State != StateRevising && c.State != StateEscalated && !slices.ContainsFunc(c.Notices, asksForApproval)
		return when(c.Approval == ApprovalCurrent && settled, "these terms are already approved")
	case DecideAmend:
		return c.termsInDoubt()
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

// NeedsReason says what the request goes against, if it takes a note, else "".
func (c *Contract) NeedsReason(req Request) string {
	switch req.Kind {
	case DecideApprove:
		return c.againstApproval()
	case DecideAccept:
		return strings.Join(c.againstAcceptance(req), ", and ")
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
	case c.held.terms != nil:
		return c.held.terms.Path + " cannot be read"
	case c.Errors > 0:
		return "lint found " + english.Count(c.Errors, "error")
	}
	return ""
}

func (c *Contract) againstAcceptance(req Request) []string {
	var against []string
	failed := func(x Result) bool { return x.Fails || x.Stale && isFailure(x.Human.Mark) }
	if slices.ContainsFunc(c.Results(), failed) {
		against = append(against, "a criterion stands at FAIL")
	} else if a := c.OpenAttempt(); a != nil && a.Outcome == StateFailed {
		against = append(against, "this attempt failed")
	}
	if c.held.work != nil {
		against = append(against, c.held.work.Path+" cannot be read")
	}
	if stale := c.unsettled(req.Code).stale; len(stale) > 0 {
		against = append(against, "the result for "+english.Some(stale)+" is stale, since the code has changed")
	}
	var rules []string
	for _, f := range req.Findings {
		if f.Severity == lint.SeverityError && !slices.Contains(rules, string(f.Rule)) {
			rules = append(rules, string(f.Rule))
		}
	}
	if len(rules) > 0 {
		against = append(against, "a check of the work found "+english.Some(rules))
	}
	return against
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
	if c.Subject(req) == SubjectWork {
		return c.Fail+c.Partial+len(req.Findings) > 0
	}
	round := c.Latest()
	return round.Objections > 0 || slices.ContainsFunc(c.Decisions, func(x Decided) bool {
		return x.Kind == DecideComment && x.Round == round.Number
	})
}

// Subject returns what a return sends back.
func (c *Contract) Subject(req Request) Subject {
	switch {
	case req.Subject != "":
		return req.Subject
	case c.OpenAttempt() != nil:
		return SubjectWork
	}
	return SubjectTerms
}
