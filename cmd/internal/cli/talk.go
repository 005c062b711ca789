package cli

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/exchange"
	"parley/cmd/internal/output"
	"parley/model"
)

func commentCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "comment [CONTRACT [CRITERION]]",
		Short: "Leave the agents a note, ask one a question, or answer one",
		Long: `Leave a note, which the agents get on their next turn. With --ask it is a
question, which wakes the agent that it is for. A note where an agent has asked
something is the answer, and wakes it too. None of these changes any state.`,
		Example: `  parley comment sprint-3 C2 -m 'Mind the keyboard too'
  parley comment sprint-3 C2 --ask --to evaluator -m 'How will you test this?'`,
		Args: cobra.MaximumNArgs(2),
	}
	ask := cmd.Flags().Bool("ask", false, "ask for an answer")
	to := cmd.Flags().String("to", "", "the `role` to ask: generator, the default, or evaluator")
	completeFlag(cmd, "to", "generator", "evaluator")
	complete := func(_ context.Context, s *decisionPrompt, args []string) (question string, err error) {
		verb := "Comment on "
		if *to != "" && !*ask {
			return "", cmdenv.Usage("--to goes with --ask; a plain comment is for both agents")
		}
		if *ask {
			if s.request.Asks, err = cmdenv.ParseRole(cmp.Or(*to, string(model.Generator))); err != nil {
				return "", err
			}
			verb = "Ask the " + string(s.request.Asks) + " about "
		}
		if len(args) == 0 {
			output.Header(env.Out, s.contract)
			return verb + s.contract.ID + "?", nil
		}
		row, err := s.pick(args[0])
		if err != nil {
			return "", err
		}
		output.Work(env.Out, s.contract, row.Thread)
		return verb + cite(row) + "?", nil
	}
	return decisionCommand(env, model.DecideComment, cmd, complete)
}

func carryCommand(env *cmdenv.Env) *cobra.Command {
	return decisionCommand(env, model.DecideCarry, &cobra.Command{
		Use:   "carry CONTRACT [CRITERION|NOTE]",
		Short: "Take a note or an open criterion forward to the next contract",
		Long: `Carry a criterion, one of the notes that show numbers as N1, N2 and so on, or
your own text. The generator is told when it next proposes, and the approval
of that contract lists it.`,
		Example: "  parley carry sprint-3 N1\n  parley carry sprint-3 C4 -m 'needs the new index'",
		Args:    cobra.RangeArgs(1, 2),
	}, func(ctx context.Context, s *decisionPrompt, args []string) (string, error) {
		if len(args) == 0 {
			return header("Carry this forward from %s?")(ctx, s, args)
		}
		row, err := s.pick(args[0])
		if err == nil {
			output.Work(env.Out, s.contract, row.Thread)
			return "Carry " + cite(row) + " forward?", nil
		}
		digits, isNote := strings.CutPrefix(strings.ToUpper(args[0]), "N")
		number, _ := strconv.Atoi(digits) // What is no number is no note.
		if !isNote {
			return "", err
		}
		if number < 1 || number > len(s.contract.Notes) {
			return "", cmdenv.Usage("%s has no note %s; `parley show %[1]s` lists them", s.contract.ID, args[0])
		}
		s.request.Note = s.contract.Notes[number-1].Text
		output.Header(env.Out, s.contract)
		return fmt.Sprintf("Carry N%d forward?", number), nil
	})
}

func sayCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "say CONTRACT [CRITERION] -m TEXT",
		Short: "Answer the person's question, or ask one",
		Long: fmt.Sprintf(`Say something to the person, under a criterion or of the whole. It answers what
they asked you there. It is no part of the terms, costs no round, and decides
nothing. The text is at most %d characters.`, model.LongestSaid),
		Example: `  parley say sprint-3 C2 -m 'A click selects it.'
  parley say sprint-3 --ask -m 'Should undo survive a reload?'`,
		Args: cobra.RangeArgs(1, 2),
	}
	asJSON := jsonFlag(cmd)
	var saying exchange.Saying
	cmd.Flags().StringVarP(&saying.Text, "message", "m", "", "what to say, as `text`")
	cmd.Flags().StringVar(&saying.As, "as", "", "your `role`; by default $PARLEY_ROLE, else generator")
	cmd.Flags().BoolVar(&saying.Asks, "ask", false, "ask for an answer")
	completeFlag(cmd, "as", "generator", "evaluator")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if strings.TrimSpace(saying.Text) == "" {
			return cmdenv.Usage("give the text with -m")
		}
		saying.Contract = args[0]
		saying.Criterion = cmdenv.Arg(args, 1)
		said, err := exchange.Exchange{Env: env}.Say(cmd.Context(), saying)
		return emit(env, *asJSON, said, err)
	}
	return cmd
}
