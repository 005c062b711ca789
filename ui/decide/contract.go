package decide

import (
	"fmt"
	"slices"
	"strings"

	"parley/model"
	"parley/model/decision"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/format"
)

// Return sends back the work if an attempt is open, else the terms.
func (f *Flow) Return() {
	req := model.Request{Kind: model.DecideReturn}
	if f.Env.Contract.Subject(req) == model.SubjectTerms {
		f.ReturnTerms()
		return
	}
	f.prepare(req, func(p *decision.Prepared) {
		about := func(width int) []string { return returnedItems(f.Env.Theme, p, width) }
		f.note("Return the work of "+f.name(), about, f.submit)(p)
	})
}

// ReturnTerms sends back the terms, which withdraws any approval. The note
// starts as the open findings.
func (f *Flow) ReturnTerms() {
	p := &dialog.Prompt{Title: "Return the terms of " + f.name(), Start: findingsAsNote(f.Env.Contract)}
	p.Suggested = p.Start != ""
	if f.Env.Contract.Approval == model.ApprovalCurrent {
		p.About = plainText("This withdraws your approval.")
	}
	f.prepare(model.Request{Kind: model.DecideReturn, Subject: model.SubjectTerms}, f.noteIn(p, f.submit))
}

// findingsAsNote lists the findings on the terms, the worst first and one for
// each criterion. It ends in a line break, for the person to go on from.
func findingsAsNote(c *model.Contract) string {
	const most = 20
	onTerms := slices.DeleteFunc(slices.Clone(c.Findings), format.OnTheGrade)
	slices.SortStableFunc(onTerms, format.WorstFirst)
	var lines []string
	listed := map[model.Thread]bool{}
	for _, finding := range onTerms {
		if finding.Thread == 0 || !listed[finding.Thread] {
			lines = append(lines, "- "+finding.Message+"\n")
		}
		listed[finding.Thread] = true
	}
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("- and %d more, which parley lint lists\n", len(lines)-most))
	}
	return strings.Join(lines, "")
}

// Escalate hands the contract to someone whom the person names.
func (f *Flow) Escalate() {
	f.ask(&dialog.Prompt{
		Title: "Escalate " + f.name() + " to whom?", Placeholder: "The owner's name", OneLine: true,
		Submit: func(owner string) {
			f.prepare(model.Request{Kind: model.DecideEscalate, Owner: owner}, f.note("Why escalate?", nil, f.submit))
		},
	}, "owner", 0)
}

// Resume lets the agents go on.
func (f *Flow) Resume() {
	switch c := f.Env.Contract; {
	case c.Turn == model.Nobody:
		f.confirmBriefly(model.DecideResume, "Reopen", "reopen", "The agents may take it up again.")
	case c.State == model.StateEscalated:
		f.confirmBriefly(model.DecideResume, "Resume", "resume",
			"The agents go on, and the counts of rounds and attempts start again.")
	default:
		f.submitAtOnce(model.Request{Kind: model.DecideResume})
	}
}

// Revoke withdraws the approval.
func (f *Flow) Revoke() {
	f.confirmBriefly(model.DecideRevoke, "Revoke the approval of", "revoke", "The gate closes until you approve again.")
}

// Drop abandons the contract.
func (f *Flow) Drop() {
	f.confirmBriefly(model.DecideDrop, "Drop", "drop",
		"The agents stop work on it. Its files stay, and resume reopens it.")
}

// Undo takes back the last decision.
func (f *Flow) Undo() { f.submitAtOnce(model.Request{Kind: model.DecideUndo}) }

// confirmBriefly asks a question that ends in the contract's name, and says what a yes does.
func (f *Flow) confirmBriefly(kind model.DecisionKind, question, verb, effect string) {
	f.prepare(model.Request{Kind: kind}, func(p *decision.Prepared) {
		f.confirm(p, question+" "+f.name()+"?", verb, dialog.Short(plainText(effect)), f.submit)
	})
}

func plainText(text string) func(int) []string {
	return func(width int) []string { return cells.Wrap(text, width) }
}
