package hook

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/shell"
)

const maxPayload = 64 << 20

// moment is when in an agent's work a hook is called.
type moment int

const (
	before moment = iota // a tool is about to run
	start                // a session starts, or has lost its context
	later                // a prompt was sent, or a tool has run
	other                // anything else, such as stopping
)

// call is one hook call, in terms that are the same for every agent.
type call struct {
	event        string
	moment       moment
	session, cwd string
	// tool is the name of one of Parley's MCP tools.
	tool string
	// readInput fills in the edits and effects. It is nil for a tool that has none.
	readInput func(*call) error
	edits     []edit
	effects   shell.Effects
}

// idle reports whether the tool is one that Parley has no rule for.
func (c call) idle() bool { return c.readInput == nil && c.tool == "" }

// edit is a change to one file.
type edit struct {
	// path is absolute, and as spelled: links and ".." are still in it.
	path string
	// apply gives the text afterwards from the text now, if the call says it.
	apply func(now string) (string, bool)
}

func unknownText(string) (string, bool) { return "", false }

func becomes(text string) func(string) (string, bool) {
	return func(string) (string, bool) { return text, true }
}

func replacing(replacements []gjson.Result) func(string) (string, bool) {
	return func(text string) (string, bool) {
		for _, r := range replacements {
			was, now, count := r.Get("old_string").Str, r.Get("new_string").Str, 1
			if was != "" && (r.Get("replace_all").Bool() || r.Get("allow_multiple").Bool()) {
				count = strings.Count(text, was)
			}
			if !strings.Contains(text, was) || len(text)+count*len(now) > maxPayload {
				return "", false
			}
			text = strings.Replace(text, was, now, count)
		}
		return text, true
	}
}

// readCall reads a payload. Beside an error it still returns what it could
// tell, so that a damaged call for any other moment is not taken for a tool's.
func readCall(in io.Reader, program agent.Program) (call, error) {
	data, err := io.ReadAll(io.LimitReader(in, maxPayload+1))
	payload := gjson.ParseBytes(data)
	c := call{
		event:   payload.Get("hook_event_name").Str,
		session: payload.Get("session_id").Str,
		cwd:     payload.Get("cwd").Str,
	}
	if cwd, err := os.Getwd(); err == nil && c.cwd == "" {
		c.cwd = cwd
	} else if err == nil {
		c.cwd = shell.Join(cwd, c.cwd)
	}
	switch c.event {
	case program.Before, "":
		c.event = program.Before
		c.moment = before
	case program.Start:
		c.moment = start
	case program.Prompt, program.After:
		c.moment = later
	default:
		c.moment = other
	}
	name := payload.Get("tool_name").Str
	switch {
	case c.moment != before:
		return c, nil
	case err != nil:
		return c, err
	case len(data) > maxPayload:
		return c, errors.New("the call is larger than 64 MiB")
	case !json.Valid(data) || name == "":
		return c, errors.New("stdin does not hold a tool call as JSON")
	}
	switch input := payload.Get("tool_input"); {
	case slices.Contains(program.EditTools, name):
		c.readInput = func(c *call) error { return c.readEdit(input) }
	case slices.Contains(program.ShellTools, name):
		c.readInput = func(c *call) error { return c.readShell(input) }
	case name == program.PatchTool:
		c.readInput = func(c *call) error { return c.addPatch(input.Get("command").Str, c.cwd) }
	case strings.HasPrefix(name, program.ServerPrefix):
		c.tool = strings.TrimPrefix(name, program.ServerPrefix)
	}
	return c, nil
}

func (c *call) addPatch(text, dir string) error {
	edits, err := readPatch(text, dir)
	c.edits = append(c.edits, edits...)
	return err
}

func (c *call) readEdit(input gjson.Result) error {
	apply := unknownText
	switch content, edits := input.Get("content"), input.Get("edits"); {
	case content.Exists():
		apply = becomes(content.Str)
	case edits.Exists():
		apply = replacing(edits.Array())
	case input.Get("new_string").Exists():
		apply = replacing([]gjson.Result{input})
	}
	for _, field := range []string{"file_path", "notebook_path"} {
		if path := input.Get(field).Str; path != "" {
			c.edits = append(c.edits, edit{path: shell.Join(c.cwd, path), apply: apply})
		}
	}
	if len(c.edits) == 0 {
		return errors.New("the call names no file")
	}
	return nil
}

func (c *call) readShell(input gjson.Result) error {
	command := input.Get("command")
	text := command.Str
	// Codex has also given a command as the words of a program's arguments.
	if command.IsArray() {
		for _, word := range command.Array() {
			text += shell.Quote(word.String()) + " "
		}
	}
	dir := c.cwd
	if named := cmp.Or(input.Get("dir_path").Str, input.Get("workdir").Str); named != "" {
		dir = shell.Join(dir, named)
	}
	c.effects = shell.Read(text, dir, os.Getenv)
	for _, patch := range c.effects.Patches {
		if err := c.addPatch(patch.Text, patch.Dir); err != nil {
			return err
		}
	}
	return nil
}
