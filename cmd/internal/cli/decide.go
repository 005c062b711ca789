package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/evidence"
	"parley/cmd/internal/output"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/decision"
)

// decisionPrompt is one decision, from the moment that its contract is read.
type decisionPrompt struct {
	env      *cmdenv.Env
	service  decision.Service
	contract *model.Contract
	request  model.Request
}

// compose completes the request from the args that follow the contract's name,
// and returns the question to confirm. Unless the whole of the terms or of the
// work is decided on, it also shows what is.
type compose func(ctx context.Context, s *decisionPrompt, args []string) (question string, err error)

// forPerson makes a command refuse, ahead of all else, unless a person is there.
func forPerson(env *cmdenv.Env, cmd *cobra.Command) *cobra.Command {
	checkArgs := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if err := env.RequirePerson(); err != nil {
			return err
		}
		if env.ReadOnly {
			return cmdenv.No("--read-only writes nothing, so nothing can be decided")
		}
		return checkArgs(cmd, args)
	}
	return cmd
}

// decisionCommand runs the steps that every decision on a contract shares.
func decisionCommand(env *cmdenv.Env, kind model.DecisionKind, cmd *cobra.Command, complete compose) *cobra.Command {
	note := cmd.Flags().StringP("note", "m", "", "the note or reason, as `text`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ws, snap, err := env.Scan(cmd.Context())
		if err != nil {
			return err
		}
		c, err := cmdenv.Derive(ws, snap, cmdenv.Arg(args, 0))
		if err != nil {
			return err
		}
		if err := c.Allowed(kind); err != nil {
			return fmt.Errorf("%s: %w", c.ID, err)
		}
		s := &decisionPrompt{env, decision.Service{Workspace: ws, Snapshot: snap}, c, model.Request{Kind: kind}}
		question, err := complete(cmd.Context(), s, args[min(1, len(args)):])
		if err != nil {
			return err
		}
		return s.ask(cmd.Context(), question, strings.TrimSpace(s.request.Note+"\n"+*note))
	}
	return forPerson(env, cmd)
}

// ask shows the person what they decide, and records their answer.
func (s *decisionPrompt) ask(ctx context.Context, question, note string) error {
	prepared, err := s.service.Prepare(ctx, s.contract, s.request)
	if err != nil {
		return err
	}
	out := s.env.Out
	switch {
	case prepared.Terms != nil:
		output.Terms(out, prepared)
	case prepared.Work != nil:
		output.Work(out, s.contract, 0)
		fmt.Fprintln(out)
		evidence.PrintCheck(out, prepared.Work)
	}
	fmt.Fprintln(out)
	printCautions(out, prepared)
	if note, err = askNote(s.env, prepared.Against, note); err != nil {
		return err
	}
	if err := s.env.Confirm(question); err != nil {
		return err
	}
	now, err := prepared.Submit(ctx, note)
	if err != nil {
		explainRefusal(out, s.contract, now, note, err)
		return err
	}
	s.report(now)
	return nil
}

func printCautions(out io.Writer, prepared *decision.Prepared) {
	for _, caution := range prepared.Cautions {
		cmdenv.Hang(out, "! ", caution)
	}
}

// askNote says what a decision goes against, if anything, and asks for the note unless it was given.
func askNote(env *cmdenv.Env, against, given string) (string, error) {
	if against != "" {
		cmdenv.Hang(env.Out, "", "This takes a note: "+against+".")
	}
	if given != "" {
		cmdenv.Hang(env.Out, "Note: ", given)
	}
	if given != "" || against == "" {
		return given, nil
	}
	note, err := env.Ask("Note:")
	if err == nil && note == "" {
		return "", cmdenv.No("no note was given; nothing was done")
	}
	return note, err
}

// report says where the contract stands after a decision.
func (s *decisionPrompt) report(now *model.Contract) {
	turn := ""
	if now.Turn != model.Nobody {
		turn = ", and it is " + output.Turn(now.Turn)
	}
	cmdenv.Hang(s.env.Out, "", fmt.Sprintf("Recorded. %s is %s%s.", now.ID, now.State, turn))
	if awaited := now.Awaited(); awaited != model.Nobody && !slices.Contains(s.service.Snapshot.Listening, awaited) {
		cmdenv.Hang(s.env.Out, "", fmt.Sprintf("The %s was not waiting. To tell it, paste this:", awaited))
		fmt.Fprintln(s.env.Out, "  "+agenttext.Nudge(now, awaited))
	}
}

// explainRefusal shows what changed under a refused decision, and gives back
// what the person typed.
func explainRefusal(out io.Writer, was, now *model.Contract, note string, err error) {
	refused, ok := errors.AsType[*model.RefusedError](err)
	if ok && refused.Cause == model.RefusedChanged && now != nil {
		fmt.Fprintln(out)
		if from, to := len(was.Rounds), len(now.Rounds); from < to {
			output.NewDiff(now, from, to).Print(out)
		} else {
			output.NewContract(now).Print(out)
		}
		fmt.Fprintln(out)
	}
	if note != "" {
		cmdenv.Hang(out, "Your note was: ", note)
	}
}

// header composes a decision that needs nothing but the contract's
// standing. The question has a %s for its id.
func header(question string) compose {
	return func(_ context.Context, s *decisionPrompt, _ []string) (string, error) {
		output.Header(s.env.Out, s.contract)
		return fmt.Sprintf(question, s.contract.ID), nil
	}
}

// pick finds a criterion, and makes it the request's.
func (s *decisionPrompt) pick(ref string) (model.Row, error) {
	row, err := cmdenv.FindRow(s.contract, ref)
	s.request.Thread = row.Thread
	return row, err
}

// cite names a criterion in a question.
func cite(row model.Row) string { return cmp.Or(row.Criterion.ID, "this criterion") }
