package agenttext

import (
	"fmt"

	"parley/model"
)

// Next is an agent's next step. Each step ends in a hand-over or a stop, so
// that an agent which follows it neither spins nor sleeps through its turn.
func Next(c *model.Contract, agent model.Party) string {
	for _, m := range c.Talk {
		if m.Open && m.To == agent {
			return "answer the person's question with " + answerCommand(c, m) + "; that costs no round. After that, " +
				step(c, agent)
		}
	}
	return step(c, agent)
}

func answerCommand(c *model.Contract, question *model.Message) string {
	criterion := ""
	for _, row := range c.Latest().Rows {
		if row.Thread == question.Thread && row.Thread != 0 && row.Change != model.ChangeRemoved {
			criterion = " " + row.Criterion.ID
			if !isPlainWord(row.Criterion.ID) {
				criterion = fmt.Sprintf(" '#%d'", c.Position(row.Thread))
			}
		}
	}
	return fmt.Sprintf("`parley say %s%s --as %s -m 'your answer'`", name(c), criterion, question.To)
}

func step(c *model.Contract, agent model.Party) string {
	wait := fmt.Sprintf("`parley wait %s --as %s`", name(c), agent)
	beforeBuilding := c.Approval != model.ApprovalCurrent && c.OpenAttempt() == nil
	switch {
	case c.State == model.StateAccepted:
		return "the person accepted the work. This contract is finished; change none of its files."
	case c.State == model.StateDropped:
		return "the person dropped this contract. Stop work on it."
	case c.State == model.StateEscalated:
		return "stop, and leave this contract to the person. " + sentence("It is escalated: "+c.Escalation)
	case c.Turn != agent && agent == model.Generator && beforeBuilding:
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
		return "check the work against every criterion; the handoff is only a claim. " +
			"Send `Verdict: PASS` or `Verdict: FAIL`, a line for each, such as `- **C1** PASS` or " +
			"`- **C2** FAIL: what you saw`, and `- **NOTE** …` for anything else that you found, with " +
			send(c, "grade") + "."
	}
	return "read the whole proposal and review it. Send `Verdict: accept` or `Verdict: revise`, and lines such as " +
		"`- **C1** OK`, `- **C2** OBJECT: why` or `- **NEW** a missing criterion`, with " + send(c, "review") + "."
}

func generate(c *model.Contract) string {
	fix := "fix what failed without changing the terms, and hand off again with " + send(c, "handoff") + "."
	switch {
	case c.State == model.StateRevising:
		return "revise the proposal to answer each point, starting from the file as it is now, " +
			"and send all of it with `parley propose " + name(c) + " -` (text on stdin). " +
			"Sending it unchanged stands by it, and uses up a round. Do not build yet."
	case c.State == model.StateFailed && c.Approval == model.ApprovalNone:
		return fix + " The person has not approved these terms: if your edits are refused for that, stop and tell them."
	case !c.GateOpen():
		return "do not build, because the gate is closed. " + sentence(c.GateShut) +
			" Mend that if it is yours to mend; if not, stop and tell the person."
	case c.State == model.StateFailed:
		return fix
	}
	return "build to these terms, within their scope; changing them lapses the approval. When done, " +
		"fill in `parley new " + name(c) + " --kind handoff` and send it with " + send(c, "handoff") + "."
}

func send(c *model.Contract, command string) string {
	terms := ""
	if c.Terms != "" {
		terms = " --terms " + Short(c.Terms)
	}
	return fmt.Sprintf("`parley %s %s -%s` (text on stdin)", command, name(c), terms)
}
