package structured

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

// unit is one of several contracts in a file.
type unit struct {
	record
	// noun is what the list calls it, such as "task", and place its position there.
	noun  string
	place int
}

// units finds the items of lists such as "tasks" and "sprints" that qualify,
// however deep those lists nest.
func (r *reader) units(rec record, qualifies func(record) bool) []unit {
	var out []unit
	for _, f := range rec.fields {
		k := r.key(f)
		if !k.is(unitList) && !k.has("tasks", "stories", "sprints") {
			continue
		}
		for i, n := range f.Children {
			if n.Kind != tree.Map {
				continue
			}
			item := r.newRecord(n)
			inner := r.units(item, qualifies)
			if own := singular(k.words); qualifies(item) && (len(inner) == 0 || own == "sprint") {
				inner = []unit{{item, own, i + 1}}
			}
			out = append(out, inner...)
		}
	}
	return out
}

func singular(list string) string {
	switch last := list[strings.LastIndexByte(list, ' ')+1:]; last {
	case "stories":
		return "story"
	case "", "breakdown", "backlog":
		return "task"
	case "list":
		return "feature"
	default:
		return strings.TrimSuffix(last, "s")
	}
}

var titleNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:task|sprint|story|phase|feature)[ #-]*(\d+(?:\.\d+)*)`)
})

// label names a unit by its id, else by its position.
func (r *reader) label(u unit) string {
	id, noun := u.node.Key, u.noun
	if f := r.named(u.fields, "id", noun+" id", noun+" number", noun, "number", "sprint number", "sprint", "task id", "story id", "key"); isLabel(f) {
		if id = f.Value; r.key(f).is(sprintNumber) {
			noun = "sprint"
		}
	} else if f := r.scalar(u.fields, title); f != nil && id == "" {
		if m := titleNumber().FindStringSubmatch(f.Value); m != nil {
			id = m[1]
		}
	}
	return unitName(noun, cmp.Or(id, strconv.Itoa(u.place)))
}

// unitName spells 3, "03" and "Task_3" all as "task-3".
func unitName(noun, id string) string {
	words := strings.FieldsFunc(strings.ToLower(id), func(r rune) bool { return strings.ContainsRune(" -_#", r) })
	if len(words) == 1 {
		words = strings.Fields(strings.Replace(words[0], noun, noun+" ", 1))
	}
	for i, word := range words {
		if n, err := strconv.Atoi(word); err == nil {
			words[i] = strconv.Itoa(n)
		}
	}
	if len(words) == 0 || words[0][0] >= '0' && words[0][0] <= '9' {
		words = slices.Insert(words, 0, noun)
	}
	return strings.Join(words, "-")
}

// labels names each unit, no two alike.
func (r *reader) labels(units []unit) []string {
	names, count := make([]string, len(units)), map[string]int{}
	for i, u := range units {
		names[i] = r.label(u)
		if count[names[i]]++; count[names[i]] > 1 {
			if count[names[i]] == 2 {
				r.warn(u.node.Entry, "more than one %s is numbered %s", u.noun, names[i])
			}
			names[i] += "-" + strconv.Itoa(count[names[i]])
		}
	}
	return names
}

// isOneContract reports whether the features or stories in a record are only
// groups of its criteria.
func (r *reader) isOneContract(rec record, units []unit) bool {
	if slices.ContainsFunc(units, func(u unit) bool { return u.noun == "sprint" || u.noun == "contract" || r.isTask(u.record) }) {
		return false
	}
	return rec.node.Kind == tree.Map && r.scalar(rec.fields, sprintNumber|contractID) != nil || r.name.says(vocab.Proposal) ||
		!slices.ContainsFunc(units, func(u unit) bool { return u.noun != "requirement" })
}
