package align

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// roster finds criteria by what a reply calls them.
type roster struct {
	all      []int
	byLabel  map[label][]int
	byNumber map[string][]int
	// byPath holds "2.3" for the third of the second group, where ids restart.
	// It holds "sn.3" too, if that group is "Should not".
	byPath   map[string][]int
	byGroup  map[string][]int
	prefixes map[string]bool
	// groupsByNumber holds the groups with a label such as "Workstream 2".
	groupsByNumber map[string][]numberedGroup
	// main counts the criteria before the ids first restart, if they are the
	// greater part.
	main int
	// unlabelled is set when the criteria have no ids, and are known by their places.
	unlabelled bool
}

type numberedGroup struct {
	word    string
	members []int
}

func newRoster(criteria []Item) *roster {
	r := &roster{
		byLabel:        make(map[label][]int, len(criteria)),
		byNumber:       make(map[string][]int, len(criteria)),
		byPath:         map[string][]int{},
		byGroup:        map[string][]int{},
		prefixes:       map[string]bool{},
		groupsByNumber: map[string][]numberedGroup{},
	}
	restarts := false
	for i := range criteria {
		r.all = append(r.all, i)
		l := parseLabel(criteria[i].ID)
		if l == (label{}) {
			continue
		}
		if !restarts && r.byLabel[l] != nil {
			restarts = true
			if 2*i > len(criteria) {
				r.main = i
			}
		}
		r.add(l, i)
	}
	r.unlabelled = len(r.byLabel) == 0
	if r.unlabelled {
		for i := range criteria {
			r.add(label{number: strconv.Itoa(i + 1)}, i)
		}
	}
	for start, end, nth := 0, 0, 1; start < len(criteria); start = end {
		for end < len(criteria) && criteria[end].Group == criteria[start].Group {
			end++
		}
		r.addGroup(criteria[start].Group, r.all[start:end])
		if restarts {
			r.addPaths(criteria, r.all[start:end], nth)
		}
		nth++
	}
	return r
}

func (r *roster) addGroup(name string, members []int) {
	name = Plain(name)
	r.byGroup[name] = append(r.byGroup[name], members...)
	if match := numberedWord().FindStringSubmatch(name); match != nil {
		word := match[1]
		number := strings.TrimLeft(match[0][len(word):], " -")
		if !digit(rune(number[0])) && !opensWithLabel(name, match[0]) {
			return
		}
		r.groupsByNumber[number] = append(r.groupsByNumber[number], numberedGroup{word, members})
	}
}

// opensWithLabel tells "Part A: uploads" from "Send a file".
func opensWithLabel(name, label string) bool {
	rest, opens := strings.CutPrefix(name, label)
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " "))
	return opens && !wordy(next)
}

// addPaths adds the paths of the members of the nth group.
func (r *roster) addPaths(criteria []Item, members []int, nth int) {
	group := criteria[members[0]].Group
	number, _, _ := strings.Cut(parseLabel(group).number, ".")
	if number == "" {
		number = strconv.Itoa(nth)
	}
	initials := ""
	for word := range strings.FieldsFuncSeq(lower(group), func(r rune) bool { return r < 'a' || r > 'z' }) {
		initials += word[:1]
	}
	for _, i := range members {
		for _, head := range [...]string{number, initials[:min(len(initials), 2)]} {
			path := head + "." + parseLabel(criteria[i].ID).number
			r.byPath[path] = append(r.byPath[path], i)
		}
	}
}

// inGroup returns up to two of the candidates that stand in the named group.
func (r *roster) inGroup(candidates []int, group string) []int {
	if group == "" {
		return nil
	}
	lists := [][]int{candidates, r.byGroup[Plain(group)]}
	slices.SortFunc(lists, func(a, b []int) int { return len(a) - len(b) })
	var found []int
	for _, k := range lists[0] {
		if holds(lists[1], k) {
			found = append(found, k)
		}
		if len(found) == 2 {
			break
		}
	}
	return found
}

// inMainList reports whether the first candidate is in the main list, to which
// a shorter one was added.
func (r *roster) inMainList(candidates []int) bool {
	return candidates[0] < r.main && candidates[1] >= r.main
}

// resembles reports whether an id is of the kind that the criteria have.
func (r *roster) resembles(id string) bool {
	l := parseLabel(id)
	standsForNumber := r.prefixes[""] && l.generic()
	return l.prefix != "" && (r.prefixes[l.prefix] || standsForNumber)
}

func (r *roster) add(l label, i int) {
	r.byLabel[l] = append(r.byLabel[l], i)
	if l.number != "" {
		r.byNumber[l.number] = append(r.byNumber[l.number], i)
		r.prefixes[l.prefix] = true
	}
}

// find returns the criteria that a label could mean.
func (r *roster) find(l label) []int {
	if found := r.byLabel[l]; found != nil {
		return found
	}
	if found := r.byPath[l.prefix+"."+l.number]; len(l.prefix) == 2 && found != nil {
		return found
	}
	byNumberAlone := l.prefix == "" || r.prefixes[""] && l.generic()
	if len(r.prefixes) != 1 || !byNumberAlone {
		return nil
	}
	if found := r.byNumber[l.number]; found != nil {
		return found
	}
	return r.byPath[l.number]
}

// cited returns the candidates for each label in an item's id.
func (r *roster) cited(id string) [][]int {
	if id == "" {
		return nil
	}
	if found := r.byLabel[parseLabel(id)]; found != nil && !strings.ContainsAny(id, ",/&") {
		return [][]int{found}
	}
	var all [][]int
	for _, l := range parseLabels(id) {
		if found := r.find(l); found != nil {
			all = append(all, found)
		}
	}
	if found := r.byLabel[parseLabel(id)]; all == nil && found != nil {
		return [][]int{found}
	}
	return all
}
