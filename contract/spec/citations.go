package spec

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/align"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// These find what the terms cite, mention and put off.

func (m *matcher) gather() {
	for i := range m.criteria {
		m.criteria[i] = align.Set{}
	}
	for _, s := range m.statements {
		cited := m.cited
		if s.isValue {
			cited = m.listed
		}
		for _, item := range cited(s.text) {
			m.note(item, s)
		}
		for _, word := range s.words {
			m.said[word] = m.said[word] || s.weight > putsOff
			m.promised[word] = m.promised[word] || s.weight > mentions
			if s.criterion != whole && s.weight > putsOff {
				m.criteria[s.criterion][word] = true
			}
		}
	}
	for i, c := range m.proposal.Criteria {
		// A contract may number its own criteria as the spec numbers its features.
		for _, item := range m.cited(c.ID) {
			if share(m.Items[item].name, m.criteria[i]) >= tooLittle {
				m.note(item, statement{weight: promises, criterion: i})
			}
		}
	}
}

func (m *matcher) note(item int, s statement) {
	switch {
	case s.weight == putsOff:
		m.leftOut[item] = true
	case s.weight == mentions, m.isSibling(item):
		m.mentioned[item] = true
	case !slices.Contains(m.cites[item], s.criterion):
		m.cites[item] = append(m.cites[item], s.criterion)
	}
}

// isSibling reports whether the contract is one item, and this is another of the same series.
// A story names the others to say where it stands, and builds none of them.
func (m *matcher) isSibling(item int) bool {
	series := func(id string) string { return strings.TrimRight(id, "0123456789.") }
	id := normalID(m.Items[item].ID)
	return m.itself != "" && id != m.itself && series(id) == series(m.itself)
}

// noteName finds an item's name in the terms. It is a citation where it heads a
// part of them, or the plan expects it.
func (m *matcher) noteName(i int, planned bool) {
	item := &m.Items[i]
	if len(item.name) == 0 {
		return
	}
	// A name may be a common term. The terms must then say some of what the spec does of it.
	const longDescription = 15
	borneOut := len(item.words) < longDescription || m.describes(item)
	believed := planned || len(item.Planned) == 0 && borneOut
	for _, s := range m.statements {
		if s.find(item.name) < 0 {
			continue
		}
		l := readLabel(vocab.Builtin(), s.text)
		lead, _ := splitName(l.rest, "")
		heads := slices.Equal(align.Words(naming.WithoutBrackets(lead)), item.name)
		stands := isDistinctive(item.name) && (planned || s.weight == declares)
		switch {
		case s.weight == putsOff:
			m.leftOut[i] = m.leftOut[i] || len(s.words) <= 2*len(item.name)+2
		case s.weight == mentions, rulesOut(s.text) && !heads:
		case believed && (heads || stands), heads && (s.isValue || l.sure):
			m.note(i, s)
		case heads || stands:
			m.mentioned[i] = true
		}
	}
}

// isDistinctive reports whether a name is too long to turn up by chance.
// Text without spaces has a word for each character.
func isDistinctive(name []string) bool {
	first, _ := utf8.DecodeRuneInString(name[0])
	return len(name) >= 4 || len(name) >= 2 && !vocab.Unspaced(first) && !unicode.Is(unicode.Hangul, first)
}
