package exchange

import (
	"context"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/cmd/internal/session"
	"parley/model"
	"parley/model/agenttext"
)

// Saying is an agent's answer or question to the person.
type Saying struct {
	Contract string
	// Criterion is an id or a position. It is empty for the whole.
	Criterion string
	// As is the speaker. Empty means $PARLEY_ROLE, else the generator.
	As   string
	Text string
	Asks bool
}

// Say records an agent's words under a criterion. They cost no round, and change no state.
func (x Exchange) Say(ctx context.Context, saying Saying) (output.Said, error) {
	speaker, err := speakerOf(saying.As)
	if err != nil {
		return output.Said{}, err
	}
	if x.Env.ReadOnly {
		return output.Said{}, cmdenv.No("--read-only writes nothing, so nothing was said")
	}
	ws, c, err := x.Env.Load(ctx, saying.Contract)
	if err != nil {
		return output.Said{}, err
	}
	var row model.Row
	if saying.Criterion != "" {
		if row, err = cmdenv.FindRow(c, saying.Criterion); err != nil {
			return output.Said{}, err
		}
	}
	said, err := c.Say(speaker, row.Thread, saying.Text, saying.Asks)
	if err == nil {
		err = ws.Say(c.Key, said)
	}
	if err == nil {
		c, err = ws.Contract(c.Key)
	}
	if err != nil {
		return output.Said{}, err
	}
	return output.NewSaid(c, noteUnguarded(ws), agenttext.Next(c, speaker)), nil
}

func speakerOf(as string) (model.Party, error) {
	role, err := cmdenv.Role()
	if err != nil || as == "" {
		return session.ActingRole(role), err
	}
	if role, err = cmdenv.ParseRole(as); err != nil {
		return role, err
	}
	return role, requireRole(role, "speak as the "+string(role))
}
