package contract

import (
	"slices"
	"strings"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// body returns what stands under a segment's title.
func (s *segment) body() []*outline.Node {
	all := slices.Concat(s.root.Children[0].Children, s.root.Children[1:])
	return slices.DeleteFunc(all, func(n *outline.Node) bool { return n.Kind == outline.Rule })
}

func (s *segment) isPlaceholder() bool {
	filled := slices.ContainsFunc(s.body(), func(n *outline.Node) bool {
		words := n.Words
		if n.Is.Has(vocab.StateLabel) {
			words = n.Value()
		}
		holdsMore := len(n.Children) > 0 && n.Kind != outline.Comment
		blank := s.Is(words, vocab.Skipped, vocab.Placeholder) && !strings.ContainsAny(words, "0123456789")
		return holdsMore || !blank
	})
	return !filled && !s.ruling().Firm()
}

func (s *segment) hasAnyTick() bool {
	return slices.ContainsFunc(s.body(), func(n *outline.Node) bool { return n.Box == outline.Ticked })
}

// judges reports whether a segment gives a verdict that is filled in.
func (s *segment) judges() bool {
	v := s.ruling()
	return v.Answer == verdict.Yes || v.Answer >= verdict.Partial || v.Opposed
}

// mayBeForEvaluator spots a form of boxes, or "Evaluator notes" that may be notes to the evaluator.
func (s *segment) mayBeForEvaluator() bool {
	unboxed := func(n *outline.Node) bool { return n.Box == outline.NoBox }
	form := len(s.body()) > 0 && !slices.ContainsFunc(s.body(), unboxed)
	spoken := s.Has(s.root.Label, vocab.Review, vocab.Reply, vocab.Response, vocab.VerdictLabel, vocab.RoundLabel)
	ruled := s.judges() && s.ruling().Strong
	return form || !spoken && !ruled
}

// appendedRole lets a section's content confirm or correct the voice of its
// heading. It is empty for a section that only speaks of a reply.
func (s *segment) appendedRole(speaker facts.Speaker) Role {
	v, title := s.ruling(), s.root.Label
	marked := s.hasResults()
	// "Status: approved" may be the proposal's own line, under its last heading.
	ownStatus := v.Answer == verdict.Yes && v.Topic == verdict.Terms && !v.Strong
	reports := marked || s.judges() && !ownStatus
	role := Role("")
	switch speaker.Voice {
	case facts.Respondent:
		role = RoleProposal
	case facts.Builder:
		if reports || len(s.rows()) > 0 && s.Has(title, vocab.Generator, vocab.Results) {
			role = RoleHandoff
		}
	case facts.Grader:
		const substance = 3 // nodes
		if reports || speaker.Signed && len(s.body()) >= substance {
			role = RoleGrade
		}
		ofTerms := !marked && v.Topic == verdict.Terms
		if reports && ofTerms && !speaker.Signed {
			role = RoleReview
		}
	case facts.Reviewer:
		// A "Negotiation" with no verdict may only say how one is to go.
		if s.judges() || s.Has(title, vocab.Reply, vocab.Evaluator, vocab.Grade) {
			role = RoleReview
		}
		if s.judgesCriteria() && v.Topic == verdict.Work && !s.Has(title, vocab.Review, vocab.Proposal) {
			role = RoleGrade
		}
	default:
		// Under a bare "Verdict", a yes may be the generator's own.
		unsigned := v.Answer == verdict.Yes && s.Is(naming.FirstClause(title), vocab.VerdictLabel)
		if speaker.Signed || s.judges() && !unsigned {
			role = s.reviewOrGrade()
		}
	}
	return role
}
