package git

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// ID is a commit's full hash. The zero value stands for no commit yet.
type ID string

// Short abbreviates the hash for display.
func (id ID) Short() string { return string(id[:min(len(id), 7)]) }

// ErrUnknownCommit says that a name resolves to no commit.
var ErrUnknownCommit = errors.New("no such commit")

// Resolve turns a hash, branch or other revision into a commit.
func (r *Repo) Resolve(ctx context.Context, name string) (ID, error) {
	unknown := fmt.Errorf("%w: %q", ErrUnknownCommit, name)
	if !mayNameCommit(name) {
		return "", unknown
	}
	out, err := r.text(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", name+"^{commit}")
	if _, refused := errors.AsType[*exitError](err); refused {
		return "", unknown
	}
	return ID(out), err
}

// mayNameCommit refuses what git would take for an option, an exclusion or a path.
func mayNameCommit(name string) bool {
	if name == "" || len(name) > 1024 {
		return false
	}
	return !strings.ContainsAny(name[:1], "-^:") && !strings.ContainsFunc(name, unicode.IsControl)
}

// Head is what is checked out. Commit is empty before the first commit, and
// Branch when the head is detached.
type Head struct {
	Commit ID
	Branch string
}

// Head returns what this working tree has checked out.
func (r *Repo) Head(ctx context.Context) (Head, error) {
	commit, err := r.Resolve(ctx, "HEAD")
	if err != nil && !errors.Is(err, ErrUnknownCommit) {
		return Head{}, err
	}
	ref, err := r.text(ctx, "symbolic-ref", "--quiet", "HEAD")
	if err != nil && !saidNo(err) {
		return Head{}, err
	}
	return Head{Commit: commit, Branch: strings.TrimPrefix(ref, "refs/heads/")}, nil
}

// MergeBase returns the latest commit that both descend from, or none.
func (r *Repo) MergeBase(ctx context.Context, a, b ID) (ID, error) {
	if a == "" || b == "" {
		return "", nil
	}
	out, err := r.text(ctx, "merge-base", "--end-of-options", string(a), string(b))
	if saidNo(err) {
		return "", nil
	}
	return ID(out), err
}

// Target returns the branch that work is usually merged into, or "". A local
// branch is preferred to the remote's copy of it.
func (r *Repo) Target(ctx context.Context) (string, error) {
	usual := []string{"main", "master", "trunk", "develop"}
	if remote, err := r.text(ctx, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"); err == nil {
		usual = append([]string{strings.TrimPrefix(remote, "refs/remotes/origin/")}, usual...)
	}
	var wanted []string
	for _, name := range usual {
		wanted = append(wanted, "refs/heads/"+name, "refs/remotes/origin/"+name)
	}
	out, err := r.text(ctx, append([]string{"for-each-ref", "--format=%(refname)"}, wanted...)...)
	for _, ref := range wanted {
		if strings.Contains("\n"+out+"\n", "\n"+ref+"\n") {
			return shortRef(ref), nil
		}
	}
	return "", err
}

// Branches lists the local branches that hold commits which HEAD lacks, the
// most recently changed first.
func (r *Repo) Branches(ctx context.Context) ([]string, error) {
	out, err := r.text(ctx, "for-each-ref", "--no-merged=HEAD", "--sort=-committerdate",
		"--format=%(refname:lstrip=2)", "refs/heads")
	return strings.Fields(out), err
}

// HasOtherWork reports whether there is any other worktree, or a local or remote
// branch that holds commits which HEAD lacks. HEAD must be a commit.
func (r *Repo) HasOtherWork(ctx context.Context) (bool, error) {
	if trees, err := r.Worktrees(ctx); err != nil || len(trees) > 1 {
		return err == nil, err
	}
	out, err := r.text(ctx, "for-each-ref", "--no-merged=HEAD", "--count=1", "refs/heads", "refs/remotes")
	return out != "", err
}

// Worktree is one of a repository's checkouts.
type Worktree struct {
	Path string
	Head
}

// Worktrees lists the repository's checkouts, the main one first. Bare,
// missing and Parley's own temporary ones are left out.
func (r *Repo) Worktrees(ctx context.Context) ([]Worktree, error) {
	records, err := r.worktreeRecords(ctx)
	var trees []Worktree
	for _, record := range records {
		_, bare := record["bare"]
		_, missing := record["prunable"]
		tree := Worktree{Path: filepath.FromSlash(record["worktree"])}
		if bare || missing || isTemporary(tree.Path) {
			continue
		}
		if strings.Trim(record["HEAD"], "0") != "" {
			tree.Commit = ID(record["HEAD"])
		}
		tree.Branch = strings.TrimPrefix(record["branch"], "refs/heads/")
		trees = append(trees, tree)
	}
	return trees, err
}

func (r *Repo) worktreeRecords(ctx context.Context) ([]map[string]string, error) {
	lines, err := r.fields(ctx, "worktree", "list", "--porcelain", "-z")
	if err != nil { // -z came with git 2.36.
		var out string
		out, err = r.text(ctx, "worktree", "list", "--porcelain")
		lines = strings.Split(out, "\n")
	}
	var records []map[string]string
	for _, line := range lines {
		key, value, _ := strings.Cut(line, " ")
		if key == "worktree" {
			records = append(records, map[string]string{})
		}
		if len(records) > 0 {
			records[len(records)-1][key] = value
		}
	}
	return records, err
}

// maxBranches is how many of the most recently changed branches OnOtherBranches searches.
const maxBranches = 200

// OnOtherBranches searches these files for texts, each of one line. For each text
// that HEAD lacks and a local or remote branch has, it returns that branch.
func (r *Repo) OnOtherBranches(ctx context.Context, paths, texts []string) (map[string]string, error) {
	out, err := r.text(ctx, "for-each-ref", "--no-merged=HEAD", "--sort=-committerdate",
		"--count="+strconv.Itoa(maxBranches), "--format=%(refname)", "refs/heads", "refs/remotes")
	if err != nil || out == "" {
		return nil, err
	}
	refs := strings.Fields(out)
	slices.Sort(refs) // Local branches come first, and are the ones named.
	args := []string{"grep", "--text", "--only-matching", "--null", "--fixed-strings", "-f", "-",
		"--no-line-number", "--no-column", "--no-color", "HEAD"}
	out, err = r.feed(ctx, strings.Join(texts, "\n")+"\n", slices.Concat(args, refs, []string{"--"}, paths)...)
	if err != nil && !saidNo(err) {
		return nil, err
	}
	found := map[string]string{}
	for line := range strings.Lines(out) {
		where, text, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\x00")
		if ref, _, _ := strings.Cut(where, ":"); found[text] == "" {
			found[text] = ref
		}
	}
	for text, ref := range found {
		found[text] = shortRef(ref)
		if ref == "HEAD" {
			delete(found, text)
		}
	}
	return found, nil
}

func shortRef(ref string) string {
	return strings.TrimPrefix(strings.TrimPrefix(ref, "refs/heads/"), "refs/remotes/")
}

// IsHash reports whether a text is the full hash of an object.
func IsHash(text string) bool { return len(text) >= 40 && strings.Trim(text, "0123456789abcdef") == "" }
