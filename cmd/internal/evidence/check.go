package evidence

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/contract/english"
	"parley/contract/lint"
	"parley/contract/scope"
	"parley/model/check"
)

// CheckCommand is parley check.
func CheckCommand(env *cmdenv.Env) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check [CONTRACT]",
		Short: "Set a handoff's claims against the repository",
		Long: `Check that the handoff is complete, that its base commit exists, and that what
really changed lies within the approved scope. Staged, unstaged and untracked
files count. No command from the contract is run. Checks that could not be
made are listed. Exits 1 if there is an error.`,
		Example: "  parley check sprint-3\n  parley check --json",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, checked, err := load(cmd.Context(), env, cmdenv.Arg(args, 0), check.Run)
			if err != nil {
				return err
			}
			if !asJSON {
				PrintCheck(env.Out, checked)
			} else if err := cmdenv.JSON(env.Out, newCheckJSON(c.ID, checked)); err != nil {
				return err
			}
			return cmdenv.FindingsExit(checked.Findings)
		},
	}
	jsonFlag(cmd, &asJSON)
	return cmd
}

func jsonFlag(cmd *cobra.Command, value *bool) {
	cmd.Flags().BoolVar(value, "json", false, "print JSON")
}

type checkJSON struct {
	cmdenv.Findings
	Contract   string             `json:"contract"`
	Waived     []lint.Finding     `json:"waived"`
	NotChecked []check.NotChecked `json:"not_checked"`
	Base       *check.Base        `json:"base"`
	Tree       string             `json:"tree"`
	Files      []check.File       `json:"files"`
	Commands   []check.Command    `json:"commands"`
	Unrun      []check.Unrun      `json:"unrun"`
	Subtasks   []check.Subtask    `json:"subtasks"`
}

func newCheckJSON(id string, r *check.Report) checkJSON {
	return checkJSON{
		Findings:   cmdenv.NewFindings(r.Findings),
		Contract:   id,
		Waived:     cmdenv.List(r.Waived),
		NotChecked: cmdenv.List(r.NotChecked),
		Base:       r.Base,
		Tree:       r.Tree,
		Files:      cmdenv.List(r.Files),
		Commands:   cmdenv.List(r.Commands),
		Unrun:      cmdenv.List(r.Unrun),
		Subtasks:   cmdenv.List(r.Subtasks),
	}
}

// PrintCheck prints the changed files, the checks, the findings and what was not checked.
func PrintCheck(w io.Writer, r *check.Report) {
	if r.Frozen {
		fmt.Fprint(w, "This is the evidence as it stood when the work was accepted.\n\n")
	}
	if r.Base != nil {
		cmdenv.Hang(w, "", english.Count(len(r.Files), "file")+" changed since "+r.Base.Describe())
		printFiles(w, r.Files)
		fmt.Fprintln(w)
	}
	if len(r.Commands)+len(r.Unrun) > 0 {
		fmt.Fprintln(w, "Checks")
		for _, c := range r.Commands {
			printRow(w, lastResult(c.Here), c.Text+"  ("+c.Purpose()+")")
		}
		printUnrun(w, r.Unrun)
		fmt.Fprintln(w)
	}
	for _, subtask := range r.Subtasks {
		cmdenv.Hang(w, "", subtask.Title())
		for _, commit := range subtask.Commits {
			cmdenv.Hang(w, "  "+commit.ID.Short()+" ", commit.Subject)
		}
		if len(subtask.Commits) == 0 {
			fmt.Fprintln(w, "  no commit")
		}
	}
	if len(r.Subtasks) > 0 {
		fmt.Fprintln(w)
	}
	cmdenv.PrintFindings(w, r.Findings)
	for _, n := range r.NotChecked {
		cmdenv.Hang(w, "not checked: ", n.String())
	}
	tally := cmdenv.Tally(r.Findings)
	if len(r.Waived) > 0 {
		tally += fmt.Sprintf("; %d waived", len(r.Waived))
	}
	fmt.Fprintln(w, tally)
}

func printRow(w io.Writer, label, text string) { cmdenv.Hang(w, fmt.Sprintf("  %-10s ", label), text) }

func printFiles(w io.Writer, files []check.File) {
	const most = 40
	shown := 0
	for i, f := range files {
		if i >= most && f.Why == "" {
			continue
		}
		shown++
		text := strings.Join(f.Paths(), " -> ")
		if f.Place != scope.Inside && f.Place != "" {
			text += "  (" + string(f.Place) + ")"
		}
		printRow(w, string(f.Status), strings.ReplaceAll(text, "\n", "␊"))
	}
	if shown < len(files) {
		fmt.Fprintf(w, "  and %d more\n", len(files)-shown)
	}
}

func lastResult(r *check.Result) string {
	switch {
	case r == nil:
		return "not run"
	case r.Stale:
		return "stale"
	}
	return r.Ending()
}

func printUnrun(w io.Writer, unrun []check.Unrun) {
	for _, u := range unrun {
		label, text := "prose", u.Text+"  (for "+u.For+")"
		if u.Omitted {
			label = "LEFT OUT"
			text = strings.TrimSuffix(u.Text+": "+u.Note, ": ")
		}
		printRow(w, label, text)
	}
}
