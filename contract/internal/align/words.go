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
	letter := unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mc, unicode.Mn)
	return letter && !unicode.Is(unicode.Variation_Selector, r)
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

// Set is a set of words.
type Set map[string]bool

// WordSet returns the set of a text's Words.
func WordSet(text string) Set {
	set := Set{}
	for _, word := range Words(text) {
		set[word] = true
	}
	return set
}

// Common counts the words that both sets have.
func (s Set) Common(other Set) int {
	n := 0
	for word := range s {
		if other[word] {
			n++
		}
	}
	return n
}

// Only returns the words that the other set has too.
func (s Set) Only(other Set) Set { return s.Without(s.Without(other)) }

// Without returns the words that the other set lacks.
func (s Set) Without(other Set) Set {
	rest := Set{}
	for word := range s {
		if !other[word] {
			rest[word] = true
		}
	}
	return rest
}

// charClass is a kind of character. A word ends where the kind changes.
type charClass int

const (
	separator charClass = iota
	spaced
	katakana
	hangul
	// otherUnspaced is Chinese characters, Thai and the like.
	otherUnspaced
)

func classOf(r rune) charClass {
	switch {
	case !wordy(r):
		return separator
	case !unspaced(r):
		return spaced
	case unicode.Is(unicode.Hiragana, r) || strings.ContainsRune("的了和与及或在是", r):
		// These spell particles and endings, which any two sentences share.
		return separator
	case r == 'ー' || unicode.Is(unicode.Katakana, r):
		return katakana
	case unicode.Is(unicode.Hangul, r):
		return hangul
	}
	return otherUnspaced
}

// Words returns the stems of the words that carry meaning, in order. Text
// without spaces gives its overlapping pairs of characters.
func Words(text string) []string {
	text = lower(text)
	words := make([]string, 0, len(text)/6+1)
	for len(text) > 0 {
		first, size := utf8.DecodeRuneInString(text)
		kind := classOf(first)
		if kind == separator {
			text = text[size:]
			continue
		}
		end := strings.IndexFunc(text, func(r rune) bool { return classOf(r) != kind || digit(first) && !digit(r) })
		if end < 0 {
			end = len(text)
		}
		switch word := text[:end]; {
		case kind == hangul:
			words = appendPairs(words, koreanStem(word))
		case kind != spaced:
			words = appendPairs(words, word)
		case !filler(word):
			words = append(words, stem(word))
		}
		text = text[end:]
	}
	return words
}

func appendPairs(words []string, run string) []string {
	_, first := utf8.DecodeRuneInString(run)
	if run != "" && first == len(run) {
		return append(words, run)
	}
	for first < len(run) {
		_, second := utf8.DecodeRuneInString(run[first:])
		words = append(words, run[:first+second])
		run = run[first:]
		first = second
	}
	return words
}

var koreanEndings = strings.Fields("되어야 해야 합니다 됩니다 한다 된다 하면 되면 하고 되고 하는 되는 에서 으로 " +
	"을 를 이 가 은 는 에 의 로 와 과 됨 함")

// koreanStem takes off a particle or a verb's ending. One that stands alone, as
// after a Latin word, leaves nothing.
func koreanStem(word string) string {
	for _, ending := range koreanEndings {
		if rest, ok := strings.CutSuffix(word, ending); ok && utf8.RuneCountInString(rest) != 1 {
			return rest
		}
	}
	return word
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
	if len(word) > 3 && strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") {
		word = word[:len(word)-1]
	}
	for _, ending := range [...]string{"ing", "ion", "ure", "ed", "ly", "e"} {
		if len(word) >= len(ending)+3 && strings.HasSuffix(word, ending) {
			word = word[:len(word)-len(ending)]
			break
		}
	}
	if len(word) <= 3 {
		return word
	}
	last := word[len(word)-1]
	doubled := last == word[len(word)-2] && 'a' <= last && last <= 'z'
	if doubled || last == 'y' || last == 'i' {
		return word[:len(word)-1]
	}
	return word
}
