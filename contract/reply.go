package contract

import (
	"slices"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
)

// setVerdict gives a reply its verdict, and says so where it cannot.
func (s *segment) setVerdict(p *Part, v facts.Ruling) {
	review := p.Role == RoleReview
	yes, no := VerdictPass, VerdictFail
	if review {
		yes = VerdictAccept
		no = VerdictRevise
	}
	doubt := ""
	switch {
	case !v.Said():
	case v.Answer == verdict.No, v.Blocked && review:
		p.Verdict = no
		p.Conflict = v.Opposed
	case v.Answer == verdict.Partial && review:
		p.Verdict = no
		s.warn(v.Node, "this approval has conditions, so it counts as a request to revise")
	case v.Answer == verdict.Partial:
		doubt = "this verdict has conditions, so it is no PASS"
	case v.Opposed:
		doubt = "this contradicts the verdict or takes it back, so there is no clear yes"
	case v.Answer != verdict.Yes, v.Noted && review:
		doubt = "this verdict is neither a plain yes nor a no"
	default:
		p.Verdict = yes
	}
	if doubt != "" {
		p.Unclear = true
		s.warn(v.Node, doubt)
	}
}

// overrule turns a verdict into a no, because of something else that the reply says.
func (s *segment) overrule(p *Part, at *outline.Node, why string) {
	if p.Verdict == VerdictAccept || p.Verdict == VerdictPass {
		p.Conflict = true
		s.warn(at, why)
	}
	p.Unclear = false
	p.Verdict = VerdictFail
	if p.Role == RoleReview {
		p.Verdict = VerdictRevise
	}
}

// finishReply adds the scorecards and the prose. That leaves out the title and
// a bare verdict, which the part holds.
func (s *segment) finishReply(p *Part, shown shown) {
	rows := map[string]bool{}
	for _, row := range p.Criteria {
		rows[row.ID] = true
		rows[row.Text] = true
	}
	for _, score := range s.Scores(s.root) {
		shown.nodes[score.Node] = shown.nodes[score.Node] || !score.Node.Markup && score.Node.Kind == outline.Text
		// An object of scores often repeats the rows.
		if score.Node.Markup || !rows[score.Name] {
			p.Scores = append(p.Scores, Score{
				Name: score.Name, Value: score.Value, Threshold: score.Threshold,
				Mark: marks[score.Answer], Line: s.lineOf(score.Node),
			})
		}
	}
	shown.headings[s.root.Label] = true
	undisputed := p.Verdict != "" && !p.Conflict
	if at := s.ruling().Node; undisputed && at != nil && s.isBare(at) {
		shown.nodes[at] = at.Kind != outline.Section
		facts.Walk(s.root, func(place *facts.Place) bool {
			if place.Node == at || slices.Contains(place.Children, at) {
				shown.headings[place.Label] = true
			}
			return true
		})
	}
	p.Sections = s.sections(shown)
}

// isBare reports whether a verdict's node says no more than the verdict.
func (s *segment) isBare(n *outline.Node) bool {
	words := n.Value()
	if n.Kind == outline.Section {
		return s.Strangers(words) == 0
	}
	return len(n.Children) == 0 &&
		s.Is(words, vocab.Accept, vocab.Revise, vocab.Pass, vocab.Fail, vocab.Tick, vocab.Cross)
}
