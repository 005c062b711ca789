// Package agent holds what is known of each coding agent's own program: its
// settings files, hook events and tools. Package setup writes settings from
// this table and package hook reads calls by it, so the two cannot drift apart.
// It writes nothing.
package agent

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// Name is how the command line names an agent's program.
type Name string

// The programs.
const (
	Claude   Name = "claude"
	Codex    Name = "codex"
	Gemini   Name = "gemini"
	Copilot  Name = "copilot"
	OpenCode Name = "opencode"
)

// Server is the name of Parley's MCP server in every program's settings.
const Server = "parley"

// Waking is a program's own means of waking an idle agent.
type Waking int

// The means.
const (
	// ByRewake is a hook that runs on in the background, and wakes the agent by exiting 2.
	ByRewake Waking = iota + 1
	// ByQueue is such a hook that calls `codex queue`.
	ByQueue
	// ByBackground is a background command of the agent's own, whose output steers the model.
	ByBackground
	// ByScript is Parley's script inside the program, which sends a prompt.
	ByScript
)

// Program is one agent's protocol. Paths are relative to the project, and empty where it has no such file.
type Program struct {
	Name  Name
	Title string
	// Launch starts it so that its hooks and tools inherit the pane's environment.
	Launch string
	// Trust is what the person must do before it obeys a project's settings.
	Trust string
	// Home is its folder in the person's home, where its plans and notes are.
	Home string
	// ProjectVariable names the folder that it was started in, if it says.
	ProjectVariable string
	// ShellVariable is set in the commands that it runs.
	ShellVariable string
	// TopOnly is set if it runs no hooks when it is started below the project's top.
	TopOnly bool

	HooksFile, ServersFile, InstructionsFile, ScriptFile, PolicyFile string
	// LocalHooksFile is personal, and the only one whose hooks it runs from a subfolder.
	LocalHooksFile string
	// Overrides are other files that could turn the hooks off.
	Overrides []string

	// The hook events: a session starts, the person sends a prompt, a tool is
	// about to run, a tool has run, the agent ends its turn.
	Start, Prompt, Before, After, Stop string
	// TellsAtStart and TellsBefore are set if text from those hooks surely reaches the model.
	TellsAtStart, TellsBefore bool
	Waking                    Waking

	EditTools, ShellTools []string
	// PlanTool asks the person to approve a plan.
	PlanTool string
	// SubagentTool is set where only its call tells a subagent's calls from the agent's.
	SubagentTool string
	// ServerPrefix starts the names of Parley's MCP tools.
	ServerPrefix string
}

