package agenttext

import "parley/model"

// Signoff is the content of a contract's sign-off file.
func Signoff(c *model.Contract) string {
	p := page{markdown: true}
	p.line("# Sign-off: %s", heading(c))
	p.line("")
	p.line("Parley writes this file from the person's decisions. Editing it decides nothing.")
	p.line("`parley gate %s` says whether work may go on at this moment.", name(c))
	p.line("")
	p.line("**%s** %s", headline(c), instruction(c))
	if c.Proposal != "" {
		p.line("")
		p.line("Terms %s, round %d, in %s.", Short(c.Terms), len(c.Rounds), c.Proposal)
	}
	p.list("Decision", standing(c))
	p.list("Amendments", amendments(c.Decisions))
	p.list("Comments", comments(c.Decisions))
	p.list("Marks", marks(c))
	if c.Returned == model.SubjectWork {
		p.list("To fix", failures(c))
	}
	return p.String()
}

// headline is the sign-off file's first word.
func headline(c *model.Contract) string {
	switch {
	case c.State == model.StateAccepted:
		return "ACCEPTED."
	case c.State == model.StateDropped:
		return "DROPPED."
	case c.State == model.StateEscalated:
		return "ESCALATED."
	case c.Returned == model.SubjectTerms:
		return "TERMS RETURNED."
	case c.Returned == model.SubjectWork:
		return "WORK RETURNED."
	case c.Approval == model.ApprovalLapsed:
		return "APPROVAL LAPSED."
	case c.GateOpen():
		return "APPROVED."
	case c.Approval == model.ApprovalCurrent:
		return "ON HOLD."
	}
	return "NOT SIGNED."
}

// instruction goes with the headline. The file is not rewritten as the agents take
// turns, so this holds whoever's turn it is.
func instruction(c *model.Contract) string {
	switch {
	case c.State == model.StateAccepted:
		return "The person accepted the work. This contract is finished."
	case c.State == model.StateDropped:
		return "The person dropped this contract. Stop work on it."
	case c.State == model.StateEscalated:
		return "Stop, and leave this contract to the person. " + sentence(c.Escalation)
	case c.Returned == model.SubjectTerms:
		return "Generator: revise the proposal as the notes below ask. Do not build yet."
	case c.Returned == model.SubjectWork:
		return "Generator: fix what is listed below without changing the terms, then hand off again."
	case c.Approval == model.ApprovalLapsed:
		return "The terms changed after the person signed them. Do not build until they sign again."
	case c.GateOpen():
		return "Generator: build to these terms, then hand off. Changing the terms lapses the approval."
	case c.Approval == model.ApprovalCurrent:
		return "Do not build, because the gate is closed. " + sentence(c.GateShut)
	}
	return "The person has not signed these terms. Take the notes below into account, and wait for their decision."
}
