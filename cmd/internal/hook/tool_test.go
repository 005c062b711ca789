package hook

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"parley/cmd/internal/agent"
	"parley/model"
)

func TestShellWritesAreEdits(t *testing.T) {
	p := newProject(t)
	for _, name := range []string{"src/a.go", "src/golden.txt", "docs/a.txt", "build/old.o"} {
		p.Write(name, "a\n")
	}
	p.Write(".gitignore", "build/\n*.o\n")
	p.Git("add", ".")
	p.Write("old.log", "a\n")
	p.Write("sprint-1-contract.md", proposal)
	edits := []string{
		"sed -i s/a/b/ src/a.go", "sed -Ei.bak -e 's/a/b/' src/*.go", "perl -pi -e s/a/b/ src/a.go",
		"echo b > src/b.go", "echo b >> src/b.txt", "cat > src/b.txt <<E\nb\nE", "cat docs/a.txt | tee src/b.txt",
		"cp docs/a.txt src/", "mv src/a.go src/b.go", "rm src/a.go", "python3 gen.py > src/b.go",
		"go run ./gen > src/golden.txt", "cd src && sed -i s/a/b/ a.go", "for f in src/*.go; do sed -i s/a/b/ $f; done",
		"find src -name '*.go' -exec sed -i s/a/b/ {} +", "make; echo b > src/b.txt",
	}
	for _, command := range edits {
		p.shell(command).blocked("may not be edited")
	}
	for _, command := range []string{
		"go test ./... > /dev/null 2>&1", "go test ./... 2>&1 | grep -v ok | tee test.log", "(make) > out.txt",
		"cp src/a.go build/", "echo a > build/stamp", "rm -rf build gone old.log", "sed s/a/b/ src/a.go",
		"perl -Mstrict src/a.go", "git checkout main", "make > $(mktemp)", "cp src/a.go " + t.TempDir(),
		"parley new sprint-2 > sprint-2-contract.md",
	} {
		p.shell(command).passes()
	}
	p.decide(model.Request{Kind: model.DecideApprove})
	for _, command := range edits {
		p.shell(command).passes()
	}
	p.shell("sed -i s/a/b/ docs/a.txt").blocked("outside the approved scope")
	t.Setenv("PARLEY_ROLE", "evaluator")
	p.shell(edits[0]).blocked("the evaluator does not edit")
}

func TestACallFromOutsideIsJudgedByItsFile(t *testing.T) {
	p := newProject(t)
	p.Write("sprint-1-contract.md", proposal)
	from := func(tool, command string) outcome {
		return p.send("codex", "PreToolUse",
			fields{"cwd": t.TempDir(), "tool_name": tool, "tool_input": fields{"command": command}})
	}
	patch := "*** Begin Patch\n*** Add File: " + p.Dir + "/src/a.go\n+a\n*** End Patch\n"
	from("apply_patch", patch).blocked("may not be edited")
	from("Bash", "echo a > "+p.Dir+"/src/a.go").blocked("may not be edited")
	p.decide(model.Request{Kind: model.DecideApprove})
	from("apply_patch", patch).passes()
	from("Bash", "echo a > "+p.Dir+"/a.go").blocked("outside the approved scope")
}

func TestOtherProgramsUnderClaudesSettings(t *testing.T) {
	p := newProject(t)
	p.Write("sprint-1-contract.md", proposal)
	cursor := func(tool string, input fields) outcome {
		call := fields{"cwd": "", "workspace_roots": []string{p.Dir}, "tool_name": tool, "tool_input": input}
		return p.send("claude", "preToolUse", call)
	}
	calls := func() []outcome {
		return []outcome{
			cursor("Shell", fields{"command": "echo a > src/a.go"}),
			cursor("Write", fields{"file_path": "src/a.go", "content": "a"}),
			p.tool("claude", "create", fields{"path": "src/a.go", "file_text": "a"}),
			p.tool("claude", "Edit", fields{"path": "src/a.go", "old_str": "a", "new_str": "b"}),
			p.raw(`{"cwd":`+strconv.Quote(p.Dir)+`,"toolName":"bash","toolArgs":"{\"command\":\"touch src/a.go\"}"}`,
				"claude"),
		}
	}
	for _, r := range calls() {
		r.blocked("may not be edited")
	}
	p.decide(model.Request{Kind: model.DecideApprove})
	cursor("Shell", fields{"command": "ls"}).tells("")
	p.wantUndelivered(true)
	for _, r := range calls() {
		r.passes()
	}
	for _, r := range []outcome{
		p.send("claude", "beforeShellExecution", fields{"command": "rm -r src"}),
		p.tool("claude", "Rename", fields{"path": "src/a.go", "to": "b.go"}),
	} {
		if r.status != statusWarn || !strings.Contains(r.reason, "does not know") {
			t.Errorf("status %d, %q\nfor %s", r.status, r.reason, r.asked)
		}
	}
}

// The fixtures are what the real programs sent. cmd/tools/clients writes them.
func TestRealCalls(t *testing.T) {
	for _, program := range agent.Programs() {
		t.Run(string(program.Name), func(t *testing.T) {
			p := newProject(t)
			data, err := os.ReadFile(filepath.Join("../../../testdata/clients", string(program.Name)+".jsonl"))
			p.check(err)
			calls := strings.ReplaceAll(string(data), `"/project`, `"`+filepath.ToSlash(p.Dir))
			calls = strings.ReplaceAll(calls, " /project", " "+filepath.ToSlash(p.Dir))
			// replay returns the calls that were refused, and the events that brought the person's note.
			replay := func() (refused, told []string) {
				for text := range strings.Lines(calls) {
					line := gjson.Parse(text)
					t.Setenv("PARLEY_ROLE", line.Get("role").Str)
					r := p.raw(line.Get("call").Raw, string(program.Name))
					if r.status == statusBlock {
						refused = append(refused, r.asked)
					} else if r.passes(); strings.Contains(r.stdout, "keep it small") {
						told = append(told, line.Get("call.hook_event_name").Str)
					}
				}
				return refused, told
			}
			p.Write("sprint-1-contract.md", proposal)
			refused, _ := replay()
			if len(refused) != 2 || !strings.Contains(refused[0], "undo.txt") ||
				!strings.Contains(refused[1], "undo.txt") {
				t.Errorf("want the edit and the shell write refused, got %q", refused)
			}
			p.decide(model.Request{Kind: model.DecideApprove, Note: "keep it small"})
			if refused, told := replay(); len(refused) > 0 || !slices.Contains(told, program.Prompt) {
				t.Errorf("once approved, it refused %q and told the note at %q", refused, told)
			}
		})
	}
}
