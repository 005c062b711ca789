package model

import (
	"slices"
	"strconv"

	"parley/contract"
)

// playWording plays a wording of the terms, and returns a line for the history
// or "". Was is its file's previous record. Added says that the wording stands
// beside the file's earlier ones, not in their place.
func (r *replay) playWording(source *Source, seen *Seen, was *file, added bool) string {
	if edit := r.ledger.edits[seen.Path]; edit != nil && edit.Decision.Amendment.Result == seen.Version {
		if source.Part.Terms != lastWording(partsOf(source.Document, seen.Unit)).Terms {
			return ""
		}
		delete(r.ledger.edits, seen.Path)
		r.playAmendment(source, edit)
		return "the person's wording"
	}
	unchanged := !added && was.wording != nil && was.wording.Part.Terms == source.Part.Terms
	if latest := r.rounds.latest(); unchanged && source.Part.Terms != latest.terms() && r.files.onDisk(latest) != nil {
		return "" // An earlier round's file was ticked or touched.
	}
	if r.rounds.latest().isStartOf(source) {
		r.popRound()
	}
	switch {
	case source.Part.Terms == r.rounds.latest().terms():
		return r.restate(source, added)
	case was.wording == nil && r.isEarlier(source):
		return "an earlier wording"
	}
	r.rounds.open(source, r.rounds.follow(source), r.scan)
	return "round " + strconv.Itoa(len(r.rounds.all))
}

func (r *replay) popRound() {
	gone := r.rounds.pop()
	for _, f := range r.files {
		if f.leftIn == gone {
			f.leftIn = r.rounds.latest()
		}
	}
}

// restate plays the latest terms again. That answers a request for changes if the
// generator wrote them out anew, or gave them a higher number; a copy or a tick does not.
func (r *replay) restate(source *Source, added bool) string {
	rd := r.rounds.latest()
	if source.Path != rd.proposal.Path {
		review := rd.standingReview()
		copied := source.Version == rd.proposal.Version
		cameWithReview := review != nil && review.scan == r.scan
		added = added && !copied && !cameWithReview
	}
	renumbered := source.Part.Round > rd.lastNumber
	r.rounds.restate(source)
	if added || renumbered {
		return rd.standBy()
	}
	return ""
}

// isEarlier reports whether a new file holds a wording from before the latest:
// by its stated round, or as a copy set aside while the terms changed.
func (r *replay) isEarlier(source *Source) bool {
	latest := r.rounds.latest()
	if latest.proposal == nil {
		return false
	}
	if stated, current := source.Part.Round, latest.proposal.Part.Round; stated > 0 && current > 0 {
		return stated < current
	}
	old := r.rounds.withTerms(source.Part.Terms)
	return old != nil && (latest.scan == r.scan || r.isBackup(source, old))
}

// isBackup reports whether a new file only keeps what the proposal's own file
// used to say. Under a name with a higher number, it is a return to those terms.
func (r *replay) isBackup(source *Source, old *round) bool {
	latest := r.rounds.latest()
	path := latest.proposal.Path
	countsOn := source.Part.Round > old.proposal.Part.Round || addedNumber(path, source.Path) >= len(r.rounds.all)
	if countsOn || source.Path == path {
		return false
	}
	return old.proposal.Path == path && r.files.onDisk(latest) != nil
}

// playAmendment plays the person's wording, or the undoing of it.
func (r *replay) playAmendment(source *Source, intent *Event) {
	edit := intent.Decision.Amendment
	wasApproved := r.ledger.approval() == ApprovalCurrent
	lastThread := r.rounds.threads.last
	amended := r.placeAmendment(source, edit.Op)
	// An amendment that was undone is not in the ledger.
	if decided := r.ledger.last(intent.ID); decided != nil {
		decided.Round = len(r.rounds.all)
		if edit.Op == contract.EditAdd && decided.Kind == DecideAmend {
			decided.Thread = r.addedThread(edit.After, lastThread)
		}
		if edit.KeepApproval && wasApproved {
			r.ledger.sign(decided, source.Part.Terms)
		}
	}
	if amended != nil {
		amended.amending = r.ledger.approval() != ApprovalCurrent
	}
}

// placeAmendment returns the person's round, or nil if the edit leaves none.
// Amendments in a row form one round.
func (r *replay) placeAmendment(source *Source, op contract.EditOp) *round {
	before := r.rounds.latest()
	threads := func() []Thread {
		if op == contract.EditReword && len(source.Part.Criteria) == len(before.criteria) {
			return before.threads // However far the words moved, the person said which criterion it is.
		}
		return r.rounds.follow(source)
	}
	inARow := before.amended && !before.answered() && !before.passedOn
	backToStart := r.rounds.previous() != nil && r.rounds.previous().terms() == source.Part.Terms
	switch {
	case inARow && backToStart && !before.decided:
		r.popRound()
		r.restate(source, false)
		return nil
	case inARow:
		before.setWording(source, threads())
		return before
	case before.terms() == source.Part.Terms:
		return nil
	}
	rd := r.rounds.open(source, threads(), r.scan)
	rd.amended = true
	rd.cost = 0
	rd.firstNumber = 0
	rd.lastNumber = before.lastNumber
	before.draft = false
	return rd
}

// addedThread finds the criterion that an amendment brought in: one with a
// thread past those given out before, or one that came back.
func (r *replay) addedThread(text string, lastBefore Thread) Thread {
	rd := r.rounds.latest()
	if i := slices.IndexFunc(rd.threads, func(t Thread) bool { return t > lastBefore }); i >= 0 {
		return rd.threads[i]
	}
	return r.rounds.threads.resolve(rd, &Cited{Text: text})
}

// fallBackToDisk makes a returning file the latest wording when the later one
// is gone, as after switching git branches there and back. It reports whether it did.
func (r *replay) fallBackToDisk() bool {
	if latest := r.rounds.latest(); latest.proposal == nil || r.files.onDisk(latest) != nil {
		return false
	}
	for _, path := range r.files.paths() {
		if f := r.files[path]; f.backIn == r.scan && f.wording != nil {
			r.rounds.open(f.wording, r.rounds.follow(f.wording), r.scan)
			return true
		}
	}
	return false
}
