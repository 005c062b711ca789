// Package mcp offers agents the commands as MCP tools, over stdio. No tool
// decides for the person, and none reads a file outside the project.
package mcp

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/exchange"
	"parley/cmd/internal/hook"
	"parley/contract"
)

const instructions = `Parley carries a contract between a generator, an evaluator and a person.
The generator calls propose, and handoff once the work is built. The evaluator calls review, and grade after a handoff.
Before it proposes, the generator calls coverage, and cites the items that it builds.
After each submission, call wait and do what it says; call it again for as long as it says pending.
Answer the person's questions with say, never inside the contract.
Only the person signs off. Do not build until wait says to.`

// Command is `parley mcp`.
func Command(env *cmdenv.Env) *cobra.Command {
	var wakesCodex bool
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the agents' commands as MCP tools, over stdio",
		Long: `Serve the tools status, show, lint, coverage, propose, review, grade, handoff,
say and wait. They do what the commands do, but read no file outside the
project, and wait gives up after 50 seconds. No tool decides for the person.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			if wakesCodex {
				go hook.WakeResumed(ctx, env)
			}
			return serve(ctx, env)
		},
	}
	cmd.Flags().BoolVar(&wakesCodex, "wake-codex", false, "also wake a resumed Codex session, which runs no hook")
	return cmd
}

func serve(parent context.Context, env *cmdenv.Env) error {
	ctx, stop := context.WithCancel(parent)
	defer stop()
	self := &sdk.Implementation{Name: "parley", Version: env.Version}
	server := sdk.NewServer(self, &sdk.ServerOptions{Instructions: instructions})
	tools{exchange: exchange.Exchange{Env: env, Confined: true}, serving: ctx}.addTo(server)
	transport := &sdk.IOTransport{
		Reader: io.NopCloser(env.In),
		Writer: unclosed{env.Out},
		// JSON's escapes can make a file's text six times as long.
		MaxLineLength: 7 * contract.MaxBytes,
	}
	if err := server.Run(ctx, transport); !errors.Is(err, context.Canceled) && !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }
