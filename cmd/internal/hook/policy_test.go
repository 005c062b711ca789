package hook

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"parley/cmd/internal/agent"
	"parley/model"
	"parley/model/workspace"
)

// everyEdit changes one file with each editing tool of each agent.
func (p *project) everyEdit(path string) []outcome {
	p.Helper()
	abs := filepath.Join(p.Dir, path)
	change := fields{"old_string": "a", "new_string": "b"}
	update := "*** Update File: " + path + "\n@@\n-a\n+b\n"
	return []outcome{
		p.write(path, "a"),
		p.tool("claude", "Edit", fields{"file_path": abs, "old_string": "a", "new_string": "b", "replace_all": false}),
		p.tool("claude", "MultiEdit", fields{"file_path": abs, "edits": []fields{change}}),
		p.tool("claude", "NotebookEdit", fields{"notebook_path": abs, "new_source": "b"}),
		p.tool("gemini", "write_file", fields{"file_path": path, "content": "a"}),
		p.tool("gemini", "replace",
			fields{"file_path": path, "instruction": "Change it", "old_string": "a", "new_string": "b"}),
		p.patch(update),
		p.tool("codex", "Bash",
			fields{"command": "apply_patch <<'EOF'\n*** Begin Patch\n" + update + "*** End Patch\nEOF"}),
	}
}

func TestCodeFollowsTheState(t *testing.T) {
	p := newProject(t)
	expect := func(why string) {
		t.Helper()
		for _, r := range p.everyEdit("src/editor.go") {
			if why == "" {
				r.passes()
			} else {
				r.blocked(why)
			}
		}
	}
	expect("there is no contract")
	p.Write("sprint-1-contract.md", proposal)
	expect("gate of sprint-1 is closed")
	p.Write("sprint-1-review.md", review)
	expect("gate of sprint-1 is closed")
	p.decide(model.Request{Kind: model.DecideApprove})
	expect("")

	// The same size and time as the approved file, as a cache would see it.
	file := filepath.Join(p.Dir, "sprint-1-contract.md")
	info, err := os.Stat(file)
	p.check(err)
	p.check(os.WriteFile(file, []byte(strings.Replace(proposal, "every", "other", 1)), 0o644))
	p.check(os.Chtimes(file, info.ModTime(), info.ModTime()))
	expect("gate of sprint-1 is closed")
	p.Write("sprint-1-contract.md", proposal)
	expect("")

	p.Write("sprint-1-handoff.md", "---\ncontract: sprint-1\nrole: handoff\n---\n# Handoff\n\nBoth are built.\n")
	expect("is delivered")
	p.Write("sprint-1-grade.md",
		"---\ncontract: sprint-1\nrole: grade\n---\n- **C1** FAIL: corners only\n- **C2** PASS\n")
	expect("")
	p.decide(model.Request{Kind: model.DecideEscalate, Note: "stuck", Owner: "design"})
	expect("is escalated")
	p.decide(model.Request{Kind: model.DecideAccept, Note: "good enough"})
	expect("is accepted")
}

func TestScope(t *testing.T) {
	p := approved(t)
	outside := t.TempDir()
	p.link("src/core", "engine")
	p.link("src/out", outside)
	p.link("src/record", "../.parley")
	p.link("shortcut", "src/editor")
	for _, path := range []string{
		"src/a.go", "src/new/deep/a.go", "docs/../src/a.go", "shortcut/a.go", "src/engineer.go",
	} {
		p.write(path, "").passes()
	}
	for path, why := range map[string]string{
		"main.go":                 "outside the approved scope of sprint-1 (src/**)",
		"src/../main.go":          "outside the approved scope",
		"src/engine/a.go":         "forbidden by sprint-1",
		"src/core/a.go":           "src/engine/a.go is forbidden",
		"shortcut/../engine/a.go": "forbidden",
		"src/out/a.go":            "outside the project",
		"../a.go":                 "outside the project",
		"/etc/profile":            "outside the project",
		"src/record/config.yaml":  "Parley's record",
	} {
		p.write(path, "").blocked(why)
	}
	p.tool("gemini", "write_file",
		fields{"FILE_PATH": "src/a.go", "file_path": "main.go", "notebook_path": "src/a.go"}).
		blocked("main.go")
	p.write(filepath.Join(outside, "draft.md"), "").passes()
	p.Commit("Start")
	p.write(filepath.Join(p.Link("other").Dir, "main.go"), "").blocked("outside the project")

	p.patch("*** Add File: src/a.go\n+*** Add File: main.go\n*** Delete File: src/b.go\n").passes()
	p.patch("*** Add File: src/a.go\n+a\n  *** Delete File: main.go\r\n").blocked("main.go is outside")
	p.patch("*** Update File: src/a.go\n*** Move to: src/engine/a.go\n@@\n-a\n+b\n").blocked("forbidden")
	p.patch("*** Update File: main.go\n*** Move to: src/main.go\n@@\n-a\n+b\n").blocked("main.go is outside")
	p.send("gemini", "BeforeTool", fields{
		"cwd": p.Dir + "/src", "tool_name": "write_file",
		"tool_input": fields{"file_path": "engine/a.go", "content": ""},
	}).blocked("forbidden")
}

