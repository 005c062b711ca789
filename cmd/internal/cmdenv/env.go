// Package cmdenv holds what all commands share: the streams, the
// way to the workspace, exit statuses, JSON, and the person's confirmation.
// It holds no rule of the negotiation and no command.
package cmdenv

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"parley/model"
	"parley/model/workspace"
)

// Env is one run's streams and global flags. The flags are filled in by the
// time that a command runs.
type Env struct {
	In       io.Reader
	Out, Err io.Writer

	Dir      string
	ReadOnly bool
	Signers  string
	Version  string
}

// Options are the global flags as options for opening a workspace.
func (e *Env) Options() workspace.Options {
	return workspace.Options{ReadOnly: e.ReadOnly, Signers: e.Signers}
}

// Open opens the workspace named by --dir, $PARLEY_DIR or the current
// directory. It scans nothing, and the folder need not exist.
func (e *Env) Open() (*workspace.Workspace, error) {
	cwd, err := os.Getwd()
	if err != nil {
		return nil, fmt.Errorf("finding the current directory: %w", err)
	}
	root, err := workspace.Locate(e.Dir, cwd)
	if err != nil {
		return nil, err
	}
	opts := e.Options()
	if e.Dir == "" || filepath.IsLocal(e.Dir) {
		opts.From = cwd
	}
	return workspace.Open(root, opts)
}

// Scan opens the workspace, which must exist, and returns a snapshot of it.
func (e *Env) Scan(ctx context.Context) (*workspace.Workspace, *model.Snapshot, error) {
	ws, err := e.Open()
	if err != nil {
		return nil, nil, err
	}
	if _, err := os.Stat(ws.Root()); err != nil {
		return nil, nil, fmt.Errorf("opening the workspace: %w", err)
	}
	snap, err := ws.Refresh(ctx)
	return ws, snap, err
}

// Load scans the workspace and derives the contract that Resolve picks.
func (e *Env) Load(ctx context.Context, name string) (*workspace.Workspace, *model.Contract, error) {
	ws, snap, err := e.Scan(ctx)
	if err != nil {
		return nil, nil, err
	}
	c, err := Derive(ws, snap, name)
	return ws, c, err
}

// Arg returns the argument at index i, or "" if it was left out.
func Arg(args []string, i int) string {
	if i < len(args) {
		return args[i]
	}
	return ""
}

// Role returns the agent that $PARLEY_ROLE names, or model.Nobody if it is unset.
func Role() (model.Party, error) {
	value := os.Getenv("PARLEY_ROLE")
	if value == "" {
		return model.Nobody, nil
	}
	role, err := ParseRole(value)
	if err != nil {
		return model.Nobody, Usage("PARLEY_ROLE: %v", err)
	}
	return role, nil
}

// ParseRole reads an agent's role.
func ParseRole(word string) (model.Party, error) {
	role := model.Party(strings.ToLower(strings.TrimSpace(word)))
	if role != model.Generator && role != model.Evaluator {
		return model.Nobody, Usage("%q is not a role: use generator or evaluator", word)
	}
	return role, nil
}
