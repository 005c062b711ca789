package workspace

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"parley/contract"
	"parley/model"
	"parley/model/grouping"
)

// claim is a group of files on its way to a key.
type claim struct {
	id, home string
	// members has the proposals first; proposals is that part of it.
	members, proposals []holding
	// stale are members that stay with the contract that last had their file.
	stale []holding
	key   model.Key
}

type place struct{ path, unit string }

// matcher decides which journal each group of files belongs to.
type matcher struct {
	*Workspace
	look    *look
	claims  []*claim
	holders map[place]model.Key
	claimed map[model.Key]*claim
	// reused gives the path of each proposal that is found to hold another contract.
	reused map[model.Key]string
}

// identify gives every group a key. The surest signs go first, so that a weak
// one never takes a journal from its own files.
func (m *matcher) identify() {
	m.findHolders()
	for _, c := range m.claims {
		m.findReuse(c)
	}
	for _, c := range m.claims {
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
			m.claimFirst(c, slices.Concat(c.stale, c.members), func(key model.Key) bool { return m.Records[key].Gist.Label == c.id })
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
	for key, r := range m.Records {
		if r.Gist.Shelved != nil {
			continue
		}
		for _, h := range r.Gist.Held {
			at := place{h.Path, h.Unit}
			if rival, ok := m.holders[at]; !ok || m.outranks(key, rival) {
				m.holders[at] = key
			}
		}
	}
}

// outranks settles which of two journals keeps a file that both hold, as after a merge.
func (m *matcher) outranks(a, b model.Key) bool {
	first, second := &m.Records[a].Gist, &m.Records[b].Gist
	switch {
	case (first.Reused == "") != (second.Reused == ""):
		return first.Reused == ""
	case first.Decided != second.Decided:
		return first.Decided
	}
	return a < b
}

// retired reports whether a journal's proposal file has gone on to another contract.
func (m *matcher) retired(key model.Key) bool {
	return m.reused[key] != "" || m.Records[key].Gist.Reused != ""
}

func (m *matcher) free(key model.Key) bool { return m.claimed[key] == nil }

func (m *matcher) take(c *claim, key model.Key) { c.key, m.claimed[key] = key, c }

// claimFirst gives a keyless claim the first free journal that holds one of these and fits.
func (m *matcher) claimFirst(c *claim, among []holding, fits func(model.Key) bool) {
	for _, h := range among {
		if key, held := m.holders[place{h.Path, h.Unit}]; c.key == "" && held && m.free(key) && fits(key) {
			m.take(c, key)
		}
	}
}

func (m *matcher) findReuse(c *claim) {
	for _, now := range c.proposals {
		key, held := m.holders[place{now.Path, now.Unit}]
		if !held || m.retired(key) {
			continue
		}
		if was, _ := find(m.Records[key].Gist.Held, now.Path); was.Version != now.Version {
			before := m.proposalIn(was)
			if before == nil {
				before = m.lastProposal(key)
			}
			if !grouping.Same(before, m.proposalIn(now)) && !m.cutShort(was, now) {
				m.reused[key] = now.Path
			}
		}
	}
}

// cutShort reports whether a version is only the start of the one before it.
func (m *matcher) cutShort(was, now holding) bool {
	before, _ := m.document(was)
	after, _ := m.document(now)
	return before != nil && after != nil && strings.HasPrefix(before.Text, after.Text)
}

// lastProposal returns the latest proposal that a journal has seen, or nil.
func (m *matcher) lastProposal(key model.Key) *contract.Part {
	for _, e := range slices.Backward(m.journal(m.look, key).Events) {
		if e.Seen == nil {
			continue
		}
		if part := m.proposalIn(holdingOf(e.Seen)); part != nil {
			return part
		}
	}
	return nil
}

// fits reports whether a claim's proposal, if any, could be this journal's next.
func (m *matcher) fits(key model.Key, c *claim) bool {
	return len(c.proposals) == 0 || grouping.Same(m.lastProposal(key), m.proposalIn(c.proposals[0]))
}

// continues is fits for a journal that holds the claim's replies. A proposal that
// was deleted, and comes back as another contract, must not inherit them.
func (m *matcher) continues(key model.Key, c *claim) bool {
	if m.retired(key) {
		return false
	}
	if !m.fits(key, c) {
		if _, lost := find(m.Records[key].Gist.Left, c.proposals[0].Path); lost {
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
		was, held := find(m.Records[key].Gist.Held, now.Path)
		if held && was.Version != now.Version && !grouping.Same(m.statedBy(was), m.statedBy(now)) {
			if m.lastProposal(key) == nil {
				m.reused[key] = now.Path
			}
			return false
		}
	}
	return true
}

// statedBy returns a part with nothing but the id and number that a holding states.
func (w *Workspace) statedBy(h holding) *contract.Part {
	stated := &contract.Part{}
	if doc, err := w.document(h); err == nil {
		for _, p := range doc.Parts {
			if h.Unit == "" || p.Unit == h.Unit {
				stated.Contract, stated.Number = cmp.Or(p.Contract, stated.Contract), cmp.Or(p.Number, stated.Number)
			}
		}
	}
	return stated
}

// setAsideStale takes from a claim the files that a retired contract left
// behind, until their bytes change.
func (m *matcher) setAsideStale(c *claim) {
	isStale := func(h holding) bool {
		key, held := m.holders[place{h.Path, h.Unit}]
		return held && m.retired(key) && m.reused[key] != h.Path &&
			(slices.Contains(m.Records[key].Gist.Held, h) || m.writtenBeforeReuse(key, h) || m.gainedPostscript(key, h))
	}
	if !slices.ContainsFunc(c.members, isStale) {
		return
	}
	var members, proposals []holding
	for i, h := range c.members {
		switch {
		case isStale(h):
			c.stale = append(c.stale, h)
		case i < len(c.proposals):
			proposals = append(proposals, h)
			fallthrough
		default:
			members = append(members, h)
		}
	}
	c.members, c.proposals = members, proposals
}

// gainedPostscript reports whether a contract's review or grade has only grown
// by words that judge nothing, which must not hand its verdict to the next contract.
func (m *matcher) gainedPostscript(key model.Key, h holding) bool {
	held, _ := find(m.Records[key].Gist.Held, h.Path)
	was, err := m.document(held)
	if err != nil || len(was.Parts) == 0 {
		return false
	}
	now, err := m.document(h)
	role := was.Parts[len(was.Parts)-1].Role
	return err == nil && (role == contract.RoleReview || role == contract.RoleGrade) && model.OnlyGrew(was.Text, now, role, m.Config())
}

// writtenBeforeReuse reports whether a reply that is found in the same look as
// a reuse still answers the old contract: by what it states, else by its time.
func (m *matcher) writtenBeforeReuse(key model.Key, h holding) bool {
	successor := m.Files[m.reused[key]]
	if successor == nil || m.Files[h.Path].proposes(h.Unit) {
		return false
	}
	stated, next := m.statedBy(h), m.statedBy(holding{Path: m.reused[key], Version: successor.Version})
	if stated.Number != "" && next.Number != "" || stated.Contract != "" && next.Contract != "" {
		return !grouping.Same(stated, next)
	}
	return m.Files[h.Path].Seen.Stamp.Modified < successor.Seen.Stamp.Modified
}

// adopt follows renames: a keyless claim takes a journal that has lost its
// files, if they had the same bytes, else the same path, else the same id.
func (m *matcher) adopt(keyless []*claim) {
	if len(keyless) == 0 {
		return
	}
	type sign struct{ version, path, unit, label string }
	orphans := map[sign][]model.Key{}
	for _, key := range slices.Sorted(maps.Keys(m.Records)) {
		g := &m.Records[key].Gist
		if !m.free(key) || m.retired(key) || g.Shelved != nil {
			continue
		}
		for _, h := range slices.Concat(g.Held, g.Left) {
			for _, s := range []sign{{version: string(h.Version), unit: h.Unit}, {path: h.Path}} {
				orphans[s] = append(orphans[s], key)
			}
		}
		if len(g.Held) > 0 && !slices.ContainsFunc(g.Held, func(h holding) bool { return m.Files[h.Path] != nil }) {
			orphans[sign{label: g.Label}] = append(orphans[sign{label: g.Label}], key)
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
	g := &m.Records[key].Gist
	if slices.ContainsFunc(g.Held, m.troubled) {
		return false
	}
	if len(c.proposals) == 0 {
		return g.Label == c.id || g.saw(c.members[0].Version)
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
		if m.free(key) && (m.Records[key] == nil || m.revives(key, c)) {
			return key
		}
		stated := m.statedBy(first)
		seed += "\n" + m.Files[first.Path].Heads[0].Title + stated.Contract + stated.Number + strconv.Itoa(n)
	}
}

// revives reports whether a claim is an old contract come back, as on a checkout.
func (m *matcher) revives(key model.Key, c *claim) bool {
	g := &m.Records[key].Gist
	switch {
	case g.Shelved != nil || m.reused[key] != "":
		return false
	case g.Reused == "":
		return m.adoptable(key, c)
	}
	back, ok := find(c.members, g.Reused)
	return ok && g.saw(back.Version)
}

// slug reduces a name to what is safe in a file name on every system.
func slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	joined := strings.Join(words, "-")
	return cmp.Or(strings.TrimRight(joined[:min(len(joined), 40)], "-"), "contract")
}
