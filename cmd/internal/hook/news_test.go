package hook

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"parley/cmd/internal/cmdenv"
	"parley/cmd/internal/exchange"
	"parley/cmd/internal/output"
	"parley/model"
)

func TestEachSessionHearsEachDecisionOnce(t *testing.T) {
	p := approved(t)
	p.shell("ls").tells("approved the terms")
	p.shell("ls").tells("")
	if c := p.contract(); c.Undelivered || !slices.Contains(c.Decisions[0].Delivered, model.Generator) {
		t.Errorf("the delivery was not recorded: %+v", c.Decisions)
	}

	p.session = "two"
	ls := fields{"tool_name": "run_shell_command", "tool_input": fields{"command": "ls"}}
	p.send("gemini", "BeforeTool", ls).tells("")
	p.send("gemini", "AfterTool", ls).tells("approved the terms")
	p.decide(model.Request{Kind: model.DecideComment, Note: "mind the \x1b[2J edges"})
	p.send("gemini", "BeforeAgent", fields{"prompt": "go on"}).tells("mind the ␛[2J edges")
	p.send("gemini", "AfterTool", ls).tells("")

	p.session = "one"
	p.write("main.go", "").blocked("mind the")
	p.send("codex", "UserPromptSubmit", fields{"prompt": "go on"}).tells("")
	p.decide(model.Request{Kind: model.DecideUndo})
	p.write("src/a.go", "").tells("undid")
}

// wait runs one as an agent's shell would, between the hooks, and returns its text.
func (p *project) wait() string {
	p.Helper()
	p.shell("parley wait --as generator").tells("")
	var text string
	x := exchange.Exchange{Env: &cmdenv.Env{Dir: p.Dir}}
	p.check(x.Wait(p.Context(), exchange.Wait{As: "generator"}, func(a output.Answer) error {
		text = a.Message
		return nil
	}))
	return text
}

func (p *project) afterShell(command, printed string) outcome {
	p.Helper()
	return p.send("claude", "PostToolUse", fields{
		"tool_name": "Bash", "tool_input": fields{"command": command}, "tool_response": fields{"stdout": printed},
	})
}

func (p *project) wantUndelivered(want bool) {
	p.Helper()
	if got := p.contract().Undelivered; got != want {
		p.Errorf("undelivered is %v, want %v", got, want)
	}
}

func TestAWaitDeliversOnlyWhatTheModelSaw(t *testing.T) {
	p := approved(t)
	text := p.wait()
	p.wantUndelivered(true)
	p.afterShell("parley wait --as generator", text).tells("")
	p.wantUndelivered(false)

	p.decide(model.Request{Kind: model.DecideComment, Note: "keep it small"})
	p.wait()
	p.wantUndelivered(true)
	p.afterShell("parley wait --as generator", "Running in the background").tells("keep it small")
	p.wantUndelivered(false)
}

func TestASubagentTakesNoNews(t *testing.T) {
	p := approved(t)
	for _, name := range []string{"claude", "codex"} {
		ls := fields{"tool_name": "Bash", "tool_input": fields{"command": "ls"}, "agent_id": "helper"}
		p.send(name, "PreToolUse", ls).tells("")
		p.send(name, "PostToolUse", ls).tells("")
	}
	helper := fields{"tool_name": "invoke_agent", "tool_input": fields{"prompt": "look"}}
	p.send("gemini", "BeforeTool", helper).tells("")
	p.send("gemini", "AfterTool",
		fields{"tool_name": "run_shell_command", "tool_input": fields{"command": "ls"}}).tells("")
	p.wantUndelivered(true)
	p.send("gemini", "AfterTool", helper).tells("approved the terms")
	p.wantUndelivered(false)
}

func TestAStartDeliversNoDecision(t *testing.T) {
	for name, prompt := range map[string]string{"claude": "UserPromptSubmit", "gemini": "BeforeAgent"} {
		for _, source := range []string{"startup", "resume"} {
			p := approved(t)
			p.send(name, "SessionStart", fields{"source": source}).tells("approved the terms")
			p.wantUndelivered(true)
			p.send(name, prompt, fields{"prompt": "go on"}).tells("approved the terms")
			p.wantUndelivered(false)
		}
	}
}

func TestAWrittenFileIsReadBack(t *testing.T) {
	p := approved(t)
	p.shell("ls").passes()
	for _, c := range []struct{ name, text, want string }{
		{"sprint-1-grade.md", "Verdict: PASS\n\n- **C1** PASS\n", "1 of 2 criteria judged; C2 has no row"},
		{"sprint-1-grade.md", "- **C1** PASS\n- **C2** PASS\n- **C7** PASS\n", "C7 matches no criterion"},
		{"sprint-2-contract.json", `{"criteria": [`, "sprint-2-contract.json counts for no contract"},
		{"README.md", "# Editor\n", ""},
	} {
		p.Write(c.name, c.text)
		written := fields{"tool_name": "Write", "tool_input": fields{"file_path": p.Dir + "/" + c.name}}
		p.send("claude", "PostToolUse", written).tells(c.want)
	}
}

func TestToolsSideBySideHearOnce(t *testing.T) {
	p := approved(t)
	replies := make([]outcome, 8)
	var calls sync.WaitGroup
	for i := range replies {
		calls.Go(func() { replies[i] = p.shell("ls").passes() })
	}
	calls.Wait()
	if told := slices.DeleteFunc(replies, func(r outcome) bool { return r.stdout == "" }); len(told) != 1 {
		t.Errorf("told %d times, want once", len(told))
	}
}

func TestASessionStartsKnowingItsRole(t *testing.T) {
	p := newProject(t)
	t.Setenv("PARLEY_ROLE", "evaluator")
	p.send("codex", "SessionStart", fields{"source": "startup"}).tells("you are the evaluator")
	p.Write("sprint-1-contract.md", proposal)
	p.send("claude", "SessionStart", fields{"source": "compact"}).tells("rectangle tool")
}

func TestNoScanWithoutNeed(t *testing.T) {
	p := approved(t)
	for range 2 {
		p.shell("ls").passes()
	}
	versions := func() int {
		files, _ := os.ReadDir(filepath.Join(p.Dir, ".parley", "versions"))
		return len(files)
	}
	kept := versions()
	p.Write("sprint-1-contract.md", proposal+"\nA scan would keep this version.\n")
	p.shell("go test ./... > out.txt").passes()
	p.tool("claude", "Grep", fields{"pattern": "a"}).passes()
	p.tool("claude", "mcp__parley__status", fields{}).passes()
	if versions() != kept {
		t.Error("the workspace was scanned")
	}
	p.write("src/a.go", "").blocked("closed")
	if versions() == kept {
		t.Error("this test cannot see a scan")
	}
}

func BenchmarkEditAt100Contracts(b *testing.B) {
	p := approved(b)
	for i := 2; i <= 100; i++ {
		id := fmt.Sprint("sprint-", i)
		p.Write(id+"-contract.md",
			strings.NewReplacer("sprint-1", id, "Sprint 1", fmt.Sprint("Sprint ", i)).Replace(proposal))
	}
	b.Setenv("PARLEY_CONTRACT", "sprint-1")
	p.write("src/a.go", "").passes()
	for b.Loop() {
		p.write("src/a.go", "").passes()
	}
}
