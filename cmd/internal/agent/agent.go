// Package agent holds what is known of each coding agent's own program: its
// settings files, hook events and tools. Package setup writes settings from
// this table and package hook reads calls by it, so the two cannot drift apart.
// It touches no disk.
package agent

import (
	"fmt"
	"slices"
	"strings"
)

// Name is how the command line names an agent's program.
type Name string

// The programs.
const (
	Claude Name = "claude"
	Codex  Name = "codex"
	Gemini Name = "gemini"
)

// Server is the name of Parley's MCP server in every program's settings.
const Server = "parley"

// Program is one agent's protocol. Paths are relative to the project.
type Program struct {
	Name  Name
	Title string
	// Launch starts it so that its hooks and tools inherit the pane's environment.
	Launch string
	// Trust is what the person must do before it obeys a project's settings.
	Trust string
	// Home is its folder, in a project and in the person's home.
	Home string
	// ProjectVariable names the folder that it was started in, if it says.
	ProjectVariable string

	HooksFile, ServersFile, InstructionsFile string
	// Overrides are other files that could turn the hooks off.
	Overrides []string

	// The hook events: a session starts, the person sends a prompt, a tool is
	// about to run, a tool has run.
	Start, Prompt, Before, After string
	// TellsBefore is set if a Before hook can add text without deciding the call.
	TellsBefore bool

	EditTools, ShellTools []string
	// PatchTool takes a patch of several files, if there is one.
	PatchTool string
	// ServerPrefix starts the names of Parley's MCP tools.
	ServerPrefix string
}

// Programs returns them all.
func Programs() []Program {
	return []Program{{
		Name: Claude, Title: "Claude Code", Launch: "claude", Home: ".claude",
		ProjectVariable: "CLAUDE_PROJECT_DIR",
		Trust:           "Claude Code asks whether to trust this folder and its MCP server: say yes.",
		HooksFile:       ".claude/settings.json", ServersFile: ".mcp.json", InstructionsFile: ".claude/rules/parley.md",
		Overrides: []string{".claude/settings.local.json"},
		Start:     "SessionStart", Prompt: "UserPromptSubmit", Before: "PreToolUse", After: "PostToolUse",
		TellsBefore: true,
		EditTools:   []string{"Write", "Edit", "MultiEdit", "NotebookEdit"},
		ShellTools:  []string{"Bash", "PowerShell", "Monitor"}, ServerPrefix: "mcp__" + Server + "__",
	}, {
		// Sessions on Codex's shared background server would share one PARLEY_ROLE.
		Name: Codex, Title: "Codex", Launch: "codex --no-daemon", Home: ".codex",
		Trust:     "Codex runs no hook until you trust this folder, and then the hooks in /hooks.",
		HooksFile: ".codex/hooks.json", ServersFile: ".codex/config.toml", InstructionsFile: "AGENTS.md",
		Start: "SessionStart", Prompt: "UserPromptSubmit", Before: "PreToolUse", After: "PostToolUse",
		TellsBefore: true,
		PatchTool:   "apply_patch", ShellTools: []string{"Bash"}, ServerPrefix: "mcp__" + Server + "__",
	}, {
		Name: Gemini, Title: "Gemini CLI", Launch: "gemini", Home: ".gemini",
		ProjectVariable: "GEMINI_PROJECT_DIR",
		Trust:           "Gemini CLI runs no hook until you trust this folder.",
		HooksFile:       ".gemini/settings.json", ServersFile: ".gemini/settings.json", InstructionsFile: "GEMINI.md",
		Start: "SessionStart", Prompt: "BeforeAgent", Before: "BeforeTool", After: "AfterTool",
		EditTools:  []string{"write_file", "replace"},
		ShellTools: []string{"run_shell_command"}, ServerPrefix: "mcp_" + Server + "_",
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

// Matcher is the regular expression for the tools whose calls the hook judges.
func (p Program) Matcher() string {
	tools := slices.Clone(p.EditTools)
	if p.PatchTool != "" {
		tools = append(tools, p.PatchTool)
	}
	tools = slices.Concat(tools, p.ShellTools, []string{p.ServerPrefix + ".*"})
	return "^(" + strings.Join(tools, "|") + ")$"
}

// Settings lists the files that install the hook or could turn it off.
func (p Program) Settings() []string {
	files := append([]string{p.HooksFile, p.ServersFile}, p.Overrides...)
	if strings.HasPrefix(p.InstructionsFile, p.Home+"/") {
		files = append(files, p.InstructionsFile)
	}
	return files
}

// PersonCommands names the Parley commands that no agent may run.
func PersonCommands() []string {
	return []string{
		"approve", "return", "amend", "mark", "comment", "accept", "escalate", "resume",
		"revoke", "drop", "waive", "exempt", "undo", "verify", "archive", "restore",
	}
}
