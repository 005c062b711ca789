package naming

import (
	"path"
	"slices"
	"strings"

	"parley/contract/internal/vocab"
)

// Name is a file's name, understood.
type Name struct {
	// Words are all of the name but its extension.
	Words Words
	// Work is what is left without role words and rounds. It is empty in a name
	// that gives only a role, such as "contract-review".
	Work Words
	// Loose marks work that is only a number after a role, as in "review-2",
	// which may count sprints or rounds.
	Loose bool
	// Sign comes from the words at the ends of the name. Those between are the
	// subject, as in "sprint-4-qa-dashboard", and give only a Hint.
	Sign, Hint Sign
}

// File parses the name of any file.
func File(file string) Name { return parse(stem(file), roleWords) }

// ProposalFile parses the name of a proposal. Its work keeps replies' words,
// for "user-feedback-contract" is about user feedback.
func ProposalFile(file string) Name {
	w := stem(file).WithoutRounds()
	if last := len(w) - 1; last > 0 && is(w[last], vocab.Of(vocab.Response)) {
		// "sprint-1-response" is a new wording of sprint 1, unlike "api-response".
		if isNumber(w[last-1]) || is(w[last-1], proposalWords) {
			return File(file)
		}
	}
	return parse(stem(file), proposalWords)
}

func stem(file string) Words {
	base := path.Base(file)
	return Split(strings.TrimSuffix(base, path.Ext(base)))
}

func parse(all Words, roles vocab.Set) Name {
	w := all.WithoutRounds()
	n := Name{Words: all, Sign: signOf(w.ends()), Hint: signOf(w)}
	last := len(w) - 1
	counted := last > 0 && isNumber(w[last]) && !is(w[last-1], workWords)
	switch {
	case counted && w[:last].all(roles.With(workWords)):
		n.Work = w[last:]
		n.Loose = !slices.Contains(w, "sprint")
	case !w.all(roleWords.With(vocab.Of(vocab.Work, vocab.Background))) && w.String() != "feature-list":
		n.Work = w.trimmed(roles)
	}
	return n
}

// signWords may stand at an end of a name and say what the file is.
var signWords = roleWords.With(vocab.Of(vocab.Background, vocab.Ordinary, vocab.Template, vocab.Built, vocab.Accept))

// ends returns the phrases at both ends of a name that say what the file is.
func (w Words) ends() Words {
	text := strings.Join(w, " ")
	var opening, closing Words
	inOpening := true
	for m := range vocab.Builtin().Phrases(text, signWords) {
		phrase := strings.Fields(text[m.Start:m.End])
		switch {
		case m.Classes.Meets(signWords) && inOpening:
			opening = append(opening, phrase...)
			// "email-template-contract" is about a template, and is none.
		case m.Classes.Meets(signWords) && signOf(closing) == Template:
			closing = phrase
		case m.Classes.Meets(signWords):
			closing = append(closing, phrase...)
		// A number at the very end may count rounds.
		case isNumber(phrase[0]) && m.End == len(text), is(phrase[0], workWords.With(vocab.Of(vocab.Neutral))):
		default:
			inOpening = false
			closing = nil
		}
	}
	return append(opening, closing...)
}

func (w Words) trimmed(roles vocab.Set) Words {
	for shorter := w.trimEnd(roles); len(shorter) < len(w); shorter = w.trimEnd(roles) {
		w = shorter
	}
	for w.opensWithRole(roles) {
		w = w[1:]
	}
	return w
}

// opensWithRole is false for "story-2", where the word belongs to the number.
func (w Words) opensWithRole(roles vocab.Set) bool {
	if len(w) < 2 || is(w[0], workWords) && isNumber(w[1]) {
		return false
	}
	return is(w[0], roles) || w[0] == "sprint" && is(w[1], roles)
}

// trimEnd drops one closing role word, or a round's number after one.
func (w Words) trimEnd(roles vocab.Set) Words {
	last := len(w) - 1
	if last > 0 && is(w[last], roles) {
		return w[:last]
	}
	if last < 2 || !isNumber(w[last]) || !is(w[last-1], roles) {
		return w
	}
	// "sprint-3-fix-2" is a round of sprint 3, but "login-fix-2" is work of its own.
	if !is(w[last-1], workWords) || is(w[last-1], replyWords) && w[:last].Numbered() {
		return w[:last]
	}
	return w
}

// Readings lists what a reply's name may be about, the longest first, since
// the work's own name may hold a role word.
func (n Name) Readings() []Words {
	var out []Words
	for _, w := range []Words{n.Words, n.Words.WithoutRounds()} {
		for ; len(w) > 0; w = w[1:] {
			out = append(out, w)
			for rest := w; len(rest.trimEnd(roleWords)) < len(rest); rest = rest.trimEnd(roleWords) {
				out = append(out, rest.trimEnd(roleWords))
			}
			if !w.opensWithRole(roleWords) {
				break
			}
		}
	}
	slices.SortStableFunc(out, func(a, b Words) int { return len(b) - len(a) })
	out = append(out, n.Work)
	// What follows a round only tells its files apart, as in "export-r1-t2".
	for i := 1; i+2 < len(n.Words); i++ {
		if len(n.Words[i:i+2].WithoutRounds()) == 0 && n.Words[i] != "v" {
			out = append(out, n.Words[:i].trimmed(roleWords))
		}
	}
	// The last of two numbers may be the attempt.
	if last := len(n.Work) - 1; last > 0 && isNumber(n.Work[last]) && n.Work[:last].Numbered() {
		if isNumber(n.Words[len(n.Words)-1]) {
			out = append(out, n.Work[:last])
		}
	}
	return append(out, n.Work.Lead())
}

// IsSpareCopy spots "sprint-1-contract-old". It returns the word that says so.
func (n Name) IsSpareCopy() (word string, spare bool) {
	at := slices.IndexFunc(n.Words, func(word string) bool { return is(word, vocab.Of(vocab.Proposal)) })
	rest := slices.DeleteFunc(slices.Clone(n.Words[at+1:]), isNumber)
	if at < 0 || len(rest) != 1 {
		return "", false
	}
	return rest[0], is(rest[0], vocab.Of(vocab.Copy))
}

// IsOrdinary spots a name such as "README" or "evaluator-prompt".
func (n Name) IsOrdinary() bool {
	if len(n.Words) == 0 {
		return false
	}
	ordinary := vocab.Of(vocab.Ordinary)
	last := n.Words[len(n.Words)-1]
	opensPair := len(n.Words) == 2 && is(n.Words[0], ordinary) && !is(last, roleWords)
	return opensPair || is(last, ordinary)
}
