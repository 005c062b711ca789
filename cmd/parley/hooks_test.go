//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"parley/cmd/tools/ptytest"
)

// editCall is the hook as an agent runs it ahead of an edit.
func editCall(desk *ptytest.Desk, path string) *exec.Cmd {
	cmd := desk.Command("hook", "claude")
	cmd.Stdin = strings.NewReader(`{"session_id":"s","hook_event_name":"PreToolUse","tool_name":"Write",` +
		`"tool_input":{"file_path":"` + path + `","content":""}}`)
	return cmd
}

func TestPreCommitHook(t *testing.T) {
	desk := ptytest.NewDesk(t)
	desk.Env = []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}
	commit := func(status int, text string) {
		t.Helper()
		expectStatus(t, desk.Program("git", "add", "-A"), 0, "")
		expectStatus(t, desk.Program("git", "-c", "user.name=test", "-c",
			"user.email=test@example.com", "commit", "-m", "Work"), status, text)
	}
	expectStatus(t, desk.Program("git", "init"), 0, "")
	const theirs = "#!/usr/bin/env sh\nexec echo their hook ran\n"
	desk.Write(".git/hooks/pre-commit", theirs)
	if err := os.Chmod(filepath.Join(desk.Dir, ".git/hooks/pre-commit"), 0o755); err != nil {
		t.Fatal(err)
	}
	expectStatus(t, desk.Command("init", "terms", "--git-hook"), 0, "updated .git/hooks/pre-commit")

	desk.Write("terms/sprint-1-contract.md", editorTerms)
	commit(0, "their hook ran")
	desk.Write("src/a.go", "package a\n")
	commit(1, "closed")
	confirmAtTerminal(t, desk, "approve", "sprint-1", "--dir", "terms")
	commit(0, "their hook ran")

	desk.Write("terms/sprint-1-contract.md", strings.Replace(editorTerms, "every", "some", 1))
	commit(0, "their hook ran")
	desk.Write("src/a.go", "package b\n")
	commit(1, "closed")

	expectStatus(t, desk.Command("init", "terms", "--remove"), 0, "")
	if got := desk.Read(".git/hooks/pre-commit"); got != theirs {
		t.Errorf("their hook came back as %q", got)
	}
	commit(0, "their hook ran")
}
