package spec

import (
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/internal/align"
	"parley/contract/internal/outline"
	"parley/contract/internal/vocab"
)

// whole stands in place of a criterion's position for the contract as a whole.
const whole = -1

// weight is what a piece of the terms does with whatever it names.
type weight int

const (
	putsOff weight = iota // it is left for later, or only depended on
	mentions
	promises // it is a criterion
	declares // it is the title, a group's name, or a list of what the contract covers
)

// statement is one line of the terms.
type statement struct {
	text      string
	words     []string
	weight    weight
	criterion int
	// isValue is set on the value of a field such as "covers:".
	isValue bool
}

// statementsOf lists all that a proposal says.
func statementsOf(p *contract.Part) []statement {
	all := statementsIn(p.Title, declares, whole)
	// A title may join the names of several features.
	_, subject := splitName(p.Title, "")
	for _, name := range splitAt(subject, "+,&・、") {
		all = append(all, statementsIn(name, declares, whole)...)
	}
	for i, c := range p.Criteria {
		all = append(all, statementsIn(c.Group, weightUnder(c.Group, declares), i)...)
		for _, text := range append([]string{c.Text}, c.Details...) {
			all = append(all, statementsIn(text, weightUnder(c.Group, promises), i)...)
		}
	}
	for _, list := range p.Rivals {
		for _, c := range list.Criteria {
			all = append(all, statementsIn(c.ID+" "+c.Text, weightUnder(list.Name, mentions), whole)...)
		}
	}
	for _, s := range p.Sections {
		all = append(all, statementsIn(s.Heading, weightUnder(s.Heading, declares), whole)...)
		under := weightUnder(s.Heading, mentions)
		for line := range strings.Lines(s.Text) {
			found := statementsIn(strings.TrimLeft(outline.Plain(line), "-*+| "), under, whole)
			if len(found) > 0 && vocab.Builtin().Is(s.Heading, vocab.Covering) && !strings.Contains(line, ". ") {
				found[0].isValue = true
			}
			all = append(all, found...)
		}
	}
	return all
}

// weightUnder is that of what stands under a heading.
func weightUnder(heading string, otherwise weight) weight {
	switch words := vocab.Builtin(); {
	case words.Has(heading, vocab.Deferral, vocab.NonGoals):
		return putsOff
	case otherwise == mentions && words.Has(heading, vocab.Covering):
		return declares
	}
	return otherwise
}

// statementsIn parts a line into its sentences. A label before them may change their weight.
func statementsIn(line string, w weight, criterion int) []statement {
	const longestLabel = 40
	words, isValue := vocab.Builtin(), false
	label, value, labelled := strings.Cut(strings.Replace(line, "：", ":", 1), ":")
	switch short := labelled && len(label) < longestLabel; {
	case short && words.Has(label, vocab.Deferral):
		w = putsOff
	case short && w != putsOff && words.Is(label, vocab.Covering):
		w = declares
		line = value
		isValue = !strings.Contains(value, ". ")
	}
	var found []statement
	for _, clause := range clauses(line) {
		s := statement{clause, align.Words(clause), w, criterion, isValue}
		if words.Has(clause, vocab.Deferral) {
			s.weight = putsOff
		}
		if strings.TrimSpace(clause) != "" {
			found = append(found, s)
		}
	}
	return found
}

// find returns where a statement has these words side by side, or -1.
func (s statement) find(phrase []string) int {
	for at := 0; at+len(phrase) <= len(s.words); at++ {
		if slices.Equal(s.words[at:at+len(phrase)], phrase) {
			return at
		}
	}
	return -1
}

// share is the part of some words that a set has, from 0 to 1.
func share(words []string, set align.Set) float64 {
	found := 0
	for _, word := range words {
		if set[word] {
			found++
		}
	}
	return float64(found) / float64(max(len(words), 1))
}
