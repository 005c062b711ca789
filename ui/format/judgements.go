package format

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/theme"
)

// Mark is a mark's sign and word, such as "✗ FAIL".
func Mark(t *theme.Theme, mark contract.Mark) string {
	style, sign := t.Mark(mark)
	if mark == "" {
		return t.Warn.Paint("? unclear")
	}
	return style.Paint(sign + " " + strings.ToUpper(sanitize.Line(string(mark))))
}

// Failing reports whether a mark is drawn as a failure.
func Failing(mark contract.Mark) bool {
	return mark == contract.MarkFail || mark == contract.MarkPartial
}

// HumanMark draws the person's mark on a criterion, with its reason.
func HumanMark(t *theme.Theme, d *model.Decided, stale bool, width int) []string {
	text := Mark(t, d.Mark)
	if stale {
		text = t.Faint.Paint(cells.Plain(text)) + t.Warn.Paint(fmt.Sprintf(" stale, from attempt %d", d.Attempt))
	}
	return cells.Hang(t.Accent.Paint(t.Sign.Comment+" you:")+" ", strings.TrimSpace(text+" "+sanitize.Text(d.Note)), width)
}

// Tally counts passes and failures, or is empty if there are none.
func Tally(t *theme.Theme, pass, fail int) string {
	var parts []string
	if pass > 0 {
		parts = append(parts, t.Good.Paint(fmt.Sprint(pass, t.Sign.Pass)))
	}
	if fail > 0 {
		parts = append(parts, t.Bad.Paint(fmt.Sprint(fail, t.Sign.Fail)))
	}
	return strings.Join(parts, " ")
}

// Comment draws a remark of the person's.
func Comment(t *theme.Theme, note string, width int) []string {
	return cells.Hang(t.Accent.Paint(t.Sign.Comment+" you:")+" ", sanitize.Text(note), width)
}

// Scores draws a scorecard, a score to a line.
func Scores(t *theme.Theme, scores []contract.Score, width int) []string {
	var lines []string
	for _, s := range scores {
		style, sign := t.Mark(s.Mark)
		text := sanitize.Line(s.Name) + " " + t.Strong.Paint(sanitize.Line(s.Value))
		if s.Threshold != "" {
			text += t.Faint.Paint(" needs " + sanitize.Line(s.Threshold))
		}
		lines = append(lines, cells.Hang(style.Paint(sign)+" ", text, width)...)
	}
	return lines
}

// Finding draws a lint finding.
func Finding(t *theme.Theme, f lint.Finding, width int) []string {
	style, sign := t.Warn, t.Sign.Alert
	if f.Severity == lint.SeverityError {
		style, sign = t.Bad, sign+sign
	}
	text := style.Paint(sanitize.Line(f.Message)) + " " + t.Faint.Paint("("+sanitize.Line(string(f.Rule))+")")
	return cells.Hang(style.Paint(sign)+" ", text, width)
}

// FindingOn draws a finding beside its criterion, without naming that again.
func FindingOn(t *theme.Theme, f lint.Finding, c *contract.Criterion, width int) []string {
	f.Message = strings.TrimPrefix(f.Message, c.ID+" ")
	if rest, opens := strings.CutPrefix(f.Message, `"`); opens {
		quoted, said, _ := strings.Cut(rest, `" `)
		if start, cut := strings.CutSuffix(quoted, "…"); said != "" && (quoted == c.Text || cut && strings.HasPrefix(c.Text, start)) {
			f.Message = said
		}
	}
	return Finding(t, f, width)
}

// Naming returns a finding's message so that it names its criterion, once.
func Naming(t *theme.Theme, f lint.Finding, c *contract.Criterion) string {
	opening := c.Text[:min(len(c.Text), 16)]
	if c.ID != "" && strings.Contains(f.Message, c.ID) || c.ID == "" && strings.Contains(f.Message, `"`+opening) {
		return f.Message
	}
	return Cite(t, c) + ": " + f.Message
}

// OnTheGrade reports whether a finding is about a grade, and not about the wording.
func OnTheGrade(f lint.Finding) bool {
	return slices.Contains([]lint.Rule{lint.Ungraded, lint.GradedOutsideContract, lint.VerdictConflict, lint.Regressed}, f.Rule)
}

// ByThread sorts findings by their criterion; those on the whole are under zero.
func ByThread(findings []lint.Finding) map[model.Thread][]lint.Finding {
	sorted := map[model.Thread][]lint.Finding{}
	for _, f := range findings {
		sorted[f.Thread] = append(sorted[f.Thread], f)
	}
	return sorted
}

// Notice draws a notice with the place that it points at.
func Notice(t *theme.Theme, n model.Notice, width int) []string {
	style, sign := t.Warn, t.Sign.Alert
	switch {
	case n.ShutsGate:
		style, sign = t.Bad, sign+sign
	case n.Kind == model.NoticeWorkspace:
		style, sign = t.Faint, t.Sign.Dot
	}
	text := style.Paint(sanitize.Line(n.Message))
	if n.Path != "" && !strings.Contains(n.Message, n.Path) {
		text += " " + t.Faint.Paint(Place(n.Path, n.Line))
	}
	return cells.Hang(style.Paint(sign)+" ", text, width)
}

// Place is a path with its line, if it has one.
func Place(path string, line int) string {
	if line > 0 {
		path = fmt.Sprintf("%s:%d", path, line)
	}
	return sanitize.Line(path)
}

// GateScore is a breakdown's quality score against its threshold.
func GateScore(gate *lint.Gate) string {
	return fmt.Sprintf("Quality: %d of %d, needs %d", gate.Score, len(gate.Items), gate.Threshold)
}

// Checklist draws the items of a breakdown's quality gate.
func Checklist(t *theme.Theme, gate *lint.Gate, width int) []string {
	var lines []string
	for _, item := range gate.Items {
		sign := t.Bad.Paint(t.Sign.Fail)
		if item.Met {
			sign = t.Good.Paint(t.Sign.Pass)
		}
		lines = append(lines, cells.Hang(sign+" ", Join(t, sanitize.Line(item.Label), t.Faint.Paint(sanitize.Line(item.Detail))), width)...)
	}
	return lines
}
