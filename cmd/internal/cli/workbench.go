package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/exchange"
	"parley/model/sanitize"
	"parley/model/workspace"
	"parley/ui"
)

// opensWorkbench makes the root command start the TUI.
func opensWorkbench(root *cobra.Command, env *cmdenv.Env) {
	theme := root.Flags().String("theme", "", "use the theme of this `name`")
	asJSON := root.Flags().Bool("json", false, "print the status as JSON instead")
	root.SuggestionsMinimumDistance = 2
	root.Args = func(cmd *cobra.Command, args []string) error {
		for _, arg := range args {
			if err := checkFolder(cmd, arg); err != nil {
				return err
			}
		}
		return nil
	}
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			args = []string{cmp.Or(env.Dir, os.Getenv("PARLEY_DIR"), ".")}
		}
		roots, err := locateAll(args)
		if err != nil {
			return err
		}
		// An agent's shell may have a terminal too, but only the person may press the TUI's keys.
		if *asJSON || env.RequirePerson() != nil || os.Getenv("TERM") == "dumb" {
			return printStatuses(cmd.Context(), env, roots, *asJSON)
		}
		opts := env.Options()
		opts.Create = true
		all := make([]*workspace.Workspace, len(roots))
		for i, root := range roots {
			if all[i], err = workspace.Open(root, opts); err != nil {
				return err
			}
		}
		return ui.Run(cmd.Context(), all[0], ui.Options{Dir: args[0], Others: all[1:], Theme: *theme})
	}
}

// locateAll returns the workspaces in or around some folders, each once.
func locateAll(dirs []string) ([]string, error) {
	var roots []string
	for _, dir := range dirs {
		found, err := workspace.LocateAround(dir)
		if err != nil {
			return nil, err
		}
		for _, root := range found {
			if !slices.Contains(roots, root) {
				roots = append(roots, root)
			}
		}
	}
	return roots, nil
}

// printStatuses prints one workspace's status after the other.
func printStatuses(ctx context.Context, env *cmdenv.Env, roots []string, asJSON bool) error {
	for _, root := range roots {
		if len(roots) > 1 && !asJSON {
			fmt.Fprintf(env.Out, "\n%s\n", sanitize.Line(root))
		}
		env.Dir = root
		status, err := exchange.Exchange{Env: env}.Status(ctx, "")
		if err := emit(env, asJSON, status, err); err != nil {
			return err
		}
	}
	return nil
}

// checkFolder keeps a mistyped command from passing for a folder that has yet
// to appear. Such a folder must be spelled as a path.
func checkFolder(root *cobra.Command, word string) error {
	info, err := os.Stat(word)
	switch {
	case err == nil && !info.IsDir():
		return cmdenv.Usage("%s is a file; open its folder, or try `parley show %[1]s`", word)
	case err == nil, strings.ContainsAny(word, `/\`), strings.HasPrefix(word, "."):
		return nil
	}
	hint := "`parley --help` lists the commands."
	if near := root.SuggestionsFor(word); len(near) > 0 {
		hint = "Did you mean `parley " + near[0] + "`?"
	}
	return cmdenv.Usage("%q is not a command or a folder. %s\n"+
		"To wait for a folder of that name, write ./%[1]s", word, hint)
}
