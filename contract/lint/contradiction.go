package lint

import (
	"hash/maphash"
	"strings"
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
		if p.count != 2 || a.value == b.value {
			continue
		}
		if a.sense != b.sense && (a.allows(b.value) || b.allows(a.value)) {
			continue
		}
		sameTest := a.sense == exactly && a.Check == b.Check
		shown := a.sense != b.sense || sameTest || a.dimension == "status"
		s.about(b.criterion, "says %q where %s says %q", b.spell(b.tokens), elsewhere(a.Criterion), a.spell(a.tokens)).
			doubtful(!shown)
	}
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
		if isStatusCode(ts, i) {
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
	asserted := q.sense != exactly || isAsserted(ts, last)
	conditional := ts[:last].has("when", "if", "given") && !ts[:last].has(",", "then", "shall")
	return q, ok && asserted && !conditional
}

func isStatusCode(ts tokens, i int) bool {
	text, next := ts[i].text, ts.at(i+1)
	inRange := len(text) == 3 && '1' <= text[0] && text[0] <= '5'
	afterVerb := ts.starts(i-2, "responds with") > 0 ||
		oneOf(ts.at(i-1), "return", "returns", "status", "http", "code", "responds", "answers", "gets", "gives")
	countsNothing := next == "" || incidental(next) || linking(next)
	return inRange && afterVerb && countsNothing
}

// isAsserted reports whether the words before a number give it as a value.
func isAsserted(ts tokens, i int) bool {
	switch ts.at(i - 1) {
	case "is", "are", "be", "exactly", "after", "equals", "returns", "shows", "has", "holds", "lists", "contains":
		return true
	case "to":
		return ts.at(i-2) == "defaults"
	case "of":
		return oneOf(ts.at(i-2), "timeout", "limit", "default", "ttl", "lifetime")
	}
	return false
}

// incidental reports whether a word can differ between two statements of one claim.
func incidental(word string) bool {
	switch word {
	case "a", "an", "the", ".", ",", "must", "should", "shall", "will", "is",
		"be", "for", "with", "and", "return", "returns", "respond", "responds",
		"status", "code", "http", "ok", "created", "found", "bad", "forbidden", "unauthorized", "conflict":
		return true
	}
	return false
}
