package model

import (
	"regexp"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/english"
)

// Addendum is something that the generator wrote beside the terms, without restating them.
type Addendum struct {
	Source
	// Unsigned is set when it came after the standing approval.
	Unsigned bool
	// InTalk is set when it also stands in a conversation.
	InTalk bool
}

// Prose returns all that a part says, but for its title: its items, then its sections.
func Prose(p *contract.Part) string {
	var lines []string
	for _, item := range p.Criteria {
		lines = append(lines, strings.Join(strings.Fields(item.ID+" "+item.Text+" "+item.Note), " "))
		lines = append(lines, item.Details...)
	}
	for _, s := range p.Sections {
		lines = append(lines, strings.TrimSpace(s.Text))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// Excerpt quotes the start of the addendum, in a line.
func (r Addendum) Excerpt() string { return excerpt(r.Part) }

func excerpt(p *contract.Part) string {
	const longest = 160
	return quoted(english.Clip(strings.Join(strings.Fields(Prose(p)), " "), longest))
}

// mayNarrowTerms reports whether an addendum may let the generator off part of the
// terms. Parley cannot tell what it means, so naming a criterion is doubt enough.
func mayNarrowTerms(addendum *contract.Part, criteria []contract.Criterion) bool {
	text := Prose(addendum)
	return narrowingWords.MatchString(text) || len(namedCriteria(text, criteria)) > 0
}

// narrowingWords finds the words by which a text takes something out of the terms.
var narrowingWords = regexp.MustCompile(`(?i)\b(` +
	`(drop|skip|defer|postpon|waiv|descop|de-scop|omit|exclud|withdraw|supersed|abandon|cancel|remov|relax|punt)\w*|` +
	`cut|n/a|optional|except|unless|instead|no longer|out of scope|follow-up|best.effort|` +
	`(won|can|don|isn|aren)['’]t|cannot|(will|shall|do|does|is|are|am) not|` +
	`not (be|going|needed|required|applicable|in this|part of)|(leave|leaving|left) \w* ?out|` +
	`(next|later|future|another) (sprint|release|iteration|phase))\b`)

// namedCriteria returns the positions of the criteria that a text cites by id or by their words.
func namedCriteria(text string, criteria []contract.Criterion) []int {
	words := strings.Fields(text)
	for i := range words {
		words[i] = letters(words[i])
	}
	all := strings.Join(words, "")
	var named []int
	for i := range criteria {
		id := letters(criteria[i].ID)
		cited := slices.Contains(words, id)
		if strings.Trim(id, "0123456789") == "" {
			cited = id != "" && strings.Contains(all, "criterion"+id) // A bare number may be any number.
		}
		if cited || strings.Contains(all, letters(criteria[i].Text)) {
			named = append(named, i)
		}
	}
	return named
}
