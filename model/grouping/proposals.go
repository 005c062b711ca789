package grouping

import (
	"path"
	"slices"
	"strings"

	"parley/contract"
)

// longLabel is the length past which a name is cut to its number or ticket.
const longLabel = 24

func (s *sorter) placeProposals(all []*item) {
	// Files named only by role go first, as a later file may be named after
	// their label; rules go last, as they may name any contract.
	rank := func(it *item) int {
		switch {
		case len(it.ruled) > 0:
			return 3
		case changeOf(it) != "", it.background():
			return 2
		case it.bare():
			return 0
		}
		return 1
	}
	slices.SortStableFunc(all, func(a, b *item) int { return rank(a) - rank(b) })
	c := takeCensus(all)
	for _, it := range all {
		if c.supersedes(it) {
			continue
		}
		g, why := s.groupOfProposal(it, c)
		s.join(it, g, why)
	}
}

func (s *sorter) groupOfProposal(it *item, c census) (*group, string) {
	switch {
	case len(it.ruled) > 0:
		return s.ruledGroup(it), whyRule
	case it.Unit != "":
		label := split(it.Unit)
		if !it.bare() && c.several(place{it.home, "/unit/" + label.key()}) {
			label = slices.Concat(it.name.stem, label)
		}
		return s.found(it, it.home, label), whyUnit
	case it.bare():
		return s.groupOfBare(it, c)
	}
	label, why := c.shorten(it.home, it.name.stem), whyName
	if len(it.declared) > 0 {
		label, why = it.declared, whyDeclared
	}
	if g := s.beside[place{it.home, bareProposal}]; g != nil && g.label.key() == label.key() {
		return g, why
	}
	return s.found(it, homeNamed(it, label), label), why
}

func (s *sorter) groupOfBare(it *item, c census) (*group, string) {
	if change := changeOf(it); change != "" && !c.several(place{change, "/specs"}) {
		if g := s.beside[place{change, bareProposal}]; g != nil {
			return g, whyFolder
		}
	}
	// Outside a folder of its own, a plan is other work than the contract beside it.
	apart := len(it.folder) == 0 && (it.background() || it.Kind == contract.KindPlan || s.beside[place{path.Dir(it.path), planProposal}] != nil)
	if g := s.beside[place{it.home, bareProposal}]; g != nil && !apart && !conflicts(g.stated, it.stated()) {
		return g, whyFolder
	}
	switch {
	case len(it.declared) > 0:
		return s.found(it, it.home, it.declared), whyDeclared
	case len(it.folder) > 0:
		return s.found(it, parent(it.home), c.shorten(parent(it.home), it.folder)), whyFolder
	}
	return s.found(it, it.home, first(it.number, slug(it.Title), it.name.full.withoutRounds(), words{"contract"})), whyFolder
}

// changeOf returns the home of the change that a spec in CHANGE/specs/NAME/ details.
func changeOf(it *item) string {
	if !it.bare() {
		return ""
	}
	specs := path.Dir(path.Dir(it.path))
	if path.Base(specs) != "specs" || generic(path.Base(path.Dir(specs))) || it.folder.numbered() {
		return ""
	}
	return homeOf(specs)
}

// census records where one name would stand for several things.
type census map[place]tally

type tally struct {
	first   string
	several bool
}

func takeCensus(proposals []*item) census {
	c := census{}
	for _, it := range proposals {
		home, w := it.home, it.name.stem
		if it.bare() {
			home, w = parent(home), it.folder
		}
		if it.Unit != "" {
			c.count(place{it.home, "/unit/" + split(it.Unit).key()}, it.name.stem.key())
		} else if lead := w.lead(); len(lead) > 0 && len(lead) < len(w) {
			c.count(place{home, lead.key()}, w.key())
		}
		if sprint := first(w.lead(), it.number); it.Unit == "" && len(it.declared) == 0 && len(sprint) > 0 {
			c.count(place{areaOf(home), "/own/" + sprint.key()}, "")
		}
		if change := changeOf(it); change != "" {
			c.count(place{change, "/specs"}, it.path)
		}
	}
	return c
}

func (c census) count(at place, what string) {
	if t, seen := c[at]; seen {
		c[at] = tally{t.first, t.several || t.first != what}
		return
	}
	c[at] = tally{first: what}
}

// supersedes reports whether a sprint that a spec outlines has a contract of its
// own. The outline is then no wording of it, however late the spec is edited.
func (c census) supersedes(it *item) bool {
	if !strings.HasPrefix(it.Unit, "sprint-") {
		return false
	}
	_, negotiated := c[place{it.area, "/own/" + split(it.Unit).key()}]
	return negotiated
}

func (c census) several(at place) bool { return c[at].several }

// shorten cuts a long name to its ticket, unless another name shares that.
func (c census) shorten(home string, w words) words {
	if lead := w.lead(); len(lead) == 2 && len(w.String()) > longLabel && !c.several(place{home, lead.key()}) {
		return lead
	}
	return w
}
