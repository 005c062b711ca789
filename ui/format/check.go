package format

import (
	"strings"

	"parley/contract"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/theme"
)

// Check draws a check byte for byte: nothing in it is taken for markup. One that
// changed is drawn twice, as it was and as it is, since a command with both
// mixed in cannot be read. Folded, each takes one line.
func Check(t *theme.Theme, before, after string, detail Detail, width int) []string {
	was, now := sanitize.Text(before), sanitize.Text(after)
	if was == now {
		return checkLines(t, t.Faint.Paint("check: "), t.Faint.Paint(now), 0, detail, width)
	}
	var removed, added strings.Builder
	runs := contract.WordChanges(was, now)
	for _, run := range runs {
		switch {
		case run.Removed:
			removed.WriteString(t.Removed.Paint(run.Text))
		case run.Added:
			added.WriteString(t.Added.Paint(run.Text))
		default:
			removed.WriteString(t.Faint.Paint(run.Text))
			added.WriteString(t.Faint.Paint(run.Text))
		}
	}
	shared := 0
	if !runs[0].Removed && !runs[0].Added {
		shared = cells.Width(strings.ReplaceAll(runs[0].Text, "\n", t.Sign.Break))
	}
	var lines []string
	if was != "" {
		lines = checkLines(t, t.Faint.Paint("check")+t.Bad.Paint("- "), removed.String(), shared, detail, width)
	}
	if now != "" {
		label := t.Faint.Paint("check") + t.Good.Paint("+ ")
		lines = append(lines, checkLines(t, label, added.String(), shared, detail, width)...)
	}
	return lines
}

// checkLines draws a styled check behind a label. Folded, it shows the stretch
// around a column.
func checkLines(t *theme.Theme, label, check string, column int, detail Detail, width int) []string {
	room := width - cells.Width(label)
	switch {
	case detail == Folded:
	case strings.Contains(check, "  ") || strings.Contains(check, "\n"):
		// Breaking between words would lose spaces that count.
		return cells.Lead(label, cells.Break(check, room))
	default:
		return cells.Hang(label, check, width)
	}
	line := strings.ReplaceAll(check, "\n", t.Sign.Break)
	if column > room/2 && cells.Width(line) > room {
		line = cells.CutLeft(line, column-room/3, t.Faint.Paint(t.Sign.More))
	}
	return []string{label + cells.Cut(line, room, t.Sign.More)}
}
