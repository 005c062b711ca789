package workspace

import (
	"slices"

	"parley/contract"
	"parley/model"
)

// A contract on which the person has decided outlasts any change in how its
// files are read or grouped, be it by a rule or by a later release.

// keepDecided runs once the groups have their keys. It returns the files that
// stay with a journal against the grouping, and takes them out of their groups.
func (m *matcher) keepDecided() map[model.Key][]fileVersion {
	keepers := map[place]model.Key{}
	for at, key := range m.holders {
		if m.decided(key) && m.keeps(key, at) {
			keepers[at] = key
		}
	}
	for _, c := range m.candidates {
		if c.key == "" || !m.decided(c.key) {
			continue
		}
		// Another row's old proposal is no new round, and must not lapse an approval.
		for _, v := range c.proposals {
			key, held := m.holders[v.place()]
			if held && key != c.key && slices.Contains(m.indexOf(key).Held, v) {
				keepers[v.place()] = key
			}
		}
	}
	kept := map[model.Key][]fileVersion{}
	for at, key := range keepers {
		kept[key] = append(kept[key], fileVersion{at.path, at.unit, m.files.byPath[at.path].Version})
	}
	for _, c := range m.candidates {
		isKept := func(v fileVersion) bool { return keepers[v.place()] != "" }
		if len(keepers) > 0 && slices.ContainsFunc(c.members, isKept) {
			c.proposals = slices.DeleteFunc(slices.Clone(c.proposals), isKept)
			c.members = slices.DeleteFunc(c.members, isKept)
		}
	}
	return kept
}

// decided reports whether a journal is a current contract's, and has a decision.
func (m *matcher) decided(key model.Key) bool {
	r := m.journals.records[key]
	return r != nil && r.Index.decided() && !m.retired(key)
}

// keeps reports whether a decided contract keeps one of its files. It keeps them
// all if no group is its own, and else the proposal that was last decided on.
func (m *matcher) keeps(key model.Key, at place) bool {
	j := m.indexOf(key)
	held, _ := find(j.Held, at.path)
	if m.file(held) == nil || m.files.unreadable(held) {
		return false // It is the file that has changed, and not the reading.
	}
	c := m.taken[key]
	if c == nil {
		return true
	}
	// A proposal in a new file takes over, as a sprint's contract does from its outline in a plan.
	takenOver := slices.ContainsFunc(c.proposals, func(v fileVersion) bool { return m.holders[v.place()] == "" })
	return at.path == j.DecidedOn && !takenOver
}

// readerFor reads a contract's versions. A file that the person decided on as a
// proposal is still read as one, if today's reading of that version says otherwise.
func (c *versionCache) readerFor(journal model.Journal) func(string, model.VersionID) (*contract.Document, error) {
	decidedOn := map[string]model.VersionID{}
	for _, e := range journal.Events {
		if d := e.Decision; d != nil && d.Version != "" {
			decidedOn[d.Path] = d.Version
		}
	}
	return func(path string, id model.VersionID) (*contract.Document, error) {
		decided, found := decidedOn[path]
		if !found || c.proposalIn(fileVersion{Path: path, Version: decided}) != nil {
			return c.read(path, id)
		}
		data, err := c.bytes(path, id)
		if err != nil {
			return nil, err
		}
		return readGuarded(path, data, contract.Options{Role: contract.RoleProposal, Words: c.site.config().Words})
	}
}
