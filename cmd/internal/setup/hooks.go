package setup

import (
	"fmt"
	"runtime"
	"strings"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/shell"
)

// longestWake is how many seconds an idle agent's waker may run: a week.
const longestWake = 7 * 24 * 60 * 60

type hookGroup struct {
	Matcher string        `json:"matcher,omitempty"`
	Hooks   []hookHandler `json:"hooks"`
}

type hookHandler struct {
	// Name is what Gemini CLI shows in place of the command.
	Name    string `json:"name,omitempty"`
	Type    string `json:"type"`
	Command string `json:"command"`
	// Async is Codex's word for a hook that runs on in the background, and Rewake is Claude Code's.
	Async   bool `json:"async,omitempty"`
	Rewake  bool `json:"asyncRewake,omitempty"`
	Timeout int  `json:"timeout,omitempty"`
}

func commandOf(verb string, program agent.Program) string {
	return "parley " + verb + " " + string(program.Name)
}

func hookName(program agent.Program, command string) string {
	if program.Name != agent.Gemini {
		return ""
	}
	return strings.TrimSuffix(command, " "+string(program.Name))
}

func (p *plan) withDir(command string) string {
	if p.dir == "" {
		return command
	}
	return command + " --dir " + shell.Quote(p.dir)
}

// ifInstalled runs a command only where there is a Parley, and else shows any warning.
// Gemini CLI and Copilot take a command that is not found for a refusal. PowerShell's
// status for that is a mere warning already.
func ifInstalled(command, warning string) string {
	if runtime.GOOS == "windows" {
		return command
	}
	otherwise := ""
	if warning != "" {
		otherwise = "else echo " + shell.Quote(encode(map[string]string{"systemMessage": warning})) + "; "
	}
	return "if command -v parley >/dev/null; then exec " + command + "; " + otherwise + "fi"
}

func (p *plan) hooks(program agent.Program) []entry {
	runs := commandOf("hook", program)
	group := func(matcher, name, command string) string {
		return encode(hookGroup{matcher, []hookHandler{{Name: name, Type: "command", Command: command}}})
	}
	command := ifInstalled(p.withDir(runs), "Parley is not installed, so its gate is off.")
	if program.Name == agent.Codex {
		command = p.withDir(runs) // It only warns anyway, and a changed hook must be trusted again.
	}
	// The first release ran the bare command, and on fewer tools.
	first := program
	first.PlanTool = ""
	first.SubagentTool = ""
	on := func(event, matcher, firstMatcher string) entry {
		return entry{
			path: []string{"hooks", event}, runs: runs,
			value: group(matcher, hookName(program, runs), command), formerly: group(firstMatcher, "", p.withDir(runs)),
		}
	}
	return append([]entry{
		on(program.Start, "", ""), on(program.Prompt, "", ""),
		on(program.Before, program.Matcher(), first.Matcher()), on(program.After, program.Matcher(), first.Matcher()),
	}, p.wakers(program)...)
}

// wakers start `parley wake` when a turn ends, and when a session starts, which may be an idle one resumed.
func (p *plan) wakers(program agent.Program) []entry {
	if program.Waking == agent.ByScript {
		return nil
	}
	runs := commandOf("wake", program)
	handler := hookHandler{
		Name: hookName(program, runs), Type: "command", Command: ifInstalled(p.withDir(runs), ""),
		Async: program.Waking == agent.ByQueue, Rewake: program.Waking == agent.ByRewake,
	}
	if handler.Async || handler.Rewake {
		handler.Timeout = longestWake
	}
	value := encode(hookGroup{Hooks: []hookHandler{handler}})
	return []entry{
		{path: []string{"hooks", program.Start}, value: value, runs: runs},
		{path: []string{"hooks", program.Stop}, value: value, runs: runs},
	}
}

// settings are what else a program needs in the file of its hooks.
func settings(program agent.Program) []entry {
	listed := func(path []string, values ...string) (entries []entry) {
		for _, value := range values {
			entries = append(entries, entry{path: path, value: encode(value), runs: encode(value)})
		}
		return entries
	}
	switch program.Name {
	case agent.Claude:
		return listed([]string{"permissions", "allow"},
			append(ownCommands("Bash(parley %s *)"), "mcp__"+agent.Server)...)
	case agent.Gemini:
		// Naming any policy hides the person's own, unless their folder is named too.
		return append(listed([]string{"policyPaths"}, "~/.gemini/policies", program.PolicyFile),
			entry{path: []string{"tools", "shell", "backgroundCompletionBehavior"}, value: encode("inject"),
				shared: true},
			entry{path: []string{"experimental", "modelSteering"}, value: "true", shared: true},
		)
	case agent.Copilot:
		return []entry{{path: []string{"version"}, value: "1"}}
	default:
		return nil
	}
}

func ownCommands(format string) []string {
	var commands []string
	for _, command := range agent.OwnCommands() {
		commands = append(commands, fmt.Sprintf(format, command))
	}
	return commands
}

// policy lets Gemini CLI run the agents' own commands. To it, a text on stdin is a redirection.
func (p *plan) policy(program agent.Program) error {
	const rule = `[[rule]]
toolName = %q
commandPrefix = %s
allowRedirection = true
decision = "allow"
priority = 0
`
	b := block{file: program.PolicyFile, begin: "# parley:begin", end: "# parley:end"}
	return p.editBlock(b, fmt.Sprintf(rule, program.ShellTools[0], encode(ownCommands("parley %s"))))
}
