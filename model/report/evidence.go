package report

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract/english"
	"parley/contract/lint"
	"parley/contract/scope"
	"parley/model/check"
)

// maxFiles keeps a report within what a pull request's text may hold.
const maxFiles = 200

func (s story) evidence() {
	s.out.heading(2, "The evidence")
	if base := s.checked.Base; base != nil {
		files := english.Count(len(s.checked.Files), "file")
		s.out.paragraph(say(plain, files+" changed since "+base.Describe()+"."))
	}
	s.findings()
	s.commands()
	var unrun, unchecked []line
	for _, u := range s.checked.Unrun {
		label := "prose, never run"
		if u.Omitted {
			label = "left out on purpose"
		}
		unrun = append(unrun, stacked(prose(plain, u.Text), dashed(say(warn, label), prose(faint, u.Note))))
	}
	s.section("Checks that were not run", unrun)
	s.handoff()
	s.files()
	s.subtasks()
	for _, n := range s.checked.NotChecked {
		var rules []line
		for _, rule := range n.Rules {
			rules = append(rules, say(code, string(rule)))
		}
		unchecked = append(unchecked, stacked(spaced(rules...), say(faint, n.Why)))
	}
	s.section("What Parley could not check", unchecked)
}

func (s story) findings() {
	var items []line
	for _, f := range slices.Concat(s.checked.Findings, s.c.Findings) {
		t := warn
		if f.Severity == lint.SeverityError {
			t = bad
		}
		items = append(items, dashed(say(t, string(f.Rule)), prose(plain, f.Message)))
	}
	for _, f := range slices.Concat(s.checked.Waived, s.c.Waived) {
		items = append(items, spaced(say(faint, "waived "+string(f.Rule)+":"), prose(faint, f.Message)))
	}
	s.section("Findings", items)
}

// outcome is a result on the work itself. A stale pass is never set as good.
func outcome(r *check.Result) line {
	switch {
	case r == nil:
		return say(faint, "not run")
	case r.Stale:
		return say(warn, "stale: "+r.Ending())
	case r.NotRun:
		return say(warn, r.Ending())
	case r.Passed():
		return say(good, "✓ "+r.Ending())
	}
	return say(bad, "✗ "+r.Ending())
}

func baseline(r *check.Result) line {
	switch {
	case r == nil:
		return nil
	case r.Stale:
		return outcome(r)
	case r.Passed():
		return say(warn, "passes already")
	}
	return say(plain, r.Ending())
}

func (s story) commands() {
	var rows [][]line
	for _, c := range s.checked.Commands {
		var claim, combined line
		if c.Claim != nil {
			claim = prose(plain, c.Claim.String())
		}
		here := outcome(c.Here)
		if c.Here != nil {
			here = stacked(here, say(faint, c.Here.Took()))
		}
		for _, r := range c.Combined {
			combined = stacked(combined, outcome(&r), say(faint, "with "+strings.Join(r.With, ", ")))
		}
		command := stacked(say(code, c.Text), say(faint, c.Purpose()))
		rows = append(rows, []line{command, claim, here, baseline(c.Baseline), combined})
	}
	if len(rows) == 0 {
		return
	}
	s.out.heading(3, "Checks")
	s.table([]string{"Command", "Claimed", "Run here", "On the base", "Combined"}, rows)
	for _, c := range s.checked.Commands {
		if c.Here != nil && c.Here.Tail != "" {
			s.out.folded(spaced(say(plain, "Output of"), say(code, c.Text)), c.Here.Tail)
		}
	}
}

func (s story) handoff() {
	handoff := check.Handoff(s.c)
	if handoff == nil || handoff.Part.Handoff == nil {
		return
	}
	var items []line
	for _, part := range check.Parts(handoff) {
		l := say(strong, part.Name)
		for _, text := range part.Lines {
			l = stacked(l, prose(plain, text))
		}
		if part.Gap != "" {
			l = stacked(l, spaced(say(bad, "gap"), say(plain, part.Gap)))
		}
		items = append(items, l)
	}
	s.section("The handoff says", items)
}

func (s story) files() {
	files := slices.Clone(s.checked.Files)
	if len(files) == 0 {
		return
	}
	// What is out of scope must not be among those left off.
	slices.SortStableFunc(files, func(a, b check.File) int { return min(len(b.Why), 1) - min(len(a.Why), 1) })
	var rows [][]line
	for _, f := range files[:min(len(files), maxFiles)] {
		change := fmt.Sprintf("%s, +%d −%d", f.Status, f.Added, f.Removed)
		if f.Binary {
			change = string(f.Status) + ", binary"
		}
		t := bad
		if f.Place == scope.Inside {
			t = good
		}
		name := join(span{plain, " → "}, say(code, f.From), say(code, f.Path))
		rows = append(rows, []line{name, say(plain, change), stacked(say(t, string(f.Place)), say(faint, f.Why))})
	}
	s.out.heading(3, "Changed files")
	s.table([]string{"File", "Change", "Scope"}, rows)
	if more := len(files) - maxFiles; more > 0 {
		s.out.paragraph(say(faint, fmt.Sprintf("And %d more.", more)))
	}
}

func (s story) subtasks() {
	var items []line
	for _, subtask := range s.checked.Subtasks {
		l := prose(strong, subtask.Title())
		for _, commit := range subtask.Commits {
			l = stacked(l, spaced(say(code, commit.ID.Short()), say(plain, commit.Subject)))
		}
		if len(subtask.Commits) == 0 {
			l = stacked(l, say(faint, "no commit"))
		}
		items = append(items, l)
	}
	s.section("Commits for each subtask", items)
}
