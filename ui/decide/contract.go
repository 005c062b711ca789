package decide

import (
	"parley/model"
	"parley/ui/cells"
	"parley/ui/dialog"
)

// Return sends back the work if an attempt is open, else the terms.
func (f *Flow) Return() {
	if f.Env.Contract.OpenAttempt() == nil {
		f.ReturnTerms()
		return
	}
	req := f.request(model.DecideReturn)
	req.Subject, req.Findings, req.Code.Tree = model.SubjectWork, f.Findings, f.Tree
	f.note(req, "Return the work of "+f.name(), f.goesBack, f.submit)
}

// ReturnTerms sends back the terms, which withdraws any approval.
func (f *Flow) ReturnTerms() {
	req := f.request(model.DecideReturn)
	req.Subject = model.SubjectTerms
	var about func(int) []string
	if f.Env.Contract.Approval == model.ApprovalCurrent {
		about = plainly("This withdraws your approval.")
	}
	f.note(req, "Return the terms of "+f.name(), about, f.submit)
}

// Escalate hands the contract to someone whom the person names.
func (f *Flow) Escalate() {
	f.ask(&dialog.Prompt{
		Title: "Escalate " + f.name() + " to whom?", Placeholder: "The owner's name", OneLine: true,
		Submit: func(owner string) {
			req := f.request(model.DecideEscalate)
			req.Owner = owner
			f.note(req, "Why escalate?", nil, f.submit)
		},
	}, "owner", 0)
}

// Resume lets the agents go on.
func (f *Flow) Resume() {
	switch req := f.request(model.DecideResume); {
	case f.Env.Contract.Turn == model.Nobody:
		f.confirm(req, "Reopen "+f.name()+"?", "reopen", dialog.Short(plainly("The agents may take it up again.")), f.submit)
	case f.Env.Contract.State == model.StateEscalated:
		f.confirm(req, "Resume "+f.name()+"?", "resume", dialog.Short(plainly("The agents go on, and the counts of rounds and attempts start again.")), f.submit)
	default:
		f.submit(req)
	}
}

// Revoke withdraws the approval.
func (f *Flow) Revoke() {
	f.confirm(f.request(model.DecideRevoke), "Revoke the approval of "+f.name()+"?", "revoke", dialog.Short(plainly("The gate closes until you approve again.")), f.submit)
}

// Drop abandons the contract.
func (f *Flow) Drop() {
	f.confirm(f.request(model.DecideDrop), "Drop "+f.name()+"?", "drop", dialog.Short(plainly("The agents stop work on it. Its files stay, and resume reopens it.")), f.submit)
}

// Undo takes back the last decision.
func (f *Flow) Undo() { f.submit(f.request(model.DecideUndo)) }

func plainly(text string) func(int) []string {
	return func(width int) []string { return cells.Wrap(text, width) }
}
