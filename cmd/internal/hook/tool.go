package hook

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"parley/cmd/internal/agent"
	"parley/cmd/internal/shell"
)

// toolKind is what a tool does, as far as Parley cares.
type toolKind int

const (
	harmless  toolKind = iota
	judged             // it edits, runs a command, or is one of Parley's
	planning           // it asks the person to approve a plan
	delegates          // it runs a subagent
	strange            // it names a file, and Parley cannot tell what it does to it
)

// toolUse is what one call of a tool does.
type toolUse struct {
	kind  toolKind
	name  string
	input gjson.Result
	// tool is the name of one of Parley's MCP tools.
	tool    string
	edits   []edit
	effects shell.Effects
}

// edit is a change to one file.
type edit struct {
	// path is absolute, and as spelled: links and ".." are still in it.
	path string
	// apply gives the text afterwards from the text now, if the call says it.
	apply func(now string) (string, bool)
}

// The programs' names for the parts of an edit.
var (
	pathFields    = []string{"file_path", "notebook_path", "filePath", "path", "target_file"}
	contentFields = []string{"content", "file_text", "contents"}
	oldFields     = []string{"old_string", "old_str", "oldString"}
	newFields     = []string{"new_string", "new_str", "newString"}
	allFields     = []string{"replace_all", "allow_multiple", "replaceAll"}
)

// readers are the tools that name a file only to look at it.
var readers = []string{
	"read", "view", "grep", "rg", "glob", "ls", "list", "lsp", "notebookread",
	"read_file", "read_many_files", "list_directory", "grep_search", "search_file_content", "view_image",
}

// readTool goes by the input's shape as well as the tool's name, since programs
// rename their tools and run one another's hooks.
func readTool(program agent.Program, name string, input gjson.Result, cwd string) (toolUse, error) {
	if input.Type == gjson.String && gjson.Valid(input.Str) {
		input = gjson.Parse(input.Str)
	}
	u := toolUse{kind: judged, name: name, input: input}
	among := func(names ...string) bool {
		return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
	}
	namesFile := field(input, pathFields...).Exists()
	writesText := field(input, slices.Concat(contentFields, newFields, []string{"edits"})...).Exists()
	var err error
	switch patch := patchIn(input); {
	case strings.HasPrefix(name, program.ServerPrefix):
		u.tool = strings.TrimPrefix(name, program.ServerPrefix)
	case among(program.PlanTool):
		u.kind = planning
	case among(program.SubagentTool):
		u.kind = delegates
	case among(readers...), namesFile && input.Get("command").Str == "view":
		u.kind = harmless
	case among(program.ShellTools...), among("shell"):
		err = u.readShell(cwd)
	case among("apply_patch", "patch"), patch != "" && among(program.EditTools...):
		err = u.addPatch(patch, cwd)
	case among(program.EditTools...), among("delete"), namesFile && writesText:
		err = u.readEdit(cwd)
	case input.Get("command").Exists():
		err = u.readShell(cwd)
	case namesFile:
		u.kind = strange
	default:
		u.kind = harmless
	}
	return u, err
}

func patchIn(input gjson.Result) string {
	if input.Type == gjson.String {
		return input.Str
	}
	if field(input, pathFields...).Exists() {
		return ""
	}
	return field(input, "command", "patchText", "patch", "input").Str
}

func (u *toolUse) addPatch(text, dir string) error {
	edits, err := readPatch(text, dir)
	u.edits = append(u.edits, edits...)
	return err
}

func (u *toolUse) readEdit(cwd string) error {
	apply := unknownText
	switch content, edits := field(u.input, contentFields...), u.input.Get("edits"); {
	case content.Exists():
		apply = becomes(content.Str)
	case edits.Exists():
		apply = replacing(edits.Array())
	case field(u.input, oldFields...).Exists():
		apply = replacing([]gjson.Result{u.input})
	}
	for _, name := range pathFields {
		if path := u.input.Get(name).Str; path != "" {
			u.edits = append(u.edits, edit{path: shell.Join(cwd, path), apply: apply})
		}
	}
	if len(u.edits) == 0 {
		return errors.New("the call names no file")
	}
	return nil
}

func (u *toolUse) readShell(dir string) error {
	command := field(u.input, "command", "cmd")
	text := command.Str
	// Codex has also given a command as the words of a program's arguments.
	if command.IsArray() {
		for _, word := range command.Array() {
			text += shell.Quote(word.String()) + " "
		}
	}
	// A Monitor may watch a socket in place of a command.
	if !command.Exists() && !u.input.Get("ws").Exists() {
		return errors.New("the call names no command")
	}
	if named := field(u.input, "dir_path", "workdir", "working_directory", "cwd").Str; named != "" {
		dir = shell.Join(dir, named)
	}
	u.effects = shell.Read(text, dir, os.Getenv)
	for _, patch := range u.effects.Patches {
		if err := u.addPatch(patch.Text, patch.Dir); err != nil {
			return err
		}
	}
	return nil
}

// paths lists the files that the call changes, as spelled.
func (u toolUse) paths() []string {
	var paths []string
	for _, e := range u.edits {
		paths = append(paths, e.path)
	}
	for _, w := range u.effects.Writes {
		paths = append(paths, writeTargets(w)...)
	}
	return paths
}

func unknownText(string) (string, bool) { return "", false }

func becomes(text string) func(string) (string, bool) {
	return func(string) (string, bool) { return text, true }
}

func replacing(replacements []gjson.Result) func(string) (string, bool) {
	return func(text string) (string, bool) {
		for _, r := range replacements {
			was, now, count := field(r, oldFields...).Str, field(r, newFields...).Str, 1
			if was != "" && field(r, allFields...).Bool() {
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
