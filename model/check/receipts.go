package check

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"parley/contract/lint"
	"parley/model"
)

// MergeCommand is the command of the receipt that records a merge conflict.
const MergeCommand = "git merge"

// SetupAdvice is what to do about a check that could not run.
const SetupAdvice = "check verify.setup in the config, which must install the files that git ignores"

// Result is a receipt set against the code as it is now.
type Result struct {
	model.Receipt
	Time time.Time `json:"time"`
	// Stale is set when the code or, for a baseline, the base has changed since.
	Stale bool `json:"stale"`
}

// Passed reports whether the command ran to its end and exited with 0.
func (r *Result) Passed() bool { return r.ExitStatus == 0 && !r.TimedOut }

// Fresh reports whether there is a result, and it speaks of the code on disk.
func (r *Result) Fresh() bool { return r != nil && !r.Stale }

// Conflict reports whether nothing ran because the changes do not merge.
func (r *Result) Conflict() bool { return r.Command == MergeCommand && r.Mode == model.RunCombined }

// Ending says in two or three words how the command ended.
func (r *Result) Ending() string {
	switch {
	case r.NotRun:
		return "could not run"
	case r.TimedOut:
		return "timed out"
	case r.Conflict():
		return "merge conflict"
	}
	return fmt.Sprintf("exit %d", r.ExitStatus)
}

// Took words the duration, no more exactly than is of use.
func (r *Result) Took() string {
	switch d := r.Duration; {
	case d < time.Second:
		return d.Round(time.Millisecond).String()
	case d < time.Minute:
		return d.Round(100 * time.Millisecond).String()
	default:
		return d.Round(time.Second).String()
	}
}

// attach gives each command its latest results. A merge conflict is a result of
// every command that it kept from running.
func (r *Report) attach(c *model.Contract) {
	var conflicts []Result
	for _, ran := range c.Receipts {
		result := Result{Receipt: ran.Receipt, Time: ran.Time, Stale: stale(ran, c, r.Tree, r.Base)}
		if ran.Mode == model.RunCombined {
			conflicts = slices.DeleteFunc(conflicts, result.sameBranches)
		}
		if result.Conflict() {
			conflicts = append(conflicts, result)
		} else if command := r.Command(ran.Command); command != nil {
			command.take(result)
		}
	}
	for _, conflict := range conflicts {
		for i := range r.Commands {
			r.Commands[i].take(conflict)
		}
	}
}

func (r *Result) sameBranches(other Result) bool { return slices.Equal(r.With, other.With) }

func stale(ran model.Ran, c *model.Contract, tree string, base *Base) bool {
	switch {
	case ran.Mode == model.RunBaseline:
		return base == nil || ran.Tree != string(base.Commit)
	case ran.Tree == "" || tree == "":
		// Without git, only a new attempt shows that the code has changed.
		return ran.Attempt != attemptNumber(c)
	}
	return ran.Tree != tree
}

func (c *Command) take(result Result) {
	switch result.Mode {
	case model.RunBaseline:
		c.Baseline = &result
	case model.RunCombined:
		c.Combined = slices.DeleteFunc(c.Combined, result.sameBranches)
		c.Combined = append(c.Combined, result)
	default:
		c.Here = &result
	}
}

func (r *run) checkReceipts() {
	r.attach(r.c)
	for i := range r.Commands {
		c := &r.Commands[i]
		c.checkAlone(r.Base)
		c.checkCombined(i == 0)
		r.Findings = append(r.Findings, c.Findings...)
		if c.Baseline.Fresh() && c.Baseline.NotRun {
			r.skip(fmt.Sprintf("`%s` could not run on the base commit; %s", c.Text, SetupAdvice), lint.PassesBeforeWork)
		}
	}
}

func (c *Command) flag(rule lint.Rule, format string, args ...any) {
	finding := lint.New(rule, c.Path, c.Line, fmt.Sprintf(format, args...))
	if len(c.Threads) > 0 {
		finding.Thread = c.Threads[0]
	}
	c.Findings = append(c.Findings, finding)
}

func (c *Command) checkAlone(base *Base) {
	switch here := c.Here; {
	case here == nil:
	case here.Stale:
		c.flag(lint.EvidenceStale, "the code changed after `%s` was run (%s)", c.Text, here.Ending())
	case !here.Passed():
		c.flag(lint.EvidenceFailed, "`%s` failed when it was run here (%s)", c.Text, here.Ending())
		if c.Claim.green() {
			const format = "the handoff says that `%s` succeeds, but here it fails (%s)"
			c.flag(lint.NotReproduced, format, c.Text, here.Ending())
		}
	}
	// A standard is meant to hold before the work as well as after it.
	if c.Baseline.Fresh() && c.Baseline.Passed() && c.For[0] != forStandards {
		const format = "`%s` already passes on the base commit %s, so it proves nothing about the work"
		c.flag(lint.PassesBeforeWork, format, c.Text, base.Commit.Short())
	}
}

// checkCombined reports a conflict on the first command only, since all share it.
func (c *Command) checkCombined(first bool) {
	for _, together := range c.Combined {
		switch with := strings.Join(together.With, ", "); {
		case together.Stale, together.Passed(), together.NotRun, together.Conflict() && !first:
		case together.Conflict():
			c.flag(lint.EvidenceFailed, "the work does not combine with %s: %s", with, together.Tail)
		case c.greenAlone():
			const format = "`%s` is green alone, but red combined with %s (%s)"
			c.flag(lint.EvidenceFailed, format, c.Text, with, together.Ending())
		default:
			c.flag(lint.EvidenceFailed, "`%s` is red combined with %s (%s)", c.Text, with, together.Ending())
		}
	}
}

// greenAlone takes a result here over the handoff's word.
func (c *Command) greenAlone() bool {
	if c.Here.Fresh() {
		return c.Here.Passed()
	}
	return c.Claim.green()
}
