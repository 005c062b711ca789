package vocab

import (
	"strings"
	"unicode"

	"parley/contract/internal/part"
)

// Answer is what a verdict comes to.
type Answer int

// Unsaid is for text that is no verdict; Neither is for a verdict that is
// conditional, partial, deferred or left unfilled.
const (
	Unsaid Answer = iota
	Yes
	No
	Neither
)

// Judgement is the reading of a text that may open with a verdict.
type Judgement struct {
	Answer Answer
	// Role is review or grade where the words belong to one, else empty.
	Role part.Role
	// Mark is the judgement as a grade's mark.
	Mark part.Mark
	// End is the offset just past the words of the verdict.
	End int
	// Slight is set for words such as "ok" and "done", and for bare symbols.
	Slight bool
}

// In returns the judgement as the verdict of a review or a grade.
func (j Judgement) In(role part.Role) part.Verdict {
	switch {
	case role == part.RoleReview && j.Answer == Yes:
		return part.VerdictAccept
	case role == part.RoleReview && j.Answer == No:
		return part.VerdictRevise
	case role == part.RoleGrade && j.Answer == Yes:
		return part.VerdictPass
	case role == part.RoleGrade && j.Answer == No:
		return part.VerdictFail
	}
	return ""
}

// Verdict reads the value of a verdict on the whole, such as "NOT approved" or
// "✅ PASS (9/9)". A condition anywhere in its first sentence undoes a yes.
func (v *Vocabulary) Verdict(s string) Judgement {
	j := v.Result(s[v.skipFillers(s):])
	j.End += v.skipFillers(s)
	if j.Answer == Yes && v.conditional(sentence(s[j.End:])) {
		j.Answer, j.Mark = Neither, part.MarkPartial
	}
	return j
}

// Result reads the result of one criterion from the start of a cell or a line,
// such as "FAIL — fills two corners". What follows a dash or colon is evidence,
// and does not weaken it.
func (v *Vocabulary) Result(s string) Judgement {
	struck := struckOut(s)
	j := v.opening(s[struck:])
	if j.Answer == Unsaid {
		return Judgement{}
	}
	j.End += struck
	rest := s[j.End:]
	switch {
	case v.offersChoice(j, rest):
		return Judgement{Answer: Neither, Role: j.Role, End: len(s), Slight: j.Slight}
	case j.Answer == Yes && v.weakened(rest):
		j.Answer, j.Mark = Neither, part.MarkPartial
	}
	return j
}

// Mark is Result for callers that need only a grade's mark.
func (v *Vocabulary) Mark(s string) part.Mark { return v.Result(s).Mark }

var judgements = []Class{Accept, Revise, Pass, Fail, Partial, Skipped, Tick, Cross}

// opening reads the first judgement, and lets a word outrank the symbol before it.
func (v *Vocabulary) opening(s string) Judgement {
	m := v.Lead(s, judgements...)
	if not := v.Lead(s, Negation); not.End > m.End || not.Found() && not.End == m.End {
		from := not.End + v.skipFillers(s[not.End:])
		if yes := v.Lead(s[from:], Accept, Pass, Tick); yes.Found() && !strings.ContainsAny(s[not.End:from+yes.Start], ",.:;—") {
			return Judgement{Answer: No, Role: judge(yes).Role, Mark: part.MarkFail, End: from + yes.End}
		}
	}
	if !m.Found() {
		return Judgement{}
	}
	j := judge(m)
	if strings.ContainsFunc(s[m.Start:m.End], unicode.IsLetter) {
		return j
	}
	j.Slight = true
	if len(s) > m.End+200 {
		s = s[:m.End+200]
	}
	from := m.End + v.skipFillers(s[m.End:])
	word := v.opening(s[from:])
	if word.Answer == Unsaid || strings.ContainsAny(s[m.End:from+v.Lead(s[from:], judgements...).Start], "/|") {
		return j
	}
	if word.Answer == Yes && j.Answer != Yes || word.Slight && word.Answer != Yes && j.Answer == Yes && !endsClause(s[from+word.End:]) {
		word.Answer, word.Mark = j.Answer, j.Mark
	}
	word.End += from
	return word
}

