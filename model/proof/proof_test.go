package proof

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"parley/model/disk"
)

func TestCitations(t *testing.T) {
	for text, want := range map[string]string{
		"see src/tally.py:11.":                            "[src/tally.py:11]",
		"`a/b.go:3-9`, and a/b.go:3 again":                "[a/b.go:3]",
		"[the form](web/form.tsx#L40)":                    "[web/form.tsx:40]",
		"in `cli.rs`, line 7":                             "[cli.rs:7]",
		`src\win\main.c:2`:                                "[src/win/main.c:2]",
		"app/[id]/page.tsx:5":                             "[app/[id]/page.tsx:5]",
		"https://example.com/a.js:80 and /a.xml give 1.5": "[]",
		"a.go " + strings.Repeat("x", 1<<20) + " b.go":    "[a.go]",
	} {
		if got := fmt.Sprint(Citations(text)); got != want {
			t.Errorf("%.60q cites %s, want %s", text, got, want)
		}
	}
}

// finderOf makes a project of some files.
func finderOf(t *testing.T, files map[string]string) *Finder {
	t.Helper()
	dir := t.TempDir()
	var names []string
	for name, text := range files {
		names = append(names, name)
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return &Finder{disk.Dir(dir), "contracts", func() []string { return names }, map[string]int{}}
}

func TestMissing(t *testing.T) {
	f := finderOf(t, map[string]string{"src/a.py": "1\n2\n", "contracts/one/shot.png": ""})
	for text, want := range map[string]string{
		"src/a.py:2": "", "a.py:2": "", "shot.png": "", "Node.js": "", "example.com:8080": "", "api/v1/items.json": "",
		"/etc/app.py:3": "",
		"a.py:3":        "src/a.py has no line 3: it ends at 2",
		"src/b.py":      "there is no such file",
		"b.py:1":        "there is no such file",
		"shots/end.png": "there is no such file",
	} {
		if got := f.Missing(Citations(text)[0], "one/grade.md"); got != want {
			t.Errorf("%s: %q, want %q", text, got, want)
		}
	}
}

func TestOnlyRegularFilesInsideOpen(t *testing.T) {
	const png = "\x89PNG\r\n\x1a\n"
	f := finderOf(t, map[string]string{"huge.log": strings.Repeat("x", maxText+1), "a.png": png, "a.svg": "<svg/>"})
	outside := finderOf(t, map[string]string{"b.png": png, "b.txt": "secret"})
	if err := os.Symlink(outside.Abs("."), f.Abs("out")); err != nil {
		t.Skip(err)
	}
	for _, name := range []string{"huge.log", "a.png\x00", "out", "out/b.txt", "../002/b.txt"} {
		if text, err := f.read(name); err == nil {
			t.Errorf("%q opens as %.20q", name, text)
		}
	}
	for name, want := range map[string]string{"a.png": f.Abs("a.png"), "a.svg": "", "out/b.png": ""} {
		if got, _ := f.Image(name); got != want {
			t.Errorf("for %s the viewer gets %q, want %q", name, got, want)
		}
	}
}

func TestALogInUTF16Opens(t *testing.T) {
	f := finderOf(t, map[string]string{"run.log": "\xff\xfeo\x00k\x00"})
	if text, err := f.read("run.log"); text != "ok" {
		t.Errorf("it reads %q: %v", text, err)
	}
}

func TestMark(t *testing.T) {
	const diff = "--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n-old\n+new\n same\n@@ -4 +3,0 @@\n-last\n"
	want := []Line{{1, Removed, "old"}, {1, Added, "new"}, {2, Same, "same"}, {3, Same, "far"}, {4, Removed, "last"}}
	if got := mark([]string{"new", "same", "far"}, diff); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func FuzzCitations(f *testing.F) {
	f.Add("see src/a.py:12, [b](c/d.go#L3) and e.rs, line 9")
	f.Fuzz(func(t *testing.T, text string) {
		for _, cited := range Citations(text) {
			if cited.Path == "" || !strings.Contains(strings.ReplaceAll(text, `\`, "/"), cited.Path) {
				t.Errorf("%q is not in the text", cited.Path)
			}
		}
	})
}

func FuzzMark(f *testing.F) {
	f.Add("new\nsame\n", "@@ -1,2 +1,2 @@\n-old\n+new\n same\n")
	f.Fuzz(func(t *testing.T, text, diff string) {
		var kept []string
		for _, line := range mark(splitLines(text), diff) {
			if line.Change != Removed {
				kept = append(kept, line.Text)
			}
		}
		if !slices.Equal(kept, splitLines(text)) {
			t.Errorf("the file's lines became %q", kept)
		}
	})
}
