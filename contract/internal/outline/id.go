package outline

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/lazy"
	"parley/contract/internal/vocab"
)

const digits = "0123456789"

// ID is the label that opens a text.
type ID struct {
	Name string
	// End is the offset of the text after it.
	End int
	// Lettered is set for "C2" and "Criterion 2", and not for a bare number.
	Lettered bool
	// Named is set when a word such as "criterion" stands before it.
	Named bool
	// Closed is set when punctuation or emphasis sets the id off from the text.
	Closed bool
}

// OfCriterion reports whether the id is of a sort that only criteria have.
func (id ID) OfCriterion() bool {
	prefix := strings.ToUpper(strings.TrimRight(id.Name, digits+".-_ abcdef"))
	usual := slices.Contains([]string{"", "C", "AC", "SC", "CC", "CR", "VC", "TC", "DOD", "SN"}, prefix)
	grouped := strings.HasPrefix(prefix, "AC-") // as in "AC-GATE-1"
	telling := id.Named || usual || grouped
	return id.Lettered && telling
}

// LeadingID reads an id such as "**C1**", "`FN-01`:", "#3", "4." or "Criterion 2 —".
func LeadingID(words *vocab.Vocabulary, s string) ID {
	s = vocab.Clip(s)
	open := len(s) - len(strings.TrimLeft(s, "*_`[(【"))
	id := IDAt(words, s, open)
	if id.Name == "" {
		return ID{}
	}
	tail := s[id.End:]
	rest := strings.TrimLeft(tail, "*_`])】")
	after := SkipSeparator(rest)
	id.Closed = after == "" || strings.TrimSpace(tail[:len(tail)-len(after)]) != ""

	inCode := strings.Count(s[:len(s)-len(rest)], "`")%2 == 1
	inBrackets := strings.ContainsAny(s[:open], "[(") && rest == tail
	runsOn := after == tail && after != "" && strings.IndexAny(after, "(（") != 0
	counts := id.Named && !id.Closed && words.Lead(s[open:], vocab.Counted).Found() // "Test 3 browsers"
	link := strings.HasPrefix(tail, "](")
	figure := !id.Lettered && isFigure(id, s[:open+1], tail, after)
	if slices.Contains([]bool{inCode, inBrackets, runsOn, counts, link, figure}, true) {
		return ID{}
	}
	id.End = len(s) - len(after)
	return id
}

// isFigure tells "3 retries", "1.5 seconds" and "404: not found" from an item's number.
func isFigure(id ID, opening, tail, after string) bool {
	next, _ := utf8.DecodeRuneInString(after)
	switch {
	case strings.Contains(opening, "`"):
		return true
	case strings.HasSuffix(opening, "#"):
		return false
	case strings.Contains(id.Name, "."):
		return !id.Closed && unicode.IsLower(next)
	}
	long := len(id.Name) > 2 && after != "" && !strings.HasPrefix(tail, ".")
	return !id.Closed || long
}

// IDAt reads an id at an offset. Its End is that of the id itself.
func IDAt(words *vocab.Vocabulary, s string, at int) ID {
	if !strings.ContainsAny(s[at:min(len(s), at+32)], digits) {
		return ID{}
	}
	if word := words.Lead(s[at:], vocab.Cite, vocab.Counted); word.Found() && word.Start == 0 {
		from := len(s) - len(strings.TrimLeft(s[at+word.End:], " #"))
		parted := from > at+word.End || s[at] >= utf8.RuneSelf
		if end := max(codeEnd(s, from), NumberEnd(s, from)); end > from && parted {
			if strings.EqualFold(s[at:at+word.End], "AC") {
				from = at
			}
			return ID{Name: s[from:end], End: end, Lettered: true, Named: true}
		}
	}
	if end := codeEnd(s, at); end > at {
		return ID{Name: s[at:end], End: end, Lettered: true}
	}
	if strings.HasPrefix(s[at:], "#") {
		at++
	}
	end := NumberEnd(s, at)
	return ID{Name: s[at:end], End: end}
}

