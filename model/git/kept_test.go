package git_test

import (
	"os"
	"path/filepath"
	"testing"

	"parley/model/git"
	"parley/model/git/gittest"
)

func TestKeptCodeGoesAfterAMonthUnused(t *testing.T) {
	project, folder := gittest.New(t), t.TempDir()
	project.Write("a.txt", "committed\n")
	project.Commit("Start")
	repo := must(git.Open(t.Context(), project.Dir)).Remembering(folder)
	keep := func(text string) git.ID {
		project.Write("a.txt", text)
		return git.ID(must(repo.KeepTree(t.Context(), nil)))
	}
	letDaysPass := func(days int) {
		for _, object := range must(filepath.Glob(filepath.Join(folder, "*", "*"))) {
			earlier := must(os.Stat(object)).ModTime().AddDate(0, 0, -days)
			if err := os.Chtimes(object, earlier, earlier); err != nil {
				t.Fatal(err)
			}
		}
	}
	unused, reused := keep("unused\n"), keep("reused\n")
	letDaysPass(20)
	keep("reused\n")
	letDaysPass(20)
	keep("latest\n")
	for tree, want := range map[git.ID]string{unused: "", reused: "reused\n"} {
		if got, _ := repo.Committed(t.Context(), tree, "a.txt"); string(got) != want {
			t.Errorf("%s holds %q, want %q", tree, got, want)
		}
	}
}
