package tree

import (
	"fmt"
	"strings"
	"testing"

	"parley/contract/internal/part"
)

func parseAll(text string, format part.Format) (Tree, *Error) {
	return Parse(text, part.Span{End: len(text)}, format)
}

func walk(n *Node, visit func(*Node)) {
	visit(n)
	for _, child := range n.Children {
		walk(child, visit)
	}
}

const awkward = `# head
é: &a !!str 'it''s' # tail
list:
  - folded
    on two lines
  - {k: "q\"", l: [1, 2]}
  - | # why
    a # kept
    b

  -   name: x
      none:
again: *a
`

func TestSpansCoverTheSource(t *testing.T) {
	for _, eol := range []string{"\n", "\r\n"} {
		text := strings.ReplaceAll(awkward, "\n", eol)
		tree, err := parseAll(text, part.FormatYAML)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, n := range append(tree.Root.Children[1].Children, tree.Root.Children[0], tree.Root.Children[2]) {
			got = append(got, strings.ReplaceAll(text[n.Entry:n.Span.End], eol, "~"))
		}
		for _, span := range tree.Comments {
			got = append(got, text[span.Start:span.End])
		}
		want := []string{
			"- folded~    on two lines", `- {k: "q\"", l: [1, 2]}`, "- | # why~    a # kept~    b", "-   name: x~      none:",
			"é: &a !!str 'it''s'", "again: *a", "# head", "# tail", "# why",
		}
		if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestSourcesFollowEscapes(t *testing.T) {
	const text = `["a\n\u00e9 \ud83d\ude00\"z"]`
	tree, _ := parseAll(text, part.FormatJSON)
	n := tree.Root.Children[0]
	var got []string
	for i := range n.Value {
		span := n.Sources(text)[i]
		got = append(got, text[span.Start:span.End])
	}
	if want := `a||\u00e9||\ud83d\ude00|\"|z`; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

func TestJSONMayHaveCommentsAndTrailingCommas(t *testing.T) {
	const text = "{ // one, ]\r\n\"a\": [\"x,] // \\\" /*\", 2, /* two */ ],\n}"
	tree, err := parseAll(text, part.FormatJSON)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, n := range tree.Root.Children[0].Children {
		got = append(got, n.Value)
	}
	for _, span := range tree.Comments {
		got = append(got, text[span.Start:span.End])
	}
	if want := `x,] // " /*|2|// one, ]|/* two */`; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
	for _, bad := range []string{"[,]", "[1,,]", `{"a":,}`, "[1] /* open", "[1],", "// nothing"} {
		if _, err := parseAll(bad, part.FormatJSON); err == nil {
			t.Errorf("%s was read", bad)
		}
	}
}

func TestLimits(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%sx]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 8))
	}
	deep := strings.Repeat("[", 65) + strings.Repeat("]", 65)
	for name, test := range map[string]struct {
		text   string
		format part.Format
	}{
		"alias bomb": {bomb, part.FormatYAML},
		"long alias": {"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a, ", 9) + "]", part.FormatYAML},
		"alias loop": {"a: &a [*a]", part.FormatYAML},
		"deep YAML":  {deep, part.FormatYAML},
		"deep JSON":  {deep, part.FormatJSON},
		"unclosed":   {strings.Repeat("[", 20_000), part.FormatJSON},
		"many":       {"[" + strings.Repeat("0,", maxValues) + "0]", part.FormatJSON},
	} {
		if _, err := parseAll(test.text, test.format); err == nil || !err.Limit {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := parseAll(deep[1:len(deep)-1], part.FormatJSON); err != nil {
		t.Errorf("at the limit: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(awkward)
	f.Add("[1, /* a */ {},] // b")
	f.Add(`{"a": [1, true, null, "\u00e9"], "a": {}}`)
	f.Add("? [a]\n: >-\n  b\n---\n- [c: d]")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "?")
		for _, format := range []part.Format{part.FormatJSON, part.FormatYAML} {
			tree, err := parseAll(text, format)
			if err != nil {
				continue
			}
			walk(tree.Root, func(n *Node) {
				if n.Entry > n.Span.Start || n.Span.Start > n.Span.End || n.Span.End > len(text) {
					t.Fatalf("%s: %+v is out of place", format, n)
				}
				if n.Scalar() && len(n.Sources(text)) != len(n.Value) {
					t.Fatalf("%s: %+v has bytes without a source", format, n)
				}
			})
		}
	})
}
