package spec

import (
	"slices"
	"strings"

	"parley/contract/internal/align"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// against finds the first criterion that builds a non-goal.
func (m *matcher) against(item int) []Link {
	for _, thing := range thingsIn(m.Items[item].Text) {
		// What the spec also asks for elsewhere is not what it rules out.
		asked := share(thing, m.asked) == 1 && (len(thing) == 1 || m.isRequired(thing))
		if asked || share(thing, m.promised) < 1 {
			continue
		}
		for _, s := range m.statements {
			if s.weight == promises && near(thing, s.words) && !rulesOut(s.text) {
				return []Link{{item, s.criterion, ByWording}}
			}
		}
	}
	return nil
}

// thingsIn returns the words of each thing that a non-goal names, as in "No cards, cheques or vouchers".
func thingsIn(text string) [][]string {
	text = clauses(naming.WithoutBrackets(text))[0]
	for _, separator := range []string{" or ", " and ", " / ", "、", "，", " & "} {
		text = strings.ReplaceAll(text, separator, ",")
	}
	filler := align.WordSet("no not never will won't do does support supported any we " +
		"feature version v1 mvp yet planned")
	var things [][]string
	for piece := range strings.SplitSeq(text, ",") {
		words := slices.DeleteFunc(align.Words(piece), func(word string) bool { return filler[word] })
		if len(words) > 0 {
			things = append(things, words)
		}
	}
	return things
}

func (m *matcher) isRequired(thing []string) bool {
	asksFor := func(i Item) bool { return i.Kind == Requirement && share(thing, i.words) == 1 }
	return slices.ContainsFunc(m.Items, asksFor)
}

// near reports whether all of some words stand close together in a text.
func near(wanted, words []string) bool {
	const slack = 2
	for at := range words {
		window := words[at:min(len(words), at+len(wanted)+slack)]
		if !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(window, word) }) {
			return true
		}
	}
	return false
}

func rulesOut(text string) bool { return vocab.Builtin().Has(text, vocab.RulesOut) }
