package structured

import (
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

// points is what a list in a review holds.
type points uint8

const (
	noPoints points = iota
	// remarks are about criteria, and each says for itself whether it objects.
	remarks
	suggestions
	additions
	// issues object, unless the review accepts.
	issues
	// blockers object, whatever the verdict.
	blockers
)

func (r *reader) pointsIn(f *tree.Node) points {
	k := r.key(f)
	byID := f.Kind == tree.Map && len(f.Children) > 0 && looksLikeID(f.Children[0].Key)
	switch {
	case f.Kind != tree.List && !byID, k.all.Has(vocab.Earlier), k.has("resolved", "addressed", "fixed", "applied"):
		return noPoints
	case k.has("criteria", "criterion", "coverage") && (k.all.Has(vocab.Addition) || k.has("suggested", "proposed", "added", "gaps")), k.words == "additions":
		return additions
	case k.all.Has(vocab.Suggest):
		return suggestions
	case k.has("blocking", "blockers", "required", "must", "critical", "objections"):
		return blockers
	case k.all.Has(vocab.Issues, vocab.Object), k.has("changes", "amendments", "modifications"):
		return issues
	case k.has("comments", "remarks", "points"), k.has("criteria", "criterion") && k.has("review", "reviews", "analysis", "assessment"):
		return remarks
	}
	return noPoints
}

func (r *reader) review(p *part.Part, rec record) {
	rows := r.findRows(rec)
	accepts := p.Verdict == part.VerdictAccept
	for _, f := range rec.fields {
		kind := r.pointsIn(f)
		if kind == noPoints && slices.Contains(rows.lists, f) {
			p.Criteria = append(p.Criteria, r.readRows(rowSet{lists: []*tree.Node{f}}, part.RoleReview)...)
			continue
		}
		for _, n := range f.Children {
			if kind == noPoints || n.Empty() || n.Kind == tree.List || r.isNothing(n.Value) || r.criteria > part.MaxCriteria {
				continue
			}
			r.criteria++
			p.Criteria = append(p.Criteria, r.point(n, f.Kind == tree.Map, kind, accepts))
		}
	}
	if i := slices.IndexFunc(p.Criteria, func(c part.Criterion) bool { return c.Mark == part.MarkObject }); i >= 0 && accepts {
		r.overrule(p, p.Criteria[i], "this objection blocks it")
	}
	p.Scores = r.scores(rec)
}

func (r *reader) point(n *tree.Node, keyed bool, kind points, accepts bool) part.Criterion {
	c := r.item(n, keyed, part.RoleReview)
	cites := r.named(n.Children, "criterion", "criteria", "criterion text", "name") != nil
	if !cites && kind != additions && c.Text != "" {
		c.Text, c.Note = "", strings.TrimSuffix(c.Text+" — "+c.Note, " — ")
	}
	if c.Mark == part.MarkOK || c.Mark == part.MarkObject {
		return c
	}
	weight := r.weight(n)
	switch c.Mark = ""; {
	case weight == suggestions:
	case kind == additions && !accepts:
		c.Mark = part.MarkNew
	case weight == blockers, kind == blockers, kind == issues && !accepts:
		c.Mark = part.MarkObject
	}
	return c
}

// weight is what a point says of itself: that it blocks, that it does not, or nothing.
func (r *reader) weight(n *tree.Node) points {
	for _, f := range n.Children {
		k := r.key(f)
		if !k.is(severity) && !k.exact.Has(vocab.StatusLabel, vocab.VerdictLabel) && k.words != "mark" || !f.Scalar() {
			continue
		}
		switch said := plainWords(f.Value); {
		case said == "false" && k.has("blocking", "blocker"), said == "low", said == "info", r.words.Is(said, vocab.Suggest):
			return suggestions
		case said == "true" && k.has("blocking", "blocker"), said == "critical", r.words.Is(said, vocab.Object):
			return blockers
		}
	}
	return noPoints
}
