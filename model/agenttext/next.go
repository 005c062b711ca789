package agenttext

import (
	"fmt"

	"parley/model"
)

// Next is an agent's next step. Each step ends in a hand-over or a stop, so
// that an agent which follows it neither spins nor sleeps through its turn.
func Next(c *model.Contract, agent model.Party) string {
	wait := fmt.Sprintf("`parley wait %s --as %s`", name(c), agent)
	switch {
	case c.State == model.StateAccepted:
		return "the person accepted the work. This contract is finished; change none of its files."
	case c.State == model.StateDropped:
		return "the person dropped this contract. Stop work on it."
	case c.State == model.StateEscalated:
		return "stop, and leave this contract to the person. " + sentence("It is escalated: "+c.Escalation)
	case c.Turn != agent && agent == model.Generator && c.Approval != model.ApprovalCurrent && c.OpenAttempt() == nil:
		return fmt.Sprintf("it is %s turn. Do not build yet. Run %s.", turn(c, agent), wait)
	case c.Turn != agent:
		return fmt.Sprintf("it is %s turn. Run %s.", turn(c, agent), wait)
	case agent == model.Evaluator:
		return evaluate(c) + " Then run " + wait + "."
	}
	return generate(c) + " Then run " + wait + "."
}

func evaluate(c *model.Contract) string {
	if c.State == model.StateDelivered {
		return "check the work against every criterion; the handoff is only a claim. Send a line for each, " +
			"such as `- **C1** PASS` or `- **C2** FAIL: what you saw`, with " + send(c, "grade") + "."
	}
	return "read the whole proposal and review it. Send `Verdict: accept` or `Verdict: revise`, and lines such as " +
		"`- **C1** OK`, `- **C2** OBJECT: why` or `- **NEW** a missing criterion`, with " + send(c, "review") + "."
}

func generate(c *model.Contract) string {
	switch {
	case c.State == model.StateRevising:
		return "revise the proposal to answer each point, starting from the file as it is now, and send all of it with `parley propose " +
			name(c) + " -` (text on stdin). Sending it unchanged stands by it, and uses up a round. Do not build yet."
	case c.State == model.StateFailed && c.Approval == model.ApprovalNone:
		return "fix what failed without changing the terms, and hand off again with " + send(c, "handoff") +
			". The person has not approved these terms: if your edits are refused for that, stop and tell them."
	case !c.GateOpen():
		return "do not build, because the gate is closed. " + sentence(c.GateShut) + " Mend that if it is yours to mend; if not, stop and tell the person."
	case c.State == model.StateFailed:
		return "fix what failed without changing the terms, and hand off again with " + send(c, "handoff") + "."
	}
	return "build to these terms, within their scope; changing them lapses the approval. When done, fill in `parley new " +
		name(c) + " --kind handoff` and send it with " + send(c, "handoff") + "."
}

func send(c *model.Contract, command string) string {
	terms := ""
	if c.Terms != "" {
		terms = " --terms " + Short(c.Terms)
	}
	return fmt.Sprintf("`parley %s %s -%s` (text on stdin)", command, name(c), terms)
}

// status is the sign-off file's headline.
func status(c *model.Contract) string {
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

// instruction goes with status. The file is not rewritten as the agents take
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
