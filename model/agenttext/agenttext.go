// Package agenttext words a contract's standing for agents. It is pure, and none
// of its text names a command that decides for the person.
package agenttext

import (
	"fmt"
	"strings"

	"parley/model"
)

// For tells an agent what it needs: the contract, the objections, the person's
// notes and amendments, the failed criteria, and its next step.
func For(c *model.Contract, agent model.Party) string {
	var p page
	p.line("Contract %s", heading(c))
	p.line("State: %s, round %d. Turn: %s. The person's approval: %s.",
		c.State, len(c.Rounds), turn(c, agent), c.Approval)
	if c.Proposal != "" {
		p.line("Terms: %s, in %s", Short(c.Terms), c.Proposal)
	}
	if attempt := c.OpenAttempt(); attempt != nil && attempt.Handoff != nil {
		p.line("Handoff: %s", attempt.Handoff.Path)
	}
	if c.Turn == agent {
		p.list("Criteria", capped(criteria(c), "`parley show "+name(c)+"`"))
		p.list("Scope", scope(c))
	}
	p.review(c, agent)
	p.list("Failed", failures(c))
	p.list("The person's decision", standing(c))
	p.list("The person's amendments, which are now part of the terms", amendments(c))
	p.list("The person's comments", comments(c))
	p.list("Take note", notices(c))
	p.line("")
	p.line("Next: %s", Next(c, agent))
	return p.String()
}

// Nudge is a short message for the person to paste to an agent that is not listening.
func Nudge(c *model.Contract, agent model.Party) string {
	var p page
	news := fmt.Sprintf("%s is now %s", heading(c), c.State)
	if n := len(c.Decisions); n > 0 && c.Undelivered {
		news = fmt.Sprintf("On %s, I %s", heading(c), c.Decisions[n-1].Describe())
	}
	p.line("%s Run `parley wait %s --as %s` and do what it says.", sentence(news), name(c), agent)
	return strings.TrimSpace(p.String())
}

func heading(c *model.Contract) string {
	if c.Title == "" || c.Title == c.ID {
		return c.ID
	}
	return c.ID + " (" + c.Title + ")"
}

func turn(c *model.Contract, agent model.Party) string {
	switch c.Turn {
	case agent:
		return "yours, as " + string(agent)
	case model.Human:
		return "the person's"
	case model.Nobody:
		return "nobody's"
	default:
		return "the " + string(c.Turn) + "'s"
	}
}
