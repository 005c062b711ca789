package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"parley/cmd/tools/ptytest"
)

// mcpAgent is a real client of `parley mcp`.
type mcpAgent struct {
	*mcp.ClientSession
	t *testing.T
}

type mcpArgs map[string]any

func connectMCP(t *testing.T, desk *ptytest.Desk) mcpAgent {
	t.Helper()
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: desk.Command("mcp")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return mcpAgent{session, t}
}

func (a mcpAgent) call(tool string, args mcpArgs) (text, data string, refused bool) {
	a.t.Helper()
	result, err := a.CallTool(a.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		a.t.Fatal(err)
	}
	structured, err := json.Marshal(result.StructuredContent)
	if err != nil {
		a.t.Fatal(err)
	}
	return result.Content[0].(*mcp.TextContent).Text, string(structured), result.IsError
}

// expect calls a tool, checks one field of its JSON, and returns its text.
func (a mcpAgent) expect(tool string, args mcpArgs, field, want string) string {
	a.t.Helper()
	text, data, _ := a.call(tool, args)
	if got := gjson.Get(data, field).String(); got != want {
		a.t.Fatalf("%s: %s = %q, want %q\n%s", tool, field, got, want, text)
	}
	return text
}

func (a mcpAgent) refuses(tool string, args mcpArgs, want string) {
	a.t.Helper()
	if text, _, refused := a.call(tool, args); !refused || !strings.Contains(text, want) {
		a.t.Errorf("%s %v gave %q, want a refusal with %q", tool, args, text, want)
	}
}

func mcpDraft(t *testing.T, name string) mcpArgs {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "drafts", name))
	if err != nil {
		t.Fatal(err)
	}
	return mcpArgs{"contract": "sprint-1", "text": string(data)}
}

func TestMCPCarriesAContract(t *testing.T) {
	desk := ptytest.NewDesk(t)
	agent := connectMCP(t, desk)
	var names []string
	for tool, err := range agent.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, tool.Name)
	}
	slices.Sort(names)
	if strings.Join(names, " ") != "coverage grade handoff lint propose review say show status wait" {
		t.Errorf("tools = %v", names)
	}

	agent.expect("coverage", map[string]any{"added_by_a_client": true}, "spec", "")
	agent.expect("propose", mcpDraft(t, "round1.md"), "path", "sprint-1-contract.md")
	agent.refuses("wait", mcpArgs{}, `set "as" to generator or evaluator, or "until"`)
	agent.expect("wait", mcpArgs{"as": "evaluator"}, "result", "yes")
	agent.refuses("review", mcpArgs{"contract": "sprint-1", "text": "Hmm."}, "Verdict: accept")
	agent.expect("review", mcpDraft(t, "accept.md"), "contracts.0.state", "agreed")
	agent.expect("wait", mcpArgs{"as": "generator", "timeout_seconds": 0.001}, "result", "pending")

	pane := desk.Open("approve", "-m", "Keep it small")
	pane.See("[y/N]")
	pane.Press("y\r")
	text := agent.expect("wait", mcpArgs{"as": "generator"}, "approval", "current")
	if !strings.Contains(text, "Keep it small") {
		t.Errorf("the person's note is missing from %q", text)
	}
	agent.expect("handoff", mcpDraft(t, "handoff.yaml"), "contracts.0.state", "delivered")
	agent.expect("grade", mcpDraft(t, "fail.md"), "contracts.0.state", "failed")
	agent.expect("status", nil, "contracts.0.fail", "1")
	agent.expect("show", mcpArgs{"contract": "sprint-1"}, "rows.1.grade.mark", "fail")
	agent.expect("show", mcpArgs{"path": "sprint-1-grade-1.md"}, "parts.0.verdict", "fail")
	agent.expect("lint", mcpArgs{"path": "sprint-1-contract.md"}, "findings.#", "0")
}

func TestMCPStaysInItsProjectAndRole(t *testing.T) {
	desk := ptytest.NewDesk(t)
	desk.Env = []string{"PARLEY_ROLE=generator"}
	outside := filepath.Join(t.TempDir(), "sprint-1-contract.md")
	text := mcpDraft(t, "round1.md")["text"].(string)
	climbing, err := filepath.Rel(desk.Dir, outside)
	if err := errors.Join(err, os.WriteFile(outside, []byte(text), 0o644),
		os.Symlink(outside, filepath.Join(desk.Dir, "link.md"))); err != nil {
		t.Fatal(err)
	}
	agent := connectMCP(t, desk)
	for _, path := range []string{outside, climbing, "link.md"} {
		agent.refuses("show", mcpArgs{"path": path}, "outside the project")
		agent.refuses("lint", mcpArgs{"contract": path}, "outside the project")
		agent.refuses("propose", mcpArgs{"contract": "sprint-1", "path": path}, "outside the project")
	}
	agent.refuses("propose", mcpArgs{"contract": "../sprint-1", "text": text}, "not a valid contract id")
	agent.refuses("review", mcpDraft(t, "accept.md"), "only the evaluator")
}

func TestMCPWaitEndsWithItsCallOrItsServer(t *testing.T) {
	desk := ptytest.NewDesk(t)
	agent := connectMCP(t, desk)
	// Well under the 50 s after which the wait would end by itself.
	awaitListeners := func(want int64) {
		t.Helper()
		deadline := time.Now().Add(30 * time.Second)
		for gjson.Get(desk.Run("status", "--json").Stdout, "listening.#").Int() != want {
			if time.Now().After(deadline) {
				t.Fatalf("never saw %d listening", want)
			}
		}
	}
	wait := func(ctx context.Context) {
		_, _ = agent.CallTool(ctx, &mcp.CallToolParams{Name: "wait", Arguments: mcpArgs{"as": "evaluator"}})
	}
	ctx, cancel := context.WithCancel(t.Context())
	go wait(ctx)
	awaitListeners(1)
	cancel()
	awaitListeners(0)

	// A client that hangs up in mid-call leaves no server behind.
	server := desk.Command("mcp")
	stdin, err := server.StdinPipe()
	if err := errors.Join(err, server.Start()); err != nil {
		t.Fatal(err)
	}
	const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18",` +
		`"capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`
	if _, err := stdin.Write([]byte(initialize + `
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"wait","arguments":{"as":"evaluator"}}}
`)); err != nil {
		t.Fatal(err)
	}
	awaitListeners(1)
	if err := stdin.Close(); err != nil {
		t.Fatal(err)
	}
	awaitListeners(0)
	if err := server.Wait(); err != nil {
		t.Errorf("the server ended with %v", err)
	}
}