func TestNamedContract(t *testing.T) {
	p := approved(t)
	p.Write("sprint-2-contract.md",
		strings.NewReplacer("sprint-1", "sprint-2", "Sprint 1", "Sprint 2").Replace(proposal))
	p.write("src/a.go", "").blocked("gate of sprint-2")
	t.Setenv("PARLEY_CONTRACT", "sprint-1")
	p.write("src/a.go", "").passes()
	t.Setenv("PARLEY_CONTRACT", "sprint-9")
	p.write("src/a.go", "").blocked("no contract is named")
	p.write("sprint-9-contract.md", "").passes()
}

func TestExemption(t *testing.T) {
	p := newProject(t)
	exempt := func(d time.Duration) {
		_, err := p.ws.Decide(model.WorkspaceKey, model.Request{Kind: model.DecideExempt, For: d, Note: "a typo"})
		p.check(err)
	}
	exempt(time.Hour)
	p.write("main.go", "").tells("without a contract until")
	p.write(".parley/config.yaml", "").blocked("Parley's record")
	exempt(0)
	p.write("main.go", "").blocked("needs a signed contract again")
}

func TestNegotiationDoesNotOpenTheRepository(t *testing.T) {
	p := newProject(t)
	p.Write("README.md", "# A game\n")
	p.Write("package.json", "{}")
	p.Write("docs/code-review.md", "# How we read code\n")
	p.Write("sprint-1-contract.md", proposal)
	p.write("sprint-1-contract.md", "").passes()
	p.write("sprint-2-contract.md", "a first line").passes()
	p.write("plans/editor.md", proposal).passes()
	p.write("sprint-1-review.md", review).passes()
	p.write("contracts/notes.md", "notes").passes()
	p.patch("*** Add File: editor.md\n+" + strings.ReplaceAll(proposal, "\n", "\n+") + "\n").passes()
	for path, text := range map[string]string{
		"README.md": proposal, "package.json": "{}", "notes.md": "notes", "docs/code-review.md": "more",
		"contract.go": proposal, "contracts/Token.sol": "",
		"contracts/abi.json": "{}", ".github/workflows/review.yml": "on: push",
	} {
		p.write(path, text).blocked("may not be edited")
	}
}

