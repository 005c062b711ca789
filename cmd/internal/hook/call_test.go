package hook

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"parley/cmd/internal/agent"
)

func TestPatchGivesTheNewText(t *testing.T) {
	for _, c := range []struct {
		hunks, want string
		applies     bool
	}{
		{"@@\n a\n-b\n+B\n@@ later\n-b\n+C\n", "a\nB\nc\nC\n", true},
		{"@@\n+end\n*** End of File\n", "a\nb\nc\nb\nend\n", true},
		{"@@\n-z\n+y\n", "", false},
	} {
		edits, err := readPatch("*** Begin Patch\n*** Update File: f\n"+c.hunks+"*** End Patch", "/p")
		if err != nil {
			t.Fatal(err)
		}
		if got, applies := edits[0].apply("a\nb\nc\nb\n"); applies != c.applies || applies && got != c.want {
			t.Errorf("%q gives %q, %v; want %q, %v", c.hunks, got, applies, c.want, c.applies)
		}
	}
}

func FuzzPatch(f *testing.F) {
	f.Add("*** Update File: a\n*** Move to: b\n@@\n a\n-b\n+c\n\n*** End of File\n")
	f.Add("<<'EOF'\n*** Begin Patch\r\n *** Add File: ../a\r\n+a")
	f.Fuzz(func(t *testing.T, text string) {
		edits, err := readPatch(text+"\n*** Delete File: /last\n", t.TempDir())
		if err != nil || !slices.ContainsFunc(edits, func(e edit) bool { return e.path == "/last" }) {
			t.Fatalf("what came before a file hid it: %v", err)
		}
		for _, e := range edits {
			e.apply("a\nb\n")
		}
	})
}

func FuzzPayload(f *testing.F) {
	f.Add(`{"hook_event_name":"PreToolUse","cwd":"/p","tool_name":"Edit","tool_input":{"file_path":"a",` +
		`"old_string":"a","new_string":"b","replace_all":true}}`)
	f.Add(`{"hook_event_name":"BeforeTool","tool_name":"run_shell_command","tool_input":{"command":"rm ` +
		`a","dir_path":"d"}}`)
	f.Add(`{"tool_name":"apply_patch","tool_input":{"command":"*** Add File: a\n+a"}}`)
	f.Add(`{"tool_name":"Bash","tool_input":{"command":["sh","-c","ls"]}}`)
	f.Fuzz(func(t *testing.T, payload string) {
		for _, program := range agent.Programs() {
			c := readCall(strings.NewReader(payload), program)
			if c.unreadable != nil && c.moment != before && c.moment != after {
				t.Errorf("%s is taken for a tool's call: %v", c.event, c.unreadable)
			}
			for _, e := range c.edits {
				if e.apply("a"); !filepath.IsAbs(e.path) && e.path[0] != '/' {
					t.Errorf("%q is not absolute", e.path)
				}
			}
		}
	})
}
