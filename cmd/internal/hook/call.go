package hook

import (
	"encoding/json"
	"errors"
	"fmt"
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
	edits        []edit
	// command is a shell command, and effects are what it plainly does.
	command string
	effects shell.Effects
	// tool is one of Parley's MCP tools.
	tool string
}

// idle reports whether the tool is one that Parley has no rule for.
func (c call) idle() bool { return len(c.edits) == 0 && c.command == "" && c.tool == "" }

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

type replacement struct {
	Old      string `json:"old_string"`
	New      string `json:"new_string"`
	All      bool   `json:"replace_all"`
	Multiple bool   `json:"allow_multiple"`
}

func replacing(replacements []replacement) func(string) (string, bool) {
	return func(text string) (string, bool) {
		for _, r := range replacements {
			count := 1
			if r.Old != "" && (r.All || r.Multiple) {
				count = strings.Count(text, r.Old)
			}
			if !strings.Contains(text, r.Old) || len(text)+count*len(r.New) > maxPayload {
				return "", false
			}
			text = strings.Replace(text, r.Old, r.New, count)
		}
		return text, true
	}
}

// readCall reads a payload. Beside an error it still returns what it could
// tell, so that a damaged call for any other moment is not taken for a tool's.
func readCall(in io.Reader, program agent.Program) (call, error) {
	data, err := io.ReadAll(io.LimitReader(in, maxPayload+1))
	fields := gjson.GetManyBytes(data, "hook_event_name", "session_id", "cwd", "tool_name", "tool_input")
	c := call{event: fields[0].Str, session: fields[1].Str, cwd: fields[2].Str}
	if cwd, err := os.Getwd(); err == nil && c.cwd == "" {
		c.cwd = cwd
	} else if err == nil {
		c.cwd = shell.Join(cwd, c.cwd)
	}
	switch c.event {
	case program.Before, "":
		c.event, c.moment = program.Before, before
	case program.Start:
		c.moment = start
	case program.Prompt, program.After:
		c.moment = later
	default:
		c.moment = other
	}
	switch {
	case c.moment != before:
		return c, nil
	case err != nil:
		return c, err
	case len(data) > maxPayload:
		return c, errors.New("the call is larger than 64 MiB")
	case !json.Valid(data) || fields[3].Str == "":
		return c, errors.New("stdin does not hold a tool call as JSON")
	}
	if err := c.readTool(program, fields[3].Str, fields[4].Raw); err != nil {
		return c, fmt.Errorf("%s: %w", fields[3].Str, err)
	}
	return c, nil
}

func (c *call) readTool(program agent.Program, name, input string) error {
	switch {
	case slices.Contains(program.EditTools, name):
		return c.readEdit(input)
	case name == program.PatchTool:
		edits, err := readPatch(gjson.Get(input, "command").Str, c.cwd)
		c.edits = edits
		return err
	case slices.Contains(program.ShellTools, name):
		return c.readShell(input)
	}
	if tool, ok := strings.CutPrefix(name, program.ServerPrefix); ok {
		c.tool = tool
	}
	return nil
}

func (c *call) readEdit(input string) error {
	var in struct {
		replacement
		File     string        `json:"file_path"`
		Notebook string        `json:"notebook_path"`
		Content  *string       `json:"content"`
		Edits    []replacement `json:"edits"`
	}
	if err := json.Unmarshal([]byte(input), &in); err != nil {
		return err
	}
	e := edit{path: shell.Join(c.cwd, in.File), apply: unknownText}
	switch {
	case in.Notebook != "":
		e.path = shell.Join(c.cwd, in.Notebook)
	case in.File == "":
		return errors.New("the call names no file")
	case in.Content != nil:
		e.apply = becomes(*in.Content)
	case len(in.Edits) > 0:
		e.apply = replacing(in.Edits)
	case in.Old != in.New:
		e.apply = replacing([]replacement{in.replacement})
	}
	c.edits = []edit{e}
	return nil
}

func (c *call) readShell(input string) error {
	fields := gjson.GetMany(input, "command", "dir_path", "workdir")
	c.command = fields[0].Str
	// Codex has also given a command as the words of a program's arguments.
	if fields[0].IsArray() {
		for _, word := range fields[0].Array() {
			c.command += shell.Quote(word.String()) + " "
		}
	}
	dir := c.cwd
	if named := fields[1].Str + fields[2].Str; named != "" {
		dir = shell.Join(dir, named)
	}
	c.effects = shell.Read(c.command, dir, os.Getenv)
	for _, patch := range c.effects.Patches {
		edits, err := readPatch(patch.Text, patch.Dir)
		if err != nil {
			return err
		}
		c.edits = append(c.edits, edits...)
	}
	return nil
}
