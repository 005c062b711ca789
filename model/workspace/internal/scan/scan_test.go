package scan

import (
	"os"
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
	tree := Walk(dir, 3, func(string) bool { return false }, nil, nil)
	var names []string
	for _, e := range tree.Files {
		names = append(names, e.Name)
	}
	if !slices.Equal(names, []string{"z.md", "a/1.md", "a/2.md"}) || tree.Refused["a/3.md"] == "" {
		t.Fatal(names, tree.Refused)
	}
}

func TestARememberedFolderIsListedAgainOnceItChanges(t *testing.T) {
	dir := disk.Dir(t.TempDir())
	write := func(name, text string) {
		if err := os.WriteFile(dir.Abs(name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	walk := func(known Memory) Tree { return Walk(dir, MaxFiles, func(string) bool { return false }, nil, known) }
	write("a.md", "1")
	if dir.Stat(".").Inode == 0 {
		t.Skip("folders are not remembered on this system")
	}
	var known Memory
	for len(known) == 0 { // Until the folder's stamp can be trusted.
		known = walk(Memory{}).Memory
	}
	write("a.md", "123")
	if tree := walk(known); tree.Learned != 0 || tree.Files[0].Stamp.Size != 3 {
		t.Errorf("after a rewrite: %+v", tree)
	}
	write("b.md", "1")
	if tree := walk(known); len(tree.Files) != 2 {
		t.Errorf("after a new file: %+v", tree)
	}
}
