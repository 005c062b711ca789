package scope_test

import (
	"slices"
	"testing"

	"parley/contract"
	"parley/contract/scope"
)

func TestAPatternIsTakenFromWhereItMatches(t *testing.T) {
	exists := func(path string) bool {
		return slices.Contains([]string{
			"docs", "lib", "tools", "apps", "apps/api",
			"apps/web", "apps/web/store", "apps/web/lib", "apps/web/docs", "apps/web/docs/api",
		}, path)
	}
	for _, c := range []struct {
		pattern, file    string
		owned, forbidden bool
	}{
		{"store/**", "apps/web/store/a.go", true, true},
		{"./store", "apps/web/store/a.go", true, true},
		{"store/**", "store/a.go", false, false},
		{"store/**", "apps/api/store/a.go", false, false},
		{"/store/**", "apps/web/store/a.go", false, false},
		{"apps/web/store/**", "apps/web/store/a.go", true, true},
		{"tools/**", "tools/a.go", true, true},
		{"tools/**", "apps/web/tools/a.go", false, false},
		{"docs/api/*.md", "apps/web/docs/api/a.md", true, true},
		{"../api/**", "apps/api/a.go", true, true},
		{"fresh/**", "apps/web/fresh/a.go", true, true},
		{"fresh/**", "fresh/a.go", true, true},
		{"lib/**", "lib/a.go", true, true},
		{"lib/**", "apps/web/lib/a.go", false, true},
		{"*.lock", "apps/api/a.lock", true, true},
	} {
		owned, _ := scope.Judge(scope.Anchor(contract.Scope{Owned: []string{c.pattern}}, "apps/web", exists), c.file)
		banned, _ := scope.Judge(scope.Anchor(contract.Scope{Forbidden: []string{c.pattern}}, "apps/web", exists),
			c.file)
		if (owned == scope.Inside) != c.owned || (banned == scope.Forbidden) != c.forbidden {
			t.Errorf("%s on %s: %s when owned, %s when forbidden", c.pattern, c.file, owned, banned)
		}
	}
}
