// Package setup is `parley init`: it creates the workspace, and puts Parley's
// entries into a project's agent settings and git hooks, or takes them out.
// It keeps every byte that is not Parley's, and writes nothing outside the
// project and its git directory.
package setup

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/shell"
	"parley/model"
	"parley/model/sanitize"
	"parley/model/workspace"
)

type options struct {
	agents                  []string
	gitHook, dryRun, remove bool
}

// InitCommand is `parley init`.
func InitCommand(env *cmdenv.Env) *cobra.Command {
	var opts options
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Create the workspace, and set up agents and git",
		Long: `Creates .parley/ in the workspace. With --agent it also adds instructions,
hooks and an MCP server to that agent's settings in the project, and prints
the lines that start a generator and an evaluator.

Settings that are already there keep their order, comments and spacing. A
second run changes nothing. --remove takes Parley's entries out again: those
named, else all. It leaves .parley/, which holds the record of decisions.`,
		Example: `  parley init --agent claude
  parley init contracts --agent codex --agent gemini --git-hook --dry-run
  parley init --remove`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				// A folder that is named here is meant, even in a worktree that would take the main one's.
				dir, err := filepath.Abs(args[0])
				if err != nil {
					return err
				}
				env.Dir = dir
			}
			return run(cmd.Context(), env, opts)
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&opts.agents, "agent", nil, "an agent's `name`: "+strings.Join(agent.Names(), ", "))
	flags.BoolVar(&opts.gitHook, "git-hook", false, "check the gate before each commit")
	flags.BoolVar(&opts.dryRun, "dry-run", false, "show the changes and write nothing")
	flags.BoolVar(&opts.remove, "remove", false, "take Parley's entries out again")
	names := cobra.FixedCompletions(agent.Names(), cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("agent", names)
	return cmd
}

func run(ctx context.Context, env *cmdenv.Env, opts options) error {
	if env.ReadOnly && !opts.dryRun {
		return cmdenv.Usage("init writes files, and --read-only forbids that: use --dry-run to see the changes")
	}
	everything := opts.remove && len(opts.agents) == 0 && !opts.gitHook
	if everything {
		opts.agents = agent.Names()
	}
	var programs []agent.Program
	for _, name := range opts.agents {
		program, err := agent.Find(name)
		if err != nil {
			return cmdenv.Usage("--agent: %v", err)
		}
		programs = append(programs, program)
	}
	ws, err := env.Open()
	if err != nil {
		return err
	}
	p, err := newPlan(ws, opts.remove)
	if err != nil {
		return err
	}
	if err := p.addAll(ctx, programs, opts.gitHook, everything); err != nil {
		return fmt.Errorf("%w; nothing was changed", err)
	}
	if err := applyPlan(env, ws, p, opts.dryRun); err != nil {
		return err
	}
	if !opts.remove && !opts.dryRun {
		printNext(env, p, programs)
	}
	return nil
}

// addAll plans each part. With removeAll, a project that has no git hook to look in is no fault.
func (p *plan) addAll(ctx context.Context, programs []agent.Program, gitHook, removeAll bool) error {
	for _, program := range programs {
		if err := p.program(program); err != nil {
			return err
		}
	}
	switch {
	case removeAll:
		_ = p.gitHook(ctx)
	case gitHook:
		if err := p.gitHook(ctx); err != nil {
			return err
		}
	}
	if p.remove && !removeAll {
		return nil
	}
	return p.attributes()
}

func applyPlan(env *cmdenv.Env, ws *workspace.Workspace, p *plan, dryRun bool) error {
	create := !p.remove && !ws.Initialized()
	changes := p.changes()
	if !dryRun {
		if !p.remove {
			if err := ws.Init(); err != nil {
				return err
			}
		}
		if err := p.apply(ws); err != nil {
			return err
		}
	}
	if create {
		fmt.Fprintf(env.Out, "%s %s/\n", done("create", dryRun), p.label(filepath.Join(p.root, ".parley")))
	}
	for _, f := range changes {
		fmt.Fprintln(env.Out, done(f.verb(), dryRun), p.label(f.path))
		if dryRun {
			fmt.Fprintln(env.Out, sanitize.Text(f.diff(p.label(f.path))))
		}
	}
	if !create && len(changes) == 0 {
		fmt.Fprintln(env.Out, "nothing to change")
	}
	for _, note := range p.notes {
		cmdenv.Hang(env.Out, "note: ", note)
	}
	return nil
}

func done(verb string, dryRun bool) string {
	if dryRun {
		return "would " + verb
	}
	return verb + "d"
}

func printNext(env *cmdenv.Env, p *plan, programs []agent.Program) {
	if len(programs) == 0 {
		fmt.Fprintln(env.Out, "\nRun `parley` to watch the workspace, and `parley init --agent NAME` to set up")
		fmt.Fprintln(env.Out, "an agent.")
		return
	}
	fmt.Fprintf(env.Out, "\nStart each in a pane of its own, in %s:\n", sanitize.Line(p.project))
	dir, tui := "", "parley"
	if p.dir != "" {
		dir = "PARLEY_DIR=" + shell.Quote(p.root) + " "
		tui = "parley " + shell.Quote(p.dir)
	}
	for _, program := range programs {
		for _, role := range []model.Party{model.Generator, model.Evaluator} {
			fmt.Fprintf(env.Out, "  %sPARLEY_ROLE=%s %s\n", sanitize.Line(dir), role, program.Launch)
		}
	}
	fmt.Fprintf(env.Out, "  %s\n\n", sanitize.Line(tui))
	for _, program := range programs {
		cmdenv.Hang(env.Out, "", program.Trust)
	}
	if _, err := exec.LookPath("parley"); err != nil {
		const warning = "parley is not on the PATH. Until it is, the hooks only warn, and agents edit unchecked."
		cmdenv.Hang(env.Err, "warning: ", warning)
	}
}
