package hook

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/exchange"
	"parley/model"
)

// agreed is a project that waits for the person, with a generator that knows it.
func agreed(t *testing.T) *project {
	t.Helper()
	p := newProject(t)
	t.Setenv("PARLEY_ROLE", "generator")
	p.Write("sprint-1-contract.md", proposal)
	p.Write("sprint-1-review.md", review)
	p.send("claude", "SessionStart", fields{"source": "startup"}).passes()
	return p
}

func (p *project) stop(name, event, more string) outcome {
	const format = `{"hook_event_name":%q,"session_id":%q,"cwd":%q%s}`
	return p.command(fmt.Sprintf(format, event, p.session, p.Dir, more), "wake", name)
}

// idle ends Claude Code's turn, and returns once its waker is listening.
func (p *project) idle() <-chan outcome {
	p.Helper()
	woken := make(chan outcome, 1)
	go func() { woken <- p.stop("claude", "Stop", "") }()
	ctx, cancel := context.WithCancel(p.Context())
	defer cancel()
	for snapshots := p.ws.Watch(ctx); ; {
		select {
		case r := <-woken:
			p.Fatalf("woken for nothing: %+v", r)
		case snap := <-snapshots:
			if slices.Contains(snap.Listening, model.Generator) {
				return woken
			}
		}
	}
}

func TestADecisionWakesWithItsWords(t *testing.T) {
	p := agreed(t)
	woken := p.idle()
	p.stop("claude", "Stop", "").passes() // One waker is enough.
	p.decide(model.Request{Kind: model.DecideComment, Note: "mind the grid"})
	p.decide(model.Request{Kind: model.DecideApprove, Note: "keep it small"})
	r := <-woken
	r.blocked("mind the grid")
	r.blocked("approved the terms: keep it small")
	p.wantUndelivered(true)

	// It is not woken twice for the same news, even if no hook confirmed it.
	woken = p.idle()
	p.send("claude", "UserPromptSubmit", fields{"prompt": r.reason}).tells("keep it small")
	p.wantUndelivered(false)
	p.decide(model.Request{Kind: model.DecideComment, Asks: model.Generator, Note: "how long?"})
	(<-woken).blocked("how long?")
}

func TestSomeSessionsAreNeverHeldUp(t *testing.T) {
	p := approved(t)
	p.stop("claude", "Stop", "").passes() // It has no role, and has taken no part.
	t.Setenv("PARLEY_ROLE", "generator")
	p.stop("claude", "Stop", `,"timestamp":"2026-06-15T12:00:00Z"`).passes() // Copilot
	p.stop("claude", "stop", `,"workspace_roots":["/"]`).passes()            // Cursor
	t.Setenv("CLAUDE_CODE_ENTRYPOINT", "sdk-cli")
	p.stop("claude", "Stop", "").passes()
	t.Setenv("CLAUDE_CODE_ENTRYPOINT", "cli")
	p.stop("claude", "Stop", "").blocked("approved the terms")
}

func TestGeminiStartsItsWakerAndKeepsTheResult(t *testing.T) {
	p := agreed(t)
	ran := func(command string) outcome {
		return p.send("gemini", "AfterTool", fields{
			"tool_name": "run_shell_command", "tool_input": fields{"command": command},
			"tool_response": fields{"llmContent": "output of " + command},
		})
	}
	ran("ls").tells("") // The first release's settings do not allow a waker.
	p.stop("gemini", "SessionStart", "").passes()
	p.stop("gemini", "AfterAgent", "").blocked("parley status")
	p.stop("gemini", "AfterAgent", `,"stop_hook_active":true`).passes()
	waker := gjson.Get(ran("make").stdout, "hookSpecificOutput.tailToolCallRequest.args")
	if !strings.HasPrefix(waker.Get("command").Str, "parley wake gemini --session one") ||
		!waker.Get("is_background").Bool() {
		t.Fatalf("the waker is started as %s", waker)
	}
	ran(waker.Get("command").Str).tells("output of make")
}

func TestAPlanIsApprovedOnce(t *testing.T) {
	p := newProject(t)
	const plan = "# Sprint 1: Undo\n\n## Acceptance criteria\n- **C1** Undo restores the last tile\n"
	present := func(text string) outcome { return p.tool("claude", "ExitPlanMode", fields{"plan": text}) }
	present("# Tidy up\n\nRename a few things.\n").tells("it is no proposal")
	present(plan).blocked("is the proposal for sprint-1")
	present(plan).blocked("is the proposal for sprint-1")
	p.decide(model.Request{Kind: model.DecideReturn, Note: "and redo?"})
	present(plan).blocked("Revise the plan")
	const revised = plan + "- **C2** Redo deletes it again\n"
	present(revised).blocked("is the proposal for sprint-1")
	p.decide(model.Request{Kind: model.DecideApprove})
	for text, allowed := range map[string]bool{revised: true, revised + "- **C3** More\n": false} {
		if r := present(text).passes(); strings.Contains(r.stdout, `"allow"`) != allowed {
			t.Errorf("%q gives %s", text, r.stdout)
		}
	}
	if c := p.contract(); c.RoundCount != 2 || !c.GateOpen() {
		t.Errorf("%d rounds, and the gate says %q", c.RoundCount, c.GateShut)
	}
}

func TestAnAgentWhoseHooksDoNotRunIsReported(t *testing.T) {
	p := approved(t)
	p.Write(".gemini/settings.json", `{"hooks": {"BeforeTool": [{"hooks": [{"command": "parley hook gemini"}]}]}}`)
	t.Setenv("GEMINI_CLI", "1")
	unguarded := func() bool {
		x := exchange.Exchange{Env: &cmdenv.Env{Dir: p.Dir}}
		said, err := x.Say(t.Context(), exchange.Saying{Contract: "sprint-1", Text: "Starting."})
		p.check(err)
		snap, err := p.ws.Refresh(t.Context())
		p.check(err)
		noticed := slices.ContainsFunc(snap.Notices, func(n model.Notice) bool {
			return n.Kind == model.NoticeUnguarded
		})
		if noticed != (said.Unguarded != "") {
			t.Errorf("the agent is told %q, and the person %v", said.Unguarded, snap.Notices)
		}
		return noticed
	}
	if !unguarded() {
		t.Error("a command that no hook saw is taken for guarded")
	}
	p.tool("gemini", "run_shell_command", fields{"command": "parley say sprint-1 -m Starting."}).passes()
	if unguarded() {
		t.Error("the notice outlasts a hook's call")
	}
}
