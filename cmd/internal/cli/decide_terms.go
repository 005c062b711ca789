package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/check"
)

func approveCommand(env *cmdenv.Env) *cobra.Command {
	cmd := decisionCommand(env, model.DecideApprove, &cobra.Command{
		Use:   "approve [CONTRACT|FILE]",
		Short: "Sign the latest terms, which opens the gate",
		Long: `Show the whole terms, with what changed, what is disputed and what lint found,
and sign them. Going against an objection or a lint error takes a note. If the
terms change before you confirm, nothing is signed.

Given a file of tasks, or --breakdown, it shows all that are left to approve and
asks once. Each task keeps its own approval.`,
		Example: "  parley approve sprint-3\n  parley approve tasks.md",
		Args:    cobra.MaximumNArgs(1),
	}, func(_ context.Context, s *decisionPrompt, _ []string) (string, error) {
		c := s.contract
		return fmt.Sprintf("Approve round %d of %s (terms %s)?", len(c.Rounds), c.ID, agenttext.Short(c.Terms)), nil
	})
	return withBreakdown(env, cmd)
}

func amendCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "amend CONTRACT [CRITERION] [TEXT]",
		Short: "Reword, add or strike a criterion in the agent's file",
		Long: `Change one criterion in the proposal's own file, and nothing else in it. A
criterion is named by its id, or by its position as '#3'. With --add, the new
one joins the group of CRITERION, or the end. The turn stays with you until you
approve or resume; approved terms can be kept approved.`,
		Example: `  parley amend sprint-3 C2 'Delete removes the selected spawn point'
  parley amend sprint-3 --add 'Undo restores a deleted spawn point'
  parley amend sprint-3 C9 --strike -m 'out of scope'`,
		Args: cobra.RangeArgs(1, 3),
	}
	add := cmd.Flags().String("add", "", "add a criterion with this `text`")
	strike := cmd.Flags().Bool("strike", false, "remove the criterion")
	cmd.MarkFlagsMutuallyExclusive("add", "strike")
	complete := func(_ context.Context, s *decisionPrompt, args []string) (string, error) {
		switch {
		case *add != "" && len(args) < 2:
			s.request.Op = contract.EditAdd
			s.request.Text = *add
		case *strike && len(args) == 1:
			s.request.Op = contract.EditStrike
		case !*strike && *add == "" && len(args) > 0:
			s.request.Op = contract.EditReword
			s.request.Text = cmdenv.Arg(args, 1)
		default:
			return "", cmdenv.Usage("give a criterion and its new text, a criterion and --strike, or --add TEXT")
		}
		return "Write this into " + s.contract.Proposal + "?", s.presentEdit(cmdenv.Arg(args, 0))
	}
	return decisionCommand(env, model.DecideAmend, cmd, complete)
}

func (s *decisionPrompt) presentEdit(ref string) (err error) {
	was := &contract.Criterion{}
	if ref != "" {
		row, err := s.pick(ref)
		if err != nil {
			return err
		}
		was = row.Criterion
	}
	out := s.env.Out
	output.Header(out, s.contract)
	fmt.Fprintln(out)
	switch s.request.Op {
	case contract.EditAdd:
		cmdenv.Hang(out, " +  ", s.request.Text)
	case contract.EditStrike:
		cmdenv.Hang(out, " -"+was.ID+"  ", was.Text)
	case contract.EditReword:
		if s.request.Text == "" {
			cmdenv.Hang(out, "  "+was.ID+"  ", was.Text)
			if s.request.Text, err = s.env.Ask("New wording:"); err != nil {
				return err
			}
		}
		cmdenv.Hang(out, " ~"+was.ID+"  ", output.Changed(was.Text, s.request.Text))
	}
	if s.contract.Approval == model.ApprovalCurrent {
		fmt.Fprintln(out)
		s.request.KeepApproval, err = s.env.Agree("These terms are approved. Keep them approved after this change?")
	}
	return err
}

func waiveCommand(env *cmdenv.Env) *cobra.Command {
	return decisionCommand(env, model.DecideWaive, &cobra.Command{
		Use:   "waive CONTRACT RULE [CRITERION]",
		Short: "Set aside one finding of lint or check",
		Long: `Waive a rule's finding on one criterion, or on the contract as a whole. The
waiver ends when that wording changes. CRITERION may be left out if the rule
found only one thing.`,
		Example: "  parley waive sprint-3 vague-term C4 -m 'judged by eye'",
		Args:    cobra.RangeArgs(2, 3),
	}, func(ctx context.Context, s *decisionPrompt, args []string) (string, error) {
		s.request.Rule = lint.Rule(args[0])
		if len(args) > 1 {
			if _, err := s.pick(args[1]); err != nil {
				return "", err
			}
		}
		checked, err := check.Run(ctx, s.service.Workspace, s.service.Snapshot, s.contract)
		if err != nil {
			return "", err
		}
		found := slices.DeleteFunc(distinct(s.contract.Findings, checked.Findings), func(f lint.Finding) bool {
			return f.Rule != s.request.Rule || len(args) > 1 && f.Thread != s.request.Thread
		})
		if len(found) == 0 {
			asked := strings.Join(args, " on ")
			return "", cmdenv.No("%s has no finding %s; lint and check list what it has", s.contract.ID, asked)
		}
		cmdenv.PrintFindings(env.Out, found)
		s.request.Thread = found[0].Thread
		if slices.ContainsFunc(found, func(f lint.Finding) bool { return f.Thread != s.request.Thread }) {
			return "", cmdenv.Usage("%s is found on several criteria; name one", args[0])
		}
		return "Waive " + args[0] + " here?", nil
	})
}

// distinct joins two lists of findings, some of which both lint and check make.
func distinct(linted, checked []lint.Finding) []lint.Finding {
	isLinted := func(f lint.Finding) bool { return slices.Contains(linted, f) }
	return slices.Concat(linted, slices.DeleteFunc(slices.Clone(checked), isLinted))
}

func revokeCommand(env *cmdenv.Env) *cobra.Command {
	return decisionCommand(env, model.DecideRevoke, &cobra.Command{
		Use:   "revoke [CONTRACT]",
		Short: "Withdraw the approval, which closes the gate",
		Args:  cobra.MaximumNArgs(1),
	}, header("Revoke the approval of %s?"))
}
