package lint

import (
	"hash/maphash"
	"path"
	"slices"
	"strings"

	"parley/contract/scope"
)

func contradiction(s *subject) {
	if s.proposal == nil {
		return
	}
	s.clashingValues()
	s.clashingScope()
	if s.breakdown != nil {
		task := s.proposal.Task
		if clash := parseSignature(task.FunctionSignature).clash(task.Description); clash != "" {
			s.report(s.fieldLine("function_signature"), 0, "%s", clash)
		}
	}
}

// stated is the value that a criterion gives its subject.
type stated struct {
	*criterion
	quantity
}

// clashingValues finds two criteria that are the same but for their value.
// Three or more such are a table of cases, and no clash.
func (s *subject) clashingValues() {
	type pair struct {
		first, second stated
		count         int
	}
	var h maphash.Hash
	var pairs []pair
	bySubject := map[uint64]int{}
	for i := range s.criteria {
		c := &s.criteria[i]
		q, ok := statedValue(c.tokens)
		if !ok {
			continue
		}
		h.Reset()
		hash(&h, q.dimension, c.Group)
		hash(&h, c.Details...)
		for k, t := range c.tokens {
			if (k < q.from || k >= q.to) && !incidental(t.text) {
				hash(&h, strings.TrimSuffix(strings.Trim(t.text, "`"), "s"))
			}
		}
		if at, seen := bySubject[h.Sum64()]; seen {
			pairs[at].second = stated{c, q}
			pairs[at].count++
		} else {
			bySubject[h.Sum64()] = len(pairs)
			pairs = append(pairs, pair{first: stated{c, q}, count: 1})
		}
	}
	for _, p := range pairs {
		a, b := p.first, p.second
		if p.count != 2 || a.value == b.value || a.sense != b.sense && a.allows(b.value) || b.sense != a.sense && b.allows(a.value) {
			continue
		}
		shown := a.sense != b.sense || a.sense == exactly && a.Check == b.Check || a.dimension == "status"
		s.about(b.criterion, "says %q where %s says %q", b.spell(b.tokens), elsewhere(a.Criterion), a.spell(a.tokens)).doubtful(!shown)
	}
}

func (q quantity) allows(value float64) bool {
	return q.sense == atMost && value <= q.value || q.sense == atLeast && value >= q.value
}

// statedValue returns the status code, or else the last number if it is what
// the sentence asserts rather than which case it is about.
func statedValue(ts tokens) (quantity, bool) {
	last := -1
	for i, t := range ts {
		if t.kind != kindNumber {
			continue
		}
		last = i
		code := len(t.text) == 3 && '1' <= t.text[0] && t.text[0] <= '5'
		verb := oneOf(ts.at(i-1), "return", "returns", "status", "http", "code", "responds", "answers", "gets", "gives") || ts.starts(i-2, "responds with") > 0
		if next := ts.at(i + 1); code && verb && (incidental(next) || next == "" || linking(next)) {
			value, _ := numberOf(t)
			return quantity{value: value, dimension: "status", from: i, at: i, to: i + 1}, true
		}
	}
	if last < 0 {
		return quantity{}, false
	}
	q, ok := quantityAt(ts, last)
	if q.from == q.at && q.to <= q.at+2 {
		// No word makes it a limit.
		q.sense = exactly
	}
	asserted := oneOf(ts.at(last-1), "is", "are", "be", "exactly", "after", "equals", "returns", "shows", "has", "holds", "lists", "contains") ||
		ts.starts(last-2, "defaults to") > 0 || ts.at(last-1) == "of" && oneOf(ts.at(last-2), "timeout", "limit", "default", "ttl", "lifetime")
	conditional := ts[:last].has("when", "if", "given") && !ts[:last].has(",", "then", "shall")
	return q, ok && (asserted || q.sense != exactly) && !conditional
}

// incidental reports whether a word can differ between two statements of one claim.
func incidental(word string) bool {
	switch word {
	case "a", "an", "the", ".", ",", "must", "should", "shall", "will", "is", "be", "for", "with", "and", "return", "returns", "respond", "responds",
		"status", "code", "http", "ok", "created", "found", "bad", "forbidden", "unauthorized", "conflict":
		return true
	}
	return false
}

// clashingScope finds owned paths that are wholly forbidden. A forbidden part
// of an owned tree is an exception, not a clash.
func (s *subject) clashingScope() {
	const most = 1000
	paths := s.proposal.Scope
	for _, owned := range paths.Owned[:min(len(paths.Owned), most)] {
		at := slices.IndexFunc(paths.Forbidden[:min(len(paths.Forbidden), most)], func(forbidden string) bool { return covers(forbidden, owned) })
		if at < 0 {
			continue
		}
		if forbidden := paths.Forbidden[at]; covers(owned, forbidden) {
			s.report(s.lineOf(forbidden), 0, "%s is both owned and forbidden", owned)
		} else {
			s.report(s.lineOf(forbidden), 0, "%s is owned, but lies within the forbidden %s", owned, forbidden)
		}
	}
}

// lineOf returns the last line of the proposal that holds the text, or its first.
func (s *subject) lineOf(text string) int {
	span := s.proposal.Span
	if span.End <= len(s.doc.Text) && span.Start <= span.End {
		if at := strings.LastIndex(s.doc.Text[span.Start:span.End], text); at >= 0 {
			return 1 + strings.Count(s.doc.Text[:span.Start+at], "\n")
		}
	}
	return s.proposal.Line
}

// covers reports whether a path or glob takes in all of another.
func covers(outer, inner string) bool {
	tree := func(p string) string { return strings.TrimSuffix(path.Clean(strings.Trim(p, "` ")), "/**") }
	outer, inner = strings.Trim(outer, "` "), tree(inner)
	if strings.ContainsAny(inner, "*?{") {
		// Only a folder above it surely holds all that a glob matches.
		return tree(outer) == inner || strings.HasPrefix(inner, tree(outer)+"/")
	}
	return scope.Covers(outer, inner)
}
