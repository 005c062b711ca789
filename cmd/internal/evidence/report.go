package evidence

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/model/check"
	"parley/model/report"
)

// ReportCommand is parley report.
func ReportCommand(env *cmdenv.Env) *cobra.Command {
	var asHTML, asJSON bool
	var output string
	cmd := &cobra.Command{
		Use:   "report [CONTRACT]",
		Short: "Tell a contract's story, as Markdown or HTML",
		Long: `Print the final terms, how they changed, who decided what, and the evidence: as
Markdown for a pull request, or as one HTML page that loads nothing.`,
		Example: "  parley report sprint-3 | gh pr create --body-file -\n  parley report sprint-3 -o sprint-3.html",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if output != "" && env.ReadOnly {
				return cmdenv.Usage("--output writes a file, and --read-only writes nothing")
			}
			c, checked, err := load(cmd.Context(), env, cmdenv.Arg(args, 0), check.Run)
			if err != nil {
				return err
			}
			format, render := "markdown", report.Markdown
			if ext := strings.ToLower(filepath.Ext(output)); asHTML || ext == ".html" || ext == ".htm" {
				format = "html"
				render = report.HTML
			}
			var text strings.Builder
			if !asJSON {
				text.WriteString(render(c, checked))
			} else if err := cmdenv.JSON(&text, struct {
				checkJSON
				Format string `json:"format"`
				Report string `json:"report"`
			}{newCheckJSON(c.ID, checked), format, render(c, checked)}); err != nil {
				return err
			}
			if output != "" {
				return os.WriteFile(output, []byte(text.String()), 0o666)
			}
			_, err = io.WriteString(env.Out, text.String())
			return err
		},
	}
	cmd.Flags().BoolVar(&asHTML, "html", false, "print one HTML page")
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to this `file`; .html implies --html")
	jsonFlag(cmd, &asJSON)
	return cmd
}

// CommitMessageCommand is parley commit-message.
func CommitMessageCommand(env *cmdenv.Env) *cobra.Command {
	var asJSON bool
	var kind string
	cmd := &cobra.Command{
		Use:   "commit-message [CONTRACT]",
		Short: "Draft the final commit's message",
		Long: `Print "type: summary", what was done, and what was verified. Only receipts,
grades and marks count as verified; the generator's own claims never do.`,
		Example: "  parley gate --for commit && parley commit-message | git commit -F -",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, checked, err := load(cmd.Context(), env, cmdenv.Arg(args, 0), check.Live)
			if err != nil {
				return err
			}
			message := report.NewCommit(c, checked)
			message.Type = cmp.Or(kind, message.Type)
			if !asJSON {
				_, err := io.WriteString(env.Out, message.String())
				return err
			}
			return cmdenv.JSON(env.Out, struct {
				Schema int `json:"schema"`
				report.Commit
				Message string `json:"message"`
			}{cmdenv.Schema, message, message.String()})
		},
	}
	cmd.Flags().StringVar(&kind, "type", "", "the commit's `type` (default from the title, else feat)")
	jsonFlag(cmd, &asJSON)
	return cmd
}
