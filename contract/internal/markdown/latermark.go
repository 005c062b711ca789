package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/vocab"
)

// laterMark finds the first result that follows a separator or ends the text.
// A symbol that the sentence speaks of gives way to a later result in words.
func (r *reader) laterMark(s span) finding {
	words := r.at(s)
	codes, tries := codeSpans{text: words}, 0
	first := finding{text: s, note: between(s.End, s.End)}
	for i := 0; i < len(words) && tries < 24; {
		c, width := utf8.DecodeRuneInString(words[i:])
		from := i + width
		switch {
		case c == '`':
			i = codes.skip(i)
			continue
		case strings.ContainsRune(":：—–→|", c), c == '-' && strings.HasPrefix(words[from:], " "), c == '>' && i > 0 && strings.ContainsAny(words[i-1:i], "-="):
		case i > 0 && (c == '(' || c == '[' || c == '（' || c > 0x2100 && unicode.Is(unicode.So, c) || strings.HasPrefix(words[i-1:], " **")):
			from = i
		default:
			i += width
			continue
		}
		tries++
		after := strings.TrimLeft(words[from:], " \n")
		j := r.leadingMark(after)
		if j.Mark == "" && j.Slight {
			j = vocab.Judgement{} // "(yes/no)" in a criterion's own words
		}
		worded := j.Slight && strings.ContainsFunc(after[:j.End], unicode.IsLetter)
		if j.Answer != vocab.Unsaid && (j.End == len(after) || !worded && (c != '(' && c != '（')) {
			text := strings.TrimRight(words[:i], " -=\n")
			f := finding{j, between(s.Start, s.Start+len(text)), between(s.End-len(after)+j.End, s.End)}
			spoken := standsAlone(c, j, after) && speaksOfSymbol(words[:i], words[i+width:])
			if !spoken && (!j.Slight || first.Answer == vocab.Unsaid) {
				return f
			}
			if first.Answer == vocab.Unsaid || first.Answer == vocab.Yes && j.Answer != vocab.Yes {
				first = f
			}
		}
		i += width
	}
	return first
}

// standsAlone reports whether a result opens with a symbol that no word belongs
// to, as one does in "❌ FAIL".
func standsAlone(first rune, j vocab.Judgement, result string) bool {
	return unicode.Is(unicode.So, first) && (j.Slight || strings.ContainsAny(result[:j.End], ":—–-"))
}

// speaksOfSymbol reports whether the words around a symbol make it a noun, as
// in "shows a ⚠" and "the ✅ icon".
func speaksOfSymbol(before, after string) bool {
	before = strings.TrimRight(before, " ")
	last := strings.ToLower(before[strings.LastIndexAny(before, " \n")+1:])
	next, _, _ := strings.Cut(strings.TrimLeft(after, " \ufe0f"), " ")
	return slices.Contains([]string{"a", "an", "the", "with", "show", "shows", "display", "displays"}, last) ||
		slices.Contains([]string{"icon", "badge", "symbol", "sign", "mark", "marker", "emoji"}, strings.TrimRight(next, "s:,."))
}
