// Package naming parses the names of files and folders, and titles: which work
// they are about, which round, and what they say of a role. The reader, the
// grouping of files and the hook share it. It never looks at a file's content.
package naming

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"parley/contract/internal/vocab"
)

const digits = "0123456789"

// Words is a name in lower case, split up, with no leading zeros in numbers.
type Words []string

// Split reads "Sprint_03-review" and "sprint3Review" as the same words. A
// dotted number such as 1.2 is one word.
func Split(name string) Words {
	var out Words
	runes := []rune(name)
	start := 0
	flush := func(end int) {
		if end > start {
			out = append(out, partNumber(strings.ToLower(string(runes[start:end])))...)
		}
	}
	isDigit := func(i int) bool { return i >= 0 && i < len(runes) && unicode.IsDigit(runes[i]) }
	for i, r := range runes {
		inNumber := r == '.' && isDigit(i-1) && isDigit(i+1)
		hump := i > start && unicode.IsUpper(r) && !unicode.IsUpper(runes[i-1])
		switch {
		case !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !inNumber:
			flush(i)
			start = i + 1
		case hump && is(string(runes[i:]), roleWords):
			flush(i)
			start = i
		}
	}
	flush(len(runes))
	return out
}

// partNumber parts a number from a known word before it, so that "oauth2" stays whole.
func partNumber(word string) Words {
	i := strings.IndexAny(word, digits)
	if i > 0 && is(word[:i], roleWords.With(vocab.Of(vocab.RoundWord, vocab.Work))) {
		return Words{word[:i], trimZeros(word[i:])}
	}
	return Words{trimZeros(word)}
}

func trimZeros(word string) string {
	for len(word) > 1 && word[0] == '0' && strings.Contains(digits, word[1:2]) {
		word = word[1:]
	}
	return word
}

var (
	// proposalWords name a proposal, or the stage that it has reached.
	proposalWords = vocab.Of(vocab.Proposal, vocab.Spec, vocab.Draft, vocab.Generator)
	// replyWords name any other role.
	replyWords = vocab.Of(
		vocab.Review, vocab.Grade, vocab.Reply, vocab.Handoff, vocab.Implementation, vocab.Progress,
		vocab.Response, vocab.Report, vocab.Evaluator, vocab.Recheck, vocab.Filing,
	)
	roleWords = proposalWords.With(replyWords)
	workWords = vocab.Of(vocab.Work)
)

// is reports whether a word is of the classes. A Chinese or Japanese word may be several.
func is(word string, classes vocab.Set) bool {
	words := vocab.Builtin()
	if strings.ContainsFunc(word, isDigit) {
		return false
	}
	if strings.ContainsFunc(word, func(r rune) bool { return r >= 0x3000 }) {
		return words.Besides(word, classes) == 0
	}
	return words.Exactly(word).Meets(classes)
}

// all reports whether every word is of the classes.
func (w Words) all(classes vocab.Set) bool {
	return !slices.ContainsFunc(w, func(word string) bool { return !is(word, classes) })
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// isNumber admits 3, 1.2 and 3b.
func isNumber(word string) bool {
	end := 0
	for end < len(word) && (isDigit(rune(word[end])) || end > 0 && word[end] == '.') {
		end++
	}
	return end > 0 && len(word)-end <= 1
}

// Numbered reports whether any of the words is a number.
func (w Words) Numbered() bool { return slices.ContainsFunc(w, isNumber) }

func (w Words) String() string { return strings.Join(w, "-") }

// Key is what two names must share to mean the same work. A bare number is a sprint.
func (w Words) Key() string {
	if len(w) > 1 && w[0] == "sprint" && isNumber(w[1]) {
		return w[1:].String()
	}
	return w.String()
}

// Label spells a name as an id. A bare number is a sprint, and a date keeps its zeros.
func (w Words) Label() string {
	if len(w) == 1 && isNumber(w[0]) {
		return "sprint-" + w[0]
	}
	w = slices.Clone(w)
	for i := range w {
		if w[i:].OpensWithDate() {
			w[i+1] = fmt.Sprintf("%02s", w[i+1])
			w[i+2] = fmt.Sprintf("%02s", w[i+2])
		}
	}
	return w.String()
}

// OpensWithDate spots a name such as "2026-03-28-export".
func (w Words) OpensWithDate() bool {
	notNumber := func(word string) bool { return !isNumber(word) }
	return len(w) > 2 && len(w[0]) == len("2026") && !slices.ContainsFunc(w[:3], notNumber)
}

// WithoutRounds drops "round-2", "r2", "第 2 轮" and the like.
func (w Words) WithoutRounds() Words {
	var out Words
	for i := 0; i < len(w); i++ {
		counted := i+1 < len(w) && isNumber(w[i+1])
		switch {
		case counted && is(w[i], vocab.Of(vocab.RoundWord)):
			i++
		case counted && w[i] == "第" && i+2 < len(w):
			i += 2
		default:
			out = append(out, w[i])
		}
	}
	return out
}

// Lead is the number or ticket that opens a longer name, as in
// "sprint-3-editor". "sprint-1-patch-1" has none: it is other work than sprint 1.
func (w Words) Lead() Words {
	const longest = 5
	i := slices.IndexFunc(w, isNumber)
	if i < 0 || i > 1 || w[i+1:].Numbered() {
		return nil
	}
	if len(w[i]) > longest {
		return nil
	}
	return w[:i+1]
}

// Counts reports whether a name is no more than a count, such as "3" or "task-3".
func (w Words) Counts() bool {
	whole := len(w) > 0 && len(w.Lead()) == len(w)
	return whole && (len(w) == 1 || is(w[0], workWords.With(roleWords)))
}

// OnlyRoles reports whether the words name a role and no work.
func (w Words) OnlyRoles() bool { return w.all(roleWords.With(workWords)) }

// Conflict reports whether two names count the same thing to different numbers.
func Conflict(a, b Words) bool {
	if !a.Numbered() || !b.Numbered() {
		return false
	}
	counted := func(w Words) string { return strings.TrimPrefix(w[:slices.IndexFunc(w, isNumber)].String(), "sprint") }
	return counted(a) == counted(b) && a.Key() != b.Key()
}

// Subject returns the words of a title that name the work.
func Subject(title string) Words {
	fillers := strings.Fields("a an the of for to and in on with md sprint task implement")
	return slices.DeleteFunc(Split(title).WithoutRounds(), func(word string) bool {
		return slices.Contains(fillers, word) || is(word, proposalWords)
	})
}

// Slug makes a short label of a title.
func Slug(title string) Words {
	const most = 3
	subject := Subject(title)
	return subject[:min(len(subject), most)]
}
