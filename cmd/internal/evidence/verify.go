package evidence

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/contract/english"
	"parley/contract/lint"
	"parley/model"
	"parley/model/check"
	"parley/model/sanitize"
	"parley/model/verify"
	"parley/model/workspace"
)

type verifyFlags struct {
	verify.Request
	baseline, asJSON bool
}

// VerifyCommand is parley verify.
func VerifyCommand(env *cmdenv.Env) *cobra.Command {
	var flags verifyFlags
	cmd := &cobra.Command{
		Use:   "verify [CONTRACT [CRITERION...]]",
		Short: "Run the checks, after seeing their commands",
		Long: `Show the commands of the criteria, the plan and the handoff, ask, and run them,
cheapest first. Each leaves a receipt. Prose is never run, and no result sets
a mark. Exits 1 if a command fails or, with --baseline, if one passes already.

--baseline and --with use a temporary worktree, which has no git-ignored files.
The config's verify.setup runs there first. A check that cannot run exits 1.`,
		Example: `  parley verify sprint-3
  parley verify sprint-3 C2
  parley verify sprint-3 --baseline
  parley verify sprint-3 --with validator`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case flags.Timeout < 0:
				return cmdenv.Usage("--timeout cannot be negative")
			case flags.baseline && len(flags.With) > 0:
				return cmdenv.Usage("--baseline and --with are two different runs: give one")
			case flags.baseline:
				flags.Mode = model.RunBaseline
			case len(flags.With) > 0:
				flags.Mode = model.RunCombined
			}
			if err := env.RequirePerson(); err != nil {
				return err
			}
			return runVerify(cmd.Context(), env, args, flags)
		},
	}
	cmd.Flags().BoolVar(&flags.baseline, "baseline", false, "run on the base commit, in a temporary worktree")
	cmd.Flags().StringArrayVar(&flags.With, "with", nil, "run merged with this `ref`; may be repeated")
	cmd.Flags().DurationVar(&flags.Timeout, "timeout", 0, "the limit for each command (default from the config)")
	jsonFlag(cmd, &flags.asJSON)
	return cmd
}

func runVerify(ctx context.Context, env *cmdenv.Env, args []string, flags verifyFlags) error {
	ws, c, err := env.Load(ctx, cmdenv.Arg(args, 0))
	if err != nil {
		return err
	}
	if flags.Only, err = commandsOf(c, args[min(len(args), 1):]); err != nil {
		return err
	}
	plan, err := verify.Prepare(ctx, ws, c, flags.Request)
	if _, refused := errors.AsType[*verify.RefusedError](err); refused {
		return cmdenv.No("%v", err)
	} else if err != nil {
		return err
	}
	printPlan(env.Out, plan)
	if err := env.Confirm("Run " + english.Count(len(plan.Steps), "command") + "?"); err != nil {
		return err
	}
	if err := plan.Agree(); err != nil {
		return err
	}
	// The commands have no terminal, so a signal reaches them only through us.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	live := env.Out
	if flags.asJSON {
		live = env.Err
	}
	results, err := plan.Run(ctx, progress{live, plan})
	if ctx.Err() != nil {
		return cmdenv.No("stopped after %d of %d", len(results), len(plan.Steps))
	} else if err != nil {
		return err
	}
	findings, err := findingsAfter(ctx, ws, c.Key, plan)
	if err != nil {
		return err
	}
	return conclude(env.Out, flags.asJSON, results, findings)
}

// commandsOf returns the commands of the criteria with these ids.
func commandsOf(c *model.Contract, ids []string) ([]string, error) {
	var commands []string
	results := c.Results()
	for _, id := range ids {
		i := slices.IndexFunc(results, func(r model.Result) bool {
			return r.Criterion != nil && strings.EqualFold(r.Criterion.ID, id)
		})
		if i < 0 {
			return nil, cmdenv.Usage("%s has no criterion %q", c.ID, id)
		}
		if results[i].Criterion.Command == "" {
			return nil, cmdenv.No("%s has no command to run: a check that is written as prose is never run", id)
		}
		commands = append(commands, strings.TrimSpace(results[i].Criterion.Command))
	}
	return commands, nil
}

func printPlan(w io.Writer, plan *verify.Plan) {
	cmdenv.Hang(w, "", plan.Warning())
	for _, step := range plan.Steps {
		// Wrapping at words would hide the spaces that it breaks on.
		wrapped := ansi.Hardwrap(sanitize.Line(step.Text), cmdenv.Width(w)-4, true)
		fmt.Fprintf(w, "\n  $ %s\n", strings.ReplaceAll(wrapped, "\n", "\n    "))
		cmdenv.Hang(w, "    ", step.About())
	}
	if len(plan.Unrun) > 0 && len(plan.Only) == 0 {
		fmt.Fprintln(w, "\nNot run:")
		printUnrun(w, plan.Unrun)
	}
	fmt.Fprintln(w)
}

// progress prints a run as it goes.
type progress struct {
	w    io.Writer
	plan *verify.Plan
}

func (p progress) Started(i int) {
	fmt.Fprintf(p.w, "\n[%d/%d] %s\n", i+1, len(p.plan.Steps), sanitize.Line(p.plan.Steps[i].Text))
}

func (p progress) Line(text string) { fmt.Fprintln(p.w, "  |", sanitize.Text(text)) }

func (p progress) Finished(r check.Result) {
	switch {
	case r.Conflict():
		cmdenv.Hang(p.w, "", r.Tail)
	case r.NotRun:
		fmt.Fprintf(p.w, "  %s: %s\n", r.Ending(), sanitize.Line(r.Command))
	case r.Stale:
		fmt.Fprintf(p.w, "  %s after %s; stale already, since the code changed meanwhile\n", r.Ending(), r.Took())
	default:
		fmt.Fprintf(p.w, "  %s after %s\n", r.Ending(), r.Took())
	}
}

// findingsAfter returns the findings on the commands of a run that has ended.
func findingsAfter(
	ctx context.Context, ws *workspace.Workspace, key model.Key, plan *verify.Plan,
) ([]lint.Finding, error) {
	c, err := ws.Contract(key)
	if err != nil {
		return nil, err
	}
	checked, err := check.Live(ctx, ws, nil, c)
	if err != nil {
		return nil, err
	}
	var findings []lint.Finding
	for _, step := range plan.Steps {
		if command := checked.Command(step.Text); command != nil {
			findings = append(findings, command.Findings...)
		}
	}
	return findings, nil
}

func conclude(w io.Writer, asJSON bool, results []check.Result, findings []lint.Finding) error {
	if asJSON {
		if err := cmdenv.JSON(w, struct {
			cmdenv.Findings
			Receipts []check.Result `json:"receipts"`
		}{cmdenv.NewFindings(findings), cmdenv.List(results)}); err != nil {
			return err
		}
	} else {
		fmt.Fprintln(w)
		cmdenv.PrintFindings(w, findings)
		cmdenv.Hang(w, "", verify.Summary(results))
	}
	if !verify.Holds(results) {
		return cmdenv.Exit(cmdenv.StatusNo)
	}
	return nil
}
