package model

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract/spec"
)

// Tally counts the requirements in words, as in "3 of 8 delivered, 2 under way, 3 uncovered".
func (c *Coverage) Tally() string {
	return fmt.Sprintf("%d of %d delivered, %d under way, %d uncovered", len(c.At(Passed, Accepted)),
		len(c.Of(spec.Requirement)), len(c.At(Proposed, Approved)), len(c.At(Uncovered)))
}

// Fact is a few words on where an item stands.
type Fact struct {
	Text  string
	Warns bool
}

// Facts says what covers a requirement, what should, and what may.
func (i *ItemCoverage) Facts() []Fact {
	var facts []Fact
	add := func(lead, places string, warns bool) {
		if places != "" {
			facts = append(facts, Fact{lead + places, warns})
		}
	}
	awaited := slices.DeleteFunc(slices.Clone(i.Planned), func(id string) bool {
		covers := func(s *Summary) bool { return s.Step == id }
		return slices.Contains(i.LeftOutBy, id) || slices.ContainsFunc(i.Contracts(), covers)
	})
	add("", i.name(true), false)
	add("left out by ", strings.Join(i.LeftOutBy, ", "), i.Status == Uncovered)
	add("planned for ", strings.Join(awaited, ", "), false)
	add("perhaps ", i.Suggestions(), false)
	if i.Changed() {
		facts = append(facts, Fact{"reworded since the approval", true})
	}
	return facts
}

// Suggestions names the links that do not count, as in "sprint-1 C1 C2, sprint-2".
func (i *ItemCoverage) Suggestions() string { return i.name(false) }

func (i *ItemCoverage) name(counting bool) string {
	const mostContracts, mostCriteria = 3, 3
	var places []string
	var last *Summary
	criteria := 0
	for _, link := range i.Links {
		if link.Counts() != counting {
			continue
		}
		if link.Contract != last && len(places) == mostContracts {
			places = append(places, "…")
			break
		}
		if link.Contract != last {
			places = append(places, link.Contract.ID)
			last = link.Contract
			criteria = 0
		}
		if criteria++; link.Criterion != "" && criteria <= mostCriteria {
			places[len(places)-1] += " " + link.Criterion
		} else if criteria == mostCriteria+1 {
			places[len(places)-1] += " …"
		}
	}
	return strings.Join(places, ", ")
}

// What the TUI and the commands say in place of a list of items.
const (
	NoSpec = "There is no spec. Parley looks for a file such as spec.md, prd.md or features.json beside the " +
		"contracts, above them, and in docs/ or specs/. To name another, put `spec: PATH` in .parley/config.yaml, " +
		"or in a proposal's front matter."
	NoFeatures = "No features were found in it. `spec_list: HEADING` in .parley/config.yaml says where they stand."
)
