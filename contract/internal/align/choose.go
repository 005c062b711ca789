package align

import "slices"

// grouped names the candidates, known by their first and their count, that
// stand in one group.
type grouped struct {
	first, count int
	group        string
}

// choose picks the one of several criteria with the same id that item i means:
// by its group, else by its place in a reply that goes through them all. Only
// a remark may fall back on the main list; a grade gets nothing.
func (a *attacher) choose(i int, candidates []int) []int {
	if len(candidates) == 1 {
		return []int{candidates[0]}
	}
	if found := a.inGroup(candidates, Plain(a.items[i].Group)); len(found) == 1 {
		return []int{found[0]}
	}
	if len(a.items) == len(a.criteria) && holds(candidates, i) {
		return []int{i}
	}
	if !graded(a.items[i].Mark) && a.roster.inMainList(candidates) {
		return []int{candidates[0]}
	}
	return nil
}

// chooseCopy is choose for criteria with the same text, which also go in order
// if the reply has just as many copies.
func (a *attacher) chooseCopy(i int, candidates []int) []int {
	if found := a.choose(i, candidates); found != nil {
		return found
	}
	if a.repeats == nil {
		a.repeats = map[string][]int{}
		for k := range a.items {
			a.repeats[a.items[k].Text] = append(a.repeats[a.items[k].Text], k)
		}
	}
	if copies := a.repeats[a.items[i].Text]; len(copies) == len(candidates) {
		nth, _ := slices.BinarySearch(copies, i)
		return []int{candidates[nth]}
	}
	return nil
}

func (a *attacher) inGroup(candidates []int, group string) []int {
	if group == "" {
		return nil
	}
	if a.groups == nil {
		a.groups = map[grouped][]int{}
	}
	key := grouped{first: candidates[0], count: len(candidates)}
	if _, sorted := a.groups[key]; !sorted {
		a.groups[key] = nil
		for _, k := range candidates {
			key.group = Plain(a.criteria[k].Group)
			a.groups[key] = append(a.groups[key], k)
		}
	}
	key.group = group
	return a.groups[key]
}
