// Package demo plays a scripted generator and evaluator against the real TUI.
// They write real files and learn of decisions as any agent does; they decide
// nothing for the person.
package demo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/model/workspace"
	"parley/ui"
)

// Command is parley demo.
func Command(env *cmdenv.Env) *cobra.Command {
	var pace time.Duration
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Try Parley with two scripted agents",
		Long: `Starts a scripted generator and evaluator, which write real files into a
temporary folder while the real TUI watches. They wait for you, take up your
amendments and returns, and build once you approve. A hint names the next key.

With --dir the demo uses that folder and keeps it. The folder must be empty, or
hold an earlier demo, which then goes on where it stopped.`,
		Example: "  parley demo\n  parley demo --dir /tmp/try-parley",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return run(cmd.Context(), env, pace) },
	}
	cmd.Flags().DurationVar(&pace, "pace", 1500*time.Millisecond, "how long an agent takes over each step")
	return cmd
}

func run(ctx context.Context, env *cmdenv.Env, pace time.Duration) error {
	if env.ReadOnly {
		return cmdenv.Usage("the demo writes files, so it cannot be read-only")
	}
	dir, cleanUp, err := folder(env.Dir)
	if err != nil {
		return err
	}
	defer cleanUp()
	repo := project{dir: dir}
	if err := repo.prepare(); err != nil {
		return err
	}
	// The agents get a handle of their own, as another process would.
	theirs, err := workspace.Open(dir, workspace.Options{Create: true})
	if err != nil {
		return err
	}
	players := agents{ws: theirs, repo: repo, pace: pace}
	if err := players.begin(ctx); err != nil {
		return err
	}
	if !env.AtTerminal() {
		return narrate(ctx, env, &players)
	}
	ours, err := workspace.Open(dir, workspace.Options{Create: true})
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	played := make(chan error, 1)
	go func() {
		played <- players.play(ctx)
		stop()
	}()
	err = ui.Run(ctx, ours, ui.Options{Dir: "demo", Coach: coach})
	stop()
	if env.Dir != "" {
		fmt.Fprintf(env.Out, "The demo's files are in %s.\n", dir)
	}
	return errors.Join(<-played, err)
}

// folder returns where the demo plays. A temporary one holds the demo's state
// and cache too, so that nothing is left behind.
func folder(given string) (dir string, cleanUp func(), err error) {
	if given != "" {
		dir, err = filepath.Abs(given)
		return dir, func() {}, err
	}
	scratch, err := os.MkdirTemp("", "parley-demo-")
	if err != nil {
		return "", nil, fmt.Errorf("making the demo's folder: %w", err)
	}
	err = errors.Join(
		os.Setenv("XDG_STATE_HOME", filepath.Join(scratch, "state")),
		os.Setenv("XDG_CACHE_HOME", filepath.Join(scratch, "cache")),
	)
	return filepath.Join(scratch, "shelf"), func() { _ = os.RemoveAll(scratch) }, err
}

// narrate is the demo without a terminal: the agents go as far as they can
// without the person.
func narrate(ctx context.Context, env *cmdenv.Env, players *agents) error {
	fmt.Fprintln(env.Out, "This demo is scripted. With no terminal, the agents go as far as they can alone.")
	for {
		snap, err := players.ws.Refresh(ctx)
		if err != nil {
			return err
		}
		next := players.next(snap)
		if next == nil {
			for _, c := range snap.Contracts {
				fmt.Fprintf(env.Out, "%s is %s, in round %d, with %d criteria.\n",
					c.ID, c.State, c.RoundCount, c.Criteria)
			}
			fmt.Fprintln(env.Out, "Run it in a terminal to sign off.")
			return nil
		}
		if err := players.act(next); err != nil {
			return err
		}
	}
}
