package model

import (
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/spec"
)

// Progress is how far an item of the spec has got.
type Progress string

// The stages, in order.
const (
	Uncovered Progress = "uncovered"
	Proposed  Progress = "proposed"
	Approved  Progress = "approved"
	Passed    Progress = "passed"
	Accepted  Progress = "accepted"
)

// Stages lists them, the earliest first.
var Stages = []Progress{Uncovered, Proposed, Approved, Passed, Accepted}

func (p Progress) rank() int { return slices.Index(Stages, p) }

// Delivered reports whether the item is built and has passed.
func (p Progress) Delivered() bool { return p == Passed || p == Accepted }

// Coverage is a spec, with the contracts that serve each of its items.
type Coverage struct {
	File SpecFile
	// Lists are the headings under which the person could say that the features stand.
	Lists []string
	Items []ItemCoverage
	// Extras are the criteria that the spec never asked for.
	Extras []ContractExtra
}

// ItemCoverage is one item.
type ItemCoverage struct {
	*spec.Item
	Status Progress
	// Links of a non-goal are the criteria that seem to build it.
	Links []ContractLink
	// LeftOutBy names the sprints that it was planned for, and whose terms do not have it.
	LeftOutBy []string
}

// ContractLink is a link, with the contract that it leads to.
type ContractLink struct {
	Contract *Summary
	Link
}

// Place names the contract and the criterion.
func (l ContractLink) Place() string { return strings.TrimSpace(l.Contract.ID + " " + l.Criterion) }

// ContractExtra is an Extra, with its contract.
type ContractExtra struct {
	Contract *Summary
	Extra
}

// Link leads to the criterion. It covers nothing.
func (x ContractExtra) Link() ContractLink {
	return ContractLink{x.Contract, Link{Item: x.NonGoal, Criterion: x.Criterion, Thread: x.Thread, By: spec.ByWording}}
}

// Cover sets a snapshot's contracts against a spec, which is nil if the file cannot be read.
func Cover(file SpecFile, read *spec.Spec, snap *Snapshot) *Coverage {
	coverage := &Coverage{File: file}
	if read == nil {
		return coverage
	}
	links, leftOutBy := map[string][]ContractLink{}, map[string][]string{}
	for i := range snap.Contracts {
		s := &snap.Contracts[i]
		if s.SpecFile.Path != file.Path || s.State == StateDropped {
			continue
		}
		for _, link := range s.Links {
			links[link.Item] = append(links[link.Item], ContractLink{s, link})
		}
		for _, key := range s.LeftOut {
			leftOutBy[key] = append(leftOutBy[key], s.Step)
		}
		for _, extra := range s.Extras {
			if extra.NonGoal == "" {
				coverage.Extras = append(coverage.Extras, ContractExtra{s, extra})
			} else {
				links[extra.NonGoal] = append(links[extra.NonGoal], ContractExtra{s, extra}.Link())
			}
		}
	}
	coverage.Lists = read.Lists
	for i := range read.Items {
		key := read.Items[i].Key()
		item := ItemCoverage{Item: &read.Items[i], Links: links[key], LeftOutBy: leftOutBy[key]}
		item.Status = item.progress()
		if item.Status != Uncovered {
			item.Links = slices.DeleteFunc(item.Links, func(link ContractLink) bool { return !link.Counts() })
		}
		coverage.Items = append(coverage.Items, item)
	}
	return coverage
}

// progress is that of the contract which has got furthest. Where the plan
// shares an item among sprints, it is that of the one which is furthest behind.
func (i *ItemCoverage) progress() Progress {
	furthest, behind := Uncovered, Accepted
	for _, s := range i.Contracts() {
		progress := s.ProgressOf(i.Key())
		if progress.rank() > furthest.rank() {
			furthest = progress
		}
		if slices.Contains(i.Planned, s.Step) && progress.rank() < behind.rank() {
			behind = progress
		}
	}
	return Stages[min(furthest.rank(), behind.rank())]
}

// Contracts lists those that cover the item.
func (i *ItemCoverage) Contracts() []*Summary {
	var contracts []*Summary
	for _, link := range i.Links {
		if link.Counts() {
			contracts = append(contracts, link.Contract)
		}
	}
	return slices.Compact(contracts)
}

// ProgressOf says how far this contract has taken an item that it covers.
func (s *Summary) ProgressOf(item string) Progress {
	failed, allPass := false, true
	for _, link := range s.Links {
		if link.Item == item && link.Counts() {
			failed = failed || isFailure(link.Mark)
			allPass = allPass && link.Mark == contract.MarkPass
		}
	}
	// A PASS that skips some criteria still speaks for those that it judged.
	passed := s.State == StatePassed || s.State == StateDelivered && s.GradeVerdict == GradePass && allPass
	switch {
	case s.State == StateAccepted && !failed:
		return Accepted
	case passed:
		return Passed
	case s.Approval == ApprovalCurrent:
		return Approved
	}
	return Proposed
}

// Of lists the items of one kind.
func (c *Coverage) Of(kind spec.Kind) []ItemCoverage {
	return slices.DeleteFunc(slices.Clone(c.Items), func(item ItemCoverage) bool { return item.Kind != kind })
}

// At lists the requirements that have got to one of these stages.
func (c *Coverage) At(stages ...Progress) []ItemCoverage {
	return slices.DeleteFunc(c.Of(spec.Requirement), func(item ItemCoverage) bool {
		return !slices.Contains(stages, item.Status)
	})
}

// MainSpec is the workspace's own, or else the most used. Its path is empty if there is none.
func (s *Snapshot) MainSpec() SpecFile {
	if len(s.Specs) == 0 {
		return SpecFile{}
	}
	return s.Specs[0]
}

// Changed reports whether the item was reworded after the person approved terms that cover it.
func (i *ItemCoverage) Changed() bool {
	return slices.ContainsFunc(i.Links, func(link ContractLink) bool { return link.Changed })
}
