package grouping

import (
	"path"
	"slices"
	"strings"

	"parley/contract"
)

func (s *sorter) placeReplies(all []*item) {
	var strays []*item
	for _, it := range all {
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
		return s.named(it, split(it.Unit)), whyUnit
	}
	if len(it.ruled) > 0 {
		return s.ruledGroup(it), whyRule
	}
	if g := s.declaredGroup(it); g != nil {
		return g, whyDeclared
	}
	if g, why := s.namedGroup(it); g != nil && !conflicts(it.declared, g.label) {
		return g, why
	}
	g, why := s.nearbyGroup(it)
	// Under fixed names, last sprint's grade lies beside this sprint's contract.
	if g == nil || conflicts(it.stated(), g.stated) || conflicts(it.stated(), g.label) {
		return nil, ""
	}
	return g, why
}

func (s *sorter) declaredGroup(it *item) *group {
	if g := s.named(it, it.declared); g != nil || len(it.declared) == 0 {
		return g
	}
	if g := s.named(it, it.declared.lead()); g != nil {
		return g
	}
	// A pull request's text is seldom kept near the contracts.
	if _, holds := s.beside[place{it.home, anyProposal}]; !holds && it.Role == contract.RoleHandoff {
		g, _ := s.at(place{everywhere, it.declared.key()})
		return g
	}
	return nil
}

func (s *sorter) namedGroup(it *item) (*group, string) {
	// In "review-2" the number may be a round, so the title knows better.
	if it.bare() || it.name.loose {
		if g := s.named(it, it.number); g != nil && (len(it.folder) == 0 || !conflicts(it.folder, g.label)) {
			return g, whyTitle
		}
	}
	if it.bare() {
		return nil, ""
	}
	for _, name := range it.readings {
		g := s.meant(it, name)
		if g != nil && (!it.name.loose || !conflicts(it.number, g.label)) {
			return g, whyName
		}
	}
	if !it.name.stem.numbered() {
		return s.named(it, it.number), whyTitle
	}
	return nil, ""
}

// nearbyGroup places a reply whose name and text point at no known contract.
func (s *sorter) nearbyGroup(it *item) (*group, string) {
	unnamed := it.bare() || it.name.loose
	ownFolder := len(it.folder) > 0
	if !unnamed && (len(it.declared) > 0 || it.name.stem.numbered() && !it.folder.numbered()) {
		return nil, ""
	}
	if g := s.beside[place{path.Dir(it.path), planProposal}]; g != nil && it.Role == contract.RoleProgress {
		return g, whyPlan
	}
	if g := s.beside[place{it.home, bareProposal}]; g != nil && (unnamed || ownFolder || s.beside[place{it.home, anyProposal}] == g) {
		return g, whyFolder
	}
	for _, dir := range []string{it.home, it.area} {
		if g, holds := s.beside[place{dir, anyProposal}]; holds {
			if g == nil || !g.bare && !unnamed && g.Home == it.home || g.loose && it.name.loose {
				return nil, ""
			}
			return g, whyNearby
		}
	}
	if g := s.enclosingGroup(it); g != nil {
		return g, whyFolder
	}
	if !unnamed || it.folder.numbered() {
		return nil, ""
	}
	return s.onlyAbove(it), whyNearby
}

// enclosingGroup finds the contract that one of the file's folders is named after.
func (s *sorter) enclosingGroup(it *item) *group {
	for dir := it.area; dir != ""; dir = parent(dir) {
		folder := split(path.Base(dir))
		if folder.all(pastWord) {
			break
		}
		for _, w := range []words{folder, folder.lead()} {
			if g, _ := s.at(place{parent(dir), w.key()}); g != nil {
				return g
			}
		}
		if folder.numbered() {
			break
		}
	}
	return nil
}

// onlyAbove finds the one proposal, named by role, of the nearest folder above that has any.
func (s *sorter) onlyAbove(it *item) *group {
	for dir := it.area; dir != ""; dir = parent(dir) {
		if folder := split(path.Base(dir)); folder.all(pastWord) || folder.numbered() {
			break
		}
		if g, holds := s.beside[place{parent(dir), anyProposal}]; holds {
			// The area leaves out a folder such as .harness, which may hold both.
			if g != nil && g.bare && strings.HasPrefix(it.path, g.Home+"/") {
				return g
			}
			return s.beside[place{parent(dir), bareProposal}]
		}
	}
	return nil
}

func (s *sorter) groupOfStray(it *item) (*group, string) {
	switch {
	case it.Unit != "":
		return s.found(it, it.home, split(it.Unit)), whyUnit
	case len(it.declared) > 0:
		return s.found(it, homeNamed(it, it.declared), it.declared), whyDeclared
	case len(it.number) > 0 && (it.name.loose || it.bare() && !it.folder.numbered()):
		return s.found(it, it.home, it.number), whyTitle
	}
	if _, holds := s.beside[place{it.home, anyProposal}]; !holds && !it.name.stem.numbered() {
		if g := s.enclosingGroup(it); g != nil {
			return g, whyFolder
		}
	}
	switch {
	case !it.bare():
		return s.found(it, it.home, it.name.stem), whyName
	case len(it.folder) > 0 && s.beside[place{it.home, bareProposal}] == nil:
		return s.found(it, parent(it.home), it.folder), whyFolder
	}
	// With no proposal to tell them apart, a folder's self-check and grade are about the same work.
	at := place{it.home, bareReplies}
	_, proposed := s.beside[place{it.home, anyProposal}]
	if g := s.beside[at]; g != nil && !proposed {
		return g, whyFolder
	}
	s.beside[at] = s.found(it, it.home, first(it.name.full.withoutRounds(), words{string(it.Role)}))
	return s.beside[at], whyAlone
}

// homeNamed is the folder above the one that bears the label, else the file's own.
func homeNamed(it *item, label words) string {
	for dir := it.home; dir != "" && !label.numbered(); dir = parent(dir) {
		if split(path.Base(dir)).key() == label.key() {
			return parent(dir)
		}
	}
	return it.home
}
