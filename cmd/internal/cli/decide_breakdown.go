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
	"parley/contract/lint"
	"parley/model"
	"parley/model/decision"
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
	tasks, settings, err := prepareTasks(ctx, env, name)
	if err != nil {
		return err
	}
	output.Breakdown(env.Out, tasks, settings)
	printCautions(env.Out, tasks[0])
	if note, err = askNote(env, decision.AgainstAny(tasks), note); err != nil {
		return err
	}
	question := fmt.Sprintf("Approve %s of %s?", english.Count(len(tasks), "task"), tasks[0].Contract.Proposal)
	if err := env.Confirm(question); err != nil {
		return err
	}
	var refusals []error
	for _, task := range tasks {
		if now, err := task.Submit(ctx, note); err != nil {
			explainRefusal(env.Out, task.Contract, now, note, err)
			refusals = append(refusals, fmt.Errorf("%s: %w", task.Contract.ID, err))
		} else {
			cmdenv.Hang(env.Out, "", fmt.Sprintf("Recorded. %s is %s.", now.ID, now.State))
		}
	}
	return errors.Join(refusals...)
}

// prepareTasks prepares, in dependency order, the approvals that are left in the
// named file, or in the named task's.
func prepareTasks(ctx context.Context, env *cmdenv.Env, name string) ([]*decision.Prepared, lint.Settings, error) {
	ws, snap, err := env.Scan(ctx)
	if err != nil {
		return nil, lint.Settings{}, err
	}
	settings := ws.Config().Lint
	file, err := breakdownFile(ws.Root(), snap, name)
	if err != nil {
		return nil, settings, err
	}
	var tasks []*model.Contract
	for _, b := range model.Breakdowns(snap.Contracts) {
		if b.Path != file {
			continue
		}
		for _, task := range b.Tasks {
			c, err := ws.Contract(task.Key)
			if err != nil {
				return nil, settings, err
			}
			tasks = append(tasks, c)
		}
	}
	prepared, err := decision.Service{Workspace: ws, Snapshot: snap}.PrepareApprovals(ctx, tasks)
	return prepared, settings, err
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
		const noTasks = "%s is no breakdown of tasks; approve it as `parley approve %s`"
		return "", cmdenv.Usage(noTasks, cmp.Or(name, found.ID), found.ID)
	}
	return found.Proposal, nil
}
