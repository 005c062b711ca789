package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/contract/english"
	"parley/model"
)

// withBreakdown lets approve take every task of one file.
func withBreakdown(env *cmdenv.Env, cmd *cobra.Command) *cobra.Command {
	whole := cmd.Flags().Bool("breakdown", false, "approve every task in the same file")
	one := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		name := cmdenv.Arg(args, 0)
		if info, err := os.Stat(name); !*whole && (err != nil || info.IsDir()) {
			return one(cmd, args)
		}
		note, err := cmd.Flags().GetString("note")
		if err != nil {
			return err
		}
		return approveBreakdown(cmd.Context(), env, name, note)
	}
	return cmd
}

// approveBreakdown asks once, and signs each task on its own basis, so that one
// which changes meanwhile is refused alone.
func approveBreakdown(ctx context.Context, env *cmdenv.Env, name, note string) error {
	tasks, err := openTasks(ctx, env, name)
	if err != nil {
		return err
	}
	contracts, asker := make([]*model.Contract, len(tasks)), tasks[0]
	for i, s := range tasks {
		contracts[i] = s.contract
		if asker.contract.NeedsReason(asker.request) == "" {
			asker = s
		}
	}
	output.Breakdown(env.Out, contracts, asker.ws.Config().Lint)
	asker.request.Note = note
	if err := asker.askReason(); err != nil {
		return err
	}
	if err := env.Confirm(fmt.Sprintf("Approve %s of %s?", english.Count(len(tasks), "task"), asker.contract.Proposal)); err != nil {
		return err
	}
	var refusals []error
	for _, s := range tasks {
		s.request.Note = asker.request.Note
		if now, err := s.ws.Decide(s.contract.Key, s.request); err != nil {
			s.explain(now, err)
			refusals = append(refusals, fmt.Errorf("%s: %w", s.contract.ID, err))
		} else {
			cmdenv.Hang(env.Out, "", fmt.Sprintf("Recorded. %s is %s.", now.ID, now.State))
		}
	}
	return errors.Join(refusals...)
}

// openTasks returns, in dependency order, the tasks that can be approved in the
// named file, or in the named task's.
func openTasks(ctx context.Context, env *cmdenv.Env, name string) ([]*sitting, error) {
	ws, snap, err := env.Scan(ctx)
	if err != nil {
		return nil, err
	}
	file, err := breakdownFile(ws.Root(), snap, name)
	if err != nil {
		return nil, err
	}
	var tasks []*sitting
	for _, b := range model.Breakdowns(snap.Contracts) {
		if b.Path != file {
			continue
		}
		for _, task := range b.Tasks {
			c, err := ws.Contract(task.Key)
			if err != nil {
				return nil, err
			}
			if c.Allowed(model.DecideApprove) == nil {
				tasks = append(tasks, &sitting{env, ws, snap, c, model.Request{Kind: model.DecideApprove, Saw: c.Basis}})
			}
		}
	}
	if len(tasks) == 0 {
		return nil, cmdenv.No("no task of %s is left to approve", file)
	}
	return tasks, nil
}

func breakdownFile(root string, snap *model.Snapshot, name string) (string, error) {
	var found *model.Summary
	named, _ := os.Stat(name) // Most names are no file's.
	at := slices.IndexFunc(snap.Contracts, func(s model.Summary) bool {
		own, err := os.Stat(filepath.Join(root, filepath.FromSlash(s.Proposal)))
		return err == nil && !own.IsDir() && os.SameFile(named, own)
	})
	switch current := snap.Current(); {
	case at >= 0:
		found = &snap.Contracts[at]
	case cmdenv.Named(name) == "" && len(current) > 0:
		found = current[0]
	default:
		var err error
		if found, err = cmdenv.Resolve(snap, name); err != nil {
			return "", err
		}
	}
	if found.Task == nil {
		return "", cmdenv.Usage("%s is no breakdown of tasks; approve it as `parley approve %s`", cmp.Or(name, found.ID), found.ID)
	}
	return found.Proposal, nil
}
