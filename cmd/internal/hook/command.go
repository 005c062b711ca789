// Package hook is `parley hook`, which answers the calls that an agent's program
// makes around each tool, and `parley wake`, which wakes the agent once it is idle.
// The hook refuses or stays silent. It answers "allow", which skips the person's own
// prompt, only for a plan that they have approved. Neither makes any decision.
package hook

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/cmdenv"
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
		Long: `Answers a hook call from an agent's program; parley init --agent sets that
up. The generator may edit code only while its contract is approved or failed
with the gate open, and only within the approved scope. A plain shell write is
an edit. News is handed to each session once, and a file of the negotiation is
read back to its writer. A project without .parley/ is left alone.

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
	c := readCall(env.In, program)
	noRule := c.moment == before && c.kind == harmless && c.unreadable == nil
	if c.moment == other || c.moment == stop || noRule {
		return nil
	}
	p := newPolicy(env, c)
	switch {
	case p == nil:
		return nil
	case c.moment == unknown:
		return warn(fmt.Errorf("the hook does not know the event %q, so nothing was checked", c.event))
	case c.moment == before && c.kind == strange:
		return warn(fmt.Errorf("the hook does not know what the tool %q does to a file, so it was not checked", c.name))
	case c.moment == before:
		for _, sibling := range cmd.Root().Commands() {
			p.commands = append(p.commands, sibling.Name())
		}
		return p.judge(cmd.Context())
	}
	r, err := guarded(cmd.Context(), func(ctx context.Context) (reply, error) { return p.tell(ctx, true) })
	if err != nil {
		return warn(err)
	}
	return r.write(env.Out, c)
}

// judge answers for a tool that is about to run.
func (p *policy) judge(ctx context.Context) error {
	verdict, err := guarded(ctx, func(ctx context.Context) (reply, error) {
		if p.call.kind == planning {
			return p.checkPlan(ctx)
		}
		return reply{}, p.check(ctx)
	})
	if _, refused := errors.AsType[refusal](err); err != nil && !refused {
		const format = "this call is blocked because it could not be judged: %v\nTell the person, and end your turn."
		return reply{refusal: fmt.Sprintf(format, err)}.write(p.env.Out, p.call)
	}
	// A wait fetches the news itself. News that cannot be fetched now is still new at the next call.
	withNews := err != nil || p.call.program.TellsBefore && !p.call.runs("wait")
	news, _ := guarded(ctx, func(ctx context.Context) (reply, error) { return p.tell(ctx, withNews) })
	if err != nil {
		return reply{refusal: paragraphs(err.Error(), news.context)}.write(p.env.Out, p.call)
	}
	verdict.context = paragraphs(verdict.context, news.context)
	return verdict.write(p.env.Out, p.call)
}

// guarded turns a panic or a hang into an error, for the caller to choose what follows.
func guarded(ctx context.Context, work func(context.Context) (reply, error)) (reply, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	type result struct {
		reply reply
		err   error
	}
	done := make(chan result, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- result{err: fmt.Errorf("internal error: %v", cause)}
			}
		}()
		r, err := work(ctx)
		done <- result{r, err}
	}()
	select {
	case r := <-done:
		return r.reply, r.err
	case <-ctx.Done():
		return reply{}, errors.New("the workspace did not answer in time")
	}
}
