package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/vocab"
)

// label is the id that opens a text.
type label struct {
	name string
	// lettered is set for "C2" and "Criterion 2", and not for a bare number.
	lettered bool
	// named is set when a word such as "criterion" stands before it.
	named bool
	// closed is set when punctuation or emphasis sets the id off from the text.
	closed bool
}

const criterionPrefixes = " C AC SC CC CR VC TC DOD SN "

// criterion reports whether the id is of a sort that only criteria have.
func (l label) criterion() bool {
	prefix := strings.TrimRight(l.name, "0123456789.-_ abcdef")
	return l.lettered && (l.named || prefix == "" || strings.Contains(criterionPrefixes, " "+strings.ToUpper(prefix)+" "))
}

// leadingID reads an id such as "**C1**", "`FN-01`:", "#3", "4." or
// "Criterion 2 —", and returns the offset of the text after it.
func (r *reader) leadingID(s string) (label, int) {
	s = clip(s)
	open := len(s) - len(strings.TrimLeft(s, "*_`[(【"))
	id, end := r.idAt(s, open)
	if id.name == "" {
		return label{}, 0
	}
	rest := strings.TrimLeft(s[end:], "*_`])】")
	if strings.Count(s[:len(s)-len(rest)], "`")%2 == 1 || open > 0 && strings.ContainsAny(s[:open], "[(") && len(rest) == len(s[end:]) {
		return label{}, 0
	}
	after := skipSeparator(rest)
	id.closed = strings.TrimSpace(s[end:len(s)-len(after)]) != "" || after == ""
	next, _ := utf8.DecodeRuneInString(after)
	switch {
	case len(after) == len(s[end:]) && after != "" && next != '(' && next != '（':
		return label{}, 0
	case id.named && !id.closed && r.words.Lead(s[open:], vocab.Counted).Found():
		return label{}, 0 // "Test 3 browsers"
	case strings.HasPrefix(rest, "(") && strings.HasPrefix(s[end:], "]"):
		return label{}, 0 // a link
	case !id.closed && !id.lettered && s[open] != '#' && (!strings.Contains(id.name, ".") || unicode.IsLower(next)):
		return label{}, 0 // "3 retries", "1.5 seconds"
	case !id.lettered && (strings.Contains(s[:open], "`") || len(id.name) > 2 && !strings.Contains(id.name, ".") && !strings.HasPrefix(s[end:], ".") && s[open] != '#' && after != ""):
		return label{}, 0 // "404: not found"
	}
	return id, len(s) - len(after)
}

// skipSeparator passes the punctuation between a label and its text, with any
// emphasis that closes there.
func skipSeparator(s string) string {
	rest := strings.TrimLeft(s, " \t\n")
	for _, sep := range []string{":", "：", ". ", ".*", ".\n", "、", "—", "–", "-- ", "- ", "→", "｜", "| "} {
		if strings.HasPrefix(rest, sep) {
			rest = strings.TrimPrefix(rest, strings.TrimRight(sep, " *\n"))
			if closed := strings.TrimLeft(rest, "*_"); closed == "" || closed[0] == ' ' || closed[0] == '\n' || sep == "：" {
				rest = closed
			}
			break
		}
	}
	if rest == "." {
		return ""
	}
	return strings.TrimLeft(rest, " \t\n")
}

func (r *reader) idAt(s string, at int) (label, int) {
	if !slices.ContainsFunc([]byte(s[at:min(len(s), at+32)]), isDigit) {
		return label{}, 0
	}
	if word := r.words.Lead(s[at:], vocab.Cite, vocab.Counted); word.Found() && word.Start == 0 {
		from := len(s) - len(strings.TrimLeft(s[at+word.End:], " #"))
		if end := max(codeEnd(s, from), numberEnd(s, from)); end > from && (from > at+word.End || s[at] >= utf8.RuneSelf) {
			name := s[from:end]
			if strings.EqualFold(s[at:at+word.End], "AC") {
				name = s[at:end]
			}
			return label{name: name, lettered: true, named: true}, end
		}
	}
	if end := codeEnd(s, at); end > at {
		return label{name: s[at:end], lettered: true}, end
	}
	if strings.HasPrefix(s[at:], "#") {
		at++
	}
	end := numberEnd(s, at)
	return label{name: s[at:end]}, end
}

// notIDs open like an id, but are the subject of a sentence.
const notIDs = " UTF SHA ISO RFC AES HTTP TLS ES MD EC MP IPV WCAG GPT CVE HTML CSS OAUTH "

// codeEnd returns the end of an id such as "C2", "FN-023-1" or "AC-UI-3a".
func codeEnd(s string, at int) int {
	i := at
	for i < len(s) && i-at < 16 && (s[i] >= 'A' && s[i] <= 'Z' || i > at && (s[i] == '-' || s[i] == '_')) {
		i++
	}
	if i == at {
		// Lower case is an id only in the usual forms.
		for _, prefix := range []string{"ac-", "ac", "sc-", "c-", "c"} {
			if strings.HasPrefix(s[at:], prefix) && numberEnd(s, at+len(prefix)) > at+len(prefix) {
				return numberEnd(s, at+len(prefix))
			}
		}
		return at
	}
	end := numberEnd(s, i)
	if end == i || strings.Contains(notIDs, " "+strings.TrimRight(s[at:i], "-_")+" ") {
		return at
	}
	for range 3 {
		if end+1 >= len(s) || s[end] != '-' && s[end] != '.' {
			break
		}
		next := end + 1 + len(s[end+1:]) - len(strings.TrimLeft(s[end+1:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ-"))
		if numberEnd(s, next) == next {
			break
		}
		end = numberEnd(s, next)
	}
	return end
}

// numberEnd returns the end of "3", "1.2" or "4b", if no word runs on from it.
func numberEnd(s string, at int) int {
	i := at
	for i < len(s) && (isDigit(s[i]) || i > at && s[i] == '.' && i+1 < len(s) && isDigit(s[i+1])) {
		i++
	}
	if i > at && i < len(s) && s[i] >= 'a' && s[i] <= 'f' {
		i++
	}
	if i < len(s) && s[i] < utf8.RuneSelf && (unicode.IsLetter(rune(s[i])) || isDigit(s[i])) {
		return at
	}
	return i
}

// cited returns the criterion that a remark names in passing, if it names just one.
func (r *reader) cited(s string) string {
	s, name := clip(s), ""
	for i := range s {
		if i > 0 && s[i-1] < utf8.RuneSelf && !strings.ContainsAny(s[i-1:i], " (*`[") {
			continue
		}
		if id, end := r.idAt(s, i); id.criterion() && !r.words.Lead(s[i:], vocab.Counted).Found() {
			if name != "" && name != id.name || strings.HasPrefix(s[end:], "-") || strings.HasPrefix(s[end:], ", ") && numberEnd(s, end+2) > end+2 {
				return ""
			}
			name = id.name
		}
	}
	return name
}
