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
}

func items(files []File, rules []config.Rule) []*item {
	var out []*item
	for _, file := range files {
		rule, _ := config.Match(rules, file.Path)
		for _, head := range mergeHeads(file.Heads) {
			it := newItem(file.Path, head)
			if head.Unit == "" {
				it.ruled = split(rule.Contract)
			}
			out = append(out, it)
		}
	}
	slices.SortStableFunc(out, func(a, b *item) int { return cmp.Compare(a.path, b.path) })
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

func newItem(file string, head Head) *item {
	roles := roleWord
	if head.Role == contract.RoleProposal {
		roles = proposalWord
	}
	it := &item{Head: head, path: file, name: parseName(file, roles), home: homeOf(file)}
	it.declared, it.number = declaredName(head.Contract), split(head.Number)
	if last := path.Base(it.home); it.home != "" && !generic(last) && !split(last).all(pastWord) {
		it.folder = parseName(last+".", roleWord).stem
		if whole := split(last); !it.folder.numbered() || len(whole) > len(it.folder)+1 {
			it.folder = whole
		}
	}
	if it.name.loose && len(it.folder) > 1 && it.folder[0] == "sprint" {
		it.name.stem, it.name.loose = nil, false
	}
	return it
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
