// Package agenttext words a contract's standing for agents. It is pure, and none
// of its text names a command that decides for the person.
package agenttext

import (
	"fmt"
	"strings"

	"parley/model"
)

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
