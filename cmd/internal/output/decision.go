package output

import (
	"fmt"
	"io"
	"slices"

	"parley/cmd/internal/cmdenv"
	"parley/contract"
	"parley/contract/english"
	"parley/model"
	"parley/model/decision"
)

// Terms prints the terms that are being approved or returned.
func Terms(w io.Writer, prepared *decision.Prepared) {
	c := prepared.Contract
	terms := prepared.Terms
	report := newContract(c, terms.Rows, terms.From)
	if terms.OnlyNotes {
		report.printNotes(w)
		return
	}
	report.Print(w)
	if len(terms.Dropped) > 0 {
		fmt.Fprint(w, "\nRemoved in earlier rounds")
		printRows(w, newRows(terms.Dropped))
	}
	printCarried(w, "\nCarried forward to this contract", NewCarried(prepared.Carried))
	printSpec(w, c.Served, prepared.Standards)
	if len(c.Findings) > 0 {
		fmt.Fprintln(w)
		cmdenv.PrintFindings(w, c.Findings)
	}
	fmt.Fprintln(w)
	if terms.From > 0 {
		fmt.Fprintf(w, "Changes are marked from round %d: + added, ~ reworded, - removed.\n", terms.From)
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

// printNotes prints what changed around criteria that are as they were signed.
func (c Contract) printNotes(w io.Writer) {
	Header(w, c.source)
	printRows(w, slices.DeleteFunc(c.Rows, func(r row) bool { return r.Change == model.ChangeSame && !r.objected() }))
	printSections(w, slices.DeleteFunc(c.Sections, func(s section) bool { return s.Change == model.ChangeSame }))
	printAddenda(w, c.Addenda)
	fmt.Fprintln(w)
	cmdenv.Hang(w, "", decision.OnlyNotesDiffer)
}

func (r row) objected() bool {
	return r.Review.Mark == contract.MarkObject || r.Review.Mark == contract.MarkNew
}

// Work prints the open attempt, criterion by criterion, or only the one named.
func Work(w io.Writer, c *model.Contract, only model.Thread) {
	Header(w, c)
	rows := withResults(newRows(c.Compare(0, len(c.Rounds))), c.Results())
	printRows(w, slices.DeleteFunc(rows, func(r row) bool { return only != 0 && r.source.Thread != only }))
	if only != 0 {
		return
	}
	printNotesOf(w, c)
	printTalkOnWhole(w, c)
	if len(c.Notices) > 0 {
		fmt.Fprintln(w)
		printNotices(w, newNotices(c.Notices))
	}
}
