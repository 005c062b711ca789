package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

// calls returns the hook calls so far, each with its pane's role.
func (r *rig) calls() []gjson.Result {
	data, _ := os.ReadFile(filepath.Join(r.dir, "calls.jsonl")) // With none, there is no file.
	var calls []gjson.Result
	for line := range strings.Lines(string(data)) {
		calls = append(calls, gjson.Parse(line))
	}
	return calls
}

func (r *rig) sessionOf(role string) string {
	for _, c := range r.calls() {
		if c.Get("role").Str == role {
			return c.Get("call.session_id").Str
		}
	}
	return ""
}

// saveFixture keeps the first call of each kind, with fixed names in place of this machine's folders.
func (r *rig) saveFixture(path string) error {
	var kept strings.Builder
	seen := map[string]bool{}
	for _, c := range r.calls() {
		kind := c.Get("[role,call.hook_event_name,call.tool_name,call.source,call.agent_type]").Raw
		if !seen[kind] {
			kept.WriteString(strings.TrimSpace(c.Raw) + "\n")
		}
		seen[kind] = true
	}
	flattened := strings.NewReplacer("/", "-", ".", "-").Replace(r.project) // Claude Code names a folder so.
	text := strings.NewReplacer(r.project, "/project", r.homeDir, "/home", flattened, "-project").Replace(kept.String())
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
}
