package grouping

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"parley/contract"
	"parley/model/config"
)

// item is a file, or one unit of it, with all that hints at where it belongs.
type item struct {
	Head
	path string
	name name
	// ruled, declared and number are the contract that the config, a field
	// and the title give.
	ruled, declared, number words
	// home is the file's folder without those that only sort files by role.
	home string
	// folder is the last of those folders when it names a piece of work.
	folder words
	// area is the home without the folders that say nothing.
	area string
	// aliases are the keys by which replies may call a proposal, and readings
	// the names that a reply may be about.
	aliases  []string
	readings []reading
}

// reading is a name with its key.
type reading struct {
	words
	key string
}

func read(w words) reading { return reading{w, w.key()} }

// known is a file's items, with the heads that they were made from.
type known struct {
	heads []Head
	items []*item
}

// items lists the files' items by path.
func (m *Memo) items(files []File, rules []config.Rule) []*item {
	// Files that are gone are forgotten once they outnumber the rest.
	if m.files == nil || len(m.files) > 2*len(files) || !slices.Equal(m.rules, rules) {
		m.files, m.rules = make(map[string]known, len(files)), slices.Clone(rules)
	}
	out := make([]*item, 0, len(files))
	for _, file := range files {
		k := m.files[file.Path]
		if !slices.Equal(k.heads, file.Heads) {
			k = known{heads: slices.Clone(file.Heads)}
			rule, _ := config.Match(rules, file.Path)
			for _, head := range mergeHeads(file.Heads) {
				k.items = append(k.items, newItem(file.Path, head, rule))
			}
			m.files[file.Path] = k
		}
		out = append(out, k.items...)
	}
	byPath := func(a, b *item) int { return cmp.Compare(a.path, b.path) }
	if !slices.IsSortedFunc(out, byPath) {
		slices.SortStableFunc(out, byPath)
	}
	return out
}

// mergeHeads gives one head for each unit, in which a proposal speaks first.
func mergeHeads(heads []Head) []Head {
	var out []Head
	at := map[string]int{}
	for _, h := range heads {
		i, seen := at[h.Unit]
		if !seen {
			at[h.Unit] = len(out)
			out = append(out, h)
			continue
		}
		first := out[i]
		if h.Role == contract.RoleProposal && first.Role != contract.RoleProposal {
			first, h = h, first
		}
		first.Contract, first.Number = cmp.Or(first.Contract, h.Contract), cmp.Or(first.Number, h.Number)
		out[i] = first
	}
	return out
}

func newItem(file string, head Head, rule config.Rule) *item {
	roles := roleWord
	if head.Role == contract.RoleProposal && !isResponse(file) {
		roles = proposalWord
	}
	it := &item{Head: head, path: file, name: parseName(file, roles), home: homeOf(file)}
	it.declared, it.number = declaredName(head.Contract), split(head.Number)
	if last := path.Base(it.home); it.home != "" && !generic(last) && !split(last).all(pastWord) {
		it.folder = split(last)
		// "sprint-2-review/" is about sprint 2, but "user-feedback/" is about user feedback.
		if n := parseName(last+".", roleWord); !n.loose && len(n.stem) > 0 && n.stem.lead().key() == n.stem.key() {
			it.folder = n.stem
		}
	}
	if it.name.loose && len(it.folder) > 1 && it.folder[0] == "sprint" {
		it.name.stem, it.name.loose = nil, false
	}
	if it.area = areaOf(it.home); head.Unit == "" {
		it.ruled = split(rule.Contract)
	}
	if head.Role == contract.RoleProposal {
		it.aliases = it.otherNames()
		return it
	}
	for _, w := range it.name.readings() {
		if r := read(w); r.key != "" && !slices.ContainsFunc(it.readings, func(old reading) bool { return old.key == r.key }) {
			it.readings = append(it.readings, r)
		}
	}
	return it
}

func (it *item) otherNames() []string {
	names := []words{it.name.stem, it.name.stem.lead(), it.declared, it.number}
	if unit := split(it.Unit); len(unit) > 0 {
		names = []words{unit, slices.Concat(it.name.stem, unit)}
	} else if it.bare() {
		names = append(names, it.folder, it.folder.lead())
	}
	var keys []string
	for _, w := range append(names, split(it.Title)) {
		if key := w.key(); key != "" && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// declaredName reads a contract field, which may hold the proposal's path.
func declaredName(value string) words {
	switch strings.ToLower(path.Ext(value)) {
	case ".md", ".json", ".yaml", ".yml":
		if stem := parseName(value, proposalWord).stem; stem != nil {
			return stem
		}
		return split(path.Base(homeOf(value)))
	}
	return split(value)
}

func (it *item) bare() bool { return len(it.name.stem) == 0 }

// background reports whether the file is a whole project's spec or list of
// features, which is other work than the contracts beside it.
func (it *item) background() bool {
	named := slices.ContainsFunc(it.name.full, func(word string) bool {
		return slices.Contains([]string{"spec", "specification", "prd", "requirements", "features", "list"}, word)
	})
	return named && it.bare() && len(it.folder) == 0 && it.Unit == "" && !slices.Contains(it.name.full, "contract")
}

// stated is the best that the file's own text says of its contract.
func (it *item) stated() words { return first(it.declared, it.number) }

func first(names ...words) words {
	for _, w := range names {
		if len(w) > 0 {
			return w
		}
	}
	return nil
}

func homeOf(file string) string {
	return keepFolders(path.Dir(file), func(folder string) bool {
		w := split(folder)
		if len(w) > 0 && w[0] != "v" {
			w = w.withoutRounds()
		}
		return !w.all(roleWord|shelfWord) && w.String() != "features"
	})
}

// areaOf also drops the folders that say nothing, so that docs/sprints and
// .harness/feedback are neighbours.
func areaOf(home string) string {
	return keepFolders(home, func(folder string) bool { return !generic(folder) })
}

func generic(folder string) bool {
	return strings.HasPrefix(folder, ".") || split(folder).all(genericWord)
}

func keepFolders(dir string, keep func(string) bool) string {
	var kept []string
	for folder := range strings.SplitSeq(dir, "/") {
		if folder != "" && folder != "." && keep(folder) {
			kept = append(kept, folder)
		}
	}
	return strings.Join(kept, "/")
}

func parent(dir string) string { return dir[:max(strings.LastIndexByte(dir, '/'), 0)] }
