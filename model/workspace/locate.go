package workspace

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"parley/model/disk"
	"parley/model/git"
	"parley/model/workspace/internal/scan"
)

// usualFolders are where a project keeps its contracts, when not at its top.
var usualFolders = [...]string{
	".", "contracts", ".contracts", "sprints", ".sprints", "harness", ".harness", "notes", "tasks", "specs",
	"plans", "backlog", "docs", "docs/contracts", "docs/sprints", "docs/plans", "docs/harness",
	"harness/contracts", ".harness/contracts", ".harness/sprints",
}

// Locate finds a command's workspace: dir if given, else $PARLEY_DIR, else by
// looking upward from cwd, else cwd. A linked worktree that has none there takes
// the main worktree's.
func Locate(dir, cwd string) (string, error) {
	dir = cmp.Or(dir, os.Getenv("PARLEY_DIR"))
	if filepath.IsAbs(dir) {
		return filepath.Clean(dir), nil
	}
	cwd, err := filepath.Abs(cwd)
	if err != nil {
		return "", err
	}
	if found := inMainWorktree(dir, cwd); found != "" {
		return found, nil
	}
	if dir != "" {
		return filepath.Join(cwd, dir), nil
	}
	return cmp.Or(findUpward(cwd, ""), cwd), nil
}

// inMainWorktree returns the workspace that the main worktree has, and cwd's linked one lacks, or "".
func inMainWorktree(dir, cwd string) string {
	cwd, _ = resolve(cwd)
	here := git.Find(cwd)
	if !here.Linked() || here.Main() == "" {
		return ""
	}
	find := func(top string) string {
		from := here.In(top, cwd)
		if dir == "" {
			return findUpward(from, top)
		}
		if named := filepath.Join(from, dir); isWorkspace(named) {
			return named
		}
		return ""
	}
	if find(here.Top) != "" {
		return ""
	}
	return find(here.Main())
}

// findUpward returns the nearest workspace in a usual folder, going no higher than top, or "".
func findUpward(from, top string) string {
	for dir := range upward(from) {
		for _, folder := range usualFolders {
			if found := filepath.Join(dir, folder); isWorkspace(found) {
				return found
			}
		}
		if dir == top {
			break
		}
	}
	return ""
}

// LocateAround finds the TUI's workspaces: one that encloses dir, or those below it, else dir.
func LocateAround(dir string) ([]string, error) {
	dir, err := resolve(dir)
	if err != nil {
		return nil, err
	}
	for above := range upward(dir) {
		if isWorkspace(above) {
			return []string{above}, nil
		}
	}
	found := scan.Nested(disk.Dir(dir))
	for i, below := range found {
		found[i] = disk.Dir(dir).Abs(below)
	}
	if len(found) == 0 {
		return []string{dir}, nil
	}
	return slices.Sorted(slices.Values(found)), nil
}

func isWorkspace(dir string) bool { return disk.Dir(dir).Stat(scan.Marker).Mode.IsDir() }

// upward yields an absolute path and each folder above it.
func upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && filepath.Dir(dir) != dir {
			dir = filepath.Dir(dir)
		}
	}
}

// resolve makes a path absolute, and follows the links in as much of it as exists.
func resolve(path string) (string, error) {
	abs, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	for above := range upward(abs) {
		if resolved, err := filepath.EvalSymlinks(above); err == nil {
			return filepath.Join(resolved, abs[len(above):]), nil
		}
	}
	return abs, nil
}
