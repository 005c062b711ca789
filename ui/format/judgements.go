package format

import (
	"fmt"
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
	return cells.Hang(you(t), strings.TrimSpace(text+" "+sanitize.Text(d.Note)), width)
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
	return cells.Hang(you(t), sanitize.Text(note), width)
}

func you(t *theme.Theme) string { return t.Accent.Paint(t.Sign.Comment+" you:") + " " }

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
		text := Join(t, sanitize.Line(item.Label), t.Faint.Paint(sanitize.Line(item.Detail)))
		lines = append(lines, cells.Hang(sign+" ", text, width)...)
	}
	return lines
}
