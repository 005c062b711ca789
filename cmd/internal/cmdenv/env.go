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

// Scan opens the workspace, which must exist, and returns its outline.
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

// Derive returns in full the contract that Resolve picks.
func Derive(ws *workspace.Workspace, snap *model.Snapshot, name string) (*model.Contract, error) {
	found, err := Resolve(snap, name)
	if err != nil {
		return nil, err
	}
	return ws.Contract(found.Key)
}

// Resolve finds a contract by name. With none it takes $PARLEY_CONTRACT, else
// the current contract, else the only one.
func Resolve(snap *model.Snapshot, name string) (*model.Summary, error) {
	all := make([]*model.Summary, len(snap.Contracts))
	for i := range all {
		all[i] = &snap.Contracts[i]
	}
	if name = Named(name); name != "" {
		found, err := snap.Find(name)
		if IsUnknown(err) && len(all) > 0 {
			err = fmt.Errorf("%w; the workspace has %s", err, names(snap, all))
		}
		return found, err
	}
	candidates := snap.Current()
	if len(candidates) == 0 {
		candidates = all
	}
	switch len(candidates) {
	case 0:
		return nil, No("there is no contract in this workspace")
	case 1:
		return candidates[0], nil
	}
	return nil, Usage("name a contract: %s", names(snap, candidates))
}

func names(snap *model.Snapshot, contracts []*model.Summary) string {
	const most = 8
	var listed []string
	for _, c := range contracts[:min(len(contracts), most)] {
		listed = append(listed, Name(snap, c))
	}
	if len(contracts) > most {
		listed = append(listed, fmt.Sprintf("and %d more", len(contracts)-most))
	}
	return strings.Join(listed, ", ")
}

// Named returns name or, if that is empty, $PARLEY_CONTRACT.
func Named(name string) string {
	if name == "" {
		return os.Getenv("PARLEY_CONTRACT")
	}
	return name
}

// Name is the shortest name that finds this contract and no other.
func Name(snap *model.Snapshot, c *model.Summary) string {
	for _, name := range []string{c.ID, c.Home + "/" + c.ID} {
		if found, err := snap.Find(name); err == nil && found.Key == c.Key {
			return name
		}
	}
	return string(c.Key)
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
