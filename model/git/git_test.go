package git_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"parley/model/git"
	"parley/model/git/gittest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func notes(path string) bool { return strings.HasPrefix(path, "notes/") }

// contents fingerprints every file under dir, .git included.
func contents(dir string) map[string]string {
	files := map[string]string{}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry.Type().IsRegular() {
			files[path] = string(must(os.ReadFile(path)))
		}
		return nil
	})
	return files
}

func TestOpenSaysWhyThereIsNoRepository(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(dir))
	if _, err := git.Open(t.Context(), dir); !errors.Is(err, git.ErrNoRepo) {
		t.Errorf("outside a repository: %v", err)
	}
	t.Setenv("PATH", dir)
	if _, err := git.Open(t.Context(), dir); !errors.Is(err, git.ErrNoGit) {
		t.Errorf("without git: %v", err)
	}
}

func TestBeforeTheFirstCommit(t *testing.T) {
	r, ctx := gittest.New(t), t.Context()
	repo := must(git.Open(ctx, r.Dir))
	equal(t, len(must(repo.Changes(ctx, "", nil))), 0)
	r.Write("sub/a", "1\n")
	r.Write("b", "1\n")
	r.Git("add", "b")
	repo = must(git.Open(ctx, filepath.Join(r.Dir, "sub")))
	equal(t, repo.Top(), r.Dir)
	equal(t, must(repo.Head(ctx)), git.Head{Branch: "main"})
	equal(t, must(repo.Staged(ctx)), []string{"b"})
	equal(t, must(repo.Changes(ctx, "", nil)),
		[]git.Change{{Path: "b", Status: git.Added, Added: 1}, {Path: "sub/a", Status: git.Added, Added: 1}})
	equal(t, len(must(repo.History(ctx, []string{"b"}))), 0)
	equal(t, len(must(repo.Commits(ctx, ""))), 0)
	equal(t, must(repo.Before(ctx, time.Now())), "")
	equal(t, must(repo.Worktrees(ctx)), []git.Worktree{{Path: r.Dir, Head: git.Head{Branch: "main"}}})
}

func TestNamesNeverBecomeOptions(t *testing.T) {
	r := gittest.New(t)
	r.Commit("start")
	repo := must(git.Open(t.Context(), r.Dir))
	for _, name := range []string{
		"", "--all", "--output=x", "^HEAD", ":/start", "HEAD\nHEAD", "main..main", "HEAD^{tree}", "abc1234", "a\x00b",
	} {
		if id, err := repo.Resolve(t.Context(), name); !errors.Is(err, git.ErrUnknownCommit) {
			t.Errorf("Resolve(%q) = %q, %v", name, id, err)
		}
	}
}

func TestChangesOfEveryKindAndNothingWritten(t *testing.T) {
	r, ctx := gittest.New(t), t.Context()
	for _, name := range []string{
		"committed", "staged", "unstaged", "deleted", "moved", "hidden", "undone", "notes/plan",
	} {
		r.Write(name, name+"\n")
	}
	r.Write(".gitignore", "ignored\n")
	r.Write(".gitattributes", "* diff=trap\n")
	base := r.Commit("start")
	r.Git("config", "diff.trap.textconv", "touch trapped; cat")
	r.Git("config", "diff.external", "touch trapped")
	r.Write("committed", "new\n")
	r.Write("undone", "new\n")
	r.Commit("work")
	r.Write("undone", "undone\n")
	r.Write("staged", "new\n")
	r.Write("hidden", "new\n")
	r.Git("add", "staged", "hidden")
	r.Write("hidden", "hidden\n")
	r.Write("unstaged", "new\n")
	r.Remove("deleted")
	r.Remove("moved")
	r.Write("to/-- 移动 *", "moved\n")
	r.Write("--untracked", "\x00")
	r.Write("ignored", "x")
	r.Write("notes/plan", "new\n")
	r.Git("init", "--quiet", "--template=", "nested")
	before := contents(r.Dir)

	repo := must(git.Open(ctx, r.Dir))
	changes := must(repo.Changes(ctx, base, notes))
	equal(t, changes, []git.Change{
		{Path: "--untracked", Status: git.Added, Binary: true},
		{Path: "committed", Status: git.Modified, Added: 1, Removed: 1},
		{Path: "deleted", Status: git.Deleted, Removed: 1},
		{Path: "hidden", Status: git.Modified, Added: 1, Removed: 1, StagedOnly: true},
		{Path: "staged", Status: git.Modified, Added: 1, Removed: 1},
		{Path: "to/-- 移动 *", From: "moved", Status: git.Renamed},
		{Path: "unstaged", Status: git.Modified, Added: 1, Removed: 1},
	})
	for i, want := range []string{
		"Binary files", "-committed\n+new", "-deleted", "+new", "+new", "rename from moved", "+new",
	} {
		diff := must(repo.Diff(ctx, base, changes[i]))
		if !strings.Contains(diff, want) || strings.Count(diff, "diff --git") != 1 {
			t.Errorf("diff of %s:\n%s", changes[i].Path, diff)
		}
	}
	equal(t, contents(r.Dir), before)
}

