package cli

import (
	"bufio"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
	"parley/model/sanitize"
)

func jsonFlag(cmd *cobra.Command) *bool { return cmd.Flags().Bool("json", false, "print JSON") }

// emit prints a report, unless making it failed.
func emit(env *cmdenv.Env, asJSON bool, report output.Report, err error) error {
	switch {
	case err != nil:
		return err
	case asJSON:
		return cmdenv.JSON(env.Out, report)
	}
	out := sized{bufio.NewWriter(env.Out), env.Out}
	report.Print(out)
	return out.Flush()
}

// sized buffers a stream, and still tells how wide it is.
type sized struct {
	*bufio.Writer
	stream io.Writer
}

func (s sized) Width() int { return cmdenv.Width(s.stream) }

// completeContracts offers the workspace's contracts as the first argument.
func completeContracts(env *cmdenv.Env, otherwise cobra.ShellCompDirective) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, otherwise
		}
		readOnly := *env
		readOnly.ReadOnly = true
		_, snap, err := readOnly.Scan(cmd.Context())
		if err != nil {
			return nil, otherwise
		}
		var names []cobra.Completion
		for i := range snap.Contracts {
			if c := &snap.Contracts[i]; strings.HasPrefix(c.ID, prefix) || strings.HasPrefix(c.Home, prefix) {
				about := sanitize.Line(string(c.State) + ": " + c.Title)
				names = append(names, cobra.CompletionWithDesc(sanitize.Line(cmdenv.Name(snap, c)), about))
			}
		}
		return names, otherwise
	}
}

// offer completes a flag from a fixed list.
func offer(cmd *cobra.Command, flag string, values ...string) {
	// This fails only for a flag that does not exist, which any test of completion shows.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
