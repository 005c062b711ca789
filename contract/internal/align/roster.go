package align

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"parley/contract/internal/part"
)

// roster finds criteria by what a reply calls them.
type roster struct {
	byLabel  map[label][]int
	byNumber map[string][]int
	// byPath holds "2.3" for the third of the second group, where ids restart.
	// It holds "sn.3" too, if that group is "Should not".
	byPath   map[string][]int
	prefixes map[string]bool
	// main counts the criteria before the ids first restart, if they are the
	// greater part.
	main int
	// unlabelled is set when the criteria have no ids, and are known by their places.
	unlabelled bool
}

func newRoster(criteria []part.Criterion) *roster {
	r := &roster{
		byLabel: make(map[label][]int, len(criteria)), byNumber: make(map[string][]int, len(criteria)),
		byPath: map[string][]int{}, prefixes: map[string]bool{},
	}
	labels := make([]label, len(criteria))
	restart := false
	for i := range criteria {
		if l := parseLabel(criteria[i].ID); l != (label{}) {
			labels[i] = l
			if !restart && r.byLabel[l] != nil && 2*i > len(criteria) {
				r.main = i
			}
			restart = restart || r.byLabel[l] != nil
			r.add(l, i)
		}
	}
	if r.unlabelled = len(r.byLabel) == 0; r.unlabelled {
		for i := range criteria {
			r.add(label{number: strconv.Itoa(i + 1)}, i)
		}
	}
	if restart {
		r.addPaths(criteria, labels)
	}
	return r
}

func (r *roster) addPaths(criteria []part.Criterion, labels []label) {
	groups, head, initials := 0, "", ""
	for i := range criteria {
		if i == 0 || criteria[i].Group != criteria[i-1].Group {
			groups++
			head, _, _ = strings.Cut(parseLabel(criteria[i].Group).number, ".")
			if head == "" {
				head = strconv.Itoa(groups)
			}
			initials = ""
			for word := range strings.FieldsFuncSeq(lower(criteria[i].Group), func(r rune) bool { return r < 'a' || r > 'z' }) {
				initials += word[:1]
			}
		}
		for _, path := range [...]string{head + "." + labels[i].number, initials[:min(len(initials), 2)] + "." + labels[i].number} {
			r.byPath[path] = append(r.byPath[path], i)
		}
	}
}

// inMainList reports whether the first candidate is in the main list, to which
// a shorter one was added.
func (r *roster) inMainList(candidates []int) bool {
	return candidates[0] < r.main && candidates[1] >= r.main
}

// resembles reports whether an id is of the kind that the criteria have.
func (r *roster) resembles(id string) bool {
	l := parseLabel(id)
	return l.prefix != "" && (r.prefixes[l.prefix] || r.prefixes[""] && l.generic())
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
	if len(r.prefixes) != 1 || l.prefix != "" && (!r.prefixes[""] || !l.generic()) {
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

var mention = sync.OnceValue(func() *regexp.Regexp {
	const (
		id   = `\b[a-z]{1,8}(?:-[a-z]{1,8})?[-_]?\d+(?:[.-]\d+)*[a-z]?\b`
		more = `(?:\s*(?:, and|[,/&–~、]|and|to|through)\s*#?\d+(?:[.-]\d+)?\b)*`
	)
	return regexp.MustCompile(`(?:\bcriteri(?:on|a|o)|\b[as]c|标准|基準|기준)\s*#?\d+(?:[.-]\d+)?\b` + more +
		`|` + id + `(?:\s*(?:[-–~]|\.\.|to|through)\s*` + id + `)?(?:/\d+\b)*`)
})

// named returns the criteria that prose names beyond doubt.
func (r *roster) named(prose string) []int {
	if !strings.ContainsAny(prose, "0123456789０１２３４５６７８９") {
		return nil
	}
	var named []int
	for _, id := range mention().FindAllString(lower(prose), maxRange) {
		if strings.HasPrefix(id, "criteria") {
			id = strings.ReplaceAll(id, "-", "–")
		}
		found := r.cited(id)
		if found == nil {
			found = r.cited(strings.ReplaceAll(id, " to ", ","))
		}
		for _, candidates := range found {
			if len(candidates) == 1 || r.inMainList(candidates) {
				named = append(named, candidates[0])
			}
		}
	}
	return named
}
