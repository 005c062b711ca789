package workspace

import (
	"cmp"
	"path"
	"strconv"
	"strings"
	"unicode"

	"parley/model"
)

// newKey makes a key from the contract's id and folder, and nothing that two
// processes or branches would see differently. Where that key is another
// contract's, as with a reused file, the title is taken in as well.
func (m *matcher) newKey(c *candidate) model.Key {
	first := c.members[0]
	seed := path.Dir(first.Path) + "\n" + c.id
	for n := 0; ; n++ {
		key := model.Key(slug(c.id) + "-" + fingerprint(seed, 4))
		if m.free(key) && (m.journals.records[key] == nil || m.revives(key, c)) {
			return key
		}
		stated := m.versions.statedBy(first)
		seed += "\n" + m.file(first).Heads[0].Title + stated.Contract + stated.Number + strconv.Itoa(n)
	}
}

// revives reports whether a candidate is an old contract come back, as on a checkout.
func (m *matcher) revives(key model.Key, c *candidate) bool {
	j := m.indexOf(key)
	switch {
	case j.archived() || m.reused[key] != "":
		return false
	case j.Reused == "":
		return m.adoptable(key, c)
	}
	back, ok := find(c.members, j.Reused)
	return ok && j.saw(back.Version)
}

// slug reduces a name to what is safe in a file name on every system.
func slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.In(r, unicode.Letter, unicode.Digit)
	})
	joined := strings.Join(words, "-")
	return cmp.Or(strings.TrimRight(joined[:min(len(joined), 40)], "-"), "contract")
}
