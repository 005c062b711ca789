package grouping

import (
	"path"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/naming"
)

func (s *sorter) placeReplies(all []*item) {
	var strays []*item
	numbered := numberedAreas(all, s.groups)
	for _, it := range all {
		if it.isDigest() && numbered[it.area] && s.beside[place{path.Dir(it.path), planProposal}] == nil {
			continue
		}
		if g, why := s.groupOfReply(it); g != nil {
			s.join(it, g, why)
		} else {
			strays = append(strays, it)
		}
	}
	// Replies with no proposal make groups of their own, those that state a
	// contract first, so that the others can find it.
	slices.SortStableFunc(strays, func(a, b *item) int { return min(len(b.stated()), 1) - min(len(a.stated()), 1) })
	for _, it := range strays {
		g, why := s.groupOfStray(it)
		s.join(it, g, why)
	}
}

func (s *sorter) groupOfReply(it *item) (*group, string) {
	if it.Unit != "" {
		return s.named(it, naming.Split(it.Unit)), whyUnit
	}
	if g, why := s.fixedGroup(it); g != nil {
		return g, why
	}
	if g := s.declaredGroup(it); g != nil {
		return g, whyDeclared
	}
	if g, why := s.namedGroup(it); g != nil && !naming.Conflict(it.declared, g.label) {
		return g, why
	}
	g, why := s.nearbyGroup(it)
	// Under fixed names, last sprint's grade lies beside this sprint's contract.
	if g == nil || naming.Conflict(it.stated(), g.founder.stated()) || naming.Conflict(it.stated(), g.label) {
		return nil, ""
	}
	return g, why
}

func (s *sorter) declaredGroup(it *item) *group {
	if len(it.declared) == 0 {
		return nil
	}
	for _, name := range []words{it.declared, it.declared.Lead()} {
		if g := s.named(it, name); g != nil {
			return g
		}
	}
	// A pull request's text is seldom kept near the contracts.
	if it.role == contract.RoleHandoff && !s.holdsProposal(it.home) {
		g, _ := s.at(place{everywhere, it.declared.Key()})
		return g
	}
	return nil
}

func (s *sorter) namedGroup(it *item) (*group, string) {
	// In "review-2" the number may be a round, so the title knows better.
	if it.bare() || it.name.Loose {
		if g := s.named(it, it.number); g != nil && !naming.Conflict(it.folder, g.label) {
			return g, whyTitle
		}
	}
	if it.bare() {
		return nil, ""
	}
	for _, name := range it.readings {
		if g := s.named(it, name); g != nil && (!it.name.Loose || !naming.Conflict(it.number, g.label)) {
			return g, whyName
		}
	}
	if !it.name.Work.Numbered() {
		return s.named(it, it.number), whyTitle
	}
	return nil, ""
}

// nearbyGroup places a reply whose name and text point at no known contract.
func (s *sorter) nearbyGroup(it *item) (*group, string) {
	unnamed := it.bare() || it.name.Loose
	otherWork := len(it.declared) > 0 || it.name.Work.Numbered() && !it.folder.Numbered()
	if otherWork && !unnamed {
		return nil, ""
	}
	if g := s.beside[place{path.Dir(it.path), planProposal}]; g != nil && it.role == contract.RoleProgress {
		return g, whyPlan
	}
	if g := s.beside[place{it.home, bareProposal}]; g != nil {
		if unnamed || len(it.folder) > 0 || s.beside[place{it.home, anyProposal}] == g {
			return g, whyFolder
		}
	}
	for _, dir := range []string{it.home, it.area} {
		if s.holdsProposal(dir) {
			return s.onlyBeside(it, dir), whyNearby
		}
	}
	if g := s.enclosingGroup(it); g != nil {
		return g, whyFolder
	}
	if !unnamed || it.folder.Numbered() {
		return nil, ""
	}
	return s.onlyAbove(it), whyNearby
}

// onlyBeside returns a folder's only contract, unless the reply's name is that of other work.
func (s *sorter) onlyBeside(it *item, dir string) *group {
	g := s.beside[place{dir, anyProposal}]
	switch {
	case g == nil, g.founder.name.Loose && it.name.Loose:
		return nil
	case g.bare(), it.bare(), it.name.Loose, g.home != it.home:
		return g
	}
	return nil
}

// enclosingGroup finds the contract that one of the file's folders is named after.
func (s *sorter) enclosingGroup(it *item) *group {
	for dir := it.area; dir != "" && !naming.IsPast(path.Base(dir)); dir = parent(dir) {
		folder := naming.Split(path.Base(dir))
		for _, w := range []words{folder, folder.Lead()} {
			if g, _ := s.at(place{parent(dir), w.Key()}); g != nil {
				return g
			}
		}
		if folder.Numbered() {
			return s.named(it, folder.Lead())
		}
	}
	return nil
}

// onlyAbove finds the one proposal, named by role, of the nearest folder above that has any.
func (s *sorter) onlyAbove(it *item) *group {
	for dir := it.area; dir != ""; dir = parent(dir) {
		if folder := path.Base(dir); naming.IsPast(folder) || naming.Split(folder).Numbered() {
			break
		}
		if !s.holdsProposal(parent(dir)) {
			continue
		}
		// The area leaves out a folder such as .harness, which may hold both.
		g := s.beside[place{parent(dir), anyProposal}]
		if g != nil && g.bare() && strings.HasPrefix(it.path, g.home+"/") {
			return g
		}
		return s.beside[place{parent(dir), bareProposal}]
	}
	return nil
}

func (s *sorter) groupOfStray(it *item) (*group, string) {
	lead := it.name.Work.Lead()
	switch {
	case it.Unit != "":
		return s.found(it, it.home, naming.Split(it.Unit)), whyUnit
	case len(it.declared) > 0:
		return s.found(it, homeNamed(it, it.declared), it.declared), whyDeclared
	case len(it.number) > 0 && it.name.Loose, len(it.number) > 0 && it.bare() && !it.folder.Numbered():
		return s.found(it, it.home, it.number), whyTitle
	case len(lead) == 2 && lead[0] == "sprint":
		return s.found(it, it.home, lead), whyName
	}
	if !s.holdsProposal(it.home) && !it.name.Work.Numbered() {
		if g := s.enclosingGroup(it); g != nil {
			return g, whyFolder
		}
	}
	// A numbered folder is one contract, however many reviewers wrote in it.
	ownNumber := it.name.Work.Numbered() && !it.name.Loose
	ofFolder := it.bare() || it.folder.Lead().Counts() && !ownNumber
	switch {
	case ofFolder && len(it.folder) > 0 && s.beside[place{it.home, bareProposal}] == nil:
		return s.found(it, parent(it.home), it.folder), whyFolder
	case !it.bare():
		return s.found(it, it.home, it.name.Work), whyName
	}
	// With no proposal to tell them apart, a folder's self-check and grade are about the same work.
	at := place{it.home, bareReplies}
	if g := s.beside[at]; g != nil && !s.holdsProposal(it.home) {
		return g, whyFolder
	}
	s.beside[at] = s.found(it, it.home, first(it.name.Words.WithoutRounds(), words{string(it.role)}))
	return s.beside[at], whyAlone
}

// homeNamed is the folder above the one that bears the label, else the file's own.
func homeNamed(it *item, label words) string {
	for dir := it.home; dir != "" && !label.Numbered(); dir = parent(dir) {
		if naming.Split(path.Base(dir)).Key() == label.Key() {
			return parent(dir)
		}
	}
	return it.home
}
