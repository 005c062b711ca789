package verdict

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/lazy"
	"parley/contract/internal/vocab"
)

// rest is what follows a yes, as in "PASS with notes (9/9) — all is well".
type rest struct{ attached, brackets, note string }

func splitRest(s string) rest {
	var attached, brackets strings.Builder
	depth := 0
	for i, c := range s {
		switch {
		case c == '(' || c == '（':
			depth++
			brackets.WriteByte(' ')
		case depth > 0 && strings.ContainsRune(")）", c):
			depth--
		case depth > 0:
			brackets.WriteRune(c)
		case opensNote(s[i:]):
			return rest{attached.String(), brackets.String(), strings.TrimLeft(s[i:], " .!:：—–→-。|·")}
		default:
			attached.WriteRune(c)
		}
	}
	return rest{attached: attached.String(), brackets: brackets.String()}
}

func opensNote(s string) bool {
	separators := []string{":", "：", "—", "–", "→", "->", " - ", " -- ", ". ", "! ", "。", "|", " · "}
	return slices.ContainsFunc(separators, func(separator string) bool { return strings.HasPrefix(s, separator) })
}

var breakAtStops = strings.NewReplacer(". ", ".\n", "。", "。\n", "! ", "!\n")

// Sentences parts a text after each full stop.
func Sentences(s string) []string {
	s = breakAtStops.Replace(s)
	blank := func(sentence string) bool { return strings.TrimSpace(sentence) == "" }
	return slices.DeleteFunc(strings.Split(s, "\n"), blank)
}

func firstSentence(s string) string { return append(Sentences(s), "")[0] }

var (
	// agreeing words say that all is well.
	agreeing = vocab.Of(vocab.Accept, vocab.Pass, vocab.Tick, vocab.Praise, vocab.Resolved, vocab.Nothing, vocab.Every)
	// benign words may stand beside a yes.
	benign = agreeing.With(vocab.Of(
		vocab.Harmless, vocab.Suggest, vocab.Denial, vocab.Criteria, vocab.Likely, vocab.Items, vocab.ScoreLabel,
	))
	noteWords = benign.With(vocab.Of(
		vocab.Trouble, vocab.Doubt, vocab.Admission, vocab.Retraction, vocab.Negation,
		vocab.Revise, vocab.Fail, vocab.Partial, vocab.Skipped, vocab.Cross, vocab.Fault, vocab.Object,
	))
)

// word is a phrase of a note. A denied one stands by a word such as "no" or "0".
type word struct {
	text    string
	classes vocab.Set
	denied  bool
}

func (w word) has(classes ...vocab.Class) bool { return !w.denied && w.classes.Has(classes...) }

// quoted matches code, a setting, a quotation and a link's target, whose words are not the writer's.
var quoted = lazy.Regexp("`[^`]*`" + `|\w=[A-Z]+|"[^"]*"|“[^”]*”|「[^」]*」|\]\([^)]*\)`)

func (g Grammar) words(note string) []word {
	const reach = 3 // as in "no new lint errors"
	note = vocab.WithoutDates(note)
	if strings.ContainsAny(note, "`\"“「]=") {
		note = quoted().ReplaceAllString(note, " ")
	}
	var words []word
	denying, end := 0, 0
	for m := range g.Phrases(note, noteWords) {
		w := word{text: note[m.Start:m.End], classes: m.Classes}
		if w.has(vocab.Revise) && runsOn(note[m.End:]) {
			w.classes = vocab.Set{}
		}
		gap := note[end:m.Start]
		if strings.ContainsAny(gap, ",.;:—") {
			denying = 0
		}
		w.denied = denying > 0
		denying--
		end = m.End
		if w.classes.Has(vocab.Denial) {
			w.denied = true
			denying = reach
			// "FAIL=0" and "問題なし" deny the word before.
			if last := len(words) - 1; last >= 0 && strings.Trim(gap, " :=：*") == "" && words[last].has(vocab.Trouble) {
				words[last].denied = true
			}
		}
		words = append(words, w)
	}
	return words
}

// runsOn reports whether a Korean word goes on as another noun, and not with a
// particle or a verb's ending: "반려동물" is a pet, and "반려합니다" a rejection.
func runsOn(rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	return unicode.Is(unicode.Hangul, next) && !strings.ContainsRune("하한할함합했해되된될됨됩됐이입임가은는을를로으의에도음았", next)
}

// harmless reports whether every word of a note is known to leave a yes whole.
func (g Grammar) harmless(note string) bool {
	if strings.ContainsAny(note, "?？") {
		return false
	}
	return !slices.ContainsFunc(g.words(note), func(w word) bool {
		first, _ := utf8.DecodeRuneInString(w.text)
		figure := !unicode.IsLetter(first) && w.classes == vocab.Set{}
		denied := w.denied && w.classes.Has(vocab.Trouble)
		return !figure && !denied && !w.classes.Meets(benign)
	})
}

