package lint

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// phraseSet finds any of many phrases in lower-case text. A regular expression of
// as many alternatives is too slow to run over every reworded criterion.
type phraseSet struct {
	// byHead holds the phrases by their first word or character, longest first.
	byHead func() map[string][]string
}

// span is a range of bytes in a text.
type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }

// phrases makes a set of a list that is divided by "|" and line ends. Braces give
// choices, as in "{where,if} possible". A phrase never matches part of a Latin word.
func phrases(list string) phraseSet {
	return phraseSet{sync.OnceValue(func() map[string][]string {
		byHead := map[string][]string{}
		for _, entry := range strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune("|\n\t", r) }) {
			for _, phrase := range expand(entry) {
				byHead[head(phrase)] = append(byHead[head(phrase)], phrase)
			}
		}
		for _, group := range byHead {
			slices.SortFunc(group, func(a, b string) int { return len(b) - len(a) })
		}
		return byHead
	})}
}

func expand(entry string) []string {
	before, rest, found := strings.Cut(entry, "{")
	if !found {
		return []string{entry}
	}
	choices, after, _ := strings.Cut(rest, "}")
	var all []string
	for choice := range strings.SplitSeq(choices, ",") {
		all = append(all, expand(before+choice+after)...)
	}
	return all
}

func isWordByte(b byte) bool { return isLetter(b) || isDigit(b) || b == '_' }

// head returns the Latin word with which text opens, or else its first character.
func head(text string) string {
	end := 0
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	if end == 0 {
		_, end = utf8.DecodeRuneInString(text)
	}
	return text[:end]
}

// opening returns the longest of the phrases with which text opens, or "".
func (p phraseSet) opening(text string) string {
	for _, phrase := range p.byHead()[head(text)] {
		rest, ok := strings.CutPrefix(text, phrase)
		cutsWord := rest != "" && isWordByte(rest[0]) && isWordByte(phrase[len(phrase)-1])
		if ok && !cutsWord {
			return phrase
		}
	}
	return ""
}

// find returns where the phrases stand in the text.
func (p phraseSet) find(text string) []span {
	var found []span
	for at := 0; at < len(text); {
		length := len(p.opening(text[at:]))
		if length > 0 {
			found = append(found, span{at, at + length})
		} else {
			length = len(head(text[at:]))
		}
		at += length
	}
	return found
}

func (p phraseSet) in(text string) bool { return len(p.find(text)) > 0 }

// blankOut returns the text with spaces in place of the spans, so that every offset is kept.
func blankOut(text string, spans ...span) string {
	if len(spans) == 0 {
		return text
	}
	masked := []byte(text)
	for _, s := range spans {
		for i := s.start; i < s.end; i++ {
			masked[i] = ' '
		}
	}
	return string(masked)
}

// lowerASCII is strings.ToLower that keeps every offset, so that a match in its
// result can be quoted from the original.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, b := range lower {
		if isLetter(b) {
			lower[i] |= 0x20
		}
	}
	return string(lower)
}

// clauseEnds lists what ends a clause.
const clauseEnds = `,|;|:|(|)|. |，|。|；|：|、|（|）| — | – | → | - |and|then|but|while|并|并且|和|以及|および|及び| 및 `

var clauseEnd = phrases(clauseEnds)

// clauseAround widens a span of lower-case text to the ends of its clause.
func clauseAround(text string, inner span) span {
	clause := span{0, len(text)}
	for _, end := range clauseEnd.find(text) {
		if end.end <= inner.start {
			clause.start = end.end
		} else if end.start >= inner.end {
			clause.end = end.start
			break
		}
	}
	return clause
}

func lastWord(text string) string {
	text = strings.TrimRight(text, " ")
	return text[strings.LastIndexByte(text, ' ')+1:]
}

var negation = phrases(`no|not|never|without|nor|cannot|don't|instead of|rather than|even|不|非|禁止|无`)

// isDenied reports whether a word shortly before an offset turns round what stands
// there, as in "not only by a mock".
func isDenied(text string, at int) bool {
	lead := text[clauseAround(text, span{at, at}).start:at]
	return slices.ContainsFunc(negation.find(lead), func(word span) bool {
		between := lead[word.end:]
		if !isLetter(lead[word.start]) {
			return utf8.RuneCountInString(between) <= 3
		}
		return len(strings.Fields(between)) <= 3
	})
}
