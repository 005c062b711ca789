package markdown

import (
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// remark is something that the evaluator wrote into a proposal.
type remark struct {
	block *block
	words string
	// about is the item that it stands in or under, if any.
	about *block
}

// setRemarksAside takes the evaluator's lines out of a proposal's terms.
func (r *reader) setRemarksAside(blocks []*block) []remark {
	var remarks []remark
	var visit func(blocks []*block, parent *block)
	visit = func(blocks []*block, parent *block) {
		about := parent
		for _, b := range blocks {
			if words, ok := r.remarkIn(b); ok && !b.aside {
				if b.aside = true; b.kind == prose && about != nil && parent == nil && !r.adjacent(about.span, b.span) {
					about = nil
				}
				remarks = append(remarks, remark{b, words, about})
				continue
			}
			if parent == nil {
				about = nil
				if b.kind == item {
					about = b
				}
			}
			visit(b.children, about)
		}
	}
	visit(blocks, nil)
	return remarks
}

// remarkIn reads a line labelled as the evaluator's. A plain "Evaluator: …" may
// name a model or give it orders, so it must be quoted or hold a verdict.
func (r *reader) remarkIn(b *block) (string, bool) {
	f, words := b.field, ""
	quoted := b.kind == quote || b.kind == comment
	switch {
	case quoted:
		inner := strings.TrimSuffix(strings.TrimPrefix(r.at(b.span), "<!--"), "-->")
		start := b.span.Start + strings.Index(r.at(b.span), inner) + len(inner) - len(strings.TrimLeft(inner, "> \n"))
		f = r.fieldOf(between(start, b.span.End))
		words = plain(strings.ReplaceAll(strings.TrimSuffix(r.at(f.value), "-->"), "\n>", "\n"))
	case b.kind == prose && r.isSignedVerdict(plain(clip(r.at(b.text)))):
		return plain(r.at(b.text)), true
	case f.label == "" || len(b.children) > 0 || b.kind == frontKey:
		return "", false
	}
	if f.label == "" || !r.words.Has(f.label, vocab.Evaluator) {
		return "", false
	}
	if !quoted {
		words = r.value(b)
	}
	c := r.words.All(f.label)
	if words == "" || r.words.Strangers(f.label) > 0 || c.Has(vocab.For, vocab.Generator, vocab.Earlier, vocab.CheckLabel, vocab.Instructions, vocab.Possible, vocab.Likely, vocab.Criteria) {
		return "", false
	}
	j := r.words.Verdict(clip(words))
	judged := j.Answer != vocab.Unsaid && j.Mark != part.MarkSkipped && j.Mark != "" && setOff(words, j.End) || r.ownMark(words).said
	speaks := c.Has(vocab.Reply, vocab.Response, vocab.VerdictLabel, vocab.Remark)
	if !judged && (b.kind == item && b.depth == 0 || r.words.Lead(words, vocab.Evaluator).Found() && len(words) < 40) {
		return "", false
	}
	return words, judged || speaks && j.Mark != part.MarkSkipped || quoted && b.depth > 0 || quoted && strings.Count(words, " ") > 3
}

// isSignedVerdict spots a line that is only "APPROVED by the evaluator".
func (r *reader) isSignedVerdict(words string) bool {
	j := r.words.Verdict(words)
	rest := withoutDates(words[j.End:])
	return j.Role == part.RoleReview && r.words.Has(rest, vocab.Evaluator) && r.words.Besides(rest, vocab.Of(vocab.Evaluator, vocab.Neutral, vocab.Filler)) == 0
}

// inlineReview gathers a proposal's remarks as one review.
func (r *reader) inlineReview(seg *segment) part.Part {
	p := r.begin(seg, part.RoleReview)
	p.Span = between(seg.remarks[0].block.span.Start, seg.remarks[len(seg.remarks)-1].block.span.End)
	p.Line = r.lines.Line(p.Span.Start)
	var (
		points     []point
		statements []statement
	)
	for _, remark := range seg.remarks {
		b, j := remark.block, r.words.Verdict(clip(remark.words))
		if remark.about == nil || b.depth == 0 && j.Role == part.RoleReview && b.kind != quote {
			if j.Answer != vocab.Unsaid && !j.Slight && setOff(remark.words, j.End) || j.Mark == part.MarkPartial {
				statements = append(statements, statement{ruling: ruling{Judgement: j, at: b.span.Start, firm: true}, whole: true, rechecks: len(statements)})
			}
			p.Sections = append(p.Sections, part.Section{Text: r.source(b.span), Line: r.lines.Line(b.span.Start), Hidden: b.kind == comment})
			continue
		}
		e := r.itemEntry(remark.about)
		pt := point{Criterion: part.Criterion{ID: e.id.name, Text: r.plainIn(e, r.wording(e)), Note: remark.words, Mark: part.MarkObject, Line: r.lines.Line(b.span.Start), Span: b.span, TextSpan: b.span}}
		if own := r.ownMark(remark.words); own.said {
			pt.Mark, pt.Note, pt.blocking = own.mark, own.rest, own.mark == part.MarkObject
		} else if j.Answer == vocab.Yes && setOff(remark.words, j.End) {
			pt.Mark = part.MarkOK
		}
		points = append(points, pt)
	}
	verdict := settle(statements)
	seg.verdict = &verdict
	r.rule(&p, seg)
	r.addPoints(&p, points)
	return p
}
