package grouping

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/naming"
	"parley/model/config"
)

type words = naming.Words

// item is a file, or one unit of it, while it is sorted.
type item struct {
	*clues
	// role starts as the one that the file has by itself. It is empty or
	// RoleContext for a file that takes no part.
	role contract.Role
	// preset is what a tool's layout says of the file, or nil.
	preset *placement
	why    string
}

// clues are all that hints at where an item belongs. They depend on no other file.
type clues struct {
	Head
	path string
	name naming.Name
	// sign is that of its name or, for a proposal, else that of its title or folder.
	sign naming.Sign
	// ruled, declared and number are the contract that the config, a field and the title give.
	ruled, declared, number words
	// fixed is set when the config gives the role or the contract.
	fixed bool
	// home is the file's folder without those that only sort files by role.
	home string
	// folder is the last of those folders when it names a piece of work.
	folder words
	// area is the home without the folders that say nothing.
	area string
	// pattern is the path with each number masked, and the work's name too if role words stand beside it.
	pattern string
	// marks are the presets' globs that the path matches.
	marks []string
	// aliases are the keys by which replies may call a proposal, and readings
	// the names that a reply may be about.
	aliases  []string
	readings []words
}

// parsed is a file's clues, with the heads that they were made from.
type parsed struct {
	heads []Head
	clues []*clues
}

// items lists the files' items by path.
func (m *Memo) items(files []File, rules []config.Rule) []*item {
	// Files that are gone are forgotten once they outnumber the rest.
	if m.files == nil || len(m.files) > 2*len(files) || !slices.Equal(m.rules, rules) {
		m.files = make(map[string]parsed, len(files))
		m.rules = slices.Clone(rules)
	}
	out := make([]*item, 0, len(files))
	for _, file := range files {
		known, seen := m.files[file.Path]
		if !seen || !slices.Equal(known.heads, file.Heads) {
			known = parsed{heads: slices.Clone(file.Heads)}
			rule, _ := config.Match(rules, file.Path)
			for _, head := range mergeHeads(file.Heads) {
				known.clues = append(known.clues, newClues(file.Path, head, rule))
			}
			m.files[file.Path] = known
		}
		for _, c := range known.clues {
			out = append(out, &item{clues: c, role: c.Role})
		}
	}
	slices.SortStableFunc(out, func(a, b *item) int { return cmp.Compare(a.path, b.path) })
	return out
}

// mergeHeads gives one head for each unit, in which a proposal speaks first. A
// file with no parts gets an empty one.
func mergeHeads(heads []Head) []Head {
	if len(heads) == 0 {
		return []Head{{}}
	}
	var out []Head
	at := map[string]int{}
	for _, h := range heads {
		i, seen := at[h.Unit]
		if !seen {
			at[h.Unit] = len(out)
			out = append(out, h)
			continue
		}
		lead, other := out[i], h
		if h.Role == contract.RoleProposal && lead.Role != contract.RoleProposal {
			lead = h
			other = out[i]
		}
		lead.Contract = cmp.Or(lead.Contract, other.Contract)
		lead.Number = cmp.Or(lead.Number, other.Number)
		out[i] = lead
	}
	return out
}

func newClues(file string, head Head, rule config.Rule) *clues {
	c := &clues{Head: head, path: file, name: naming.File(file), home: homeOf(file), pattern: maskNumbers(file)}
	c.marks = marksOf(file)
	if head.Role == contract.RoleProposal {
		c.name = naming.ProposalFile(file)
	}
	// A proposal in specs/, or titled as a spec, is one whatever its name leaves unsaid.
	if head.Role == contract.RoleProposal && c.name.Sign == naming.None {
		c.sign = cmp.Or(naming.ParseTitle(head.Title).Sign, naming.FolderSign(file))
	}
	c.sign = cmp.Or(c.name.Sign, c.sign)
	if own := naming.File(file); own.Sign != naming.None && len(own.Work) > 0 && !own.Words.Numbered() {
		c.pattern = fmt.Sprint(maskNumbers(path.Dir(file)), "/*", own.Sign, path.Ext(file))
	}
	c.declared = declaredName(head.Contract)
	c.number = naming.Split(head.Number)
	c.area = areaOf(c.home)
	c.folder = workOfFolder(c.home)
	c.fixed = rule.Role != "" || rule.Contract != ""
	if head.Unit == "" {
		c.ruled = naming.Split(rule.Contract)
	}
	// In a sprint's own folder, the number in "review-2" is a round.
	if c.name.Loose && len(c.folder) > 1 && c.folder[0] == "sprint" {
		c.name.Work = nil
		c.name.Loose = false
	}
	if head.Role == contract.RoleProposal {
		c.aliases = c.otherNames()
	} else {
		c.readings = slices.CompactFunc(c.name.Readings(), slices.Equal)
	}
	return c
}

