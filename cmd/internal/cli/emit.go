package cli

import (
	"bufio"
	"io"

	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/output"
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
