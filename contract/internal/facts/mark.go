package facts

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
)

// leadingMark reads a result that opens a line, as in "[PASS] text" or
// "**FAIL** — why". Its End is where the text starts.
func (r Reader) leadingMark(s string) verdict.Judgement {
	j := r.Result(s)
	if !j.Said() || j.End == len(s) {
		return j
	}
	if !verdict.SetOff(s, j.End) {
		// "✅ Passing tests are kept": the symbol alone is the mark.
		symbol := r.Lead(s, vocab.Tick, vocab.Cross, vocab.Partial, vocab.Skipped)
		if !symbol.Found() || !verdict.IsSymbol(s[:symbol.End]) {
			return verdict.Judgement{}
		}
		j = r.Result(s[:symbol.End])
	}
	opening := strings.TrimLeft(s[:j.End], "*_")
	if strings.HasPrefix(opening, `"`) || strings.HasPrefix(opening, "`") && !strings.HasPrefix(s[j.End:], "`") {
		return verdict.Judgement{}
	}
	rest := strings.TrimLeft(s[j.End:], "\ufe0f")
	if closed := strings.TrimLeft(rest, "*_`])】"); len(rest)-len(closed) < 5 {
		rest = closed
	}
	j.End = len(s) - len(outline.SkipSeparator(rest))
	return j
}

// cellMark reads a result from a place made for one, where "Fails in Safari"
// needs no punctuation.
func (r Reader) cellMark(s string) verdict.Judgement {
	box, length := outline.BoxAt(s)
	switch {
	case s == "Y", s == "O", box == outline.Ticked && length == len(s):
		return verdict.Judgement{Answer: verdict.Yes, End: len(s), Slight: true}
	case s == "N":
		return verdict.Judgement{Answer: verdict.No, End: len(s), Slight: true}
	case box != outline.NoBox:
		return verdict.Judgement{Answer: verdict.Unclear, End: length, Slight: true}
	}
	if !strings.Contains(s, " ") && strings.ContainsFunc(s, unicode.IsLower) && vocab.Spaced(s) != s {
		j := r.cellMark(vocab.Spaced(s))
		j.End = min(j.End, len(s))
		return j
	}
	if j := r.leadingMark(s); j.Said() {
		return j
	}
	if j := r.Result(s); !j.Slight {
		j.End = 0
		return j
	}
	// "12/12 PASS"
	if rest := strings.TrimLeft(s, digits+"/% "); isFigure(s) && rest != s && isFull(s) {
		j := r.leadingMark(rest)
		j.End = 0
		return j
	}
	return verdict.Judgement{}
}

// isFull spots full marks: "100%" and "9/9".
func isFull(score string) bool {
	_, outOf, _ := strings.Cut(score, "/")
	got, most := Figure(score), Figure(outOf)
	if got == nil || most == nil {
		return strings.HasPrefix(score, "100%")
	}
	return *got == *most && *got > 0
}

// finding is an entry's words parted into what is judged, the result and why.
type finding struct {
	verdict.Judgement
	from, to, note int
}

// findingIn reads "C1 FAIL: why", "[PASS] C1 text", "C1 text: pass -- why" and "text ✅".
func (r Reader) findingIn(e Entry) finding {
	words := e.wording.Words
	lead := r.leadingMark(words)
	from := max(lead.End, e.ID.End)
	if identified := e.ID.Name != "" && from > 0 || e.Form == Labelled; identified && !lead.Said() {
		j := r.leadingMark(words[from:])
		if j.Said() && !verdict.IsSymbol(words[from:from+j.End]) {
			return finding{j, from, from, from + j.End}
		}
		lead = j
		from += j.End
	}
	f := r.laterMark(words, from)
	if !lead.Said() {
		return f
	}
	if !f.Said() || f.Slight {
		f = finding{lead, from, len(words), len(words)}
		for _, dash := range []string{" — ", " – ", " -- "} {
			if at := strings.Index(words[from:f.to], dash); at >= 0 && strings.Count(words[from:from+at], "`")%2 == 0 {
				f.to = from + at
				f.note = f.to + len(dash)
			}
		}
	}
	f.Judgement = verdict.Worse(f.Judgement, lead)
	return f
}

// laterMark finds the first result that follows a separator or ends the text.
// A symbol that the sentence speaks of gives way to a later result in words.
func (r Reader) laterMark(words string, from int) finding {
	const mostTries = 24
	codes := outline.CodeSpans{Text: words}
	first := finding{from: from, to: len(words), note: len(words)}
	for i, tries := from, 0; i < len(words) && tries < mostTries; {
		if words[i] == '`' {
			i = codes.Skip(i)
			continue
		}
		c, width := utf8.DecodeRuneInString(words[i:])
		at := i
		i += width
		start, opens := markStart(words, at, i)
		if !opens || at == from {
			continue
		}
		tries++
		after := strings.TrimLeft(words[start:], " \n")
		j := r.leadingMark(after)
		ends := j.End == len(after)
		// "(yes/no)" and ": done when…" are a criterion's own words.
		weak := j.Slight && !verdict.IsSymbol(after[:j.End]) || strings.ContainsRune("(（", c)
		plainEnd := ends && j.Answer != verdict.Unclear
		if !j.Said() || weak && !plainEnd {
			continue
		}
		f := finding{j, from, from + len(strings.TrimRight(words[from:at], " -=\n")), len(words) - len(after) + j.End}
		bare := unicode.Is(unicode.So, c) && (j.Slight || strings.ContainsAny(after[:j.End], ":—–-"))
		spoken := bare && speaksOfSymbol(words[from:at], words[i:])
		if !spoken && (!j.Slight || !first.Said()) {
			return f
		}
		// A tick that is spoken of is no result. A warning sign or a cross still may be.
		spokenYes := spoken && j.Answer == verdict.Yes
		if j.Answer > first.Answer && !spokenYes {
			first = f
		}
	}
	return first
}

// markStart says where a mark may start, given the character from at to end.
func markStart(words string, at, end int) (start int, opens bool) {
	c, _ := utf8.DecodeRuneInString(words[at:])
	dash := strings.HasPrefix(words[at:], "- ")
	arrow := strings.HasSuffix(words[:end], "->") || strings.HasSuffix(words[:end], "=>")
	if strings.ContainsRune(":：—–→|", c) || dash || arrow {
		return end, true
	}
	symbol := c > 0x2100 && unicode.Is(unicode.So, c)
	bold := strings.HasSuffix(words[:at], " ") && strings.HasPrefix(words[at:], "**")
	return at, strings.ContainsRune("([（", c) || symbol || bold
}

// speaksOfSymbol reports whether the words around a symbol make it a noun, as
// in "shows a ⚠" and "the ✅ icon".
func speaksOfSymbol(before, after string) bool {
	before = strings.TrimRight(before, " ")
	last := strings.ToLower(before[strings.LastIndexAny(before, " \n")+1:])
	next, _, _ := strings.Cut(strings.TrimLeft(after, " \ufe0f"), " ")
	return slices.Contains(strings.Fields("a an the with show shows display displays"), last) ||
		slices.Contains(strings.Fields("icon badge symbol sign mark marker emoji"), strings.TrimRight(next, "s:,."))
}
