package model

import (
	"slices"
	"time"

	"parley/contract"
)

// attempt is an Attempt while it is being replayed.
type attempt struct {
	number  int
	opened  time.Time
	handoff *reply
	grades  []*reply
	// graded holds the evaluator's standing row for each criterion.
	graded  map[Thread]*contract.Criterion
	verdict contract.Verdict
	marks   map[Thread]*Decided
	// marking holds from a mark until the person returns or accepts.
	marking bool
	ended   *Decided
	// forgiven is set once the counts have started again without this attempt.
	forgiven bool
}

// open returns the round's latest attempt, or nil.
func (d *round) open() *attempt {
	if len(d.attempts) == 0 {
		return nil
	}
	return d.attempts[len(d.attempts)-1]
}

func (d *round) begin(at time.Time) *attempt {
	a := &attempt{opened: at, graded: map[Thread]*contract.Criterion{}, marks: map[Thread]*Decided{}}
	d.attempts = append(d.attempts, a)
	return a
}

func (a *attempt) judged() bool { return len(a.grades) > 0 || len(a.marks) > 0 || a.ended != nil }

func (a *attempt) returned() bool { return a.ended != nil && a.ended.Kind == DecideReturn }

func (d *round) handOff(x *reply) {
	a := d.open()
	if a == nil || a.judged() && !a.awaits(x) {
		a = d.begin(x.Time)
	}
	a.handoff = x
}

// cloneSpread is how far apart a clone or a copy may stamp files written together.
const cloneSpread = 5 * time.Second

// awaits reports whether a handoff belongs to an attempt that its grade
// opened, with nothing but doubtful file times to put it later.
func (a *attempt) awaits(x *reply) bool {
	if len(a.grades) == 0 {
		return false
	}
	g := a.grades[0]
	if g.look != x.look || g.seen.Commit != x.seen.Commit || g.Version == x.Version || x.Part.Round > max(g.Part.Round, 1) {
		return false
	}
	return x.Time.Sub(g.Time) < cloneSpread && (a.handoff == nil || x.seen.Found)
}

func (d *round) grade(x *reply) {
	rows := gradeRows(x)
	a := d.open()
	if a == nil || a.isFollowedBy(x, rows) {
		a = d.begin(x.Time)
	}
	a.grades = append(a.grades, x)
	for thread, row := range rows {
		if row.Mark != "" || a.graded[thread] == nil {
			a.graded[thread] = row
		}
	}
	if x.Part.Verdict != "" {
		a.verdict = x.Part.Verdict
	}
}

// gradeRows returns a grade's row for each criterion: the worst, if it has several.
func gradeRows(x *reply) map[Thread]*contract.Criterion {
	rows := make(map[Thread]*contract.Criterion, len(x.Threads))
	for i, threads := range x.Threads {
		row := &x.Part.Criteria[i]
		for _, thread := range threads {
			if other := rows[thread]; other == nil || weight(row.Mark) > weight(other.Mark) {
				rows[thread] = row
			}
		}
	}
	return rows
}

// weight ranks marks by how much they stand in the way.
func weight(m contract.Mark) int {
	return slices.Index([]contract.Mark{
		contract.MarkOK, contract.MarkPass, contract.MarkClaimed, "", contract.MarkSkipped,
		contract.MarkNew, contract.MarkPartial, contract.MarkObject, contract.MarkFail,
	}, m)
}

func isFailure(m contract.Mark) bool { return m == contract.MarkFail || m == contract.MarkPartial }

// isFollowedBy reports whether a grade opens the next attempt: it has a new
// round, is in a new file or reverses a verdict. Added rows open none.
func (a *attempt) isFollowedBy(x *reply, rows map[Thread]*contract.Criterion) bool {
	if len(a.grades) == 0 {
		return false
	}
	last := a.grades[len(a.grades)-1]
	if x.Part.Round > 0 && last.Part.Round > 0 && x.Part.Round != last.Part.Round || x.Part.Round > max(last.Part.Round, 1) {
		return true
	}
	if x.Path != last.Path {
		return x.Version != last.Version
	}
	added := len(x.Part.Criteria) > len(last.Part.Criteria)
	for thread, row := range rows {
		was := a.graded[thread]
		if was == nil {
			added = true
		} else if isFailure(was.Mark) && row.Mark == contract.MarkPass || was.Mark == contract.MarkPass && isFailure(row.Mark) {
			return true
		}
	}
	return !added && a.verdict != "" && x.Part.Verdict != "" && a.verdict != x.Part.Verdict
}

// markOf returns the mark that counts for a criterion, given the person's latest.
func (a *attempt) markOf(thread Thread, latest *Decided) contract.Mark {
	if own := a.marks[thread]; own != nil {
		return own.Mark
	}
	row := a.graded[thread]
	if row == nil || row.Mark == contract.MarkPass && latest != nil && isFailure(latest.Mark) {
		return ""
	}
	return row.Mark
}

// outcome is failed, passed or delivered, given the person's latest marks.
func (a *attempt) outcome(d *round, latest map[Thread]*Decided) State {
	passed := 0
	for _, thread := range d.threads {
		switch m := a.markOf(thread, latest[thread]); {
		case isFailure(m):
			return StateFailed
		case m == contract.MarkPass:
			passed++
		}
	}
	switch {
	case a.returned() || a.verdict == contract.VerdictFail && !a.overruled():
		return StateFailed
	case passed > 0 && passed == len(d.threads):
		return StatePassed
	}
	return StateDelivered
}

// overruled reports whether an overall FAIL came with failed rows, all of
// which the person has passed. A FAIL on other grounds stands.
func (a *attempt) overruled() bool {
	grade, failed := a.grades[len(a.grades)-1], false
	for i, threads := range grade.Threads {
		if !isFailure(grade.Part.Criteria[i].Mark) {
			continue
		}
		failed = true
		if len(threads) == 0 || slices.ContainsFunc(threads, func(t Thread) bool { return a.marks[t] == nil }) {
			return false
		}
	}
	return failed
}

// versions lists the handoff and grades, as a decision records them.
func (a *attempt) versions() []VersionID {
	var ids []VersionID
	if a.handoff != nil {
		ids = append(ids, a.handoff.Version)
	}
	for _, g := range a.grades {
		ids = append(ids, g.Version)
	}
	return ids
}
