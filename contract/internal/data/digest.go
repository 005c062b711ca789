package data

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"parley/contract/internal/lazy"
	"parley/contract/internal/terms"
	"parley/contract/internal/text"
	"parley/contract/internal/tree"
)

// digests is an outline.Digester. Data has no holes: a reply in it is bookkeeping.
func (f *file) digests(_ text.Span, _, units []text.Span) []terms.Digests {
	now := digester{f, f.fields, false}.digests(units)
	formerFields := f.sortFields(true)
	if len(units) > 0 {
		delete(formerFields.wordings, formerFields.title) // Format 1 took the title over units letter for letter.
	}
	former := digester{f, formerFields, true}.digests(units)
	all := make([]terms.Digests, len(now))
	for i := range all {
		all[i] = terms.Digests{Now: now[i], Former: former[i]}
	}
	return all
}

type digester struct {
	*file
	sorted
	former bool
}

func (d digester) digests(units []text.Span) []string {
	shared := terms.Builder{Former: d.former}
	for _, aside := range d.asides {
		shared.Text(aside.Words)
	}
	own := []*tree.Node{d.root}
	if len(units) > 0 {
		own = nodesAt(d.root, units)
		isUnit := map[*tree.Node]bool{}
		for _, n := range own {
			isUnit[n] = true
		}
		d.add(&shared, d.root, isUnit)
		sum := shared.Digest()
		shared = terms.Builder{}
		shared.Exact(sum)
	}
	common := shared.Digest()
	all := make([]string, len(own))
	for i, n := range own {
		b := terms.Builder{Former: d.former}
		b.Exact(common)
		d.add(&b, n, nil)
		all[i] = b.Digest()
	}
	return all
}

// nodesAt returns, for each span, the outermost node below the root that covers just that.
func nodesAt(root *tree.Node, spans []text.Span) []*tree.Node {
	bySpan := map[text.Span]*tree.Node{}
	var visit func(n *tree.Node)
	visit = func(n *tree.Node) {
		for _, child := range n.Children {
			visit(child)
			bySpan[child.Whole()] = child
		}
	}
	visit(root)
	nodes := make([]*tree.Node, len(spans))
	for i, span := range spans {
		nodes[i] = cmp.Or(bySpan[span], root)
	}
	return nodes
}

var checkbox = lazy.Regexp(`(?m)^(\s*(?:[-*•] +)?)\[[xX]\] `)

// add adds all of a value but bookkeeping and the nodes to leave out. Neither
// the order of keys nor the style of quoting counts.
func (d digester) add(b *terms.Builder, n *tree.Node, leave map[*tree.Node]bool) {
	b.Exact(strconv.Itoa(int(n.Kind)))
	if n.Scalar() {
		d.addScalar(b, n)
		return
	}
	children := slices.DeleteFunc(slices.Clone(n.Children), func(child *tree.Node) bool {
		return d.bookkeeping[child] || leave[child]
	})
	slices.SortStableFunc(children, func(a, b *tree.Node) int { return strings.Compare(a.Key, b.Key) })
	for _, child := range children {
		b.Exact(":" + child.Key)
		d.add(b, child, leave)
	}
	b.Exact("end")
}

func (d digester) addScalar(b *terms.Builder, n *tree.Node) {
	value := strings.TrimSpace(n.Value)
	if d.wordings[n] && strings.Contains(value, "[") {
		value = checkbox().ReplaceAllString(value, "$1[ ] ")
	}
	prose := d.wordings[n] || d.key(n.Key).means(wordingKey)
	if prose && !strings.Contains(value, "`") {
		b.Text(value)
	} else {
		b.Exact(value)
	}
}
