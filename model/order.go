package model

import (
	"maps"
	"slices"
)

// isChain reports whether each event follows just the one before it, as in
// every journal that was never merged.
func isChain(events []Event) bool {
	var previous []EventID
	for _, e := range events {
		if !slices.Equal(e.After, previous) {
			return false
		}
		previous = append(previous[:0], e.ID)
	}
	return true
}

// heads returns the events that nothing follows yet, sorted.
func heads(events []Event) []EventID {
	if len(events) > 0 && isChain(events) {
		return []EventID{events[len(events)-1].ID}
	}
	followed := map[EventID]bool{}
	for _, e := range events {
		for _, id := range e.After {
			followed[id] = true
		}
	}
	var ids []EventID
	for _, e := range events {
		if !followed[e.ID] {
			ids = append(ids, e.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

// inOrder puts each event after those it links to. A branch stays in one piece,
// and the result depends neither on clocks nor on how git laid out the lines.
func inOrder(events []Event) []Event {
	if isChain(events) {
		return events
	}
	waiting := make(map[EventID]*Event, len(events))
	for i := range events {
		waiting[events[i].ID] = &events[i]
	}
	ordered := make([]Event, 0, len(events))
	var place func(EventID)
	place = func(id EventID) {
		e := waiting[id]
		if e == nil {
			return
		}
		delete(waiting, id)
		for _, earlier := range e.After {
			place(earlier)
		}
		ordered = append(ordered, *e)
	}
	last := heads(events)
	// A lost line splits a chain in two. The half that starts the journal goes first.
	slices.SortStableFunc(last, func(a, b EventID) int { return orphanRank(waiting, a) - orphanRank(waiting, b) })
	for _, id := range last {
		place(id)
	}
	return ordered
}

// orphanRank is 1 when following first links from an event ends at a missing one.
func orphanRank(byID map[EventID]*Event, id EventID) int {
	for range len(byID) {
		e := byID[id]
		if e == nil {
			return 1
		}
		if len(e.After) == 0 {
			return 0
		}
		id = e.After[0]
	}
	return 1
}

// related returns the events that come before or after events[at] by their
// links. All others are concurrent with it.
func related(events []Event, at int) map[EventID]bool {
	before := map[EventID]bool{events[at].ID: true}
	for _, e := range slices.Backward(events[:at+1]) {
		if before[e.ID] {
			for _, id := range e.After {
				before[id] = true
			}
		}
	}
	after := map[EventID]bool{events[at].ID: true}
	for _, e := range events[at+1:] {
		if slices.ContainsFunc(e.After, func(id EventID) bool { return after[id] }) {
			after[e.ID] = true
		}
	}
	maps.Copy(before, after)
	return before
}
