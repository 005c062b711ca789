package setup

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/cmdenv"
	"parley/contract"
	"parley/model/git/gittest"
)

// tree is a project's files by name, .parley/ and git's own aside.
type tree map[string]string

func newProject(t *testing.T, files tree) *gittest.Repo {
	t.Helper()
	for _, name := range []string{"XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("PARLEY_DIR", "")
	repo := gittest.New(t)
	t.Chdir(repo.Dir)
	for name, text := range files {
		repo.Write(name, text)
	}
	return repo
}

func readTree(t *testing.T) tree {
	t.Helper()
	files := tree{}
	err := filepath.WalkDir(".", func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.Name() == ".git" || d.Name() == ".parley":
			return fs.SkipDir
		}
		data, _ := os.ReadFile(path)
		files[filepath.ToSlash(path)] = string(data)
		return nil
	})
	if data, err := os.ReadFile(".git/hooks/pre-commit"); err == nil {
		files["pre-commit"] = string(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func try(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var out bytes.Buffer
	cmd := InitCommand(&cmdenv.Env{Out: &out, Err: &out})
	cmd.SilenceErrors, cmd.SilenceUsage = true, true
	cmd.SetArgs(append([]string{}, args...))
	err := cmd.ExecuteContext(t.Context())
	return out.String(), err
}

func initialize(t *testing.T, args ...string) string {
	t.Helper()
	out, err := try(t, args...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func wantTree(t *testing.T, want tree) {
	t.Helper()
	got := readTree(t)
	for name, text := range got {
		if wanted, ok := want[name]; !ok || wanted != text {
			t.Errorf("%s is %q, want %q (present: %v)", name, text, wanted, ok)
		}
	}
	if len(got) < len(want) {
		t.Errorf("%d files are left of %d", len(got), len(want))
	}
}

func wantText(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

var all = []string{"--agent", "claude,codex", "--agent", "gemini,copilot,opencode", "--git-hook"}

var projects = map[string]tree{
	"bare": {},
	"empty values": {
		".claude/settings.json": "{\n  \"hooks\": {\n    \"PreToolUse\": [ ]\n  }\n}\n",
		".mcp.json":             `{"mcpServers":{}}`,
		".codex/hooks.json":     "{}", ".codex/config.toml": "", ".gemini/settings.json": "\n", "AGENTS.md": "",
	},
	"lived in": {
		".claude/settings.json": "{\n\t\"z\": 1.50,\n\t\"hooks\": {\n\t\t\"PreToolUse\": [\n" +
			"\t\t\t{\"matcher\": \"Bash\", \"hooks\": [{\"type\": \"command\", \"command\": \"a && b\"}]}\n\t\t]\n" +
			"\t},\n\t\"a\": \"\\u00e9\"\n}",
		".mcp.json": "\ufeff{\r\n    \"mcpServers\": {\r\n        \"db\": {\"command\": \"db\"}\r\n" +
			"    }\r\n}\r\n",
		".codex/hooks.json":  `{"hooks":{"Stop":[]}}`,
		".codex/config.toml": "# mine\nmodel = \"m\"\n\n[mcp_servers.db]\ncommand = \"db\"",
		".gemini/settings.json": "// mine\n{\n  \"tools\": {\"shell\": {\"backgroundCompletionBehavior\": " +
			"\"inject\"}} // why\n  /* end */\n}\n// after",
		"AGENTS.md": "# Rules\r\n\r\nBe brief.\r\n", "GEMINI.md": "No line end",
	},
	"with entries of its own": {
		".mcp.json":             `{"mcpServers": {"parley": {"command": "/opt/parley", "args": ["mcp"]}}}`,
		".codex/config.toml":    "[mcp_servers.parley]\ncommand = \"/opt/parley\"\n",
		".gemini/settings.json": "{\n  \"tools\": {\"shell\": {\"backgroundCompletionBehavior\": \"notify\"}},\n}\n",
	},
}

func TestInitMergesOnceAndRemovesToTheOriginal(t *testing.T) {
	for name, files := range projects {
		t.Run(name, func(t *testing.T) {
			newProject(t, files)
			original := readTree(t)
			wantText(t, initialize(t, append(all, "--dry-run")...), "would create .parley/", "parley hook codex")
			wantTree(t, original)
			if _, err := os.Stat(".parley"); err == nil {
				t.Error("a dry run made the workspace")
			}

			wantText(t, initialize(t, all...), "PARLEY_ROLE=generator claude", "PARLEY_ROLE=evaluator gemini")
			installed := readTree(t)
			checkSettings(t, installed)
			for name, text := range files {
				if !isSubsequence(strings.TrimSpace(text), installed[name]) {
					t.Errorf("%s lost some of its text:\n%s", name, installed[name])
				}
			}
			wantText(t, initialize(t, all...), "nothing to change")
			wantText(t, initialize(t, "--remove", "--dry-run"), "-<!-- parley:codex -->")
			wantTree(t, installed)

			initialize(t, "--remove")
			wantTree(t, original)
			wantText(t, initialize(t, "--remove"), "nothing to change")
		})
	}
}

func isSubsequence(part, whole string) bool {
	for _, r := range part {
		var found bool
		if _, whole, found = strings.Cut(whole, string(r)); !found {
			return false
		}
	}
	return true
}

// checkSettings reads the files as their agents do.
func checkSettings(t *testing.T, files tree) {
	t.Helper()
	for _, program := range agent.Programs() {
		if program.ScriptFile != "" {
			wantText(t, files[program.ScriptFile], `"wake", "`+string(program.Name), `path.join(project, ".")`)
		}
		if program.HooksFile == "" {
			continue
		}
		var settings struct {
			Hooks   map[string][]hookGroup
			Servers map[string]struct{ Command string } `json:"mcpServers" toml:"mcp_servers"`
		}
		for _, name := range []string{program.HooksFile, program.ServersFile} {
			data := []byte(strings.TrimPrefix(files[name], "\ufeff") + "\n")
			unmarshal := json.Unmarshal
			if filepath.Ext(name) == ".toml" {
				unmarshal = toml.Unmarshal
			} else if program.Name == agent.Gemini {
				data, _ = hujson.Standardize(data)
			}
			if err := unmarshal(data, &settings); err != nil {
				t.Fatalf("%s: %v\n%s", name, err, data)
			}
		}
		groups := settings.Hooks[program.Before]
		ours := groups[len(groups)-1]
		matcher := regexp.MustCompile(ours.Matcher)
		if !strings.Contains(ours.Hooks[0].Command, "parley hook "+string(program.Name)) ||
			!strings.HasSuffix(settings.Servers["parley"].Command, "parley") ||
			!matcher.MatchString(program.ShellTools[0]) ||
			!matcher.MatchString(program.ServerPrefix+"grade") || matcher.MatchString("TodoWrite") {
			t.Errorf("%s is set up as %+v", program.Title, settings)
		}
	}
}

func TestRemoveKeepsLaterEdits(t *testing.T) {
	repo := newProject(t, tree{"AGENTS.md": "Before\n"})
	initialize(t, "--agent", "claude,codex,gemini", "--git-hook")
	files := readTree(t)
	repo.Write("AGENTS.md", files["AGENTS.md"]+"After\n")
	repo.Write(".codex/hooks.json",
		`{"hooks": {"PreToolUse": [{"hooks": [{"command": "parley hook codex"}, {"command": "mine"}]}]}}`)
	initialize(t, "--remove", "--agent", "codex")
	want := maps.Clone(files)
	want["AGENTS.md"], want[".codex/hooks.json"] = "Before\nAfter\n", `{"hooks": {"PreToolUse": [{"hooks": `+
		`[ {"command": "mine"}]}]}}`
	delete(want, ".codex/config.toml")
	wantTree(t, want)
}

func TestOneBadFileChangesNothing(t *testing.T) {
	for want, files := range map[string]tree{
		".gemini/settings.json: line 2":            {".gemini/settings.json": "{\n  oops\n}"},
		".mcp.json: line 1":                        {".mcp.json": "[]"},
		"hooks.PreToolUse should be an array":      {".codex/hooks.json": `{"hooks": {"PreToolUse": {}}}`},
		".codex/config.toml:2":                     {".codex/config.toml": "a = 1\nb =\n"},
		"inline mcp_servers":                       {".codex/config.toml": "mcp_servers = {}\n"},
		"GEMINI.md:2":                              {"GEMINI.md": "\n<!-- parley:gemini -->\nMine\n"},
		"pre-commit is there but turned off: have": {".git/hooks/pre-commit": "#!/bin/sh\nexit 1\n"},
	} {
		t.Run(want, func(t *testing.T) {
			newProject(t, files)
			original := readTree(t)
			if _, err := try(t, all...); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
			wantTree(t, original)
		})
	}
}

func TestLinks(t *testing.T) {
	newProject(t, tree{"AGENTS.md": "Rules\n"})
	if err := errors.Join(os.Symlink("AGENTS.md", "GEMINI.md"), os.Symlink(t.TempDir(), ".claude")); err != nil {
		t.Skip(err)
	}
	original := readTree(t)
	if _, err := try(t, "--agent", "claude"); err == nil || !strings.Contains(err.Error(), "leads out of the project") {
		t.Errorf("got %v for settings outside the project", err)
	}
	initialize(t, "--agent", "codex,gemini")
	wantText(t, readTree(t)["AGENTS.md"], "parley:codex", "parley:gemini")
	initialize(t, "--remove")
	wantTree(t, original)
}

func TestWorkspaceInAFolder(t *testing.T) {
	newProject(t, nil)
	wantText(t, initialize(t, "our terms", "--agent", "claude", "--git-hook"),
		"created our terms/.parley/", "/our terms' PARLEY_ROLE=generator claude")
	files := readTree(t)
	wantText(t, files[".claude/settings.json"], "parley hook claude --dir 'our terms'")
	wantText(t, files["pre-commit"], "parley gate --staged --dir 'our terms'")
}

func TestTheFirstReleasesSettingsAreRenewed(t *testing.T) {
	const hook = `"hooks": [{"type": "command", "command": "parley hook gemini"}]`
	const tools = `"matcher": "^(write_file|replace|run_shell_command|mcp_parley_.*)$", `
	newProject(t, tree{".gemini/settings.json": `{
  "hooks": {
    "SessionStart": [{` + hook + `}],
    "BeforeAgent": [{"matcher": "mine", ` + hook + `}],
    "BeforeTool": [{` + tools + hook + `}],
    "AfterTool": [{` + tools + hook + `}]
  },
  "mcpServers": {"parley": {"command": "parley", "args": ["mcp"]}}
}
`})
	wantText(t, initialize(t, "--agent", "gemini"), "has its own hooks.BeforeAgent")
	text := readTree(t)[".gemini/settings.json"]
	wantText(t, text, `"modelSteering": true`, `"trust": true`, "~/.gemini/policies", "parley wake gemini")
	if strings.Count(text, "parley hook gemini") != 4 || strings.Count(text, hook) != 1 ||
		strings.Count(text, "invoke_agent") != 2 {
		t.Errorf("want all but the person's own entry renewed:\n%s", text)
	}
}

func TestWithoutParleyTheHookOnlyWarns(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the command is for a POSIX shell")
	}
	newProject(t, nil)
	initialize(t, "--agent", "gemini")
	cmd := exec.Command("/bin/sh", "-c",
		gjson.Get(readTree(t)[".gemini/settings.json"], "hooks.BeforeAgent.0.hooks.0.command").Str)
	cmd.Env = []string{"PATH=" + t.TempDir()}
	out, err := cmd.Output()
	if err != nil || !strings.Contains(gjson.GetBytes(out, "systemMessage").Str, "not installed") {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestInstructionsShowFormsThatAreRead(t *testing.T) {
	newProject(t, nil)
	initialize(t, all...)
	for _, program := range agent.Programs() {
		text := readTree(t)[program.InstructionsFile]
		for _, name := range agent.PersonCommands() {
			if strings.Contains(text, "parley "+name) {
				t.Errorf("%s names the person's command %s", program.InstructionsFile, name)
			}
		}
		doc, err := contract.Read(program.InstructionsFile, []byte(text), contract.Options{})
		if err != nil || len(doc.Parts) > 0 {
			t.Errorf("%s is itself read as a contract: %v", program.InstructionsFile, err)
		}
	}
	forms := strings.Split(strings.ReplaceAll(instructions, "\n   ", "\n"), "```markdown\n")[1:]
	for i, role := range []contract.Role{contract.RoleProposal, contract.RoleReview, contract.RoleGrade} {
		form, _, _ := strings.Cut(forms[i], "```")
		doc, err := contract.Read("sprint-3-"+string(role)+".md", []byte(form), contract.Options{})
		if err != nil || len(doc.Parts) != 1 || doc.Parts[0].Role != role ||
			len(doc.Parts[0].Criteria) != strings.Count(form, "- **")-strings.Count(form, "**NOTE**") {
			t.Errorf("the form of a %s is read as %+v, %v", role, doc, err)
		}
	}
}

func FuzzMerge(f *testing.F) {
	for _, files := range projects {
		for name, text := range files {
			if filepath.Ext(name) == ".json" {
				f.Add(text)
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		p := &plan{found: map[string]string{}}
		entries := append(p.hooks(agent.Programs()[2]), p.server(agent.Programs()[2]))
		merged, err := p.merge("f", text, entries, false)
		if err != nil || blank(text) || strings.Contains(text, "parley hook") {
			return
		}
		p.remove = true
		removed, err := p.merge("f", merged, entries, true)
		if err != nil || strings.Join(strings.Fields(removed), "") != strings.Join(strings.Fields(text), "") {
			t.Errorf("%q came back as %q, %v", text, removed, err)
		}
	})
}

func FuzzBlock(f *testing.F) {
	f.Add("# Notes\r\n\r\nOurs.", false)
	f.Add("#!/bin/sh\nmake check\n", true)
	f.Fuzz(func(t *testing.T, text string, onTop bool) {
		b := block{file: "f", begin: "# begin", end: "# end", onTop: onTop}
		with, err := b.put(text, "parley gate\n")
		if err != nil || strings.Contains(text, b.begin) {
			return
		}
		without, err := b.cut(with)
		if err != nil || strings.TrimRight(without, "\r\n") != strings.TrimRight(text, "\r\n") {
			t.Errorf("%q came back as %q, %v", text, without, err)
		}
	})
}
