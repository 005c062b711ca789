package hook

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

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

func TestWhatWaitHandedOverIsNotRepeated(t *testing.T) {
	p := approved(t)
	p.shell("parley wait --as generator").tells("approved the terms")
	p.decide(model.Request{Kind: model.DecideRevoke, Note: "not yet"})
	p.check(p.ws.Delivered(p.contract(), model.Generator))
	p.shell("ls").tells("")
}

func TestToolsSideBySideHearOnce(t *testing.T) {
	p := approved(t)
	replies := make([]reply, 8)
	var calls sync.WaitGroup
	for i := range replies {
		calls.Go(func() { replies[i] = p.shell("ls").passes() })
	}
	calls.Wait()
	if told := slices.DeleteFunc(replies, func(r reply) bool { return r.stdout == "" }); len(told) != 1 {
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
