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
	after                // a tool has run
	start                // a session starts, is resumed, or has lost its context
	prompt
	stop
	other // an event that Parley has no use for
	unknown
)

// momentOf knows every program's events, since some programs run another's hooks.
func momentOf(event string) moment {
	switch strings.ToLower(event) {
	case "pretooluse", "beforetool", "":
		return before
	case "posttooluse", "posttoolusefailure", "aftertool":
		return after
	case "sessionstart":
		return start
	case "userpromptsubmit", "userpromptsubmitted", "beforeagent", "beforesubmitprompt":
		return prompt
	case "stop", "agentstop", "afteragent":
		return stop
	case "sessionend", "subagentstart", "subagentstop", "notification", "permissionrequest",
		"precompact", "postcompact", "precompress", "beforemodel", "aftermodel", "beforetoolselection":
		return other
	}
	return unknown
}

// call is one hook call, in terms that are the same for every agent.
type call struct {
	// program is the one that made the call, which may not be the one whose settings it ran.
	program agent.Program
	// deaf is set for a program that is not known to pass a hook's text to its model.
	deaf         bool
	event        string
	moment       moment
	session, cwd string
	// source says why a session starts, as in "resume" or "compact".
	source     string
	bySubagent bool
	// continued is set when the agent stops a second time, after a hook made it go on.
	continued bool
	// response is what a tool gave back.
	response gjson.Result
	toolUse
	// unreadable says why a tool's call cannot be judged.
	unreadable error
}

// readCall reads a payload. Of a damaged one it still tells what it can, so that a
// call for any other moment is not taken for a tool's.
func readCall(in io.Reader, program agent.Program) call {
	data, err := io.ReadAll(io.LimitReader(in, maxPayload+1))
	payload := gjson.ParseBytes(data)
	c := call{
		program: program, event: field(payload, "hook_event_name").Str,
		session:    field(payload, "session_id", "sessionId", "conversation_id").Str,
		source:     field(payload, "source").Str,
		bySubagent: field(payload, "agent_id").Str != "",
		continued:  field(payload, "stop_hook_active").Bool(),
		response:   field(payload, "tool_response", "tool_result", "toolResult"),
	}
	if c.event == "" && c.response.Exists() {
		c.event = program.After
	}
	c.moment = momentOf(c.event)
	c.event = cmp.Or(c.event, program.Before)
	c.findCaller(payload)
	c.cwd, _ = os.Getwd()
	if named := cmp.Or(payload.Get("cwd").Str, payload.Get("workspace_roots.0").Str); named != "" {
		c.cwd = shell.Join(c.cwd, named)
	}
	name := field(payload, "tool_name", "toolName").Str
	switch {
	case c.moment != before && c.moment != after:
	case err != nil:
		c.unreadable = err
	case len(data) > maxPayload:
		c.unreadable = errors.New("the call is larger than 64 MiB")
	case !json.Valid(data) || name == "":
		c.unreadable = errors.New("stdin does not hold a tool call as JSON")
	default:
		c.toolUse, c.unreadable = readTool(c.program, name, field(payload, "tool_input", "toolArgs"), c.cwd)
	}
	return c
}

// findCaller spots Cursor and Copilot, which also run Claude Code's hooks.
func (c *call) findCaller(payload gjson.Result) {
	switch {
	case c.program.Name != agent.Claude:
	case field(payload, "cursor_version", "workspace_roots").Exists():
		c.deaf = true
		c.program.Waking = 0
	case payload.Get("timestamp").Exists():
		c.program, _ = agent.Find(string(agent.Copilot))
	}
}

// field returns the first of an object's fields that is there.
func field(object gjson.Result, names ...string) gjson.Result {
	for _, name := range names {
		if value := object.Get(name); value.Exists() {
			return value
		}
	}
	return gjson.Result{}
}

// runs reports whether the call runs one of these commands of Parley's, or its tool of that name.
func (c call) runs(commands ...string) bool {
	isOne := func(call shell.Call) bool { return slices.Contains(commands, subcommand(call.Args)) }
	return slices.Contains(commands, c.tool) || slices.ContainsFunc(c.effects.Calls, isOne)
}
