package model

import (
	"slices"

	"parley/contract"
	"parley/contract/english"
)

// TreeUnknown stands for the code that a reply spoke of, when that had changed
// before Parley first saw the reply. It equals no real tree.
const TreeUnknown = "unknown"

// Code is what git and the receipts say of the code on disk. Package check
// finds it out. The zero value is a project without git or receipts.
type Code struct {
	// Tree identifies the code, as in Receipt.
	Tree string
	// StaleGrades are the criteria that the evaluator graded on other code.
	StaleGrades []Thread
	// Runs are the checks that have been run in this checkout.
	Runs []CheckRun
}

// CheckRun is the latest run of one command.
type CheckRun struct {
	Command string
	// Threads are the criteria that it checks. It has none if it checks the whole.
	Threads []Thread
	Passed  bool
	// Stale is set when it ran on other code.
	Stale bool
}

// Outdated reports whether something recorded on one tree no longer speaks of
// the other. Without git nothing can be shown to be.
func Outdated(recorded, now string) bool { return recorded != "" && now != "" && recorded != now }

// Label names a criterion in a few words.
func Label(criterion *contract.Criterion) string {
	if criterion.ID != "" {
		return criterion.ID
	}
	return english.Clip(criterion.Text, longestLabel)
}

// notPassed names, by cause, what has not passed on some code.
type notPassed struct{ failed, ungraded, stale []string }

func (c *Contract) notPassed(code Code) notPassed {
	var u notPassed
	stalePass := map[Thread]bool{}
	for _, thread := range code.StaleGrades {
		stalePass[thread] = true
	}
	var wholeRuns []string
	for _, run := range code.Runs {
		for _, thread := range run.Threads {
			// A check that passes on this very code stands in for a new grade.
			stalePass[thread] = run.Stale || stalePass[thread] && !run.Passed
		}
		if run.Stale && len(run.Threads) == 0 {
			wholeRuns = append(wholeRuns, "`"+run.Command+"`")
		}
	}
	for _, result := range c.Results() {
		if result.Criterion != nil {
			u.add(result, stalePass[result.Thread], code.Tree)
		}
	}
	u.stale = append(u.stale, wholeRuns...)
	return u
}

func (u *notPassed) add(result Result, stalePass bool, tree string) {
	if result.Human != nil && !result.Stale {
		// The person's mark on this very code outranks an older grade or run.
		stalePass = Outdated(result.Human.Tree, tree)
	}
	label := Label(result.Criterion)
	passed := result.Mark == contract.MarkPass
	switch {
	case isFailure(result.Mark):
		u.failed = append(u.failed, label)
	case passed && stalePass, !passed && result.Stale:
		u.stale = append(u.stale, label)
	case !passed:
		u.ungraded = append(u.ungraded, label)
	}
}

func (u notPassed) reasons() []string {
	return slices.Concat(
		listed("failed", u.failed),
		listed("ungraded", u.ungraded),
		listed("stale, since the code has changed", u.stale),
	)
}

func listed(cause string, names []string) []string {
	if len(names) == 0 {
		return nil
	}
	return []string{cause + ": " + english.Some(names)}
}