func workOfFolder(home string) words {
	last := path.Base(home)
	if home == "" || naming.IsGeneric(last) || naming.IsPast(last) {
		return nil
	}
	// "sprint-2-review/" is about sprint 2, but "user-feedback/" is about user feedback.
	if n := naming.File(last + "."); !n.Loose && len(n.Work) > 0 && len(n.Work.Lead()) == len(n.Work) {
		return n.Work
	}
	return naming.Split(last)
}

func maskNumbers(file string) string {
	return strings.Join(strings.FieldsFunc(" "+file, func(c rune) bool { return c >= '0' && c <= '9' }), "#")
}

func (c *clues) otherNames() []string {
	names := []words{c.name.Work, c.name.Work.Lead(), c.declared, c.number}
	if unit := naming.Split(c.Unit); len(unit) > 0 {
		// "export-2" may be task 2 of export.json.
		names = []words{unit, slices.Concat(c.name.Work, unit), slices.Concat(c.name.Work, unit[len(unit)-1:])}
		if c.bare() {
			names = names[:1]
		}
	} else if c.bare() {
		names = append(names, c.folder, c.folder.Lead())
	}
	// "1.2-login" is story 1.2.
	if lead := c.name.Work.Lead(); len(lead) == 2 && strings.Contains(lead[1], ".") {
		names = append(names, lead[1:])
	}
	var keys []string
	for _, w := range append(names, naming.Split(c.Title)) {
		if key := w.Key(); key != "" && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// declaredName reads a contract field, which may hold the proposal's path.
func declaredName(value string) words {
	if !slices.Contains([]string{".md", ".json", ".yaml", ".yml"}, strings.ToLower(path.Ext(value))) {
		return naming.Split(value)
	}
	return first(naming.ProposalFile(value).Work, naming.Split(path.Base(homeOf(value))))
}

// bare reports whether the file's name gives only a role.
func (c *clues) bare() bool { return len(c.name.Work) == 0 }

// stated is the best that the file's own text says of its contract.
func (c *clues) stated() words { return first(c.declared, c.number) }

func (it *item) proposes() bool  { return it.role == contract.RoleProposal }
func (it *item) isContext() bool { return it.role == "" || it.role == contract.RoleContext }
func (it *item) replies() bool   { return !it.proposes() && !it.isContext() }

func first(names ...words) words {
	for _, w := range names {
		if len(w) > 0 {
			return w
		}
	}
	return nil
}

// homeOf drops the shelves from a file's folder. "run-2" is one under a sprint,
// but above sprints it starts their numbers again.
func homeOf(file string) string {
	dir := path.Dir(file)
	overSprint := naming.Split(path.Base(dir)).Counts() && !naming.IsShelf(path.Base(dir))
	return dropFolders(dir, func(folder string) bool {
		return naming.IsShelf(folder) && (!overSprint || !naming.Split(folder).Numbered())
	})
}

// areaOf also drops the folders that say nothing, so that docs/sprints and
// .harness/feedback are neighbours.
func areaOf(home string) string { return dropFolders(home, naming.IsGeneric) }

func dropFolders(dir string, drop func(string) bool) string {
	return strings.Join(slices.DeleteFunc(strings.Split(dir, "/"), func(folder string) bool {
		return folder == "" || folder == "." || drop(folder)
	}), "/")
}

func parent(dir string) string { return dir[:max(strings.LastIndexByte(dir, '/'), 0)] }
