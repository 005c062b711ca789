// Package gittest makes real repositories for tests, apart from the user's own
// git settings. Only tests may import it.
package gittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"parley/model/git"
)

// Repo is a working tree that lasts as long as the test.
type Repo struct {
	Dir string
	t   testing.TB
}

// New makes a repository with no commits, on branch main.
func New(tb testing.TB) *Repo {
	tb.Helper()
	tb.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	tb.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	dir, err := filepath.EvalSymlinks(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	r := &Repo{Dir: dir, t: tb}
	r.Git("init", "--quiet", "--template=", "--initial-branch=main")
	return r
}

// Git runs git and returns its trimmed output.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@localhost"}, args...)...)
	cmd.Dir = r.Dir
	cmd.Env = git.Environ()
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

// Write creates or replaces a file.
func (r *Repo) Write(path, text string) {
	r.t.Helper()
	path = filepath.Join(r.Dir, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		r.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		r.t.Fatal(err)
	}
}

// Remove deletes a file or folder from the disk alone.
func (r *Repo) Remove(path string) {
	r.t.Helper()
	if err := os.RemoveAll(filepath.Join(r.Dir, path)); err != nil {
		r.t.Fatal(err)
	}
}

// Commit commits everything on disk.
func (r *Repo) Commit(subject string) git.ID {
	r.t.Helper()
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "-m", subject)
	return git.ID(r.Git("rev-parse", "HEAD"))
}

// Link adds a linked worktree on a new branch.
func (r *Repo) Link(branch string) *Repo {
	r.t.Helper()
	dir, err := filepath.EvalSymlinks(r.t.TempDir())
	if err != nil {
		r.t.Fatal(err)
	}
	r.Git("worktree", "add", "--quiet", "-b", branch, dir)
	return &Repo{Dir: dir, t: r.t}
}