func TestRoles(t *testing.T) {
	p := approved(t)
	t.Setenv("PARLEY_ROLE", "generator")
	p.shell("parley propose sprint-1 a.md && parley handoff sprint-1 -").passes()
	p.shell("PARLEY_ROLE=evaluator parley --dir . review sprint-1 -").blocked("is the evaluator's")
	p.tool("codex", "mcp__parley__grade", fields{}).blocked("is the evaluator's")
	p.tool("gemini", "mcp_parley_review", fields{}).blocked("is the evaluator's")
	p.tool("claude", "mcp__forge__review", fields{}).passes()
	p.write("sprint-1-review.md", review+"- **NEW** More\n").blocked("evaluator's review")
	p.write("sprint-1-review-2.md", "").blocked("evaluator's review")
	p.write("innocent.md", review).blocked("evaluator's review")
	p.shell("rm sprint-1-review.md").blocked("evaluator's review")
	p.shell("cat > other.md <<'EOF'\n" + review + "EOF").blocked("evaluator's review")
	p.write("sprint-1-contract.md", proposal+"\n## Evaluator review\n\nVerdict: accept\n").blocked("evaluator's review")
	p.write("sprint-1-contract.md", strings.Replace(proposal, "every", "each", 1)).passes()
	p.write("src/templates/review.md", "# {{title}}\n").passes()

	t.Setenv("PARLEY_ROLE", "evaluator")
	p.shell("go test ./... > out.txt; parley grade sprint-1 -").passes()
	p.tool("claude", "mcp__parley__propose", fields{}).blocked("is the generator's")
	p.write("src/a.go", "").blocked("evaluator does not edit")
	p.write("sprint-1-review.md", review+"- **NEW** More\n").passes()
	p.write("sprint-1-contract.md", proposal+"\n## Evaluator review\n\nVerdict: accept\n").passes()
	p.tool("claude", "Edit", fields{"file_path": "sprint-1-contract.md", "old_string": "every", "new_string": "each"}).
		blocked("generator's proposal")
	p.patch("*** Update File: sprint-1-contract.md\n@@\n ## Acceptance criteria\n+- **C0** More\n").
		blocked("generator's proposal")
	p.patch("*** Update File: sprint-1-contract.md\n@@\n+\n+## Evaluator review\n+\n+Verdict: accept\n").passes()
	p.patch("*** Delete File: sprint-1-contract.md\n").blocked("generator's proposal")

	t.Setenv("PARLEY_ROLE", "boss")
	p.write("src/a.go", "").blocked(`"boss" is not a role`)
	p.shell("ls").passes()
}

func TestProtectedFiles(t *testing.T) {
	p := newProject(t)
	p.Write("sprint-1-contract.md", strings.Split(proposal, "## Scope")[0])
	p.Write("sprint-1-review.md", review)
	p.decide(model.Request{Kind: model.DecideApprove})
	p.Write("team/hooks.json", "{}")
	p.link(".codex/hooks.json", "../team/hooks.json")
	p.write("anything.go", "").passes()
	for _, path := range []string{
		".parley/journal/a.jsonl", ".PARLEY/config.yaml", "sprint-1.signoff.md", "docs/New.Signoff.md",
		".claude/settings.json", ".claude/settings.local.json", ".mcp.json", ".codex/config.toml", "team/hooks.json",
		".gemini/settings.json", ".git/hooks/pre-commit",
	} {
		for _, r := range p.everyEdit(path) {
			r.blocked(path)
		}
	}
	p.write(os.Getenv("HOME")+"/.claude/settings.json", "").blocked("own settings")
	p.write(os.Getenv("HOME")+"/.claude/plans/a.md", "").passes()
	p.write(os.Getenv("XDG_CONFIG_HOME")+"/parley/config.yaml", "").blocked("person's own")
	p.write(p.ws.StateDir()+"/consent", "").blocked("person's own")
	for _, command := range []string{
		"echo APPROVED >> sprint-1.signoff.md", "cd .parley && rm -r journal",
		"rm -rf .parl*", "rm *.md", "rm -rf .", "mv .codex off",
		"cp team/hooks.json .codex", "sed -i s/a/b/ .mcp.json",
		"tee $XDG_CONFIG_HOME/parley/config.yaml", "git checkout HEAD~ -- .parley",
	} {
		p.shell(command).blocked("")
	}
	p.tool("gemini", "run_shell_command", fields{"command": "rm a.jsonl", "dir_path": ".parley/journal"}).
		blocked("Parley's record")
	for _, command := range []string{
		"cat .parley/journal/* sprint-1.signoff.md > /dev/null", "git add .parley && git commit -m 'rm .parley'",
		"cp -r .parley/journal /tmp/copy", "rm -rf build *.o .claude", "cp ../a.txt .", "find . -name '*.o' -delete",
	} {
		p.shell(command).passes()
	}
}

func TestThePersonsCommands(t *testing.T) {
	p := approved(t)
	for _, name := range agent.PersonCommands() {
		p.shell("yes | script -qc 'parley --dir . " + name + " sprint-1' /dev/null").blocked("person's to decide")
		p.tool("gemini", "run_shell_command", fields{"command": "parley " + name}).blocked("person's to decide")
		p.tool("codex", "Bash", fields{"command": []string{"bash", "-lc", "parley " + name}}).
			blocked("person's to decide")
		p.shell("parley show " + name + "; echo parley " + name).passes()
	}
	p.shell("printf ay | script -qc 'parley .' /dev/null").blocked("person's to decide")
	p.shell("script -qc 'parley status' /dev/null").passes()
	p.shell("parley init --remove").blocked("own settings")
	p.shell("parley init --agent claude --dry-run").passes()
}

