// Package grouping decides which files make up which contract, and which are
// only context. It is pure.
//
// Proposals found the groups, and replies then look for theirs. The folder has
// the last word (folder.go, layout.go): a harness repeats one layout for every sprint, and
// what stands outside that layout is context.
package grouping

import (
	"cmp"
	"slices"

	"parley/contract"
	"parley/contract/natural"
	"parley/model/config"
)

// File is the little that grouping needs to know of a file, small enough to
// cache. It has no heads if it has no parts.
type File struct {
	Path  string
	Heads []Head
}

// Head is what one part says about where it belongs.
type Head struct {
	Role     contract.Role
	Kind     contract.Kind
	Title    string
	Contract string
	Number   string
	Unit     string
	// Blank is set on a proposal that has terms but no criteria.
	Blank bool
}

// Describe reduces a reading to what grouping needs.
func Describe(doc *contract.Document) File {
	file := File{Path: doc.Path}
	for _, p := range doc.Parts {
		blank := p.Terms != "" && len(p.Criteria) == 0
		file.Heads = append(file.Heads, Head{p.Role, p.Kind, p.Title, p.Contract, p.Number, p.Unit, blank})
	}
	return file
}

// Group is the files of one contract.
type Group struct {
	// ID is the label, such as "sprint-3". Two groups may share one.
	ID string
	// Home is the folder that tells apart groups with one ID, or "".
	Home    string
	Members []Member
	// Context are the paths that belong to the contract, but are no part of its exchange.
	Context []string
}

// Member is a file, or one unit of a file, in a group.
type Member struct {
	Path string
	Unit string
	// Role is set when the folder gives the file another role than it has by itself.
	Role contract.Role
	// Why names the rule that placed it.
	Why string
}

// Sort puts the files into groups, ordered by home and id. A file that has
// parts and is a member of none is context. The result does not depend on the
// order of files.
func Sort(files []File, rules []config.Rule) []Group {
	return new(Memo).Sort(files, rules)
}

// Memo keeps what was worked out about each file, so that sorting again after
// a small change is quick. The zero value is ready, and serves one goroutine.
type Memo struct {
	rules []config.Rule
	files map[string]parsed
}

// Sort gives the same result as the function of that name.
func (m *Memo) Sort(files []File, rules []config.Rule) []Group {
	items := m.items(files, rules)
	applyPresets(items)
	settleByPattern(items)

	s := newSorter(len(items))
	s.placeProposals(where(items, (*item).proposes))
	s.placeReplies(where(items, (*item).replies))
	s.keepOneProposal()
	s.dropOutsiders()
	s.settleReplies()
	s.placeContext(where(items, (*item).isContext))

	groups := make([]Group, len(s.groups))
	for i, g := range s.groups {
		groups[i] = g.result()
	}
	slices.SortStableFunc(groups, func(a, b Group) int {
		return cmp.Or(natural.Compare(a.Home, b.Home), natural.Compare(a.ID, b.ID))
	})
	return groups
}

func where(items []*item, keep func(*item) bool) []*item {
	return slices.DeleteFunc(slices.Clone(items), func(it *item) bool { return !keep(it) })
}
