package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/model"
	"parley/model/agenttext"
	"parley/model/workspace"
)

// sitting is one decision, from the moment that its contract is read.
type sitting struct {
	env      *cmdenv.Env
	ws       *workspace.Workspace
	snapshot *model.Snapshot
	contract *model.Contract
	request  model.Request
}

// present shows the person what they decide, completes the request, and
// returns the question to confirm. Its args follow the contract's name.
type present func(ctx context.Context, s *sitting, args []string) (question string, err error)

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
func decisionCommand(env *cmdenv.Env, kind model.DecisionKind, cmd *cobra.Command, show present) *cobra.Command {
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
		s := &sitting{env, ws, snap, c, model.Request{Kind: kind, Saw: c.Basis, Note: *note}}
		question, err := show(cmd.Context(), s, args[min(1, len(args)):])
		if err != nil {
			return err
		}
		fmt.Fprintln(env.Out)
		if err := s.askReason(); err != nil {
			return err
		}
		if err := env.Confirm(question); err != nil {
			return err
		}
		return s.decide()
	}
	return forPerson(env, cmd)
}

func (s *sitting) askReason() (err error) {
	if s.request.Note != "" {
		cmdenv.Hang(s.env.Out, "Note: ", s.request.Note)
		return nil
	}
	against := s.contract.NeedsReason(s.request)
	if against == "" {
		return nil
	}
	cmdenv.Hang(s.env.Out, "", "This takes a note: "+against+".")
	if s.request.Note, err = s.env.Ask("Note:"); err == nil && s.request.Note == "" {
		return cmdenv.No("no note was given; nothing was done")
	}
	return err
}

func (s *sitting) decide() error {
	now, err := s.ws.Decide(s.contract.Key, s.request)
	if err != nil {
		s.explain(now, err)
		return err
	}
	turn := ""
	if now.Turn != model.Nobody {
		turn = ", and it is " + output.Turn(now.Turn)
	}
	cmdenv.Hang(s.env.Out, "", fmt.Sprintf("Recorded. %s is %s%s.", now.ID, now.State, turn))
	if (now.Turn == model.Generator || now.Turn == model.Evaluator) && !slices.Contains(s.snapshot.Listening, now.Turn) {
		cmdenv.Hang(s.env.Out, "", fmt.Sprintf("The %s was not waiting. To tell it, paste this:", now.Turn))
		fmt.Fprintln(s.env.Out, "  "+agenttext.Nudge(now, now.Turn))
	}
	return nil
}

// explain shows what changed under a refused decision, and gives back what
// the person typed.
func (s *sitting) explain(now *model.Contract, err error) {
	out := s.env.Out
	if refused, ok := errors.AsType[*model.RefusedError](err); ok && refused.Cause == model.RefusedChanged && now != nil {
		fmt.Fprintln(out)
		if was, is := len(s.contract.Rounds), len(now.Rounds); was < is {
			output.NewDiff(now, was, is).Print(out)
		} else {
			output.NewContract(now).Print(out)
		}
		fmt.Fprintln(out)
	}
	if s.request.Note != "" {
		cmdenv.Hang(out, "Your note was: ", s.request.Note)
	}
}

// header is the present of a decision that needs nothing but the contract's
// standing. The question has a %s for its id.
func header(question string) present {
	return func(_ context.Context, s *sitting, _ []string) (string, error) {
		output.Header(s.env.Out, s.contract)
		return fmt.Sprintf(question, s.contract.ID), nil
	}
}

// pick finds a criterion by its id, or by its position as 3 or #3, and makes
// it the request's. One that the latest round removed is found by id alone.
func (s *sitting) pick(ref string) (model.Row, error) {
	var current, named []model.Row
	var removed model.Row
	for _, row := range s.contract.Latest().Rows {
		matches := row.Criterion != nil && ref != "" && strings.EqualFold(row.Criterion.ID, ref)
		switch {
		case row.Criterion == nil:
		case row.Change == model.ChangeRemoved && matches:
			removed = row
		case row.Change != model.ChangeRemoved:
			if current = append(current, row); matches {
				named = append(named, row)
			}
		}
	}
	n, err := strconv.Atoi(strings.TrimPrefix(ref, "#"))
	switch {
	case len(named) > 1:
		return model.Row{}, cmdenv.Usage("%d criteria are labelled %s; name one by its position, as '#3'", len(named), ref)
	case len(named) == 0 && err == nil && n >= 1 && n <= len(current):
		named = current[n-1 : n]
	case len(named) == 0 && removed.Criterion == nil:
		return model.Row{}, cmdenv.Usage("%s has no criterion %s; `parley show %[1]s` lists them", s.contract.ID, ref)
	}
	row := append(named, removed)[0]
	s.request.Thread = row.Thread
	return row, nil
}

// cite names a criterion in a question.
func cite(row model.Row) string { return cmp.Or(row.Criterion.ID, "this criterion") }
