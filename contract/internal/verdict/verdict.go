// Package verdict reads a verdict or a result from the start of a text. Its
// grammar for yes is closed: a yes counts only if what follows it is empty or
// known to be harmless. It knows nothing of where in a file the text stands.
package verdict

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/vocab"
)

// Answer is what a judgement comes to. A later one is the worse.
type Answer int

// The answers.
const (
	Unsaid  Answer = iota // the text is no judgement
	Yes                   // a plain yes
	Unclear               // unfilled, contradicted or not understood
	Skipped               // not judged
	Partial               // a yes with a condition or a reservation
	No
)

// Topic is what a judgement's words are usually said of.
type Topic int

// "Approved" is said of terms, "passed" of work, and "rejected" of either.
const (
	Either Topic = iota
	Terms
	Work
)

// Judgement is the reading of a text that may open with a verdict.
type Judgement struct {
	Answer Answer
	Topic  Topic
	// End is the offset just past the judgement's words.
	End int
	// Slight is set for words such as "ok" and "done", and for bare symbols.
	Slight bool
	// Blocked is set for a word that is a no to terms, but leaves work unjudged.
	Blocked bool
	// Noted is set for a yes with a note that raises no doubt, but is not known
	// to agree either. Such a note may describe a test, but not an approval.
	Noted bool
	// InBrackets is set for a yes whose only reservation stands in brackets.
	InBrackets bool
	// Unfamiliar is set for a yes that is unclear only because unknown words follow it.
	Unfamiliar bool
}

// Said reports whether the text was a judgement at all.
func (j Judgement) Said() bool { return j.Answer != Unsaid }

// Worse returns the less favourable of two judgements.
func Worse(a, b Judgement) Judgement {
	if b.Answer > a.Answer {
		return b
	}
	return a
}

// Grammar reads judgements in a vocabulary.
type Grammar struct{ *vocab.Vocabulary }

// Verdict reads a verdict on the whole, such as "NOT approved" or "✅ PASS (9/9)".
func (g Grammar) Verdict(s string) Judgement {
	s = s[:min(len(s), maxNote)]
	j := g.Opening(s, g.pastFillers(s, pastStruck(s)))
	if j.Answer != Yes {
		return j
	}
	rest := splitRest(s[j.End:])
	notes := rest.brackets + " " + rest.note
	switch {
	case g.qualifies(rest.attached), g.doubts(rest.brackets + " " + firstSentence(rest.note)):
		j.Answer = Partial
		j.InBrackets = !g.qualifies(rest.attached) && !g.doubts(firstSentence(rest.note))
	case g.Contradicts(rest.attached + " " + notes), g.Has(notes, vocab.Retraction):
		j.Answer = Unclear
	case !g.harmless(rest.attached):
		j.Answer = Unclear
		asks := strings.ContainsAny(rest.attached, "?？")
		j.Unfamiliar = !asks && !g.Has(rest.attached, vocab.Retraction, vocab.Negation)
	default:
		j.Noted = !g.agrees(rest.brackets) || !g.agrees(rest.note)
	}
	return j
}

// Result reads the result of one criterion, such as "FAIL — fills two corners".
// What follows a dash or a colon describes the test, and may say "if" or "fails".
func (g Grammar) Result(s string) Judgement {
	s = s[:min(len(s), maxNote)]
	j := g.Opening(s, pastStruck(s))
	if j.Answer != Yes {
		return j
	}
	rest := splitRest(s[j.End:])
	describes := g.Lead(rest.attached, vocab.Means).Found() || opensSentence(rest.attached)
	if IsSymbol(s[:j.End]) || describes && !g.doubts(firstWords(rest.attached)) {
		rest.note = rest.attached + " " + rest.note
		rest.attached = ""
	}
	reserved := hasFootnote(s, j.End) || g.Lead(rest.note, vocab.Proviso, vocab.Partial).Found()
	qualified := !g.harmless(rest.attached) || g.doubts(rest.brackets)
	if reserved || qualified || g.Undermines(s[j.End:]) {
		j.Answer = Partial
	}
	return j
}

// opensSentence tells "[PASS] Saves the list" from "PASS on Chrome" and "PASS ON CHROME".
func opensSentence(s string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(s, " *_]】"))
	return !unicode.IsLower(first) && !IsShouted(s)
}

func firstWords(s string) string {
	words := strings.Fields(s)
	return strings.Join(words[:min(len(words), 3)], " ")
}

// maxNote bounds the text that is searched after a judgement.
const maxNote = 4000

var judgements = []vocab.Class{
	vocab.Accept, vocab.Revise, vocab.Pass, vocab.Fail,
	vocab.Partial, vocab.Skipped, vocab.Blocked, vocab.Tick, vocab.Cross,
}

