package align

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// label is an id without its spelling: "AC-02" and "ac2" are both {"ac", "2"}.
type label struct{ prefix, number string }

func parseLabel(id string) label {
	var prefix, number []string
	for id = lower(id); id != ""; {
		r, size := utf8.DecodeRuneInString(id)
		if !wordy(r) {
			id = id[size:]
			continue
		}
		end := strings.IndexFunc(id, func(c rune) bool { return !wordy(c) || digit(c) != digit(r) })
		if end < 0 {
			end = len(id)
		}
		piece := id[:end]
		id = id[end:]
		switch {
		case digit(r):
			number = append(number, strings.TrimLeft(piece[:len(piece)-1], "0")+piece[len(piece)-1:])
		case len(number) > 0:
			number = append(number, piece)
		case !criterionWord(piece) || id == "":
			prefix = append(prefix, piece)
		}
	}
	return label{strings.Join(prefix, "."), strings.Join(number, ".")}
}

// criterionWord reports whether a word before a number only says what is counted.
func criterionWord(word string) bool {
	switch word {
	case "criterion", "criteria", "item", "check", "checks", "subtask", "step", "no", "acceptance", "success",
		"critério", "criterio", "critère", "kriterium",
		"标准", "验收标准", "基準", "受入基準", "条件", "項目", "기준":
		return true
	}
	return false
}

// generic reports whether the prefix is one that a reply may put before the
// number of a plain list, as it would not put BUG or R.
func (l label) generic() bool {
	switch l.prefix {
	case "", "c", "ac", "sc", "cr":
		return l.number != ""
	}
	return false
}

// SameID reports whether two ids are one label, however each is spelled.
func SameID(a, b string) bool { return a != "" && (a == b || parseLabel(a) == parseLabel(b)) }

// isName reports whether an id is made of words, such as "login_flow".
func isName(id string) bool { return len(id) > 2 && !strings.ContainsFunc(id, digit) }

// isBareNumber reports whether an id is a number that does not say what it counts.
func isBareNumber(id string) bool { return id != "" && !strings.ContainsFunc(id, unicode.IsLetter) }

// isInserted spots an id such as "2b", which is no mere count of rows.
func isInserted(id string) bool {
	return strings.IndexFunc(id, digit) == 0 && strings.ContainsFunc(id, unicode.IsLetter)
}

// maxRange bounds the labels that "C1-C9" may stand for.
const maxRange = 200

// parseLabels reads an id that may name several, as in "C-12/C-14", "C1, 2 and
// 5" or "C1-C4".
func parseLabels(id string) []label {
	id = strings.ReplaceAll(lower(id), " and ", ",")
	var labels []label
	for piece := range strings.FieldsFuncSeq(id, func(r rune) bool { return strings.ContainsRune(",/&+;、､・･", r) }) {
		run := parseRange(piece)
		if run == nil {
			run = []label{parseLabel(piece)}
		}
		for _, l := range run {
			if l.prefix == "" && len(labels) > 0 {
				l.prefix = labels[len(labels)-1].prefix
			}
			labels = append(labels, l)
		}
	}
	return labels
}

// parseRange takes a plain hyphen for a range only when the prefix is repeated,
// since "C1-2" is as likely one id.
func parseRange(piece string) []label {
	for _, dash := range [...]string{"–", "...", "..", "~", "〜", " to ", " through ", "-"} {
		for at := 1; at < len(piece) && at < 32; at++ {
			if !strings.HasPrefix(piece[at:], dash) {
				continue
			}
			from, to := parseLabel(piece[:at]), parseLabel(piece[at+len(dash):])
			repeated := from.prefix != "" && from.prefix == to.prefix
			if !repeated && (dash == "-" || to.prefix != "") {
				continue
			}
			if labels := labelsBetween(from, to); labels != nil {
				return labels
			}
		}
	}
	return nil
}

func labelsBetween(from, to label) []label {
	first, err := strconv.Atoi(from.number)
	if err != nil {
		return nil
	}
	last, err := strconv.Atoi(to.number)
	if err != nil || last <= first || last-first > maxRange {
		return nil
	}
	labels := make([]label, last-first+1)
	for n := range labels {
		labels[n] = label{from.prefix, strconv.Itoa(first + n)}
	}
	return labels
}
