package workspace_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"parley/model"
	"parley/model/git/gittest"
	"parley/model/workspace"
)

func TestASandboxedAgentIsHeardThroughTheWorkspace(t *testing.T) {
	repo := gittest.New(t)
	open := func(state string) *workspace.Workspace {
		t.Setenv("XDG_STATE_HOME", state)
		t.Setenv("XDG_CACHE_HOME", t.TempDir())
		ws, err := workspace.Open(repo.Dir, workspace.Options{})
		if err == nil {
			err = ws.Init()
		}
		if err != nil {
			t.Fatal(err)
		}
		return ws
	}
	unwritable := filepath.Join(t.TempDir(), "a file")
	if err := os.WriteFile(unwritable, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	person, sandboxed := open(t.TempDir()), open(unwritable)
	before := repo.Git("status", "--short", "-uall")
	defer sandboxed.Listen(model.Generator)()
	if err := sandboxed.WriteLocal("told/a", []byte("all")); err != nil || string(person.ReadLocal("told/a")) != "all" {
		t.Errorf("read %q after %v", person.ReadLocal("told/a"), err)
	}
	snap, err := person.Refresh(t.Context())
	if err != nil || !slices.Equal(snap.Listening, []model.Party{model.Generator}) {
		t.Errorf("listening: %v, %v", snap.Listening, err)
	}
	if now := repo.Git("status", "--short", "-uall"); now != before {
		t.Errorf("git sees it:\n%s", now)
	}
}
