package grouping

import (
	"fmt"
	"parley/contract/natural"
	"path"
	"slices"
	"strings"
	"unicode"
)

// words is a name in lower case, split up, with no leading zeros in numbers.
type words []string

// split reads "Sprint_03-review" and "sprint3Review" as the same words. A
// dotted number such as 1.2 is one word.
func split(name string) words {
	var out words
	runes := []rune(name)
	start := 0
	flush := func(end int) {
		if end > start {
			out = append(out, plainWords(string(runes[start:end]))...)
		}
	}
	for i, r := range runes {
		inNumber := r == '.' && i > 0 && i+1 < len(runes) && unicode.IsDigit(runes[i-1]) && unicode.IsDigit(runes[i+1])
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && !inNumber:
			flush(i)
			start = i + 1
		case i > start && unicode.IsUpper(r) && !unicode.IsUpper(runes[i-1]) && is(strings.ToLower(string(runes[i:])), roleWord):
			flush(i)
			start = i
		}
	}
	flush(len(runes))
	return out
}

// plainWords parts a number from a known word before it, so that "oauth2" stays whole.
func plainWords(word string) words {
	word = strings.ToLower(word)
	if i := strings.IndexAny(word, "0123456789"); i > 0 && is(word[:i], roleWord|roundWord|workWord) {
		return words{word[:i], trimZeros(word[i:])}
	}
	return words{trimZeros(word)}
}

func trimZeros(word string) string {
	for natural.Digits(word) > 1 && word[0] == '0' {
		word = word[1:]
	}
	return word
}

// isNumber admits 3, 1.2 and 3b.
func isNumber(word string) bool {
	return natural.Digits(word) > 0 && len(strings.TrimLeft(word, "0123456789.")) <= 1
}

func (w words) numbered() bool { return slices.ContainsFunc(w, isNumber) }

func (w words) String() string { return strings.Join(w, "-") }

// key is what two names must share to mean the same work. A bare number is a sprint.
func (w words) key() string {
	if len(w) > 1 && w[0] == "sprint" && isNumber(w[1]) {
		return w[1:].String()
	}
	return w.String()
}

// all reports whether every word is of the class.
func (w words) all(c class) bool {
	return !slices.ContainsFunc(w, func(word string) bool { return !is(word, c) })
}

// withoutRounds drops "round-2", "r2", "第 2 轮" and the like.
func (w words) withoutRounds() words {
	var out words
	for i := 0; i < len(w); i++ {
		if i+1 < len(w) && is(w[i], roundWord) && isNumber(w[i+1]) {
			i++
			continue
		}
		if i+2 < len(w) && w[i] == "第" && isNumber(w[i+1]) && (w[i+2] == "轮" || w[i+2] == "輪") {
			i += 2
			continue
		}
		out = append(out, w[i])
	}
	return out
}

// lead is the number or ticket that opens a longer name, as in
// "sprint-3-editor". "sprint-1-patch-1" has none: it is other work than sprint 1.
func (w words) lead() words {
	i := slices.IndexFunc(w, isNumber)
	if i < 0 || i > 1 || natural.Digits(w[i]) > 5 || w[i+1:].numbered() {
		return nil
	}
	return w[:i+1]
}

// counts reports whether a name is no more than a count, such as "3" or "task-3".
func (w words) counts() bool {
	return len(w) > 0 && len(w.lead()) == len(w) && (len(w) == 1 || is(w[0], workWord|roleWord))
}

// label spells a name as an id. A bare number is a sprint, and a date keeps its zeros.
func (w words) label() string {
	if len(w) == 1 && isNumber(w[0]) {
		return "sprint-" + w[0]
	}
	w = slices.Clone(w)
	for i := 0; i+2 < len(w); i++ {
		if len(w[i]) == 4 && isNumber(w[i]) && isNumber(w[i+1]) && isNumber(w[i+2]) {
			w[i+1], w[i+2] = fmt.Sprintf("%02s", w[i+1]), fmt.Sprintf("%02s", w[i+2])
		}
	}
	return w.String()
}

// conflicts reports whether two names count the same thing to different numbers.
func conflicts(a, b words) bool {
	if !a.numbered() || !b.numbered() {
		return false
	}
	counted := func(w words) string {
		return strings.TrimPrefix(w[:slices.IndexFunc(w, isNumber)].String(), "sprint")
	}
	return counted(a) == counted(b) && a.key() != b.key()
}

