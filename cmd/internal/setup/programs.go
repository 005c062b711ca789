package setup

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"parley/cmd/internal/agent"
)

var (
	//go:embed instructions.md
	instructions string
	//go:embed scripts
	scripts embed.FS
)

// program plans one agent's hooks, MCP server, script and instructions.
func (p *plan) program(program agent.Program) error {
	installed := false
	err := cmp.Or(
		p.edit(program.HooksFile, func(text string) (string, error) {
			installed = strings.Contains(text, commandOf("hook", program))
			return p.merge(program.HooksFile, text, slices.Concat(p.hooks(program), settings(program)), installed)
		}),
		p.localHooks(program),
		p.edit(program.ServersFile, func(text string) (string, error) {
			if program.Name == agent.Codex {
				return p.codexServer(program.ServersFile, text)
			}
			return p.merge(program.ServersFile, text, []entry{p.server(program)}, installed)
		}),
		p.script(program),
		p.policy(program),
	)
	if err != nil {
		return err
	}
	// The markers name the agent, since one file is often a link to another's.
	marker := "parley:" + string(program.Name) + " -->"
	return p.editBlock(block{file: program.InstructionsFile, begin: "<!-- " + marker, end: "<!-- /" + marker},
		instructions)
}

func (p *plan) editBlock(b block, body string) error {
	return p.edit(b.file, func(text string) (string, error) {
		if p.remove {
			return b.cut(text)
		}
		return b.put(text, body)
	})
}

// localHooks repeats the hooks in the personal settings, and keeps those out of git.
func (p *plan) localHooks(program agent.Program) error {
	name := program.LocalHooksFile
	if name == "" {
		return nil
	}
	ignores := block{file: path.Join(path.Dir(name), ".gitignore"), begin: "# parley:begin", end: "# parley:end"}
	return cmp.Or(
		p.edit(name, func(text string) (string, error) {
			return p.merge(name, text, p.hooks(program), strings.Contains(text, commandOf("hook", program)))
		}),
		p.editBlock(ignores, path.Base(name)+"\n"),
	)
}

// script plans the code that runs inside a program.
func (p *plan) script(program agent.Program) error {
	if program.ScriptFile == "" {
		return nil
	}
	code, err := scripts.ReadFile("scripts/" + string(program.Name) + ".js")
	if err != nil {
		return err
	}
	body := strings.Replace(string(code), "WORKSPACE", encode(cmp.Or(p.dir, ".")), 1)
	return p.editBlock(block{file: program.ScriptFile, begin: "// parley:begin", end: "// parley:end"}, body)
}

func (p *plan) serverArgs() []string {
	if p.dir == "" {
		return []string{"mcp"}
	}
	return []string{"mcp", "--dir", p.dir}
}

func (p *plan) server(program agent.Program) entry {
	type server struct {
		Command string   `json:"command"`
		Args    []string `json:"args"`
		// Trust spares the person Gemini CLI's question at each call.
		Trust bool `json:"trust,omitempty"`
	}
	return entry{
		path:     []string{"mcpServers", agent.Server},
		value:    encode(server{"parley", p.serverArgs(), program.Name == agent.Gemini}),
		formerly: encode(server{"parley", p.serverArgs(), false}),
	}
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
env_vars = ["PARLEY_ROLE", "PARLEY_CONTRACT", "CODEX_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"]
`, agent.Server, encode(append(p.serverArgs(), "--wake-codex")))
	if text, err = b.put(text, table); err == nil && toml.Unmarshal([]byte(text), &config) != nil {
		const advice = "write each as a table, [mcp_servers.NAME]"
		err = fmt.Errorf("%s: no server can be added to an inline mcp_servers: %s", name, advice)
	}
	return text, err
}

// encode spells one of this file's values, none of which can fail to encode.
func encode[T any](value T) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSpace(text.String())
}