// qualifies spots the conditions and troubles in "approved with changes, if …".
func (g Grammar) qualifies(attached string) bool {
	return g.doubts(attached) || slices.ContainsFunc(g.words(attached), func(w word) bool {
		return w.has(vocab.Trouble) && !w.classes.Meets(benign)
	})
}

// doubts spots a condition, a contrast, a reservation or a denied yes.
func (g Grammar) doubts(note string) bool {
	negated := false
	for _, w := range g.words(note) {
		deniedYes := negated && w.has(vocab.Accept, vocab.Pass, vocab.Tick)
		if deniedYes || w.has(vocab.Doubt, vocab.Admission, vocab.Partial) {
			return true
		}
		negated = w.classes.Has(vocab.Negation)
	}
	return false
}

var criterionID = lazy.Regexp(`(?i)\b(?:[as]?c-?|criterion )\d`)

// agrees reports whether each sentence of a note is harmless, or says that all
// is well and finds no fault. A sentence about one criterion may be a condition.
func (g Grammar) agrees(note string) bool {
	return !slices.ContainsFunc(Sentences(note), func(sentence string) bool {
		words := g.words(sentence)
		affirms := slices.ContainsFunc(words, func(w word) bool { return w.classes.Meets(agreeing) })
		faults := slices.ContainsFunc(words, func(w word) bool {
			return !w.denied && w.classes.Meets(noteWords) && !w.classes.Meets(benign)
		})
		cheers := !strings.ContainsFunc(sentence, unicode.IsLower) && strings.ContainsFunc(sentence, unicode.IsUpper)
		if faults || criterionID().MatchString(sentence) {
			return !g.harmless(sentence)
		}
		return !affirms && !cheers && !g.harmless(sentence)
	})
}

// Undermines reports whether the evidence for a pass admits that it was not
// seen, or gives a second result.
func (g Grammar) Undermines(evidence string) bool {
	evidence = evidence[:min(len(evidence), maxNote)]
	admits := slices.ContainsFunc(g.words(evidence), func(w word) bool { return w.has(vocab.Admission) })
	return admits || g.Contradicts(evidence)
}

// Contradicts reports whether a text holds a second verdict: a no in capitals
// or as a symbol, in a sentence that is not about what was expected or has been mended.
func (g Grammar) Contradicts(note string) bool {
	return slices.ContainsFunc(Sentences(note), func(sentence string) bool {
		refuses := slices.ContainsFunc(g.words(sentence), func(w word) bool {
			if IsSymbol(w.text) {
				return w.has(vocab.Cross)
			}
			// Chinese, Japanese and Korean have no capitals.
			caseless := strings.ToLower(w.text) == strings.ToUpper(w.text) && !w.classes.Has(vocab.Trouble)
			return (IsShouted(w.text) || caseless) && w.has(vocab.Fail, vocab.Revise, vocab.Object)
		})
		return refuses && !g.Has(sentence, vocab.Earlier, vocab.Resolved)
	})
}

// Retracts reports whether a text takes a verdict back, as "I withdraw my approval" does.
func (g Grammar) Retracts(prose string) bool {
	const reach = 24 // bytes between the verb and what it takes back
	for m := range g.Phrases(prose, vocab.Of(vocab.Retraction)) {
		if m.Classes.Has(vocab.Retraction) {
			around := prose[max(0, m.Start-reach):min(len(prose), m.End+reach)]
			if g.Has(around, vocab.Ruling) {
				return true
			}
		}
	}
	return false
}

// IsShouted reports whether a word is in capitals.
func IsShouted(s string) bool { return s == strings.ToUpper(s) && s != strings.ToLower(s) }

// SetOff reports whether the words up to end stand apart from what follows, as
// a mark does and the first word of "Failed saves are retried" does not.
func SetOff(s string, end int) bool {
	words := strings.TrimLeft(s[:end], "*_`[( ")
	rest := strings.TrimLeft(s[end:], " ")
	spaced := len(rest) < len(s[end:])
	next, _ := utf8.DecodeRuneInString(rest)
	last, _ := utf8.DecodeLastRuneInString(words)
	opensWord := unicode.IsLetter(next) || unicode.IsDigit(next)
	switch {
	case rest == "" || !unicode.IsLetter(last):
		return true
	case next == '=', !spaced && strings.ContainsRune("-/", next):
		return false
	case opensWord, spaced && strings.ContainsRune("`\"", next):
		return len(words) > 3 && IsShouted(words)
	}
	return true
}
