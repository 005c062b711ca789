package contract

import (
	"slices"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/text"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// splitter cuts the appended replies out of a proposal. Whatever is not surely
// a reply stays in the terms, where a change is noticed.
type splitter struct {
	*segment
	// heads are the headings and bold lines, in order.
	heads []*outline.Node
}

func (s *segment) newSplitter() splitter {
	sp := splitter{segment: s}
	s.root.Each(func(n *outline.Node) bool {
		if n.Kind == outline.Section && n != s.root && n.Words != "" {
			sp.heads = append(sp.heads, n)
		}
		return n.IsTitledSection()
	})
	return sp
}

// span runs from one heading to another, or to the end.
func (s splitter) span(from, to int) text.Span {
	if to == len(s.heads) {
		return text.Span{Start: s.heads[from].Span.Start, End: s.root.Span.End}
	}
	return text.Span{Start: s.heads[from].Span.Start, End: s.heads[to].Span.Start}
}

// splitProposal parts a proposal into what each role says, in the order spoken.
func (s *segment) splitProposal() []*segment {
	sp := s.newSplitter()
	var (
		all, replies []*segment
		holes        []text.Span
	)
	start := 0
	closeWording := func(end int) {
		all = slices.Concat(all, s.wording(text.Span{Start: start, End: end}, holes), replies)
		start = end
		holes = nil
		replies = nil
	}
	for i := 0; i < len(sp.heads); i++ {
		if i == 0 && !sp.followsCriteria() {
			continue
		}
		reply, end := sp.replyAt(i, len(replies) > 0)
		if reply != nil {
			replies = append(replies, reply)
		}
		switch {
		case end > i:
			holes = append(holes, sp.span(i, end))
			i = end - 1
		case len(replies) > 0 && sp.restates(i):
			closeWording(sp.heads[i].Span.Start)
		}
	}
	closeWording(s.root.Span.End)
	return all
}

// followsCriteria reports whether items stand above the first heading, which is then no title.
func (s splitter) followsCriteria() bool {
	before := s.root.Within(text.Span{End: s.heads[0].Span.Start})
	return slices.ContainsFunc(before, func(n *outline.Node) bool { return n.Kind == outline.Item })
}

// wording returns the proposal within a span, and the review that any remarks inside it make.
func (s *segment) wording(span text.Span, holes []text.Span) []*segment {
	root := s.root
	if span.Start > 0 {
		root = s.cut(span).root
	} else if span.End < root.Span.End {
		root = &outline.Node{Kind: outline.Section, Label: root.Label, Span: span, Children: root.Within(span)}
	}
	gone := map[*outline.Node]bool{}
	root.Each(func(n *outline.Node) bool {
		if n != root && text.AnyHolds(holes, n.Span.Start) {
			gone[n] = true
		}
		return len(holes) > 0 && !gone[n]
	})
	root = root.Without(gone)
	remarks := s.findRemarks(root)
	for _, r := range remarks {
		gone[r.node] = true
		holes = append(holes, r.node.Span)
	}
	slices.SortFunc(holes, func(a, b text.Span) int { return a.Start - b.Start })

	wording := *s
	if root = root.Without(gone); root != s.root {
		wording = *s.newSegment(root, s)
	}
	wording.role = RoleProposal
	wording.holes = holes
	wording.responds = span.Start > 0 || s.parseTitle(root.Label).Sign == naming.Response
	if len(remarks) == 0 {
		return []*segment{&wording}
	}
	review := s.around(nil, text.Span{Start: remarks[0].node.Span.Start, End: remarks[len(remarks)-1].node.Span.End})
	review.role = RoleReview
	review.remarks = remarks
	return []*segment{&wording, review}
}

// restates reports whether a heading after a reply opens the contract afresh.
func (s splitter) restates(i int) bool {
	head := s.heads[i]
	if !head.IsHeading() || !head.Says.Has(vocab.Criteria, vocab.Proposal) || head.Says.Has(vocab.MustNot) {
		return false
	}
	lists := func(span text.Span) bool { return facts.BestRank(s.cut(span).lists()) >= facts.Likely }
	return lists(head.Span) && lists(text.Span{End: min(head.Span.Start, firstScreens)})
}

// firstScreens bounds the search for a contract's first wording.
const firstScreens = 256 << 10

// replyAt reads the reply under a heading, and returns the first heading after
// it. An empty place kept for a reply has an end, but gives no segment.
func (s splitter) replyAt(i int, replied bool) (*segment, int) {
	head := s.heads[i]
	speaker := s.SpeakerOf(head.Label)
	unprompted := speaker.Voice == facts.Respondent && !replied
	doubtful := !speaker.Signed && (!head.IsHeading() || unprompted)
	if speaker.Voice == facts.NoVoice || doubtful {
		return nil, i
	}
	end := s.replyEnd(i, speaker.Voice)
	reply := s.cut(s.span(i, end))
	if reply.isPlaceholder() {
		if s.Strangers(head.Label) > 0 {
			return nil, i
		}
		return nil, end
	}
	// A section in the contract's own numbering is terms, whatever results it expects.
	numbered := outline.LeadingID(s.Vocabulary, head.Label).Name != ""
	if numbered && !speaker.Signed && !reply.judges() {
		return nil, i
	}
	reply.role = reply.appendedRole(speaker)
	reply.responds = speaker.Voice == facts.Respondent
	if speaker.Voice == facts.Reviewer && reply.mayBeForEvaluator() {
		// It stays in the terms, so that ticking its boxes lapses nothing.
		reply.role = RoleReview
		if !reply.hasAnyTick() && reply.ruling().Answer != verdict.No {
			reply = nil
		}
		return reply, i
	}
	if reply.role == "" {
		return nil, i
	}
	return reply, end
}

// replyWords may head a part of a reply that stands as high as the reply's own heading.
var replyWords = vocab.Of(
	vocab.VerdictLabel, vocab.StatusLabel, vocab.Issues, vocab.MustFix, vocab.Reply, vocab.Results, vocab.Addition,
	vocab.AuthorLabel, vocab.Accept, vocab.Revise, vocab.Suggest, vocab.Summary,
)

// replyEnd finds the next speaker, or a heading as high as the reply's own that
// has none of a reply's words.
func (s splitter) replyEnd(i int, voice facts.Voice) int {
	head := s.heads[i]
	closing := s.closingVerdict(i)
	own, _ := naming.RoundIn(head.Label)
	for k := i + 1; k < len(s.heads); k++ {
		next := s.heads[k]
		if !next.IsHeading() {
			continue
		}
		speaker := s.SpeakerOf(next.Label)
		round, _ := naming.RoundIn(next.Label)
		answers := (speaker.Voice == facts.Respondent) != (voice == facts.Respondent)
		newTurn := answers || round.Number > own.Number && speaker.Voice == voice
		ofReview := head.Says.Has(vocab.Reply, vocab.Review) || next.Says.Has(vocab.VerdictLabel)
		belongs := speaker.Voice == facts.AnyJudge && ofReview
		higher := next.Level < head.Level && head.IsHeading()
		replies := next.Says.Has(vocab.Results, vocab.Reply, vocab.Addition)
		restates := next.Says.Has(vocab.Criteria, vocab.Proposal) && !replies
		switch {
		case speaker.Signed && (next.Level <= head.Level || newTurn):
			return k
		case next.Level > head.Level, k <= closing:
		case speaker.Voice != facts.NoVoice && !belongs, higher, restates:
			return k
		case !next.Says.Meets(replyWords), next.Says.Has(vocab.For), voice == facts.Respondent:
			return k
		}
	}
	return len(s.heads)
}

// closingVerdict finds the "Verdict" heading of a reply whose own headings are
// as high as its title, or returns 0.
func (s splitter) closingVerdict(i int) int {
	const mostHeadings = 40
	for k := i + 1; k < min(len(s.heads), i+mostHeadings); k++ {
		next := s.heads[k]
		ruled := facts.FieldOf(s.heads[k-1].Children, vocab.VerdictLabel, vocab.StateLabel) != nil
		if ruled || next.Level < s.heads[i].Level {
			return 0
		}
		if s.Is(naming.FirstClause(next.Label), vocab.VerdictLabel) {
			return k
		}
		ofTerms := next.Is.Has(vocab.Criteria, vocab.Likely, vocab.Scope, vocab.Forbidden)
		if next.Level == s.heads[i].Level && (ofTerms || s.SpeakerOf(next.Label).Voice != facts.NoVoice) {
			return 0
		}
	}
	return 0
}
