package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/exchange"
	"parley/cmd/internal/output"
	"parley/model"
)

func coverageCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "coverage [CONTRACT]",
		Short: "List the spec's items, with the contracts that cover them",
		Long: `List each feature of the spec with the contract that covers it and how far that
has got, then the non-goals, and the criteria that the spec never asked for. A
link that rests on wording alone is shown as "perhaps", and covers nothing.
Where there are several specs, CONTRACT picks the one that it serves.`,
		Args: cobra.MaximumNArgs(1),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		report, err := exchange.Exchange{Env: env}.Coverage(cmd.Context(), cmdenv.Arg(args, 0))
		return emit(env, *asJSON, report, err)
	}
	return cmd
}

func linkCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "link CONTRACT ITEM [CRITERION]",
		Short: "Say that a contract covers an item of the spec, or does not",
		Long: `Link an item, named by its id or else its whole text, to a contract or one of
its criteria. With --remove, the contract does not cover the item, whatever its
terms or the plan say. Neither changes the terms or any state.`,
		Example: "  parley link sprint-2 F3 C4\n  parley link sprint-2 F5 --remove",
		Args:    cobra.RangeArgs(2, 3),
	}
	remove := cmd.Flags().Bool("remove", false, "remove the contract's links to the item")
	complete := func(_ context.Context, s *decisionPrompt, args []string) (string, error) {
		item := s.contract.Served.Spec.Item(args[0])
		if item == nil {
			return "", cmdenv.Usage("the spec has no item %q; `parley coverage` lists them", args[0])
		}
		s.request.Item = item.Key()
		s.request.Unlinks = *remove
		output.Header(env.Out, s.contract)
		switch {
		case *remove && len(args) > 1:
			return "", cmdenv.Usage("--remove takes no criterion")
		case *remove:
			return fmt.Sprintf("Remove its links to %q?", item.Label()), nil
		case len(args) == 1:
			return fmt.Sprintf("Link it to %q?", item.Label()), nil
		}
		row, err := s.pick(args[1])
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("Link %s to %q?", cite(row), item.Label()), nil
	}
	return decisionCommand(env, model.DecideLink, cmd, complete)
}