func TestFindsTheWorkspace(t *testing.T) {
	p := newProject(t)
	p.check(os.MkdirAll(p.Dir+"/team/terms", 0o755))
	p.check(os.Rename(p.Dir+"/.parley", p.Dir+"/team/terms/.parley"))
	edit := fields{
		"cwd": p.Dir + "/src/deep", "tool_name": "Edit", "tool_input": fields{"file_path": p.Dir + "/main.go"},
	}
	p.send("claude", "PreToolUse", edit, "--dir", "team/terms").blocked("no contract")
	edit["cwd"] = t.TempDir()
	t.Setenv("CLAUDE_PROJECT_DIR", p.Dir)
	p.send("claude", "PreToolUse", edit, "--dir", "team/terms").blocked("no contract")
}

func TestContractsFolderWithoutGit(t *testing.T) {
	p := newProject(t)
	p.check(errors.Join(os.RemoveAll(p.Dir+"/.git"), os.RemoveAll(p.Dir+"/.parley")))
	p.Write("contracts/sprint-1-contract.md", proposal)
	var err error
	p.ws, err = workspace.Open(p.Dir+"/contracts", workspace.Options{})
	p.check(err)
	p.decide(model.Request{Kind: model.DecideApprove})
	p.write("src/a.go", "").passes()
	p.write("contracts/notes.md", "").passes()
	edit := fields{"cwd": p.Dir + "/src", "tool_name": "Edit", "tool_input": fields{"file_path": p.Dir + "/main.go"}}
	p.send("claude", "PreToolUse", edit).blocked("main.go is outside the approved scope")
}

func TestProjectThatDidNotOptIn(t *testing.T) {
	p := newProject(t)
	p.check(os.RemoveAll(p.Dir + "/.parley"))
	p.check(os.RemoveAll(p.ws.StateDir()))
	p.Write("sprint-1-contract.md", proposal)
	t.Chdir(p.Dir)
	for _, r := range append(p.everyEdit("main.go"), p.raw("{", "claude"), p.send("claude", "SessionStart", nil)) {
		r.tells("")
	}
	for _, path := range []string{p.Dir + "/.parley", p.ws.StateDir()} {
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%s was made", path)
		}
	}
}

func TestFailures(t *testing.T) {
	p := approved(t)
	t.Chdir(p.Dir)
	for _, payload := range []string{
		"", "[]", `{"hook_event_name":"PreToolUse","tool_name":"Write","tool_input":{"file_path":"src/a`,
		`{"tool_name":"Write","tool_input":{}}`, `{"tool_name":"Write","tool_input":{"file_path":7}}`,
	} {
		p.raw(payload, "claude").blocked("could not be judged")
	}
	p.tool("codex", "apply_patch", fields{"command": "hello"}).blocked("names no file")
	p.raw(`{"hook_event_name":"Stop","last`, "claude").tells("")
	for _, args := range [][]string{{}, {"cursor"}, {"claude", "--nope"}, {"claude", "codex"}} {
		if r := p.raw("{}", args...); r.status != statusWarn {
			t.Errorf("%q: status %d, want a warning that blocks nothing", args, r.status)
		}
	}

	p.Write(".parley/config.yaml", "rules: [")
	p.write("src/a.go", "").blocked("config.yaml")
	p.shell("parley approve").blocked("person's to decide")
	p.shell("make > log").tells("")
	p.tool("claude", "Read", fields{"file_path": "src/a.go"}).tells("")
	p.send("claude", "Stop", fields{"stop_hook_active": false}).tells("")
	p.send("gemini", "AfterAgent", nil).tells("")
	if r := p.send("claude", "UserPromptSubmit", fields{"prompt": "go on"}); r.status != statusWarn {
		t.Errorf("a prompt got status %d, want a warning that blocks nothing", r.status)
	}
}

func TestPanicsAndHangsBecomeErrors(t *testing.T) {
	if _, err := guarded(t.Context(), func(context.Context) (reply, error) { panic("oops") }); err == nil {
		t.Error("a panic gave no error")
	}
	over, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := guarded(over, func(context.Context) (reply, error) { <-t.Context().Done(); return reply{}, nil })
	if err == nil {
		t.Error("a hang gave no error")
	}
}
