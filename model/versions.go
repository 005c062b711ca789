package model

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"parley/contract"
)

type versionAt struct {
	path    string
	version VersionID
}

type reading struct {
	doc *contract.Document
	err error
}

// file is what one path last said.
type file struct {
	present bool
	// err is set when its last version cannot be read.
	err  error
	text string
	// role is that of its first part.
	role contract.Role
	// wording is its last proposal, and proposals how many it holds.
	wording   *Source
	proposals int
	// said counts its other parts by fingerprint. Before does so for the
	// version that a half-written one interrupted.
	said, before map[string]int
	// lastReview may turn out to have been half written.
	lastReview *reply
	// reply is the last that it brought, and answered is what stood then.
	reply    *contract.Part
	answered stage
	// back is the look in which it came back after being removed; gone is the
	// round that was current when it left.
	back int
	gone *round
}

func (r *replay) read(path string, version VersionID) (*contract.Document, error) {
	at := versionAt{path, version}
	got, ok := r.readings[at]
	if !ok {
		got.doc, got.err = r.in.Read(path, version)
		r.readings[at] = got
	}
	return got.doc, got.err
}

// partsOf picks the parts of a document that belong to one contract.
func partsOf(doc *contract.Document, unit string) []*contract.Part {
	if unit == "" {
		unit = onlyUnit(doc)
	}
	var parts []*contract.Part
	for i := range doc.Parts {
		if p := &doc.Parts[i]; p.Unit == "" || p.Unit == unit {
			parts = append(parts, p)
		}
	}
	return parts
}

func onlyUnit(doc *contract.Document) string {
	unit := ""
	for i := range doc.Parts {
		if u := doc.Parts[i].Unit; u != "" {
			if unit != "" && unit != u {
				return ""
			}
			unit = u
		}
	}
	return unit
}

// isWording tells a proposal from a generator's reply that restates nothing.
func isWording(p *contract.Part) bool { return p.Role == contract.RoleProposal && p.Terms != "" }

func lastWording(parts []*contract.Part) *contract.Part {
	for _, p := range slices.Backward(parts) {
		if isWording(p) {
			return p
		}
	}
	return nil
}

// partsSeen returns the contract's parts in the version that an event names.
func (r *replay) partsSeen(e Event) []*contract.Part {
	if e.Seen == nil || r.withdrawn[e.Seen] {
		return nil
	}
	doc, err := r.read(e.Seen.Path, e.Seen.Version)
	if err != nil {
		return nil
	}
	return partsOf(doc, e.Seen.Unit)
}

func (r *replay) holdsProposal(e Event) bool { return lastWording(r.partsSeen(e)) != nil }

// withdrawnVersions returns the versions that each regrouped file had before it left.
func withdrawnVersions(events []Event) map[*Seen]bool {
	withdrawn := map[*Seen]bool{}
	leaves := map[string]bool{}
	for _, e := range slices.Backward(events) {
		if e.Removed != nil && e.Removed.Regrouped {
			leaves[e.Removed.Path] = true
		} else if e.Seen != nil && leaves[e.Seen.Path] {
			withdrawn[e.Seen] = true
		}
	}
	return withdrawn
}

// see plays a version: each part that the file did not hold before is news. It
// returns what the version brought, for the history.
func (r *replay) see(e *Event) string {
	seen := e.Seen
	if r.withdrawn[seen] {
		return seen.Path + ": later found to be no part of this contract"
	}
	was := r.files[seen.Path]
	if was == nil {
		was = &file{present: true}
	}
	doc, err := r.read(seen.Path, seen.Version)
	if err != nil {
		was.present, was.err, r.files[seen.Path] = true, err, was
		r.notice(NoticeMissing, seen.Path, 0, fmt.Sprintf("version %.8s cannot be read: %v", seen.Version, err))
		return seen.Path + " cannot be read"
	}
	parts := partsOf(doc, seen.Unit)
	now, prints := r.nextFile(was, seen, doc, parts)
	r.files[seen.Path] = now
	if len(parts) > 0 {
		now.role = parts[0].Role
	}

	known := maps.Clone(now.before)
	last := lastWording(parts)
	var news []string
	for i, p := range parts {
		source := Source{Path: seen.Path, Version: seen.Version, Time: seenAt(e), Document: doc, Part: r.fromOne(p)}
		told := ""
		switch {
		case isWording(p):
			now.proposals++
			source.Part = r.fromOne(r.withChosenList(p))
			now.wording = &source
			if p == last || now.proposals > was.proposals {
				told = r.propose(&source, seen, was, now.proposals > was.proposals)
			}
		case known[prints[i]] > 0:
			known[prints[i]]--
		default:
			told = r.hearUnlessEcho(&reply{Reply: Reply{Source: source}, print: prints[i], seen: seen, look: r.look}, was, now)
		}
		if told != "" {
			news = append(news, told)
		}
	}
	if len(news) == 0 {
		return seen.Path + ": nothing that changes the terms or a reply"
	}
	if r.closed != nil && !slices.Contains(r.afterClose, seen.Path) {
		r.afterClose = append(r.afterClose, seen.Path)
	}
	return seen.Path + ": " + strings.Join(news, ", ")
}

// nextFile starts the record of a file's new version, and fingerprints its parts.
func (r *replay) nextFile(was *file, seen *Seen, doc *contract.Document, parts []*contract.Part) (*file, []string) {
	now := &file{present: true, text: doc.Text, said: map[string]int{}, before: was.said, reply: was.reply, answered: was.answered}
	prints := make([]string, len(parts))
	for i, p := range parts {
		if !isWording(p) {
			prints[i] = fingerprint(p)
			now.said[prints[i]]++
		}
	}
	if !was.present {
		now.back = r.look
		if was.gone != r.latest() && (seen.Modified.IsZero() || !seen.Modified.Before(r.latest().opened)) {
			now.before = nil // It was written anew after the terms changed, so it may answer them.
		}
	}
	if !continues(was.text, doc.Text) || was.wasWhole(now, parts) {
		return now, prints
	}
	// The last version was only the start of this one, so it withdrew nothing.
	now.before = maps.Clone(was.before)
	if now.before == nil {
		now.before = map[string]int{}
	}
	for print, n := range was.said {
		now.before[print] = max(now.before[print], n)
	}
	if half := was.lastReview; half != nil && now.said[half.print] == 0 {
		r.latest().retract(half)
	}
	return now, prints
}

// continues reports whether one text is only the start of another.
func continues(start, whole string) bool {
	start = strings.TrimRight(start, " \t\r\n\ufffd")
	return len(start) < len(strings.TrimRight(whole, " \t\r\n")) && strings.HasPrefix(whole, start)
}

// wasWhole reports whether the file had parts, and the next version keeps each.
func (f *file) wasWhole(next *file, parts []*contract.Part) bool {
	for print := range f.said {
		if next.said[print] == 0 {
			return false
		}
	}
	if f.wording == nil {
		return len(f.said) > 0
	}
	return slices.ContainsFunc(parts, func(p *contract.Part) bool { return p.Terms == f.wording.Part.Terms })
}

func (r *replay) remove(removed *Removed) string {
	f := r.files[removed.Path]
	if f == nil {
		return removed.Path + " was removed"
	}
	if removed.MovedTo != "" {
		delete(r.files, removed.Path)
		r.files[removed.MovedTo] = f
		r.rename(removed.Path, removed.MovedTo)
		return removed.Path + " became " + removed.MovedTo
	}
	f.present, f.gone = false, r.latest()
	if removed.Reused {
		r.reused = r.reused || f.wording != nil
		return removed.Path + " now holds another contract"
	}
	return removed.Path + " was removed"
}

// rename keeps grades with their file, so that a move opens no attempt.
func (r *replay) rename(from, to string) {
	if a := r.latest().open(); a != nil {
		for _, g := range a.grades {
			if g.Path == from {
				g.Path = to
			}
		}
	}
}

// fingerprint identifies what a part says, wherever it stands and however it is spaced.
func fingerprint(p *contract.Part) string {
	words := []string{string(p.Role), string(p.Verdict), p.Title, string(p.Answers), fmt.Sprint(p.Round, p.Scope)}
	if p.Unclear {
		words = append(words, "unclear")
	}
	for i := range p.Criteria {
		c := &p.Criteria[i]
		words = append(words, c.ID, c.Text, string(c.Mark), c.Note, c.Check)
		words = append(words, c.Details...)
		if c.Score != nil {
			words = append(words, fmt.Sprint(*c.Score))
		}
	}
	for _, s := range p.Sections {
		if text := strings.Trim(strings.Join(strings.Fields(s.Text), " "), "-*_ "); text != "" {
			words = append(words, text)
		}
	}
	for _, s := range p.Scores {
		words = append(words, s.Name, s.Value, string(s.Mark))
	}
	for _, s := range p.Steps {
		words = append(words, s.ID, s.Text, string(s.Status), s.Time.String())
	}
	if h := p.Handoff; h != nil {
		words = append(words, handoffWords(h)...)
	}
	return digest(words...)
}

func handoffWords(h *contract.Handoff) []string {
	words := slices.Concat([]string{h.BaseCommit, h.Requirement, h.Producer, h.Owner, h.NextGate}, h.Assumptions, h.ResidualRisk)
	for _, e := range h.Evidence {
		words = append(words, e.Command, e.Result, stated(e.ExitStatus), fmt.Sprint(e.Omitted))
	}
	return append(words, stated(h.AppliedToBase), stated(h.AdjacentChangesCombined), stated(h.SharedSeamVerified))
}

func stated[T int | bool](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}

func digest(words ...string) string {
	h := sha256.New()
	for _, word := range words {
		_, _ = io.WriteString(h, word) // A hash takes all that it is given.
		_, _ = h.Write([]byte{0})
	}
	return hex.EncodeToString(h.Sum(nil)[:12])
}
