package markdown

import (
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// headingRole returns the role whose words are all that a heading says, and
// whether it names the speaker too.
func (r *reader) headingRole(title string) (role part.Role, attributed bool) {
	s, known := r.speakers[title]
	if !known {
		s.role, s.attributed = r.speakerOf(title)
		r.speakers[title] = s
	}
	return s.role, s.attributed
}

type speaker struct {
	role       part.Role
	attributed bool
}

func (r *reader) speakerOf(title string) (role part.Role, attributed bool) {
	title = clip(withoutDates(title))
	all := r.words.All(title)
	words := firstClause(withoutAsides(title))
	known := vocab.Of(vocab.Evaluator, vocab.Generator, vocab.Reply, vocab.Review, vocab.Grade, vocab.Handoff, vocab.Response,
		vocab.Remark, vocab.Results, vocab.Report, vocab.RoundLabel, vocab.Recheck, vocab.VerdictLabel, vocab.StatusLabel,
		vocab.Filler, vocab.Neutral, vocab.Work, vocab.Accept, vocab.Revise, vocab.Summary, vocab.Notes)
	if others := r.words.Besides(words, known); others > 1 || others > 0 && !r.words.Has(words, vocab.Review, vocab.Handoff) {
		return "", false
	}
	c := r.words.All(words)
	if roleIn(c) == "" && !c.Has(vocab.Response, vocab.Evaluator, vocab.Generator) {
		// "Round 2: Evaluator review"
		if words = withoutAsides(title); !c.Has(vocab.RoundLabel, vocab.Work) || r.words.Besides(words, known) > 0 {
			return "", false
		}
		c = all
	}
	speaks := c.Has(vocab.Reply, vocab.Review, vocab.Response, vocab.VerdictLabel, vocab.Remark, vocab.RoundLabel)
	switch {
	case c.Has(vocab.Criteria, vocab.Likely, vocab.Scorecard, vocab.Earlier, vocab.Instructions, vocab.For, vocab.Possible) && !c.Has(vocab.Handoff, vocab.Results), c.Has(vocab.For, vocab.Earlier, vocab.Scorecard):
		return "", false
	case c.Has(vocab.Handoff), c.Has(vocab.Generator) && c.Has(vocab.Results, vocab.Report):
		return part.RoleHandoff, false
	case c.Has(vocab.Response) && !r.words.Lead(words, vocab.Evaluator).Found() && !c.Has(vocab.Proposal, vocab.Criteria), c.Has(vocab.Generator) && speaks:
		return roleResponse, all.Has(vocab.Generator, vocab.Reply)
	case c.Has(vocab.Review), c.Has(vocab.Evaluator) && speaks && !c.Has(vocab.Grade):
		return part.RoleReview, true
	case c.Has(vocab.Grade), c.Has(vocab.Evaluator) && c.Has(vocab.Results, vocab.Report):
		return part.RoleGrade, c.Has(vocab.Results, vocab.Report) || r.words.Has(words, vocab.StatusLabel, vocab.Report) || strings.HasSuffix(strings.ToLower(strings.TrimSpace(words)), "results")
	case c.Has(vocab.Reply), c.Has(vocab.Evaluator), r.words.Is(words, vocab.VerdictLabel) && !r.words.Is(words, vocab.StateLabel):
		return roleReply, all.Has(vocab.Evaluator, vocab.RoundLabel) && c.Has(vocab.Reply)
	}
	return "", false
}

// judges reports whether a segment gives a verdict that is filled in.
func (r *reader) judges(seg *segment) bool {
	v := r.verdict(seg)
	return v.Answer == vocab.Yes || v.Answer == vocab.No || v.Mark == part.MarkPartial
}

// mayBeForEvaluator spots a form of boxes, or "Evaluator notes" that may be
// notes to the evaluator.
func (r *reader) mayBeForEvaluator(seg *segment) bool {
	form := len(seg.blocks) > 1 && !slices.ContainsFunc(seg.blocks[1:], func(b *block) bool { return !b.boxed() && b.kind != rule })
	spoken := r.words.Has(seg.title, vocab.Review, vocab.Reply, vocab.Response, vocab.VerdictLabel, vocab.RoundLabel)
	return form || !spoken && (!r.judges(seg) || !r.verdict(seg).strong)
}

// appendedRole lets a section's content confirm or correct the role of its
// heading. It is empty for a section that only speaks of a reply.
func (r *reader) appendedRole(seg *segment, attributed bool) part.Role {
	verdict, rows := r.verdict(seg), r.resultLists(seg)
	marked := len(rows) > 0 && rows[0].worded(r)
	// "Status: approved" may be the proposal's own line, under its last heading.
	ownStatus := verdict.Answer == vocab.Yes && verdict.Role == part.RoleReview && !verdict.strong
	reports := marked || r.judges(seg) && !ownStatus
	switch seg.role {
	case roleResponse:
		return part.RoleProposal
	case part.RoleHandoff:
		if reports || len(rows) > 0 && r.words.Has(seg.title, vocab.Generator, vocab.Results) {
			return part.RoleHandoff
		}
	case part.RoleGrade:
		if reports && !marked && verdict.Role == part.RoleReview {
			return part.RoleReview
		}
		if reports || attributed && len(seg.blocks) >= 4 {
			return part.RoleGrade
		}
	case part.RoleReview:
		if marked && verdict.Role == part.RoleGrade && rows[0].rank >= rankSure && !r.words.Has(seg.title, vocab.Review, vocab.Proposal) {
			return part.RoleGrade
		}
		// A "Negotiation" with no verdict may only say how one is to go.
		if r.judges(seg) || r.words.Has(seg.title, vocab.Reply, vocab.Evaluator, vocab.Grade) {
			return part.RoleReview
		}
	default:
		// Under a bare "Verdict", a yes may be the generator's own.
		unsigned := verdict.Answer == vocab.Yes && !r.words.Has(seg.title, vocab.Evaluator) && r.isVerdictLabel(firstClause(seg.title)).strong
		if attributed || r.judges(seg) && !unsigned {
			return r.reviewOrGrade(seg)
		}
	}
	return ""
}
