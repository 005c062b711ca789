// Package hook is `parley hook`: it answers the calls that an agent's program
// makes around each tool. It refuses or stays silent, and never answers
// "allow", which could skip the person's own permission prompt. It makes no
// decision and waits for none.
package hook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/cmdenv"
	"parley/model/sanitize"
)

// The exit statuses are the agents', not Parley's.
const (
	// statusWarn is shown to the person, and the agent goes on.
	statusWarn cmdenv.Status = 1
	// statusBlock stops the tool, and stderr goes to the agent.
	statusBlock cmdenv.Status = 2
)

// timeout ends a hook well before an agent would, since an agent that times a
// hook out runs the tool.
const timeout = 20 * time.Second

// Command is `parley hook`.
func Command(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook AGENT",
		Short: "Judge an agent's tool call, given on stdin",
		Long: `Answers a hook call from claude, codex or gemini; parley init --agent sets
that up. The generator may edit code only while its contract is approved or
failed with the gate open, and only within the approved scope. New decisions
are handed to each session once. A project without .parley/ is left alone.

The exit status follows the agents' protocol: 0 lets the call go on, 2 blocks
it with the reason on stderr, and 1 reports a fault that blocks nothing. An
edit that cannot be judged is blocked.`,
		Example: `  echo '{"hook_event_name": "PreToolUse", "tool_name": "Edit",
    "tool_input": {"file_path": "src/main.go"}}' | parley hook claude`,
		ValidArgs: agent.Names(),
		Args:      cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			program, err := agent.Find(cmdenv.Arg(args, 0))
			switch {
			case err != nil:
				return warn(err)
			case len(args) > 1:
				return warn(errors.New("hook takes one agent's name"))
			case env.AtTerminal():
				return warn(errors.New("hook reads a call from an agent on stdin; `parley init --agent` sets that up"))
			}
			return answer(cmd, env, program)
		},
	}
	// A mistyped setting must not block every prompt, as Parley's usual 2 would.
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return warn(err) })
	return cmd
}

func warn(err error) error { return &cmdenv.ExitError{Status: statusWarn, Message: err.Error()} }

// refusal is a reason to block a call, as opposed to a fault in judging it.
type refusal string

func (r refusal) Error() string { return string(r) }

func refuse(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }

func answer(cmd *cobra.Command, env *cmdenv.Env, program agent.Program) error {
	ctx := cmd.Context()
	c, unreadable := readCall(env.In, program)
	hasNoRule := c.moment == before && c.idle() && unreadable == nil
	if c.moment == other || hasNoRule {
		return nil
	}
	p := newPolicy(env, program, c)
	if p == nil {
		return nil
	}
	for _, sibling := range cmd.Root().Commands() {
		p.commands = append(p.commands, sibling.Name())
	}
	if c.moment != before {
		news, err := guarded(ctx, p.news)
		if err != nil {
			return warn(err)
		}
		return addContext(env.Out, c, news)
	}
	err := unreadable
	if err == nil {
		_, err = guarded(ctx, func(ctx context.Context) (string, error) { return "", p.check(ctx) })
	}
	if _, refused := errors.AsType[refusal](err); err != nil && !refused {
		const format = "this call is blocked because it could not be judged: %v\nTell the person, and end your turn."
		return block(fmt.Sprintf(format, err))
	}
	var news string
	if err != nil || program.TellsBefore {
		// News that cannot be fetched now is still new at the next call.
		news, _ = guarded(ctx, p.news)
	}
	if err != nil {
		return block(err.Error() + "\n\n" + news)
	}
	return addContext(env.Out, c, news)
}

// guarded turns a panic or a hang into an error, for the caller to choose what follows.
func guarded(ctx context.Context, work func(context.Context) (string, error)) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	type result struct {
		text string
		err  error
	}
	done := make(chan result, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- result{err: fmt.Errorf("internal error: %v", cause)}
			}
		}()
		text, err := work(ctx)
		done <- result{text, err}
	}()
	select {
	case r := <-done:
		return r.text, r.err
	case <-ctx.Done():
		return "", errors.New("the workspace did not answer in time")
	}
}

func block(reason string) error {
	return &cmdenv.ExitError{Status: statusBlock, Message: strings.TrimSpace(reason)}
}

// addContext adds text to the agent's context and decides nothing.
func addContext(w io.Writer, c call, text string) error {
	if text == "" {
		return nil
	}
	type addition struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	}
	reply := map[string]addition{"hookSpecificOutput": {c.event, sanitize.Text(text)}}
	if err := cmdenv.JSONLine(w, reply); err != nil {
		return warn(err)
	}
	return nil
}
