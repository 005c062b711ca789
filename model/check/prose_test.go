package check

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestProseIsNoCommand(t *testing.T) {
	bin := t.TempDir()
	for _, name := range []string{"make", "npm", "go", "open", "pytest"} {
		if err := os.WriteFile(filepath.Join(bin, name), nil, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin)
	for _, text := range []string{
		"npm test", "npm test -- export", "make check", "go test ./... && go vet ./...", "CI=1 pytest -k 'the one'",
		"cd web && npm test", "cargo test --all", "./scripts/gate.sh", "for f in a b; do test -f $f; done",
	} {
		if got := commandsIn(text, bin); !slices.Equal(got, []string{text}) {
			t.Errorf("%q gives %q", text, got)
		}
	}
	for _, text := range []string{
		"", "review", "manual inspection", "make sure it builds", "go through the checklist", "open the page and look",
		"test the login flow", "npm test after merging tags",
		"pytest tests/ once the branch is in", "Run npm test -- export",
		"run npm test -- export", "the owner's review", "运行全部测试",
		"integration tests (staging)", "n/a", "review -> merge",
		"code review - maintainer", "echo " + strings.Repeat("x", maxCommand),
	} {
		if got := commandsIn(text, bin); got != nil {
			t.Errorf("%q gives %q", text, got)
		}
	}
	for text, want := range map[string][]string{
		"`npm test`": {"npm test"},
		"run `make check`, then `npm test` on `main`": {"make check", "npm test"},
		"make sure `npm test` is green":               {"npm test"},
	} {
		if got := commandsIn(text, bin); !slices.Equal(got, want) {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func FuzzCommandsAreQuotedExactly(f *testing.F) {
	f.Add("run `test -f a` now")
	f.Add("true && echo $(x)")
	f.Fuzz(func(t *testing.T, text string) {
		for _, command := range commandsIn(text, "") {
			if command == "" || !strings.Contains(text, command) {
				t.Errorf("%q is no part of %q", command, text)
			}
		}
	})
}
