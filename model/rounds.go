package model

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"parley/contract"
)

// round is a Round while it is being replayed. The first has no proposal until
// one is seen.
type round struct {
	proposal *Source
	criteria []contract.Criterion
	threads  []Thread
	// cited finds a criterion by its words. It is built on first use.
	cited  map[Cited]Thread
	opened time.Time
	look   int
	// first and last are the numbers by which the agents call it. The person's
	// amendments have none until a review gives one.
	first, last int
	// counts is how much it adds toward the limit on rounds.
	counts int
	// draft is set when the generator saved over it before anyone answered.
	draft bool

	amended bool
	// amending holds from an amendment until the person passes the turn on.
	amending bool
	// decided is set by any decision but an amendment, and settled by one that
	// ends a run of amendments.
	decided, settled bool

	reviews  []*reply
	addenda  []*reply
	attempts []*attempt
	standing
}

// standing is who wants what of a wording.
type standing struct {
	agreed bool
	// objected and returned are the evaluator's and the person's open requests
	// for changes.
	objected, returned bool
}

func (d *round) terms() contract.Digest {
	if d.proposal == nil {
		return ""
	}
	return d.proposal.Part.Terms
}

func (d *round) answered() bool { return len(d.reviews) > 0 || len(d.attempts) > 0 }

// propose plays a wording. Was is the file's previous record, and added says
// that the wording stands beside the file's earlier ones, not in their place.
func (r *replay) propose(source *Source, seen *Seen, was *file, added bool) string {
	if intent := r.intents[seen.Path]; intent != nil && intent.Decision.Amendment.Result == seen.Version {
		if source.Part.Terms != lastWording(partsOf(source.Document, seen.Unit)).Terms {
			return ""
		}
		delete(r.intents, seen.Path)
		return r.amend(source, intent)
	}
	if !added && was.wording != nil && was.wording.Part.Terms == source.Part.Terms && source.Part.Terms != r.latest().terms() && r.onDisk() != nil {
		return "" // An earlier round's file was ticked or touched.
	}
	r.dropHalfWritten(source)
	now := r.latest()
	switch {
	case source.Part.Terms == now.terms():
		return r.restate(source, added)
	case was.wording == nil && r.isEarlier(source):
		return "an earlier wording"
	}
	r.open(source, nil)
	return "round " + strconv.Itoa(len(r.rounds))
}

// dropHalfWritten forgets an unanswered, undecided wording that was only the
// start of the next.
func (r *replay) dropHalfWritten(next *Source) {
	d := r.latest()
	if d.proposal == nil || d.terms() == next.Part.Terms || d.answered() || d.decided || d.amended {
		return
	}
	if d.proposal.Path == next.Path && d.proposal.Part.Line == next.Part.Line && continues(d.proposal.Document.Text, next.Document.Text) {
		r.pop()
	}
}

// restate plays the current terms again: a copy, a tick, or the generator
// standing by them.
func (r *replay) restate(source *Source, added bool) string {
	d := r.latest()
	sameBytes := source.Version == d.proposal.Version && source.Path != d.proposal.Path
	beside := added && !sameBytes && (source.Path == d.proposal.Path || d.standingLook() != r.look)
	renumbered := source.Part.Round > d.last
	d.last = max(d.last, source.Part.Round)
	if len(source.Part.Criteria) != len(d.criteria) {
		d.threads, d.cited = r.follow(d, source.Part.Criteria, nil), nil
	}
	d.proposal, d.criteria = source, source.Part.Criteria
	if beside || renumbered {
		return r.standBy()
	}
	return ""
}

// standingLook is the look that found the standing review, or 0.
func (d *round) standingLook() int {
	if len(d.reviews) == 0 {
		return 0
	}
	return d.reviews[len(d.reviews)-1].look
}

// standBy plays a generator's answer that leaves the terms as they are.
func (r *replay) standBy() string {
	d := r.latest()
	if !d.objected && !d.returned {
		return ""
	}
	d.standing = standing{}
	d.counts++
	return "the generator stands by the terms"
}

// isEarlier reports whether a new file holds a wording from before the current
// one: by its stated round, or as a copy set aside while the terms changed.
func (r *replay) isEarlier(source *Source) bool {
	now := r.latest()
	if now.proposal == nil {
		return false
	}
	if stated := source.Part.Round; stated > 0 && now.proposal.Part.Round > 0 {
		return stated < now.proposal.Part.Round
	}
	return now.look == r.look && r.roundWith(source.Part.Terms) != nil || r.isBackup(source)
}

