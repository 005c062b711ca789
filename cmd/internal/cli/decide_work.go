package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/contract"
	"parley/model"
)

func markCommand(env *cmdenv.Env) *cobra.Command {
	return decisionCommand(env, model.DecideMark, &cobra.Command{
		Use:   "mark CONTRACT CRITERION pass|fail",
		Short: "Mark a criterion PASS or FAIL, over the evaluator",
		Long: `Give your own mark to one criterion in the open attempt. Going against the
evaluator takes a note. The turn stays with you until you return or accept.`,
		Example: "  parley mark sprint-3 C2 fail -m 'Delete does nothing on a touch screen'",
		Args:    cobra.ExactArgs(3),
	}, func(_ context.Context, s *decisionPrompt, args []string) (string, error) {
		s.request.Mark = contract.Mark(strings.ToLower(args[1]))
		if s.request.Mark != contract.MarkPass && s.request.Mark != contract.MarkFail {
			return "", cmdenv.Usage("a mark is pass or fail, not %q", args[1])
		}
		row, err := s.pick(args[0])
		if err != nil {
			return "", err
		}
		output.Work(env.Out, s.contract, row.Thread)
		return "Mark " + cite(row) + " " + strings.ToUpper(args[1]) + "?", nil
	})
}

func acceptCommand(env *cmdenv.Env) *cobra.Command {
	return decisionCommand(env, model.DecideAccept, &cobra.Command{
		Use:   "accept [CONTRACT]",
		Short: "Accept the work, which finishes the contract",
		Long: `Show every criterion's claim, grade and mark, with what a check of the handoff
finds, and accept the work. Going against a FAIL, a stale result or an error
takes a note. If the code changes before you confirm, nothing is accepted.`,
		Args: cobra.MaximumNArgs(1),
	}, func(_ context.Context, s *decisionPrompt, _ []string) (string, error) {
		c := s.contract
		return fmt.Sprintf("Accept the work on %s, with %d of %d criteria passed?", c.ID, c.Pass, c.Criteria), nil
	})
}

func returnCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "return [CONTRACT]",
		Short: "Send the work, or the terms, back to the generator",
		Long: `Send back the work if an attempt is open, and else the terms. Returned work goes
with its failed criteria and findings, and stays approved. Returning the terms
withdraws the approval.`,
		Example: "  parley return sprint-3 -m 'Cover undo as well'",
		Args:    cobra.MaximumNArgs(1),
	}
	terms := cmd.Flags().Bool("terms", false, "return the terms even though work has begun")
	complete := func(_ context.Context, s *decisionPrompt, _ []string) (string, error) {
		if *terms {
			s.request.Subject = model.SubjectTerms
		}
		if s.contract.Subject(s.request) == model.SubjectTerms {
			return "Return the terms of " + s.contract.ID + " to the generator?", nil
		}
		return "Return the work on " + s.contract.ID + " to the generator?", nil
	}
	return decisionCommand(env, model.DecideReturn, cmd, complete)
}

func escalateCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "escalate [CONTRACT]",
		Short: "Stop the agents, and hand the question to someone",
		Long: `Close the gate and stop the agents until you approve, return, accept, drop or
resume. It takes a note.`,
		Example: "  parley escalate sprint-3 --owner security -m 'This touches the login'",
		Args:    cobra.MaximumNArgs(1),
	}
	owner := cmd.Flags().String("owner", "", "the `name` of whoever takes it over")
	complete := func(_ context.Context, s *decisionPrompt, _ []string) (string, error) {
		output.Header(env.Out, s.contract)
		s.request.Owner = *owner
		if *owner != "" {
			return "Escalate " + s.contract.ID + " to " + *owner + "?", nil
		}
		return "Escalate " + s.contract.ID + "?", nil
	}
	return decisionCommand(env, model.DecideEscalate, cmd, complete)
}

func resumeCommand(env *cmdenv.Env) *cobra.Command {
	return decisionCommand(env, model.DecideResume, &cobra.Command{
		Use:   "resume [CONTRACT]",
		Short: "Let the agents go on",
		Long: `End an escalation, hand amended terms to the evaluator, or reopen a contract
that was accepted or dropped.`,
		Args: cobra.MaximumNArgs(1),
	}, header("Let the agents go on with %s?"))
}

func dropCommand(env *cmdenv.Env) *cobra.Command {
	return decisionCommand(env, model.DecideDrop, &cobra.Command{
		Use:   "drop [CONTRACT]",
		Short: "Abandon a contract",
		Long:  "Close the gate and tell the agents to stop. The files stay; resume reopens it.",
		Args:  cobra.MaximumNArgs(1),
	}, header("Drop %s?"))
}

func undoCommand(env *cmdenv.Env) *cobra.Command {
	return decisionCommand(env, model.DecideUndo, &cobra.Command{
		Use:   "undo [CONTRACT]",
		Short: "Take back the last decision",
		Long:  "Take back the last decision that still counts. The journal keeps both.",
		Args:  cobra.MaximumNArgs(1),
	}, func(_ context.Context, s *decisionPrompt, _ []string) (string, error) {
		output.Header(env.Out, s.contract)
		last := s.contract.Undoable()
		fmt.Fprintln(env.Out)
		cmdenv.Hang(env.Out, "Last decision: ", last.Actor+" "+last.Describe())
		return "Undo it?", nil
	})
}
