package cli

import (
	"github.com/spf13/cobra"

	"parley/cmd/internal/face"
)

func addCommands(root *cobra.Command, env *face.Env) {
	addGroup(root, "anyone", "For anyone:",
		showCommand(env),
	)
	addGroup(root, "start", "To get started:")
	addGroup(root, "agents", "For agents:")
	addGroup(root, "person", "For the person, at a terminal:")
}

func addGroup(root *cobra.Command, id, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: id, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = id
		root.AddCommand(cmd)
	}
}
