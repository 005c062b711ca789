package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"parley/contract"
)

// playVersion plays each part of a version that its file did not hold before.
// It returns what the version brought, for the history.
func (r *replay) playVersion(e *Event) string {
	seen := e.Seen
	if r.survey.withdrawn[seen] {
		return seen.Path + ": later found to be no part of this contract"
	}
	was := r.files[seen.Path]
	if was == nil {
		was = &file{present: true}
		r.files[seen.Path] = was
	}
	doc, err := r.versions.read(seen.Path, seen.Version)
	if err != nil {
		was.present = true
		was.err = err
		message := fmt.Sprintf("version %.8s cannot be read: %v", seen.Version, err)
		r.notices = append(r.notices, Notice{Kind: NoticeMissing, Path: seen.Path, Message: message})
		return seen.Path + " cannot be read"
	}
	news := r.playParts(e, doc, was)
	if len(news) == 0 {
		return seen.Path + ": nothing that changes the terms or a reply"
	}
	if r.ledger.closed != nil && !slices.Contains(r.ledger.afterClose, seen.Path) {
		r.ledger.afterClose = append(r.ledger.afterClose, seen.Path)
	}
	return seen.Path + ": " + strings.Join(news, ", ")
}

// playParts returns a line for each part that is new.
func (r *replay) playParts(e *Event, doc *contract.Document, was *file) (news []string) {
	seen := e.Seen
	parts := partsOf(doc, seen.Unit)
	now, fingerprints := was.next(doc, parts)
	r.files[seen.Path] = now
	r.carryOver(was, now, seen, parts)
	known := maps.Clone(now.known)
	last := lastWording(parts)
	for i, p := range parts {
		source := Source{Path: seen.Path, Version: seen.Version, Time: e.written(), Document: doc}
		switch {
		case isWording(p):
			source.Part = r.survey.countedFromOne(r.survey.withChosenList(p, r.in.Config.Criteria[r.in.ID]))
			now.wording = &source
			now.wordings++
			if added := now.wordings > was.wordings; added || p == last {
				news = append(news, r.playWording(&source, seen, was, added))
				r.bindWaiting()
			}
		case known[fingerprints[i]] > 0:
			known[fingerprints[i]]--
		default:
			source.Part = r.survey.countedFromOne(p)
			x := &reply{Reply: Reply{Source: source}, fingerprint: fingerprints[i], seen: seen, scan: r.scan}
			news = append(news, r.playUnlessRepeated(x, was, now))
		}
	}
	return slices.DeleteFunc(news, func(line string) bool { return line == "" })
}

// carryOver works out which replies in a file's new version were there before.
func (r *replay) carryOver(was, now *file, seen *Seen, parts []*contract.Part) {
	latest := r.rounds.latest()
	if !was.present {
		now.backIn = r.scan
		writtenSince := seen.Modified.IsZero() || !seen.Modified.Before(latest.opened)
		if was.leftIn != latest && writtenSince {
			now.known = nil // It was written anew after the terms changed, so it may answer them.
		}
	}
	if !was.wasHalfWritten(now, parts) {
		return
	}
	now.known = was.everKnown() // The half-written version withdrew nothing.
	if half := was.lastReview; half != nil && now.replies[half.fingerprint] == 0 {
		latest.retract(half)
	}
}

// playUnlessRepeated plays a reply that its file did not hold before.
func (r *replay) playUnlessRepeated(x *reply, was, now *file) string {
	role := x.Part.Role
	if x.isPostscript(was, r.rounds.latest(), r.in.Config) {
		return "a postscript to an earlier " + string(role)
	}
	if newFile := len(was.replies) == 0 && was.answered.round == nil; newFile {
		if first := x.copyOf(r.replies[role]); first != nil {
			return "a copy of " + first.Path
		}
	}
	x.Crossed = x.isLightlyEdited(was, r.rounds.latest())
	if isPrefix(was.text, x.Document.Text) {
		x.kept = len(was.text)
	}
	if isAboutABuild(x.Part) {
		x.content = contentOf(x.Part)
		x.origin = firstWithContent(x, r.replies[role])
		x.Tree = x.origin.seen.Tree
	}
	if role == contract.RoleReview {
		now.lastReview = x
	}
	r.replies[role] = append(r.replies[role], x)
	line := r.playReply(x)
	now.answered = stage{r.rounds.latest(), r.rounds.latest().openAttempt()}
	now.lastReply = x.Part
	return line
}

func (r *replay) playReply(x *reply) string {
	role := x.Part.Role
	switch {
	case role == contract.RoleProposal:
		latest := r.rounds.latest()
		latest.addenda = append(latest.addenda, x)
		r.ledger.unsigned = append(r.ledger.unsigned, x)
		r.talk.wrote(x, r.rounds)
		return latest.standBy()
	case role == contract.RoleProgress:
		r.playProgress(x.Source)
	case !r.bind(x):
		r.unbound = append(r.unbound, x)
		return "a " + string(role) + " of terms that were not seen"
	case x.Part.Verdict != "":
		return string(role) + " (" + string(x.Part.Verdict) + ")"
	}
	return string(role)
}

func (r *replay) bind(x *reply) bool {
	bound := binder{r.rounds, r.files, r.in.Config, r.in.ID}.bind(x)
	if bound {
		r.ledger.reconsiderEscalation(x.Part.Role)
	}
	return bound
}

// bindWaiting binds the replies that came before the terms which they name.
func (r *replay) bindWaiting() {
	r.unbound = slices.DeleteFunc(r.unbound, func(x *reply) bool { return x.Part.Answers != "" && r.bind(x) })
}

func (r *replay) playProgress(source Source) {
	r.progress = append(r.progress, source)
	begun := slices.ContainsFunc(source.Part.Steps, func(s contract.Step) bool {
		return s.Status == contract.StepInProgress || s.Status == contract.StepCompleted
	})
	approved := slices.ContainsFunc(r.ledger.decisions, func(d placedDecision) bool { return d.Kind == DecideApprove })
	r.startedUnapproved = r.startedUnapproved || begun && !approved
}

// playRemoval returns a line for the history.
func (r *replay) playRemoval(removed *Removed) string {
	f := r.files[removed.Path]
	if f == nil {
		return removed.Path + " was removed"
	}
	if removed.MovedTo != "" {
		r.move(removed.Path, removed.MovedTo)
		return removed.Path + " became " + removed.MovedTo
	}
	f.present = false
	f.leftIn = r.rounds.latest()
	if removed.Reused {
		r.reused = r.reused || f.wording != nil
		return removed.Path + " now holds another contract"
	}
	return removed.Path + " was removed"
}

// move keeps grades and addenda with their file, so that a rename opens no
// attempt and brings back no approval.
func (r *replay) move(from, to string) {
	r.files[to] = r.files[from]
	delete(r.files, from)
	moved := slices.Clone(r.replies[contract.RoleProposal])
	if a := r.rounds.latest().openAttempt(); a != nil {
		moved = append(moved, a.grades...)
	}
	for _, x := range moved {
		if x.Path == from {
			x.Path = to
		}
	}
}
