package agenttext

import (
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/english"
	"parley/model"
)

// longestSection is how many characters of one section of the terms are told.
const longestSection = 4000

// terms tells all of the terms, or what has changed since those that were told.
func (b *briefing) terms(told contract.Digest) {
	c, from := b.c, 0
	for _, round := range c.Rounds {
		if round.Proposal != nil && round.Proposal.Part.Terms == told {
			from = round.Number
		}
	}
	rest := "`parley show " + name(c) + "`"
	if from == 0 {
		b.list("Criteria", capped(criteria(c.Latest().Rows, len(c.Rounds) > 1), rest))
		b.list("Scope", scope(c))
		b.list("The rest of the terms", capped(sections(c.CompareSections(0, len(c.Rounds))), rest))
		return
	}
	b.skipped = true
	rows := slices.DeleteFunc(slices.Clone(c.Compare(from, len(c.Rounds))), func(row model.Row) bool {
		return row.Change == model.ChangeSame
	})
	changes := slices.DeleteFunc(c.CompareSections(from, len(c.Rounds)), func(s model.SectionChange) bool {
		return s.Change == model.ChangeSame
	})
	b.list("Criteria that changed since you were told the terms", capped(criteria(rows, true), rest))
	b.list("Other changes to the terms", capped(sections(changes), rest))
}

func criteria(rows []model.Row, marked bool) []string {
	var items []string
	for _, row := range rows {
		if row.Criterion == nil {
			continue
		}
		item := cite(row.Criterion.ID, row.Criterion.Text)
		if marked && row.Change != model.ChangeSame {
			item += " [" + string(row.Change) + "]"
		}
		if row.Before != nil && row.Before.Text != row.Criterion.Text {
			item = detail(item, "was", row.Before.Text)
		}
		item = detail(item, "check", row.Criterion.Check)
		if row.Before != nil && row.Before.Check != row.Criterion.Check {
			item = detail(item, "check was", row.Before.Check)
		}
		items = append(items, strings.Join(append([]string{item}, row.Criterion.Details...), "\n"))
	}
	return items
}

func scope(c *model.Contract) []string {
	var items []string
	if len(c.Scope.Owned) > 0 {
		items = append(items, "owned: "+strings.Join(c.Scope.Owned, ", "))
	}
	if len(c.Scope.Forbidden) > 0 {
		items = append(items, "forbidden: "+strings.Join(c.Scope.Forbidden, ", "))
	}
	return items
}

func sections(changes []model.SectionChange) []string {
	var items []string
	for _, s := range changes {
		title, text := s.Heading, s.Text
		if s.Change != model.ChangeSame {
			title += " [" + string(s.Change) + "]"
		}
		if s.Change == model.ChangeReworded {
			text = linesOnlyIn(s.Text, s.Before, "now: ") + linesOnlyIn(s.Before, s.Text, "gone: ")
		}
		if s.Change != model.ChangeSame || strings.TrimSpace(text) != "" {
			items = append(items, title+"\n"+english.Clip(text, longestSection))
		}
	}
	return items
}

// linesOnlyIn returns the lines of a text that another lacks, each behind a label.
func linesOnlyIn(text, other, label string) string {
	known := map[string]bool{"": true}
	for line := range strings.Lines(other) {
		known[strings.TrimSpace(line)] = true
	}
	var b strings.Builder
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); !known[line] {
			b.WriteString(label + line + "\n")
		}
	}
	return b.String()
}
