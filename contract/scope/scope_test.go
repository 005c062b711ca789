package scope

import (
	"testing"

	"parley/contract"
)

func TestCovers(t *testing.T) {
	for _, c := range []struct {
		pattern, file string
		want          bool
	}{
		{"src/editor/**", "src/editor/a/b.ts", true},
		{"src/editor/**", "src/editor2/b.ts", false},
		{"src/editor", "src/editor/a.ts", true},
		{"./src/editor/", "src/editor/a.ts", true},
		{"/src", "src/a.ts", true},
		{`src\editor`, "src/editor/a.ts", true},
		{"src/edit", "src/editor/a.ts", false},
		{"src/*", "src/a/b.ts", true},
		{"src/*.ts", "src/a.ts", true},
		{"src/*.ts", "src/a/b.ts", false},
		{"*.lock", "web/yarn.lock", true},
		{"go.mod", "tools/go.mod", false},
		{"store/...", "store/db/a.go", true},
		{"app/[id]/page.tsx", "app/[id]/page.tsx", true},
		{"app/[id]/**", "app/[id]/page.tsx", true},
		{"src/{a,b}.go", "src/b.go", true},
		{"src/[", "src/a", false},
		{".", "a", true},
		{"", "a", false},
		{"src/**", "src/../secret", false},
	} {
		if got := Covers(c.pattern, c.file); got != c.want {
			t.Errorf("Covers(%q, %q) = %v", c.pattern, c.file, got)
		}
	}
}

func TestJudge(t *testing.T) {
	s := contract.Scope{Owned: []string{"src"}, Forbidden: []string{"src/engine/**"}}
	for file, want := range map[string]Place{"src/a": Inside, "src/engine/a": Forbidden, "b": Outside} {
		if got, _ := Judge(s, file); got != want {
			t.Errorf("%s is %s, want %s", file, got, want)
		}
	}
	if got, _ := Judge(contract.Scope{Forbidden: s.Forbidden}, "b"); got != Inside {
		t.Errorf("with nothing owned, b is %s", got)
	}
}

func TestOverlap(t *testing.T) {
	for _, c := range []struct {
		a, forbidden, b string
		want            bool
	}{
		{"src/**", "", "src/editor/a.ts", true},
		{"src/editor", "", "src/**/*.ts", true},
		{"src/editor/**", "", "*.ts", true},
		{"src/a.go", "", "src/a.go", true},
		{"src/a/**", "", "src/b/**", false},
		{"src/*.go", "", "src/*.ts", false},
		{"README.md", "", "*.ts", false},
		{"src/**", "src/engine/**", "src/engine/**", false},
	} {
		a := contract.Scope{Owned: []string{c.a}, Forbidden: []string{c.forbidden}}
		if _, _, got := Overlap(a, contract.Scope{Owned: []string{c.b}}); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func FuzzForbiddenWins(f *testing.F) {
	f.Add("src/**/*.{ts,js}", "src/a/b.ts")
	f.Add(`app\[id]/...`, "app/[id]/page.tsx")
	f.Fuzz(func(t *testing.T, pattern, file string) {
		both := contract.Scope{Owned: []string{pattern}, Forbidden: []string{pattern}}
		if place, _ := Judge(both, file); place == Inside {
			t.Errorf("%q is inside a scope that forbids all it owns, %q", file, pattern)
		}
		if _, _, found := Overlap(both, contract.Scope{Owned: []string{file}}); found {
			t.Errorf("%q overlaps a scope that forbids all it owns, %q", file, pattern)
		}
	})
}
