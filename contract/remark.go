package contract

import (
	"strings"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
)

// remark is something that the evaluator wrote into a proposal.
type remark struct {
	node  *outline.Node
	words string
	// about is the item that it stands in or under, or nil.
	about *outline.Node
}

// findRemarks finds the evaluator's lines in a proposal, which are no part of its terms.
func (s source) findRemarks(root *outline.Node) []remark {
	var remarks []remark
	var visit func(parent, item *outline.Node)
	visit = func(parent, item *outline.Node) {
		about := item
		for _, n := range parent.Children {
			words, isRemark := s.remarkIn(n, item != nil)
			ownParagraph := item == nil && n.Kind == outline.Text && n.Loose
			switch {
			case isRemark && ownParagraph:
				about = nil
			case isRemark, item != nil:
			case n.Kind == outline.Item:
				about = n
			default:
				about = nil
			}
			if isRemark {
				remarks = append(remarks, remark{n, words, about})
			} else if n.Markup && (n.Kind == outline.Section || n.Kind == outline.Item) {
				visit(n, about)
			}
		}
	}
	visit(root, nil)
	return remarks
}

// remarkIn reads a line labelled as the evaluator's. A plain "Evaluator: …" may
// name a model or give it orders, so it must be quoted or hold a verdict.
func (s source) remarkIn(n *outline.Node, nested bool) (string, bool) {
	field := n
	quoted := (n.Kind == outline.Quote || n.Kind == outline.Comment) && len(n.Children) > 0
	switch {
	case n.Stamp, n.Keyed, n.Kind == outline.Section:
		return "", false
	case quoted:
		field = n.Children[0]
	case n.Kind == outline.Text && s.isSignedVerdict(n):
		return n.Text(), true
	case len(n.Children) > 0:
		return "", false
	}
	addressed := field.Says.Has(vocab.For, vocab.Generator, vocab.Earlier, vocab.CheckLabel,
		vocab.Possible, vocab.Likely, vocab.Criteria)
	if !field.Says.Has(vocab.Evaluator) || addressed || s.Strangers(field.Label) > 0 {
		return "", false
	}
	words := field.Value()
	for _, line := range n.Children[min(1, len(n.Children)):] {
		words += " " + line.Text()
	}
	j := s.Verdict(words)
	_, _, stated := s.OwnStance(words)
	filled := j.Answer != verdict.Skipped && j.Answer != verdict.Unclear
	judges := j.Said() && filled && verdict.SetOff(words, j.End)
	if stated || judges {
		return words, true
	}
	const shortest = 4 // words
	names := s.Lead(words, vocab.Evaluator).Found() && len(words) < 40
	ownItem := n.Kind == outline.Item && !nested
	if words == "" || names || ownItem {
		return "", false
	}
	labelled := field.Says.Has(vocab.Reply, vocab.Response, vocab.VerdictLabel, vocab.Remark)
	speaks := labelled && j.Answer != verdict.Skipped
	quotedRemark := quoted && (nested || strings.Count(words, " ") >= shortest)
	return words, speaks || quotedRemark
}

// isSignedVerdict spots a line that is only "APPROVED by the evaluator".
func (s source) isSignedVerdict(n *outline.Node) bool {
	if len(n.Words) > 120 {
		return false
	}
	j := s.Opening(n.Words, 0)
	rest := vocab.WithoutDates(n.Words[j.End:])
	signature := vocab.Of(vocab.Evaluator, vocab.Neutral, vocab.Filler)
	signed := s.Has(rest, vocab.Evaluator) && s.Besides(rest, signature) == 0
	return j.Topic == verdict.Terms && signed
}

// inlineReview gathers a proposal's remarks as one review. The last verdict among them stands.
func (s *segment) inlineReview() Part {
	p := s.begin(RoleReview)
	var (
		points []facts.Point
		ruling facts.Ruling
	)
	for _, r := range s.remarks {
		j := s.Verdict(r.words)
		if s.isSignedVerdict(r.node) {
			j = s.Opening(r.words, 0)
		}
		if r.about != nil && (j.Topic != verdict.Terms || r.node.Kind != outline.Text) {
			points = append(points, s.remarkPoint(r, j))
			continue
		}
		if j.Said() && !j.Slight {
			ruling = facts.Ruling{Judgement: j, Node: r.node}
		}
		hidden := r.node.Kind == outline.Comment
		p.Sections = append(p.Sections, Section{Text: s.written(r.node.Span), Line: s.lineOf(r.node), Hidden: hidden})
	}
	s.setVerdict(&p, ruling)
	s.addPoints(&p, points)
	return p
}

func (s *segment) remarkPoint(r remark, j verdict.Judgement) facts.Point {
	holder := &outline.Node{Children: []*outline.Node{r.about}}
	point := facts.Point{Reading: facts.Reading{Note: r.words, Span: r.node.Span}, Stance: facts.Objects, Node: r.node}
	for _, e := range s.Entries(&facts.Place{Node: holder}) {
		about := s.Criterion(e)
		point.ID = about.ID
		point.Text = about.Text
	}
	if stance, rest, stated := s.OwnStance(r.words); stated {
		point.Stance = stance
		point.Note = rest
	} else if j.Answer == verdict.Yes && !j.Noted {
		point.Stance = facts.Agrees
	}
	return point
}
