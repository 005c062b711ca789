package facts

import (
	"slices"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
)

// Ruling is a reply's verdict on the whole.
type Ruling struct {
	verdict.Judgement
	// Node is where it stands, or where the doubt about it arises.
	Node *outline.Node
	// Strong is set under a label made for verdicts, as "status" is not.
	Strong bool
	// Guess is set for a verdict that is not understood.
	Guess bool
	// Opposed is set when the reply also says the opposite, or takes its yes back.
	Opposed bool
}

// Firm reports whether the reply surely gives a verdict.
func (v Ruling) Firm() bool {
	weighty := v.Strong || !v.Slight && v.Answer != verdict.Skipped
	return v.Said() && !v.Guess && weighty
}

// Ruling settles the verdicts of a reply's latest look at the work. A yes
// stands only if nothing else in that look says otherwise.
func (r Reader) Ruling(root *outline.Node) Ruling {
	all := counted(r.statements(root))
	if len(all) == 0 {
		return Ruling{}
	}
	// Beside a plain yes, a sentence that repeats it in other words takes nothing away from a PASS.
	plain := slices.ContainsFunc(all, func(s statement) bool { return s.Answer == verdict.Yes && !s.Slight })
	retold := plain && slices.ContainsFunc(all, func(s statement) bool { return s.Unfamiliar })
	if retold {
		all = slices.DeleteFunc(all, func(s statement) bool { return s.Unfamiliar })
	}
	// Of the strongest, the last is the verdict.
	last := all[0]
	worst := all[0]
	for _, s := range all {
		if s.strong || !last.strong {
			last = s
		}
		if s.Answer > worst.Answer {
			worst = s
		}
	}
	v := Ruling{Judgement: last.Judgement, Node: last.node, Strong: last.strong, Guess: last.guess}
	if r.saysItReviewsTerms(root) {
		v.Topic = verdict.Terms
	}
	switch {
	case v.Answer != verdict.Yes:
		saysYes := slices.ContainsFunc(all, func(s statement) bool { return s.Answer == verdict.Yes })
		v.Opposed = v.Answer == verdict.No && saysYes
	// A plain yes that closes the reply settles an earlier aside, though not for an approval.
	case worst.InBrackets && worst.node.Span.Start < last.node.Span.Start:
		v.Noted = true
	case worst.Answer != verdict.Yes:
		v.oppose(worst.node)
	default:
		v.Noted = retold || !slices.ContainsFunc(all, func(s statement) bool { return !s.Noted })
		if retraction := r.retraction(root, last.node); retraction != nil {
			v.oppose(retraction)
		}
	}
	return v
}

// saysItReviewsTerms spots a field such as "reviewType: contract", under which a PASS is of the terms.
func (r Reader) saysItReviewsTerms(root *outline.Node) bool {
	found := false
	root.Each(func(n *outline.Node) bool {
		namesKind := n.IsField() && n.Says.Has(vocab.Reply)
		found = found || namesKind && r.Is(n.Value(), vocab.Proposal)
		return !found
	})
	return found
}

func (v *Ruling) oppose(at *outline.Node) {
	v.Answer = verdict.Unclear
	v.Node = at
	v.Opposed = true
}

// counted keeps the statements that speak of the whole, in the latest look that has a verdict.
func counted(all []statement) []statement {
	where := func(all []statement, keep func(statement) bool) []statement {
		return slices.DeleteFunc(slices.Clone(all), func(s statement) bool { return !keep(s) })
	}
	whole := where(all, func(s statement) bool { return s.whole })
	if only := where(all, func(s statement) bool { return s.strong && !s.guess }); len(only) == 1 && !only[0].whole {
		whole = append(whole, only...)
	}
	understood := where(whole, func(s statement) bool { return !s.guess })
	if len(understood) == 0 {
		return whole
	}
	latest := understood[len(understood)-1].look
	strong := slices.ContainsFunc(understood, func(s statement) bool { return s.strong && s.look == latest })
	return where(whole, func(s statement) bool {
		// Beside a real verdict, prose under "Overall" and a tick under "Status" are none.
		stated := s.strong && s.node.IsField() && s.node.Is.Has(vocab.StateLabel)
		prose := s.guess && !stated
		tick := s.Slight && !s.strong && strong
		return s.look >= latest && !prose && !tick
	})
}

// retraction finds the prose after a yes that takes it back, or nil.
func (r Reader) retraction(root, yes *outline.Node) *outline.Node {
	var found *outline.Node
	var visit func(n *outline.Node, afterword bool)
	visit = func(n *outline.Node, afterword bool) {
		if n.Kind == outline.Code || n.Kind == outline.Section && n.Says.Has(vocab.Earlier) {
			return
		}
		afterword = afterword || n.Is.Has(vocab.Afterword)
		if n.Span.Start > yes.Span.Start || n.Keyed {
			refuses := afterword && (r.Contradicts(n.Words) || r.Has(n.Words, vocab.Revise, vocab.Retraction))
			if found == nil && (refuses || r.Retracts(n.Words)) {
				found = n
			}
		}
		for _, child := range n.Children {
			visit(child, afterword)
		}
	}
	visit(root, false)
	return found
}

// Reversals finds the prose outside a grade's rows that fails one of them after
// all, as "On a second run, C3 FAIL" does. It gives the node for each id.
func (r Reader) Reversals(root *outline.Node, rows []Entry) map[string]*outline.Node {
	reversed := map[string]*outline.Node{}
	end := rows[len(rows)-1].Span.End
	root.Each(func(n *outline.Node) bool {
		quotes := n.Kind == outline.Code || n.Says.Has(vocab.Earlier) && n != root
		if n.Span.End < end || quotes {
			return false
		}
		if n.Span.Start < end || !r.Contradicts(n.Words) {
			return true
		}
		for _, sentence := range verdict.Sentences(n.Text()) {
			if ids := r.Cited(sentence); len(ids) > 0 && r.Contradicts(sentence) {
				reversed[ids[0]] = n
			}
		}
		return true
	})
	return reversed
}
