package spec

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"parley/contract/internal/align"
	"parley/contract/internal/lazy"
	"parley/contract/internal/vocab"
)

// longestRange is how many ids a range such as "F1–F4" may stand for.
const longestRange = 50

// codePattern finds "F3", "FR-001" and "AUTH-2.1". numberPattern finds "3" and "3.4".
var (
	codePattern   = lazy.Regexp(`\b([A-Z]{1,8}(?:-V\d{1,2}-|-[A-Z]{1,8})?)[-_.]?(\d{1,4}(?:\.\d{1,3})*[a-z]?)\b`)
	numberPattern = lazy.Regexp(`^[\s#§№]*(\d{1,4}(?:\.\d{1,3})*)`)
	rangePattern  = lazy.Regexp(`^\s*(?:[-–—~〜]|\.\.\.?|to|through)\s*(?:[A-Z]{1,8}[-_]?)?(\d{1,4})\b`)
	morePattern   = lazy.Regexp(`^\s*(?:[,、&/]|,? and)\s*#?(\d{1,4}(?:\.\d{1,3})*)(?:\s*[,、&/)）(（:.]|\s+and|\s*$)`)
	dottedPattern = lazy.Regexp(`(?:§|[(（]|[Ss]pec |[Ss]ection |^)\s*(\d{1,2}(?:\.\d{1,2})+)(?:[)）,:]|$| [A-Z])`)
	// noCitation stands before a code that is a key to press, or the end of a longer id.
	noCitation = lazy.Regexp(`(?i)((press\w*|hit\w*|key|ctrl\+|alt\+|shift\+)\s*(the )?[` + "`" + `"']?|\w[-_])$`)
)

// featureCodes are the prefixes that mark a requirement wherever they stand.
var featureCodes = []string{"F", "FR", "NFR", "REQ", "R", "US", "UC", "FEAT", "RF", "RNF"}

// label is the id that opens a heading or an item.
type label struct {
	id string
	// sure is set if the id itself says that a feature follows.
	sure bool
	rest string
}

// readLabel splits "F3. Search", "Feature 2: Loans" or "3.4 Export" into id and text.
func readLabel(words *vocab.Vocabulary, s string) label {
	s = strings.TrimLeftFunc(s, isDecoration)
	after := func(end int) string { return strings.TrimLeft(s[end:], " \t.:：)]）】-–—、·|") }
	if m := codePattern().FindStringSubmatchIndex(s); m != nil && m[0] == 0 {
		prefix := s[m[2]:m[3]]
		setOff := after(m[1]) != strings.TrimLeft(s[m[1]:], " ") || strings.Contains(s[:m[1]], "-")
		if sure := slices.Contains(featureCodes, prefix); sure || setOff {
			return label{s[:m[1]], sure, after(m[1])}
		}
	}
	word := words.Lead(s, vocab.FeatureWord)
	if !word.Found() {
		// A number may be written onto the word.
		word = words.Lead(s[:max(0, strings.IndexAny(s, "0123456789"))], vocab.FeatureWord)
	}
	if m := numberPattern().FindStringSubmatchIndex(s[word.End:]); m != nil {
		end := word.End + m[1]
		if word.Found() {
			return label{strings.TrimSpace(s[:end]), true, after(end)}
		}
		if rest := after(end); rest != s[end:] {
			if inner := readLabel(words, rest); inner.sure {
				return inner
			}
			return label{s[m[2]:m[3]], false, rest}
		}
	}
	if word.Found() && strings.HasPrefix(s[word.End:], " ") {
		if inner := readLabel(words, s[word.End:]); inner.id != "" {
			return label{inner.id, true, inner.rest}
		}
	}
	return label{sure: word.Found() && strings.IndexAny(s[word.End:], ":：") == 0, rest: s}
}

func isDecoration(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '`' }

// normalID spells an id so that "FR-001" meets "FR1", and "Feature 2" meets "F2" and a row numbered 2.
func normalID(id string) string {
	at := len(strings.TrimRight(strings.TrimRightFunc(id, unicode.IsLower), "0123456789."))
	if !strings.ContainsAny(id, "0123456789") {
		return strings.ToLower(id)
	}
	prefix := strings.ToLower(strings.Trim(id[:at], " -_#"))
	switch {
	case strings.HasSuffix(prefix, "story"):
		prefix = "us"
	case prefix == "f" || vocab.Builtin().Is(prefix, vocab.FeatureWord):
		prefix = ""
	}
	return prefix + "#" + strings.TrimLeft(id[at:], ".0")
}

