package workspace

import (
	"cmp"
	"maps"
	"slices"

	"parley/model"
	"parley/model/grouping"
)

// change is what a look found new about one contract.
type change struct {
	label   string
	seen    []arrival
	removed []model.Removed
}

// match compares the files with the journals, and returns what they have still to record.
func (w *Workspace) match(l *look) map[model.Key]*change {
	if !w.unmatched {
		if changes, sure := w.matchRewritten(); sure {
			return changes
		}
	}
	maps.DeleteFunc(w.Records, func(_ model.Key, r *record) bool { return r.blank() })
	m := &matcher{
		Workspace: w, look: l, claims: w.claims(),
		holders: make(map[place]model.Key, len(w.Files)),
		claimed: make(map[model.Key]*claim, len(w.Records)), reused: map[model.Key]string{},
	}
	m.identify()
	stale := map[model.Key][]holding{}
	for _, c := range m.claims {
		for _, h := range c.stale {
			key := m.holders[place{h.Path, h.Unit}]
			stale[key] = append(stale[key], h)
		}
		if c.key != "" && w.Records[c.key] == nil {
			w.Records[c.key] = &record{stale: true}
		}
	}
	changes := map[model.Key]*change{}
	for key, r := range w.Records {
		if key == model.WorkspaceKey {
			continue
		}
		if ch := m.compare(key, r, stale[key]); ch != nil {
			changes[key] = ch
		}
	}
	return changes
}

// matchRewritten is match for the usual case, in which a living contract's file
// has new bytes under the same heads, so that no file can have changed hands.
func (w *Workspace) matchRewritten() (changes map[model.Key]*change, sure bool) {
	if len(w.rewritten) == 0 {
		return nil, true
	}
	changes, placed := map[model.Key]*change{}, map[string]bool{}
	for key, r := range w.Records {
		for _, h := range r.Gist.Held {
			if !w.rewritten[h.Path] {
				continue
			}
			if r.Gist.Reused != "" || r.Gist.Shelved != nil {
				return nil, false
			}
			if changes[key] == nil {
				changes[key] = &change{label: r.ID}
			}
			h.Version, placed[h.Path] = w.Files[h.Path].Version, true
			changes[key].seen = append(changes[key].seen, w.arrival(h))
		}
	}
	return changes, len(placed) == len(w.rewritten)
}

func (w *Workspace) arrival(h holding) arrival {
	return arrival{holding: h, modified: w.Files[h.Path].Seen.Stamp.ModTime()}
}

// grouped sorts the files into groups, unless no file's heads have changed.
func (w *Workspace) grouped() []grouping.Group {
	shelved := w.shelved()
	if w.groups != nil && maps.Equal(shelved, w.ungrouped) {
		return w.groups
	}
	files := make([]grouping.File, 0, len(w.Files))
	for _, name := range w.sortedNames() {
		if f := w.Files[name]; f.hasParts() && !shelved[name] {
			files = append(files, grouping.File{Path: name, Heads: f.Heads})
		}
	}
	w.groups, w.ungrouped = w.sorter.Sort(files, w.Config().Rules), shelved
	return w.groups
}

// sortedNames lists the files in order. It starts from the last list, which
// costs far less to sort again than the map's own order does.
func (w *Workspace) sortedNames() []string {
	w.names = slices.DeleteFunc(w.names, func(name string) bool { return w.Files[name] == nil })
	if known := w.names; len(known) < len(w.Files) {
		for name := range w.Files {
			if _, listed := slices.BinarySearch(known, name); !listed {
				w.names = append(w.names, name)
			}
		}
		slices.Sort(w.names)
	}
	return w.names
}

func (w *Workspace) claims() []*claim {
	groups := w.grouped()
	claims := make([]*claim, len(groups))
	for i, g := range groups {
		c := &claim{id: g.ID, home: g.Home, members: make([]holding, 0, len(g.Members))}
		proposals := 0
		for _, member := range g.Members {
			f, at := w.Files[member.Path], len(c.members)
			if f.proposes(member.Unit) {
				at = proposals
				proposals++
			}
			c.members = slices.Insert(c.members, at, holding{member.Path, member.Unit, f.Version})
		}
		c.proposals, claims[i] = c.members[:proposals], c
	}
	return claims
}

// compare sets a record's name and troubles, and returns its change, or nil.
func (m *matcher) compare(key model.Key, r *record, stale []holding) *change {
	id, home, has := cmp.Or(r.Gist.Label, string(key)), "", stale
	if c := m.claimed[key]; c != nil {
		id, home, has = c.id, c.home, slices.Concat(c.members, stale)
	}
	var troubles []model.Notice
	if r.Gist.Shelved != nil {
		has, troubles = r.Gist.Held, m.shelfTroubles(r)
	}
	for _, h := range r.Gist.Held {
		if r.Gist.Shelved == nil && m.troubled(h) {
			has, troubles = append(has, h), append(troubles, m.trouble(h))
			id = cmp.Or(r.Gist.Label, id)
		}
	}
	hidden := len(has) == 0 && m.absorbed(key, r)
	if id != r.ID || home != r.Home || hidden != r.Hidden || !slices.Equal(troubles, r.Troubles) {
		r.ID, r.Home, r.Hidden, r.Troubles, r.stale = id, home, hidden, troubles, true
	}
	return m.differences(key, r, has)
}

func (m *matcher) differences(key model.Key, r *record, has []holding) *change {
	ch := change{label: r.ID}
	for i, h := range has {
		if _, twice := find(has[:i], h.Path); !twice && !slices.Contains(r.Gist.Held, h) {
			ch.seen = append(ch.seen, m.arrival(h))
		}
	}
	if path := m.reused[key]; path != "" {
		ch.removed = append(ch.removed, model.Removed{Path: path, Reused: true})
	}
	for _, h := range r.Gist.Held {
		if _, kept := find(has, h.Path); kept || h.Path == m.reused[key] {
			continue
		}
		removed := model.Removed{Path: h.Path, Reused: m.retired(key) && m.free(key) && m.Files[h.Path].hasParts()}
		for _, a := range ch.seen {
			if _, held := find(r.Gist.Held, a.Path); !held && a.Version == h.Version {
				removed.MovedTo = a.Path
			}
		}
		ch.removed = append(ch.removed, removed)
	}
	if len(ch.seen)+len(ch.removed) == 0 {
		return nil
	}
	return new(ch)
}

// troubled reports whether a contract's file is there but can no longer be
// read as one. The contract keeps its last good reading.
func (w *Workspace) troubled(h holding) bool {
	f := w.Files[h.Path]
	return f != nil && !f.hasParts() && (f.Refused || f.Version != h.Version)
}

func (w *Workspace) trouble(h holding) model.Notice {
	return model.Notice{
		Kind: model.NoticeUnclear, Path: h.Path, ShutsGate: w.proposalIn(h) != nil,
		Message: "it can no longer be read (" + w.Files[h.Path].Reason + "); its last good version is shown",
	}
}

// absorbed reports whether a contract with no files was only ever a grouping
// that has been put right: its files are still there, and nobody decided on it.
func (m *matcher) absorbed(key model.Key, r *record) bool {
	if r.Gist.Decided || m.retired(key) {
		return false
	}
	for _, h := range slices.Concat(r.Gist.Held, r.Gist.Left) {
		if f := m.Files[h.Path]; f != nil && f.Version == h.Version || m.Config().Ignored(h.Path) {
			return true
		}
	}
	return false
}
