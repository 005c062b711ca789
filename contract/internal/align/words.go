// Package align follows a criterion from one wording to the next, and into the
// reviews and grades that speak of it. It compares text and labels only, and
// reads no file.
package align

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// unspaced reports whether r is of a script in which spaces do not set off
// words. Korean counts, since its endings are written onto the stem.
func unspaced(r rune) bool {
	return r >= 0x0e00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func wordy(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || digit(r)
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Mc, r) ||
		unicode.Is(unicode.Mn, r) && !unicode.Is(unicode.Variation_Selector, r)
}

func digit(r rune) bool { return '0' <= r && r <= '9' }

// lower also turns full-width letters and digits into the usual ones.
func lower(s string) string {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return strings.ToLower(width.Fold.String(s))
		}
	}
	return strings.ToLower(s)
}

// Plain returns text without case, spacing, code marks or a closing stop, so
// that two copies of one sentence compare equal.
func Plain(text string) string {
	text = strings.TrimRight(lower(text), " .。;:")
	var b strings.Builder
	b.Grow(len(text))
	gap := false
	for _, r := range text {
		switch {
		case r == '`':
		case unicode.IsSpace(r):
			gap = b.Len() > 0
		default:
			if gap {
				b.WriteByte(' ')
				gap = false
			}
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Words returns the stems of the words that carry meaning, in order. Text
// without spaces gives its overlapping pairs of characters.
func Words(text string) []string {
	text = lower(text)
	words := make([]string, 0, len(text)/6+1)
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if !wordy(r) {
			text = text[size:]
			continue
		}
		dense, numeric := unspaced(r), digit(r)
		end := strings.IndexFunc(text, func(r rune) bool {
			return !wordy(r) || unspaced(r) != dense || numeric && !digit(r)
		})
		if end < 0 {
			end = len(text)
		}
		if word := text[:end]; dense {
			words = appendPairs(words, word)
		} else if !filler(word) {
			words = append(words, stem(word))
		}
		text = text[end:]
	}
	return words
}

func appendPairs(words []string, run string) []string {
	_, first := utf8.DecodeRuneInString(run)
	if first == len(run) {
		return append(words, run)
	}
	for first < len(run) {
		_, second := utf8.DecodeRuneInString(run[first:])
		words = append(words, run[:first+second])
		run, first = run[first:], second
	}
	return words
}

func filler(word string) bool {
	switch word {
	case "a", "an", "the", "and", "or", "of", "to", "in", "on", "at", "by", "for", "with", "from", "as", "into",
		"is", "are", "be", "been", "was", "were", "it", "its", "that", "this", "these", "their", "there",
		"has", "have", "do", "does", "can", "will", "shall", "must", "should", "when", "then", "given", "if", "via":
		return true
	}
	return false
}

// stem takes off English endings, so that "deletes" meets "deleting" and "deletion".
func stem(word string) string {
	if len(word) > 3 && word[len(word)-1] == 's' && word[len(word)-2] != 's' {
		word = word[:len(word)-1]
	}
	for _, ending := range [...]string{"ing", "ion", "ed", "ly", "e"} {
		if len(word) >= len(ending)+3 && strings.HasSuffix(word, ending) {
			word = word[:len(word)-len(ending)]
			break
		}
	}
	if n := len(word); n > 3 && (word[n-1] == 'y' || word[n-1] == 'i' || word[n-1] == word[n-2] && word[n-1] >= 'a' && word[n-1] <= 'z') {
		word = word[:n-1]
	}
	return word
}
