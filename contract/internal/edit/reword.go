package edit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/align"
	"parley/contract/internal/lazy"
)

func (j *job) rewordMarkdown() []draft {
	span := j.target.TextSpan
	source := j.file.Text[span.Start:span.End]
	sources := locate(j.target.Text, source)
	joint := j.joint(j.file.Text[:span.Start])
	var drafts []draft
	for _, typed := range j.spellings() {
		if sources != nil {
			changed := changeWords(j.target.Text, j.Text, sources, source, typed).apply(source)
			drafts = append(drafts, replace(span.Start, span.End, dropEmptyMarkup(source, changed)))
		}
		whole := strings.Join(typed, "")
		drafts = append(drafts,
			replace(span.Start, span.End, joint+whole+unclosed(source)),
			replace(span.Start, span.End, joint+whole))
	}
	return drafts
}

// joint parts new wording from an id that the old wording touched, as in "AC1（…）".
func (j *job) joint(lead string) string {
	if j.target.ID != "" && strings.HasSuffix(lead, j.target.ID) {
		return ": "
	}
	return ""
}

// locate finds each byte of a criterion's text in its source, which also holds
// markup. It returns nil if the text is not there.
func locate(plain, source string) []textSpan {
	sources := make([]textSpan, 0, len(plain))
	at := 0
	for i, r := range plain {
		start, end := find(source, at, r, strings.HasPrefix(plain[i:], "]("))
		if start < 0 {
			return nil
		}
		for range utf8.RuneLen(r) {
			sources = append(sources, textSpan{Start: start, End: end})
		}
		at = end
	}
	return sources
}

func find(source string, at int, want rune, wantLink bool) (start, end int) {
	for from := at; at < len(source); {
		r, size := utf8.DecodeRuneInString(source[at:])
		switch rest := source[at:]; {
		case strings.HasPrefix(rest, "](") && !wantLink && strings.Contains(rest, ")"):
			size = strings.IndexByte(rest, ')') + 1
		case escapes(rest, want):
			return at, at + 2
		case want == ' ' && unicode.IsSpace(r):
			return at, len(source) - len(strings.TrimLeftFunc(rest, unicode.IsSpace))
		case r == want:
			return at, at + size
		case want == ' ' && unicode.IsLetter(r):
			return from, from
		}
		at += size
	}
	return -1, -1
}

// escapes reports whether s starts with a backslash that escapes the character.
func escapes(s string, r rune) bool {
	return r < utf8.RuneSelf && !unicode.IsLetter(r) && strings.HasPrefix(s, `\`+string(r))
}

// changeWords touches only the words that differ, and leaves the markup among
// them. sources places each byte of before; typed spells each byte of after.
func changeWords(before, after string, sources []textSpan, source string, typed []string) draft {
	var d draft
	b, a := 0, 0
	changes := align.Changes(before, after)
	for i := 0; i < len(changes); {
		fromB, fromA := b, a
		for ; i < len(changes) && (changes[i].Removed || changes[i].Added); i++ {
			if changes[i].Removed {
				b += len(changes[i].Text)
			} else {
				a += len(changes[i].Text)
			}
		}
		added := strings.Join(typed[fromA:a], "")
		switch {
		case b > fromB:
			d = append(d, swap(sources[fromB:b], source, added)...)
		case added == "":
		case b == len(before):
			d = append(d, replace(len(source), len(source), added)...)
		case b == 0:
			d = append(d, replace(0, 0, added)...)
		case before[b] == ' ':
			d = append(d, replace(sources[b].Start, sources[b].Start, added)...)
		default:
			d = append(d, replace(sources[b-1].End, sources[b-1].End, added)...)
		}
		if i < len(changes) {
			b += len(changes[i].Text)
			a += len(changes[i].Text)
			i++
		}
	}
	return d
}

// swap removes the spans and puts text in the longest run of them, so that a
// new sentence does not take on a short lead-in's emphasis.
func swap(spans []textSpan, source, text string) draft {
	var d draft
	for _, s := range spans {
		if last := len(d) - 1; last >= 0 && (s.Start <= d[last].End || blank(source[d[last].End:s.Start])) {
			d[last].End = s.End
		} else {
			d = append(d, splice{textSpan: s})
		}
	}
	longest := 0
	for i, s := range d {
		if s.End-s.Start > d[longest].End-d[longest].Start {
			longest = i
		}
	}
	d[longest].text = text
	return d
}

var emptyMarkup = lazy.Regexp(`\*\*\*\*|____|~~~~|\[\]\([^)]*\)`)

func dropEmptyMarkup(before, after string) string {
	if emptyMarkup().MatchString(before) {
		return after
	}
	return emptyMarkup().ReplaceAllString(after, "")
}

// unclosed is the emphasis mark that a piece of Markdown leaves open, if any.
func unclosed(s string) string {
	for _, mark := range []string{"**", "__"} {
		if strings.Count(s, mark)%2 == 1 {
			return mark
		}
	}
	return ""
}

// spellings gives the new wording as Markdown, one string for each of its
// bytes: from as typed, but for HTML and a row's pipes, to wholly escaped.
func (j *job) spellings() [][]string {
	inRow := j.inTableRow()
	light, full := make([]string, len(j.Text)), make([]string, len(j.Text))
	codeEnd := 0
	for i := range len(j.Text) {
		rest := j.Text[i:]
		c := rest[:1]
		if i >= codeEnd && c == "`" {
			codeEnd = i + codeSpan(rest)
		}
		light[i] = c
		full[i] = c
		switch {
		case c == "|" && inRow, i >= codeEnd && hides(rest):
			light[i] = `\` + c
			full[i] = light[i]
		case i >= codeEnd && (strings.ContainsAny(c, "\\`*_[]<>#~&|") || opensBlock(j.Text, i)):
			full[i] = `\` + c
		}
	}
	common := func(spelling []string) []string {
		spelling = slices.Clone(spelling)
		for i, s := range spelling {
			if len(s) == 2 && !strings.ContainsAny(s, "*_|") {
				spelling[i] = s[1:]
			}
		}
		return spelling
	}
	return [][]string{light, common(light), common(full), full}
}

// codeSpan is the length of the code span that opens the text, or 0.
func codeSpan(s string) int {
	fence := s[:len(s)-len(strings.TrimLeft(s, "`"))]
	if i := strings.Index(s[len(fence):], fence); i >= 0 {
		return i + 2*len(fence)
	}
	return 0
}

// hides spots HTML, which a rendering would not show as typed.
func hides(s string) bool {
	if len(s) < 2 || s[0] != '<' {
		return false
	}
	return unicode.IsLetter(rune(s[1])) || strings.IndexByte("!/?", s[1]) >= 0
}

// opensBlock spots punctuation that would make the start of the wording a list
// marker, an id or a label.
func opensBlock(s string, i int) bool {
	return strings.IndexByte("-+=.):", s[i]) >= 0 && !strings.Contains(s[:i], " ")
}
