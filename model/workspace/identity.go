package workspace

import (
	"maps"
	"slices"

	"parley/contract"
	"parley/model"
	"parley/model/config"
	"parley/model/grouping"
)

// candidate is a group of files that has yet to be matched to a journal.
type candidate struct {
	// context are the files that belong to it, but are no part of its exchange.
	context  []string
	id, home string
	// members has the proposals first; proposals is that part of it.
	members, proposals []fileVersion
	// stale are members that stay with the contract that last had their file.
	stale []fileVersion
	key   model.Key
}

// matcher decides which journal each group of files belongs to.
type matcher struct {
	files    *fileSet
	journals *journalSet
	versions *versionCache
	config   config.Config

	candidates []*candidate
	holders    map[place]model.Key
	taken      map[model.Key]*candidate
	// reused gives the path of each proposal that is found to hold another contract.
	reused map[model.Key]string
}

func newMatcher(x *index) *matcher {
	return &matcher{
		files: x.files, journals: x.journals, versions: x.versions, config: x.site.config(),
		candidates: candidatesOf(x),
		holders:    make(map[place]model.Key, len(x.files.byPath)),
		taken:      make(map[model.Key]*candidate, len(x.journals.records)),
		reused:     map[model.Key]string{},
	}
}

func (m *matcher) indexOf(key model.Key) *journalIndex { return &m.journals.records[key].Index }

// file returns what is at a version's path now, or nil.
func (m *matcher) file(v fileVersion) *file { return m.files.byPath[v.Path] }

// identify gives every group a key. The surest signs go first, so that a weak
// one never takes a journal from its own files.
func (m *matcher) identify() {
	m.findHolders()
	for _, c := range m.candidates {
		m.findReuse(c)
	}
	for _, c := range m.candidates {
		m.takeFirst(c, c.proposals, m.decided)
		m.takeFirst(c, c.proposals, func(key model.Key) bool { return !m.retired(key) })
	}
	for _, c := range m.candidates {
		if len(c.proposals) > 0 {
			m.takeFirst(c, c.members, func(key model.Key) bool { return m.continues(key, c) })
		}
	}
	var keyless []*candidate
	for _, c := range m.candidates {
		m.setAsideStale(c)
		if len(c.proposals) == 0 {
			m.takeFirst(c, c.members, func(key model.Key) bool { return !m.retired(key) && m.repliesContinue(key, c) })
			sameID := func(key model.Key) bool { return m.indexOf(key).Label == c.id }
			m.takeFirst(c, slices.Concat(c.stale, c.members), sameID)
		}
		if c.key == "" && len(c.members) > 0 {
			keyless = append(keyless, c)
		}
	}
	m.adopt(keyless)
	for _, c := range keyless {
		if c.key == "" {
			m.take(c, m.newKey(c))
		}
	}
}

func (m *matcher) findHolders() {
	for key, r := range m.journals.records {
		if r.Index.archived() {
			continue
		}
		for _, v := range r.Index.Held {
			at := v.place()
			if rival, ok := m.holders[at]; !ok || m.outranks(key, rival) {
				m.holders[at] = key
			}
		}
	}
}

// outranks settles which of two journals keeps a file that both hold, as after a merge.
func (m *matcher) outranks(a, b model.Key) bool {
	first, second := m.indexOf(a), m.indexOf(b)
	switch {
	case (first.Reused == "") != (second.Reused == ""):
		return first.Reused == ""
	case first.decided() != second.decided():
		return first.decided()
	}
	return a < b
}

func (m *matcher) free(key model.Key) bool { return m.taken[key] == nil }

func (m *matcher) take(c *candidate, key model.Key) {
	c.key = key
	m.taken[key] = c
}

