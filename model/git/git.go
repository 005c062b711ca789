// Package git asks the git program about a repository. It never changes the
// person's index, checkout or refs, runs no hook or diff driver, opens no
// connection, and knows nothing of contracts.
//
// Paths are relative to the top level, with forward slashes. A name that may
// come from a file goes through Resolve; all else takes the resulting ID.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// The reasons why there is no repository to ask.
var (
	ErrNoGit  = errors.New("git is not installed")
	ErrNoRepo = errors.New("not a git repository")
)

// Repo is one working tree, main or linked. It is safe for concurrent use.
type Repo struct {
	// remembered is a folder of objects that are Parley's own, or "".
	remembered          string
	top, index, objects string
	// env redirects git to a scratch index or object store.
	env []string
}

// Open finds the working tree that holds dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return nil, ErrNoGit
	}
	dir, err := filepath.Abs(dir)
	if err == nil {
		// git answers relative to the real folder, not to a link to it.
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoRepo, err)
	}
	out, err := (&Repo{top: dir}).text(ctx,
		"rev-parse", "--show-toplevel", "--git-path", "index", "--git-path", "objects")
	lines := strings.Split(out, "\n")
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && !strings.Contains(err.Error(), ErrNoRepo.Error()):
		return nil, fmt.Errorf("%w that git will read: %w", ErrNoRepo, err)
	case err != nil || len(lines) != 3:
		return nil, ErrNoRepo
	}
	for i, line := range lines {
		if lines[i] = filepath.FromSlash(line); !filepath.IsAbs(lines[i]) {
			lines[i] = filepath.Join(dir, lines[i])
		}
	}
	return &Repo{top: lines[0], index: lines[1], objects: lines[2]}, nil
}

// Top is the absolute path of the working tree, with links resolved.
func (r *Repo) Top() string { return r.top }

// Environ is the process's environment without the variables that tie git to
// one repository. A git hook sets those, and they would follow a command into
// any other folder.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		switch name, _, _ := strings.Cut(entry, "="); name {
		case "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX",
			"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
			"GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS":
			return true
		}
		return false
	})
}

func (r *Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	var all []string
	for _, setting := range []string{
		"core.hooksPath=" + os.DevNull, "core.fsmonitor=false", "core.splitIndex=false", "core.quotePath=false",
		"core.safecrlf=false", "protocol.allow=never", "log.showSignature=false", "log.follow=false",
		"log.showRoot=true", "gc.auto=0", "maintenance.auto=false", "rerere.enabled=false", "submodule.recurse=false",
	} {
		all = append(all, "-c", setting)
	}
	cmd := exec.CommandContext(ctx, "git", append(all, args...)...)
	cmd.Dir = r.top
	cmd.Env = slices.Concat(Environ(), []string{
		"LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_LITERAL_PATHSPECS=1", "GIT_TERMINAL_PROMPT=0",
		"GIT_NO_LAZY_FETCH=1", "GIT_NO_REPLACE_OBJECTS=1", "GIT_LFS_SKIP_SMUDGE=1",
	}, r.env)
	return cmd
}

func (r *Repo) with(env ...string) *Repo {
	other := *r
	other.env = slices.Concat(r.env, env)
	return &other
}

// exitError is git's own complaint.
type exitError struct {
	verb, message string
	status        int
}

func (e *exitError) Error() string { return fmt.Sprintf("git %s: %s", e.verb, e.message) }

// saidNo reports whether git answered a question with no, rather than failed.
func saidNo(err error) bool {
	exit, ok := errors.AsType[*exitError](err)
	return ok && exit.status == 1
}

func (r *Repo) feed(ctx context.Context, input string, args ...string) (string, error) {
	cmd := r.command(ctx, args...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	err := cmd.Run()
	var exit *exec.ExitError
	switch {
	case err == nil:
		return stdout.String(), nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.As(err, &exit):
		message := strings.TrimPrefix(strings.TrimSpace(stderr.String()), "fatal: ")
		if message == "" {
			message = exit.Error()
		}
		return "", &exitError{verb: args[0], message: message, status: exit.ExitCode()}
	}
	return "", fmt.Errorf("git %s: %w", args[0], err)
}

func (r *Repo) text(ctx context.Context, args ...string) (string, error) {
	out, err := r.feed(ctx, "", args...)
	return strings.TrimSuffix(out, "\n"), err
}

// fields runs a command whose output is separated by NUL.
func (r *Repo) fields(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.feed(ctx, "", args...)
	return splitNUL(out), err
}

func splitNUL(out string) []string {
	if out == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(out, "\x00"), "\x00")
}
