package grouping

import (
	"parley/contract"
	"parley/contract/naming"
)

// Same reports whether a proposal rewritten in place is still the same
// contract. It is not when its stated id or number changes, or when its title
// names another subject and under half of its criteria align.
func Same(before, after *contract.Part) bool {
	if before == nil || after == nil {
		return true
	}
	if differ(before.Contract, after.Contract) || differ(before.Number, after.Number) {
		return false
	}
	sameID := before.Contract != "" && after.Contract != ""
	sameNumber := before.Number != "" && after.Number != ""
	stated := sameID || sameNumber
	nextRound := before.Round > 0 && after.Round > before.Round
	if stated || nextRound || !differ(naming.Subject(before.Title).String(), naming.Subject(after.Title).String()) {
		return true
	}
	aligned := 0
	for _, i := range contract.Align(before.Criteria, after.Criteria) {
		if i >= 0 {
			aligned++
		}
	}
	return 2*aligned >= len(after.Criteria)
}

// differ takes a name that is missing, as in a half-written file, for no change.
func differ(a, b string) bool {
	return a != "" && b != "" && naming.Split(a).Key() != naming.Split(b).Key()
}
