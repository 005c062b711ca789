package exchange

import (
	"encoding/json"
	"errors"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/session"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/workspace"
)

// listener is whoever a wait answers, and what they have been told.
type listener struct {
	ws    *workspace.Workspace
	agent model.Party
	// hooked is the agent's session, if its hook saw this wait coming. A wait may end
	// in the background, unread, so then only the hook can say that the answer arrived.
	hooked *session.Session
}

func newListener(ws *workspace.Workspace, agent model.Party) listener {
	l := listener{ws: ws, agent: agent}
	role, _ := cmdenv.Role() // A wait has refused a bad one by now.
	switch pane := session.ReadPane(ws, role); {
	case !pane.Waiting():
	case pane.BySubagent && session.ActingRole(role) == agent:
		l.hooked = &session.Session{}
	case session.ActingRole(role) == agent:
		l.hooked = session.Read(ws, session.Name{ID: pane.Session, Role: agent})
	}
	return l
}

func (l listener) file(key model.Key) string { return "told/" + string(l.agent) + "/" + string(key) }

func (l listener) told(key model.Key) (told agenttext.Told) {
	if l.hooked != nil {
		return l.hooked.Told[key]
	}
	_ = json.Unmarshal(l.ws.ReadLocal(l.file(key)), &told) // With no record, all is told again.
	return told
}

// heard records that a brief was handed over.
func (l listener) heard(c *model.Contract, brief agenttext.Brief) error {
	if l.hooked != nil || l.ws.ReadOnly() {
		return nil
	}
	data, err := json.Marshal(brief.Told)
	return errors.Join(err, l.ws.WriteLocal(l.file(c.Key), data), l.ws.Delivered(c, l.agent))
}
