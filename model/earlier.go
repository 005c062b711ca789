package model

import (
	"regexp"
	"slices"
	"time"

	"parley/contract"
	"parley/contract/natural"
)

// historyAge is how long work must have lain still to be taken for history.
const historyAge = 30 * 24 * time.Hour

// FirstSight is what was already there at Parley's first scan of the workspace.
type FirstSight struct {
	// Built is set when the contract had a handoff or a grade.
	Built bool
	// Untouched holds until a file of it changes, or the person decides on it.
	Untouched bool
}

// isHistory reports whether a contract is history by its own files.
// Overtaken knows of those that the others make so.
func (r *replay) isHistory(c *Contract) bool {
	switch {
	case len(c.Files) == 0 || r.reused && !c.onDisk:
		return true
	case !c.FirstSight.Untouched:
		return false
	case c.Turn == Human && r.in.Journal.Events[0].Time.Sub(c.Updated) > historyAge:
		return true
	}
	return c.agentsFinished()
}

// agentsFinished reports whether the agents have finished: the evaluator passed the
// work or, where nobody grades, every box is ticked.
func (c *Contract) agentsFinished() bool {
	rd := c.latest()
	if a := rd.openAttempt(); a != nil && len(a.grades) > 0 {
		return c.State == StatePassed || c.State == StateDelivered && c.GradeVerdict == GradePass
	}
	unticked := func(x contract.Criterion) bool { return x.Mark != contract.MarkClaimed }
	return len(rd.criteria) > 0 && !slices.ContainsFunc(rd.criteria, unticked)
}

// series names the contracts that count up together, such as one folder's sprints.
type series struct{ home, prefix string }

var numbered = regexp.MustCompile(`^(\D*)(\d+(?:[.-]\d+)*)`)

// placeInSeries returns a contract's series and number. The number is empty if it
// has none, or is a task: those of a breakdown may be built in any order.
func (s *Summary) placeInSeries() (series, string) {
	found := numbered.FindStringSubmatch(s.ID)
	if found == nil || s.Task != nil {
		return series{}, ""
	}
	return series{s.Home, found[1]}, found[2]
}

// Overtaken returns the contracts that later ones had left behind at first
// sight, and that nobody has touched since. A contract is left behind when one
// with a higher number was built, or when it was itself built long before another.
func Overtaken(contracts []*Summary) map[Key]bool {
	highest := map[series]string{}
	var newest time.Time
	for _, c := range contracts {
		if !c.FirstSight.Built {
			continue
		}
		if c.Updated.After(newest) {
			newest = c.Updated
		}
		if in, number := c.placeInSeries(); natural.Compare(number, highest[in]) > 0 {
			highest[in] = number
		}
	}
	overtaken := map[Key]bool{}
	for _, c := range contracts {
		if c.Earlier || !c.FirstSight.Untouched {
			continue
		}
		in, number := c.placeInSeries()
		abandoned := c.FirstSight.Built && newest.Sub(c.Updated) > historyAge
		if abandoned || natural.Compare(number, highest[in]) < 0 {
			overtaken[c.Key] = true
		}
	}
	return overtaken
}

// MarkOvertaken makes a contract that Overtaken named an earlier one.
func (s *Summary) MarkOvertaken() {
	s.Earlier = true
	s.Revision += " overtaken"
}
