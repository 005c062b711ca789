package outline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/vocab"
)

// CodeSpans finds the ends of a text's code spans in linear time.
type CodeSpans struct {
	Text string
	// unclosed says, by length, which runs of backticks are known to have no match.
	unclosed [9]bool
}

// Skip returns the offset past the code span that opens at i, or past the
// backticks if they open none.
func (c *CodeSpans) Skip(i int) int {
	n := RunLength(c.Text, i)
	for at := i + n; n < len(c.unclosed) && !c.unclosed[n]; {
		next := strings.IndexByte(c.Text[at:], '`')
		if next < 0 {
			c.unclosed[n] = true
			break
		}
		m := RunLength(c.Text, at+next)
		at += next + m
		if m == n {
			return at
		}
	}
	return i + n
}

// RunLength counts how often the byte at i stands in a row from there.
func RunLength(s string, i int) int { return len(s) - i - len(strings.TrimLeft(s[i:], s[i:i+1])) }

// SoleCode returns the content of a text that is one code span and no more.
func SoleCode(s string) string {
	s = strings.TrimRight(s, ".。 ")
	codes := CodeSpans{Text: s}
	if !strings.HasPrefix(s, "`") || codes.Skip(0) != len(s) {
		return ""
	}
	return strings.TrimSpace(strings.Trim(s, "`"))
}

// Plain returns Markdown as one line without emphasis markers. Code spans, links
// and comments stay as written, so that nothing is hidden.
func Plain(s string) string {
	if !strings.ContainsAny(s, `*_\`) {
		return OneLine(s)
	}
	markers := Markers(s)
	out := make([]byte, 0, len(s))
	for i := range len(s) {
		if !markers[i] {
			out = append(out, s[i])
		}
	}
	return OneLine(string(out))
}

const escapable = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

// Markers says which bytes of Markdown are emphasis markers or escapes.
func Markers(s string) []bool {
	markers := make([]bool, len(s))
	var open [2][4]int // by marker and length: the offset of the open run, plus one
	codes := CodeSpans{Text: s}
	for i := 0; i < len(s); {
		switch c := s[i]; {
		case c == '\\' && strings.IndexAny(s[i+1:min(len(s), i+2)], escapable) == 0:
			markers[i] = true
			i += 2
		case c == '`':
			i = codes.Skip(i)
		case c == '*' || c == '_':
			n := RunLength(s, i)
			if n < len(open[0]) {
				pairEmphasis(s, i, n, &open[strings.IndexByte("*_", c)][n], markers)
			}
			i += n
		default:
			i++
		}
	}
	return markers
}

// pairEmphasis is stricter than CommonMark about globs and names such as
// src/**/x and __init__.py, and laxer about "**Label:**text".
func pairEmphasis(s string, i, n int, open *int, markers []bool) {
	before, _ := utf8.DecodeLastRuneInString(s[:i])
	after, _ := utf8.DecodeRuneInString(s[i+n:])
	second, _ := utf8.DecodeRuneInString(s[min(len(s), i+n+1):])
	extension := after == '.' && inWord(second)
	endsWord := s[i] == '*' || !inWord(after) && !extension
	mayClose := !unicode.IsSpace(before) && before != '/' && endsWord
	opensPath := n == 1 && after == '/'
	glob := before == '/' || extension || opensPath
	mayOpen := !unicode.IsSpace(after) && !inWord(before) && !glob
	switch {
	case *open > 0 && mayClose:
		for k := range n {
			markers[*open-1+k] = true
			markers[i+k] = true
		}
		*open = 0
	case mayOpen:
		*open = i + 1
	}
}

func inWord(c rune) bool { return c < 0x3000 && (unicode.IsLetter(c) || unicode.IsDigit(c)) }

// OneLine joins a text's lines, with no space between Chinese or Japanese ones.
func OneLine(s string) string {
	if !strings.ContainsAny(s, "\n\t") {
		return strings.TrimSpace(s)
	}
	var out strings.Builder
	last := rune(0)
	for line := range strings.Lines(s) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		first, _ := utf8.DecodeRuneInString(line)
		joined := vocab.Unspaced(last) && vocab.Unspaced(first)
		if last != 0 && !joined {
			out.WriteByte(' ')
		}
		out.WriteString(strings.ReplaceAll(line, "\t", " "))
		last, _ = utf8.DecodeLastRuneInString(line)
	}
	return out.String()
}

// BoxAt reads the checkbox that opens a text, and returns its length.
func BoxAt(s string) (Box, int) {
	if strings.IndexAny(s[:min(len(s), 3)], "[☐☑") != 0 {
		return NoBox, 0
	}
	for written, box := range boxes {
		if rest, found := strings.CutPrefix(s, written); found && !strings.HasPrefix(rest, "(") {
			return box, len(written)
		}
	}
	return NoBox, 0
}

var boxes = map[string]Box{
	"[ ]": Open, "[]": Open, "☐": Open,
	"[x]": Ticked, "[X]": Ticked, "[✓]": Ticked, "[✔]": Ticked, "[✅]": Ticked, "☑": Ticked,
	"[-]": Halfway, "[~]": Halfway, "[/]": Halfway,
}

// Ticks are the symbols that stand for a checkbox.
const Ticks = "✅☑☐⬜✓✔\ufe0f"

// IsBold reports whether a short text is bold from end to end.
func IsBold(s string) bool {
	inner, opens := strings.CutPrefix(strings.TrimRight(s, ":："), "**")
	short := len(inner) > 2 && len(inner) < 200
	return opens && short && strings.Index(inner, "**") == len(inner)-2
}
