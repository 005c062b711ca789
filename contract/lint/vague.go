package lint

import (
	"slices"
	"strings"
)

func vagueTerm(s *subject) {
	for i := range s.criteria {
		c := &s.criteria[i]
		if !c.english {
			continue
		}
		if phrase, at := vaguePhrase(c.tokens); at >= 0 && !observable(c, at) {
			s.about(c, "says %q, with nothing observable beside it", phrase)
		}
	}
}

// vaguePhrase returns the first phrase that judges without a measure.
func vaguePhrase(ts tokens) (string, int) {
	for i, t := range ts {
		before, after := ts.at(i-1), ts.at(i+1)
		// Many of these words are harmless before a noun: a fast path, a clean checkout.
		ends := after == "" || endsClause(after) || oneOf(after, "enough", "on", "to", "for", "when", "in", "under", "with", "even", "at", "across", "during")
		switch t.text {
		case "gracefully":
			// Stopping gracefully is a term of art.
			if !oneOf(before, "stops", "stop", "down") && !oneOf(after, "stops", "shuts") {
				return t.text, i
			}
		case "seamlessly", "smoothly", "efficiently", "nicely", "appropriately", "adequately", "reasonably",
			"intuitive", "user-friendly", "performant", "snappy", "seamless", "high-quality", "production-ready", "quickly", "sensible",
			"well-tested", "well-structured", "well-organized", "well-documented", "well-designed":
			return t.text, i
		case "appropriate", "needed", "necessary":
			if before == "as" || t.text == "appropriate" && oneOf(before, "where", "when", "if") {
				return before + " " + t.text, i
			}
			if t.text == "appropriate" && !ts[i:].has("that", "for") {
				return t.text, i
			}
		case "reasonable", "acceptable", "adequate", "graceful":
			if after != "shutdown" {
				return t.text, i
			}
		case "fast", "quick", "smooth", "efficient", "robust", "reliable", "scalable", "polished", "elegant", "maintainable":
			if ends && !oneOf(before, "fail", "fails") || oneOf(after, "performance", "response", "loading", "experience") {
				return t.text, i
			}
		case "good", "great", "nice", "professional", "modern", "responsive", "right", "natural", "clean":
			linked := oneOf(before, "look", "looks", "feel", "feels") || oneOf(before, "is", "are", "be") &&
				(oneOf(t.text, "good", "responsive") || t.text == "clean" && oneOf(ts.at(i-2), "code", "ui", "design"))
			if linked && ends {
				return before + " " + t.text, i
			}
			if t.text == "good" && oneOf(after, "performance", "ux", "user", "quality", "coverage", "test", "error") {
				return "good " + after, i
			}
		case "well", "fine", "properly", "correctly", "reliably":
			if oneOf(before, "work", "works", "working", "perform", "performs", "functions", "behaves", "handled", "scales") {
				return before + " " + t.text, i
			}
			if t.text == "properly" && ends && ts[:i].has("handle", "handles") {
				return t.text, i
			}
		case "expected", "intended":
			if before == "as" && oneOf(ts.at(i-2), "work", "works", "behave", "behaves", "functions") {
				return ts.at(i-2) + " as " + t.text, i
			}
		case "easy", "follow", "follows", "proper":
			if phrase, at := ts[i:min(i+3, len(ts))].find("easy to use", "easy to understand", "follows best practices", "follow best practices", "proper error handling"); at == 0 {
				return phrase, i
			}
		}
	}
	return "", -1
}

// observable reports whether the criterion gives a grader something to go by,
// beside the vague phrase that ends at token at.
func observable(c *criterion, at int) bool {
	if c.Command != "" || len(strings.Fields(c.Check)) > 3 || scan(c.Check).hasKind(kindNumber, kindLiteral) {
		return true
	}
	if slices.ContainsFunc(c.Details, func(d string) bool { return len(strings.Fields(d)) > 3 }) {
		return true
	}
	ts := c.tokens
	rest := ts[at+1:]
	if ts.hasKind(kindNumber) || rest.hasKind(kindLiteral) {
		return true
	}
	if _, gloss := rest.find(":", "(", "—", "–", "-", "by", "without", "with no", "so that", "instead of", "rather than"); gloss >= 0 && len(rest)-gloss > 2 {
		return true
	}
	// An outcome counts unless it is itself what the phrase describes, as in
	// "shows an appropriate message".
	outcomes := []string{
		"show", "shows", "showing", "display", "displays", "displaying", "return", "returns", "returning", "print", "prints",
		"printing", "exit", "exits", "exiting", "logs", "logging", "raises", "throws", "redirects", "message", "falls back", "falling back",
	}
	if strings.HasSuffix(ts[at].text, "ly") {
		return rest.has(outcomes...) || ts[at].text == "gracefully" && ts[:at].has(outcomes...)
	}
	_, end := ts.clause(at)
	return ts[end:].has(outcomes...)
}

func compoundCriterion(s *subject) {
	for i := range s.criteria {
		c := &s.criteria[i]
		if n := claims(c.tokens); n >= 3 && c.english && !elaborated(c.Text) {
			s.about(c, "makes %d separate claims", n)
		}
	}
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
	if len(clause) < 2 || !first && (asserts(clause[0].text) || oneOf(clause[0].text, "it", "they", "which", "each", "so", "with", "including")) {
		return false
	}
	return slices.ContainsFunc(clause[1:], func(t token) bool { return asserts(t.text) })
}

func asserts(word string) bool {
	switch word {
	case "is", "are", "can", "must", "should", "shall", "will", "has", "have", "does", "works", "shows", "displays", "returns",
		"loads", "saves", "opens", "closes", "sends", "creates", "deletes", "removes", "updates", "renders", "appears", "supports",
		"persists", "redirects", "rejects", "accepts", "validates", "lists", "writes", "prints", "restores", "fills", "clears",
		"adds", "exports", "imports", "filters", "sorts", "plays", "starts", "stops", "runs", "passes", "gets", "receives":
		return true
	}
	return false
}
