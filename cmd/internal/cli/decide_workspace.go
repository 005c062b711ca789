package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/contract/english"
	"parley/model"
)

func exemptCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "exempt TIME|off",
		Short: "Let a quick job go without a contract, for a while",
		Long: `Let agents edit and commit without an approved contract for a stated time. A
bare number is minutes. This is journalled, and approves nothing: only the
hooks and "gate --staged" honour it.`,
		Example: "  parley exempt 20m -m 'typo in the README'\n  parley exempt off",
		Args:    cobra.ExactArgs(1),
	}
	note := cmd.Flags().StringP("note", "m", "", "the reason, as `text`")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		request := model.Request{Kind: model.DecideExempt, Note: *note}
		if args[0] != "off" {
			if request.For, err = parseTime(args[0], time.Minute); err != nil {
				return err
			}
		}
		ws, snap, err := env.Scan(cmd.Context())
		if err != nil {
			return err
		}
		until := output.Clock(time.Now().Add(request.For))
		question := fmt.Sprintf("Let agents work in %s without an approved contract until %s?", ws.Root(), until)
		if request.For == 0 {
			question = "End the exemption now?"
			if !snap.ExemptUntil.After(time.Now()) {
				return cmdenv.No("there is no exemption to end")
			}
		}
		if err := env.Confirm(question); err != nil {
			return err
		}
		if _, err := ws.Decide(model.WorkspaceKey, request); err != nil {
			return err
		}
		fmt.Fprintln(env.Out, "Recorded.")
		return nil
	}
	return forPerson(env, cmd)
}

func archiveCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "archive [CONTRACT]",
		Short: "Move a finished contract's files to completed/",
		Long: `Move a finished contract's files to a completed/ folder beside them, under a
dated name. Its history is kept, and nothing is overwritten.`,
		Args: cobra.MaximumNArgs(1),
	}
	back := cmd.Flags().Bool("undo", false, "move an archived contract's files back")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ws, c, err := env.Load(cmd.Context(), cmdenv.Arg(args, 0))
		if err != nil {
			return err
		}
		move, question := ws.Archive, "Move these files to completed/?"
		if *back {
			move = ws.Unarchive
			question = "Move these files back?"
		}
		if !*back && c.Turn != model.Nobody && !c.Earlier {
			return cmdenv.No("%s is %s; accept or drop it first", c.ID, c.State)
		}
		output.Header(env.Out, c)
		fmt.Fprintln(env.Out)
		for _, path := range c.Files {
			cmdenv.Hang(env.Out, "  ", path)
		}
		fmt.Fprintln(env.Out)
		if err := env.Confirm(question); err != nil {
			return err
		}
		moves, err := move(c.Key)
		for _, m := range moves {
			cmdenv.Hang(env.Out, "Moved ", m.From+" to "+m.To)
		}
		return err
	}
	return forPerson(env, cmd)
}

func restoreCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restore",
		Short: "Put back decisions that went missing from the journal",
		Long: `Parley keeps a copy of your decisions in your state directory. If git clean or
git reset took them from the workspace, this says which, and puts them back.
Use --forget if they are gone on purpose, as when the folder now holds another
project; that never reopens a gate.`,
		Args: cobra.NoArgs,
	}
	forget := cmd.Flags().Bool("forget", false, "stop reporting them instead")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ws, snap, err := env.Scan(cmd.Context())
		if err != nil {
			return err
		}
		lost, err := gatherNotices(ws, snap, model.NoticeLost)
		if err != nil {
			return err
		}
		if len(lost) == 0 {
			fmt.Fprintln(env.Out, "No decision is missing.")
			return nil
		}
		for _, line := range lost {
			cmdenv.Hang(env.Out, "! ", line)
		}
		if *forget {
			if err := env.Confirm("Stop reporting them?"); err != nil {
				return err
			}
			return ws.ForgetLost()
		}
		if err := env.Confirm("Put them back?"); err != nil {
			return err
		}
		n, err := ws.Restore()
		fmt.Fprintf(env.Out, "Restored %s.\n", english.Count(n, "decision"))
		return err
	}
	return forPerson(env, cmd)
}
