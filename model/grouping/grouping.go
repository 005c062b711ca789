// Package grouping decides which files make up which contract. It is pure.
package grouping

import (
	"cmp"
	"slices"

	"parley/contract"
	"parley/contract/natural"
	"parley/model/config"
)

// File is the little that grouping needs to know of a file, small enough to cache.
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
}

// Describe reduces a reading to what grouping needs.
func Describe(doc *contract.Document) File {
	file := File{Path: doc.Path}
	for _, p := range doc.Parts {
		file.Heads = append(file.Heads, Head{p.Role, p.Kind, p.Title, p.Contract, p.Number, p.Unit})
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
}

// Member is a file, or one unit of a file, in a group.
type Member struct {
	Path string
	Unit string
	// Why names the rule that placed it.
	Why string
}

// Sort puts every file that has parts into groups, ordered by home and id.
// A sprint in a spec is left out once it has a contract of its own.
// Proposals found the groups, and replies then look for theirs. The result
// does not depend on the order of files.
func Sort(files []File, rules []config.Rule) []Group {
	return new(Memo).Sort(files, rules)
}

// Memo keeps what was worked out about each file, so that sorting again after
// a small change is quick. The zero value is ready, and serves one goroutine.
type Memo struct {
	rules []config.Rule
	files map[string]known
}

// Sort gives the same result as the function of that name.
func (m *Memo) Sort(files []File, rules []config.Rule) []Group {
	var proposals, replies []*item
	for _, it := range m.items(files, rules) {
		if it.Role == contract.RoleProposal {
			proposals = append(proposals, it)
		} else {
			replies = append(replies, it)
		}
	}
	s := newSorter(len(proposals))
	s.placeProposals(proposals)
	s.placeReplies(replies)

	groups := make([]Group, len(s.groups))
	for i, g := range s.groups {
		slices.SortFunc(g.Members, func(a, b Member) int {
			return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Unit, b.Unit))
		})
		groups[i] = g.Group
	}
	slices.SortStableFunc(groups, func(a, b Group) int {
		return cmp.Or(natural.Compare(a.Home, b.Home), natural.Compare(a.ID, b.ID))
	})
	return groups
}
