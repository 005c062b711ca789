package grouping

import (
	"path"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/naming"
)

// longLabel is the length past which a name is cut to its number or ticket.
const longLabel = 24

func (s *sorter) placeProposals(all []*item) {
	// Files named only by role go first, as a later file may be named after
	// their label; rules go last, as they may name any contract.
	rank := func(it *item) int {
		switch {
		case len(it.ruled) > 0:
			return 4
		case it.isProjectWide():
			return 3
		case it.isOutline() && !it.bare(), it.isCompanion():
			return 2
		case it.bare():
			return 0
		}
		return 1
	}
	slices.SortStableFunc(all, func(a, b *item) int { return rank(a) - rank(b) })
	c := takeCensus(all)
	for _, it := range all {
		if !c.supersedes(it) {
			g, why := s.groupOfProposal(it, c)
			s.join(it, g, why)
		}
	}
}

func (s *sorter) groupOfProposal(it *item, c census) (*group, string) {
	if g, why := s.fixedGroup(it); g != nil {
		return g, why
	}
	switch {
	case it.Unit != "":
		label := naming.Split(it.Unit)
		if !it.bare() && c.several(place{it.home, "/unit/" + label.Key()}) {
			label = slices.Concat(it.name.Work, label)
		}
		return s.found(it, it.home, label), whyUnit
	case it.bare():
		return s.groupOfBare(it, c)
	case it.takesFolderName() && !c.several(place{it.home, anyProposal}):
		return s.groupOfBare(it, c)
	}
	label, why := c.shorten(it.home, it.name.Work), whyName
	if len(it.declared) > 0 {
		label = it.declared
		why = whyDeclared
	}
	if g := s.beside[place{it.home, bareProposal}]; g != nil && (g.label.Key() == label.Key() || it.accompanies(g)) {
		return g, why
	}
	// "sprint-3-spec" goes with "sprint-3-editor-contract".
	if it.isOutline() {
		if g, _ := s.at(place{it.area, it.name.Work.Lead().Key()}); g != nil && !g.founder.isOutline() {
			return g, whyName
		}
	}
	if it.isCompanion() {
		if g := s.named(it, it.name.Work.Lead()); g != nil && g.founder.isCalledContract() {
			return g, whyName
		}
	}
	return s.found(it, homeNamed(it, label), label), why
}

// takesFolderName spots "sprint-53/brief.md" and "T-0055/description.md".
func (it *item) takesFolderName() bool {
	named := len(it.declared) > 0 || it.name.Work.Numbered() || it.sign == naming.Proposal
	return !named && len(it.folder) == 2 && len(it.folder.Lead()) == 2
}

// accompanies reports whether a proposal lies in the own folder of a contract,
// and neither states nor is numbered as another.
func (it *item) accompanies(g *group) bool {
	own := len(it.folder) > 0 && g.home != it.home
	other := len(it.declared) > 0 || len(it.name.Work.Lead()) > 0 || naming.Conflict(it.number, g.label)
	if !own || other {
		return false
	}
	return it.folder.Numbered() || it.folder[0] == "sprint" || it.name.Sign != naming.Proposal
}

func (s *sorter) groupOfBare(it *item, c census) (*group, string) {
	// Outside a folder of its own, a plan is other work than the contract beside it.
	planned := it.Kind == contract.KindPlan || s.beside[place{path.Dir(it.path), planProposal}] != nil
	apart := it.isProjectWide() || planned && len(it.folder) == 0
	g := s.beside[place{it.home, bareProposal}]
	if g != nil && !apart && !naming.Conflict(g.founder.stated(), it.stated()) {
		return g, whyFolder
	}
	switch {
	case len(it.declared) > 0:
		return s.found(it, it.home, it.declared), whyDeclared
	case len(it.folder) > 0:
		return s.found(it, parent(it.home), c.shorten(parent(it.home), it.folder)), whyFolder
	}
	label := first(it.number, naming.Slug(it.Title), it.name.Words.WithoutRounds(), words{"contract"})
	return s.found(it, it.home, label), whyFolder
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
		home, work := it.home, it.name.Work
		if it.bare() {
			home = parent(home)
			work = it.folder
		}
		lead := work.Lead()
		switch {
		case it.Unit != "":
			c.count(place{it.home, "/unit/" + naming.Split(it.Unit).Key()}, it.name.Work.Key())
			continue
		case len(lead) > 0 && len(lead) < len(work):
			c.count(place{home, lead.Key()}, work.Key())
		}
		c.count(place{it.home, anyProposal}, it.path)
		if sprint := first(lead, it.number); len(sprint) > 0 && !it.Blank {
			c.count(place{areaOf(home), "/own/" + sprint.Key()}, "")
		}
	}
	return c
}

func (c census) count(at place, what string) {
	t, seen := c[at]
	if !seen {
		t.first = what
	}
	t.several = t.several || t.first != what
	c[at] = t
}

// supersedes reports whether a sprint that a plan outlines has a contract of its
// own. The outline is then no wording of it, however late the plan is edited.
func (c census) supersedes(it *item) bool {
	sprint := naming.Split(it.Unit)
	negotiated := c.hasContract(it.area, sprint)
	// A plan in a sprint's own folder is that sprint's spec, or outlines the folders beside it.
	if it.folder.Counts() {
		negotiated = negotiated || c.hasContract(parent(it.area), it.folder) || c.hasContract(parent(it.area), sprint)
	}
	return negotiated && strings.HasPrefix(it.Unit, "sprint-")
}

func (c census) hasContract(area string, sprint words) bool {
	_, has := c[place{area, "/own/" + sprint.Key()}]
	return has
}

func (c census) several(at place) bool { return c[at].several }

// shorten cuts a long name to its ticket, unless another name shares that.
func (c census) shorten(home string, w words) words {
	if lead := w.Lead(); len(lead) == 2 && len(w.String()) > longLabel && !c.several(place{home, lead.Key()}) {
		return lead
	}
	return w
}
