package git

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Aside reports whether a path is no part of the work. Nil sets nothing aside.
type Aside func(path string) bool

func (a Aside) has(path string) bool { return a != nil && a(path) }

// Work is the code on disk at one moment.
type Work struct {
	// Tree identifies the content of all tracked and untracked files that are
	// neither ignored nor set aside. Staging and committing do not change it.
	Tree    string
	Changes []Change
}

// Work returns the code on disk and how it differs from base.
func (r *Repo) Work(ctx context.Context, base ID, aside Aside) (Work, error) {
	disk, done, err := r.mirror(ctx, aside, false)
	if err != nil {
		return Work{}, err
	}
	defer done()
	onDisk, err := disk.indexChanges(ctx, base, aside)
	if err != nil {
		return Work{}, err
	}
	staged, err := r.stagedChanges(ctx, base, aside)
	if err != nil {
		return Work{}, err
	}
	tree, err := disk.treeWithout(ctx, aside)
	return Work{Tree: tree, Changes: withStaged(onDisk, staged)}, err
}

// stagedChanges returns the changes since base that the next commit would add.
// The rest of the index only repeats HEAD, which the disk may have put right.
func (r *Repo) stagedChanges(ctx context.Context, base ID, aside Aside) ([]Change, error) {
	paths, err := r.Staged(ctx)
	if err != nil || len(paths) == 0 {
		return nil, err
	}
	slices.Sort(paths)
	return r.indexChanges(ctx, base, func(path string) bool {
		_, staged := slices.BinarySearch(paths, path)
		return !staged || aside.has(path)
	})
}

// Tree returns Work.Tree alone.
func (r *Repo) Tree(ctx context.Context, aside Aside) (string, error) {
	return r.tree(ctx, aside, false)
}

func (r *Repo) tree(ctx context.Context, aside Aside, keep bool) (string, error) {
	disk, done, err := r.mirror(ctx, aside, keep)
	if err != nil {
		return "", err
	}
	defer done()
	return disk.treeWithout(ctx, aside)
}

// writingTo returns the repository with new objects going to a folder.
func (r *Repo) writingTo(folder string) *Repo {
	return r.with("GIT_OBJECT_DIRECTORY="+folder, "GIT_ALTERNATE_OBJECT_DIRECTORIES="+pathList(r.objects, r.remembered))
}

func pathList(folders ...string) string {
	folders = slices.DeleteFunc(folders, func(folder string) bool { return folder == "" })
	for i, folder := range folders {
		if strings.ContainsRune(folder, os.PathListSeparator) {
			folders[i] = strconv.Quote(folder)
		}
	}
	return strings.Join(folders, string(os.PathListSeparator))
}

// treeWithout drops what is set aside from a mirror's index, and hashes the rest.
func (r *Repo) treeWithout(ctx context.Context, aside Aside) (string, error) {
	paths, err := r.fields(ctx, "ls-files", "-z")
	if err != nil {
		return "", err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !aside.has(path) })
	if err := r.updateIndex(ctx, paths, "--force-remove"); err != nil {
		return "", err
	}
	return r.text(ctx, "write-tree", "--missing-ok")
}

func (r *Repo) updateIndex(ctx context.Context, paths []string, flags ...string) error {
	if len(paths) == 0 {
		return nil
	}
	args := slices.Concat([]string{"update-index"}, flags, []string{"-z", "--stdin"})
	_, err := r.feed(ctx, strings.Join(paths, "\x00")+"\x00", args...)
	return err
}

// mirror returns the repository with a scratch index that holds what is on
// disk, but for untracked files that are set aside. Unless keep is set, new
// objects go to scratch too, so that nothing under .git is written.
func (r *Repo) mirror(ctx context.Context, aside Aside, keep bool) (disk *Repo, done func(), err error) {
	dir, err := os.MkdirTemp("", "parley-index-")
	if err != nil {
		return nil, nil, err
	}
	remove := func() { _ = os.RemoveAll(dir) }
	index := filepath.Join(dir, "index")
	disk = r.with("GIT_INDEX_FILE=" + index)
	if !keep {
		disk = disk.writingTo(dir)
	}
	if err = copyIndex(r.index, index); err == nil {
		err = disk.addAll(ctx, aside)
	}
	if err != nil {
		remove()
		return nil, nil, err
	}
	return disk, remove, nil
}

func (r *Repo) addAll(ctx context.Context, aside Aside) error {
	if _, err := r.text(ctx, "add", "--update"); err != nil {
		return err
	}
	untracked, err := r.fields(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	// A path that ends in a slash is another repository or worktree.
	untracked = slices.DeleteFunc(untracked, func(path string) bool {
		return strings.HasSuffix(path, "/") || aside.has(path)
	})
	return r.updateIndex(ctx, untracked, "--add", "--remove", "--replace")
}

// copyIndex spares git from hashing unchanged files. The copy keeps the
// index's time, by which git knows to distrust entries written in that instant.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.WriteFile(to, data, 0o600); err != nil {
		return err
	}
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}

// Tracks reports whether a path, or anything below it, is in the index.
func (r *Repo) Tracks(ctx context.Context, path string) bool {
	_, err := r.text(ctx, "ls-files", "--error-unmatch", "--", path)
	return err == nil
}

// Ignores reports whether git is told to overlook a path.
func (r *Repo) Ignores(ctx context.Context, path string) bool {
	// This command refuses literal pathspecs.
	_, err := r.with("GIT_LITERAL_PATHSPECS=0").text(ctx, "check-ignore", "--quiet", "--", path)
	return err == nil
}

// Files lists the tracked files, and the untracked ones that are not ignored.
func (r *Repo) Files(ctx context.Context) ([]string, error) {
	return r.fields(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
}

// UserName is the person's name in git's settings, or "".
func (r *Repo) UserName(ctx context.Context) string {
	name, _ := r.text(ctx, "config", "user.name") // Git fails where none is set.
	return name
}
