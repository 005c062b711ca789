package contract

import (
	"parley/contract/internal/facts"
)

func (s *segment) review() Part {
	if len(s.remarks) > 0 {
		return s.inlineReview()
	}
	p := s.begin(RoleReview)
	s.setVerdict(&p, s.ruling())
	points := s.Points(s.root)
	s.addPoints(&p, points)
	shown := newShown()
	for _, point := range points {
		shown.nodes[point.Node] = true
	}
	s.finishReply(&p, shown)
	return p
}

// addPoints weighs the points against the verdict. Under an accept, an issue
// that does not say it blocks is a suggestion. Under a revise, a bare remark
// about a criterion is an objection.
func (s *segment) addPoints(p *Part, points []facts.Point) {
	accepts := p.Verdict == VerdictAccept
	for _, point := range points {
		if point.Stance == facts.Blocks {
			s.overrule(p, point.Node,
				"this objection stands under an accept, so the review counts as a request to revise")
		}
	}
	for _, point := range points {
		var mark Mark
		switch stance := point.Stance; {
		case stance == facts.Agrees:
			mark = MarkOK
		case stance == facts.Blocks:
			mark = MarkObject
		case stance == facts.Requires, stance == facts.Proposes && !accepts:
			mark = MarkNew
		case accepts:
		case stance == facts.Objects, stance == facts.Doubts && p.Verdict == VerdictRevise:
			mark = MarkObject
		}
		// A sentence stays in its paragraph, and is a point only if it objects.
		if point.Node != nil || mark != "" {
			p.Criteria = append(p.Criteria, s.criterion(point.Reading, mark))
		}
	}
}
