package model

import (
	"maps"
	"slices"

	"parley/contract"
)

// file is what one path last said.
type file struct {
	present bool
	// err is set when its last version cannot be read.
	err  error
	text string
	// role is that of its first part.
	role contract.Role
	// wording is its last proposal, and wordings how many it holds.
	wording  *Source
	wordings int
	// replies counts its other parts by fingerprint. Known does so for those
	// that an earlier version already had.
	replies, known map[string]int
	// lastReview may turn out to have been half written.
	lastReview *reply
	// lastReply is the last that it brought, and answered is what stood then.
	lastReply *contract.Part
	answered  stage
	// backIn is the scan in which it came back after being removed.
	backIn int
	// leftIn is the round that was the latest when it was removed.
	leftIn *round
}

// stage is what a reply can speak of: a wording, and the attempt under it if any.
type stage struct {
	round   *round
	attempt *attempt
}

// next starts the record of the file's next version, and fingerprints its replies.
func (f *file) next(doc *contract.Document, parts []*contract.Part) (*file, []string) {
	now := &file{
		present: true, text: doc.Text, replies: map[string]int{},
		known: f.replies, lastReply: f.lastReply, answered: f.answered,
	}
	if len(parts) > 0 {
		now.role = parts[0].Role
	}
	fingerprints := make([]string, len(parts))
	for i, p := range parts {
		if !isWording(p) {
			fingerprints[i] = fingerprint(p)
			now.replies[fingerprints[i]]++
		}
	}
	return now, fingerprints
}

// wasHalfWritten reports whether the file's text was only the start of its next
// version, and ended inside a part.
func (f *file) wasHalfWritten(next *file, parts []*contract.Part) bool {
	if !isPrefix(f.text, next.text) {
		return false
	}
	for fingerprint := range f.replies {
		if next.replies[fingerprint] == 0 {
			return true
		}
	}
	if f.wording == nil {
		return len(f.replies) == 0
	}
	return !slices.ContainsFunc(parts, func(p *contract.Part) bool { return p.Terms == f.wording.Part.Terms })
}

// everKnown counts the replies of this version and of the one before it.
func (f *file) everKnown() map[string]int {
	known := map[string]int{}
	maps.Copy(known, f.known)
	for fingerprint, n := range f.replies {
		known[fingerprint] = max(known[fingerprint], n)
	}
	return known
}

func (f *file) holdsTerms(terms contract.Digest) bool {
	readable := f != nil && f.present && f.err == nil
	return readable && f.wording != nil && f.wording.Part.Terms == terms
}

// fileSet is a contract's files by path, those that were removed included.
type fileSet map[string]*file

// paths lists the files that are there now.
func (s fileSet) paths() []string {
	var paths []string
	for _, path := range slices.Sorted(maps.Keys(s)) {
		if s[path].present {
			paths = append(paths, path)
		}
	}
	return paths
}

// stillHolds reports whether a reply is in its file now.
func (s fileSet) stillHolds(x *reply) bool {
	f := s[x.Path]
	return f != nil && f.present && f.replies[x.fingerprint] > 0
}

// onDisk returns a file that holds a round's terms now, or nil.
func (s fileSet) onDisk(rd *round) *Source {
	if rd.proposal == nil {
		return nil
	}
	if f := s[rd.proposal.Path]; f.holdsTerms(rd.terms()) {
		return f.wording
	}
	for _, path := range s.paths() {
		if s[path].holdsTerms(rd.terms()) {
			return s[path].wording
		}
	}
	return nil
}
