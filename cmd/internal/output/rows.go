package output

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"parley/cmd/internal/cmdenv"
	"parley/contract"
	"parley/model"
	"parley/model/sanitize"
)

func sign(change model.Change) string {
	switch change {
	case model.ChangeAdded:
		return "+"
	case model.ChangeRemoved:
		return "-"
	case model.ChangeReworded:
		return "~"
	default:
		return " "
	}
}

// label is how a command names the criterion: by id, else by position.
func (r row) label() string {
	switch {
	case r.Unmatched:
		return cmp.Or(sanitize.Line(r.ID), "?")
	case r.ID == "" && r.position > 0:
		return fmt.Sprintf("#%d", r.position)
	}
	return label(r.ID)
}

func printRows(w io.Writer, rows []row) {
	const widestLabel = 10
	width := 0
	for _, r := range rows {
		width = max(width, min(ansi.StringWidth(r.label()), widestLabel))
	}
	group := ""
	for i, r := range rows {
		if r.Unmatched {
			r.Group = "Matching no criterion"
		}
		newGroup := r.Group != group && r.Group != ""
		if i == 0 || r.Group != group {
			fmt.Fprintln(w)
		}
		if newGroup {
			cmdenv.Hang(w, "", r.Group)
		}
		group = r.Group
		r.print(w, " "+sign(r.Change)+pad(r.label(), width)+"  ")
	}
}

func (r row) print(w io.Writer, lead string) {
	now := cmp.Or(r.source.Criterion, &contract.Criterion{Text: cmp.Or(r.Text, "(a remark)")})
	was := cmp.Or(r.source.Before, now)
	cmdenv.Hang(w, lead, changedIf(was.Text, now.Text))
	under := blank(lead)
	line := func(label, text string) {
		if text != "" {
			cmdenv.Hang(w, under+label, text)
		}
	}
	line("check: ", changedIf(was.Check, now.Check))
	line("needs: ", changedIf(threshold(was), threshold(now)))
	line("  ", changedIf(strings.Join(was.Details, "\n"), strings.Join(now.Details, "\n")))
	line("review: ", r.Review.String())
	if rounds := r.source.ObjectedIn; len(rounds) > 0 {
		line("objected to in ", strings.Join(each(rounds, func(n int) string { return fmt.Sprintf("R%d", n) }), ", "))
	}
	line("claim: ", r.Claim.String())
	line("grade: ", r.Grade.String())
	line("person: ", r.Human.String())
	printTalk(w, under, slices.DeleteFunc(slices.Clone(r.Talk), message.isPlainComment))
	if r.NotSigned {
		line("! ", "not signed: the approval did not show this criterion")
	}
}

func threshold(c *contract.Criterion) string {
	if c.Threshold == nil {
		return ""
	}
	return fmt.Sprint(*c.Threshold)
}

func changedIf(before, after string) string {
	if before == after {
		return after
	}
	return Changed(before, after)
}

func (r remark) String() string {
	stale := ""
	if r.Stale != "" {
		stale = "(" + strings.ToUpper(string(r.Stale)) + " in an earlier attempt)"
	}
	return joined(" ", strings.ToUpper(string(r.Mark)), stale, r.Note)
}

func printSections(w io.Writer, sections []section) {
	heading := ""
	for i, s := range sections {
		if i == 0 || s.Heading != heading {
			fmt.Fprintln(w)
			if s.Heading != "" {
				cmdenv.Hang(w, "", s.Heading)
			}
		}
		heading = s.Heading
		text := strings.Trim(s.Text, "\n")
		if s.Change == model.ChangeReworded {
			text = Changed(strings.Trim(s.Before, "\n"), text)
		}
		if s.Hidden {
			text = "(hidden when rendered) " + text
		}
		if text != "" {
			cmdenv.Hang(w, " "+sign(s.Change)+" ", text)
		}
	}
}
