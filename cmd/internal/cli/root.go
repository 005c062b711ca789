// Package cli is the command line: the tree of commands, their flags and their
// exit statuses. The rules are package model's, the wording package output's.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/model/sanitize"
)

// Main runs the command in os.Args and returns its exit status. An empty
// version is taken from the build.
func Main(version string) int {
	env := &cmdenv.Env{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Version: buildVersion(version)}
	return int(run(env, os.Args[1:]))
}

func run(env *cmdenv.Env, args []string) (status cmdenv.Status) {
	defer func() {
		// Left alone, a panic exits 2, which here means wrong usage.
		if cause := recover(); cause != nil {
			fmt.Fprintf(env.Err, "parley: internal error: %s\n%s", sanitize.Text(fmt.Sprint(cause)), debug.Stack())
			status = cmdenv.StatusFault
		}
	}()
	root := Root(env)
	root.SetArgs(args)
	started := false
	onStart(root, func() { started = true })
	cmd, err := root.ExecuteContextC(context.Background())
	if err == nil {
		return cmdenv.StatusYes
	}
	if _, hasStatus := errors.AsType[*cmdenv.ExitError](err); !started && !hasStatus {
		err = cmdenv.Usage("%v\nSee `%s --help`.", err, cmd.CommandPath())
	}
	if message := err.Error(); message != "" {
		fmt.Fprintln(env.Err, "parley:", sanitize.Text(message))
	}
	return cmdenv.StatusOf(err)
}

// onStart calls note when any command's own work begins. Cobra's errors have
// no type, and those that come earlier are all about usage.
func onStart(cmd *cobra.Command, note func()) {
	if work := cmd.RunE; work != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			note()
			return work(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		onStart(sub, note)
	}
}

// Root builds the tree of commands.
func Root(env *cmdenv.Env) *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "parley [DIR...]",
		Short: "Sign off on the contracts that coding agents negotiate",
		Long: `Parley shows what a generator proposes and an evaluator answers, criterion by
criterion, and gives a person the last word. With no command it opens the
workbench on DIR; without a terminal it prints the status instead. Several
folders, or a parent of several workspaces, share one Board.

Exit status: 0 yes or done, 1 no or refused, 2 wrong usage, 3 still pending,
4 could not read or write.`,
		Example:       "  parley demo\n  parley contracts/\n  parley shop blog",
		Version:       env.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(env.In)
	root.SetOut(env.Out)
	root.SetErr(env.Err)
	root.SetVersionTemplate("parley {{.Version}}\n")
	flags := root.PersistentFlags()
	flags.StringVar(&env.Dir, "dir", "", "the workspace: this `folder`, else $PARLEY_DIR")
	flags.BoolVar(&env.ReadOnly, "read-only", false, "write nothing")
	flags.StringVar(&env.Signers, "signers", "", "count only decisions signed by a key in `file`")

	opensWorkbench(root, env)
	addCommands(root, env)
	return root
}

func buildVersion(stamped string) string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
