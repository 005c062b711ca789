package markdown

import (
	"path"
	"slices"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// replyRole tells a review from a grade, and either from an ordinary document.
func (r *reader) replyRole(h hint, all []hint, whole *segment) part.Role {
	verdict, rows := r.verdict(whole), r.resultLists(whole)
	switch {
	case (h.source != byTitle || !h.sure || !r.words.Has(whole.title, vocab.Reply, vocab.Grade, vocab.Evaluator)) && r.onlyProposes(whole):
		return ""
	case h.role == part.RoleReview && (h.sure || verdict.Answer != vocab.Unsaid && r.aboutWork(whole)):
		return h.role
	case r.authoredBy(whole, vocab.Generator) && (len(rows) > 0 || h.sure), r.isOwnReport(all, whole):
		return part.RoleHandoff
	case !r.isReply(h, whole):
		return ""
	case h.role == part.RoleGrade || slices.ContainsFunc(all, func(o hint) bool { return o.role == part.RoleGrade && o.sure }):
		return part.RoleGrade
	}
	return r.reviewOrGrade(whole)
}

// onlyProposes spots a contract that calls itself agreed, or whose feature happens
// to be called "review".
func (r *reader) onlyProposes(whole *segment) bool {
	lists, rows, verdict := r.candidates(whole), r.resultLists(whole), r.verdict(whole)
	ruled := verdict.firm && (verdict.strong || verdict.Answer != vocab.Yes || verdict.Role == part.RoleGrade)
	return len(lists) > 0 && lists[0].rank >= rankSure && !ruled && (len(rows) == 0 || rows[0].entries[0].form == checkbox)
}

// isReply asks more of the content, the less sure the hint is.
func (r *reader) isReply(h hint, whole *segment) bool {
	verdict, rows := r.verdict(whole), r.resultLists(whole)
	worded, onCriteria := len(rows) > 0 && rows[0].worded(r), len(rows) > 0 && rows[0].rank >= rankSure
	grade, ownWords := h.role == part.RoleGrade, h.source != byFolder
	evaluator := r.words.Has(whole.title+" "+vocab.Spaced(r.stem()), vocab.Evaluator, vocab.Proposal, vocab.Reply)
	switch {
	case !ownWords && h.role == roleReply && !verdict.firm && !r.words.Has(path.Base(path.Dir(r.path)), vocab.Reply):
		return false
	case worded && (onCriteria || grade || h.sure && rows[0].entries[0].id.name != ""), ownWords && r.citesCriteria(whole):
		return true
	case verdict.firm && (h.sure || grade || verdict.strong && h.source == byName || r.aboutWork(whole) || evaluator && r.mentions(whole, vocab.Criteria, vocab.Proposal, vocab.Sprint)):
		return true
	case r.aboutOneSprint(whole) && (worded || len(rows) > 0 && evaluator):
		return true
	case !h.sure || !grade && !evaluator:
		return false
	}
	rated := len(r.scores(whole.root)) > 1 && !r.words.Has(r.stem(), vocab.Scorecard)
	return worded || rated || verdict.Answer != vocab.Unsaid || ownWords && r.aboutWork(whole) || onCriteria && !r.words.Has(r.stem(), vocab.Possible)
}

// isOwnReport spots a "Sprint 3 report" that nothing says is an evaluator's. Its
// PASS may be the generator's own.
func (r *reader) isOwnReport(hints []hint, whole *segment) bool {
	words := r.words.All(clip(whole.title) + " " + vocab.Spaced(r.stem()) + " " + path.Base(path.Dir(r.path)))
	judges := words.Has(vocab.Evaluator, vocab.Reply, vocab.Grade, vocab.Review, vocab.CheckLabel, vocab.Likely) ||
		slices.ContainsFunc(whole.meta, func(f meta) bool { return r.words.Has(f.label, vocab.Evaluator) }) || r.authoredBy(whole, vocab.Evaluator)
	return hints[0].source != byFolder && words.Has(vocab.Report) && !judges && r.aboutWork(whole)
}

// reviewOrGrade decides by the words of the verdict, then by the results.
func (r *reader) reviewOrGrade(seg *segment) part.Role {
	verdict, rows := r.verdict(seg), r.resultLists(seg)
	graded := 0
	if len(rows) > 0 {
		for _, e := range rows[0].entries {
			if _, j := r.judged(e); j.Role == part.RoleGrade {
				graded++
			}
		}
	}
	switch {
	case len(rows) > 0 && rows[0].rank >= rankSure && 2*graded > len(rows[0].entries), r.words.Has(seg.title, vocab.Built):
		return part.RoleGrade
	case verdict.Role != "":
		return verdict.Role
	case graded > 1 || len(r.scores(seg.root)) > 0:
		return part.RoleGrade
	}
	return part.RoleReview
}

// citesCriteria spots a line such as "C1 OK" or "C2 OBJECT: why".
func (r *reader) citesCriteria(seg *segment) bool {
	return slices.ContainsFunc(seg.blocks[:min(len(seg.blocks), 20)], func(b *block) bool {
		id, rest := r.leadingID(r.at(b.text))
		words := r.at(b.text)[rest:]
		return b.kind == item && id.criterion() && (r.ownMark(words).mark == part.MarkObject || r.leadingMark(words).Answer != vocab.Unsaid)
	})
}

func (r *reader) mentions(seg *segment, classes ...vocab.Class) bool {
	found := false
	seg.root.each(func(s *section) bool {
		found = found || s.classes.Has(classes...)
		return !found
	})
	return found
}

func (r *reader) authoredBy(seg *segment, who vocab.Class) bool {
	return slices.ContainsFunc(seg.meta, func(f meta) bool {
		words := r.words.All(clip(f.value))
		return f.classes.Has(vocab.AuthorLabel) && words.Has(who) && words.Has(vocab.Evaluator) != words.Has(vocab.Generator)
	})
}