// roundWith returns the latest round whose digest starts with the given one.
func (r *replay) roundWith(terms contract.Digest) *round {
	for _, d := range slices.Backward(r.rounds) {
		if own := d.terms(); len(own) >= len(terms) && own[:len(terms)] == terms {
			return d
		}
	}
	return nil
}

// open starts a round. Threads, if not nil, are its criteria's.
func (r *replay) open(source *Source, threads []Thread) *round {
	before := r.latest()
	d := &round{proposal: source, criteria: source.Part.Criteria, opened: source.Time, look: r.look, counts: 1}
	d.threads = r.follow(before, d.criteria, threads)
	before.draft = before.isRedraftedAs(source)
	d.first = source.Part.Round
	if d.first == 0 || d.first <= before.last {
		d.first = before.last + 1
	}
	d.last = d.first
	if before.proposal == nil && !before.answered() && !before.decided {
		r.rounds = r.rounds[:0]
	}
	r.rounds = append(r.rounds, d)
	r.bindWaiting()
	return d
}

// pop takes back the latest round.
func (r *replay) pop() {
	gone := r.latest()
	r.rounds = r.rounds[:len(r.rounds)-1]
	if len(r.rounds) == 0 {
		r.rounds = append(r.rounds, &round{})
	}
	r.latest().draft = false
	r.retired = slices.DeleteFunc(r.retired, func(x retiree) bool { return slices.Contains(r.latest().threads, x.thread) })
	for _, f := range r.files {
		if f.gone == gone {
			f.gone = r.latest()
		}
	}
}

// amend plays the person's wording, or the undoing of it. Amendments in a row
// form one round.
func (r *replay) amend(source *Source, intent *Event) string {
	edit := intent.Decision.Amendment
	before := r.latest()
	kept := edit.KeepApproval && r.approval() == ApprovalCurrent && r.void[intent.ID] == ""
	var threads []Thread
	if edit.Op == contract.EditReword && len(source.Part.Criteria) == len(before.criteria) {
		threads = before.threads // However far the words moved, the person said which criterion it is.
	}
	known := r.threads
	var d *round
	switch inRow := before.amended && !before.answered() && !before.settled; {
	case inRow && !before.decided && len(r.rounds) > 1 && r.rounds[len(r.rounds)-2].terms() == source.Part.Terms:
		r.pop()
		r.restate(source, false)
	case inRow:
		d = before
		d.threads, d.cited = r.follow(d, source.Part.Criteria, threads), nil
		d.proposal, d.criteria = source, source.Part.Criteria
	case before.terms() != source.Part.Terms:
		d = r.open(source, threads)
		d.amended, d.counts, d.first, d.last = true, 0, 0, before.last
		before.draft = false
	}
	if n := len(r.decisions); n > 0 && r.decisions[n-1].ID == intent.ID {
		decided := r.decisions[n-1]
		decided.Round = len(r.rounds)
		if edit.Op == contract.EditAdd && decided.Kind == DecideAmend {
			decided.Thread = r.added(edit.After, known)
		}
		if kept {
			r.signed, r.signedTerms = decided, source.Part.Terms
			r.unsigned = nil
		}
	}
	if d != nil {
		d.amending = r.approval() != ApprovalCurrent
	}
	return "the person's wording"
}

// added finds the criterion that an amendment brought in: one with a thread
// past those known before, or one that came back.
func (r *replay) added(text string, known Thread) Thread {
	d := r.latest()
	if i := slices.IndexFunc(d.threads, func(t Thread) bool { return t > known }); i >= 0 {
		return d.threads[i]
	}
	return r.resolve(d, &Cited{Text: text})
}

// onDisk returns a file that holds the current terms now, or nil.
func (r *replay) onDisk() *Source {
	d := r.latest()
	holds := func(f *file) bool {
		return f != nil && f.present && f.err == nil && f.wording != nil && f.wording.Part.Terms == d.terms()
	}
	if d.proposal == nil {
		return nil
	}
	if f := r.files[d.proposal.Path]; holds(f) {
		return f.wording
	}
	for _, path := range slices.Sorted(maps.Keys(r.files)) {
		if holds(r.files[path]) {
			return r.files[path].wording
		}
	}
	return nil
}

// fallBackToDisk makes a returning file the current wording when the later one
// is gone, as after switching git branches there and back.
func (r *replay) fallBackToDisk() {
	if r.latest().proposal == nil || r.onDisk() != nil {
		return
	}
	for _, path := range slices.Sorted(maps.Keys(r.files)) {
		if f := r.files[path]; f.present && f.back == r.look && f.wording != nil {
			r.open(f.wording, nil)
			return
		}
	}
}
