package model

import (
	"slices"
	"time"

	"parley/contract"
	"parley/contract/naming"
)

// attempt is an Attempt while it is being replayed.
type attempt struct {
	number  int
	opened  time.Time
	handoff *reply
	// grades holds every version of every report, oldest first.
	grades  []*reply
	reports reports
	marks   map[Thread]*Decided
	// marking holds from a mark until the person returns or accepts.
	marking bool
	ended   *Decided
	// uncounted is set once an escalation has ended, and the attempt no longer counts toward the limit.
	uncounted bool
}

func (a *attempt) judged() bool { return len(a.grades) > 0 || len(a.marks) > 0 || a.ended != nil }

func (a *attempt) returned() bool { return a.ended != nil && a.ended.Kind == DecideReturn }

// cloneSpread is how far apart a clone or a copy may stamp files written together.
const cloneSpread = 5 * time.Second

// takesLateHandoff reports whether a handoff belongs to an attempt that its grade
// opened, with nothing but doubtful file times to put it later.
func (a *attempt) takesLateHandoff(x *reply) bool {
	if len(a.grades) == 0 {
		return false
	}
	g := a.grades[0]
	if !g.foundWith(x) || g.Version == x.Version || x.Part.Round > max(g.Part.Round, 1) {
		return false
	}
	return x.Time.Sub(g.Time) < cloneSpread && (a.handoff == nil || x.seen.Found)
}

// isFollowedBy reports whether a grade is about the next build. It is if it
// states a new round, or reverses what its own file said.
func (a *attempt) isFollowedBy(x *reply, rows map[Thread]*contract.Criterion) bool {
	if len(a.grades) == 0 {
		return false
	}
	stated := a.statedRound()
	if x.Part.Round > 0 && x.Part.Round != max(stated, 1) {
		// A report that states no round may be of any.
		return stated > 0 || !a.isAddedToBy(x, rows)
	}
	if own := a.reports.inFile(x.Path); own != nil {
		return own.isReversedBy(x, rows)
	}
	return a.isRegradedBy(x, rows)
}

// isAddedToBy reports whether a grade is another author's word beside the reports
// that it was found with: it judges other rows, and its name has no round to retry a FAIL.
func (a *attempt) isAddedToBy(x *reply, rows map[Thread]*contract.Criterion) bool {
	name := naming.File(x.Path).Words
	retries := len(name.WithoutRounds()) < len(name)
	replaced := func(p *report) bool {
		repeated := p.isRepeatedBy(rows) && (retries || len(rows) > 0)
		retried := retries && p.saysNo()
		return p.latest.Path == x.Path || repeated || retried
	}
	return x.foundWith(a.grades[0]) && !slices.ContainsFunc(a.reports, replaced)
}

// statedRound is the round that the attempt's grades state, or 0.
func (a *attempt) statedRound() int {
	round := 0
	for _, p := range a.reports {
		round = max(round, p.latest.Part.Round)
	}
	return round
}

// isRegradedBy reports whether a grade in a new file is about the next build,
// and not one more report on this one.
func (a *attempt) isRegradedBy(x *reply, rows map[Thread]*contract.Criterion) bool {
	last := a.grades[len(a.grades)-1]
	switch {
	case x.Version == last.Version:
		return false
	case a.ended != nil:
		return true
	case slices.ContainsFunc(a.reports, func(p *report) bool { return Renumbered(p.latest.Path, x.Path) }):
		return true
	case x.foundWith(last):
		return false // Only file times could tell the two apart.
	case a.handoff != nil && addedNumber(last.Path, x.Path) < 2:
		return false // There is no new handoff, and the file's name has no higher number.
	}
	return slices.ContainsFunc(a.reports, func(p *report) bool { return p.isRepeatedBy(rows) })
}

// markOf returns the mark that counts for a criterion, given the person's latest.
func (a *attempt) markOf(thread Thread, latest *Decided) contract.Mark {
	if own := a.marks[thread]; own != nil {
		return own.Mark
	}
	row := a.reports.row(thread)
	if row == nil || latest != nil && opposite(row.Mark, latest.Mark) {
		return ""
	}
	return row.Mark
}

// fails reports whether the mark that counts for a criterion fails the work.
func (a *attempt) fails(thread Thread, mark contract.Mark) bool {
	if a.marks[thread] != nil {
		return isFailure(mark)
	}
	return a.reports.fails(mark)
}

// outcome is failed, passed or delivered, given the person's latest marks.
func (a *attempt) outcome(threads []Thread, latest map[Thread]*Decided) State {
	failsWhole := func(p *report) bool { return p.verdict == contract.VerdictFail && !p.isOverruled(a.marks) }
	if a.returned() || slices.ContainsFunc(a.reports, failsWhole) {
		return StateFailed
	}
	isUnclear := func(p *report) bool { return p.stated == GradeUnclear }
	passed := len(threads) > 0 && !slices.ContainsFunc(a.reports, isUnclear)
	for _, thread := range threads {
		mark := a.markOf(thread, latest[thread])
		if a.fails(thread, mark) {
			return StateFailed
		}
		passed = passed && mark == contract.MarkPass
	}
	for _, row := range a.reports.unplaced() {
		if a.reports.fails(row.Mark) {
			return StateFailed
		}
		passed = passed && !isFailure(row.Mark)
	}
	if passed {
		return StatePassed
	}
	return StateDelivered
}

// replies lists the handoff and the grades.
func (a *attempt) replies() []*reply {
	if a.handoff == nil {
		return a.grades
	}
	return append([]*reply{a.handoff}, a.grades...)
}

// versions names those replies, as a decision records them.
func (a *attempt) versions() []VersionID {
	var ids []VersionID
	for _, x := range a.replies() {
		ids = append(ids, x.Version)
	}
	return ids
}
