package scan

import (
	"path"
	"slices"
	"testing"

	"parley/model/disk"
)

func TestPastTheLimitTheDeepestFilesAreRefused(t *testing.T) {
	dir := disk.Dir(t.TempDir())
	for _, name := range []string{"z.md", "a/1.md", "a/2.md", "a/3.md", "a/b/4.md", "code.go"} {
		if err := dir.MakeFolder(path.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := dir.Replace(name, nil, disk.Lazy); err != nil {
			t.Fatal(err)
		}
	}
	tree := Walk(dir, 3, func(string) bool { return false }, nil)
	var names []string
	for _, e := range tree.Files {
		names = append(names, e.Name)
	}
	if !slices.Equal(names, []string{"z.md", "a/1.md", "a/2.md"}) || tree.Refused["a/3.md"] == "" {
		t.Fatal(names, tree.Refused)
	}
}
