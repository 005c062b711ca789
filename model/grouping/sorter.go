package grouping

import (
	"cmp"
	"path"
	"slices"

	"parley/contract"
	"parley/contract/naming"
)

// Why a member stands in its group.
const (
	whyRule     = "a rule in the config names the contract"
	whyDeclared = "the file names its contract"
	whyName     = "its name, without role words and rounds"
	whyTitle    = "its title names the contract"
	whyUnit     = "one of several contracts in the file"
	whyFolder   = "a folder of files named by role"
	whyPlan     = "the plan beside it"
	whyNearby   = "the only proposal nearby"
	whyAlone    = "nothing ties it to another file"
)

type group struct {
	label words
	home  string
	area  string
	// founder is the group's first item.
	founder *item
	items   []*item
}

// bare reports whether the group's first file is named only by its role.
func (g *group) bare() bool { return g.founder.bare() && g.founder.Unit == "" }

func (g *group) has(role contract.Role) bool {
	return slices.ContainsFunc(g.items, func(it *item) bool { return it.role == role })
}

func (g *group) result() Group {
	out := Group{ID: g.label.Label(), Home: g.home}
	slices.SortFunc(g.items, func(a, b *item) int {
		return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.Unit, b.Unit))
	})
	for _, it := range g.items {
		member := Member{Path: it.path, Unit: it.Unit, Why: it.why}
		if it.role != it.Role {
			member.Role = it.role
		}
		if it.isContext() {
			out.Context = append(out.Context, it.path)
		} else {
			out.Members = append(out.Members, member)
		}
	}
	out.Context = slices.Compact(out.Context)
	return out
}

// place is a name within a folder.
type place struct{ dir, key string }

// index finds the only group at a place. It holds nil where there are several.
type index map[place]*group

func (x index) add(at place, g *group) {
	if old, taken := x[at]; taken && old != g {
		g = nil
	}
	x[at] = g
}

// Keys that no name can have.
const (
	anyProposal  = "/any"
	numberedWork = "/numbered"
	bareProposal = "/bare"
	planProposal = "/plan"
	bareReplies  = "/replies"
	everywhere   = "/"
)

type sorter struct {
	groups []*group
	// own holds each group under its home and label.
	own index
	// labels and aliases hold groups by area: under their label, and under
	// the other names that a reply may call them by.
	labels, aliases index
	// beside holds groups under the home of their proposal's file.
	beside index
}

func newSorter(size int) *sorter {
	return &sorter{own: make(index, size), labels: make(index, size), aliases: make(index, size), beside: index{}}
}

// found returns the group with this home and label, making it if need be.
func (s *sorter) found(it *item, home string, label words) *group {
	key := label.Key()
	// sprint-2/sprint-2-contract.md has the same home as sprint-2/contract.md.
	inOwnFolder := len(it.folder) > 0 && (it.folder.Key() == key || it.folder.Lead().Key() == key)
	if home == it.home && inOwnFolder {
		home = parent(home)
	}
	at := place{home, key}
	if s.own[at] == nil {
		s.own[at] = &group{label: label, home: home, area: areaOf(home), founder: it}
		s.groups = append(s.groups, s.own[at])
		s.labels.register(it, s.own[at], key)
	}
	return s.own[at]
}

// register lets a group be found by a key: near its file, near its home and anywhere.
func (x index) register(it *item, g *group, key string) {
	for _, dir := range []string{it.area, g.area, everywhere} {
		x.add(place{dir, key}, g)
	}
}

func (s *sorter) join(it *item, g *group, why string) {
	it.why = why
	g.items = append(g.items, it)
	if !it.proposes() {
		return
	}
	for _, key := range it.aliases {
		s.aliases.register(it, g, key)
	}
	if s.holdsProposal(it.home) && it.isProjectWide() {
		return
	}
	s.beside.add(place{it.home, anyProposal}, g)
	s.beside.add(place{it.area, anyProposal}, g)
	if g.label.Numbered() {
		s.beside.add(place{it.area, numberedWork}, g)
	}
	if it.Kind == contract.KindPlan {
		s.beside.add(place{path.Dir(it.path), planProposal}, g)
	}
	if it.bare() && it.Unit == "" {
		s.beside.add(place{it.home, bareProposal}, g)
	}
}

func (s *sorter) holdsProposal(dir string) bool {
	_, holds := s.beside[place{dir, anyProposal}]
	return holds
}

// named finds the group that a name means to a file: in its own folder, then
// in those above as far as one that holds proposals, and for a name that is
// more than a count, anywhere.
func (s *sorter) named(it *item, name words) *group {
	key := name.Key()
	if g := s.own[place{it.home, key}]; g != nil || key == "" {
		return g
	}
	for dir := it.area; ; dir = parent(dir) {
		if g, known := s.at(place{dir, key}); known {
			return g
		}
		if dir != "" && restartsNumbers(path.Base(dir), name) {
			return nil
		}
		// Above the file's own folder, only numbered contracts start the numbers again.
		_, stops := s.beside[place{dir, numberedWork}]
		if dir == it.area || !name.Counts() {
			stops = s.holdsProposal(dir)
		}
		if dir == "" || stops {
			break
		}
	}
	if name.Counts() || name.OnlyRoles() {
		return nil
	}
	g, _ := s.at(place{everywhere, key})
	return g
}

// restartsNumbers is true of an archive, and of a folder with another number than the name's.
func restartsNumbers(folder string, name words) bool {
	lead := naming.Split(folder).Lead()
	counts := name.Counts() && len(lead) > 1 && lead.Key() != name.Key()
	return naming.IsPast(folder) || naming.Conflict(lead, name) || counts
}

func (s *sorter) at(p place) (*group, bool) {
	if g, known := s.labels[p]; known {
		return g, true
	}
	g, known := s.aliases[p]
	return g, known
}

// fixedGroup is the contract that a rule or a preset names, or nil.
func (s *sorter) fixedGroup(it *item) (*group, string) {
	switch {
	case len(it.ruled) > 0:
		if g := cmp.Or(s.named(it, it.ruled), s.labels[place{everywhere, it.ruled.Key()}]); g != nil {
			return g, whyRule
		}
		return s.found(it, "", it.ruled), whyRule
	case it.preset != nil && len(it.preset.label) > 0:
		return s.found(it, it.preset.home, it.preset.label), "the layout of " + it.preset.tool
	}
	return nil, ""
}
