package grouping

import (
	"path"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/naming"
)

// layout is what the folder's surest contracts have in common.
type layout struct {
	// proposalDirs counts their proposals by folder, with numbers masked.
	proposalDirs map[string]int
	// answered holds the files of several contracts that have had a reply to one.
	answered map[string]bool
	// nouns holds what they count, such as "sprint".
	nouns map[string]bool
	// contracts counts those with a proposal in a file of their own.
	contracts int
}

// isSure reports whether a group is a contract whatever else the folder holds:
// it is named or declared as one, or two roles have spoken in it.
func (g *group) isSure() bool {
	called := slices.ContainsFunc(g.items, func(it *item) bool {
		named := it.proposes() && it.isCalledContract() && !it.Blank
		return it.fixed || it.preset != nil || named
	})
	speaking := where(g.items, func(it *item) bool { return !it.isContext() })
	exchanged := slices.ContainsFunc(speaking, func(it *item) bool { return it.role != speaking[0].role })
	onlyPlanned := g.founder.Unit != "" && g.founder.proposes()
	ofSprint := g.noun() == "sprint" && !onlyPlanned
	live := (exchanged || ofSprint) && !g.isLeftInArchive()
	return called || live
}

// isLeftInArchive spots replies in an archive that holds no proposal of theirs.
func (g *group) isLeftInArchive() bool {
	return !g.founder.proposes() && slices.ContainsFunc(strings.Split(g.founder.home, "/"), naming.IsPast)
}

// noun is what a group's label counts, or "" if it is no count.
func (g *group) noun() string {
	switch {
	case g.label.OpensWithDate():
		return ""
	case g.label[:1].Numbered() && len(g.label) > 1:
		return "#" // "09-architecture" may be a chapter
	case g.label[:1].Numbered():
		return "sprint"
	case g.label[:min(2, len(g.label))].Numbered():
		return g.label[0]
	}
	return ""
}

// dirPattern is the folder of a proposal, with its numbers and its own name masked.
func (g *group) dirPattern(it *item) string {
	if it.bare() && len(it.folder) > 0 {
		return maskNumbers(path.Dir(path.Dir(it.path))) + "/*/" + path.Base(it.path)
	}
	return maskNumbers(path.Dir(it.path))
}

// dropOutsiders makes context of what does not fit the layout of the sure
// contracts. Where there are none, every group stands.
func (s *sorter) dropOutsiders() {
	l := layout{proposalDirs: map[string]int{}, answered: map[string]bool{}, nouns: map[string]bool{}}
	for _, g := range s.groups {
		if !g.isSure() {
			continue
		}
		l.nouns[g.noun()] = true
		for _, it := range where(g.items, (*item).proposes) {
			l.answered[it.path] = true
		}
		if g.founder.proposes() && g.founder.Unit == "" {
			l.contracts++
			l.proposalDirs[g.dirPattern(g.founder)]++
		}
	}
	if len(l.nouns) > 0 {
		s.groups = slices.DeleteFunc(s.groups, func(g *group) bool { return !g.isSure() && !l.fits(g) })
	}
	s.dropOverviews()
}

// dropOverviews makes context of the spec and the report in a folder that holds
// numbered contracts: they are about all of those.
func (s *sorter) dropOverviews() {
	counted := map[string]int{}
	for _, g := range s.groups {
		if g.label.Counts() && g.founder.proposes() && g.founder.isCalledContract() {
			counted[g.home]++
		}
	}
	s.groups = slices.DeleteFunc(s.groups, func(g *group) bool {
		chosen := slices.ContainsFunc(g.items, (*item).isChosen)
		ofFolder := g.bare() && g.home != g.founder.home
		return ofFolder && !chosen && counted[g.founder.home] > 1
	})
}

func (l layout) fits(g *group) bool {
	it := g.founder
	counted := g.noun() != "" && l.nouns[g.noun()]
	switch {
	case len(it.declared) > 0 && (strings.HasSuffix(it.path, ".md") || it.replies()):
		return true
	case g.isLeftInArchive():
		return false
	case counted && (it.Unit != "" || !it.proposes()):
		return true
	case !it.proposes():
		// A reply with no proposal fits if it is named as the others are.
		return l.nouns[""] && it.name.Sign.Judges() && !it.bare()
	case it.Unit != "":
		backlog := l.contracts > 0 || it.name.Sign == naming.Project
		return l.answered[it.path] || !backlog || it.Kind == contract.KindTask
	case it.isProjectWide(), it.name.Sign == naming.Project:
		return false
	}
	// A plan or a task may stand beside a few contracts, but not outside a settled layout.
	const settled = 3
	otherKind := it.Kind != contract.KindSprint && l.contracts < settled
	usualDir := 4*l.proposalDirs[g.dirPattern(it)] > l.contracts
	return counted || otherKind || usualDir
}
