package workspace

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"
	"time"

	"parley/contract"
	"parley/contract/natural"
)

// cloneSpan is the span within which file times are taken for those of a clone
// or a copy, which say nothing of the order of writing.
const cloneSpan = time.Second

// arrival is a version that a journal has not recorded yet.
type arrival struct {
	fileVersion
	modified time.Time
	// commit is set when git has the version; sequence then counts commits from 1.
	commit   string
	sequence int
	// tree is as in model.Seen.
	tree string
	// step is the place of its first part's role in an exchange, and round the
	// one that it states, or 0.
	step, round int
	// zero is set when it states round 0.
	zero bool
}

const (
	stepProposal = iota
	stepReview
	stepProgress
	stepHandoff
	stepGrade
)

func (a arrival) isAboutWork() bool { return a.step > stepReview }

// inOrder sorts versions that were found together: by stated round, then by
// commit, then by file time, then by role.
func inOrder(versions *versionCache, r *record, arrivals []arrival) []arrival {
	if len(arrivals) < 2 {
		return arrivals
	}
	for i := range arrivals {
		arrivals[i].describe(versions)
	}
	countFromOne(arrivals)
	firstSight := len(r.Index.Versions) == 0
	ignoreTimes := firstSight && copiedTogether(arrivals)
	usual := usualOrder(arrivals)
	slices.SortStableFunc(arrivals, func(a, b arrival) int {
		order := cmp.Compare(cmp.Or(a.sequence, math.MaxInt), cmp.Or(b.sequence, math.MaxInt))
		if order == 0 && a.commit == "" && !ignoreTimes {
			order = a.modified.Compare(b.modified)
		}
		return cmp.Or(order, usual(a, b))
	})
	if firstSight {
		// Handoffs and grades go by round, role and name, whatever their file times.
		sortAmong(arrivals, func(a arrival) bool { return a.isAboutWork() && a.commit == "" }, usual)
	}
	// Rounds of terms and attempts at the work are counted apart.
	for _, aboutWork := range []bool{false, true} {
		sortAmong(arrivals, func(a arrival) bool { return a.round > 0 && a.isAboutWork() == aboutWork },
			func(a, b arrival) int { return cmp.Compare(a.round, b.round) })
	}
	// Nothing can have answered a contract, or a round, before its first wording,
	// whatever a later touch did to that file's time.
	if firstSight {
		for _, a := range slices.Clone(arrivals) {
			if a.step == stepReview && a.round > 0 {
				hoistProposal(arrivals, func(b arrival) bool { return !b.isAboutWork() && b.round == a.round })
			}
		}
		hoistProposal(arrivals, func(arrival) bool { return true })
	}
	return arrivals
}

// countFromOne renumbers the rounds of each role that starts at 0.
func countFromOne(arrivals []arrival) {
	fromZero := map[int]bool{}
	for _, a := range arrivals {
		fromZero[a.step] = fromZero[a.step] || a.zero
	}
	for i, a := range arrivals {
		if a.zero || a.round > 0 && fromZero[a.step] {
			arrivals[i].round++
		}
	}
}

// hoistProposal moves the first proposal among the picked arrivals ahead of them all.
func hoistProposal(arrivals []arrival, pick func(arrival) bool) {
	to := slices.IndexFunc(arrivals, pick)
	from := slices.IndexFunc(arrivals, func(a arrival) bool { return pick(a) && a.step == stepProposal })
	if from > to {
		proposal := arrivals[from]
		copy(arrivals[to+1:], arrivals[to:from])
		arrivals[to] = proposal
	}
}

// describe sets the step and round from the version's first part.
func (a *arrival) describe(versions *versionCache) {
	doc, err := versions.document(a.fileVersion)
	if err != nil {
		return
	}
	for _, p := range doc.Parts {
		if !inUnit(p.Unit, a.Unit) {
			continue
		}
		a.round = p.Round
		a.zero = p.RoundZero
		a.step = slices.Index([]contract.Role{
			contract.RoleProposal, contract.RoleReview,
			contract.RoleProgress, contract.RoleHandoff, contract.RoleGrade,
		}, p.Role)
		return
	}
}

func copiedTogether(arrivals []arrival) bool {
	var times []time.Time
	for _, a := range arrivals {
		if a.commit == "" {
			times = append(times, a.modified)
		}
	}
	return len(times) == 0 ||
		slices.MaxFunc(times, time.Time.Compare).Sub(slices.MinFunc(times, time.Time.Compare)) < cloneSpan
}

// usualOrder is the order of an exchange where nothing else is known. A file
// with no round is the first if others of its role have higher numbers; a lone
// review or grade is the last, having been overwritten each round.
func usualOrder(arrivals []arrival) func(a, b arrival) int {
	counted := map[int]bool{}
	for _, a := range arrivals {
		counted[a.step] = counted[a.step] || a.round > 0
	}
	round := func(a arrival) int {
		judges := a.step == stepReview || a.step == stepGrade
		if judges && !counted[a.step] {
			return math.MaxInt
		}
		return max(a.round, 1)
	}
	return func(a, b arrival) int {
		if a.isAboutWork() != b.isAboutWork() {
			return cmp.Compare(a.step, b.step)
		}
		order := cmp.Or(cmp.Compare(round(a), round(b)), cmp.Compare(a.step, b.step), cmp.Compare(a.round, b.round))
		if order == 0 && a.step != stepGrade {
			// Reports on one build count alike in any order, and names number the builds.
			order = a.modified.Compare(b.modified)
		}
		return cmp.Or(order, natural.Compare(stem(a.Path), stem(b.Path)), cmp.Compare(a.Path, b.Path))
	}
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// sortAmong sorts the picked arrivals within the places that they hold.
func sortAmong(arrivals []arrival, pick func(arrival) bool, compare func(a, b arrival) int) {
	picked := slices.DeleteFunc(slices.Clone(arrivals), func(a arrival) bool { return !pick(a) })
	slices.SortStableFunc(picked, compare)
	for i, a := range arrivals {
		if pick(a) {
			arrivals[i] = picked[0]
			picked = picked[1:]
		}
	}
}
