package cli

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/exchange"
	"parley/contract/scope"
	"parley/model"
	"parley/model/check"
	"parley/model/git"
	"parley/model/workspace"
)

//go:embed templates
var templates embed.FS

func newCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new [CONTRACT]",
		Short: "Print a proposal or a handoff to fill in",
		Long: `Print a template; fill in what stands in angle brackets. A handoff comes with
what git and the contract already know: the base commit, the paths that changed
within the scope, and the checks to run.`,
		Example: "  parley new sprint-3 > sprint-3-contract.md\n  parley new sprint-3 --kind handoff",
		Args:    cobra.MaximumNArgs(1),
	}
	kind := cmd.Flags().String("kind", "sprint", "the `kind`: sprint, task, plan or handoff")
	completeFlag(cmd, "kind", "sprint", "task", "plan", "handoff")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		name := cmdenv.Arg(args, 0)
		switch *kind {
		case "handoff":
			return printHandoff(cmd.Context(), env, name)
		case "sprint", "task", "plan":
			id := cmp.Or(name, *kind+"-1")
			if err := exchange.CheckID(id); err != nil {
				return err
			}
			return printTemplate(env, *kind+".md", "{id}", id)
		}
		return cmdenv.Usage("--kind takes sprint, task, plan or handoff, not %q", *kind)
	}
	return cmd
}

func printTemplate(env *cmdenv.Env, name string, blanksAndValues ...string) error {
	text, err := templates.ReadFile("templates/" + name)
	if err != nil {
		return err
	}
	_, err = strings.NewReplacer(blanksAndValues...).WriteString(env.Out, string(text))
	return err
}

func printHandoff(ctx context.Context, env *cmdenv.Env, name string) error {
	ws, snap, err := env.Scan(ctx)
	if err != nil {
		return err
	}
	// A handoff may come first, or be for work that has no contract here.
	c, err := cmdenv.Derive(ws, snap, name)
	if cmdenv.IsUnknown(err) || cmdenv.StatusOf(err) == cmdenv.StatusNo {
		c = &model.Contract{Summary: model.Summary{ID: name}, Rounds: []model.Round{{}}}
	} else if err != nil {
		return err
	}
	base, changed := workSince(ctx, ws, c)
	if len(changed) == 0 {
		changed = c.Scope.Owned
	}
	// Go's quoting is valid YAML, and spells out whatever a terminal would obey.
	return printTemplate(env, "handoff.yaml",
		"{id}", strconv.Quote(cmp.Or(c.ID, "<the contract's id>")),
		"{base}", strconv.Quote(cmp.Or(string(base), "<the commit that the work started from>")),
		"{requirement}", strconv.Quote(cmp.Or(c.Title, "<what was asked for>")),
		"{owned}", yamlList(changed), "{forbidden}", yamlList(c.Scope.Forbidden),
		"{evidence}", evidenceToGather(c), "{applied}", strconv.FormatBool(base != ""))
}

// workSince returns the commit that the work started from, and the paths that
// have changed since within the scope. What git cannot tell is left for the generator to fill in.
func workSince(ctx context.Context, ws *workspace.Workspace, c *model.Contract) (git.ID, []string) {
	report, err := check.Live(ctx, ws, nil, c)
	if err != nil || report.Base == nil {
		return "", nil
	}
	var paths []string
	for _, file := range report.Files {
		paths = append(paths, file.Paths()...)
	}
	allowed := ws.Anchor(c.Scope, c.Proposal)
	// A path that the terms do not allow is for the generator to undo, not to claim.
	paths = slices.DeleteFunc(paths, func(path string) bool {
		where, _ := scope.Judge(allowed, path)
		return where != scope.Inside
	})
	return report.Base.Commit, paths
}

func yamlList(items []string) string {
	list := ""
	for _, item := range items {
		list += "\n    - " + strconv.Quote(item)
	}
	return cmp.Or(list, " []")
}

// evidenceToGather lists the contract's checks. Their results stay blank:
// only running them can fill those in.
func evidenceToGather(c *model.Contract) string {
	var commands []string
	if proposal := c.Latest().Proposal; proposal != nil {
		for _, criterion := range proposal.Part.Criteria {
			if criterion.Command != "" && !slices.Contains(commands, criterion.Command) {
				commands = append(commands, criterion.Command)
			}
		}
		if plan := proposal.Part.Plan; plan != nil {
			commands = append(commands, plan.Commands...)
		}
	}
	if len(commands) == 0 {
		commands = []string{"<a command that you ran>"}
	}
	var b strings.Builder
	for _, command := range commands {
		fmt.Fprintf(&b, "\n  - command: %q\n    exit_status: null", command)
		b.WriteString("\n    result: \"<what it printed, or why it was not run>\"")
	}
	return b.String()
}
