package exchange

import (
	"fmt"
	"os"
	"slices"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/session"
	"parley/model/workspace"
)

// noteUnguarded finds out whether this command was run by an agent whose hooks are set
// up and yet did not see it. If so it tells the person, and returns a warning for the agent.
func noteUnguarded(ws *workspace.Workspace) string {
	role, _ := cmdenv.Role() // The command has refused a bad one by now.
	pane := session.ReadPane(ws, role)
	programs := agent.Programs()
	i := slices.IndexFunc(programs, func(p agent.Program) bool {
		return os.Getenv(p.ShellVariable) != "" && p.SetUpIn(os.DirFS(ws.Project()))
	})
	if i < 0 || pane.Guarded() && runsUnder(pane.Agent) {
		return ""
	}
	const notice = "the %s is unguarded: %s runs none of Parley's hooks, so it can edit without your approval, " +
		"and no decision wakes it. Start it at the project's top, and trust its hooks"
	program := programs[i]
	ws.MarkUnguarded(session.PaneName(program.Name, role), fmt.Sprintf(notice, session.ActingRole(role), program.Title))
	return "Parley's hooks do not run in this session, so nothing will wake you: " +
		"use `parley wait`, and tell the person."
}

// runsUnder reports whether an agent started this process. One agent may have started another.
func runsUnder(name agent.Name) bool {
	program, err := agent.Find(string(name))
	return err == nil && os.Getenv(program.ShellVariable) != ""
}
