package spec

import (
	"slices"

	"parley/contract/internal/align"
	"parley/contract/naming"
)

// nameSearch finds the sprints whose lines are likest to each item's name.
type nameSearch struct {
	items  []Item
	byWord map[string][]int
	// likeness is the best so far for each item, and steps the sprints that reach it.
	likeness []float64
	steps    [][]string
}

func newNameSearch(items []Item) *nameSearch {
	n := &nameSearch{items, map[string][]int{}, make([]float64, len(items)), make([][]string, len(items))}
	for i := range items {
		if name := items[i].name; len(name) > 0 {
			n.byWord[name[0]] = append(n.byWord[name[0]], i)
		}
	}
	return n
}

// offer tries a sprint's title, and each of its lines with and without the words that lead it.
func (n *nameSearch) offer(s sprint, lines []string) {
	try := func(text string, isTitle bool) {
		words := align.Words(text)
		for _, word := range words {
			for _, i := range n.byWord[word] {
				n.consider(i, s.step, likeness(n.items[i].name, words, isTitle))
			}
		}
	}
	_, subject := splitName(s.title, "")
	try(subject, true)
	for _, line := range lines {
		lead, rest := splitName(naming.WithoutBrackets(line), "")
		try(lead, false)
		try(rest, false)
	}
}

// best returns an item's sprints. A loose likeness that several sprints share says nothing.
func (n *nameSearch) best(item int) []string {
	steps := slices.Compact(n.steps[item])
	if len(steps) > 1 && n.likeness[item] < 1 {
		return nil
	}
	return steps
}

func (n *nameSearch) consider(item int, step string, likeness float64) {
	if likeness > n.likeness[item] {
		n.likeness[item] = likeness
		n.steps[item] = nil
	}
	if likeness > 0 && likeness == n.likeness[item] {
		n.steps[item] = append(n.steps[item], step)
	}
}

// likeness says how nearly some words are a name: 0 if they do not name it, and over 1 if they hold all of it.
func likeness(name, words []string, isTitle bool) float64 {
	common := 0
	for _, word := range name {
		if slices.Contains(words, word) {
			common++
		}
	}
	alike := 2 * float64(common) / float64(len(name)+len(words))
	holds := statement{words: words}.find(name) >= 0
	switch {
	case holds && (isTitle || isDistinctive(name) || alike >= enoughForPlan):
		return 1 + alike
	case alike >= enoughForPlan && common > 1:
		return alike
	}
	return 0
}