// takeFirst gives a keyless candidate the first free journal that holds one of these and fits.
func (m *matcher) takeFirst(c *candidate, among []fileVersion, fits func(model.Key) bool) {
	if c.key != "" {
		return
	}
	for _, v := range among {
		if key, held := m.holders[v.place()]; held && m.free(key) && fits(key) {
			m.take(c, key)
			return
		}
	}
}

// lastProposal returns the latest proposal that a journal has seen, or nil.
func (m *matcher) lastProposal(key model.Key) *contract.Part {
	for _, e := range slices.Backward(m.journals.get(key).Events) {
		if e.Seen == nil {
			continue
		}
		if part := m.versions.proposalIn(versionSeen(e.Seen)); part != nil {
			return part
		}
	}
	return nil
}

// fits reports whether a candidate's proposal, if any, could be this journal's next.
func (m *matcher) fits(key model.Key, c *candidate) bool {
	return len(c.proposals) == 0 || grouping.Same(m.lastProposal(key), m.versions.proposalIn(c.proposals[0]))
}

// continues is fits for a journal that holds the candidate's replies. A proposal that
// was deleted, and comes back as another contract, must not inherit them.
func (m *matcher) continues(key model.Key, c *candidate) bool {
	if m.retired(key) {
		return false
	}
	if !m.fits(key, c) {
		if _, lost := find(m.indexOf(key).Left, c.proposals[0].Path); lost {
			m.reused[key] = c.proposals[0].Path
		}
		return false
	}
	return true
}

// repliesContinue reports whether files with no proposal among them still speak of
// the same contract. Only a stated id or number can say that they do not.
func (m *matcher) repliesContinue(key model.Key, c *candidate) bool {
	for _, now := range c.members {
		was, held := find(m.indexOf(key).Held, now.Path)
		if held && was.Version != now.Version && !grouping.Same(m.versions.statedBy(was), m.versions.statedBy(now)) {
			if m.lastProposal(key) == nil {
				m.reused[key] = now.Path
			}
			return false
		}
	}
	return true
}

// adopt follows renames: a keyless candidate takes a journal that has lost its
// files, if they had the same bytes, else the same path, else the same id.
func (m *matcher) adopt(keyless []*candidate) {
	if len(keyless) == 0 {
		return
	}
	type sign struct{ version, path, unit, label string }
	orphans := map[sign][]model.Key{}
	for _, key := range slices.Sorted(maps.Keys(m.journals.records)) {
		j := m.indexOf(key)
		if !m.free(key) || m.retired(key) || j.archived() {
			continue
		}
		for _, v := range slices.Concat(j.Held, j.Left) {
			for _, s := range []sign{{version: string(v.Version), unit: v.Unit}, {path: v.Path}} {
				orphans[s] = append(orphans[s], key)
			}
		}
		anyOnDisk := slices.ContainsFunc(j.Held, func(v fileVersion) bool { return m.file(v) != nil })
		if len(j.Held) > 0 && !anyOnDisk {
			orphans[sign{label: j.Label}] = append(orphans[sign{label: j.Label}], key)
		}
	}
	for _, signOf := range []func(*candidate) sign{
		func(c *candidate) sign { return sign{version: string(c.members[0].Version), unit: c.members[0].Unit} },
		func(c *candidate) sign { return sign{path: c.members[0].Path} },
		func(c *candidate) sign { return sign{label: c.id} },
	} {
		for _, c := range keyless {
			for _, key := range orphans[signOf(c)] {
				if c.key == "" && m.free(key) && m.adoptable(key, c) {
					m.take(c, key)
				}
			}
		}
	}
}

// adoptable refuses a journal whose own proposal is only unreadable for now, and
// a bare reply that states another id.
func (m *matcher) adoptable(key model.Key, c *candidate) bool {
	j := m.indexOf(key)
	if slices.ContainsFunc(j.Held, m.files.unreadable) {
		return false
	}
	if len(c.proposals) == 0 {
		return j.Label == c.id || j.saw(c.members[0].Version)
	}
	return m.fits(key, c)
}
