package structured

import (
	"path"
	"slices"

	"parley/contract/internal/part"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

func (r *reader) readRoot(root *tree.Node) ([]part.Part, string) {
	rec := r.newRecord(root)
	role, reason := r.roleOf(rec)
	var parts []part.Part
	switch role {
	case part.RoleProposal:
		parts = r.proposals(rec)
	case part.RoleReview, part.RoleGrade:
		parts = r.replies(rec, role)
	case part.RoleHandoff:
		parts = []part.Part{r.handoff(rec)}
	case part.RoleProgress:
		parts = []part.Part{r.progress(rec)}
	}
	return parts, reason
}

// signs are what a record shows of its role, gathered once.
type signs struct {
	verdicts []verdict
	// rows is the likeliest list of judged criteria.
	rows rowSet
	// terms ranks the likeliest list of criteria, the units' included.
	terms rank
	// identified is set when a field names a contract or a sprint.
	identified bool
}

// firm reports whether a field made for verdicts holds one.
func (s signs) firm() bool {
	return slices.ContainsFunc(s.verdicts, func(v verdict) bool { return v.firm })
}

func (r *reader) roleOf(rec record) (part.Role, string) {
	if r.role != "" {
		return r.role, "the role is given"
	}
	if r.name.ordinary && !r.block || r.isSchema(rec) {
		return "", "a template, schema or guide"
	}
	if f := r.named(rec.fields, "role"); f != nil && len(rec.fields) > 1 {
		switch role := part.Role(f.Value); role {
		case part.RoleProposal, part.RoleReview, part.RoleGrade, part.RoleHandoff, part.RoleProgress:
			if !r.block || r.bestRank(rec) > noList {
				return role, "its role field"
			}
		}
	}
	if r.hasHandoffFields(rec) {
		return part.RoleHandoff, "it has a handoff's fields"
	}
	s := signs{verdicts: r.verdicts(rec.judging), rows: r.findRows(rec), terms: r.bestRank(rec)}
	s.identified = r.scalar(rec.fields, contractID|workID|sprintNumber) != nil
	if s.terms < likelyList && !s.firm() && r.tracksSubtasks(rec) {
		return part.RoleProgress, "its name says progress, and its subtasks have statuses"
	}
	if r.byGenerator(rec) {
		if r.isBuildReport(rec, s) {
			return part.RoleHandoff, "the generator's report on its own work"
		}
		if s.rows.judged > 0 || s.terms == noList || r.name.says(vocab.Handoff) || r.name.has("evidence") {
			return "", "named as a handoff, but it reports no work"
		}
	}
	if role, reason := r.replyRole(rec, s); role != "" {
		return role, reason
	}
	if r.isProposal(rec, s) {
		return part.RoleProposal, "it lists criteria"
	}
	return "", noContract
}

func (r *reader) isSchema(rec record) bool {
	return r.named(rec.fields, "openapi", "swagger", "api version", "lockfile version", "compiler options", "abi") != nil && r.named(rec.fields, "acceptance criteria") == nil ||
		r.named(rec.fields, "properties", "definitions", "defs") != nil && r.named(rec.fields, "schema", "type") != nil
}

// byGenerator reports whether the generator speaks, so that a PASS is only a claim.
func (r *reader) byGenerator(rec record) bool {
	if r.name.says(vocab.Handoff) || r.name.has("self") || slices.ContainsFunc(rec.wrapped, func(s vocab.Set) bool { return s.Has(vocab.Handoff) }) {
		return true
	}
	for _, f := range rec.fields {
		if k := r.key(f); (k.is(author) || k.words == "role") && len(f.Value) < 40 {
			if who := r.words.All(f.Value); who.Has(vocab.Generator) && !who.Has(vocab.Evaluator) || plainWords(f.Value) == "self" {
				return true
			}
		}
	}
	named := r.name.own.Has(vocab.Generator) || r.name.has("gen", "evidence", "build", "implementation", "impl")
	return named && !r.name.folder.Has(vocab.Review, vocab.Grade, vocab.Reply) && !r.name.own.Has(vocab.Proposal, vocab.Spec, vocab.Review, vocab.Grade, vocab.Reply, vocab.Evaluator)
}

// isBuildReport tells a report from a brief to the generator or a tool's state.
func (r *reader) isBuildReport(rec record, s signs) bool {
	if to := r.named(rec.fields, "to", "to agent", "target", "recipient"); to != nil && r.words.Has(to.Value, vocab.Generator) {
		return false
	}
	reports := slices.ContainsFunc(rec.fields, func(f *tree.Node) bool { return r.key(f).is(buildReport) })
	tied := s.identified || vocab.Number(r.path) != ""
	return s.rows.judged > 0 && (tied || s.rows.rank >= likelyList) || tied && (reports || r.name.has("evidence", "report") || len(s.verdicts) > 0 && s.terms == noList)
}

// replyRole is empty for a record that is no review or grade.
func (r *reader) replyRole(rec record, s signs) (part.Role, string) {
	asReply := r.name.says(vocab.Review, vocab.Grade, vocab.Reply, vocab.Evaluator) || r.name.has("result", "results", "report", "verification", "validation", "synthesis", "gate") || path.Base(path.Dir(r.path)) == "gates"
	asTerms := !asReply && (r.name.says(vocab.Proposal, vocab.Spec) || r.name.has("features", "feature list"))
	for _, wrapped := range rec.wrapped {
		asReply = asReply || wrapped.Has(vocab.Review, vocab.Grade, vocab.Reply) && !asTerms
	}
	if !r.isReply(rec, s, asReply, asTerms) {
		return "", ""
	}
	if r.reviews(rec, s) {
		return part.RoleReview, "it judges the terms"
	}
	return part.RoleGrade, "it judges the work"
}

func (r *reader) isReply(rec record, s signs, asReply, asTerms bool) bool {
	graded := s.rows.judged > 0 && !s.rows.ticks
	gradesCriteria := graded && s.rows.rank >= likelyList
	listsTerms := s.terms > noList
	switch {
	case r.block:
		// In prose, data may be an example of anything, so it must say more for itself.
		return (s.firm() || gradesCriteria) && (asReply || graded || s.identified) && (graded || !asTerms || !listsTerms)
	case asTerms && listsTerms:
		// Results written back into a proposal are claims, unless only its folder says proposal.
		return graded && s.firm() && !r.name.own.Has(vocab.Proposal, vocab.Spec)
	case asReply:
		return r.judgesWork(rec, s)
	case gradesCriteria:
		return s.rows.explained || s.firm() || !listsTerms
	case s.firm():
		return s.identified && (graded || !listsTerms)
	default:
		return s.identified && graded && !listsTerms && len(s.verdicts) > 0
	}
}

// judgesWork weeds out benchmarks, test runs and the like among files named as replies.
func (r *reader) judgesWork(rec record, s signs) bool {
	surely := r.name.says(vocab.Review) || r.name.says(vocab.Grade, vocab.Reply) && (s.identified || vocab.Number(r.path) != "")
	switch {
	case s.firm():
		return s.identified || s.rows.judged > 0 || r.name.says(vocab.Review, vocab.Grade, vocab.Reply, vocab.Evaluator)
	case s.rows.judged > 0:
		return surely || s.rows.rank >= likelyList || s.identified && len(s.verdicts) > 0
	case slices.ContainsFunc(s.verdicts, func(v verdict) bool { return !v.Slight }):
		return surely || s.identified || r.words.Is(r.name.words, vocab.Grade, vocab.Reply)
	case len(s.verdicts) > 0 && s.terms == noList:
		return surely
	}
	return surely && slices.ContainsFunc(rec.fields, func(f *tree.Node) bool {
		return len(f.Children) > 0 && (r.key(f).all.Has(vocab.Scorecard) || r.pointsIn(f) != noPoints)
	})
}

// reviews tells a review of the terms from a grade of the work.
func (r *reader) reviews(rec record, s signs) bool {
	switch {
	case r.name.says(vocab.Review):
		return true
	case r.name.says(vocab.Grade), r.name.has("code", "impl", "implementation"):
		return false
	case s.rows.passes > 0:
		return false
	}
	if slices.ContainsFunc(rec.wrapped, func(w vocab.Set) bool { return w.Has(vocab.Review) }) {
		return true
	}
	for _, v := range s.verdicts {
		if v.Role != "" {
			return v.Role == part.RoleReview
		}
	}
	return r.name.has("review", "reviews", "critique") || r.name.says(vocab.Proposal)
}

func (r *reader) isProposal(rec record, s signs) bool {
	if r.name.says(vocab.Grade, vocab.Review) && s.terms < sureList {
		return false
	}
	named := r.name.says(vocab.Proposal) && !r.block || slices.ContainsFunc(rec.wrapped, func(w vocab.Set) bool { return w.Has(vocab.Proposal) })
	switch s.terms {
	case sureList:
		return true
	case criteriaList, likelyList:
		return named || s.identified || !r.block && r.name.says(vocab.Spec, vocab.Work) || r.named(rec.fields, "acceptance", "definition of done", "features") != nil
	case possibleList:
		return named && (s.identified || vocab.Number(r.path) != "" || r.name.own.Has(vocab.Proposal)) || r.scalar(rec.fields, sprintNumber) != nil && r.name.says(vocab.Work)
	default:
		return false
	}
}
