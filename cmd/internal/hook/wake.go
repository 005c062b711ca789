package hook

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/session"
	"parley/cmd/internal/shell"
	"parley/model"
	"parley/model/sanitize"
	"parley/model/workspace"
)

// WakeCommand is `parley wake`.
func WakeCommand(env *cmdenv.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "wake AGENT",
		Short: "Wake an idle agent when there is news for it",
		Long: `An agent's program starts this in the background when a turn ends, with its hook
call on stdin; parley init --agent sets that up. It waits for the agent's turn,
a decision or a question, and then wakes the agent by that program's own means.
With --session it reads no call, and prints the message for its caller to send.`,
		ValidArgs: agent.Names(),
		Args:      cobra.ArbitraryArgs,
	}
	id := cmd.Flags().String("session", "", "wait for the session with this `id`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		program, err := agent.Find(cmdenv.Arg(args, 0))
		switch {
		case err != nil:
			return warn(err)
		case *id != "":
			err = printNews(cmd.Context(), env, sessionCall(program, *id))
		case env.AtTerminal():
			err = errors.New("wake reads a call from an agent on stdin; `parley init --agent` sets that up")
		default:
			err = wake(cmd.Context(), env, readCall(env.In, program))
		}
		if err != nil && !errors.As(err, new(*cmdenv.ExitError)) {
			return warn(err) // Any other status would wake the agent, or keep it from stopping.
		}
		return err
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return warn(err) })
	return cmd
}

func sessionCall(program agent.Program, id string) call {
	cwd, _ := os.Getwd()
	return call{program: program, moment: stop, session: id, cwd: cwd}
}

func printNews(ctx context.Context, env *cmdenv.Env, c call) error {
	p := newPolicy(env, c)
	if p == nil {
		return nil
	}
	// Gemini CLI gives its commands no terminal when it runs headless, and would wait for this one for ever.
	if c.program.Waking == agent.ByBackground && !env.AtTerminal() {
		return p.updateSession(ctx, func(s *session.Session) { s.Wakes = false })
	}
	message, err := p.await(ctx)
	if message != "" {
		fmt.Fprintln(env.Out, message)
	}
	return err
}

func wake(ctx context.Context, env *cmdenv.Env, c call) error {
	p := newPolicy(env, c)
	// Without a terminal, Claude Code waits for this hook, and would never end.
	headless := strings.HasPrefix(os.Getenv("CLAUDE_CODE_ENTRYPOINT"), "sdk")
	switch waking := c.program.Waking; {
	case p == nil || c.bySubagent:
	case waking == agent.ByBackground:
		return p.remind(ctx)
	case waking == agent.ByQueue:
		message, err := p.await(ctx)
		return errors.Join(err, queue(ctx, c.session, message))
	case waking == agent.ByRewake && !headless:
		message, err := p.await(ctx)
		if message != "" {
			return &cmdenv.ExitError{Status: statusBlock, Message: message}
		}
		return err
	}
	return nil
}

// queue hands Codex a prompt. One for a session that is closed waits until it is resumed.
func queue(ctx context.Context, id, message string) error {
	if message == "" {
		return nil
	}
	said, err := exec.CommandContext(ctx, "codex", "queue", "--thread="+id, "--message="+message).CombinedOutput()
	if err != nil {
		return fmt.Errorf("codex queue: %w: %s", err, sanitize.Line(string(said)))
	}
	return nil
}

// WakeResumed wakes the session that Codex last ran in this role, until it stops or another
// begins. Codex runs no hook on a resume until a prompt is sent, but does start its MCP servers.
func WakeResumed(ctx context.Context, env *cmdenv.Env) {
	program, _ := agent.Find(string(agent.Codex))
	p := newPolicy(env, sessionCall(program, ""))
	if p == nil {
		return
	}
	ws, err := p.open()
	if err != nil || ws.ReadOnly() {
		return
	}
	pane := session.ReadPane(ws, p.role)
	p.call.session = pane.Session
	if pane.Agent != agent.Codex || !p.wantsWaking(session.Read(ws, p.sessionName())) {
		return
	}
	// A server has nobody to tell of a fault, and the next prompt brings the news anyway.
	message, _ := p.watch(ctx, ws, func() bool { return session.ReadPane(ws, p.role).Session == pane.Session })
	_ = queue(ctx, pane.Session, message)
}

// wantsWaking spares a session with no role that is about other things.
func (p *policy) wantsWaking(s *session.Session) bool { return p.role != model.Nobody || s.Engaged }

// backgroundWaker returns the command that listens for a program that only its own background
// commands can wake, if none is running. Its start takes the place of the tool's result, so
// that is kept, with the hook's own text, to be handed back when it has started.
func (p *policy) backgroundWaker(ws *workspace.Workspace, s *session.Session, text string) string {
	c := p.call
	failed := c.response.Get("error").Exists()
	due := c.moment == after && c.program.Waking == agent.ByBackground && s.Wakes
	if !due || failed || c.runs("wake") || !p.wantsWaking(s) || p.hasWaker(ws) {
		return ""
	}
	result := c.response.Get("llmContent")
	texts := []string{result.Str, result.Get("text").Str}
	for _, part := range result.Get("#.text").Array() {
		texts = append(texts, part.Str)
	}
	s.Displaced = paragraphs("Parley now listens in the background. Your own call succeeded:", paragraphs(texts...),
		text)
	return fmt.Sprintf("parley wake %s --session %s --dir %s", c.program.Name, shell.Quote(c.session),
		shell.Quote(p.root))
}

func (p *policy) hasWaker(ws *workspace.Workspace) bool {
	release, _ := session.ClaimWaker(ws, p.sessionName())
	if release != nil {
		release()
	}
	return release == nil
}

// remind asks such an agent for one more call, if it would stop with nothing to wake it.
func (p *policy) remind(ctx context.Context) error {
	if p.call.moment == start {
		return p.updateSession(ctx, func(s *session.Session) { s.Wakes = true })
	}
	ws, err := p.open()
	if err != nil {
		return err
	}
	s := session.Read(ws, p.sessionName())
	follows := p.role == model.Generator && len(s.Told) > 0
	wanted := s.Engaged || p.role == model.Evaluator || follows
	if !s.Wakes || !wanted || p.call.continued || p.hasWaker(ws) {
		return nil
	}
	const reminder = "run `parley status` once, which lets Parley wake you with the next news. Then end your turn."
	return &cmdenv.ExitError{Status: statusBlock, Message: reminder}
}
