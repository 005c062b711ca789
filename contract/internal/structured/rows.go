package structured

import (
	"cmp"
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

// rowSet is where a reply judges criteria one by one.
type rowSet struct {
	// lists is one list of rows, or several that each bear their mark in their name.
	lists []*tree.Node
	rank  rank
	// judged counts the rows with a result or a score, and passes those whose
	// result is a grade's word or a score.
	judged, passes int
	// ticks is set when the results are the generator's, as "passes" and "done" are.
	ticks bool
	// explained is set when rows give evidence.
	explained bool
}

// findRows picks the list that judges the criteria, among siblings that judge
// commands, regressions and earlier attempts in the same words.
func (r *reader) findRows(rec record) rowSet {
	var best, named rowSet
	for _, f := range rec.fields {
		if r.markInName(f) != "" {
			named.lists, named.rank = append(named.lists, f), criteriaList
			named.judged += len(f.Children)
			continue
		}
		set := rowSet{lists: []*tree.Node{f}, rank: r.rowRank(f)}
		if set.rank > noList {
			r.survey(&set, f, 0)
		}
		if set.judged > 0 && (set.rank > best.rank || set.rank == best.rank && set.judged > best.judged) {
			best = set
		}
	}
	if named.judged > 0 && best.rank < likelyList {
		named.passes, named.explained = named.judged, true
		return named
	}
	return best
}

func (r *reader) rowRank(f *tree.Node) rank {
	switch k := r.key(f); {
	case len(f.Children) == 0, k.all.Has(vocab.Aside, vocab.Earlier), k.has("summary", "count", "counts", "stats", "nfr", "issues"):
		return noList
	case f.Kind == tree.Map && holds(f, tree.Number) && !holds(f, tree.List) && !k.all.Has(vocab.Scorecard):
		return noList // totals, not rows
	case k.has("criteria", "criterion", "acceptance", "ac", "acs", "assertion", "assertions"), k.all.Has(vocab.Criteria, vocab.Likely):
		return criteriaList
	case k.words == "feedback", k.words == "":
		if r.named(f.Children[0].Children, "criterion", "criterion id", "criteria") != nil {
			return criteriaList
		}
		return possibleList
	case k.is(rowList), k.exact.Has(vocab.Results) && k.words != "findings":
		if r.named(f.Children[0].Children, "criterion", "criterion id", "ac id") != nil {
			return likelyList
		}
		return possibleList
	case f.Kind == tree.List && !k.all.Has(vocab.Scorecard) && r.named(f.Children[0].Children, "criterion", "criterion id", "ac id") != nil:
		return possibleList
	}
	return noList
}

// markInName reads the name of a list such as "failedAssertions".
func (r *reader) markInName(f *tree.Node) part.Mark {
	k := r.key(f)
	if f.Kind != tree.List || !k.has("criteria", "assertions", "acs") || k.all.Has(vocab.Earlier) || strings.Count(k.words, " ") > 2 {
		return ""
	}
	word := k.words
	for _, noun := range []string{"acceptance", "criteria", "assertions", "acs"} {
		word = strings.TrimSpace(strings.Replace(word, noun, "", 1))
	}
	// "pass_criteria" are the terms of passing, not a result.
	if j := r.words.Result(word); j.End == len(word) && j.Role != part.RoleReview && !j.Slight && !slices.Contains([]string{"pass", "fail", "passing", "failure"}, word) {
		return j.Mark
	}
	return ""
}

func (r *reader) survey(set *rowSet, list *tree.Node, depth int) {
	for _, n := range list.Children {
		inner := r.innerList(n)
		if n.Kind == tree.List || list.Kind == tree.Map && r.isGroup(n) {
			inner = n
		}
		if inner != nil && depth < 3 {
			r.survey(set, inner, depth+1)
			continue
		}
		results := r.results(n.Children)
		if n.Scalar() && list.Kind == tree.Map && n.Kind != tree.Number {
			if v, ok := r.judge(n, r.words.Result); ok && (!v.Slight || n.Kind == tree.Bool) {
				results = append(results, v)
			}
		}
		scored := r.named(n.Children, "score").Scalar() || n.Kind == tree.Number && list.Kind == tree.Map && r.key(list).all.Has(vocab.Scorecard)
		if scored || slices.ContainsFunc(results, func(v verdict) bool { return v.Mark != part.MarkSkipped || r.name.says(vocab.Grade) }) {
			set.judged++
		}
		if scored || slices.ContainsFunc(results, func(v verdict) bool { return v.Role == part.RoleGrade }) {
			set.passes++
		}
		set.ticks = set.ticks || slices.ContainsFunc(results, func(v verdict) bool {
			return r.key(v.node).has("passes", "done", "completed", "implemented") || r.words.Is(v.node.Value, vocab.Completed)
		})
		set.explained = set.explained || slices.ContainsFunc(n.Children, func(f *tree.Node) bool { return r.isNote(f) && !r.key(f).has("notes", "note") })
	}
}

func (r *reader) isNote(f *tree.Node) bool {
	k := r.key(f)
	return !f.Empty() && f.Kind != tree.Bool && (k.exact.Has(vocab.NoteLabel) || k.is(remark) || k.has("summary", "proof", "evidence"))
}

func (r *reader) readRows(set rowSet, role part.Role) []part.Criterion {
	var rows []part.Criterion
	for _, f := range set.lists {
		mark := r.markInName(f)
		for _, c := range r.items(f, "", role) {
			if c.ID == "" && (looksLikeID(c.Text) || mark != "" && !strings.Contains(c.Text, " ")) {
				c.ID, c.Text = c.Text, ""
			}
			if c.Mark == part.MarkClaimed {
				c.Mark = ""
			}
			if mark != "" && (c.Mark == "" || mark != part.MarkPass) {
				c.Mark = markIn(role, mark)
			}
			rows = append(rows, c)
		}
	}
	return rows
}

// markIn gives a grade's mark in the words of the role.
func markIn(role part.Role, mark part.Mark) part.Mark {
	if role == part.RoleReview {
		return map[part.Mark]part.Mark{part.MarkPass: part.MarkOK, part.MarkFail: part.MarkObject}[mark]
	}
	return mark
}

// judgeValue reads a row that is only a value under the criterion's id.
func (r *reader) judgeValue(c *part.Criterion, n *tree.Node, role part.Role) {
	if n.Kind == tree.Number {
		c.Score = number(n)
		return
	}
	v, _ := r.judge(n, r.words.Result)
	if !v.Slight || isLabel(n) {
		c.Mark = markIn(role, v.Mark)
	}
	if c.Note = oneLine(n.Value); c.Mark != "" && isLabel(n) {
		c.Note = ""
	} else if said, evidence, ok := strings.Cut(c.Note, ": "); ok && c.Mark != "" && !strings.Contains(said, " ") {
		c.Note = evidence
	}
}

// fillJudgement reads what a reply says of one criterion.
func (r *reader) fillJudgement(c *part.Criterion, n *tree.Node, shown map[*tree.Node]bool, role part.Role) {
	if results := r.results(n.Children); len(results) > 0 {
		c.Mark = markIn(role, worst(results))
		for _, v := range results {
			shown[v.node] = isLabel(v.node) && c.Mark != ""
		}
	}
	var notes []string
	for _, f := range n.Children {
		switch k := r.key(f); {
		case shown[f], f.Empty():
		case k.words == "score" && number(f) != nil && c.Score == nil:
			c.Score = number(f)
		case k.is(threshold) && number(f) != nil && c.Threshold == nil:
			c.Threshold = number(f)
		case k.is(itemGroup) && f.Kind == tree.String && role == part.RoleGrade:
			c.Group = oneLine(f.Value)
		case r.isNote(f) && f.Kind != tree.Map:
			notes = append(notes, oneLine(strings.Join(r.strings(f), "; ")))
		default:
			c.Details = append(c.Details, r.details(f)...)
		}
	}
	c.Note = strings.Join(notes, " — ")
}

// applyThreshold judges a score. A stated result stands, unless it passes a score under the bar.
func applyThreshold(c *part.Criterion, common *float64) {
	if c.Score == nil {
		return
	}
	switch c.Threshold = cmp.Or(c.Threshold, common); {
	case c.Threshold == nil:
	case *c.Score < *c.Threshold && (c.Mark == "" || c.Mark == part.MarkPass):
		c.Mark = part.MarkFail
	case c.Mark == "":
		c.Mark = part.MarkPass
	}
}

func holds(n *tree.Node, kind tree.Kind) bool {
	return slices.ContainsFunc(n.Children, func(child *tree.Node) bool { return child.Kind == kind })
}
