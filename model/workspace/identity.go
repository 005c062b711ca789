package workspace

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"parley/contract"
	"parley/model"
	"parley/model/config"
	"parley/model/grouping"
)

// claim is a group of files on its way to a key.
type claim struct {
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

	claims  []*claim
	holders map[place]model.Key
	claimed map[model.Key]*claim
	// reused gives the path of each proposal that is found to hold another contract.
	reused map[model.Key]string
}

func newMatcher(x *index) *matcher {
	return &matcher{
		files: x.files, journals: x.journals, versions: x.versions, config: x.site.config(),
		claims:  claimsOf(x),
		holders: make(map[place]model.Key, len(x.files.byPath)),
		claimed: make(map[model.Key]*claim, len(x.journals.records)),
		reused:  map[model.Key]string{},
	}
}

func (m *matcher) indexOf(key model.Key) *journalIndex { return &m.journals.records[key].Index }

// file returns what is at a version's path now, or nil.
func (m *matcher) file(v fileVersion) *file { return m.files.byPath[v.Path] }

// identify gives every group a key. The surest signs go first, so that a weak
// one never takes a journal from its own files.
func (m *matcher) identify() {
	m.findHolders()
	for _, c := range m.claims {
		m.findReuse(c)
	}
	for _, c := range m.claims {
		m.claimFirst(c, c.proposals, m.decided)
		m.claimFirst(c, c.proposals, func(key model.Key) bool { return !m.retired(key) })
	}
	for _, c := range m.claims {
		if len(c.proposals) > 0 {
			m.claimFirst(c, c.members, func(key model.Key) bool { return m.continues(key, c) })
		}
	}
	var keyless []*claim
	for _, c := range m.claims {
		m.setAsideStale(c)
		if len(c.proposals) == 0 {
			m.claimFirst(c, c.members, func(key model.Key) bool { return !m.retired(key) && m.repliesGoOn(key, c) })
			sameID := func(key model.Key) bool { return m.indexOf(key).Label == c.id }
			m.claimFirst(c, slices.Concat(c.stale, c.members), sameID)
		}
		if c.key == "" && len(c.members) > 0 {
			keyless = append(keyless, c)
		}
	}
	m.adopt(keyless)
	for _, c := range keyless {
		if c.key == "" {
			m.take(c, m.mint(c))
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

// retired reports whether a journal's proposal file has gone on to another contract.
func (m *matcher) retired(key model.Key) bool {
	return m.reused[key] != "" || m.indexOf(key).Reused != ""
}

func (m *matcher) free(key model.Key) bool { return m.claimed[key] == nil }

func (m *matcher) take(c *claim, key model.Key) {
	c.key = key
	m.claimed[key] = c
}

// claimFirst gives a keyless claim the first free journal that holds one of these and fits.
func (m *matcher) claimFirst(c *claim, among []fileVersion, fits func(model.Key) bool) {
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

func (m *matcher) findReuse(c *claim) {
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
			if !grouping.Same(before, m.versions.proposalIn(now)) && !m.cutShort(was, now) {
				m.reused[key] = now.Path
			}
		}
	}
}

// cutShort reports whether a version is only the start of the one before it.
func (m *matcher) cutShort(was, now fileVersion) bool {
	before, _ := m.versions.document(was)
	after, _ := m.versions.document(now)
	return before != nil && after != nil && strings.HasPrefix(before.Text, after.Text)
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

// fits reports whether a claim's proposal, if any, could be this journal's next.
func (m *matcher) fits(key model.Key, c *claim) bool {
	return len(c.proposals) == 0 || grouping.Same(m.lastProposal(key), m.versions.proposalIn(c.proposals[0]))
}

// continues is fits for a journal that holds the claim's replies. A proposal that
// was deleted, and comes back as another contract, must not inherit them.
func (m *matcher) continues(key model.Key, c *claim) bool {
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

// repliesGoOn reports whether files with no proposal among them still speak of
// the same contract. Only a stated id or number can say that they do not.
func (m *matcher) repliesGoOn(key model.Key, c *claim) bool {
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

// setAsideStale takes from a claim the files that a retired contract left
// behind, until their bytes change.
func (m *matcher) setAsideStale(c *claim) {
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

// adopt follows renames: a keyless claim takes a journal that has lost its
// files, if they had the same bytes, else the same path, else the same id.
func (m *matcher) adopt(keyless []*claim) {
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
	for _, signOf := range []func(*claim) sign{
		func(c *claim) sign { return sign{version: string(c.members[0].Version), unit: c.members[0].Unit} },
		func(c *claim) sign { return sign{path: c.members[0].Path} },
		func(c *claim) sign { return sign{label: c.id} },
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
func (m *matcher) adoptable(key model.Key, c *claim) bool {
	j := m.indexOf(key)
	if slices.ContainsFunc(j.Held, m.files.unreadable) {
		return false
	}
	if len(c.proposals) == 0 {
		return j.Label == c.id || j.saw(c.members[0].Version)
	}
	return m.fits(key, c)
}

// mint makes a key from the contract's id and folder, and nothing that two
// processes or branches would see differently. Where that key is another
// contract's, as with a reused file, the title is taken in as well.
func (m *matcher) mint(c *claim) model.Key {
	first := c.members[0]
	seed := path.Dir(first.Path) + "\n" + c.id
	for n := 0; ; n++ {
		key := model.Key(slug(c.id) + "-" + fingerprint(seed, 4))
		if m.free(key) && (m.journals.records[key] == nil || m.revives(key, c)) {
			return key
		}
		stated := m.versions.statedBy(first)
		seed += "\n" + m.file(first).Heads[0].Title + stated.Contract + stated.Number + strconv.Itoa(n)
	}
}

// revives reports whether a claim is an old contract come back, as on a checkout.
func (m *matcher) revives(key model.Key, c *claim) bool {
	j := m.indexOf(key)
	switch {
	case j.archived() || m.reused[key] != "":
		return false
	case j.Reused == "":
		return m.adoptable(key, c)
	}
	back, ok := find(c.members, j.Reused)
	return ok && j.saw(back.Version)
}

// slug reduces a name to what is safe in a file name on every system.
func slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.In(r, unicode.Letter, unicode.Digit)
	})
	joined := strings.Join(words, "-")
	return cmp.Or(strings.TrimRight(joined[:min(len(joined), 40)], "-"), "contract")
}