// Programs returns them all.
func Programs() []Program {
	return []Program{{
		Name: Claude, Title: "Claude Code", Launch: "claude", Home: ".claude",
		ProjectVariable: "CLAUDE_PROJECT_DIR", ShellVariable: "CLAUDECODE",
		Trust:     "Claude Code asks whether to trust this folder and its MCP server: say yes.",
		HooksFile: ".claude/settings.json", ServersFile: ".mcp.json", InstructionsFile: ".claude/rules/parley.md",
		LocalHooksFile: ".claude/settings.local.json",
		Start:          "SessionStart", Prompt: "UserPromptSubmit", Before: "PreToolUse", After: "PostToolUse",
		Stop:         "Stop",
		TellsAtStart: true, TellsBefore: true, Waking: ByRewake,
		EditTools:  []string{"Write", "Edit", "MultiEdit", "NotebookEdit"},
		ShellTools: []string{"Bash", "PowerShell", "Monitor"},
		PlanTool:   "ExitPlanMode", ServerPrefix: "mcp__" + Server + "__",
	}, {
		// Sessions on Codex's shared background server would share one PARLEY_ROLE.
		Name: Codex, Title: "Codex", Launch: "codex --no-daemon", Home: ".codex", ShellVariable: "CODEX_THREAD_ID",
		Trust:     "Codex runs no hook until you trust this folder, and then the hooks in /hooks.",
		HooksFile: ".codex/hooks.json", ServersFile: ".codex/config.toml", InstructionsFile: "AGENTS.md",
		Start: "SessionStart", Prompt: "UserPromptSubmit", Before: "PreToolUse", After: "PostToolUse", Stop: "Stop",
		TellsAtStart: true, TellsBefore: true, Waking: ByQueue,
		EditTools: []string{"apply_patch"}, ShellTools: []string{"Bash"}, ServerPrefix: "mcp__" + Server + "__",
	}, {
		Name: Gemini, Title: "Gemini CLI", Launch: "gemini", Home: ".gemini",
		ProjectVariable: "GEMINI_PROJECT_DIR", ShellVariable: "GEMINI_CLI", TopOnly: true,
		Trust:     "Gemini CLI runs no hook until you trust this folder, and none if it is started in a subfolder.",
		HooksFile: ".gemini/settings.json", ServersFile: ".gemini/settings.json", InstructionsFile: "GEMINI.md",
		PolicyFile: ".gemini/parley.toml",
		Start:      "SessionStart", Prompt: "BeforeAgent", Before: "BeforeTool", After: "AfterTool", Stop: "AfterAgent",
		Waking:    ByBackground,
		EditTools: []string{"write_file", "replace"}, ShellTools: []string{"run_shell_command"},
		SubagentTool: "invoke_agent", ServerPrefix: "mcp_" + Server + "_",
	}, {
		// Given events in Claude Code's spelling, it uses that program's names for its tools too.
		Name: Copilot, Title: "Copilot CLI", Home: ".copilot",
		Launch:          "copilot --experimental --allow-tool 'shell(parley:*)' --allow-tool " + Server,
		ProjectVariable: "COPILOT_PROJECT_DIR", ShellVariable: "COPILOT_CLI",
		Trust:     "Copilot CLI runs no hook until you trust this folder, and is woken only with --experimental.",
		HooksFile: ".github/hooks/parley.json", ServersFile: ".github/mcp.json",
		InstructionsFile: ".github/copilot-instructions.md", ScriptFile: ".github/extensions/parley/extension.mjs",
		Overrides: []string{".github/copilot/settings.json", ".github/copilot/settings.local.json"},
		Start:     "SessionStart", Prompt: "UserPromptSubmit", Before: "PreToolUse", After: "PostToolUse",
		TellsAtStart: true, TellsBefore: true, Waking: ByScript,
		EditTools:  []string{"Write", "Edit", "apply_patch", "str_replace_editor"},
		ShellTools: []string{"Bash", "powershell"}, ServerPrefix: Server + "-",
	}, {
		// Its script calls the hook, and starts the MCP server.
		Name: OpenCode, Title: "OpenCode", Launch: "opencode", Home: ".local/share/opencode", ShellVariable: "OPENCODE",
		Trust:            "OpenCode loads the plugin at its next start.",
		InstructionsFile: "AGENTS.md", ScriptFile: ".opencode/plugins/parley.js",
		Start: "SessionStart", Prompt: "UserPromptSubmit", Before: "PreToolUse", After: "PostToolUse",
		Waking:    ByScript,
		EditTools: []string{"write", "edit", "multiedit", "patch", "apply_patch"}, ShellTools: []string{"bash"},
		ServerPrefix: Server + "_",
	}}
}

// Find returns the program with this name.
func Find(name string) (Program, error) {
	for _, p := range Programs() {
		if string(p.Name) == name {
			return p, nil
		}
	}
	return Program{}, fmt.Errorf("%q is not an agent that Parley knows: use %s", name, strings.Join(Names(), ", "))
}

// Names lists the programs' names.
func Names() []string {
	var names []string
	for _, p := range Programs() {
		names = append(names, string(p.Name))
	}
	return names
}

// Matcher is the regular expression for the tools whose calls the hook needs to see.
func (p Program) Matcher() string {
	tools := slices.Concat(p.EditTools, p.ShellTools, present(p.PlanTool, p.SubagentTool),
		[]string{p.ServerPrefix + ".*"})
	return "^(" + strings.Join(tools, "|") + ")$"
}

func present(names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// SetUpIn reports whether a project's shared settings call Parley's hook.
func (p Program) SetUpIn(project fs.FS) bool {
	return CallsHook(project, cmp.Or(p.HooksFile, p.ScriptFile))
}

// CallsHook reports whether a settings file calls Parley's hook.
func CallsHook(project fs.FS, file string) bool {
	if info, err := fs.Stat(project, file); err != nil || !info.Mode().IsRegular() {
		return false
	}
	text, _ := fs.ReadFile(project, file)
	return bytes.Contains(text, []byte("parley hook"))
}

// Settings lists the files that install the hook or could turn it off.
func (p Program) Settings() []string {
	files := append(present(p.HooksFile, p.LocalHooksFile, p.ServersFile, p.ScriptFile, p.PolicyFile), p.Overrides...)
	if strings.HasPrefix(p.InstructionsFile, p.Home+"/") {
		files = append(files, p.InstructionsFile)
	}
	return files
}

// PersonCommands names the Parley commands that no agent may run.
func PersonCommands() []string {
	return []string{
		"approve", "return", "amend", "mark", "comment", "accept", "escalate", "resume",
		"revoke", "drop", "waive", "exempt", "undo", "verify", "archive", "restore", "carry", "link",
	}
}

// OwnCommands names those that an agent needs at every turn. None of them decides
// anything or runs a check, so a program need not ask before it runs one.
func OwnCommands() []string {
	return []string{
		"propose", "review", "handoff", "grade", "say", "wait", "wake",
		"status", "show", "diff", "lint", "gate", "new", "coverage",
	}
}
