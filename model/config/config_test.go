package config

import (
	"strings"
	"testing"
	"time"

	"parley/contract"
)

const sample = `# Ours.
rules:
  # Notes from QA.
  - match: "qa/*.txt.md"
    role: grade
ignore: [drafts/, "*.tmp.md", /top.md]
criteria:
  1.10: Done when # chosen on Monday
limits:
verify:
  timeout: 90s
`

func TestParse(t *testing.T) {
	c, err := Parse("c.yaml", []byte(sample))
	if err != nil {
		t.Fatal(err)
	}
	if c.Limits != Default().Limits || c.Verify.Timeout != 90*time.Second || c.Criteria["1.10"] != "Done when" {
		t.Errorf("got %+v", c)
	}
	if c.ReadOptions("qa/a.txt.md").Role != contract.RoleGrade || c.ReadOptions("a.txt.md").Role != "" {
		t.Error("the rule gave the wrong role")
	}
	for path, want := range map[string]bool{
		"a/drafts/b/c.md": true, "a/b.tmp.md": true, "top.md": true, "a/top.md": false, "drafts.md": false,
	} {
		if c.Ignored(path) != want {
			t.Errorf("Ignored(%q) is not %v", path, want)
		}
	}
}

func TestErrorsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"spec: a\nrulez: []":                            "c.yaml:2: rulez: unknown key",
		"limits:\n  rounds: many":                       `c.yaml:2: limits.rounds: "many" is not a whole number`,
		"limits:\n  rounds: 0":                          "c.yaml:2: limits.rounds: must be at least 1",
		"rules:\n- match: a\n  role: boss":              "c.yaml:3: rules[0].role:",
		"rules:\n- match: '[a'\n  role: grade":          "c.yaml:2: rules[0].match:",
		"signoff:\n  dir: a/../../b":                    "c.yaml:2: signoff.dir:",
		"signoff:\n  dir: .git/hooks":                   "c.yaml:2: signoff.dir:",
		"spec: /etc/motd":                               "c.yaml:1: spec:",
		`spec: 'C:\spec.md'`:                            "c.yaml:1: spec:",
		"verify: {timeout: 5}":                          "not a duration",
		"ignore:\n  - *.md":                             "quote a value",
		"spec: a\nignore:\n  - *md":                     "c.yaml:3: unknown alias",
		"spec: a\nlimits:\n  rounds: 2\n attempts: 2\n": "c.yaml:4:",
		"spec: a\nignore: [a, b\n":                      "c.yaml:2:",
		"spec: a\n---\nspec: b":                         "c.yaml:3: a second",
		"ignore: &a [*a]":                               "c.yaml:1: ignore[0]: want a single value",
		"spec: a\nspec: b":                              "c.yaml:2:",
		"ignore: " + strings.Repeat("[", 999):           "nested",
	} {
		if _, err := Parse("c.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestParseUser(t *testing.T) {
	u, err := ParseUser("u.yaml", []byte("notify: {bell: false}\nkeys: {approve: y}"))
	if err != nil || u.Notify.Bell || !u.Notify.Title || !u.Mouse || u.Keys["approve"][0] != "y" {
		t.Errorf("got %+v, %v", u, err)
	}
}

func TestEditsKeepAllElse(t *testing.T) {
	for _, text := range []string{
		"", "# only a comment", sample, byteOrderMark + strings.ReplaceAll(sample, "\n", "\r\n"),
		"rules: [] # none\ncriteria: {}\n", "rules:\ncriteria:\nspec: a.md\n",
		"criteria:\n  1.10:\n", "criteria:\n  '1.10': \"é \\\"x\\\"\" # ours\n",
		"rules:\n- {match: a, role: grade}\ncriteria: {1.10: 'x', b: y}",
	} {
		const file = "odd [1]*.md"
		data, err := AddRule([]byte(text), RuleFor(file, contract.RoleReview, "a: b"))
		if err == nil {
			data, err = SetCriteria(data, "1.10", `The "real" list`)
		}
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		c, _ := Parse(Path, data)
		if c.ReadOptions(file).Role != contract.RoleReview ||
			c.ReadOptions("sub/"+file).Role != "" || c.Criteria["1.10"] != `The "real" list` {
			t.Errorf("got %s", data)
		}
		if strings.Count(string(data), "#") != strings.Count(text, "#") {
			t.Errorf("a comment is gone from %s", data)
		}
	}
}

func FuzzConfig(f *testing.F) {
	f.Add([]byte(sample), "a.md")
	f.Add([]byte("ignore: &a [x]\nwords: {pass: *a}"), "[")
	f.Fuzz(func(t *testing.T, data []byte, word string) {
		_, _ = ParseUser("u.yaml", data)
		_, _ = SetCriteria(data, word, word)
		edited, err := AddRule(data, RuleFor(word, contract.RoleGrade, ""))
		if err != nil {
			return
		}
		if c, err := Parse(Path, edited); err != nil || c.Rules[0].Match != Literal(word) {
			t.Errorf("the edit does not read back: %v", err)
		}
	})
}
