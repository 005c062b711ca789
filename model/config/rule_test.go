package config

import (
	"testing"

	"parley/contract"
)

func TestAContractReusesWhatTheWildcardsMatched(t *testing.T) {
	for _, c := range []struct{ glob, contract, path, want string }{
		{"qa-*.md", "sprint-$1", "deep/qa-12.md", "sprint-12"},
		{"specs/*/spec.md", "$1", "specs/001-user-auth/spec.md", "1-user-auth"},
		{"specs/*-*/spec.md", "$2 ($1)", "specs/001-user-auth/spec.md", "user-auth (1)"},
		{"**/changes/*/tasks.md", "$2", "a/b/changes/login/tasks.md", "login"},
		{"**/changes/*/tasks.md", "$1$2", "changes/login/tasks.md", "login"},
		{"qa/**", "$1", "qa/a/b.md", "a/b.md"},
		{"/{qa,eval-*}/s[0-9]?.md", "$1 $2 $3", "eval-x/s1é.md", "eval-x 1 é"},
		{`a\*[!x]*.md`, "$1-$2", "a*bc.md", "b-c"},
		{"*.md", "costs $5", "a.md", "costs $5"},
	} {
		rule, found := Match([]Rule{{Match: c.glob, Contract: c.contract}}, c.path)
		if !found || rule.Contract != c.want {
			t.Errorf("%s on %s gives %q, want %q", c.glob, c.path, rule.Contract, c.want)
		}
	}
}

func TestAContextFileHasNoParts(t *testing.T) {
	const text = "# Sprint 1\n\n## Acceptance criteria\n- It starts\n"
	c, err := Parse(Path, []byte("rules: [{match: 'sprint-*.md', role: context}]"))
	if err != nil {
		t.Fatal(err)
	}
	doc, err := contract.Read("sprint-1.md", []byte(text), c.ReadOptions("sprint-1.md"))
	if err != nil || len(doc.Parts) > 0 || doc.Text != text {
		t.Errorf("got %+v, %v", doc, err)
	}
}

func FuzzMatch(f *testing.F) {
	f.Add("**/{a,b*}/[!x]?-*.md", "q/b1/yz-7.md")
	f.Fuzz(func(t *testing.T, glob, path string) {
		rule, found := Match([]Rule{{Match: glob, Contract: "$1"}}, path)
		if found && rule.Contract != "$1" && len(rule.Contract) > len(path) {
			t.Errorf("%q is not from %q", rule.Contract, path)
		}
	})
}