// Opening reads the judgement at an offset, and nothing of what follows it but
// the other half of an unfilled choice.
func (g Grammar) Opening(s string, from int) Judgement {
	j := g.first(s[from:])
	if !j.Said() {
		return j
	}
	j.End += from
	if g.offersChoice(j, s[j.End:]) {
		return Judgement{Answer: Unclear, Topic: j.Topic, End: len(s), Slight: j.Slight}
	}
	return j
}

// first reads one judgement, and lets a word outrank the symbol before it.
func (g Grammar) first(s string) Judgement {
	m := g.Lead(s, judgements...)
	if denied, ok := g.negated(s, m); ok {
		return denied
	}
	if !m.Found() {
		return Judgement{}
	}
	symbol := judge(m)
	if !IsSymbol(s[:m.End]) {
		return symbol
	}
	symbol.Slight = true
	s = s[:min(len(s), m.End+200)]
	from := g.pastFillers(s, m.End)
	word := g.first(s[from:])
	gap := s[m.End : from+g.Lead(s[from:], judgements...).Start]
	if !word.Said() || strings.ContainsAny(gap, "/|") {
		return symbol
	}
	word.End += from
	// In "✅ No errors show" the word opens the evidence.
	if word.Slight && !SetOff(s, word.End) {
		return symbol
	}
	if word.Answer == Yes {
		word.Answer = symbol.Answer
	}
	return word
}

// negated reads "not yet approved", unless a longer phrase such as "not tested" stands there.
func (g Grammar) negated(s string, longest vocab.Match) (Judgement, bool) {
	not := g.Lead(s, vocab.Negation)
	if !not.Found() || not.End < longest.End {
		return Judgement{}, false
	}
	from := g.pastFillers(s, not.End)
	yes := g.Lead(s[from:], vocab.Accept, vocab.Pass, vocab.Tick)
	if !yes.Found() || strings.ContainsAny(s[not.End:from+yes.Start], ",.:;—") {
		return Judgement{}, false
	}
	return Judgement{Answer: No, Topic: judge(yes).Topic, End: from + yes.End}, true
}

func judge(m vocab.Match) Judgement {
	c := m.Classes
	j := Judgement{Answer: Yes, End: m.End, Blocked: c.Has(vocab.Blocked)}
	switch {
	case c.Has(vocab.Partial):
		j.Answer = Partial
	case c.Has(vocab.Skipped, vocab.Blocked):
		j.Answer = Skipped
	case c.Has(vocab.Revise, vocab.Fail, vocab.Cross):
		j.Answer = No
	}
	terms := c.Has(vocab.Accept, vocab.Revise)
	work := c.Has(vocab.Pass, vocab.Fail)
	switch {
	case terms && !work:
		j.Topic = Terms
	case work && !terms:
		j.Topic = Work
	case !terms:
		j.Slight = c.Has(vocab.Tick, vocab.Cross)
	}
	return j
}

// pastFillers returns the offset past words such as "Sprint 3 is" and "All 9 criteria".
func (g Grammar) pastFillers(s string, at int) int {
	fillers := []vocab.Class{vocab.Filler, vocab.Work, vocab.Every}
	for range 7 {
		m := g.Lead(s[at:], fillers...)
		if !m.Found() || g.Lead(s[at:], judgements...).End >= m.End {
			break
		}
		at += m.End
		if m.Classes.Has(vocab.Work, vocab.Every) {
			at = len(s) - len(strings.TrimLeft(s[at:], " #0123456789/"))
		}
		if m.Classes.Has(vocab.Every) {
			fillers = append(fillers, vocab.Items, vocab.Likely, vocab.Criteria)
		}
	}
	return at
}

// offersChoice spots an unfilled template: "PASS / FAIL", "approve or reject".
func (g Grammar) offersChoice(first Judgement, rest string) bool {
	rest = strings.TrimLeft(rest, " *_`[]\\\ufe0f")
	other := strings.TrimLeft(rest, "/|／")
	if or := g.Lead(rest, vocab.Or); or.Found() && or.Start == 0 {
		other = rest[or.End:]
	}
	if other == rest {
		return false
	}
	second := g.first(other)
	return second.Said() && second.Answer != first.Answer
}

// pastStruck returns the offset past any ~~withdrawn~~ words that open the text.
func pastStruck(s string) int {
	before, rest, found := strings.Cut(s, "~~")
	if !found || !IsSymbol(before) {
		return 0
	}
	_, rest, _ = strings.Cut(rest, "~~")
	return len(s) - len(rest)
}

// hasFootnote spots "PASS*", "PASS†" and "PASS?", which pass only with a reservation.
func hasFootnote(s string, end int) bool {
	rest := strings.TrimLeft(s[end:], "\ufe0f\\")
	starred := strings.HasPrefix(rest, "*") && !strings.Contains(s[:end], "*")
	return starred || strings.IndexAny(rest, "†※?？") == 0
}

// IsSymbol reports whether a text has no letters.
func IsSymbol(s string) bool { return !strings.ContainsFunc(s, unicode.IsLetter) }
