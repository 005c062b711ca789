package model

import (
	"slices"
	"strings"

	"parley/contract"
)

// SectionChange is one of a round's other terms, against an earlier wording.
type SectionChange struct {
	contract.Section
	Change Change
	Before string
}

// CompareSections is Compare for the terms that are not criteria, rival lists
// included. A title or group names that changed come first.
func (c *Contract) CompareSections(from, to int) []SectionChange {
	return compareSections(c.round(from), c.round(to))
}

func compareSections(before, now *round) []SectionChange {
	if now == nil || now.proposal == nil {
		return nil
	}
	var changes []SectionChange
	for _, s := range otherTerms(now.proposal.Part) {
		changes = append(changes, SectionChange{Section: s, Change: ChangeSame})
	}
	if before == nil || before.proposal == nil {
		return changes
	}
	old := otherTerms(before.proposal.Part)
	taken := make([]bool, len(old))
	for i := range changes {
		changes[i].Change = ChangeAdded
	}
	// First pair what is unchanged, then what only shares a heading.
	pair := func(key func(contract.Section) string, change Change) {
		free := map[string][]int{}
		for j, s := range old {
			if !taken[j] {
				free[key(s)] = append(free[key(s)], j)
			}
		}
		for i := range changes {
			if k := key(changes[i].Section); changes[i].Change == ChangeAdded && len(free[k]) > 0 {
				j := free[k][0]
				free[k] = free[k][1:]
				taken[j] = true
				changes[i].Change = change
				if change == ChangeReworded {
					changes[i].Before = old[j].Text
				}
			}
		}
	}
	pair(func(s contract.Section) string { return s.Heading + "\n" + plainText(s.Text) }, ChangeSame)
	pair(func(s contract.Section) string { return s.Heading }, ChangeReworded)
	for j, s := range old {
		if !taken[j] {
			changes = append(changes, SectionChange{Section: s, Change: ChangeRemoved})
		}
	}
	return append(labelChanges(before.proposal.Part, now.proposal.Part), changes...)
}

// plainText leaves out spacing and ticks, as the terms do.
func plainText(text string) string {
	for _, tick := range []string{"[x]", "[X]"} {
		text = strings.ReplaceAll(text, tick, "[ ]")
	}
	return strings.Join(strings.Fields(text), " ")
}

// labelChanges covers the terms that no row or section holds.
func labelChanges(before, now *contract.Part) []SectionChange {
	var changes []SectionChange
	for _, label := range []struct{ heading, before, now string }{
		{"Title", before.Title, now.Title},
		{"Heading of the criteria", before.List, now.List},
		{"Groups", groupNames(before), groupNames(now)},
	} {
		if label.before != label.now {
			section := contract.Section{Heading: label.heading, Text: label.now, Line: now.Line}
			changes = append(changes, SectionChange{Section: section, Change: ChangeReworded, Before: label.before})
		}
	}
	return changes
}

func groupNames(p *contract.Part) string {
	var names []string
	for i := range p.Criteria {
		if group := p.Criteria[i].Group; group != "" {
			names = append(names, group)
		}
	}
	return strings.Join(slices.Compact(names), ", ")
}

// otherTerms lists a proposal's sections and rival lists in the file's order.
func otherTerms(p *contract.Part) []contract.Section {
	sections := slices.Clone(p.Sections)
	for _, rival := range p.Rivals {
		if len(rival.Criteria) == 0 {
			continue
		}
		var lines []string
		group := ""
		for _, c := range rival.Criteria {
			if c.Group != group && c.Group != "" {
				lines = append(lines, c.Group)
			}
			group = c.Group
			lines = append(lines, "- "+strings.TrimSpace(c.ID+" "+c.Text))
			for _, detail := range append([]string{c.Check, c.Note}, c.Details...) {
				if detail != "" {
					lines = append(lines, "  - "+detail)
				}
			}
		}
		text := strings.Join(lines, "\n")
		sections = append(sections, contract.Section{Heading: rival.Name, Text: text, Line: rival.Criteria[0].Line})
	}
	slices.SortStableFunc(sections, func(a, b contract.Section) int { return a.Line - b.Line })
	return sections
}
