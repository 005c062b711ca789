package lint

import "slices"

// newQuantities returns the numbers of the new wording that the old one lacks.
func (r *rewording) newQuantities() []quantity {
	olds := quantities(scanCode(wholeText(r.was)))
	return slices.DeleteFunc(quantities(scanCode(r.after.text)), func(q quantity) bool {
		return slices.ContainsFunc(olds, q.sameAmount)
	})
}

// lostNumber finds a number that is gone, or that gave way to an easier one.
func (r *rewording) lostNumber() string {
	before, after := scan(r.promised), scanCode(r.after.text)
	kept, news := quantities(scanCode(r.kept)), r.newQuantities()
	for _, old := range quantities(before) {
		if slices.ContainsFunc(kept, old.sameAmount) {
			continue
		}
		at := slices.IndexFunc(news, func(q quantity) bool { return q.dimension == old.dimension })
		switch {
		case at < 0 && len(news) > 0:
			at = 0
		case at < 0 && old.value > 1:
			return wasRemoved(old.spell(before))
		case at < 0:
			// "One" and "0" have many other spellings.
			continue
		}
		if old.asksMoreThan(news[at]) {
			return became(old.spell(before), news[at].spell(after))
		}
	}
	return ""
}

func (q quantity) sameAmount(other quantity) bool { return q.value == other.value }

// asksMoreThan reports whether the quantity that took this one's place may be easier to meet.
func (q quantity) asksMoreThan(now quantity) bool {
	isStatus := func(q quantity) bool { return q.value >= 200 && q.value < 600 && q.to-q.at == 1 }
	switch {
	case q.sense != exactly:
		return !q.allows(now.value) && (q.dimension == now.dimension || q.sense == now.sense)
	case now.dimension == "xx":
		// A status gave way to its whole class.
		return true
	case q.dimension == "time":
		// A longer wait and a shorter soak are both easier.
		return true
	case q.dimension == "" || isStatus(now):
		// A port, a version or a status is a name, not an amount.
		return false
	}
	return now.value < q.value
}
