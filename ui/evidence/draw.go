package evidence

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract/lint"
	"parley/contract/scope"
	"parley/model/check"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/theme"
)

func drawFile(t *theme.Theme, f *check.File, width int) []string {
	style, sign := theme.Style(""), t.Faint.Paint(t.Sign.Dot)
	switch f.Place {
	case scope.Inside:
		sign = t.Good.Paint(t.Sign.Pass)
	case scope.Outside, scope.Forbidden:
		style, sign = t.Bad, t.Bad.Paint(t.Sign.Fail)
	}
	size := t.Faint.Paint(string(f.Status))
	if f.Added > 0 {
		size += t.Good.Paint(fmt.Sprint(" +", f.Added))
	}
	if f.Removed > 0 {
		size += t.Bad.Paint(fmt.Sprint(" -", f.Removed))
	}
	name := sign + " " + style.Paint(sanitize.Line(strings.Join(f.Paths(), " "+t.Sign.Arrow+" ")))
	lines := []string{cells.Spread(name, size, width, "")}
	if cells.Width(name)+1+cells.Width(size) > width {
		lines = cells.Hang(sign+" ", strings.TrimPrefix(name, sign+" ")+" "+size, width)
	}
	if f.StagedOnly {
		lines = append(lines, cells.Hang("  ", t.Warn.Paint("staged, but undone on disk"), width)...)
	}
	if f.Why != "" {
		lines = append(lines, cells.Hang("  ", t.Bad.Paint(sanitize.Line(f.Why)), width)...)
	}
	return lines
}

func drawSubtask(t *theme.Theme, subtask check.Subtask, width int) []string {
	lines := cells.Hang(t.Faint.Paint(t.Sign.Arrow)+" ", format.Inline(t, "", subtask.Title()), width)
	for _, commit := range subtask.Commits {
		lines = append(lines, cells.Hang("  "+t.Code.Paint(commit.ID.Short())+" ", t.Faint.Paint(sanitize.Line(commit.Subject)), width)...)
	}
	if len(subtask.Commits) == 0 {
		lines = append(lines, "  "+t.Faint.Paint("no commit"))
	}
	return lines
}

// resultSign never gives a stale pass a tick.
func resultSign(t *theme.Theme, r *check.Result) (theme.Style, string) {
	switch {
	case r == nil:
		return t.Faint, t.Sign.Open
	case r.Stale:
		return t.Warn, t.Sign.Alert
	case r.Passed():
		return t.Good, t.Sign.Pass
	}
	return t.Bad, t.Sign.Fail
}

func ending(r *check.Result) string {
	switch {
	case r == nil:
		return "not run"
	case r.Stale:
		return "stale " + r.Ending()
	}
	return r.Ending()
}

func outcome(t *theme.Theme, r *check.Result) string {
	style, sign := resultSign(t, r)
	return style.Paint(sign + " " + ending(r))
}

// drawCommand keeps each voice on a line of its own: the claim, the run here,
// the run on the base, and each combination.
func drawCommand(t *theme.Theme, c *check.Command, running bool, width int) []string {
	style, sign := resultSign(t, c.Here)
	here := style.Paint(ending(c.Here))
	switch {
	case running:
		style, sign = t.Accent, t.Sign.Waiting
	case len(c.Findings) > 0 && sign != t.Sign.Fail:
		style, sign = t.Warn, t.Sign.Alert
	}
	if c.Here.Fresh() {
		here += t.Faint.Paint(" in " + c.Here.Took())
	} else if c.Here != nil {
		here += t.Faint.Paint(": the code has changed")
	}
	if slices.ContainsFunc(c.Findings, func(f lint.Finding) bool { return f.Rule == lint.NotReproduced }) {
		here += t.Bad.Paint(", against the claim")
	}
	lines := cells.Hang(style.Paint(sign)+" ", t.Code.Paint(sanitize.Line(c.Text))+" "+t.Faint.Paint(sanitize.Line(c.Purpose())), width)
	add := func(label, text string) {
		lines = append(lines, cells.Hang("  "+t.Faint.Paint(fmt.Sprintf("%-9s", label)), text, width)...)
	}
	if c.Claim != nil {
		add("claimed", sanitize.Line(c.Claim.String()))
	}
	add("here", here)
	switch base := c.Baseline; {
	case base.Fresh() && base.Passed():
		add("on base", t.Warn.Paint("passes already, so it proves nothing"))
	case base != nil:
		add("on base", ending(base))
	}
	for _, r := range c.Combined {
		add("combined", outcome(t, &r)+" with "+sanitize.Line(strings.Join(r.With, ", ")))
	}
	return lines
}

// drawUnrun gives a check that was left out the same weight as one that ran.
func drawUnrun(t *theme.Theme, u check.Unrun, width int) []string {
	sign, text := t.Faint.Paint(t.Sign.Skipped), format.Inline(t, "", u.Text)
	why := t.Faint.Paint(strings.TrimSuffix("prose, never run; for "+sanitize.Line(u.For)+"; claimed: "+sanitize.Line(u.Note), "; claimed: "))
	if u.Omitted {
		sign, text = t.Warn.Paint(t.Sign.Alert), t.Code.Paint(sanitize.Line(u.Text))
		why = t.Warn.Paint(strings.TrimSuffix("LEFT OUT on purpose: "+sanitize.Line(u.Note), ": "))
	}
	return append(cells.Hang(sign+" ", text, width), cells.Hang("  ", why, width)...)
}
