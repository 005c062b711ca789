package align

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Change is a stretch of text that a rewording kept, removed or added.
type Change struct {
	Text           string
	Removed, Added bool
}

// maxCells bounds the table of one comparison. Longer texts are first cut at
// words that each has only once.
const maxCells = 1 << 20

// Changes compares two wordings word by word. Without its additions the result
// spells before, and without its removals, after.
func Changes(before, after string) []Change {
	var s script
	s.compare(pieces(before), pieces(after), 0)
	s.flush()
	return s.changes
}

// pieces cuts text into words, numbers and single other characters.
func pieces(text string) []string {
	var out []string
	for text != "" {
		end := pieceEnd(text)
		out = append(out, text[:end])
		text = text[end:]
	}
	return out
}

func pieceEnd(text string) int {
	last, end := utf8.DecodeRuneInString(text)
	inWord := classOf(last) == spaced
	for end < len(text) {
		next, size := utf8.DecodeRuneInString(text[end:])
		inNumber := digit(last) && continuesNumber(text[end:])
		continuesWord := classOf(next) == spaced || next == '_' || inNumber
		joined := combining(next) || last == zeroWidthJoiner
		if goesOn := joined || inWord && continuesWord; !goesOn {
			break
		}
		last = next
		end += size
	}
	return end
}

// continuesNumber reports whether text that follows a digit opens with a decimal
// point, a thousands separator or a percent sign.
func continuesNumber(text string) bool {
	digits := len(text[1:]) - len(strings.TrimLeft(text[1:], "0123456789"))
	switch text[0] {
	case '.':
		return digits > 0
	case ',':
		return digits == 3
	}
	return text[0] == '%'
}

// script gathers changes, so that a replaced phrase reads as one removal and
// one addition rather than word against word.
type script struct {
	changes              []Change
	kept, removed, added []string
}

func (s *script) keep(words []string) { s.kept = append(s.kept, words...) }

func (s *script) replace(removed, added []string) {
	if len(removed)+len(added) == 0 {
		return
	}
	if len(s.kept) == 1 && s.kept[0] == " " && len(s.removed)+len(s.added) > 0 {
		// A lone space between two changes belongs to both sides.
		s.removed = append(s.removed, " ")
		s.added = append(s.added, " ")
		s.kept = nil
	} else if len(s.kept) > 0 {
		s.flush()
	}
	s.removed = append(s.removed, removed...)
	s.added = append(s.added, added...)
}

func (s *script) flush() {
	for _, c := range [...]Change{
		{Text: strings.Join(s.removed, ""), Removed: true},
		{Text: strings.Join(s.added, ""), Added: true},
		{Text: strings.Join(s.kept, "")},
	} {
		if c.Text != "" {
			s.changes = append(s.changes, c)
		}
	}
	*s = script{changes: s.changes}
}

func (s *script) compare(a, b []string, depth int) {
	head, tail := 0, 0
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for head+tail < min(len(a), len(b)) && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	s.keep(a[:head])
	end := a[len(a)-tail:]
	a = a[head : len(a)-tail]
	b = b[head : len(b)-tail]
	if len(a)*len(b) <= maxCells {
		s.common(a, b)
	} else if i, j := anchor(a, b); i >= 0 && depth < 10 {
		s.compare(a[:i], b[:j], depth+1)
		s.compare(a[i:], b[j:], depth+1)
	} else {
		s.replace(a, b)
	}
	s.keep(end)
}

// anchor returns the middle one of the words that both texts have just once.
func anchor(a, b []string) (i, j int) {
	once := func(words []string) map[string]int {
		at := map[string]int{}
		for n, word := range words {
			if _, again := at[word]; again {
				n = -1
			}
			at[word] = n
		}
		return at
	}
	inA, inB := once(a), once(b)
	shared := slices.DeleteFunc(slices.Clone(a), func(word string) bool {
		n, ok := inB[word]
		return !ok || n < 0 || inA[word] < 0
	})
	if len(shared) == 0 {
		return -1, -1
	}
	word := shared[len(shared)/2]
	return inA[word], inB[word]
}

// common keeps the heaviest common subsequence, in which a word outweighs the
// spaces that any two sentences share.
func (s *script) common(a, b []string) {
	cols := len(b) + 1
	table := make([]int32, (len(a)+1)*cols)
	for i := len(a) - 1; i >= 0; i-- {
		weight := int32(8)
		if a[i] == " " {
			weight = 1
		}
		for j := len(b) - 1; j >= 0; j-- {
			at := i*cols + j
			table[at] = max(table[at+cols], table[at+1])
			if a[i] == b[j] {
				table[at] = table[at+cols+1] + weight
			}
		}
	}
	i, j := 0, 0
	for i < len(a) && j < len(b) {
		switch at := i*cols + j; {
		case a[i] == b[j]:
			s.keep(a[i : i+1])
			i++
			j++
		case table[at+cols] >= table[at+1]:
			s.replace(a[i:i+1], nil)
			i++
		default:
			s.replace(nil, b[j:j+1])
			j++
		}
	}
	s.replace(a[i:], b[j:])
}

const zeroWidthJoiner = '\u200d'

// combining reports whether r is drawn as one with the character before it.
func combining(r rune) bool {
	skinTone := 0x1f3fb <= r && r <= 0x1f3ff
	return skinTone || r == zeroWidthJoiner || unicode.IsMark(r)
}
