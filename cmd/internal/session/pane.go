package session

import (
	"encoding/json"
	"time"

	"parley/cmd/internal/agent"
	"parley/model"
	"parley/model/workspace"
)

// recent is how long after a hook a command may start, a permission prompt included.
const recent = 5 * time.Minute

// Pane is what the hook last saw of the agent in one role. A command that the agent
// runs learns from it whether there are hooks, and whose command it is.
type Pane struct {
	Agent   agent.Name `json:"agent"`
	Session string     `json:"session"`
	Seen    time.Time  `json:"seen"`
	// Waited is when it last called wait. BySubagent is set if a subagent of its did.
	Waited     time.Time `json:"waited"`
	BySubagent bool      `json:"by_subagent"`
}

// ReadPane returns the pane of a role, which is model.Nobody where none is set.
func ReadPane(ws *workspace.Workspace, role model.Party) Pane {
	var p Pane
	_ = json.Unmarshal(ws.ReadLocal(paneFile(role)), &p) // With none, it is blank.
	return p
}

// Save keeps the pane for the commands that follow.
func (p Pane) Save(ws *workspace.Workspace, role model.Party) error {
	data, err := json.Marshal(p)
	if err != nil {
		return err
	}
	ws.MarkGuarded(PaneName(p.Agent, role))
	return ws.WriteLocal(paneFile(role), data)
}

// Guarded reports whether a hook has just run there.
func (p Pane) Guarded() bool { return time.Since(p.Seen) < recent }

// Waiting reports whether a wait that starts now is one that the hook saw coming.
func (p Pane) Waiting() bool { return time.Since(p.Waited) < recent }

// PaneName names an agent in a role.
func PaneName(name agent.Name, role model.Party) string { return string(name) + "-" + string(role) }

func paneFile(role model.Party) string { return "panes/" + string(role) }

// ActingRole is the role that a pane's edits are judged as, and its news is worded for.
func ActingRole(role model.Party) model.Party {
	if role == model.Nobody {
		return model.Generator
	}
	return role
}
