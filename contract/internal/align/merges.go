package align

import (
	"slices"
)

// MergesAndSplits pairs the criteria that a one-to-one matching leaves over.
// It is documented in package contract.
func MergesAndSplits(before, after []Item, origin []int) (into, from []int) {
	successor := slices.Repeat([]int{-1}, len(before))
	for i, was := range origin {
		if was >= 0 {
			successor[was] = i
		}
	}
	return hosts(before, after, successor, origin), hosts(after, before, origin, successor)
}

// hosts returns, for each guest that has no partner, the criterion of the other
// list that holds its words beside those of its own partner, or -1.
func hosts(guests, others []Item, guestPartner, otherPartner []int) []int {
	found := slices.Repeat([]int{-1}, len(guests))
	if !slices.Contains(guestPartner, -1) {
		return found
	}
	texts := make([]string, len(others))
	for k, partner := range otherPartner {
		if partner >= 0 && others[k].wording() != guests[partner].wording() {
			texts[k] = others[k].wording()
		}
	}
	x := newIndex(texts)
	for i := range guests {
		if guestPartner[i] >= 0 {
			continue
		}
		b, best := x.bag(guests[i].Text), 0.0
		for _, k := range x.near(b, i) {
			if x.overlap(b, k).ofText < alike {
				continue
			}
			// What the host shares with its own partner says nothing of the guest.
			own := WordSet(guests[i].Text).Without(WordSet(guests[otherPartner[k]].wording()))
			held := own.Common(WordSet(texts[k]))
			if share := float64(held) / float64(len(own)); share >= alike && share > best {
				best = share
				found[i] = k
			}
		}
	}
	return found
}
