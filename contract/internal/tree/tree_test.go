package tree

import (
	"fmt"
	"strings"
	"testing"

	"parley/contract/internal/text"
)

type parser func(string, text.Span) (Tree, *Error)

func parseAll(src string, format parser) (Tree, *Error) {
	return format(src, text.Span{End: len(src)})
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
		src := strings.ReplaceAll(awkward, "\n", eol)
		tree, err := parseAll(src, ParseYAML)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, n := range append(tree.Root.Children[1].Children, tree.Root.Children[0], tree.Root.Children[2]) {
			got = append(got, strings.ReplaceAll(src[n.Entry:n.Span.End], eol, "~"))
		}
		for _, span := range tree.Comments {
			got = append(got, src[span.Start:span.End])
		}
		want := []string{
			"- folded~    on two lines", `- {k: "q\"", l: [1, 2]}`, "- | # why~    a # kept~    b",
			"-   name: x~      none:",
			"é: &a !!str 'it''s'", "again: *a", "# head", "# tail", "# why",
		}
		if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestSourcesFollowEscapes(t *testing.T) {
	const src = `["a\n\u00e9 \ud83d\ude00\"z"]`
	tree, _ := parseAll(src, ParseJSON)
	n := tree.Root.Children[0]
	var got []string
	for i := range n.Value {
		span := n.Sources(src)[i]
		got = append(got, src[span.Start:span.End])
	}
	if want := `a||\u00e9||\ud83d\ude00|\"|z`; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

func TestJSONMayHaveCommentsAndTrailingCommas(t *testing.T) {
	const src = "{ // one, ]\r\n\"a\": [\"x,] // \\\" /*\", 2, /* two */ ],\n}"
	tree, err := parseAll(src, ParseJSON)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, n := range tree.Root.Children[0].Children {
		got = append(got, n.Value)
	}
	for _, span := range tree.Comments {
		got = append(got, src[span.Start:span.End])
	}
	if want := `x,] // " /*|2|// one, ]|/* two */`; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
	for _, bad := range []string{"[,]", "[1,,]", `{"a":,}`, "[1] /* open", "[1],", "// nothing"} {
		if _, err := parseAll(bad, ParseJSON); err == nil {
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
		src    string
		format parser
	}{
		"alias bomb": {bomb, ParseYAML},
		"long alias": {"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a, ", 9) + "]", ParseYAML},
		"alias loop": {"a: &a [*a]", ParseYAML},
		"deep YAML":  {deep, ParseYAML},
		"deep JSON":  {deep, ParseJSON},
		"unclosed":   {strings.Repeat("[", 20_000), ParseJSON},
		"many":       {"[" + strings.Repeat("0,", maxValues) + "0]", ParseJSON},
	} {
		if _, err := parseAll(test.src, test.format); err == nil || !err.Limit {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := parseAll(deep[1:len(deep)-1], ParseJSON); err != nil {
		t.Errorf("at the limit: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(awkward)
	f.Add("[1, /* a */ {},] // b")
	f.Add(`{"a": [1, true, null, "\u00e9"], "a": {}}`)
	f.Add("? [a]\n: >-\n  b\n---\n- [c: d]")
	f.Fuzz(func(t *testing.T, src string) {
		src = strings.ToValidUTF8(src, "?")
		for _, format := range []parser{ParseJSON, ParseYAML} {
			tree, err := parseAll(src, format)
			if err != nil {
				continue
			}
			walk(tree.Root, func(n *Node) {
				if n.Entry > n.Span.Start || n.Span.Start > n.Span.End || n.Span.End > len(src) {
					t.Fatalf("%+v is out of place", n)
				}
				if n.Scalar() && len(n.Sources(src)) != len(n.Value) {
					t.Fatalf("%+v has bytes without a source", n)
				}
			})
		}
	})
}
