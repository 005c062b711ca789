package cli

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/exchange"
	"parley/cmd/internal/output"
	"parley/contract"
	"parley/model"
)

func proposeCommand(env *cmdenv.Env) *cobra.Command {
	return submitCommand(env, contract.RoleProposal, &cobra.Command{
		Use:   "propose CONTRACT FILE|-",
		Short: "Send a proposal, or the next round of one",
		Long: `Read a proposal and write it as CONTRACT-contract.md, or over the contract's
proposal if that file holds nothing else. It must have criteria. Sending the
same terms after a request for changes stands by them, and uses up a round.`,
		Example: "  parley propose sprint-3 /tmp/draft.md",
	})
}

func reviewCommand(env *cmdenv.Env) *cobra.Command {
	return submitCommand(env, contract.RoleReview, &cobra.Command{
		Use:   "review CONTRACT FILE|-",
		Short: "Send the evaluator's review of the terms",
		Long: `Read a review and write it as CONTRACT-review-N.md, stamped with the terms that
it answers. It must have a clear verdict: accept or revise. A review of terms
that have since changed is refused.`,
		Example: `  printf 'Verdict: revise\n\n- **C2** OBJECT: selected how?\n' |
    parley review sprint-3 -`,
	})
}

func gradeCommand(env *cmdenv.Env) *cobra.Command {
	return submitCommand(env, contract.RoleGrade, &cobra.Command{
		Use:   "grade CONTRACT FILE|-",
		Short: "Send the evaluator's grade of the work",
		Long: `Read a grade and write it as CONTRACT-grade-N.md, stamped with the terms that
it answers. It must mark a criterion or have a clear verdict. A grade under
terms that have since changed is refused.`,
		Example: `  printf 'Verdict: FAIL\n\n- **C1** PASS\n- **C2** FAIL: nothing is removed\n' |
    parley grade sprint-3 -`,
	})
}

func handoffCommand(env *cmdenv.Env) *cobra.Command {
	return submitCommand(env, contract.RoleHandoff, &cobra.Command{
		Use:   "handoff CONTRACT FILE|-",
		Short: "Hand the built work to the evaluator",
		Long: `Read a handoff and write it as CONTRACT-handoff-N.yaml, stamped with the terms
that the work was built under. What it says of the work is a claim, not a grade.`,
		Example: `  parley new sprint-3 --kind handoff > /tmp/handoff.yaml
  parley handoff sprint-3 /tmp/handoff.yaml`,
	})
}

func submitCommand(env *cmdenv.Env, role contract.Role, cmd *cobra.Command) *cobra.Command {
	cmd.Long += "\n\nThe text may be Markdown, JSON or YAML, and the file's extension follows it."
	cmd.Args = cobra.ExactArgs(2)
	asJSON := jsonFlag(cmd)
	terms := cmd.Flags().String("terms", "", "refuse unless the terms still have this `digest`")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		sub := exchange.Submission{Role: role, Contract: args[0], Terms: contract.Digest(*terms)}
		if args[1] != "-" && args[1] != "/dev/stdin" {
			sub.File = args[1]
		} else if sub.Text, err = exchange.ReadSubmission("stdin", env.In); err != nil {
			return err
		}
		receipt, err := exchange.Exchange{Env: env}.Submit(cmd.Context(), sub)
		return emit(env, *asJSON, receipt, err)
	}
	return cmd
}

var waitStatus = map[output.Result]cmdenv.Status{
	output.Yes:     cmdenv.StatusYes,
	output.No:      cmdenv.StatusNo,
	output.Pending: cmdenv.StatusPending,
}

func waitCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "wait [CONTRACT] --as ROLE|--until STATE",
		Short: "Block until it is an agent's turn, or a state is reached",
		Long: `Wait, then print what the agent needs: the terms, objections, failed criteria,
the person's notes and amendments, and the next step. The contract need not
exist yet. With none named, it is $PARLEY_CONTRACT, else any. Each thing is told
once: all of the terms the first time, and then only what is new.

--as exits 0 on that role's turn or when the person asks or answers it, and 1
once the contract is accepted, dropped or escalated; it defaults to
$PARLEY_ROLE. --until exits 0 at or past the state, where "approved" means that
the gate is open, 1 on a return, a drop or an escalation, and 3 on a question.
At the time limit both exit 3, and can simply be run again.`,
		Example: "  parley wait sprint-3 --as evaluator\n  parley wait sprint-3 --until approved --timeout 0",
		Args:    cobra.MaximumNArgs(1),
	}
	asJSON := jsonFlag(cmd)
	var wait exchange.Wait
	cmd.Flags().StringVar(&wait.As, "as", "", "wait for this `role`: generator or evaluator")
	cmd.Flags().StringVar(&wait.Until, "until", "", "wait for this `state`")
	cmd.Flags().BoolVar(&wait.Full, "full", false, "print everything, not only what is new")
	timeout := cmd.Flags().String("timeout", "100s", "the longest `time` to wait, or 0")
	completeFlag(cmd, "as", "generator", "evaluator")
	completeFlag(cmd, "until", exchange.States()...)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		wait.Contract = cmdenv.Arg(args, 0)
		if wait.Timeout, err = parseTime(*timeout, time.Second); err != nil {
			return err
		}
		status := cmdenv.StatusPending
		err = exchange.Exchange{Env: env}.Wait(cmd.Context(), wait, func(answer output.Answer) error {
			status = waitStatus[answer.Result]
			return emit(env, *asJSON, answer, nil)
		})
		if errors.Is(err, exchange.ErrNoGoal) {
			return cmdenv.Usage("say what to wait for: --as generator, --as evaluator or --until STATE")
		}
		return cmp.Or(err, cmdenv.Exit(status))
	}
	return cmd
}

// parseTime reads a length of time. A bare number counts in the given unit.
func parseTime(word string, unit time.Duration) (time.Duration, error) {
	if n, err := strconv.ParseUint(word, 10, 24); err == nil {
		return time.Duration(n) * unit, nil
	}
	length, err := time.ParseDuration(word)
	if err != nil || length < 0 {
		return 0, cmdenv.Usage("%q is not a length of time: write it as 90s, 15m or 2h", word)
	}
	return length, nil
}

func gateCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gate [CONTRACT]",
		Short: "Exit 0 only while the person's approval holds",
		Long: `Exit 0 while the person's approval covers the terms as they are on disk, and
else say what is missing. With no contract named it is $PARLEY_CONTRACT, else
the latest proposed that is not dropped, or a breakdown's approved tasks.

--for agreed and --for passed take the evaluator's word, for unattended runs.
They are no approval, and stay closed after a person's return of the terms,
revoke, drop or escalation. --for commit stays closed while any criterion is
failed, ungraded or stale, unless the person accepted with a reason.

--staged is for a pre-commit hook. It also lets a commit pass that holds only
the negotiation's files, or that falls under the person's exemption.`,
		Example: "  parley gate sprint-3 && make build\n  parley gate --for commit --signers /etc/parley/signers",
		Args:    cobra.MaximumNArgs(1),
	}
	asJSON := jsonFlag(cmd)
	purpose := cmd.Flags().String("for", "", "ask for another `goal`: agreed, passed or commit")
	staged := cmd.Flags().Bool("staged", false, "judge the commit that git is about to make")
	completeFlag(cmd, "for", exchange.Purposes()...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *purpose == "" {
			*purpose = string(model.ForBuild)
		}
		if !slices.Contains(exchange.Purposes(), *purpose) {
			return cmdenv.Usage("--for takes one of %s, not %q", strings.Join(exchange.Purposes(), ", "), *purpose)
		}
		name := cmdenv.Arg(args, 0)
		gate, err := exchange.Exchange{Env: env}.Gate(cmd.Context(), name, model.Purpose(*purpose), *staged)
		if err != nil {
			return err
		}
		// A pre-commit hook that lets an ordinary commit pass prints nothing.
		ordinaryCommit := *staged && gate.Open && !gate.Exempt
		if ordinaryCommit && !*asJSON {
			return nil
		}
		if err := emit(env, *asJSON, gate, nil); err != nil || gate.Open {
			return err
		}
		return cmdenv.Exit(cmdenv.StatusNo)
	}
	return cmd
}
