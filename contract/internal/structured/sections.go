package structured

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parley/contract/internal/part"
	"parley/contract/internal/terms"
	"parley/contract/internal/text"
	"parley/contract/internal/tree"
)

// sections shows every field that is not shown elsewhere.
func (r *reader) sections(rec record) []part.Section {
	var out []part.Section
	for _, f := range rec.fields {
		if lines := r.render(f); len(lines) > 0 && !f.Empty() {
			out = append(out, part.Section{Heading: f.Key, Text: strings.Join(lines, "\n"), Line: r.line(f.Entry)})
		}
	}
	return out
}

// render writes a value as lines of an outline, without what is shown elsewhere.
func (r *reader) render(n *tree.Node) []string {
	if rest, placed := r.placed[n]; placed {
		return splitLines(rest)
	}
	if n.Empty() {
		return []string{map[tree.Kind]string{tree.Null: "null", tree.String: `""`, tree.List: "[]", tree.Map: "{}"}[n.Kind]}
	}
	if n.Scalar() {
		return splitLines(n.Value)
	}
	var out []string
	for _, child := range n.Children {
		lines := r.render(child)
		switch {
		case len(lines) == 0:
			continue
		case n.Kind == tree.List:
			out, lines = append(out, "- "+lines[0]), lines[1:]
		case len(child.Children) == 0:
			out, lines = append(out, child.Key+": "+lines[0]), lines[1:]
		default:
			out = append(out, child.Key+":")
		}
		for _, line := range lines {
			out = append(out, "  "+line)
		}
	}
	return out
}

func splitLines(s string) []string {
	if s = strings.TrimSpace(s); s == "" {
		return nil
	}
	return strings.Split(text.Unix(s), "\n")
}

// details shows one of a criterion's fields, with its name.
func (r *reader) details(f *tree.Node) []string {
	return r.render(&tree.Node{Kind: tree.Map, Children: []*tree.Node{f}})
}

// strings lists a field's values: its own, or one for each item.
func (r *reader) strings(f *tree.Node) []string {
	if f.Empty() {
		return nil
	}
	if f.Kind != tree.List {
		return []string{strings.Join(r.render(f), "\n")}
	}
	var out []string
	for _, item := range f.Children {
		if !item.Empty() {
			out = append(out, strings.Join(r.render(item), "\n"))
		}
	}
	return out
}

// joined is a field's values as one text.
func (r *reader) joined(f *tree.Node) string { return strings.Join(r.strings(f), "\n") }

var checkbox = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(\s*(?:[-*•] +)?)\[[xX]\] `) })

// digest adds all of a value but bookkeeping and the nodes to leave out. Neither
// the order of keys nor the style of quoting counts.
func (r *reader) digest(b *terms.Builder, n *tree.Node, leave map[*tree.Node]bool) {
	b.Exact(strconv.Itoa(int(n.Kind)))
	if _, wording := r.placed[n]; n.Scalar() {
		value := strings.TrimSpace(n.Value)
		if wording && strings.Contains(value, "[") {
			value = checkbox().ReplaceAllString(value, "$1[ ] ")
		}
		if k := r.key(n); (wording || k.is(itemText)) && !strings.Contains(value, "`") {
			b.Text(value)
		} else {
			b.Exact(value)
		}
		return
	}
	children := slices.Clone(n.Children)
	slices.SortStableFunc(children, func(a, b *tree.Node) int { return strings.Compare(a.Key, b.Key) })
	for _, child := range children {
		if !r.bookkeeping[child] && !leave[child] {
			b.Exact(":" + child.Key)
			r.digest(b, child, leave)
		}
	}
	b.Exact("end")
}
