package edit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// splitID parts "FN-03" into "FN-" and "03". A closing letter, as in "3b", is dropped.
func splitID(id string) (family, digits string) {
	if n := len(id); n > 1 && isDigit(id[n-2]) && unicode.IsLower(rune(id[n-1])) {
		id = id[:n-1]
	}
	family = strings.TrimRight(id, "0123456789")
	return family, id[len(family):]
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

// nextID is the id for a criterion that follows the target: past every id of
// its family that is in use, is taken, or is still mentioned in the file.
func (j *job) nextID() string {
	if j.ID != "" {
		return j.ID
	}
	family, digits := splitID(j.target.ID)
	if digits == "" {
		return j.nextName()
	}
	// Where every group counts from 1, only the target's own group matters.
	restarts, seen := false, map[string]bool{}
	for _, c := range j.file.Items {
		restarts = restarts || seen[c.ID]
		seen[c.ID] = true
	}
	used := slices.Clone(j.Taken)
	for _, c := range j.file.Items {
		if !restarts || c.Group == j.target.Group {
			used = append(used, c.ID)
		}
	}
	if !restarts && !j.file.Shared && strings.ContainsFunc(family, unicode.IsLetter) {
		used = append(used, strings.FieldsFunc(j.file.Text, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(family, r)
		})...)
	}
	last, _ := strconv.Atoi(digits)
	for _, id := range used {
		if f, d := splitID(id); f == family && len(d) <= len(digits)+1 {
			n, _ := strconv.Atoi(d)
			last = max(last, n)
		}
	}
	return fmt.Sprintf("%s%0*d", family, len(digits), last+1)
}

// nextName continues ids that are letters, or makes a name like the target's
// from the new wording.
func (j *job) nextName() string {
	id := j.target.ID
	free := func(name string) bool {
		for _, c := range j.file.Items {
			if c.ID == name {
				return false
			}
		}
		return !slices.Contains(j.Taken, name)
	}
	if n := len(id); n == 0 {
		return ""
	} else if n == 1 || id[n-2] == '-' {
		for letter := id[n-1] + 1; letter < 0x80 && unicode.IsLetter(rune(letter)); letter++ {
			if name := id[:n-1] + string(rune(letter)); free(name) {
				return name
			}
		}
	}
	joint := "_"
	if i := strings.IndexAny(id, "-_ "); i >= 0 {
		joint = id[i : i+1]
	}
	between := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(strings.ToLower(j.Text), between)
	stem := strings.Join(words[:min(len(words), 4)], joint)
	name := stem
	for n := 2; name == "" || !free(name); n++ {
		name = stem + joint + strconv.Itoa(n)
	}
	return name
}
