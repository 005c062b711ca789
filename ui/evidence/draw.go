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
		style = t.Bad
		sign = t.Bad.Paint(t.Sign.Fail)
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
		id := "  " + t.Code.Paint(commit.ID.Short()) + " "
		lines = append(lines, cells.Hang(id, t.Faint.Paint(sanitize.Line(commit.Subject)), width)...)
	}
	if len(subtask.Commits) == 0 {
		lines = append(lines, "  "+t.Faint.Paint("no commit"))
	}
	return lines
}

// drawCommand keeps each voice on a line of its own: the claim, the run here,
// the run on the base, and each combination.
func drawCommand(t *theme.Theme, c *check.Command, running bool, width int) []string {
	style, sign := format.ResultSign(t, c.Here)
	here := style.Paint(format.Ending(c.Here))
	lead := style.Paint(sign)
	switch {
	case running:
		lead = t.Accent.Paint(t.Sign.Waiting)
	case len(c.Findings) > 0 && sign != t.Sign.Fail:
		lead = t.Warn.Paint(t.Sign.Alert)
	}
	if c.Here.Fresh() {
		here += t.Faint.Paint(" in " + c.Here.Took())
	} else if c.Here != nil {
		here += t.Faint.Paint(": the code has changed")
	}
	if slices.ContainsFunc(c.Findings, func(f lint.Finding) bool { return f.Rule == lint.NotReproduced }) {
		here += t.Bad.Paint(", against the claim")
	}
	title := t.Code.Paint(sanitize.Line(c.Text)) + " " + t.Faint.Paint(sanitize.Line(c.Purpose()))
	lines := cells.Hang(lead+" ", title, width)
	add := func(label, text string) {
		lines = append(lines, cells.Hang("  "+t.Faint.Paint(fmt.Sprintf("%-9s", label)), text, width)...)
	}
	if c.Claim != nil {
		add("claimed", sanitize.Line(c.Claim.String()))
	}
	add("here", here)
	switch base := c.Baseline; {
	case format.PassesNow(base):
		add("on base", t.Warn.Paint("passes already, so it proves nothing"))
	case base != nil:
		add("on base", format.Ending(base))
	}
	for _, r := range c.Combined {
		add("combined", format.Result(t, &r)+" with "+sanitize.Line(strings.Join(r.With, ", ")))
	}
	return lines
}

// drawUnrun gives a check that was left out the same weight as one that ran.
func drawUnrun(t *theme.Theme, u check.Unrun, width int) []string {
	sign, text := t.Faint.Paint(t.Sign.Skipped), format.Inline(t, "", u.Text)
	about := "prose, never run; for " + u.For
	if u.Note != "" {
		about += "; claimed: " + u.Note
	}
	why := t.Faint.Paint(sanitize.Line(about))
	if u.Omitted {
		sign = t.Warn.Paint(t.Sign.Alert)
		text = t.Code.Paint(sanitize.Line(u.Text))
		why = t.Warn.Paint(strings.TrimSuffix("LEFT OUT on purpose: "+sanitize.Line(u.Note), ": "))
	}
	return append(cells.Hang(sign+" ", text, width), cells.Hang("  ", why, width)...)
}
