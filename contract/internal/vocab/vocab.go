// Package vocab knows what words mean in contracts: verdicts, marks, headings,
// labels and roles. The words are data, one table for each language. It knows
// nothing of a file's syntax.
package vocab

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/part"
)

// language gives each class its phrases, parted by "|". Case and the
// punctuation between words do not matter.
type language map[Class]string

// Vocabulary is the built-in words of all languages, with a workspace's own.
type Vocabulary struct {
	// phrases also holds each phrase's prefixes, so that a search can stop early.
	builtin, added phrases
}

type phrases map[string]Set

var builtin = sync.OnceValue(func() phrases {
	all := make(phrases, 4096)
	for _, table := range []language{symbols(), english(), chinese(), japanese(), korean(), portuguese(), spanish(), french(), german(), italian(), russian()} {
		for class, list := range table {
			for phrase := range strings.SplitSeq(list, "|") {
				all.add(class, phrase)
			}
		}
	}
	return all
})

// New returns the vocabulary with the given words added. It is cheap.
func New(words part.Words) *Vocabulary {
	v := &Vocabulary{builtin: builtin(), added: phrases{}}
	for class, list := range map[Class][]string{
		Criteria: words.CriteriaHeadings, VerdictLabel: words.VerdictLabels,
		Accept: words.Accept, Revise: words.Revise, Pass: words.Pass, Fail: words.Fail,
	} {
		for _, phrase := range list {
			v.added.add(class, phrase)
		}
	}
	return v
}

func (p phrases) add(class Class, phrase string) {
	var key []byte
	for start, end := token(phrase, 0); start < end; start, end = token(phrase, end) {
		key = appendToken(key, phrase[start:end])
		if _, known := p[string(key)]; !known {
			p[string(key)] = Set{}
		}
	}
	if len(key) > 0 {
		p[string(key)] = p[string(key)].union(Of(class))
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
	return v.at(s, 0, Of(classes...))
}

// Find returns the first phrase of the classes in the text.
func (v *Vocabulary) Find(s string, classes ...Class) Match {
	want := Of(classes...)
	for start, end := token(s, 0); start < end; start, end = token(s, end) {
		if m := v.at(s, start, want); m.Found() {
			return m
		}
	}
	return Match{}
}

// Has reports whether the text holds a phrase of any of the classes.
func (v *Vocabulary) Has(s string, classes ...Class) bool {
	return v.Find(s, classes...).Found()
}

// All returns the classes of every phrase in the text. Where phrases overlap,
// the earliest and then the longest counts.
func (v *Vocabulary) All(s string) Set {
	var all Set
	for start, end := token(s, 0); start < end; start, end = token(s, end) {
		if m := v.at(s, start, everything); m.Found() {
			all, end = all.union(m.Classes), m.End
		}
	}
	return all
}

// Strangers counts the words of a text that belong to no phrase, leaving out
// numbers, symbols and ids. Two CJK characters count as one word.
func (v *Vocabulary) Strangers(s string) int { return v.Besides(s, everything) }

// Besides is like Strangers, but knows only the phrases of the given classes.
func (v *Vocabulary) Besides(s string, known Set) int {
	halves := 0
	for start, end := token(s, 0); start < end; start, end = token(s, end) {
		word := s[start:end]
		first, _ := utf8.DecodeRuneInString(word)
		switch m := v.at(s, start, known); {
		case m.Found():
			end = m.End
		case !unicode.IsLetter(first) || strings.ContainsAny(word, "0123456789"):
		case end+1 < len(s) && s[end] == '-' && isDigit(s[end+1]):
		case standsAlone(first):
			halves++
		default:
			halves += 2
		}
	}
	return (halves + 1) / 2
}

// Exactly returns the classes of which the whole text is a phrase, apart from
// punctuation and any symbols or numbers around it.
func (v *Vocabulary) Exactly(s string) Set {
	if len(s) > 120 {
		return Set{}
	}
	core := strings.TrimFunc(s, func(r rune) bool { return !unicode.IsLetter(r) })
	if core == "" {
		core = s
	}
	m := v.at(core, 0, everything)
	if start, end := token(core, m.End); start < end {
		return Set{}
	}
	return m.Classes
}

// Is reports whether the whole text is a phrase of any of the classes.
func (v *Vocabulary) Is(s string, classes ...Class) bool {
	return v.Exactly(s).Has(classes...)
}

func (v *Vocabulary) at(s string, from int, want Set) Match {
	var (
		best  Match
		space [64]byte
	)
	key := space[:0]
	first, end := token(s, from)
	for start := first; start < end && end-start < len(space); start, end = token(s, end) {
		key = appendToken(key, s[start:end])
		classes, known := v.builtin[string(key)]
		if len(v.added) > 0 {
			more, also := v.added[string(key)]
			classes, known = classes.union(more), known || also
		}
		if !known {
			break
		}
		if classes.meets(want) {
			best = Match{first, end, classes}
		}
	}
	return best
}

// token finds the next word, symbol or CJK character. At the end of the text
// the range is empty.
func token(s string, from int) (start, end int) {
	start = -1
	for i, r := range s[from:] {
		alone := r >= 0x2100 && standsAlone(r)
		inWord := r >= 'a' && r <= 'z' || !alone && (unicode.IsLetter(r) || unicode.IsDigit(r))
		switch {
		case start >= 0 && !inWord:
			return start, from + i
		case alone:
			return from + i, from + i + utf8.RuneLen(r)
		case start < 0 && inWord:
			start = from + i
		}
	}
	if start < 0 {
		return len(s), len(s)
	}
	return start, len(s)
}

func standsAlone(r rune) bool {
	return r >= 0x3040 && r <= 0xd7ff && unicode.IsLetter(r) || unicode.Is(unicode.So, r) && r != utf8.RuneError
}

func appendToken(key []byte, word string) []byte {
	if len(key) > 0 {
		key = append(key, ' ')
	}
	for _, r := range word {
		if r < utf8.RuneSelf {
			key = append(key, byte(r)|0x20) // a digit already has this bit
			continue
		}
		if r >= 0xff01 && r <= 0xff5e {
			r -= 0xfee0 // full-width Latin
		}
		key = utf8.AppendRune(key, unicode.ToLower(r))
	}
	return key
}
