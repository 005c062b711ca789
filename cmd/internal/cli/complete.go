package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/model/sanitize"
)

// completeContracts offers the workspace's contracts as the first argument.
func completeContracts(env *cmdenv.Env, otherwise cobra.ShellCompDirective) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, otherwise
		}
		readOnly := *env
		readOnly.ReadOnly = true
		_, snap, err := readOnly.Scan(cmd.Context())
		if err != nil {
			return nil, otherwise
		}
		var names []cobra.Completion
		for i := range snap.Contracts {
			if c := &snap.Contracts[i]; strings.HasPrefix(c.ID, prefix) || strings.HasPrefix(c.Home, prefix) {
				about := sanitize.Line(string(c.State) + ": " + c.Title)
				names = append(names, cobra.CompletionWithDesc(sanitize.Line(cmdenv.Name(snap, c)), about))
			}
		}
		return names, otherwise
	}
}

// completeFlag completes a flag from a fixed list.
func completeFlag(cmd *cobra.Command, flag string, values ...string) {
	// This fails only for a flag that does not exist, which any test of completion shows.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
