package grouping

import (
	"path"

	"parley/contract"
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
	Group
	// stated is the id or number that the group's first file gives itself.
	stated words
	// label is the ID in words, and key its key. area is that of the home.
	label words
	key   string
	area  string
	// bare and loose describe the name of the group's first file.
	bare, loose bool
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
	return &sorter{own: make(index, size), labels: make(index, 2*size), aliases: make(index, 2*size), beside: index{}}
}

// found returns the group with this home and label, making it if need be.
func (s *sorter) found(it *item, home string, label words) *group {
	// sprint-2/sprint-2-contract.md has the same home as sprint-2/contract.md.
	if home == it.home && len(it.folder) > 0 && (it.folder.key() == label.key() || it.folder.lead().key() == label.key()) {
		home = parent(home)
	}
	at := place{home, label.key()}
	if g := s.own[at]; g != nil {
		return g
	}
	g := &group{
		Group: Group{ID: label.label(), Home: home},
		label: label, stated: it.stated(), bare: it.bare() && it.Unit == "", loose: it.name.loose,
	}
	if g.key, g.area = at.key, it.area; home != it.home {
		g.area = areaOf(home)
	}
	s.groups = append(s.groups, g)
	s.own[at] = g
	s.labels.register(it, g, at.key)
	return g
}

// register lets a group be found by a key: near its file, near its home and anywhere.
func (x index) register(it *item, g *group, key string) {
	x.add(place{it.area, key}, g)
	x.add(place{everywhere, key}, g)
	if g.area != it.area {
		x.add(place{g.area, key}, g)
	}
}

func (s *sorter) join(it *item, g *group, why string) {
	g.Members = append(g.Members, Member{Path: it.path, Unit: it.Unit, Why: why})
	if it.Role != contract.RoleProposal {
		return
	}
	if _, others := s.beside[place{it.home, anyProposal}]; others && it.background() {
		return
	}
	s.beside.add(place{it.home, anyProposal}, g)
	s.beside.add(place{it.area, anyProposal}, g)
	if it.Kind == contract.KindPlan {
		s.beside.add(place{path.Dir(it.path), planProposal}, g)
	}
	for _, key := range it.aliases {
		if key != g.key {
			s.aliases.register(it, g, key)
		}
	}
	if it.bare() && it.Unit == "" {
		s.beside.add(place{it.home, bareProposal}, g)
	}
}

// named finds the group that a name means to a file: in its own folder, then
// in those above as far as one that holds proposals, and for a name that is
// more than a count, anywhere.
func (s *sorter) named(it *item, w words) *group { return s.meant(it, read(w)) }

func (s *sorter) meant(it *item, name reading) *group {
	w, key := name.words, name.key
	if key == "" {
		return nil
	}
	if g := s.own[place{it.home, key}]; g != nil {
		return g
	}
	for dir := it.area; ; dir = parent(dir) {
		if g, known := s.at(place{dir, key}); known {
			return g
		}
		// Numbers start again in an archive, and under a folder with a number of its own.
		if folder := split(path.Base(dir)); dir != "" && (folder.all(pastWord) || conflicts(folder.lead(), w) || w.counts() && len(folder.lead()) > 1 && folder.lead().key() != key) {
			return nil
		}
		if _, holds := s.beside[place{dir, anyProposal}]; holds || dir == "" {
			break
		}
	}
	if w.counts() || w.all(roleWord) {
		return nil
	}
	g, _ := s.at(place{everywhere, key})
	return g
}

func (s *sorter) at(p place) (*group, bool) {
	if g, known := s.labels[p]; known {
		return g, true
	}
	g, known := s.aliases[p]
	return g, known
}

// ruledGroup is the contract that a rule names: the nearest with that label.
func (s *sorter) ruledGroup(it *item) *group {
	if g := s.named(it, it.ruled); g != nil {
		return g
	}
	if g := s.labels[place{everywhere, it.ruled.key()}]; g != nil {
		return g
	}
	return s.found(it, "", it.ruled)
}
