package output

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"parley/cmd/internal/cmdenv"
	"parley/model"
	"parley/model/sanitize"
)

// printBoard lists contracts, those that wait for the person first.
func printBoard(w io.Writer, contracts []StatusFields) {
	contracts = slices.Clone(contracts)
	slices.SortStableFunc(contracts, func(a, b StatusFields) int {
		return cmp.Or(cmp.Compare(a.urgency(), b.urgency()), a.concerns.Compare(b.concerns))
	})
	uses := map[string]int{}
	for _, c := range contracts {
		uses[c.ID]++
		uses[c.Home+"/"+c.ID]++
	}
	rows := [][]string{{"CONTRACT", "STATE", "TURN", "APPROVAL", "ROUND", "PASSED", "TITLE"}}
	var reasons []string
	for _, c := range contracts {
		name := c.ID
		if uses[name] > 1 {
			name = c.Home + "/" + c.ID
			if uses[name] > 1 || c.Home == "" {
				name = string(c.Key)
			}
		}
		rows = append(rows, []string{
			name, string(c.State), c.turn(), string(c.Approval), c.round(), c.tally(), c.shortTitle,
		})
		if len(c.Attention) > 0 {
			reasons = append(reasons, name+": "+dotted(c.Attention...))
		}
	}
	printTable(w, rows)
	printList(w, "To look at", reasons)
}

func (s StatusFields) urgency() int {
	switch {
	case s.Earlier || s.Archived:
		return 3
	case s.Turn == model.Nobody:
		return 2
	case s.Turn == model.Human:
		return 0
	}
	return 1
}

func (s StatusFields) turn() string {
	switch {
	case s.Archived:
		return "(archived)"
	case s.Earlier:
		return "(earlier)"
	}
	return string(s.Turn)
}

func (s StatusFields) round() string {
	if s.Rounds == 0 {
		return "-"
	}
	return fmt.Sprint(s.Rounds)
}

func (s StatusFields) tally() string {
	if s.gradeNote != "" {
		return s.gradeNote
	}
	if s.Attempts == 0 && s.Pass == 0 {
		return fmt.Sprintf("-/%d", s.Criteria)
	}
	return fmt.Sprintf("%d/%d", s.Pass, s.Criteria)
}

// printTable aligns columns and cuts the last one to the width. A name in the
// first is there to be copied, so a long one is not cut but gets a line of its own.
func printTable(w io.Writer, rows [][]string) {
	const otherColumns = 50
	limit, last := cmdenv.Width(w), len(rows[0])-1
	longest := max(limit-otherColumns, len(rows[0][0]))
	widths := make([]int, last)
	for _, row := range rows {
		for i := range row {
			row[i] = sanitize.Line(row[i])
			if width := ansi.StringWidth(row[i]); i < last && (i > 0 || width <= longest) {
				widths[i] = max(widths[i], width)
			}
		}
	}
	for _, row := range rows {
		if ansi.StringWidth(row[0]) > longest {
			fmt.Fprintln(w, row[0])
			row[0] = ""
		}
		line := ""
		for i, width := range widths {
			line += pad(row[i], width+2)
		}
		if room := limit - ansi.StringWidth(line); room >= len(rows[0][last]) {
			line += ansi.Truncate(row[last], room, "…")
		}
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
}
