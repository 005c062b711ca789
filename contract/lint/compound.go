package lint

import (
	"slices"
	"strings"
)

func compoundCriterion(s *subject) {
	for i := range s.criteria {
		c := &s.criteria[i]
		if !c.english || oneTest(c.tokens) {
			continue
		}
		if n := claims(c.tokens); n >= 3 && !elaborated(c.Text) {
			s.about(c, "makes %d separate claims", n)
		}
	}
}

// oneTest reports whether the criterion describes a single test, whose
// assertions stand or fall together.
func oneTest(ts tokens) bool {
	return oneOf(ts.at(0), "a", "an") && (ts.at(1) == "test" || ts.at(2) == "test")
}

// elaborated reports whether later sentences spell out the first one's subject.
func elaborated(text string) bool {
	first, rest, _ := strings.Cut(text, ". ")
	return shared(first, rest) > 0 && claims(scan(first)) < 3
}

// claims counts the clauses that say something of a subject of their own. A
// scenario, however long, is one claim.
func claims(ts tokens) int {
	n, from, depth := 0, 0, 0
	for i := 0; i <= len(ts); i++ {
		switch text := ts.at(i); text {
		case "given", "when", "while", "where", "then", "if", "unless", "after", ":", "→":
			return 1
		case "(":
			depth++
		case ")":
			depth--
		case "", ",", ";", ".", "and":
			if depth > 0 {
				continue
			}
			if claim(ts[from:i], n == 0) {
				n++
			}
			from = i + 1
		}
	}
	return n
}

func claim(clause tokens, first bool) bool {
	if len(clause) < 2 {
		return false
	}
	opener := clause[0].text
	sameSubject := asserts(opener) || oneOf(opener, "it", "they", "which", "each", "so", "with", "including")
	if !first && sameSubject {
		return false
	}
	return slices.ContainsFunc(clause[1:], func(t token) bool { return asserts(t.text) })
}

func asserts(word string) bool {
	switch word {
	case "is", "are", "can", "must", "should", "shall", "will", "has",
		"have", "does", "works", "shows", "displays", "returns",
		"loads", "saves", "opens", "closes", "sends", "creates", "deletes",
		"removes", "updates", "renders", "appears", "supports",
		"persists", "redirects", "rejects", "accepts", "validates",
		"lists", "writes", "prints", "restores", "fills", "clears",
		"adds", "exports", "imports", "filters", "sorts", "plays",
		"starts", "stops", "runs", "passes", "gets", "receives":
		return true
	}
	return false
}
