package cli

import (
	"cmp"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/exchange"
	"parley/model/workspace"
	"parley/ui"
)

// opensWorkbench makes the root command start the TUI.
func opensWorkbench(root *cobra.Command, env *cmdenv.Env) {
	theme := root.Flags().String("theme", "", "use the theme of this `name`")
	asJSON := root.Flags().Bool("json", false, "print the status as JSON instead")
	root.SuggestionsMinimumDistance = 2
	root.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		return cmp.Or(checkFolder(cmd, args[0]), cobra.MaximumNArgs(1)(cmd, args))
	}
	root.RunE = func(cmd *cobra.Command, args []string) error {
		dir := cmp.Or(cmdenv.Arg(args, 0), env.Dir, os.Getenv("PARLEY_DIR"), ".")
		var err error
		if env.Dir, err = workspace.LocateAround(dir); err != nil {
			return err
		}
		// An agent's shell may have a terminal too, but only the person may press the TUI's keys.
		if *asJSON || env.RequirePerson() != nil || os.Getenv("TERM") == "dumb" {
			status, err := exchange.Exchange{Env: env}.Status(cmd.Context(), "")
			return emit(env, *asJSON, status, err)
		}
		opts := env.Options()
		opts.Create = true
		ws, err := workspace.Open(env.Dir, opts)
		if err != nil {
			return err
		}
		return ui.Run(cmd.Context(), ws, ui.Options{Dir: dir, Theme: *theme})
	}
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
