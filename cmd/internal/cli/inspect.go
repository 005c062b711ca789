package cli

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/exchange"
	"parley/cmd/internal/output"
	"parley/contract"
	"parley/contract/english"
	"parley/model"
)

func statusCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status [CONTRACT]",
		Short: "List the contracts, their states and whose turn it is",
		Long: `List the workspace's contracts, those that wait for the person first. With a
contract's name, give its standing, its files and what is wrong with it.`,
		Args: cobra.MaximumNArgs(1),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		status, err := exchange.Exchange{Env: env}.Status(cmd.Context(), cmdenv.Arg(args, 0))
		return emit(env, *asJSON, status, err)
	}
	return cmd
}

func showCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show [FILE|CONTRACT]",
		Short: "Show a contract's terms, or how a file reads",
		Long: `Show a contract's latest terms, with what the evaluator and the person say of
each criterion. Given a file, show the parts that Parley reads in it, and write
nothing; that needs no workspace.`,
		Example: "  parley show sprint-3\n  parley show feedback/sprint-3-round-1.json --json",
		Args:    cobra.MaximumNArgs(1),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		report, err := exchange.Exchange{Env: env}.Show(cmd.Context(), cmdenv.Arg(args, 0))
		if unreadable, ok := errors.AsType[*contract.Error](err); ok && *asJSON {
			return cmp.Or(cmdenv.JSON(env.Out, output.NewUnreadable(unreadable)), err)
		}
		return emit(env, *asJSON, report, err)
	}
	return cmd
}

func diffCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff [CONTRACT] [FROM [TO]]",
		Short: "Show what changed between two rounds, word by word",
		Long: `Compare two rounds by criterion: + is added, - removed and ~ reworded, with
[-old-] and {+new+} words. A round is a number, or "approved" for the one that
the person last signed. TO is the latest unless given, and FROM the one before.`,
		Example: "  parley diff sprint-3\n  parley diff sprint-3 1 3\n  parley diff sprint-3 approved",
		Args:    cobra.MaximumNArgs(3),
	}
	asJSON := jsonFlag(cmd)
	fromFlag := cmd.Flags().String("from", "", "the earlier `round`")
	toFlag := cmd.Flags().String("to", "", "the later `round`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		_, c, err := env.Load(cmd.Context(), cmdenv.Arg(args, 0))
		if err != nil {
			return err
		}
		to, err := parseRound(c, cmp.Or(cmdenv.Arg(args, 2), *toFlag), len(c.Rounds))
		if err != nil {
			return err
		}
		from, err := parseRound(c, cmp.Or(cmdenv.Arg(args, 1), *fromFlag), max(to-1, 1))
		if err != nil {
			return err
		}
		return emit(env, *asJSON, output.NewDiff(c, from, to), nil)
	}
	return cmd
}

func parseRound(c *model.Contract, word string, otherwise int) (int, error) {
	switch {
	case word == "":
		return otherwise, nil
	case word == "approved" && c.Signed == nil:
		return 0, cmdenv.No("%s has no approved round", c.ID)
	case word == "approved":
		return c.Signed.Round, nil
	}
	n, err := strconv.Atoi(strings.TrimLeft(word, "Rr"))
	if err != nil || n < 1 || n > len(c.Rounds) {
		return 0, cmdenv.Usage("%q is not a round of %s, which has %s",
			word, c.ID, english.Count(len(c.Rounds), "round"))
	}
	return n, nil
}

func logCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "log [CONTRACT]",
		Short: "List versions and decisions, oldest first",
		Long:  "List all that happened to a contract or, with none named, to every contract.",
		Args:  cobra.MaximumNArgs(1),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ws, snap, err := env.Scan(cmd.Context())
		if err != nil {
			return err
		}
		chosen := snap.Contracts
		if len(args) > 0 {
			found, err := cmdenv.Resolve(snap, args[0])
			if err != nil {
				return err
			}
			chosen = []model.Summary{*found}
		}
		contracts := make([]*model.Contract, len(chosen))
		for i := range chosen {
			if contracts[i], err = ws.Contract(chosen[i].Key); err != nil {
				return err
			}
		}
		return emit(env, *asJSON, output.NewLog(contracts), nil)
	}
	return cmd
}

func lintCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint [FILE|CONTRACT]",
		Short: "Point at what to look at before signing",
		Long: `Check that criteria can be tested and that the goalposts have not moved. A file
is checked alone, and nothing is written. A contract is checked with all of its
rounds; with none named, every contract that is not dropped or archived is.
Errors exit 1; warnings do not. A file that cannot be read exits 4.`,
		Args: cobra.MaximumNArgs(1),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		report, err := exchange.Exchange{Env: env}.Lint(cmd.Context(), cmdenv.Arg(args, 0))
		if err := emit(env, *asJSON, report, err); err != nil {
			return err
		}
		return report.Exit()
	}
	return cmd
}
