package git

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Status says what happened to a file.
type Status string

// The statuses.
const (
	Added    Status = "added"
	Modified Status = "modified"
	Deleted  Status = "deleted"
	Renamed  Status = "renamed"
)

// Change is one file that differs from a commit.
type Change struct {
	Path string `json:"path"`
	// From is the old path of a renamed file.
	From    string `json:"from,omitempty"`
	Status  Status `json:"status"`
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
	Binary  bool   `json:"binary,omitempty"`
	// StagedOnly is set when the index holds the change and the disk does not.
	StagedOnly bool `json:"staged_only,omitempty"`
}

// Paths returns the paths that the change touches: both ends of a rename.
func (c Change) Paths() []string {
	if c.From != "" {
		return []string{c.From, c.Path}
	}
	return []string{c.Path}
}

// Staged returns the paths that the next commit would touch, both ends of a rename included.
func (r *Repo) Staged(ctx context.Context) ([]string, error) {
	return r.committing().fields(ctx,
		"diff", "--cached", "--name-only", "--no-renames", "--no-ext-diff", "--ignore-submodules=none", "-z")
}

// committing returns the repository with the index of the commit under way, if
// this process is that commit's hook.
func (r *Repo) committing() *Repo {
	if index := os.Getenv("GIT_INDEX_FILE"); filepath.IsAbs(index) {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(index)); err == nil && dir == filepath.Dir(r.index) {
			return r.with("GIT_INDEX_FILE=" + index)
		}
	}
	return r
}

// StagedText returns a file as the next commit would have it, or nil if it would not.
func (r *Repo) StagedText(ctx context.Context, path string) ([]byte, error) {
	return r.committing().blob(ctx, ":0:"+path)
}

// Committed returns a file as a commit has it, or nil if it does not.
func (r *Repo) Committed(ctx context.Context, commit ID, path string) ([]byte, error) {
	if commit == "" {
		return nil, nil
	}
	return r.blob(ctx, string(commit)+":"+path)
}

func (r *Repo) blob(ctx context.Context, name string) ([]byte, error) {
	found := make([]Version, 1)
	err := r.fill(ctx, found, []string{name})
	return found[0].Data, err
}

// Between returns the paths that differ between two commits.
func (r *Repo) Between(ctx context.Context, from, to ID) ([]string, error) {
	return r.fields(ctx, "diff-tree", "-r", "--name-only", "--no-renames", "-z",
		"--end-of-options", string(from), string(to), "--")
}

// Changes returns, by path, what differs from base: committed, staged, unstaged
// or untracked. With no base, every file is added.
func (r *Repo) Changes(ctx context.Context, base ID, aside Aside) ([]Change, error) {
	work, err := r.Work(ctx, base, aside)
	return work.Changes, err
}

// indexChanges compares r's index with base.
func (r *Repo) indexChanges(ctx context.Context, base ID, aside Aside) ([]Change, error) {
	from, err := r.treeish(ctx, base)
	if err != nil {
		return nil, err
	}
	fields, err := r.fields(ctx, "diff-index", "--cached", "--raw", "--numstat", "-M", "-z",
		"--no-ext-diff", "--no-textconv", "--end-of-options", from, "--")
	var kept []Change
	for _, c := range parseChanges(fields) {
		switch gone := aside.has(c.Path); {
		case gone && c.From != "" && !aside.has(c.From):
			kept = append(kept, Change{Path: c.From, Status: Deleted})
		case !gone && c.From != "" && aside.has(c.From):
			kept = append(kept, Change{Path: c.Path, Status: Added})
		case !gone:
			kept = append(kept, c)
		}
	}
	return kept, err
}

// treeish names base for a comparison; before any commit that is the empty tree.
func (r *Repo) treeish(ctx context.Context, base ID) (string, error) {
	if base != "" {
		return string(base), nil
	}
	return r.text(ctx, "hash-object", "-t", "tree", "--stdin")
}

// parseChanges reads the raw records of a diff and the line counts after them.
func parseChanges(fields []string) []Change {
	var changes []Change
	at := map[string]int{}
	next := func() (field string) {
		if len(fields) > 0 {
			field = fields[0]
			fields = fields[1:]
		}
		return field
	}
	for len(fields) > 0 {
		field := next()
		if strings.HasPrefix(field, ":") {
			c := Change{Path: next(), Status: Modified}
			switch letter := field[strings.LastIndexByte(field, ' ')+1:]; {
			case letter == "A":
				c.Status = Added
			case letter == "D":
				c.Status = Deleted
			case strings.HasPrefix(letter, "R"):
				c = Change{Status: Renamed, From: c.Path, Path: next()}
			}
			at[c.Path] = len(changes)
			changes = append(changes, c)
			continue
		}
		added, rest, _ := strings.Cut(field, "\t")
		removed, path, _ := strings.Cut(rest, "\t")
		if path == "" {
			next()
			path = next()
		}
		if i, ok := at[path]; ok {
			changes[i].Added, _ = strconv.Atoi(added)
			changes[i].Removed, _ = strconv.Atoi(removed)
			changes[i].Binary = added == "-"
		}
	}
	return changes
}

// withStaged adds the staged changes that the disk no longer shows.
func withStaged(onDisk, staged []Change) []Change {
	known := map[string]bool{}
	for _, c := range onDisk {
		known[c.Path] = true
		known[c.From] = true
	}
	for _, c := range staged {
		if !known[c.Path] || c.From != "" && !known[c.From] {
			c.StagedOnly = true
			onDisk = append(onDisk, c)
		}
	}
	slices.SortStableFunc(onDisk, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return onDisk
}

// maxDiff is how much of one file's diff is read.
const maxDiff = 1 << 20

// Diff returns one change as a unified diff, cut at 1 MiB.
func (r *Repo) Diff(ctx context.Context, base ID, change Change) (string, error) {
	from, err := r.treeish(ctx, base)
	if err != nil {
		return "", err
	}
	if !change.StagedOnly {
		disk, done, err := r.mirror(ctx, func(path string) bool { return path != change.Path }, false)
		if err != nil {
			return "", err
		}
		defer done()
		r = disk
	}
	cmd := r.command(ctx, append([]string{"diff-index", "--cached", "--patch", "-M", "--no-color",
		"--no-ext-diff", "--no-textconv", "--end-of-options", from, "--"}, change.Paths()...)...)
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return "", err
	}
	text, _ := io.ReadAll(io.LimitReader(out, maxDiff))
	_ = out.Close() // A git that has more to say ends on the closed pipe.
	if err := cmd.Wait(); len(text) < maxDiff {
		return string(text), err
	}
	return string(text) + "\n(the rest of this diff is over 1 MiB and is not shown)\n", nil
}
