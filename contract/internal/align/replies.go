package align

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Replies returns, for each of a reply's items, the criteria that it speaks of.
//
// Items that cite ids and nothing else, or repeat a criterion, are placed first.
// Those with words of their own are then matched as one assignment. What is left
// of a review is placed by what its prose names, quotes or is about.
func Replies(criteria, items []Item) [][]int {
	found := make([][]int, len(items))
	if len(criteria) == 0 {
		return found
	}
	var open []int
	for i := range items {
		if i < len(criteria) && repeats(&items[i], &criteria[i]) {
			found[i] = []int{i}
		} else {
			open = append(open, i)
		}
	}
	if len(open) == 0 {
		return found
	}
	r := newReply(criteria, items, found)
	r.forgetIDsInGroups()
	items = r.items
	r.ids.confirmed = len(items) - len(open)
	r.assignRows(slices.DeleteFunc(slices.Clone(open), r.placeOutright))
	for _, i := range open {
		if !r.isResult(&items[i]) {
			r.placePoint(i)
		}
		slices.Sort(found[i])
		found[i] = slices.Compact(found[i])
	}
	return found
}

// repeats is the usual case: the item is a copy of the criterion in its place.
func repeats(item, c *Item) bool {
	sameText := item.Text != "" && item.Text == c.Text
	sameLabel := item.ID == c.ID && (item.ID != "" || item.Group == c.Group)
	return sameText && sameLabel
}

// reply is the matching of a review, grade or handoff with the criteria.
type reply struct {
	criteria, items []Item
	found           [][]int
	hasResults      bool
	roster          *roster
	ids             idRecord
	// The rest is built on first use, since rows that give only ids need none of it.
	// Texts indexes the criteria's own words, and wordings their checks and details too.
	texts, wordings         func() *index
	criteriaWith, itemsWith func() map[string][]int
}

// idRecord is how far the wording of a reply bears out its ids.
type idRecord struct {
	confirmed, refuted int
	// moved holds the criteria that the reply knows by another's id.
	moved map[int]bool
}

func newReply(criteria, items []Item, found [][]int) *reply {
	indexOf := func(text func(*Item) string) func() *index {
		return sync.OnceValue(func() *index {
			texts := make([]string, len(criteria))
			for i := range criteria {
				texts[i] = text(&criteria[i])
			}
			return newIndex(texts)
		})
	}
	return &reply{
		criteria:     criteria,
		items:        items,
		found:        found,
		hasResults:   slices.ContainsFunc(items, givesResult),
		roster:       newRoster(criteria),
		ids:          idRecord{moved: map[int]bool{}},
		texts:        indexOf((*Item).namedText),
		wordings:     indexOf((*Item).wording),
		criteriaWith: sync.OnceValue(func() map[string][]int { return byText(criteria) }),
		itemsWith:    sync.OnceValue(func() map[string][]int { return byText(items) }),
	}
}

// forgetIDsInGroups takes the id from a point on "Feature 3 C7", which is not the seventh criterion.
func (r *reply) forgetIDsInGroups() {
	if !r.roster.unlabelled || r.hasResults {
		return
	}
	r.items = slices.Clone(r.items)
	for i := range r.items {
		item := &r.items[i]
		id, note := lower(item.ID), lower(item.Note)
		if strings.Contains(note, id) && !strings.Contains(withoutIDsInGroups(note), id) {
			item.ID = ""
		}
	}
}

// isResult reports whether an item is a row of a grade or handoff, not a point of
// a review. A wrong match could then pass a criterion that nobody judged, so it
// takes more evidence.
func (r *reply) isResult(item *Item) bool {
	return givesResult(*item) || item.Stance == Unmarked && r.hasResults
}

func byText(list []Item) map[string][]int {
	positions := make(map[string][]int, len(list))
	for i := range list {
		text := Plain(list[i].Text)
		positions[text] = append(positions[text], i)
	}
	return positions
}

// placeOutright places an item whose wording need not be weighed, and reports
// whether it was one.
func (r *reply) placeOutright(i int) bool {
	item := &r.items[i]
	cited := r.cited(item)
	onlyCites := item.ID == "" || item.Text == "" || SameID(item.Text, item.ID)
	if len(cited) > 1 || len(cited) == 1 && onlyCites {
		for _, namesakes := range cited {
			r.found[i] = append(r.found[i], r.choose(i, namesakes)...)
		}
		return true
	}
	if item.Text == "" {
		return true
	}
	copies := r.criteriaWith()[Plain(item.Text)]
	if copies == nil {
		return item.Stance == Requests
	}
	byID := r.choose(i, slices.Concat(cited...))
	if byID != nil && holds(copies, byID[0]) {
		r.found[i] = byID
		r.ids.confirmed++
		return true
	}
	r.found[i] = r.chooseCopy(i, copies)
	if byID != nil && len(copies) == 1 {
		r.ids.refuted++
		r.ids.moved[copies[0]] = true
	}
	return true
}

// cited returns the candidates for each id that the item gives, be it in the
// place of its text.
func (r *reply) cited(item *Item) [][]int {
	// "Step 2" may count the steps of anything, so it names no place in a list without ids.
	isStep := r.isResult(item) && r.roster.unlabelled && strings.HasPrefix(lower(cmp.Or(item.ID, item.Text)), "step")
	switch {
	case isStep || item.Stance == Requests:
		return nil
	case item.ID != "":
		return r.roster.cited(item.ID)
	}
	if namesakes := r.roster.find(parseLabel(item.Text)); namesakes != nil {
		return [][]int{namesakes}
	}
	return r.roster.cited(openingIDs(item.Text))
}

// choose picks the one of several criteria with the same id that item i means:
// by its group, else by its place in a reply that goes through them all. Only
// a review may fall back on the main list.
func (r *reply) choose(i int, candidates []int) []int {
	if len(candidates) <= 1 {
		return slices.Clone(candidates)
	}
	if found := r.roster.inGroup(candidates, r.items[i].Group); len(found) == 1 {
		return []int{found[0]}
	}
	if len(r.items) == len(r.criteria) && holds(candidates, i) {
		return []int{i}
	}
	if !r.isResult(&r.items[i]) && r.roster.inMainList(candidates) {
		return []int{candidates[0]}
	}
	return nil
}

// chooseCopy is choose for criteria with the same text, which also go in order
// if the reply has just as many copies.
func (r *reply) chooseCopy(i int, candidates []int) []int {
	if found := r.choose(i, candidates); found != nil {
		return found
	}
	if copies := r.itemsWith()[Plain(r.items[i].Text)]; len(copies) == len(candidates) {
		nth, _ := slices.BinarySearch(copies, i)
		return []int{candidates[nth]}
	}
	return nil
}

func holds(sorted []int, i int) bool {
	_, ok := slices.BinarySearch(sorted, i)
	return ok
}
