package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/demo"
	"parley/cmd/internal/evidence"
	"parley/cmd/internal/hook"
	"parley/cmd/internal/mcp"
	"parley/cmd/internal/setup"
)

func addCommands(root *cobra.Command, env *cmdenv.Env) {
	addGroup(root, "start", "To get started:",
		setup.InitCommand(env),
		demo.Command(env),
		newCommand(env),
		doctorCommand(env),
	)
	addGroup(root, "anyone", "For anyone:",
		statusCommand(env),
		showCommand(env),
		diffCommand(env),
		logCommand(env),
		lintCommand(env),
		coverageCommand(env),
		evidence.CheckCommand(env),
		evidence.ReportCommand(env),
		evidence.StatsCommand(env),
		eventsCommand(env),
	)
	addGroup(root, "agents", "For agents:",
		proposeCommand(env),
		reviewCommand(env),
		gradeCommand(env),
		handoffCommand(env),
		sayCommand(env),
		waitCommand(env),
		gateCommand(env),
		evidence.CommitMessageCommand(env),
		hook.Command(env),
		hook.WakeCommand(env),
		mcp.Command(env),
	)
	addGroup(root, "person", "For the person, at a terminal:",
		approveCommand(env),
		returnCommand(env),
		amendCommand(env),
		markCommand(env),
		commentCommand(env),
		carryCommand(env),
		linkCommand(env),
		acceptCommand(env),
		escalateCommand(env),
		resumeCommand(env),
		revokeCommand(env),
		dropCommand(env),
		waiveCommand(env),
		exemptCommand(env),
		undoCommand(env),
		evidence.VerifyCommand(env),
		archiveCommand(env),
		restoreCommand(env),
	)
	for _, cmd := range root.Commands() {
		switch {
		case cmd.ValidArgsFunction != nil:
		case strings.Contains(cmd.Use, "FILE"):
			cmd.ValidArgsFunction = completeContracts(env, cobra.ShellCompDirectiveDefault)
		case strings.Contains(cmd.Use, "CONTRACT"):
			cmd.ValidArgsFunction = completeContracts(env, cobra.ShellCompDirectiveNoFileComp)
		}
	}
}

func addGroup(root *cobra.Command, id, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: id, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = id
		root.AddCommand(cmd)
	}
}
