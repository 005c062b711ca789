package evidence

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract/english"
	"parley/contract/lint"
	"parley/model"
	"parley/model/check"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/theme"
)

// row is one thing that the cursor can rest on.
type row struct {
	// id finds the row again after a reload.
	id   string
	step step
	// text is what is searched and copied.
	text      string
	needsLook bool
	draw      func(width int) []string
	opens
}

// opens is what a row shows in detail. At most one field is set.
type opens struct {
	file    *check.File
	command *check.Command
	finding *lint.Finding
	handoff *model.Reply
}

func (r row) hasDetail() bool {
	return r.opens != opens{}
}

// note is a row of plain text behind a sign.
func note(at step, sign string, style theme.Style, text string) row {
	return row{id: fmt.Sprint(at, text), step: at, text: text, draw: func(width int) []string {
		return cells.Hang(sign+" ", style.Paint(sanitize.Line(text)), width)
	}}
}

func (s *Screen) listRows() []row {
	t, checked := s.env.Theme, s.report
	switch err := s.checks.Err(s.env.Contract.Key); {
	case checked == nil && err != nil:
		return []row{note(stepClaims, t.Bad.Paint(t.Sign.Fail), t.Bad, "The work could not be checked: "+err.Error())}
	case checked == nil:
		return []row{note(stepComplete, " ", t.Faint, "Checking"+t.Sign.More)}
	}
	return slices.Concat(s.completeRows(), s.claimRows(checked), s.runRows(checked), s.decideRows(checked))
}

func (s *Screen) completeRows() []row {
	t, handoff := s.env.Theme, check.Handoff(s.env.Contract)
	open := t.Faint.Paint(t.Sign.Open)
	if handoff == nil {
		return []row{note(stepComplete, open, "", "There is no handoff under the current terms.")}
	}
	var rows []row
	for _, part := range check.Parts(handoff) {
		rows = append(rows, row{
			id: part.Name, step: stepComplete, text: part.Name + ": " + strings.Join(part.Lines, "; "),
			needsLook: part.Gap != "", opens: opens{handoff: handoff},
			draw: func(width int) []string { return drawPart(t, part, width) },
		})
	}
	if len(rows) == 0 {
		text := handoff.Path + " is prose, without the five parts: read it yourself."
		rows = append(rows, note(stepComplete, open, "", text))
		rows[0].handoff = handoff
	}
	return rows
}

func drawPart(t *theme.Theme, part check.Part, width int) []string {
	sign := t.Good.Paint(t.Sign.Pass)
	var said []string
	if part.Gap != "" {
		sign = t.Bad.Paint(t.Sign.Fail)
		said = []string{t.Bad.Paint(sanitize.Line(part.Gap))}
	}
	for _, line := range part.Lines {
		said = append(said, format.Inline(t, "", line))
	}
	const column, narrow = 20, 56
	name := sign + " " + t.Strong.Paint(part.Name)
	if width < narrow {
		return append([]string{name}, cells.Hang("  ", strings.Join(said, "\n"), width)...)
	}
	return cells.Hang(cells.Fit(name, column, ""), strings.Join(said, "\n"), width)
}

// findingRows lists a step's findings, but for those that a file's or a command's row shows.
func (s *Screen) findingRows(checked *check.Report, at step) []row {
	t := s.env.Theme
	shown := map[lint.Finding]bool{}
	for _, c := range checked.Commands {
		for _, f := range c.Findings {
			shown[f] = true
		}
	}
	var rows []row
	for i, f := range checked.Findings {
		onAFile := f.Rule == lint.ForbiddenPath || f.Rule == lint.OutsideScope
		if stepOf(f) == at && !shown[f] && !onAFile {
			rows = append(rows, row{
				id: string(f.Rule) + f.Message, step: at, text: f.Message, needsLook: true,
				opens: opens{finding: &checked.Findings[i]},
				draw:  func(width int) []string { return format.Finding(t, f, width) },
			})
		}
	}
	for _, f := range checked.Waived {
		if max(stepOf(f), stepClaims) == at {
			rows = append(rows, note(at, t.Faint.Paint(t.Sign.Skipped), t.Faint, "waived: "+f.Message))
		}
	}
	return rows
}

