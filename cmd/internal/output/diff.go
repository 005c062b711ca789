package output

import (
	"fmt"
	"io"
	"slices"

	"parley/cmd/internal/cmdenv"
	"parley/contract/english"
	"parley/model"
)

// Diff is the report of `diff`.
type Diff struct {
	Schema   int       `json:"schema"`
	ID       string    `json:"id"`
	From     int       `json:"from"`
	To       int       `json:"to"`
	Title    *retitled `json:"title,omitempty"`
	Rows     []row     `json:"rows"`
	Sections []section `json:"sections"`
}

type retitled struct {
	Before string `json:"before"`
	After  string `json:"after"`
}

// NewDiff reports what differs between two rounds, which must exist.
func NewDiff(c *model.Contract, from, to int) Diff {
	rows := slices.DeleteFunc(newRows(c.Compare(from, to)), func(r row) bool { return r.Change == model.ChangeSame || r.Unmatched })
	sections := slices.DeleteFunc(newSections(c.CompareSections(from, to)), func(s section) bool { return s.Change == model.ChangeSame })
	diff := Diff{Schema: cmdenv.Schema, ID: c.ID, From: from, To: to, Rows: rows, Sections: sections}
	if was, now := c.Rounds[from-1].Proposal, c.Rounds[to-1].Proposal; was != nil && now != nil && was.Part.Title != now.Part.Title {
		diff.Title = &retitled{was.Part.Title, now.Part.Title}
	}
	return diff
}

// Print writes the report as text.
func (d Diff) Print(w io.Writer) {
	if d.From == d.To {
		cmdenv.Hang(w, "", fmt.Sprintf("%s · round %d · no other round to compare with", d.ID, d.To))
		return
	}
	changes := english.Count(len(d.Rows), "criterion") + " changed"
	if len(d.Sections) > 0 {
		changes += ", and other terms"
	}
	cmdenv.Hang(w, "", dotted(d.ID, fmt.Sprintf("round %d to %d", d.From, d.To), changes))
	if d.Title != nil {
		cmdenv.Hang(w, " ~title  ", Changed(d.Title.Before, d.Title.After))
	}
	printRows(w, d.Rows)
	printSections(w, d.Sections)
}

// Terms prints all that an approval would sign. Changes are measured from the
// wording that the person last signed, else from the round before.
func Terms(w io.Writer, c *model.Contract) {
	latest := len(c.Rounds)
	from := latest - 1
	if c.Signed != nil && c.Signed.Round < latest {
		from = c.Signed.Round
	}
	newContract(c, c.Compare(from, latest), from).Print(w)
	if len(c.Findings) > 0 {
		fmt.Fprintln(w)
		cmdenv.PrintFindings(w, c.Findings)
	}
	fmt.Fprintln(w)
	if from > 0 {
		fmt.Fprintf(w, "Changes are marked from round %d: + added, ~ reworded, - removed.\n", from)
	}
	switch round := c.Latest(); {
	case c.Agreed:
		fmt.Fprintln(w, "The evaluator accepts these terms.")
	case round.Objections > 0:
		fmt.Fprintf(w, "The evaluator has %s.\n", english.Count(round.Objections, "open objection"))
	default:
		fmt.Fprintln(w, "The evaluator has not accepted these terms.")
	}
}

// Work prints the open attempt, criterion by criterion, or only the one named.
func Work(w io.Writer, c *model.Contract, only model.Thread) {
	Header(w, c)
	rows := withResults(newRows(c.Compare(0, len(c.Rounds))), c.Results())
	printRows(w, slices.DeleteFunc(rows, func(r row) bool { return only != 0 && r.source.Thread != only }))
	if only == 0 && len(c.Notices) > 0 {
		fmt.Fprintln(w)
		printNotices(w, newNotices(c.Notices))
	}
}
