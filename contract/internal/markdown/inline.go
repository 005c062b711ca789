package markdown

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/terms"
	"parley/contract/internal/vocab"
)

// codeSpans finds the ends of code spans in linear time.
type codeSpans struct {
	text string
	// unclosed holds the lengths of the runs that are known to have no match.
	unclosed map[int]bool
}

// skip returns the offset past the code span that opens at i, or past the
// backticks if they open none.
func (c *codeSpans) skip(i int) int {
	n := runLength(c.text, i)
	for at := i + n; n <= 8 && !c.unclosed[n]; {
		next := strings.IndexByte(c.text[at:], '`')
		if next < 0 {
			if c.unclosed == nil {
				c.unclosed = map[int]bool{}
			}
			c.unclosed[n] = true
			break
		}
		m := runLength(c.text, at+next)
		if at += next + m; m == n {
			return at
		}
	}
	return i + n
}

func runLength(s string, i int) int { return len(s) - i - len(strings.TrimLeft(s[i:], s[i:i+1])) }

const escapable = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

// plain returns source as one line without emphasis markers. Code spans, links
// and comments stay as written, so that nothing is hidden.
func plain(s string) string {
	if !strings.ContainsAny(s, "*_\\") {
		return oneLine(s)
	}
	drop := make([]bool, len(s))
	var open [2][4]int // by marker and length: the offset of the open run, plus one
	codes := codeSpans{text: s}
	for i := 0; i < len(s); {
		switch c := s[i]; {
		case c == '\\' && i+1 < len(s) && strings.Contains(escapable, s[i+1:i+2]):
			drop[i] = true
			i += 2
		case c == '`':
			i = codes.skip(i)
		case c == '*' || c == '_':
			n := runLength(s, i)
			if n < 4 {
				pairEmphasis(s, i, n, &open[strings.IndexByte("*_", c)][n], drop)
			}
			i += n
		default:
			i++
		}
	}
	out := make([]byte, 0, len(s))
	for i := range len(s) {
		if !drop[i] {
			out = append(out, s[i])
		}
	}
	return oneLine(string(out))
}

// pairEmphasis is stricter than CommonMark about globs and names such as
// src/**/x and __init__.py, and laxer about "**Label:**text".
func pairEmphasis(s string, i, n int, open *int, drop []bool) {
	before, _ := utf8.DecodeLastRuneInString(s[:i])
	after, _ := utf8.DecodeRuneInString(s[i+n:])
	inWord := func(c rune) bool { return c < 0x3000 && (unicode.IsLetter(c) || unicode.IsDigit(c)) }
	suffix := after == '.' && i+n+1 < len(s) && inWord(rune(s[i+n+1]))
	switch {
	case *open > 0 && !unicode.IsSpace(before) && before != '/' && (s[i] == '*' || !inWord(after) && !suffix):
		for k := range n {
			drop[*open-1+k], drop[i+k] = true, true
		}
		*open = 0
	case i+n < len(s) && !unicode.IsSpace(after) && !inWord(before) && before != '/' && !suffix && (n > 1 || after != '/'):
		*open = i + 1
	}
}

func oneLine(s string) string {
	if !strings.ContainsAny(s, "\n\t") {
		return strings.TrimSpace(s)
	}
	var out strings.Builder
	last := rune(0)
	for line := range strings.Lines(s) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if first, _ := utf8.DecodeRuneInString(line); last != 0 && (!terms.Unspaced(last) || !terms.Unspaced(first)) {
			out.WriteByte(' ')
		}
		out.WriteString(strings.ReplaceAll(line, "\t", " "))
		last, _ = utf8.DecodeLastRuneInString(line)
	}
	return out.String()
}

// clip bounds the text in which words are looked for.
func clip(s string) string { return s[:min(len(s), 400)] }

func wholeBold(s string) bool {
	s = strings.TrimRight(s, ":：")
	return len(s) > 4 && len(s) < 200 && strings.HasPrefix(s, "**") && strings.Index(s[2:], "**") == len(s)-4
}

// soleCode returns the content of a text that is one code span and no more.
func soleCode(s string) string {
	s = strings.TrimRight(s, ".。 ")
	codes := codeSpans{text: s}
	if s == "" || s[0] != '`' || codes.skip(0) != len(s) {
		return ""
	}
	return strings.TrimSpace(strings.Trim(s, "`"))
}

// field is a label and its value, as in "**Verdict:** PASS".
type field struct {
	label string
	// classes are those of which the whole label is a phrase.
	classes vocab.Set
	value   span
}

func (r *reader) fieldOf(s span) field {
	text := r.at(s)
	head, _, _ := strings.Cut(text[:min(len(text), 72)], "\n")
	colon := strings.IndexByte(head, ':')
	if wide := strings.Index(head, "："); wide >= 0 && (colon < 0 || wide < colon) {
		colon = wide
	}
	if colon <= 0 {
		return field{}
	}
	_, width := utf8.DecodeRuneInString(text[colon:])
	label, rest := head[:colon], text[colon+width:]
	if strings.Count(label, "`")%2 == 1 || strings.Count(label, " ") > 6 || strings.ContainsAny(label, "|<\"") || strings.HasPrefix(rest, "//") {
		return field{}
	}
	if strings.Count(label, "**")%2 == 1 || label[0] == '_' || label[0] == '*' && strings.Count(label, "*") == 1 {
		if closed := strings.TrimLeft(rest, label[:1]+"*"); len(rest)-len(closed) < 4 {
			rest = closed
		}
	}
	label = strings.Trim(strings.ReplaceAll(label, "**", ""), "*_` ")
	if label == "" {
		return field{}
	}
	return field{label: label, classes: r.words.Exactly(label), value: r.trim(between(s.End-len(rest), s.End))}
}

// value returns a field's value as plain text.
func (r *reader) value(b *block) string {
	text := r.at(b.field.value)
	if b.kind == frontKey {
		return strings.Trim(oneLine(text), `"'`)
	}
	if lead := r.at(between(b.text.Start, b.field.value.Start)); strings.Count(lead, "**")%2 == 1 {
		text = "**" + text
	}
	return plain(text)
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

func isNumber(s string) bool { return s != "" && isDigit(s[0]) && strings.Trim(s, "0123456789.") == "" }

func isScore(s string) bool { return number(s) != nil }

// number reads the figure that opens "7.5/10" or "≥ 8".
func number(s string) *float64 {
	s = strings.TrimLeft(s, "*_`≥>= ")
	n, err := strconv.ParseFloat(s[:len(s)-len(strings.TrimLeft(s, "0123456789."))], 64)
	if err != nil {
		return nil
	}
	return &n
}

// withoutAsides drops what stands in brackets.
func withoutAsides(s string) string {
	depth := 0
	return strings.Map(func(c rune) rune {
		switch {
		case c == '(' || c == '（':
			depth++
		case (c == ')' || c == '）') && depth > 0:
			depth--
			return ' '
		case depth == 0:
			return c
		}
		return -1
	}, s)
}

// clauses splits a title at colons and dashes.
func clauses(s string) []string {
	for _, dash := range []string{" - ", " -- ", " / "} {
		s = strings.ReplaceAll(s, dash, "—")
	}
	return strings.FieldsFunc(s, func(c rune) bool { return strings.ContainsRune(":：—–|·", c) })
}
