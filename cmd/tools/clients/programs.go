package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"parley/cmd/internal/agent"
)

const madeUpKey = "sk-made-up-for-the-scripted-model-0000"

type fields = map[string]string

// client is how to run one real program, and how its model calls its tools.
type client struct {
	name agent.Name
	npm  string
	// flags let it edit without asking. What it may do with Parley is left to `parley init`.
	flags, resume string
	// headless runs one prompt with no terminal interface.
	headless string
	// wakesAfterResume is set if a resumed session can be woken before any prompt.
	wakesAfterResume bool
	// In env, home and flags, {model} stands for the model's address.
	env  []string
	home fields
	// questions are what it asks at its start, with the keys that say yes. Ready shows after them.
	questions map[string][]string
	ready     string

	write    func(path, text string) move
	shell    func(command string) move
	mcp      func(tool string, input fields) move
	delegate func(prompt string) []move
}

func call(tool string, input fields) move { return move{tool: tool, input: quote(input)} }

func mcpNamed(prefix string) func(string, fields) move {
	return func(tool string, input fields) move { return call(prefix+tool, input) }
}

func shellNamed(tool string) func(string) move {
	return func(command string) move { return call(tool, fields{"command": command, "description": "Run it"}) }
}

func writeNamed(tool, pathField, textField string) func(string, string) move {
	return func(path, text string) move { return call(tool, fields{pathField: path, textField: text}) }
}

func clients() []client { return []client{claude(), codex(), gemini(), copilot(), openCode()} }

func claude() client {
	return client{
		name: agent.Claude, npm: "@anthropic-ai/claude-code@2.1.358",
		headless: "claude -p Hello",
		flags:    "--permission-mode acceptEdits", resume: "--resume SESSION", wakesAfterResume: true,
		env: []string{
			"ANTHROPIC_API_KEY=" + madeUpKey, "ANTHROPIC_BASE_URL={model}",
			"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1",
		},
		home: fields{".claude.json": `{"hasCompletedOnboarding":true,"theme":"dark",` +
			`"customApiKeyResponses":{"approved":["` + madeUpKey[len(madeUpKey)-20:] + `"]}}`},
		questions: map[string][]string{"No, exit": {"Down", "Enter"}, "New MCP server": {"Up", "Up", "Enter"}},
		ready:     "for agents",
		write:     writeNamed("Write", "file_path", "content"), shell: shellNamed("Bash"),
		mcp: mcpNamed("mcp__parley__"),
		delegate: func(prompt string) []move {
			return []move{call("Agent",
				fields{"subagent_type": "general-purpose", "description": "Look", "prompt": prompt})}
		},
	}
}

func codex() client {
	// Its model calls each tool from a line of JavaScript.
	script := func(tool string, input json.RawMessage) move {
		return move{tool: "exec", input: quote(fmt.Sprintf("text(await tools.%s(%s))", tool, input))}
	}
	return client{
		name: agent.Codex, npm: "@openai/codex@0.177.4", resume: "resume SESSION", wakesAfterResume: true,
		headless: "codex exec Hello",
		flags:    `-c model_providers.scripted.base_url={model}/v1`,
		env:      []string{"SCRIPTED_KEY=" + madeUpKey},
		home: fields{".codex/config.toml": `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false

[model_providers.scripted]
name = "scripted"
base_url = "{model}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
`},
		questions: map[string][]string{"rust this folder": {"Enter"}, "Hooks need review": {"Down", "Enter"}},
		ready:     "for shortcuts",
		write: func(path, text string) move {
			added := "+" + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n+")
			return script("apply_patch", quote("*** Begin Patch\n*** Add File: "+path+"\n"+added+"\n*** End Patch\n"))
		},
		shell: func(command string) move { return script("exec_command", quote(fields{"cmd": command})) },
		mcp:   func(tool string, input fields) move { return script("mcp__parley__"+tool, quote(input)) },
		delegate: func(prompt string) []move {
			return []move{
				call("collaboration.spawn_agent", fields{"task_name": "look", "message": prompt, "fork_turns": "none"}),
				call("collaboration.wait_agent", fields{}),
			}
		},
	}
}

func gemini() client {
	return client{
		name: agent.Gemini, npm: "@google/gemini-cli@0.72.0", flags: "--approval-mode auto_edit",
		resume:   "--resume SESSION",
		headless: "gemini -p Hello",
		env:      []string{"GEMINI_API_KEY=" + madeUpKey, "GOOGLE_GEMINI_BASE_URL={model}"},
		home: fields{".gemini/settings.json": `{"general":{"enableAutoUpdate":false,` +
			`"enableAutoUpdateNotification":false},` +
			`"privacy":{"usageStatisticsEnabled":false},"security":{"auth":{"selectedType":"gemini-api-key"}},` +
			`"model":{"name":"gemini-2.5-pro"}}`},
		questions: map[string][]string{"trust the files": {"Enter"}},
		ready:     "auto-accept edits",
		write:     writeNamed("write_file", "file_path", "content"), shell: shellNamed("run_shell_command"),
		mcp: func(tool string, input fields) move {
			m := call("mcp_parley_"+tool, input)
			m.input = append([]byte(`{"wait_for_previous":true,`), m.input[1:]...)
			return m
		},
		delegate: func(prompt string) []move {
			return []move{call("invoke_agent", fields{"agent_name": "generalist", "prompt": prompt})}
		},
	}
}

func copilot() client {
	return client{
		name: agent.Copilot, npm: "@github/copilot@1.0.102",
		headless: "copilot --trust-folder --allow-all-tools -p Hello",
		flags:    "--allow-tool write", resume: "--resume=SESSION", wakesAfterResume: true,
		env: []string{
			"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_MODEL=claude-sonnet-4.5",
			"COPILOT_PROVIDER_TYPE=anthropic", "COPILOT_PROVIDER_BASE_URL={model}",
			"COPILOT_PROVIDER_API_KEY=" + madeUpKey,
		},
		questions: map[string][]string{"trust the files": {"Enter"}},
		ready:     "? help",
		write:     writeNamed("create", "path", "file_text"), shell: shellNamed("bash"), mcp: mcpNamed("parley-"),
		delegate: func(prompt string) []move {
			input := fields{"agent_type": "general-purpose", "name": "look", "description": "Look", "prompt": prompt}
			return []move{call("task", input)}
		},
	}
}

func openCode() client {
	return client{
		name: agent.OpenCode, npm: "opencode-ai@1.19.5", resume: "--session SESSION",
		headless: "opencode run Hello",
		env: []string{
			"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_AUTOUPDATE=1", "npm_config_offline=true",
			`OPENCODE_CONFIG_CONTENT={"model":"anthropic/claude-sonnet-4-5",` +
				`"provider":{"anthropic":{"options":{"baseURL":"{model}/v1","apiKey":"` + madeUpKey + `"}}}}`,
		},
		ready: "ctrl+p commands",
		write: writeNamed("write", "filePath", "content"), shell: shellNamed("bash"), mcp: mcpNamed("parley_"),
		delegate: func(prompt string) []move {
			return []move{call("task", fields{"subagent_type": "general", "description": "Look", "prompt": prompt})}
		},
	}
}
