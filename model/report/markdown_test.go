package report

import (
	"bytes"
	"regexp"
	"slices"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

// tags renders text in every place of a report, and returns the elements that
// result, code spans aside.
func tags(t *testing.T, text string) []string {
	t.Helper()
	var m markdown
	l := spaced(say(plain, text), say(strong, text), prose(added, text), say(code, text))
	m.heading(2, "a"+text)
	m.paragraph(l)
	m.list([]line{l, l})
	m.table([]string{"A", "B"}, [][]line{{l, say(strong, "last")}})
	m.folded(say(plain, text), text)
	m.paragraph(say(plain, "end"))
	var out bytes.Buffer
	err := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe())).
		Convert([]byte(m.String()), &out)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(regexp.MustCompile(`<[^/][^\s>]*`).FindAllString(out.String(), -1), func(tag string) bool {
		return tag == "<code" || tag == "<ins"
	})
}

func FuzzTextStaysTextInMarkdown(f *testing.F) {
	for _, text := range []string{
		"<script>x</script>", "![a](https://example.com/a.png)", "[a]: b",
		"www.example.com a@example.com", "a | b \\| c", "``` x\n```\n# h",
		"1. one", "- [x] done", "*a* __b__ ~~c~~", "`", "`` a ` b", "\\",
		"<!-- hidden", "    code", "---", "&lt;", "@a`b`", "</details>",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, want := tags(t, text), tags(t, "word"); text != "" && !slices.Equal(got, want) {
			t.Errorf("%q makes\n%v, not\n%v", text, got, want)
		}
	})
}

func TestSubjects(t *testing.T) {
	for title, want := range map[string]string{
		"Sprint 3: Level editor":          "feat: level editor",
		"Sprint 3 Contract — API keys.":   "feat: API keys",
		"Task 2: [implement] Parse dates": "feat: parse dates",
		"[test] Parse dates":              "test: parse dates",
		"Task: Fix the login loop":        "fix: the login loop",
		"Core Calculator":                 "feat: Core Calculator",
		"Task-based queue":                "feat: task-based queue",
		"导出列表":                            "feat: 导出列表",
	} {
		if kind, summary := subject(title); kind+": "+summary != want {
			t.Errorf("%q gives %s: %s", title, kind, summary)
		}
	}
}