func (s *Screen) claimRows(checked *check.Report) []row {
	t := s.env.Theme
	rows := s.findingRows(checked, stepClaims)
	files := checked.Files
	if base := checked.Base; base != nil {
		from := base.Describe()
		if s.sincePrevious {
			files = checked.SincePrevious
			from = "the last attempt"
		}
		text := english.Count(len(files), "file") + " changed since " + from
		since := note(stepClaims, " ", t.Faint, text)
		since.id = "base"
		rows = append(rows, since)
	}
	for _, astray := range []bool{true, false} {
		for i := range files {
			if f := &files[i]; astray == (f.Why != "") {
				rows = append(rows, row{
					id: "file " + f.Path, step: stepClaims, text: f.Path, needsLook: astray, opens: opens{file: f},
					draw: func(width int) []string { return drawFile(t, f, width) },
				})
			}
		}
	}
	for _, subtask := range checked.Subtasks {
		rows = append(rows, row{id: "subtask " + subtask.Title(), step: stepClaims, text: subtask.Title(),
			draw: func(width int) []string { return drawSubtask(t, subtask, width) }})
	}
	for _, n := range checked.NotChecked {
		// The first step already says when there is no handoff to check.
		if !slices.Contains(n.Rules, lint.HandoffIncomplete) {
			rows = append(rows, note(stepClaims, t.Warn.Paint("?"), t.Warn, "not checked: "+n.String()))
		}
	}
	return rows
}

func (s *Screen) runRows(checked *check.Report) []row {
	t, key := s.env.Theme, s.env.Contract.Key
	var rows []row
	for i := range checked.Commands {
		c := &checked.Commands[i]
		rows = append(rows, row{
			id: "command " + c.Text, step: stepRun, text: c.Text, needsLook: len(c.Findings) > 0,
			opens: opens{command: c},
			draw:  func(width int) []string { return drawCommand(t, c, s.checks.Runs(key, c.Text), width) },
		})
	}
	for i, u := range checked.Unrun {
		rows = append(rows, row{id: fmt.Sprint("unrun ", i), step: stepRun, text: u.Text, needsLook: u.Omitted,
			draw: func(width int) []string { return drawUnrun(t, u, width) }})
	}
	if len(checked.Commands) == 0 {
		const text = "Neither the terms nor a handoff give a command to run."
		rows = append(rows, note(stepRun, t.Faint.Paint(t.Sign.Open), "", text))
	}
	return append(rows, s.findingRows(checked, stepRun)...)
}

func (s *Screen) decideRows(checked *check.Report) []row {
	t, c := s.env.Theme, s.env.Contract
	facts := []string{fmt.Sprintf("%d of %s passed", c.Pass, english.Count(c.Criteria, "criterion"))}
	if len(checked.Commands) > 0 {
		commands := english.Count(len(checked.Commands), "command")
		facts = append(facts, fmt.Sprintf("%d of %s passed here", passing(checked), commands))
	}
	text := format.Join(t, append(facts, english.Count(len(checked.Findings), "finding"))...)
	if attempt := c.OpenAttempt(); attempt != nil && attempt.Ended != nil {
		text += "\n" + t.Accent.Paint(t.Sign.Comment+" you ") + sanitize.Line(attempt.Ended.Describe())
	}
	if checked.Frozen {
		text += "\n" + t.Faint.Paint("This is the evidence as it stood then.")
	} else if accepted := c.Acceptance(); accepted != nil && model.Outdated(accepted.Tree, checked.Tree) {
		text += "\n" + t.Warn.Paint(t.Sign.Alert+" the code has changed since")
	}
	for _, choice := range []struct {
		action keys.Action
		kind   model.DecisionKind
		means  string
	}{
		{keys.Accept, model.DecideAccept, "accept the work"},
		{keys.Return, model.DecideReturn, "return it, with what failed"},
		{keys.Escalate, model.DecideEscalate, "escalate to a named owner"},
	} {
		if c.OpenAttempt() != nil && c.Allowed(choice.kind) == nil {
			text += "\n" + t.Key.Paint(s.env.Keys.Key(choice.action)) + " " + choice.means
		}
	}
	draw := func(width int) []string { return cells.Hang("  ", text, width) }
	return []row{{id: "decide", step: stepDecide, draw: draw}}
}
