package workspace

import (
	"slices"
	"strings"

	"parley/contract"
	"parley/model"
	"parley/model/grouping"
)

// A harness may write each new contract over the last one's proposal. The old
// contract is then retired, and keeps its replies until their bytes change.

// retired reports whether a journal's proposal file has gone on to another contract.
func (m *matcher) retired(key model.Key) bool {
	return m.reused[key] != "" || m.indexOf(key).Reused != ""
}

func (m *matcher) findReuse(c *candidate) {
	for _, now := range c.proposals {
		key, held := m.holders[now.place()]
		if !held || m.retired(key) {
			continue
		}
		if was, _ := find(m.indexOf(key).Held, now.Path); was.Version != now.Version {
			before := m.versions.proposalIn(was)
			if before == nil {
				before = m.lastProposal(key)
			}
			if !grouping.Same(before, m.versions.proposalIn(now)) && !m.isTruncated(was, now) {
				m.reused[key] = now.Path
			}
		}
	}
}

// isTruncated reports whether a version is only the start of the one before it.
func (m *matcher) isTruncated(was, now fileVersion) bool {
	before, _ := m.versions.document(was)
	after, _ := m.versions.document(now)
	return before != nil && after != nil && strings.HasPrefix(before.Text, after.Text)
}

// setAsideStale takes from a candidate the files that a retired contract left
// behind, until their bytes change.
func (m *matcher) setAsideStale(c *candidate) {
	isStale := func(v fileVersion) bool {
		key, held := m.holders[v.place()]
		if !held || !m.retired(key) || m.reused[key] == v.Path {
			return false
		}
		return slices.Contains(m.indexOf(key).Held, v) || m.writtenBeforeReuse(key, v) || m.gainedPostscript(key, v)
	}
	if !slices.ContainsFunc(c.members, isStale) {
		return
	}
	var members, proposals []fileVersion
	for i, v := range c.members {
		switch {
		case isStale(v):
			c.stale = append(c.stale, v)
		case i < len(c.proposals):
			proposals = append(proposals, v)
			fallthrough
		default:
			members = append(members, v)
		}
	}
	c.members = members
	c.proposals = proposals
}

// gainedPostscript reports whether a contract's review or grade has only grown
// by words that judge nothing, which must not hand its verdict to the next contract.
func (m *matcher) gainedPostscript(key model.Key, v fileVersion) bool {
	held, _ := find(m.indexOf(key).Held, v.Path)
	was, err := m.versions.document(held)
	if err != nil || len(was.Parts) == 0 {
		return false
	}
	now, err := m.versions.document(v)
	role := was.Parts[len(was.Parts)-1].Role
	judges := role == contract.RoleReview || role == contract.RoleGrade
	return err == nil && judges && model.OnlyGrew(was.Text, now, role, m.config)
}

// writtenBeforeReuse reports whether a reply that is found in the same scan as
// a reuse still answers the old contract: by what it states, else by its time.
func (m *matcher) writtenBeforeReuse(key model.Key, v fileVersion) bool {
	successor := m.files.byPath[m.reused[key]]
	if successor == nil || m.file(v).proposes(v.Unit) {
		return false
	}
	stated := m.versions.statedBy(v)
	next := m.versions.statedBy(fileVersion{Path: m.reused[key], Version: successor.Version})
	bothNumbered := stated.Number != "" && next.Number != ""
	bothNamed := stated.Contract != "" && next.Contract != ""
	if bothNumbered || bothNamed {
		return !grouping.Same(stated, next)
	}
	return m.file(v).Stat.Stamp.Modified < successor.Stat.Stamp.Modified
}
