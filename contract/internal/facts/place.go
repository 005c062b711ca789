// Package facts finds what an outline holds: lists of criteria, rows with
// results, stated verdicts, points and fields. It is blind to the file's name
// and syntax, and decides no role.
package facts

import (
	"slices"
	"strconv"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
)

// Reader finds facts in a vocabulary.
type Reader struct{ verdict.Grammar }

// NewReader returns a reader of the given words.
func NewReader(words *vocab.Vocabulary) Reader { return Reader{verdict.Grammar{Vocabulary: words}} }

// Place is a section, or an item that holds sections, with the places above it.
type Place struct {
	*outline.Node
	Up *Place
}

// Walk visits the root and the sections beneath it, for as long as visit says to go on.
func Walk(root *outline.Node, visit func(*Place) bool) { (&Place{Node: root}).each(visit) }

func (p *Place) each(visit func(*Place) bool) {
	if visit(p) {
		p.eachBelow(visit)
	}
}

func (p *Place) eachBelow(visit func(*Place) bool) {
	for _, child := range p.Children {
		switch {
		case child.Kind == outline.Section:
			(&Place{child, p}).each(visit)
		case child.Kind == outline.Item && len(child.Children) > 0:
			(&Place{child, p}).eachBelow(visit)
		}
	}
}

// Top reports whether the place stands for the whole: the root, a title or a wrapper.
func (p *Place) Top() bool { return p.Up == nil || p.Wraps && p.Up.Top() }

// Within reports whether the place, or one above it short of the top, is headed by any of the classes.
func (p *Place) Within(classes ...vocab.Class) bool {
	for ; !p.Top(); p = p.Up {
		if p.Kind == outline.Section && p.Says.Has(classes...) {
			return true
		}
	}
	return false
}

// inItem reports whether the place lies within an item.
func (p *Place) inItem() bool { return p.Up != nil && (p.Up.Kind == outline.Item || p.Up.inItem()) }

// pathFrom joins the titles below an ancestor, down to the place.
func (p *Place) pathFrom(ancestor *Place) string {
	if p == ancestor || p.Top() {
		return ""
	}
	return JoinGroups(p.Up.pathFrom(ancestor), TitleOf(p.Node))
}

// GroupSeparator parts the levels of a group's name.
const GroupSeparator = " › "

// JoinGroups names a group within a group.
func JoinGroups(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + GroupSeparator + inner
}

// TitleOf returns a section's label, or what an item calls itself.
func TitleOf(n *outline.Node) string {
	switch {
	case n.Kind == outline.Section:
		return n.Label
	case !n.IsRecord():
		return strings.TrimRight(n.Text(), ":： ")
	}
	for _, class := range []vocab.Class{vocab.NameLabel, vocab.GroupLabel, vocab.IDLabel} {
		if field := FieldOf(n.Children, class); field != nil {
			return field.Value()
		}
	}
	return n.Number
}

// FieldOf returns the first of the nodes that has a value under a label of the classes, or nil.
func FieldOf(nodes []*outline.Node, classes ...vocab.Class) *outline.Node {
	at := slices.IndexFunc(nodes, func(n *outline.Node) bool {
		return n.IsField() && n.Is.Has(classes...) && n.Value() != ""
	})
	if at < 0 {
		return nil
	}
	return nodes[at]
}

// Header returns the fields about the whole: those of front matter, of the
// opening lines, and under a heading such as "Metadata".
func Header(root *outline.Node) []*outline.Node {
	const most = 60
	var fields []*outline.Node
	Walk(root, func(p *Place) bool {
		if !p.Top() && (!p.Is.Has(vocab.Metadata) || p.inItem()) {
			return false
		}
		for _, n := range p.Children[:min(len(p.Children), most)] {
			if n.Kind == outline.Table || n.Kind == outline.Quote {
				fields = append(fields, n.Children...)
			}
			fields = append(fields, n)
		}
		return true
	})
	return slices.DeleteFunc(fields, func(n *outline.Node) bool { return !n.IsField() })
}

// Mentions reports whether any section is headed by one of the classes.
func Mentions(root *outline.Node, classes ...vocab.Class) bool {
	found := false
	Walk(root, func(p *Place) bool {
		found = found || !p.Top() && p.Says.Has(classes...)
		return !found
	})
	return found
}

const digits = "0123456789"

// Figure reads the number that opens "7.5/10" or "≥ 8".
func Figure(s string) *float64 {
	s = strings.TrimLeft(s, "*_`≥>= ")
	figure := strings.TrimRight(s[:len(s)-len(strings.TrimLeft(s, digits+"."))], ".")
	n, err := strconv.ParseFloat(figure, 64)
	if err != nil {
		return nil
	}
	return &n
}

// IsNothing spots "None" and "N/A: docs only".
func (r Reader) IsNothing(words string) bool {
	m := r.Lead(vocab.Clip(words), vocab.Nothing)
	return m.Found() && verdict.SetOff(words, m.End)
}
