package board

import (
	"fmt"
	"strings"

	"parley/model"
	"parley/model/sanitize"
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
	flagsWidth    = 8
	ageWidth      = 4
)

// facts are what a row says of a contract, painted.
type facts struct {
	state, standing, round, tally string
	// flags count the findings, and say whether anything is new.
	flags string
	// grade is the evaluator's word. If it is set, it stands for state, round and tally.
	grade string
}

func factsOf(t *theme.Theme, c *model.Summary) facts {
	f := facts{
		state:    t.State(c.State).Paint(string(c.State)),
		standing: stateNote(t, c),
		tally:    format.Tally(t, c.Pass, c.Fail),
		flags:    findings(t, c),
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
		return format.Join(t, f.grade, f.standing, f.flags)
	}
	return format.Join(t, f.state, f.standing, f.round, f.tally, f.flags)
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
	return line + cells.Fit(f.flags, flagsWidth, "")
}

// gradeNote paints the evaluator's word as a verdict, and what qualifies it as plain text.
func gradeNote(t *theme.Theme, c *model.Summary) string {
	note := c.GradeNote(t.Sign.Dot)
	if rest, passes := strings.CutPrefix(note, "PASS"); passes {
		return t.Good.Paint("PASS") + rest
	}
	return t.Warn.Paint(note)
}

// stateNote is the one thing worth saying beside the state: a lapse, or who is next.
func stateNote(t *theme.Theme, c *model.Summary) string {
	switch {
	case c.Waits():
		return "" // Its attention says more.
	case c.Approval == model.ApprovalLapsed:
		return t.Warn.Paint("lapsed")
	case sectionOf(c) == agentsSection:
		return t.Faint.Paint(string(c.Turn))
	}
	return ""
}

func findings(t *theme.Theme, c *model.Summary) string {
	switch {
	case sectionOf(c) != agentsSection:
		return "" // A waiting row names them, and nobody is going to mend those of a finished one.
	case c.Errors > 0:
		return t.Bad.Paint(fmt.Sprint(t.Sign.Alert, t.Sign.Alert, c.Errors+c.Warnings))
	case c.Warnings > 0:
		return t.Warn.Paint(fmt.Sprint(t.Sign.Alert, c.Warnings))
	}
	return ""
}

// allClear says that a waiting contract has nothing against it, once that is known.
func allClear(t *theme.Theme, e *Entry) string {
	switch {
	case !e.Summary.Waits() || len(e.attention) > 0:
		return ""
	case e.checking:
		return t.Faint.Paint("checking" + t.Sign.More)
	}
	return t.Faint.Paint("nothing flagged")
}

// DrawAttention draws why the contract waits, in at most two lines.
func (e *Entry) DrawAttention(t *theme.Theme, width int) []string {
	attention := e.attention
	const indent, mostLines = "    ", 2
	var lines []string
	for i, concern := range attention {
		style := t.Warn
		if concern.Weight >= model.WeightError {
			style = t.Bad
		}
		phrase := style.Paint(sanitize.Line(concern.Text))
		last := len(lines) - 1
		switch more := fmt.Sprint(" +", len(attention)-i); {
		case last >= 0 && cells.Width(format.Join(t, lines[last], phrase)+more) <= width:
			lines[last] = format.Join(t, lines[last], phrase)
		case len(lines) < mostLines:
			lines = append(lines, cells.Cut(indent+phrase, width-len(more), t.Sign.More))
		default:
			lines[last] += t.Faint.Paint(more)
			return lines
		}
	}
	return lines
}
