package contract

import (
	"slices"
	"strings"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/text"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// splitLog parts a file that holds the replies of several rounds or sprints,
// and puts them in the order spoken.
func (s source) splitLog(whole *segment, role Role) []*segment {
	whole.role = role
	entries := whole.logByHeadings()
	if !s.isMarkdown() {
		entries = whole.logByRecords()
	}
	if len(entries) < 2 {
		return []*segment{whole}
	}
	first, last := entries[0].identity(), entries[len(entries)-1].identity()
	if s.isMarkdown() {
		partBySprint(entries)
	}
	if isNewestFirst(first, last) {
		slices.Reverse(entries)
	}
	return entries
}

// partBySprint gives each reply to the sprint in its title, if they are about several.
func partBySprint(replies []*segment) {
	if len(replies) < 2 {
		return
	}
	last := replies[len(replies)-1].identity().Number
	if last == "" || last == replies[0].identity().Number {
		return
	}
	for _, reply := range replies {
		reply.unit = naming.Number(reply.root.Label)
	}
}

// logByRecords finds the objects of a list that each judge a sprint, a task or a round.
func (s *segment) logByRecords() []*segment {
	if s.ruling().Firm() {
		return nil
	}
	entries := s.findUnits(s.root, "task", func(record *segment) bool {
		return record.judgesCriteria() || record.ruling().Firm() && record.identity().Number != ""
	})
	for _, entry := range entries {
		entry.role = s.role
		if stated := entry.identity(); stated.Round > 0 && stated.Number == "" {
			entry.unit = ""
		}
	}
	return entries
}

// logByHeadings cuts before each heading that has a verdict of its own, once the
// text before it has had one.
func (s *segment) logByHeadings() []*segment {
	cuts := s.logHeadings()
	var entries []*segment
	start := 0
	for k := range cuts {
		end := s.root.Span.End
		if k+1 < len(cuts) {
			end = cuts[k+1]
		}
		entry := s.cut(text.Span{Start: cuts[k], End: end})
		speaker := s.SpeakerOf(entry.root.Label)
		entry.role = s.role
		switch {
		case speaker.Voice == facts.Respondent && speaker.Signed && len(entries) > 0:
			entry.role = RoleProposal
			entry.responds = true
		case entry.ruling().Said() && !entry.ruling().Guess, len(entries) > 0 && speaker.Voice != facts.NoVoice:
		case len(entries) > 0:
			entries[len(entries)-1].widen(start, end)
			continue
		default:
			continue
		}
		start = cuts[k]
		if len(entries) == 0 {
			start = 0
			entry.widen(start, end)
		}
		entries = append(entries, entry)
	}
	return entries
}

// widen lets an entry show more text, and keep its own title and verdict.
func (s *segment) widen(start, end int) {
	wider := s.file.cut(text.Span{Start: start, End: end})
	wider.root.Label = s.root.Label
	s.root = wider.root
	s.results = wider.results
	own := s.header
	s.header = func() []*outline.Node { return slices.Concat(wider.header(), own()) }
}

// logHeadings returns where the file may be cut: at its start, and at each
// heading of one level that opens a round, a sprint or a date.
func (s *segment) logHeadings() []int {
	const deepest, most = 3, 500
	cuts, level := []int{0}, deepest
	underOneTitle := len(s.root.Children) > 0 && s.root.Children[len(s.root.Children)-1].Wraps
	oneSprint := underOneTitle && naming.Number(s.root.Label) != ""
	facts.Walk(s.root, func(p *facts.Place) bool {
		if p.Top() {
			return true
		}
		highEnough := p.IsHeading() && p.Level <= level
		if highEnough && len(cuts) < most && s.opensLogEntry(p.Node, oneSprint) {
			cuts = append(cuts, p.Span.Start)
			level = p.Level
		}
		return false
	})
	if len(cuts) == 1 {
		return nil
	}
	return cuts
}

func (s *segment) opensLogEntry(head *outline.Node, oneSprint bool) bool {
	other := head.Says.Has(vocab.Earlier, vocab.Issues, vocab.Aside, vocab.Scorecard, vocab.Criteria, vocab.Likely,
		vocab.Scope, vocab.Object, vocab.Resolved, vocab.Summary)
	if other && head.Level > 1 {
		return false
	}
	voice := s.SpeakerOf(head.Label).Voice
	speaks := voice != facts.NoVoice
	round, hasRound := naming.RoundIn(head.Label)
	undated := vocab.WithoutDates(head.Label)
	switch {
	case hasRound && (round.Start == 0 || speaks):
		return true
	case undated != head.Label && strings.IndexAny(undated+" ", " ") == 0: // it opens with a date
		return true
	case speaks && (head.Level == 1 || voice == facts.Respondent):
		return true
	case head.Says.Has(vocab.Recheck) && s.Strangers(naming.FirstClause(head.Label)) == 0:
		return true
	}
	return !oneSprint && s.Lead(head.Label, vocab.Sprint).Found() && naming.Number(head.Label) != ""
}

func isNewestFirst(first, last Part) bool {
	if first.Number != last.Number {
		a := facts.Figure(strings.TrimPrefix(first.Number, "sprint-"))
		b := facts.Figure(strings.TrimPrefix(last.Number, "sprint-"))
		return a != nil && b != nil && *a > *b
	}
	if first.Round != last.Round && last.Round > 0 {
		return first.Round > last.Round
	}
	latest := vocab.DateIn(last.Title)
	return !latest.IsZero() && vocab.DateIn(first.Title).After(latest)
}
