package setup

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/shell"
)

//go:embed instructions.md
var instructions string

// program plans one agent's hooks, MCP server and instructions.
func (p *plan) program(program agent.Program) error {
	installed := false
	err := p.edit(program.HooksFile, func(text string) (string, error) {
		installed = strings.Contains(text, hookCommand(program))
		return p.merge(program.HooksFile, text, p.hooks(program), installed)
	})
	if err != nil {
		return err
	}
	err = p.edit(program.ServersFile, func(text string) (string, error) {
		if program.Name == agent.Codex {
			return p.codexServer(program.ServersFile, text)
		}
		return p.merge(program.ServersFile, text, []entry{p.server()}, installed)
	})
	if err != nil {
		return err
	}
	return p.edit(program.InstructionsFile, func(text string) (string, error) {
		// The markers name the agent, since one file is often a link to another's.
		marker := "parley:" + string(program.Name) + " -->"
		b := block{file: program.InstructionsFile, begin: "<!-- " + marker, end: "<!-- /" + marker}
		if p.remove {
			return b.cut(text)
		}
		return b.put(text, strings.Replace(instructions, "WAITING", waiting(program.Name), 1))
	})
}

// waiting tells an agent how to wait without polling, where its program resumes
// it when a background command ends.
func waiting(name agent.Name) string {
	switch name {
	case agent.Claude:
		return "To wait, run `parley wait --as ROLE --timeout 0` with `run_in_background` and a\n" +
			"`timeout` of 7200000, then end your turn: you are resumed when it exits. If it was\n" +
			"stopped, start it again."
	case agent.Gemini:
		return "To wait, run `parley wait --as ROLE --timeout 0` with `is_background`, then end\n" +
			"your turn: its output reaches you when it exits."
	default:
		return "To wait, run `parley wait --as ROLE`. Exit status 3 means still pending: run it\n" +
			"again. If it is the person's turn after three tries, say so and end your turn."
	}
}

type hookGroup struct {
	Matcher string        `json:"matcher,omitempty"`
	Hooks   []hookHandler `json:"hooks"`
}

type hookHandler struct {
	Type    string `json:"type"`
	Command string `json:"command"`
}

func hookCommand(program agent.Program) string { return "parley hook " + string(program.Name) }

// hooks has no entry for an agent's stopping: one that waits for the person must stop.
func (p *plan) hooks(program agent.Program) []entry {
	command := hookCommand(program)
	if p.dir != "" {
		command += " --dir " + shell.Quote(p.dir)
	}
	on := func(event, matcher string) entry {
		group := hookGroup{Matcher: matcher, Hooks: []hookHandler{{Type: "command", Command: command}}}
		return entry{path: []string{"hooks", event}, value: encode(group), runs: hookCommand(program)}
	}
	entries := []entry{on(program.Start, ""), on(program.Prompt, ""), on(program.Before, program.Matcher())}
	if !program.TellsBefore {
		entries = append(entries, on(program.After, program.Matcher()))
	}
	if program.Name == agent.Gemini {
		setting := []string{"tools", "shell", "backgroundCompletionBehavior"}
		entries = append(entries, entry{path: setting, value: encode("inject"), shared: true})
	}
	return entries
}

func (p *plan) serverArgs() []string {
	if p.dir == "" {
		return []string{"mcp"}
	}
	return []string{"mcp", "--dir", p.dir}
}

func (p *plan) server() entry {
	return entry{path: []string{"mcpServers", agent.Server}, value: encode(struct {
		Command string   `json:"command"`
		Args    []string `json:"args"`
	}{"parley", p.serverArgs()})}
}

// codexServer adds a table to Codex's TOML. Codex hands a server only the
// variables that are named there.
func (p *plan) codexServer(name, text string) (string, error) {
	b := block{file: name, begin: "# parley:begin", end: "# parley:end"}
	without, err := b.cut(text)
	if err != nil || p.remove {
		return without, err
	}
	var config struct {
		Servers map[string]struct{} `toml:"mcp_servers"`
	}
	if err := toml.Unmarshal([]byte(without), &config); err != nil {
		if at, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := at.Position()
			name = fmt.Sprintf("%s:%d", name, line)
		}
		return "", fmt.Errorf("%s: %w", name, err)
	}
	if _, ok := config.Servers[agent.Server]; ok {
		p.notes = append(p.notes, name+" has its own mcp_servers."+agent.Server+", which was left as it is.")
		return text, nil
	}
	table := fmt.Sprintf(`[mcp_servers.%s]
command = "parley"
args = %s
env_vars = ["PARLEY_ROLE", "PARLEY_CONTRACT", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"]
`, agent.Server, encode(p.serverArgs()))
	if text, err = b.put(text, table); err == nil && toml.Unmarshal([]byte(text), &config) != nil {
		const advice = "write each as a table, [mcp_servers.NAME]"
		err = fmt.Errorf("%s: no server can be added to an inline mcp_servers: %s", name, advice)
	}
	return text, err
}

// encode spells one of this file's values, none of which can fail to encode.
func encode[T any](value T) string {
	data, _ := json.Marshal(value)
	return string(data)
}