// SkipSeparator passes the punctuation between a label and its text, with any
// emphasis that closes there.
func SkipSeparator(s string) string {
	rest := strings.TrimLeft(s, " \t\n")
	for _, separator := range []string{":", "：", ". ", ".*", ".\n", "、", "—", "–", "-- ", "- ", "→", "｜", "| ", "。"} {
		if !strings.HasPrefix(rest, separator) {
			continue
		}
		rest = strings.TrimPrefix(rest, strings.TrimRight(separator, " *\n"))
		closed := strings.TrimLeft(rest, "*_")
		if strings.IndexAny(closed+" ", " \n") == 0 || separator == "：" {
			rest = closed
		}
		break
	}
	if rest == "." {
		return ""
	}
	return strings.TrimLeft(rest, " \t\n")
}

// Standards open like an id, but are the subject of a sentence.
var standards = strings.Fields("UTF SHA ISO RFC AES HTTP TLS ES MD EC MP IPV WCAG GPT CVE HTML CSS OAUTH")

// IsStandard spots the first half of a name such as UTF-8.
func IsStandard(prefix string) bool { return slices.Contains(standards, strings.ToUpper(prefix)) }

const (
	capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	letters  = capitals + "abcdefghijklmnopqrstuvwxyz"
)

func isAfterHyphen(s, rest string) bool { return strings.HasSuffix(s[:len(s)-len(rest)], "-") }

// codeEnd returns the end of an id such as "C2", "FN-023-1" or "AC-UI-3a".
func codeEnd(s string, at int) int {
	const longestPrefix = 16
	digit := len(s) - len(strings.TrimLeft(s[at:], capitals+"-_"))
	prefix := s[at:digit]
	if strings.IndexAny(prefix, capitals) != 0 {
		return lowerCodeEnd(s, at)
	}
	// The words after a prefix in capitals need not be, as in "AC-Auth-1".
	if worded := strings.TrimLeft(s[digit:], letters+"-"); strings.Contains(prefix, "-") && isAfterHyphen(s, worded) {
		digit = len(s) - len(worded)
	}
	end := NumberEnd(s, digit)
	if end == digit || len(prefix) > longestPrefix || IsStandard(strings.TrimRight(prefix, "-_")) {
		return at
	}
	for strings.IndexAny(s[end:min(len(s), end+1)], "-.") == 0 {
		next := len(s) - len(strings.TrimLeft(s[end+1:], capitals+"-"))
		if NumberEnd(s, next) == next {
			break
		}
		end = NumberEnd(s, next)
	}
	return end
}

// lowerCodeEnd reads an id in lower case, which only the usual ones may be.
func lowerCodeEnd(s string, at int) int {
	for _, prefix := range []string{"ac-", "ac", "sc-", "c-", "c"} {
		if digit := at + len(prefix); strings.HasPrefix(s[at:], prefix) && NumberEnd(s, digit) > digit {
			return NumberEnd(s, digit)
		}
	}
	return at
}

// NumberEnd returns the end of "3", "1.2" or "4b", if no word runs on from it.
func NumberEnd(s string, at int) int {
	number := strings.TrimRight(s[at:len(s)-len(strings.TrimLeft(s[at:], digits+"."))], ".")
	if strings.IndexAny(number, digits) != 0 {
		return at
	}
	end := at + len(number)
	if end < len(s) && strings.IndexByte("abcdef", s[end]) >= 0 {
		end++
	}
	if next, _ := utf8.DecodeRuneInString(s[end:]); next < utf8.RuneSelf && inWord(next) {
		return at
	}
	return end
}

var wholeID = lazy.Regexp(`^(?:[A-Za-z][A-Za-z0-9]{0,9}[-_.]){0,3}[A-Za-z]{0,4}#?\d+(?:[-.]\d+)*[a-z]?$`)

// LooksLikeID reports whether a key or a cell is an id and no more.
func LooksLikeID(s string) bool { return len(s) <= 40 && wholeID().MatchString(s) }
