package grouping

import (
	"slices"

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

// isChosen reports whether the config, or a field of its own, gives a file its place.
func (it *item) isChosen() bool { return it.fixed || len(it.declared) > 0 }

// isCompanion spots a name such as "sprint-9-manifest", which belongs to any contract of that number.
func (it *item) isCompanion() bool {
	lead := it.name.Work.Lead()
	own := it.isChosen() || it.Unit != "" || it.isCalledContract()
	return !own && lead.Counts() && len(lead) < len(it.name.Work)
}

// isProjectWide spots an outline of the whole project, which is other work than the contracts beside it.
func (it *item) isProjectWide() bool {
	unnamed := it.bare() && len(it.folder) == 0 && it.Unit == ""
	return it.isOutline() && unnamed && it.preset == nil
}

// isDigest spots a summary or a log that is about no one piece of work.
func (it *item) isDigest() bool {
	general := it.name.Sign == naming.Report || it.name.Sign == naming.Progress || it.name.Sign == naming.Notes
	numbered := len(it.number) > 0 || it.name.Words.Numbered() || len(it.folder.Lead()) > 0
	particular := it.isChosen() || numbered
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

// standing is a file's claim to be its contract's proposal. A later one is the stronger.
type standing int

const (
	blank standing = iota
	background
	outline
	companion
	agreement
)

func (g *group) standingOf(it *item) standing {
	ownName := !it.bare() && it.name.Work.Key() != g.label.Key()
	switch {
	case it.fixed:
		return agreement
	case it.Blank:
		return blank
	case it.name.Sign == naming.Project, it.name.Sign == naming.Notes:
		return background
	case it.isOutline():
		return outline
	case it.isCompanion() && g.founder.isCalledContract(), g.bare() && ownName && len(it.declared) == 0:
		return companion
	}
	return agreement
}

// keepOneProposal makes context of the specs and companions beside a contract.
// Files of equal standing are its rounds.
func (s *sorter) keepOneProposal() {
	for _, g := range s.groups {
		proposals := where(g.items, (*item).proposes)
		best := blank
		for _, it := range proposals {
			best = max(best, g.standingOf(it))
		}
		for _, it := range proposals {
			// A contract that is still being written is a round too.
			if g.standingOf(it) < best && (!it.Blank || it.name.Sign != naming.Proposal) {
				it.role = contract.RoleContext
			}
		}
	}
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
