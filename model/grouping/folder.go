package grouping

import (
	"path"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/naming"
)

// isOutline spots a spec, a plan or a PRD, which is the proposal only where there is no contract.
func (it *item) isOutline() bool {
	if it.fixed || len(it.declared) > 0 && it.name.Sign == naming.None {
		return false
	}
	return it.sign == naming.Spec || it.sign == naming.Project || it.sign == naming.Notes
}

// isCalledContract reports whether a proposal's name, title or folder says that it is one.
func (it *item) isCalledContract() bool {
	return it.sign == naming.Proposal || naming.FolderSign(it.path) == naming.Proposal && !it.isOutline()
}

// isCompanion spots a name such as "sprint-9-manifest", which belongs to any contract of that number.
func (it *item) isCompanion() bool {
	lead := it.name.Work.Lead()
	own := it.fixed || len(it.declared) > 0 || it.Unit != "" || it.isCalledContract()
	return !own && lead.Counts() && len(lead) < len(it.name.Work)
}

// isProjectWide spots an outline of the whole project, which is other work than the contracts beside it.
func (it *item) isProjectWide() bool {
	return it.isOutline() && it.bare() && len(it.folder) == 0 && it.Unit == "" && it.preset == nil
}

// isDigest spots a summary or a log that is about no one piece of work.
func (it *item) isDigest() bool {
	general := it.name.Sign == naming.Report || it.name.Sign == naming.Progress || it.name.Sign == naming.Notes
	particular := it.fixed || len(it.stated()) > 0 || it.name.Words.Numbered() || len(it.folder.Lead()) > 0
	return general && !particular && it.Unit == ""
}

// numberedAreas returns the areas whose work is counted, as sprints are.
func numberedAreas(replies []*item, groups []*group) map[string]bool {
	areas := map[string]bool{}
	for _, it := range replies {
		areas[it.area] = areas[it.area] || len(it.name.Work.Lead()) > 0 && !it.name.Loose
	}
	counted := map[string]int{}
	for _, g := range groups {
		if len(g.label.Lead()) > 0 {
			counted[g.area]++
			areas[g.area] = areas[g.area] || counted[g.area] > 1
		}
	}
	return areas
}

// settleByPattern lets the clear sprints settle the unclear ones: a file that
// reads as nothing takes the role that all the others of its pattern have.
func settleByPattern(items []*item) {
	const enough = 2
	type tally struct {
		role  contract.Role
		count int
	}
	patterns := map[string]tally{}
	for _, it := range items {
		if it.Role == "" || it.Unit != "" {
			continue
		}
		t := patterns[it.pattern]
		if t.count > 0 && t.role != it.role {
			t.count = -len(items) // The pattern tells nothing.
		}
		patterns[it.pattern] = tally{it.role, t.count + 1}
	}
	for _, it := range items {
		if t := patterns[it.pattern]; it.role == "" && !it.fixed && t.count >= enough {
			it.role = t.role
		}
	}
}

// keepOneProposal makes context of the specs and companions beside a contract.
// Files of equal standing are its rounds.
func (s *sorter) keepOneProposal() {
	for _, g := range s.groups {
		standing := func(it *item) int {
			switch {
			case it.fixed:
				return 4
			case it.Blank:
				return 0
			case it.name.Sign == naming.Project, it.name.Sign == naming.Notes:
				return 1
			case it.isOutline():
				return 2
			case it.isCompanion() && g.founder.isCalledContract():
				return 3
			case g.bare() && !it.bare() && it.name.Work.Key() != g.label.Key() && len(it.declared) == 0:
				return 3
			}
			return 4
		}
		proposals := where(g.items, (*item).proposes)
		best := 0
		for _, it := range proposals {
			best = max(best, standing(it))
		}
		for _, it := range proposals {
			// A contract that is still being written is a round too.
			if standing(it) < best && (!it.Blank || it.name.Sign != naming.Proposal) {
				it.role = contract.RoleContext
			}
		}
	}
}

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
	return called || (exchanged || ofSprint) && !g.isLeftInArchive()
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
		chosen := slices.ContainsFunc(g.items, func(it *item) bool { return it.fixed || len(it.declared) > 0 })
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
	case !it.proposes():
		// A reply with no proposal fits if it is named as the others are.
		return counted || l.nouns[""] && it.name.Sign.Judges() && !it.bare()
	case it.Unit != "":
		backlog := l.contracts > 0 || it.name.Sign == naming.Project
		return l.answered[it.path] || counted || !backlog || it.Kind == contract.KindTask
	case it.isProjectWide(), it.name.Sign == naming.Project:
		return false
	}
	// A plan or a task may stand beside a few contracts, but not outside a settled layout.
	const settled = 3
	otherKind := it.Kind != contract.KindSprint && l.contracts < settled
	usualDir := 4*l.proposalDirs[g.dirPattern(it)] > l.contracts
	return counted || otherKind || usualDir
}

// settleReplies reads "approved" as a grade where there was work to judge, and
// no contract of its own to review.
func (s *sorter) settleReplies() {
	for _, g := range s.groups {
		negotiated := slices.ContainsFunc(g.items, func(it *item) bool { return it.proposes() && it.Unit == "" })
		if negotiated || !g.has(contract.RoleHandoff) {
			continue
		}
		for _, it := range g.items {
			ofTerms := it.name.Sign == naming.Review || naming.ParseTitle(it.Title).Sign == naming.Review
			if it.role == contract.RoleReview && !it.fixed && !ofTerms {
				it.role = contract.RoleGrade
			}
		}
	}
}

// placeContext lists a file with the contract whose folder it lies in, or whose number it bears.
func (s *sorter) placeContext(all []*item) {
	for _, it := range all {
		var g *group
		switch {
		case it.why != "":
		case it.preset != nil:
			g = s.own[place{it.preset.home, it.preset.label.Key()}]
		case len(it.name.Work.Lead()) > 0 && !it.name.Loose:
			g = s.named(it, it.name.Work.Lead())
		case len(it.folder) > 0:
			g, _ = s.at(place{parent(it.area), it.folder.Key()})
		}
		if g != nil {
			g.items = append(g.items, it)
		}
	}
}
