// Package vocab knows what words mean in contracts: verdicts, marks, headings,
// labels and names. The words are data, one table for each language. It knows
// nothing of a file's syntax.
package vocab

import (
	"iter"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// language gives each class its phrases, parted by "|". Case and the
// punctuation between words do not matter.
type language map[Class]string

// Vocabulary is the built-in words of all languages, with a workspace's own.
type Vocabulary struct{ builtin, added phrases }

// phrases also holds each phrase's prefixes, so that a search can stop early.
type phrases map[string]Set

// Builtin returns the vocabulary with no words added.
var Builtin = sync.OnceValue(func() *Vocabulary {
	all := make(phrases, 8192)
	for _, table := range []language{
		symbols(), english(), chinese(), japanese(), korean(),
		portuguese(), spanish(), french(), german(), italian(), russian(), statuses(), specs(),
	} {
		for class, list := range table {
			for phrase := range strings.SplitSeq(list, "|") {
				all.add(class, phrase)
			}
		}
	}
	return &Vocabulary{builtin: all}
})

// New returns the vocabulary with the given words added. It is cheap.
func New(added map[Class][]string) *Vocabulary {
	v := &Vocabulary{builtin: Builtin().builtin, added: phrases{}}
	for class, list := range added {
		for _, phrase := range list {
			v.added.add(class, phrase)
		}
	}
	return v
}

func (p phrases) add(class Class, phrase string) {
	var key []byte
	for word := token(phrase, 0); word.Found(); word = token(phrase, word.End) {
		key = appendToken(key, phrase[word.Start:word.End])
		p[string(key)] = p[string(key)].With(Set{})
	}
	if len(key) > 0 {
		p[string(key)] = p[string(key)].With(Of(class))
	}
}

// Match is a phrase found in a text. The zero value is no match.
type Match struct {
	Start, End int
	Classes    Set
}

// Found reports whether there was a match.
func (m Match) Found() bool { return m.End > 0 }

// Lead returns the longest phrase of the classes with which the text opens,
// punctuation aside.
func (v *Vocabulary) Lead(s string, classes ...Class) Match {
	return v.longest(s, token(s, 0), Of(classes...))
}

// Phrases yields the text piece by piece: the longest phrase of the wanted
// classes at each place, else one word with no classes.
func (v *Vocabulary) Phrases(s string, wanted Set) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		for word := token(s, 0); word.Found(); word = token(s, word.End) {
			if m := v.longest(s, word, wanted); m.Found() {
				word = m
			}
			if !yield(word) {
				return
			}
		}
	}
}

// Find returns the first phrase of the classes in the text.
func (v *Vocabulary) Find(s string, classes ...Class) Match {
	for m := range v.Phrases(s, Of(classes...)) {
		if m.Classes != (Set{}) {
			return m
		}
	}
	return Match{}
}

// Has reports whether the text holds a phrase of any of the classes.
func (v *Vocabulary) Has(s string, classes ...Class) bool { return v.Find(s, classes...).Found() }

// All returns the classes of every phrase in a label or a name.
func (v *Vocabulary) All(s string) Set {
	var all Set
	for m := range v.Phrases(Clip(s), labelWords) {
		all = all.With(m.Classes)
	}
	return all
}

// Strangers counts the words of a label or a name that belong to no phrase.
func (v *Vocabulary) Strangers(s string) int { return v.Besides(s, labelWords) }

// Besides counts the words of a text that belong to no phrase of the known
// classes, leaving out numbers, symbols and ids. Two CJK characters count as one word.
func (v *Vocabulary) Besides(s string, known Set) int {
	halves := 0
	for m := range v.Phrases(Clip(s), known) {
		first, _ := utf8.DecodeRuneInString(s[m.Start:])
		switch {
		case m.Classes != Set{}, !unicode.IsLetter(first), isCode(s, m):
		case standsAlone(first):
			halves++
		default:
			halves += 2
		}
	}
	return (halves + 1) / 2
}

// isCode spots "C2", and the first half of "AC-2".
func isCode(s string, word Match) bool {
	next, hyphenated := strings.CutPrefix(s[word.End:], "-")
	return strings.ContainsAny(s[word.Start:word.End], digits) || hyphenated && strings.IndexAny(next, digits) == 0
}

// Exactly returns the classes of which the whole text is a phrase, apart from
// punctuation and any symbols or numbers around it.
func (v *Vocabulary) Exactly(s string) Set {
	const longest = 120
	if len(s) > longest {
		return Set{}
	}
	core := strings.TrimFunc(s, func(r rune) bool { return !unicode.IsLetter(r) })
	if core == "" {
		core = s
	}
	m := v.longest(core, token(core, 0), Set{^uint64(0), ^uint64(0), ^uint64(0)})
	if token(core, m.End).Found() {
		return Set{}
	}
	return m.Classes
}

// Is reports whether the whole text is a phrase of any of the classes.
func (v *Vocabulary) Is(s string, classes ...Class) bool { return v.Exactly(s).Has(classes...) }

// longest returns the longest wanted phrase that starts with the given word.
func (v *Vocabulary) longest(s string, first Match, wanted Set) Match {
	var (
		best  Match
		space [64]byte
	)
	key := space[:0]
	end := first.Start
	for word := first; word.Found() && word.End-word.Start < len(space); word = token(s, word.End) {
		if partsPhrases(s[end:word.Start]) {
			break
		}
		end = word.End
		key = appendToken(key, s[word.Start:word.End])
		classes, builtin := v.builtin[string(key)]
		more, added := v.added[string(key)]
		if !builtin && !added {
			break
		}
		if classes.With(more).Meets(wanted) {
			best = Match{first.Start, word.End, classes.With(more)}
		}
	}
	return best
}
