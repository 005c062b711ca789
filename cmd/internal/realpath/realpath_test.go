package realpath

import (
	"os"
	"path/filepath"
	"testing"
)

func TestResolve(t *testing.T) {
	top := Resolve(t.TempDir())
	if err := os.MkdirAll(filepath.Join(top, "a", "b"), 0o755); err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{
		"deep": "a/b", "dangling": "a/new", "absolute": top + "/deep", "loop": "loop",
	} {
		if err := os.Symlink(target, filepath.Join(top, link)); err != nil {
			t.Skip(err)
		}
	}
	for path, want := range map[string]string{
		"a/./b//f":          "a/b/f",
		"deep/../f":         "a/f",
		"missing/../deep/f": "a/b/f",
		"dangling":          "a/new",
		"absolute/x/y":      "a/b/x/y",
		"loop/f":            "loop/f",
	} {
		if got, _ := Below(top, Resolve(top+"/"+path)); got != want {
			t.Errorf("%s leads to %q, want %q", path, got, want)
		}
	}
	if Within(top+"/a", top+"/ab") || Within(top+"/a", top) || !Within(top, top) {
		t.Error("Within goes by letters, not by folders")
	}
}
