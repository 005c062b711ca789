package spec

import (
	"slices"
	"strings"

	"parley/contract/internal/lazy"
	"parley/contract/internal/outline"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// These tell a feature from a group of features, and from what is neither.

// headsNonGoals tells "Out of scope" from a feature such as "Future payments calendar".
func (r *reader) headsNonGoals(name string) bool {
	known := vocab.Of(vocab.NonGoals, vocab.Features, vocab.Ranking, vocab.Scope,
		vocab.Filler, vocab.Neutral, vocab.For)
	phrase := r.Find(name, vocab.NonGoals)
	const mostOtherWords = 3
	return phrase.Found() && r.Besides(naming.WithoutBrackets(name), known) <= mostOtherWords
}

// isFeature tells, under a heading of features, one feature from a group of them.
func (r *reader) isFeature(n *outline.Node, l label) bool {
	generic := vocab.Of(vocab.Features, vocab.Ranking, vocab.Setting, vocab.Summary, vocab.Neutral, vocab.Filler)
	name := strings.TrimSpace(naming.WithoutBrackets(l.rest))
	plural := strings.HasSuffix(strings.ToLower(name), " features") && l.id == ""
	if r.Besides(name, generic) == 0 || plural || r.Has(l.rest, vocab.Features) && r.listsNames(n) {
		return false
	}
	// A bold line over a list of boxes is too weak a heading to be more than a group.
	boxed := slices.ContainsFunc(n.Children, func(child *outline.Node) bool { return child.Box != outline.NoBox })
	weak := n.Level == outline.LabelLevel && l.id == "" && boxed
	return !weak && !slices.ContainsFunc(n.Children, r.standsAlone)
}

// standsAlone reports whether a node says by itself that it is a feature, or a list of them.
func (r *reader) standsAlone(n *outline.Node) bool {
	switch n.Kind {
	case outline.Section:
		l := readLabel(r.Vocabulary, n.Name())
		return n.IsHeading() && l.id != "" || l.sure
	case outline.Table:
		return r.hasFeatureColumn(n)
	default:
		l := readLabel(r.Vocabulary, n.Text())
		ranked := n.Kind == outline.Item && r.withoutRank(n.Text()) != n.Text()
		coded := l.sure && l.id != "" || strings.Contains(l.id, "-")
		return ranked || coded || n.IsRecord()
	}
}

// listsNames reports whether most of what stands under a heading has a name of its own.
func (r *reader) listsNames(n *outline.Node) bool {
	named := 0
	for _, child := range n.Children {
		bold := child.Kind == outline.Item && strings.HasPrefix(child.Words, "**")
		if bold || child.IsHeading() || child.Kind == outline.Table {
			named++
		}
	}
	return 2*named >= len(n.Children)
}

func (r *reader) hasFeatureColumn(table *outline.Node) bool {
	isFeatureColumn := func(cell *outline.Node) bool { return r.Is(cell.Name(), vocab.FeatureWord) }
	if len(table.Children) == 0 || !table.Children[0].IsRecord() {
		return false
	}
	cells := table.Children[0].Children
	// A table with no description or number compares features, and lists none.
	describes := func(cell *outline.Node) bool { return cell.Is.Has(vocab.TextLabel) || holdsID(cell) }
	return slices.ContainsFunc(cells, isFeatureColumn) && slices.ContainsFunc(cells, describes)
}

var storyOpening = lazy.Regexp(`^(?i)as (an?|the) .{2,80}?,? I (want|need|can|would)`)

// headsStories reports whether a node has several user stories under it. One alone describes a feature.
func headsStories(n *outline.Node) bool {
	stories := 0
	for _, child := range n.Children {
		if child.Kind == outline.Item && storyOpening().MatchString(child.Text()) {
			stories++
		}
	}
	return stories > 1 && 2*stories > len(n.Children)
}

func isListed(n *outline.Node) bool { return n.Kind == outline.Item || n.Kind == outline.Table }
