package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

const temporaryPrefix = "parley-worktree-"

// Temporary is a detached worktree outside the person's checkout.
type Temporary struct {
	origin, tree *Repo
	// lock tells a later run that this worktree's owner is still alive.
	lock *flock.Flock
}

func isTemporary(path string) bool {
	return strings.HasPrefix(filepath.Base(filepath.Dir(path)), temporaryPrefix)
}

func lockBeside(worktree string) *flock.Flock { return flock.New(worktree + ".lock") }

// Checkout makes a temporary worktree of a commit, which the caller must
// Remove. It first removes any that a killed process left behind.
func (r *Repo) Checkout(ctx context.Context, commit ID) (*Temporary, error) {
	r.sweep(ctx)
	dir, err := os.MkdirTemp("", temporaryPrefix)
	if err != nil {
		return nil, err
	}
	// Some builds take the project's name from its folder.
	path := filepath.Join(dir, filepath.Base(r.top))
	t := &Temporary{origin: r, tree: (&Repo{top: path}).asParley(), lock: lockBeside(path)}
	if err = t.lock.Lock(); err == nil {
		_, err = r.text(ctx, "worktree", "add", "--quiet", "--detach", "--end-of-options", path, string(commit))
	}
	if err != nil {
		_ = t.Remove()
		return nil, err
	}
	return t, nil
}

func (r *Repo) sweep(ctx context.Context) {
	records, _ := r.worktreeRecords(ctx)
	for _, record := range records[min(1, len(records)):] {
		path := filepath.FromSlash(record["worktree"])
		if _, detached := record["detached"]; !detached || !isTemporary(path) {
			continue
		}
		lock := lockBeside(path)
		if _, err := os.Stat(lock.Path()); err != nil {
			continue
		}
		if free, _ := lock.TryLock(); free {
			_ = (&Temporary{origin: r, tree: &Repo{top: path}, lock: lock}).Remove()
		}
	}
}

// Dir is the worktree's absolute path.
func (t *Temporary) Dir() string { return t.tree.top }

// Remove deletes the worktree and git's record of it. It cannot be cancelled.
func (t *Temporary) Remove() error {
	// A build may leave folders that cannot be emptied as they are.
	_ = filepath.WalkDir(t.Dir(), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	removed := os.RemoveAll(t.Dir())
	_, forgotten := t.origin.text(context.Background(), "worktree", "remove", "--force", "--force", t.Dir())
	return errors.Join(removed, forgotten, t.lock.Unlock(), os.RemoveAll(filepath.Dir(t.Dir())))
}

// asParley lets git make throwaway commits where the person has no identity.
func (r *Repo) asParley() *Repo {
	return r.with("GIT_AUTHOR_NAME=Parley", "GIT_AUTHOR_EMAIL=parley@localhost",
		"GIT_COMMITTER_NAME=Parley", "GIT_COMMITTER_EMAIL=parley@localhost")
}

// Capture stores the code on disk as a child of HEAD that no ref points to,
// and that git therefore forgets in time.
func (r *Repo) Capture(ctx context.Context, aside Aside) (ID, error) {
	head, err := r.Resolve(ctx, "HEAD")
	if err != nil {
		return "", err
	}
	disk, done, err := r.mirror(ctx, aside, true)
	if err != nil {
		return "", err
	}
	defer done()
	tree, err := disk.text(ctx, "write-tree")
	if err != nil {
		return "", err
	}
	commit, err := r.asParley().text(ctx,
		"commit-tree", "--no-gpg-sign", "-p", string(head), "-m", "Uncommitted work", tree)
	return ID(commit), err
}

// ConflictError says that two changes do not merge.
type ConflictError struct{ Paths []string }

func (e *ConflictError) Error() string {
	return "merge conflict in " + strings.Join(e.Paths, ", ")
}

// Merge combines a commit into the worktree. A conflict is a *ConflictError,
// unless all of it is in files that are set aside.
func (t *Temporary) Merge(ctx context.Context, commit ID, aside Aside) error {
	_, failure := t.tree.text(ctx, "merge", "--quiet", "--no-edit", "--no-ff",
		"--no-gpg-sign", "--no-verify-signatures", "-m", "Combine", "--end-of-options", string(commit))
	if failure == nil {
		return nil
	}
	paths, err := t.tree.fields(ctx, "diff", "--name-only", "--diff-filter=U", "--no-ext-diff", "-z")
	if err != nil || len(paths) == 0 {
		return failure
	}
	if paths = slices.DeleteFunc(paths, aside.has); len(paths) > 0 {
		return &ConflictError{Paths: paths}
	}
	if _, err := t.tree.text(ctx, "commit", "--quiet", "--all", "--no-gpg-sign", "-m", "Combine"); err != nil {
		return fmt.Errorf("merging %s: %w", commit.Short(), err)
	}
	return nil
}