func judge(m Match) Judgement {
	j := Judgement{End: m.End, Slight: !m.Classes.Has(Accept, Revise, Pass, Fail, Partial, Skipped)}
	switch c := m.Classes; {
	case c.Has(Partial):
		j.Answer, j.Mark = Neither, part.MarkPartial
	case c.Has(Skipped):
		j.Answer, j.Mark = Neither, part.MarkSkipped
	case c.Has(Revise, Fail, Cross):
		j.Answer, j.Mark = No, part.MarkFail
	default:
		j.Answer, j.Mark = Yes, part.MarkPass
	}
	switch review, grade := m.Classes.Has(Accept, Revise), m.Classes.Has(Pass, Fail); {
	case review && !grade:
		j.Role = part.RoleReview
	case grade && !review:
		j.Role = part.RoleGrade
	}
	return j
}

// skipFillers returns the offset past words such as "Sprint 3 is".
func (v *Vocabulary) skipFillers(s string) int {
	at, every := 0, false
	for range 6 {
		if v.Lead(s[at:], judgements...).Found() {
			break
		}
		m := v.Lead(s[at:], Filler, Work, Every, Items, Likely, Criteria)
		if every = every || m.Classes.Has(Every); !m.Found() || !every && !m.Classes.Has(Filler, Work) {
			break
		}
		at += m.End
		if start, end := token(s, at); m.Classes.Has(Work, Every) && start < end && isDigit(s[start]) {
			at = end
		}
	}
	return at
}

// offersChoice spots an unfilled template: "PASS / FAIL", "approve or reject".
func (v *Vocabulary) offersChoice(first Judgement, rest string) bool {
	after := strings.TrimLeft(rest, " *_`[]\\\ufe0f")
	if or := v.Lead(after, Or); or.Found() && or.Start == 0 {
		after = after[or.End:]
	} else if cut := strings.TrimLeft(after, "/|／"); cut != after {
		after = cut
	} else {
		return false
	}
	second := v.opening(after)
	return second.Answer != Unsaid && second.Answer != first.Answer
}

// weakened looks at the words that directly follow a yes.
func (v *Vocabulary) weakened(rest string) bool {
	rest = strings.TrimLeft(rest, " *_`\ufe0f")
	if strings.HasPrefix(rest, "?") || strings.HasPrefix(rest, "？") {
		return true
	}
	m := v.Lead(rest, Hedge, Condition, Partial, Harmless)
	if !m.Found() || m.Classes.Has(Harmless) {
		return false
	}
	// After a dash or a colon comes evidence, which may well open with "when".
	return !strings.ContainsAny(rest[:m.Start], ":.—–：。|") && !strings.Contains(rest[:m.Start], "- ") || m.Classes.Has(Partial)
}

func (v *Vocabulary) conditional(s string) bool {
	for {
		m := v.Find(s, Condition, Harmless)
		if !m.Found() || !m.Classes.Has(Harmless) {
			return m.Found()
		}
		s = s[m.End:]
	}
}

func sentence(s string) string {
	for _, stop := range []string{". ", ".\n", "。", "\n\n"} {
		s, _, _ = strings.Cut(s, stop)
	}
	return s
}

func endsClause(s string) bool {
	s = strings.TrimLeft(s, " *_`")
	return s == "" || !unicode.IsLetter([]rune(s[:min(len(s), 4)])[0])
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

// struckOut returns the offset past any ~~withdrawn~~ words that open the text.
func struckOut(s string) int {
	before, rest, found := strings.Cut(s, "~~")
	if !found || strings.ContainsFunc(before, unicode.IsLetter) {
		return 0
	}
	_, rest, _ = strings.Cut(rest, "~~")
	return len(s) - len(rest)
}
