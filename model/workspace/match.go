package workspace

import (
	"cmp"
	"maps"
	"slices"

	"parley/model"
	"parley/model/config"
)

// change is what a scan found new about one contract.
type change struct {
	label   string
	seen    []arrival
	removed []model.Removed
}

// match compares the files with the journals, and returns what they have still to record.
func (x *index) match() map[model.Key]*change {
	if !x.dirty.unmatched {
		if changes, sure := matchRewritten(x.files, x.journals.records); sure {
			return changes
		}
	}
	records := x.journals.records
	maps.DeleteFunc(records, func(_ model.Key, r *record) bool { return r.blank() })
	m := newMatcher(x)
	m.identify()
	kept := m.keepDecided()
	for _, c := range m.candidates {
		for _, v := range c.stale {
			key := m.holders[v.place()]
			kept[key] = append(kept[key], v)
		}
		if c.key != "" && records[c.key] == nil {
			records[c.key] = &record{stale: true}
		}
	}
	changes := map[model.Key]*change{}
	unreadable := m.unreadableFiles()
	for key, r := range records {
		if key == model.WorkspaceKey {
			continue
		}
		if !slices.Equal(r.Unreadable, unreadable[key]) {
			r.Unreadable = unreadable[key]
			r.stale = true
			x.dirty.changed()
		}
		if ch := m.compare(key, r, kept[key]); ch != nil {
			changes[key] = ch
		}
	}
	return changes
}

// matchRewritten is match for the usual case, in which a current contract's file
// has new bytes under the same heads, so that no file can have moved to another contract.
func matchRewritten(files *fileSet, records map[model.Key]*record) (changes map[model.Key]*change, sure bool) {
	if len(files.rewritten) == 0 {
		return nil, true
	}
	changes = map[model.Key]*change{}
	placed := map[string]bool{}
	for key, r := range records {
		for _, v := range r.Index.Held {
			if !files.rewritten[v.Path] {
				continue
			}
			if r.Index.Reused != "" || r.Index.archived() {
				return nil, false
			}
			if changes[key] == nil {
				changes[key] = &change{label: r.ID}
			}
			placed[v.Path] = true
			v.Version = files.byPath[v.Path].Version
			changes[key].seen = append(changes[key].seen, files.arrival(v))
		}
	}
	return changes, len(placed) == len(files.rewritten)
}

func (s *fileSet) arrival(v fileVersion) arrival {
	// A file that was context until now is not in the store, and this holds its bytes.
	_, _ = s.versions.bytes(v.Path, v.Version)
	return arrival{fileVersion: v, modified: s.byPath[v.Path].Stat.Stamp.ModTime()}
}

// candidatesOf makes a candidate of each group of files.
func candidatesOf(x *index) []*candidate {
	groups := x.files.grouped(x.archivedPaths())
	candidates := make([]*candidate, len(groups))
	for i, g := range groups {
		c := &candidate{id: g.ID, home: g.Home, context: g.Context, members: make([]fileVersion, 0, len(g.Members))}
		proposals := 0
		for _, member := range g.Members {
			f := x.files.byPath[member.Path]
			at := len(c.members)
			if f.proposes(member.Unit) {
				at = proposals
				proposals++
			}
			c.members = slices.Insert(c.members, at, fileVersion{member.Path, member.Unit, f.Version})
		}
		c.proposals = c.members[:proposals]
		candidates[i] = c
	}
	return candidates
}

// compare sets a record's name and notices, and returns its change, or nil.
// Kept are the files that stay with it, though they are not in its group.
func (m *matcher) compare(key model.Key, r *record, kept []fileVersion) *change {
	id, home := cmp.Or(r.Index.Label, string(key)), ""
	has := kept
	var context []string
	if c := m.taken[key]; c != nil {
		id = c.id
		home = c.home
		has = slices.Concat(c.members, kept)
		context = c.context
	}
	var notices []model.Notice
	if r.Index.archived() {
		has = r.Index.Held
		notices = m.archiveNotices(r)
	}
	for _, v := range r.Index.Held {
		if !r.Index.archived() && m.files.unreadable(v) {
			has = append(has, v)
			notices = append(notices, m.unreadableProposal(r, v)...)
			id = cmp.Or(r.Index.Label, id)
		}
	}
	r.setFolder(context, m.files.folderRolesOf(has))
	r.setMatch(id, home, len(has) == 0 && m.wasMisgrouped(key, r), notices)
	return m.differences(key, r, has)
}

func (m *matcher) differences(key model.Key, r *record, has []fileVersion) *change {
	ch := change{label: r.ID}
	for i, v := range has {
		if _, twice := find(has[:i], v.Path); !twice && !slices.Contains(r.Index.Held, v) {
			ch.seen = append(ch.seen, m.files.arrival(v))
		}
	}
	if path := m.reused[key]; path != "" {
		ch.removed = append(ch.removed, model.Removed{Path: path, Reused: true})
	}
	for _, v := range r.Index.Held {
		if _, kept := find(has, v.Path); kept || v.Path == m.reused[key] {
			continue
		}
		removed := model.Removed{Path: v.Path, Reused: m.retired(key) && m.free(key) && m.file(v).hasParts()}
		removed.Regrouped = m.regrouped(key, v)
		for _, a := range ch.seen {
			if _, held := find(r.Index.Held, a.Path); !held && a.Version == v.Version {
				removed.MovedTo = a.Path
				removed.Regrouped = false
			}
		}
		ch.removed = append(ch.removed, removed)
	}
	if len(ch.seen)+len(ch.removed) == 0 {
		return nil
	}
	return &ch
}

func (m *matcher) unreadableProposal(r *record, v fileVersion) []model.Notice {
	if m.versions.proposalIn(v) == nil && v.Path != r.Index.DecidedOn {
		return nil
	}
	return []model.Notice{{
		Kind: model.NoticeUnclear, Path: v.Path, ShutsGate: true,
		Message: "it can no longer be read (" + m.file(v).Reason + "); its last good version is shown",
	}}
}

func (m *matcher) archiveNotices(r *record) (notices []model.Notice) {
	for _, v := range r.Index.Held {
		if at := currentPath(m.files, r, v); !m.files.byPath[at].has(v.Version) {
			notices = append(notices, model.Notice{
				Kind: model.NoticeAfterClose, Path: at, ShutsGate: m.versions.proposalIn(v) != nil,
				Message: "it was changed or removed after it was archived",
			})
		}
	}
	return notices
}

// regrouped reports whether a file leaves a contract because a rule gives it to another.
func (m *matcher) regrouped(key model.Key, v fileVersion) bool {
	rule, _ := config.Match(m.config.Rules, v.Path)
	if rule.Contract == "" || rule.Contract == m.journals.records[key].ID {
		return false
	}
	return m.file(v).has(v.Version) && !m.retired(key) && v.Path != m.indexOf(key).DecidedOn
}

// wasMisgrouped reports whether a contract with no files was only ever a grouping
// that has been put right: its files are still there, and nobody decided on it.
func (m *matcher) wasMisgrouped(key model.Key, r *record) bool {
	if r.Index.decided() || m.retired(key) {
		return false
	}
	return slices.ContainsFunc(slices.Concat(r.Index.Held, r.Index.Left), func(v fileVersion) bool {
		return m.file(v).has(v.Version) || m.config.Ignored(v.Path)
	})
}