// name is a file's name, understood.
type name struct {
	// full is every word of the name but the extension.
	full words
	// stem is what is left without roles and rounds. It is empty in a name
	// that gives only a role, such as "contract-review".
	stem words
	// loose marks a stem that is only a number after a role, as in "review-2",
	// which may count sprints or rounds.
	loose bool
}

// parseName strips the words of a class from both ends of a file's name. A
// proposal keeps replies' words, for "user-feedback-contract" is about user feedback.
func parseName(file string, roles class) name {
	base := path.Base(file)
	n := name{full: split(strings.TrimSuffix(base, path.Ext(base)))}
	w := n.full.withoutRounds()
	if last := len(w) - 1; last > 0 && isNumber(w[last]) && !is(w[last-1], workWord) && w[:last].all(roles|workWord) {
		n.stem, n.loose = w[last:], !slices.Contains(w, "sprint")
		return n
	}
	if onlyRoles(w) {
		return n
	}
	for trimmed := w.trimEnd(roles); len(trimmed) < len(w); trimmed = w.trimEnd(roles) {
		w = trimmed
	}
	for w.opensWithRole(roles) {
		w = w[1:]
	}
	n.stem = w
	return n
}

// isResponse spots "sprint-1-response", a new wording of sprint 1, unlike "api-response".
func isResponse(file string) bool {
	base := path.Base(file)
	w := split(strings.TrimSuffix(base, path.Ext(base))).withoutRounds()
	last := len(w) - 1
	return last > 0 && (w[last] == "response" || w[last] == "reply") && (isNumber(w[last-1]) || is(w[last-1], proposalWord))
}

// opensWithRole is false for "story-2", where the word belongs to the number.
func (w words) opensWithRole(roles class) bool {
	if len(w) < 2 || is(w[0], workWord) && isNumber(w[1]) {
		return false
	}
	return is(w[0], roles) || w[0] == "sprint" && is(w[1], roles)
}

func onlyRoles(w words) bool {
	return w.all(roleWord|workWord) || w.String() == "feature-list" || w.String() == "features"
}

// trimEnd drops one closing role word, or a round's number after one.
func (w words) trimEnd(roles class) words {
	last := len(w) - 1
	if last > 0 && is(w[last], roles) {
		return w[:last]
	}
	if last < 2 || !isNumber(w[last]) || !is(w[last-1], roles) {
		return w
	}
	// "sprint-3-fix-2" is a round of sprint 3, but "login-fix-2" is work of its own.
	if !is(w[last-1], workWord) || is(w[last-1], replyWord) && w[:last].numbered() {
		return w[:last]
	}
	return w
}

// readings lists what a reply's name may be about, the longest first, since
// the work's own name may hold a role word.
func (n name) readings() []words {
	var out []words
	for _, w := range []words{n.full, n.full.withoutRounds()} {
		for start := range w {
			for rest := w[start:]; ; rest = rest.trimEnd(roleWord) {
				out = append(out, rest)
				if len(rest.trimEnd(roleWord)) == len(rest) {
					break
				}
			}
			if !is(w[start], roleWord) || start+1 < len(w) && is(w[start], workWord) && isNumber(w[start+1]) {
				break
			}
		}
	}
	slices.SortStableFunc(out, func(a, b words) int { return len(b) - len(a) })
	out = append(out, n.stem)
	// What follows a round only tells its files apart, as in "export-r1-t2".
	for i := 1; i+2 < len(n.full); i++ {
		if is(n.full[i], roundWord) && n.full[i] != "v" && isNumber(n.full[i+1]) {
			out = append(out, n.full[:i])
		}
	}
	if last := len(n.stem) - 1; last > 0 && isNumber(n.stem[last]) && n.stem[:last].numbered() && isNumber(n.full[len(n.full)-1]) {
		out = append(out, n.stem[:last])
	}
	return append(out, n.stem.lead())
}

// slug makes a short label of a title.
func slug(title string) words {
	const most = 3
	var out words
	for _, word := range split(title).withoutRounds() {
		if len(out) < most && !is(word, fillerWord|proposalWord) {
			out = append(out, word)
		}
	}
	return out
}