func TestTreeFollowsContentAlone(t *testing.T) {
	r, ctx := gittest.New(t), t.Context()
	r.Write("a", "1")
	r.Commit("start")
	linked := r.Link("work")
	repo := must(git.Open(ctx, linked.Dir))
	start := must(repo.Tree(ctx, notes))
	linked.Write("a", "2") // The same size, within the same instant.
	linked.Write("b", "1")
	changed := must(repo.Tree(ctx, notes))
	if changed == start {
		t.Fatal("an edit left the tree as it was")
	}
	linked.Write("notes/plan", "x")
	linked.Commit("work")
	linked.Write("notes/plan", "y")
	equal(t, must(repo.Tree(ctx, notes)), changed)
	linked.Write("a", "1")
	linked.Remove("b")
	equal(t, must(repo.Tree(ctx, notes)), start)
	equal(t, must(repo.Worktrees(ctx))[1], git.Worktree{Path: linked.Dir, Head: must(repo.Head(ctx))})
	equal(t, must(repo.Target(ctx)), "main")
}

func TestStagedReadsTheIndexOfACommitHook(t *testing.T) {
	r := gittest.New(t)
	r.Write("a", "1")
	r.Git("add", "a")
	index := filepath.Join(r.Dir, ".git", "index")
	if err := os.Rename(index, index+".lock"); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GIT_INDEX_FILE", index+".lock")
	equal(t, must(must(git.Open(t.Context(), r.Dir)).Staged(t.Context())), []string{"a"})
}

func TestHistory(t *testing.T) {
	r, ctx := gittest.New(t), t.Context()
	r.Write("c/a.md", "one")
	r.Write("c/other.md", "no")
	first := r.Commit("first")
	r.Write("c/a.md", "two")
	r.Write("-b *.md", "")
	second := r.Commit("second: more")
	r.Remove("c/a.md")
	r.Commit("third")
	repo := must(git.Open(ctx, r.Dir))
	paths := []string{"c/a.md", "-b *.md"}
	for _, extra := range []int{0, 200} {
		for i := range extra {
			paths = append(paths, fmt.Sprintf("d%d/none.md", i))
		}
		var got []string
		for _, v := range must(repo.History(ctx, paths)) {
			got = append(got, fmt.Sprint(v.Commit, " ", v.Path, "=", string(v.Data)))
		}
		equal(t, got,
			[]string{string(first) + " c/a.md=one", string(second) + " -b *.md=", string(second) + " c/a.md=two"})
	}
	commits := must(repo.Commits(ctx, first))
	equal(t, []string{commits[0].Subject, commits[1].Subject, commits[1].Paths[0]},
		[]string{"second: more", "third", "c/a.md"})
}

func TestTemporaryWorktrees(t *testing.T) {
	r, ctx := gittest.New(t), t.Context()
	r.Write("a", "1\n")
	r.Write("notes/plan", "1\n")
	r.Commit("start")
	other := r.Link("other")
	other.Write("b", "theirs\n")
	other.Write("notes/plan", "theirs\n")
	clean := other.Commit("add b")
	other.Write("a", "theirs\n")
	clashing := other.Commit("change a")
	r.Write("a", "ours\n")
	r.Write("notes/plan", "ours\n")
	r.Write("new", "ours\n")
	status := r.Git("status", "--porcelain")

	repo := must(git.Open(ctx, r.Dir))
	equal(t, must(repo.Branches(ctx)), []string{"other"})
	tree := must(repo.Checkout(ctx, must(repo.Capture(ctx, notes))))
	if err := tree.Merge(ctx, clean, notes); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"a": "ours\n", "b": "theirs\n", "new": "ours\n"} {
		equal(t, string(must(os.ReadFile(filepath.Join(tree.Dir(), name)))), want)
	}
	var conflict *git.ConflictError
	err := tree.Merge(ctx, clashing, notes)
	if !errors.As(err, &conflict) || !slices.Equal(conflict.Paths, []string{"a"}) {
		t.Errorf("merge: %v", err)
	}
	equal(t, len(must(repo.Worktrees(ctx))), 2)
	if err := tree.Remove(); err != nil {
		t.Error(err)
	}
	if _, err := os.Stat(filepath.Dir(tree.Dir())); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the worktree is still there: %v", err)
	}
	equal(t, strings.Count(r.Git("worktree", "list"), "\n"), 1)
	equal(t, r.Git("status", "--porcelain"), status)
}

func TestAKilledRunsWorktreeIsSweptAndALiveOneIsNot(t *testing.T) {
	r, ctx := gittest.New(t), t.Context()
	start := r.Commit("start")
	repo := must(git.Open(ctx, r.Dir))
	live := must(repo.Checkout(ctx, start))
	left := filepath.Join(t.TempDir(), "parley-worktree-1", "project")
	r.Git("worktree", "add", "--detach", left)
	if err := os.WriteFile(left+".lock", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	next := must(repo.Checkout(ctx, start))
	if list := r.Git("worktree", "list"); strings.Contains(list, left) || strings.Count(list, "\n") != 2 {
		t.Errorf("worktrees:\n%s", list)
	}
	if err := errors.Join(live.Remove(), next.Remove()); err != nil {
		t.Error(err)
	}
}
