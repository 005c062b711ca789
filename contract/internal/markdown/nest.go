package markdown

import (
	"slices"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
)

// groupLevel is that of a bold line straight under another, such as "Acceptance criteria".
const groupLevel = outline.LabelLevel + 1

// nest puts each node under its heading, and finds the title.
func (l lowerer) nest(nodes []*outline.Node) *outline.Node {
	root := &outline.Node{Kind: outline.Section, Span: between(0, len(l.src))}
	open := []*outline.Node{root}
	for _, n := range nodes {
		parent := open[len(open)-1]
		if n.Kind == outline.Text && !n.Keyed && l.isLabelLine(n, parent) {
			n.Kind = outline.Section
			n.Level = outline.LabelLevel
			n.SetLabel(l.words, strings.TrimRight(n.Text(), ":： "))
			empty := parent.Level == outline.LabelLevel && len(parent.Children) == 0
			if (empty || parent.Level == groupLevel) && !n.Is.Known() {
				n.Level = groupLevel
			}
		}
		heads := n.Kind == outline.Section && !n.Keyed
		for heads && open[len(open)-1].Level >= n.Level {
			open = open[:len(open)-1]
		}
		parent = open[len(open)-1]
		parent.Children = append(parent.Children, n)
		for _, section := range open[1:] {
			if n.Kind != outline.Rule {
				section.Span.End = n.Span.End
			}
		}
		if heads {
			open = append(open, n)
		}
	}
	l.gather(root)
	l.entitle(root)
	return root
}

// isLabelLine spots a bold line, or a short one that ends in a colon, which heads what follows it.
func (l lowerer) isLabelLine(n, parent *outline.Node) bool {
	bold := outline.IsBold(n.Words)
	bare := n.Label != "" && n.ValueAt == len(n.Words)
	if n.Stamp || outline.LeadingID(l.words, n.Words).Lettered {
		return false
	}
	if bold && l.words.Lead(n.Words, vocab.Issues).Found() && strings.ContainsAny(n.Text(), "0123456789") {
		return true
	}
	if bare {
		return n.Words[0] == '*' || n.Is.Known() || n.Says.Has(vocab.Criteria, vocab.Issues, vocab.Suggest)
	}
	if n.Label != "" {
		return false
	}
	// Bold words may also be a sentence or a verdict.
	underVerdict := len(parent.Children) == 0 && parent.Says.Has(vocab.VerdictLabel, vocab.StatusLabel)
	j := verdict.Grammar{Vocabulary: l.words}.Verdict(n.Words)
	stressed := verdict.IsShouted(n.Words[:j.End]) || verdict.IsSymbol(n.Words[j.End:])
	judges := j.Said() && !j.Slight && stressed
	states := underVerdict && j.Said() || judges
	sentence := states || strings.HasSuffix(n.Words, ".**")
	return bold && !sentence || l.words.Is(n.Words, vocab.Criteria)
}

// gather gives an item the unindented lines that go on with it, and makes an
// item of a paragraph that opens with an id.
func (l lowerer) gather(parent *outline.Node) {
	var (
		kept        []*outline.Node
		last        *outline.Node // the item that may take more
		isParagraph bool
	)
	for _, n := range parent.Children {
		if n.Kind == outline.Section || n.Kind == outline.Item {
			l.gather(n)
		}
		if n.IsField() && n.Box == outline.NoBox && !l.isNumbered(n) {
			n.Unfold(l.words)
		}
		switch {
		case n.Kind == outline.Text && l.opensWithID(n):
			n.Kind = outline.Item
			last = n
			isParagraph = true
		case last != nil && l.goesOn(last, isParagraph, n):
			last.Children = append(last.Children, n)
			last.Span.End = n.Span.End
			continue
		case n.Kind == outline.Item:
			last = n
			isParagraph = false
		default:
			last = nil
		}
		kept = append(kept, n)
	}
	parent.Children = kept
}

// isNumbered spots "Criteria 2: …", which is one criterion and no list of them.
func (l lowerer) isNumbered(n *outline.Node) bool {
	return strings.ContainsAny(n.Label, "0123456789")
}

func (l lowerer) opensWithID(n *outline.Node) bool {
	if n.Keyed || n.Stamp {
		return false
	}
	id := outline.LeadingID(l.words, n.Words)
	bold := n.Words[0] == '*'
	// "5a." opens no list item in CommonMark.
	split := strings.Trim(id.Name, "0123456789") != "" && !strings.Contains(id.Name, ".")
	if id.Lettered {
		return bold || id.Closed
	}
	return id.Closed && (bold || split)
}

// goesOn reports whether a node belongs to the item above it.
func (l lowerer) goesOn(item *outline.Node, isParagraph bool, n *outline.Node) bool {
	ofWhole := n.Says.Has(vocab.Overall, vocab.VerdictLabel) && n.Loose
	switch {
	case n.Kind == outline.Rule, n.Kind == outline.Section && n.Words != "", n.Stamp, ofWhole:
		return false
	case isParagraph && n.Kind == outline.Item:
		split := !outline.LeadingID(l.words, item.Words).Lettered && item.Words[0] != '*'
		return !outline.LeadingID(l.words, n.Words).Lettered && !split
	case isParagraph:
		return true
	case n.Kind == outline.Code:
		return len(item.Children) > 0 && item.Children[len(item.Children)-1].Is.Has(vocab.CheckLabel)
	}
	rules := n.Is.Has(vocab.StateLabel, vocab.VerdictLabel)
	detail := n.Is.Has(vocab.CheckLabel, vocab.NoteLabel, vocab.StatusLabel) && !rules
	return n.Kind == outline.Text && detail && !n.Loose
}

// entitle takes the first heading as the title, unless it names a section.
func (l lowerer) entitle(root *outline.Node) {
	isHeading := (*outline.Node).IsHeading
	at := slices.IndexFunc(root.Children, isHeading)
	if at >= 0 {
		first := root.Children[at]
		alone := !slices.ContainsFunc(root.Children[at+1:], isHeading)
		headsAll := alone && slices.ContainsFunc(first.Children, (*outline.Node).IsTitledSection)
		first.Wraps = first.Level == 1 || headsAll
		namesRole := first.Is.Has(vocab.Review, vocab.Grade, vocab.Reply, vocab.Handoff, vocab.Progress)
		if first.Wraps || !first.Is.Known() || namesRole {
			root.Label = first.Label
		}
		if first.Level == 1 {
			return
		}
	}
	for _, n := range root.Children {
		if n.Keyed && n.Label == "title" {
			root.Label = n.Value()
		}
	}
}
