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
	Schema   int        `json:"schema"`
	ID       string     `json:"id"`
	From     int        `json:"from"`
	To       int        `json:"to"`
	Title    *retitled  `json:"title,omitempty"`
	Rows     []row      `json:"rows"`
	Sections []section  `json:"sections"`
	Addenda  []addendum `json:"addenda,omitempty"`
}

type retitled struct {
	Before string `json:"before"`
	After  string `json:"after"`
}

// NewDiff reports what differs between two rounds, which must exist.
func NewDiff(c *model.Contract, from, to int) Diff {
	sameRow := func(r row) bool { return r.Change == model.ChangeSame || r.Unmatched }
	sameSection := func(s section) bool { return s.Change == model.ChangeSame }
	diff := Diff{
		Schema: cmdenv.Schema, ID: c.ID, From: from, To: to,
		Rows:     slices.DeleteFunc(newRows(c.Compare(from, to)), sameRow),
		Sections: slices.DeleteFunc(newSections(c.CompareSections(from, to)), sameSection),
	}
	diff.Addenda = newAddenda(c.Rounds[min(from, to)-1 : max(from, to)]...)
	was, now := c.Rounds[from-1].Proposal, c.Rounds[to-1].Proposal
	if was != nil && now != nil && was.Part.Title != now.Part.Title {
		diff.Title = &retitled{was.Part.Title, now.Part.Title}
	}
	return diff
}

// Print writes the report as text.
func (d Diff) Print(w io.Writer) {
	if d.From == d.To {
		cmdenv.Hang(w, "", fmt.Sprintf("%s · round %d · no other round to compare with", d.ID, d.To))
		printAddenda(w, d.Addenda)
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
	printAddenda(w, d.Addenda)
}