// cited returns the items that a text names by id.
func (s *Spec) cited(text string) []int {
	if !strings.ContainsAny(text, "0123456789") {
		return nil
	}
	found := slices.Concat(s.citedByCode(text), s.citedByWord(text))
	for _, m := range dottedPattern().FindAllStringSubmatch(text, -1) {
		if i, known := s.byID[normalID(m[1])]; known {
			found = append(found, i)
		}
	}
	// A file that numbers features of its own says so by giving the id another name.
	if own := readLabel(vocab.Builtin(), text); own.id != "" && len(found) == 1 {
		item, name := &s.Items[found[0]], align.Words(own.rest)
		unlike := share(item.name, align.WordSet(own.rest)) < tooLittle && share(name, item.words) < tooLittle
		byOwnID := strings.HasPrefix(normalID(own.id)+".", normalID(item.ID)+".")
		if byOwnID && len(name) > 1 && unlike {
			return nil
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// numbered finds the item with an id. "FR-1.2" is part of FR-1, where the spec has only that.
func (s *Spec) numbered(prefix, first, rest string) []int {
	var found []int
	eachNumber(first, rest, func(number string) {
		for id := normalID(prefix + number); id != ""; id = id[:max(0, strings.LastIndexByte(id, '.'))] {
			if i, known := s.byID[id]; known {
				found = append(found, i)
				return
			}
		}
	})
	return found
}

// citedByCode finds "F3" and "FR-001", but not the key F3.
func (s *Spec) citedByCode(text string) []int {
	var found []int
	for _, m := range codePattern().FindAllStringSubmatchIndex(text, -1) {
		if !noCitation().MatchString(text[max(0, m[0]-16):m[0]]) && !strings.HasPrefix(text[m[1]:], " key") {
			found = append(found, s.numbered(text[m[2]:m[3]], text[m[4]:m[5]], text[m[1]:])...)
		}
	}
	// Where the spec has only plain numbers, "F2" may be anything, unless the name is beside it.
	return slices.DeleteFunc(found, func(i int) bool {
		return isNumber(s.Items[i].ID) && share(s.Items[i].name, align.WordSet(text)) < tooLittle
	})
}

// citedByWord finds "Feature 3" and "stories 1 and 2".
func (s *Spec) citedByWord(text string) []int {
	var found []int
	for word := range vocab.Builtin().Phrases(text, vocab.Of(vocab.FeatureWord, vocab.Features)) {
		if m := numberPattern().FindStringSubmatch(text[word.End:]); m != nil && word.Classes != (vocab.Set{}) {
			prefix := "F"
			if strings.Contains(strings.ToLower(text[word.Start:word.End]), "stor") {
				prefix = "US"
			}
			found = append(found, s.numbered(prefix, m[1], text[word.End+len(m[0]):])...)
		}
	}
	return found
}

// listed is cited for the value of a field such as "covers:", where a number needs no word before it.
func (s *Spec) listed(value string) []int {
	if strings.Trim(value, "0123456789.,#[]- ") != "" {
		return s.cited(value)
	}
	var found []int
	for _, number := range splitAt(value, ",#[]- ") {
		found = append(found, s.numbered("", number, "")...)
	}
	return found
}

func isNumber(id string) bool { return strings.Trim(id, "0123456789.") == "" }

// eachNumber visits a number, and those that a range or a list goes on to.
func eachNumber(first, rest string, visit func(string)) {
	visit(first)
	if m := rangePattern().FindStringSubmatch(rest); m != nil {
		from, err := strconv.Atoi(first)
		to, _ := strconv.Atoi(m[1])
		for n := from + 1; err == nil && n <= to && to-from <= longestRange; n++ {
			visit(strconv.Itoa(n))
		}
	} else if m := morePattern().FindStringSubmatchIndex(rest); m != nil {
		eachNumber(rest[m[2]:m[3]], rest[m[3]:], visit)
	}
}
