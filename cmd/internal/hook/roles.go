package hook

import (
	"slices"
	"strings"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/shell"
	"parley/model"
)

const personDecides = "that is the person's to decide, and no agent's. " +
	"Say what you need from them, and wait with `parley wait --as %s`."

// checkCall judges one run of the parley program in a shell command.
func (p *policy) checkCall(call shell.Call) error {
	command := subcommand(call.Args)
	flagged := func(names ...string) bool {
		return slices.ContainsFunc(call.Args, func(arg string) bool {
			name, _, _ := strings.Cut(arg, "=")
			return slices.Contains(names, name)
		})
	}
	// Anything but a command's name opens the TUI, where every decision is a key.
	harmless := flagged("--read-only", "--help", "--version")
	opensTUI := call.AtTerminal && !slices.Contains(p.commands, command) && !harmless
	switch {
	case opensTUI || slices.Contains(agent.PersonCommands(), command):
		return refuse(personDecides, p.actingRole())
	case command == "init" && flagged("--remove", "--agent", "--git-hook") && !slices.Contains(call.Args, "--dry-run"):
		return refuse("the hook's own settings are the person's to change. Tell them if something is wrong there.")
	}
	return p.checkCommand(command)
}

func subcommand(args []string) string {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--dir" || arg == "--signers":
			i++
		case !strings.HasPrefix(arg, "-"):
			return arg
		}
	}
	return ""
}

// checkCommand refuses each role the other's commands and MCP tools.
func (p *policy) checkCommand(name string) error {
	var owner model.Party
	switch name {
	case "propose", "handoff":
		owner = model.Generator
	case "review", "grade":
		owner = model.Evaluator
	default:
		return nil
	}
	if p.role != model.Nobody && p.role != owner {
		const format = "`%s` is the %s's, and you are the %s. Wait for your turn with `parley wait --as %[3]s`."
		return refuse(format, name, owner, p.role)
	}
	return p.badRole
}
