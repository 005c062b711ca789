package naming

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parley/contract/internal/lazy"
	"parley/contract/internal/outline"
	"parley/contract/internal/vocab"
)

// Title is a title or a heading, understood.
type Title struct {
	// Sign comes from its first clause. What follows "Sprint 4:" is the Subject,
	// which gives only a Hint.
	Sign, Hint Sign
	Subject    Words
	// Number is the sprint or ticket that it names, such as "sprint-3" or "sec-7".
	Number string
	// Round is the round that it names outside its subject, or -1.
	Round int
}

var bracketsAsDashes = strings.NewReplacer("(", "—", ")", "—", "（", "—", "）", "—", ",", "—")

// ParseTitle parses a title.
func ParseTitle(title string) Title {
	title = vocab.Clip(title)
	t := Title{Number: Number(title), Round: -1}
	for i, clause := range Clauses(WithoutBrackets(title)) {
		w := Split(clause).WithoutRounds()
		switch {
		case strings.HasSuffix(strings.TrimSpace(clause), ".md"):
		case i == 0:
			t.Sign = signOf(w.ends())
		default:
			t.Subject = append(t.Subject, w...)
			if t.Hint == None {
				t.Hint = signOf(w.ends())
			}
		}
	}
	// "Round 2" stands by itself or beside role words; "round 4 survey" is a subject.
	for i, clause := range Clauses(bracketsAsDashes.Replace(title)) {
		round, found := RoundIn(clause)
		if found && (i == 0 || vocab.Builtin().Strangers(clause) == 0) {
			t.Round = round.Number
			break
		}
	}
	return t
}

// Clauses splits a title at colons and dashes.
func Clauses(s string) []string {
	for _, dash := range []string{" - ", " -- ", " / "} {
		s = strings.ReplaceAll(s, dash, "—")
	}
	return strings.FieldsFunc(s, func(c rune) bool { return strings.ContainsRune(":：—–|·", c) })
}

// FirstClause returns what a title says before any colon, dash or bracket.
func FirstClause(title string) string { return append(Clauses(WithoutBrackets(title)), "")[0] }

// WithoutBrackets drops what stands in round brackets.
func WithoutBrackets(s string) string {
	depth := 0
	return strings.Map(func(c rune) rune {
		switch {
		case c == '(' || c == '（':
			depth++
		case depth > 0 && strings.ContainsRune(")）", c):
			depth--
			return ' '
		case depth == 0:
			return c
		}
		return -1
	}, s)
}

// Round is a round or an attempt that a text names, and where it does.
type Round struct{ Number, Start, End int }

var roundPattern = lazy.Regexp(`(?:第 ?|(\pL+)([ #:_-]*))?(\d+)(?: ?(\pL+))?`)

// RoundIn finds "round 2", "r2" or "第 2 轮".
func RoundIn(s string) (Round, bool) {
	const mostDigits = 3
	words := vocab.Builtin()
	s = vocab.Clip(s)
	for at := 0; strings.ContainsAny(s[at:], digits); {
		m := roundPattern().FindStringSubmatchIndex(s[at:])
		group := func(i int) string { return s[at+max(m[2*i], 0) : at+max(m[2*i+1], 0)] }
		number, _ := strconv.Atoi(group(3))
		before := words.Exactly(group(1))
		lettered := strings.EqualFold(group(1), "r") && group(2) == ""
		unit := words.Lead(group(4), vocab.RoundLabel)
		runsOn := m[8] == m[7] && group(4)[0] < 0x80
		switch {
		case len(group(3)) > mostDigits || runsOn:
		case lettered, before.Has(vocab.RoundLabel) && !before.Has(vocab.Quantity):
			return Round{number, at + m[0], at + m[7]}, true
		case unit.Found() && group(4)[0] >= 0x80:
			return Round{number, at + max(m[0], m[5]), at + m[8] + unit.End}, true
		}
		at += m[7]
	}
	return Round{}, false
}

var (
	sprintNumber = sync.OnceValue(func() *regexp.Regexp {
		const sprint = `(?:(?:^|[^a-z])sprint|スプリント|스프린트|冲刺|迭代|спринт)[ _#:-]*`
		return regexp.MustCompile(`(?i)` + sprint + `(\d+(?:\.\d+)*[a-z]?)(?:[ _-]patch[ _-](\d+))?(?:[^a-z0-9]|$)`)
	})
	ticketNumber = lazy.Regexp(`\b([A-Z]{2,10})-(\d+(?:\.\d+)*)\b`)
)

// Number returns the sprint or ticket that a title or field names, in lower
// case without leading zeros, such as "sprint-3" or "sec-7". It may be empty.
func Number(s string) string {
	if s = vocab.Clip(s); !strings.ContainsAny(s, digits) {
		return ""
	}
	if m := sprintNumber().FindStringSubmatch(s); m != nil {
		number := "sprint-" + strings.ToLower(trimZeros(m[1]))
		if m[2] != "" {
			number += "-patch-" + trimZeros(m[2])
		}
		return number
	}
	m := ticketNumber().FindStringSubmatch(s)
	if m == nil || outline.IsStandard(m[1]) || slices.Contains([]string{"AC", "FR", "SC", "NFR", "ROUND"}, m[1]) {
		return ""
	}
	return strings.ToLower(m[1]) + "-" + trimZeros(m[2])
}
