package align

import "slices"

// grouped names the candidates, known by their first and their count, that
// stand in one group.
type grouped struct {
	first, count int
	group        string
}

// noteRepeats records, for each item, all the items that cite the same as it.
func (a *attacher) noteRepeats() {
	same := map[identity][]int{}
	key := func(i int) identity {
		if id := a.items[i].ID; id != "" {
			return identity{id: id}
		}
		return identity{text: a.items[i].Text}
	}
	for i := range a.items {
		same[key(i)] = append(same[key(i)], i)
	}
	a.repeats = map[int][]int{}
	for i := range a.items {
		if all := same[key(i)]; len(all) > 1 {
			a.repeats[i] = all
		}
	}
}

// choose picks the one of several criteria with the same id or text that item
// i means: by its group, else by order if the reply has just as many. It
// returns nothing rather than guess.
func (a *attacher) choose(i int, candidates []int) []int {
	if len(candidates) == 1 {
		return []int{candidates[0]}
	}
	if found := a.inGroup(candidates, Plain(a.items[i].Group)); len(found) == 1 {
		return []int{found[0]}
	}
	if all := a.repeats[i]; len(all) == len(candidates) {
		nth, _ := slices.BinarySearch(all, i)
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
