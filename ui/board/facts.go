package board

import (
	"fmt"
	"strings"

	"parley/model"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/theme"
)

// The widths of the columns beside a title.
const (
	stateWidth    = 10
	standingWidth = 10
	roundWidth    = 4
	tallyWidth    = 10
	findingsWidth = 5
	ageWidth      = 4
)

// facts are what a row says of a contract, painted.
type facts struct {
	state, standing, round, tally, findings string
	// grade is the evaluator's word. If it is set, it stands for state, round and tally.
	grade string
}

func factsOf(t *theme.Theme, c *model.Summary) facts {
	f := facts{
		state:    t.State(c.State).Paint(string(c.State)),
		standing: stateNote(t, c),
		tally:    format.Tally(t, c.Pass, c.Fail),
		findings: findings(t, c),
		grade:    gradeNote(t, c),
	}
	if c.RoundCount > 0 {
		f.round = t.Faint.Paint(fmt.Sprintf("R%d", c.RoundCount))
	}
	if f.tally == "" && c.Criteria > 0 {
		f.tally = t.Faint.Paint(fmt.Sprint(c.Criteria, t.Sign.Open))
	}
	return f
}

func (f facts) joined(t *theme.Theme) string {
	if f.grade != "" {
		return format.Join(t, f.grade, f.standing, f.findings)
	}
	return format.Join(t, f.state, f.standing, f.round, f.tally, f.findings)
}

func (f facts) columns(withStanding bool) string {
	line := cells.Fit(f.state, stateWidth, "")
	if withStanding {
		line += cells.Fit(f.standing, standingWidth, "")
	}
	line += cells.Fit(f.round, roundWidth, "") + cells.Fit(f.tally, tallyWidth, "")
	if f.grade != "" {
		grade := f.grade
		if withStanding {
			grade += " " + f.standing
		}
		line = cells.Fit(grade, cells.Width(line), "")
	}
	return line + cells.Fit(f.findings, findingsWidth, "")
}

// gradeNote paints the evaluator's word as a verdict, and what qualifies it as plain text.
func gradeNote(t *theme.Theme, c *model.Summary) string {
	note := c.GradeNote(t.Sign.Dot)
	if rest, passes := strings.CutPrefix(note, "PASS"); passes {
		return t.Good.Paint("PASS") + rest
	}
	return t.Warn.Paint(note)
}

// stateNote is the one thing worth saying beside the state: a lapse, a question, or who is next.
func stateNote(t *theme.Theme, c *model.Summary) string {
	switch {
	case c.Approval == model.ApprovalLapsed:
		return t.Warn.Paint("lapsed")
	case len(c.AsksPerson) > 0:
		return t.Warn.Paint("asks you")
	case sectionOf(c) == agentsSection:
		return t.Faint.Paint(string(c.Turn))
	}
	return ""
}

func findings(t *theme.Theme, c *model.Summary) string {
	switch {
	case sectionOf(c) > agentsSection:
		return "" // Nobody is going to mend them.
	case c.Errors > 0:
		return t.Bad.Paint(fmt.Sprint(t.Sign.Alert, t.Sign.Alert, c.Errors+c.Warnings))
	case c.Warnings > 0:
		return t.Warn.Paint(fmt.Sprint(t.Sign.Alert, c.Warnings))
	}
	return ""
}
