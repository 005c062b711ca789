package vocab

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const digits = "0123456789"

// Jamo are the pieces of a Korean syllable.
const firstJamo, lastJamo = 0x1100, 0x11ff

// token finds the next word, symbol or CJK character.
func token(s string, from int) Match {
	start := -1
	for i, r := range s[from:] {
		alone := r >= firstJamo && standsAlone(r)
		accent := start >= 0 && r >= 0x300 && r <= 0x36f
		inWord := accent || !alone && (unicode.IsLetter(r) || unicode.IsDigit(r))
		switch {
		case start >= 0 && !inWord:
			return Match{Start: start, End: from + i}
		case alone && unicode.IsLetter(r):
			// A syllable may be saved in pieces.
			return Match{Start: from + i, End: from + i + norm.NFC.NextBoundaryInString(s[from+i:], true)}
		case alone:
			return Match{Start: from + i, End: from + i + utf8.RuneLen(r)}
		case start < 0 && inWord:
			start = from + i
		}
	}
	if start < 0 {
		return Match{}
	}
	return Match{Start: start, End: len(s)}
}

// standsAlone is true for a symbol, and for a letter of Chinese, Japanese or Korean.
func standsAlone(r rune) bool {
	if unicode.IsLetter(r) {
		return r >= 0x3040 && r <= 0xd7ff || r >= firstJamo && r <= lastJamo
	}
	return r >= 0x2100 && unicode.Is(unicode.So, r) && r != utf8.RuneError
}

func appendToken(key []byte, word string) []byte {
	if len(key) > 0 {
		key = append(key, ' ')
	}
	for _, r := range norm.NFC.String(word) {
		if r >= 0xff01 && r <= 0xff5e {
			r -= 0xfee0 // full-width Latin
		}
		key = utf8.AppendRune(key, unicode.ToLower(r))
	}
	return key
}

// Clip bounds the text in which words are looked for.
func Clip(s string) string { return s[:min(len(s), 400)] }

// Spaced parts the words of a name such as "overallResult" or "sprint3review".
func Spaced(name string) string {
	var out strings.Builder
	last := utf8.RuneError
	for _, r := range name {
		ascii := last < utf8.RuneSelf && r < utf8.RuneSelf
		hump := unicode.IsLower(last) && unicode.IsUpper(r)
		if ascii && (hump || unicode.IsDigit(last) != unicode.IsDigit(r)) {
			out.WriteByte(' ')
		}
		out.WriteRune(r)
		last = r
	}
	return out.String()
}

// Unspaced reports whether the rune is Chinese or Japanese, where a line may be
// wrapped between any two characters.
func Unspaced(r rune) bool { return unicode.Is(unspaced, r) }

var unspaced = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x3000, Hi: 0x30ff, Stride: 1}, {Lo: 0x3400, Hi: 0x9fff, Stride: 1}, {Lo: 0xff00, Hi: 0xffef, Stride: 1},
}}

// partsPhrases reports whether the gap between two words is too wide for one
// phrase to span, as the dash is in "pass — all four rows show".
func partsPhrases(gap string) bool {
	return len(gap) > 1 && (strings.ContainsAny(gap, "—–;|") || strings.Contains(gap, " -"))
}
