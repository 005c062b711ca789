package model

import (
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/english"
	"parley/contract/lint"
)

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
		if !c.returnNeedsNoNote(req) {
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
	case DecideCarry:
		if req.Thread == 0 {
			return "the next contract needs to know what to take up"
		}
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
	if stale := c.notPassed(req.Code).stale; len(stale) > 0 {
		against = append(against, "the result for "+english.Some(stale)+" is stale (the code has changed)")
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
	failed := slices.ContainsFunc(c.Results(), func(x Result) bool {
		return x.Thread == req.Thread && x.Grade != nil && isFailure(x.Grade.Mark)
	})
	switch {
	case req.Mark == contract.MarkPass && failed:
		return "the evaluator failed this criterion"
	case isFailure(req.Mark) && !failed:
		return "the generator needs to know why it fails"
	}
	return ""
}

// returnNeedsNoNote reports whether a return without a note still tells the
// generator what is wrong.
func (c *Contract) returnNeedsNoNote(req Request) bool {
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
