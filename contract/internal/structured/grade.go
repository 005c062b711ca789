package structured

import (
	"cmp"
	"slices"

	"parley/contract/internal/part"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

// replies reads a review or a grade, or one for each sprint, task or round in the file.
func (r *reader) replies(rec record, role part.Role) []part.Part {
	units := r.units(rec, func(item record) bool {
		return r.findRows(item).judged > 0 || len(r.verdicts(item.judging)) > 0 && r.scalar(item.fields, sprintNumber) != nil
	})
	if len(units) == 0 || len(r.verdicts(rec.judging)) > 0 || r.isOneContract(rec, units) {
		p := r.reply(rec, role)
		p.Sections = append(p.Sections, r.asides...)
		return []part.Part{p}
	}
	parts := make([]part.Part, len(units))
	for i, u := range units {
		parts[i] = r.reply(u.record, role)
		if rec.node.Kind == tree.Map || r.scalar(u.fields, sprintNumber|workID|itemID) != nil {
			parts[i].Unit = r.label(u)
		}
	}
	return parts
}

func (r *reader) reply(rec record, role part.Role) part.Part {
	p := r.head(rec, role)
	r.overall(&p, rec)
	if f := r.named(rec.fields, "role"); f != nil && f.Value == string(role) {
		r.placed[f] = ""
	}
	if role == part.RoleGrade {
		r.grade(&p, rec)
	} else {
		r.review(&p, rec)
	}
	p.Sections = r.sections(rec)
	return p
}

func (r *reader) grade(p *part.Part, rec record) {
	p.Criteria = r.readRows(r.findRows(rec), part.RoleGrade)
	rows := map[string]bool{}
	for _, c := range p.Criteria {
		rows[c.ID], rows[c.Text] = true, true
	}
	// A map of scores often repeats the rows.
	p.Scores = slices.DeleteFunc(r.scores(rec), func(s part.Score) bool { return rows[s.Name] })
	if allZero(p) {
		r.warnings = append(r.warnings, part.Warning{Line: p.Line, Message: "every score is 0, as when a harness cannot parse the evaluator's answer; this grade judges nothing"})
		p.Verdict, p.Conflict = "", false
		for i := range p.Criteria {
			p.Criteria[i].Score, p.Criteria[i].Mark = nil, ""
		}
		for i := range p.Scores {
			p.Scores[i].Mark = ""
		}
		return
	}
	bar := r.commonThreshold(rec)
	for i := range p.Criteria {
		applyThreshold(&p.Criteria[i], bar)
	}
	if i := slices.IndexFunc(p.Criteria, func(c part.Criterion) bool { return c.Mark == part.MarkFail }); i >= 0 {
		r.overrule(p, p.Criteria[i], "this criterion failed")
	}
	for _, f := range rec.fields {
		if failures := r.failuresIn(f); failures != nil {
			r.overrule(p, part.Criterion{Line: r.line(failures.Entry)}, failures.Key+" shows that a criterion failed")
		}
	}
}

// failuresIn finds a list or a count of failed criteria that is not empty.
func (r *reader) failuresIn(f *tree.Node) *tree.Node {
	if r.markInName(f) == part.MarkFail && len(f.Children) > 0 {
		return f
	}
	fields := []*tree.Node{f}
	if r.key(f).has("score", "summary", "counts") {
		fields = f.Children
	}
	count := r.named(fields, "criteria failed", "failed criteria", "fail count", "failed count")
	if n := number(count); n != nil && *n > 0 {
		return count
	}
	return nil
}

// allZero spots a grade that has scores, none above zero, and no stated result for any row.
func allZero(p *part.Part) bool {
	for _, c := range p.Criteria {
		if c.Score == nil || *c.Score != 0 || c.Mark != "" {
			return false
		}
	}
	for _, s := range p.Scores {
		if n := number(&tree.Node{Kind: tree.String, Value: s.Value}); n == nil || *n != 0 {
			return false
		}
	}
	return len(p.Criteria) > 0 || len(p.Scores) > 1
}

// scores reads the scorecards, which rate the whole.
func (r *reader) scores(rec record) []part.Score {
	var out []part.Score
	bars := r.named(rec.fields, "thresholds")
	for _, f := range rec.fields {
		k := r.key(f)
		if _, placed := r.placed[f]; placed || len(f.Children) == 0 || k.all.Has(vocab.Earlier) || k.words == "score" && r.named(f.Children, "total", "criteria total", "passed") != nil {
			continue
		}
		if !k.all.Has(vocab.Scorecard) && !r.named(f.Children[0].Children, "score").Scalar() {
			continue
		}
		for _, n := range f.Children {
			if _, placed := r.placed[n]; placed {
				continue
			}
			if s, ok := r.score(n, bars); ok {
				out = append(out, s)
			}
		}
	}
	return out
}

func (r *reader) score(n, bars *tree.Node) (part.Score, bool) {
	value, bar := cmp.Or(r.named(n.Children, "score", "value", "rating"), n), r.scalar(n.Children, threshold)
	if number(value) == nil {
		return part.Score{}, false
	}
	s := part.Score{Name: oneLine(cmp.Or(n.Key, r.joined(r.scalar(n.Children, itemName|itemText|itemID|itemGroup)))), Value: value.Value, Line: r.line(n.Entry)}
	if bar == nil && bars != nil && len(bars.Children) <= 100 {
		bar = r.named(bars.Children, r.keyNamed(s.Name).words)
	}
	row := part.Criterion{Score: number(value), Threshold: number(bar)}
	if results := r.results(n.Children); len(results) > 0 {
		row.Mark = worst(results)
	}
	applyThreshold(&row, nil)
	if s.Mark, s.Threshold = row.Mark, r.joined(bar); n.Scalar() {
		r.placed[n] = ""
	}
	return s, true
}
