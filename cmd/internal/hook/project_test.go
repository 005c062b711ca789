package hook

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/cmdenv"
	"parley/model"
	"parley/model/git/gittest"
	"parley/model/workspace"
)

const proposal = `---
contract: sprint-1
role: proposal
---
# Sprint 1: Level editor

## Acceptance criteria
- **C1** Dragging with the rectangle tool fills every tile in the area
- **C2** Delete removes the selected spawn point

## Scope
- owned: ` + "`src/**`" + `
- forbidden: ` + "`src/engine/**`\n"

const review = "---\ncontract: sprint-1\nrole: review\nverdict: accept\n---\n- **C1** OK\n- **C2** OK\n"

// fields is a JSON object in a payload.
type fields map[string]any

// project is a git repository whose top is the workspace.
type project struct {
	testing.TB
	*gittest.Repo
	ws      *workspace.Workspace
	session string
}

func newProject(tb testing.TB) *project {
	tb.Helper()
	for _, name := range []string{"HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"} {
		tb.Setenv(name, tb.TempDir())
	}
	for _, name := range []string{
		"PARLEY_ROLE", "PARLEY_CONTRACT", "PARLEY_DIR", "CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR",
		"COPILOT_PROJECT_DIR", "CLAUDE_CODE_ENTRYPOINT",
	} {
		tb.Setenv(name, "")
	}
	p := &project{TB: tb, Repo: gittest.New(tb), session: "one"}
	var err error
	p.ws, err = workspace.Open(p.Dir, workspace.Options{})
	p.check(err)
	p.check(p.ws.Init())
	return p
}

// approved is a project in which the generator may build.
func approved(tb testing.TB) *project {
	tb.Helper()
	p := newProject(tb)
	p.Write("sprint-1-contract.md", proposal)
	p.Write("sprint-1-review.md", review)
	p.decide(model.Request{Kind: model.DecideApprove})
	return p
}

func (p *project) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) contract() *model.Contract {
	p.Helper()
	snap, err := p.ws.Refresh(p.Context())
	p.check(err)
	found, err := snap.Find("sprint-1")
	p.check(err)
	c, err := p.ws.Contract(found.Key)
	p.check(err)
	return c
}

func (p *project) decide(req model.Request) {
	p.Helper()
	c := p.contract()
	req.Saw = c.Basis
	_, err := p.ws.Decide(c.Key, req)
	p.check(err)
}

func (p *project) link(name, target string) {
	p.Helper()
	p.check(os.MkdirAll(filepath.Dir(filepath.Join(p.Dir, name)), 0o755))
	if err := os.Symlink(target, filepath.Join(p.Dir, name)); err != nil {
		p.Skip(err)
	}
}

// outcome is how one hook call ended.
type outcome struct {
	tb             testing.TB
	asked          string
	status         cmdenv.Status
	stdout, reason string
}

func (p *project) raw(payload string, args ...string) outcome {
	p.Helper()
	return p.command(payload, append([]string{"hook"}, args...)...)
}

func (p *project) command(payload string, args ...string) outcome {
	p.Helper()
	var stdout bytes.Buffer
	env := &cmdenv.Env{In: strings.NewReader(payload), Out: &stdout}
	root := &cobra.Command{SilenceErrors: true, SilenceUsage: true}
	root.PersistentFlags().StringVar(&env.Dir, "dir", "", "")
	root.AddCommand(Command(env), WakeCommand(env), &cobra.Command{Use: "status"})
	root.SetArgs(args)
	err := root.ExecuteContext(p.Context())
	r := outcome{tb: p.TB, asked: payload, status: cmdenv.StatusOf(err), stdout: stdout.String()}
	if err != nil {
		r.reason = err.Error()
	}
	if strings.Contains(r.stdout, `"allow"`) && !strings.Contains(payload, "ExitPlanMode") {
		p.Errorf("the hook allowed a call: %s", r.stdout)
	}
	for _, name := range agent.PersonCommands() {
		if strings.Contains(r.stdout+r.reason, "parley "+name) {
			p.Errorf("an agent was told of the person's command: %s%s", r.stdout, r.reason)
		}
	}
	return r
}

// send fills in the fields that each agent puts in every payload.
func (p *project) send(name, event string, payload fields, args ...string) outcome {
	p.Helper()
	all := fields{"session_id": p.session, "transcript_path": "/logs/one.jsonl", "cwd": p.Dir, "hook_event_name": event}
	switch name {
	case "claude":
		all["permission_mode"], all["tool_use_id"] = "default", "toolu_1"
	case "codex":
		maps.Copy(all, fields{
			"transcript_path": nil, "turn_id": "turn-1", "model": "a-model", "permission_mode": "default",
		})
	case "gemini":
		all["timestamp"] = "2026-06-15T12:00:00.000Z"
	}
	for key, value := range payload {
		all[key] = value
	}
	data, err := json.Marshal(all)
	p.check(err)
	return p.raw(string(data), append([]string{name}, args...)...)
}

func (p *project) tool(name, tool string, input fields) outcome {
	p.Helper()
	event := "PreToolUse"
	if name == "gemini" {
		event = "BeforeTool"
	}
	return p.send(name, event, fields{"tool_name": tool, "tool_input": input})
}

func (p *project) write(path, text string) outcome {
	p.Helper()
	if !filepath.IsAbs(path) {
		path = p.Dir + "/" + path
	}
	return p.tool("claude", "Write", fields{"file_path": path, "content": text})
}

func (p *project) patch(body string) outcome {
	p.Helper()
	return p.tool("codex", "apply_patch", fields{"command": "*** Begin Patch\n" + body + "*** End Patch\n"})
}

func (p *project) shell(command string) outcome {
	p.Helper()
	return p.tool("claude", "Bash", fields{"command": command, "description": "Run it"})
}

func (r outcome) passes() outcome {
	r.tb.Helper()
	if r.status != 0 {
		r.tb.Errorf("status %d, %s\nfor %s", r.status, r.reason, r.asked)
	}
	return r
}

func (r outcome) blocked(why string) {
	r.tb.Helper()
	if r.status != statusBlock || !strings.Contains(r.reason, why) || r.stdout != "" {
		r.tb.Errorf("status %d, %q, want a block for %q\nfor %s", r.status, r.reason, why, r.asked)
	}
}

// tells checks what is added to the agent's context; "" means nothing at all.
func (r outcome) tells(want string) {
	r.tb.Helper()
	r.passes()
	var out struct {
		HookSpecificOutput struct{ HookEventName, AdditionalContext string }
	}
	_ = json.Unmarshal([]byte(r.stdout), &out)
	added := out.HookSpecificOutput
	if (r.stdout == "") != (want == "") || !strings.Contains(added.AdditionalContext, want) ||
		!strings.Contains(r.asked, added.HookEventName) {
		r.tb.Errorf("told %q, want %q\nfor %s", r.stdout, want, r.asked)
	}
}
