package lint

import (
	"slices"
	"strings"
	"sync"
)

func vagueTerm(s *subject) {
	for i := range s.criteria {
		c := &s.criteria[i]
		if !c.english {
			continue
		}
		if phrase, at := vaguePhrase(c.tokens); at >= 0 && !observable(c, at) && !asksForTests(c.tokens[:at]) {
			s.about(c, "says %q, with nothing observable beside it", phrase)
		}
	}
}

// asksForTests reports whether the words open a criterion that is met by there
// being tests, as "Tests verify that the command" does.
func asksForTests(ts tokens) bool {
	testsVerify := ts.has("tests", "test") && ts.has("verify", "verifies", "cover", "covers", "confirm")
	return ts.at(0) == "test" || testsVerify || ts.has("validated", "proving")
}

// vagueness is a set of words that judge without a measure, where they do.
type vagueness struct {
	words string
	// after lists the words that one of them must follow, if any; they become part
	// of the phrase. Unless tells a harmless use.
	after  string
	unless func(ts tokens, i int) bool
}

const working = "work works working perform performs functions behave behaves handled scales"

func vagueWords() []vagueness {
	// Many are harmless before a noun: a fast path, a clean checkout.
	attributive := func(ts tokens, i int) bool {
		next := ts.at(i + 1)
		return next != "" && !endsClause(next) &&
			!oneOf(next, "enough", "on", "to", "for", "when", "in", "under", "with", "even", "at", "across", "during",
				"performance", "response", "loading", "experience")
	}
	choice := func(ts tokens, i int) bool { return ts.at(i-1) == "as" && ts[max(i-5, 0):i].has("or") }
	beside := func(words ...string) func(tokens, int) bool {
		return func(ts tokens, i int) bool { return oneOf(ts.at(i-1), words...) || oneOf(ts.at(i+1), words...) }
	}
	return []vagueness{
		{words: "seamless seamlessly smoothly efficiently nicely appropriately adequate adequately reasonable " +
			"reasonably acceptable sensible " +
			"intuitive user-friendly performant snappy quickly high-quality production-ready " +
			"well-tested well-structured well-organized well-documented well-designed"},
		{words: "graceful gracefully", unless: beside("stop", "stops", "shuts", "down", "shutdown")},
		// "A or B as appropriate" has named the choices.
		{words: "appropriate needed necessary", after: "as", unless: choice},
		{words: "appropriate", after: "where when if"},
		{words: "appropriate", unless: func(ts tokens, i int) bool {
			return choice(ts, i) || ts[i:].has("that", "for") || ts.at(i+1) == "to"
		}},
		{words: "fast quick smooth efficient robust reliable scalable polished elegant maintainable",
			unless: func(ts tokens, i int) bool { return attributive(ts, i) || oneOf(ts.at(i-1), "fail", "fails") }},
		{words: "good great nice professional modern responsive right natural clean",
			after: "look looks feel feels", unless: attributive},
		{words: "good responsive", after: "is are be", unless: attributive},
		{words: "clean", after: "is", unless: func(ts tokens, i int) bool {
			return !oneOf(ts.at(i-2), "code", "ui", "design")
		}},
		{words: "performance ux quality coverage", after: "good"},
		{words: "well fine properly correctly reliably", after: working},
		{words: "properly", unless: func(ts tokens, i int) bool {
			return attributive(ts, i) || !ts[:i].has("handle", "handles")
		}},
		{words: "proper", unless: func(ts tokens, i int) bool { return ts.starts(i+1, "error handling") == 0 }},
		{words: "expected intended", after: "as", unless: func(ts tokens, i int) bool {
			return !oneOf(ts.at(i-2), strings.Fields(working)...)
		}},
		{words: "easy", unless: func(ts tokens, i int) bool {
			return ts.starts(i+1, "to use")+ts.starts(i+1, "to understand") == 0
		}},
		{words: "practices", after: "best", unless: func(ts tokens, i int) bool {
			return !ts[max(i-5, 0):i].has("follow", "follows")
		}},
	}
}

var vagueByWord = sync.OnceValue(func() map[string][]vagueness {
	byWord := map[string][]vagueness{}
	for _, v := range vagueWords() {
		for word := range strings.FieldsSeq(v.words) {
			byWord[word] = append(byWord[word], v)
		}
	}
	return byWord
})

// vaguePhrase returns the first vague phrase and its last token, or "" and -1.
func vaguePhrase(ts tokens) (string, int) {
	byWord := vagueByWord()
	for i, t := range ts {
		for _, v := range byWord[t.text] {
			switch {
			case v.unless != nil && v.unless(ts, i):
			case v.after == "":
				return t.text, i
			case oneOf(ts.at(i-1), strings.Fields(v.after)...):
				return ts[i-1 : i+1].String(), i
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
	inAside := ts[:at].has("(") && rest.has(")")
	if inAside || ts.hasKind(kindNumber) || rest.hasKind(kindLiteral) {
		return true
	}
	gloss := rest.find(":", "(", "—", "–", "-", "by", "without", "with no", "so that", "instead of", "rather than")
	if gloss >= 0 && len(rest)-gloss > 2 {
		return true
	}
	// An outcome counts unless it is itself what the phrase describes, as in
	// "shows an appropriate message".
	outcomes := []string{
		"show", "shows", "showing", "display", "displays", "displaying",
		"return", "returns", "returning", "print", "prints",
		"printing", "exit", "exits", "exiting", "logs", "logging", "raises", "throws",
		"redirects", "message", "warning", "skips", "falls back", "falling back",
	}
	if strings.HasSuffix(ts[at].text, "ly") {
		return rest.has(outcomes...) || ts[at].text == "gracefully" && ts[:at].has(outcomes...)
	}
	_, end := ts.clause(at)
	return ts[end:].has(outcomes...)
}
