package structured

import (
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/terms"
	"parley/contract/internal/tree"
	"parley/contract/internal/vocab"
)

// rank says how surely a field holds the criteria.
type rank uint8

const (
	noList rank = iota
	possibleList
	likelyList
	// criteriaList has the word in its name, as "criteria" and "visual_criteria" do.
	criteriaList
	sureList
)

// rank judges a field by its name alone.
func (r *reader) rank(f *tree.Node) rank {
	switch k := r.key(f); {
	case k.exact.Has(vocab.Criteria):
		return sureList
	case k.all.Has(vocab.Aside, vocab.Earlier, vocab.Scorecard), k.has("count", "total", "removed", "deferred", "rejected", "ids", "entry"):
		return noList
	case k.all.Has(vocab.Criteria), k.has("criteria", "acs"), k.exact.Has(vocab.Likely) && k.exact.Has(vocab.TextLabel):
		return criteriaList
	case k.exact.Has(vocab.Likely), k.has("acceptance"):
		return likelyList
	case k.exact.Has(vocab.Possible, vocab.MustNot), k.words == "features", k.words == "must haves":
		return possibleList
	}
	return noList
}

// candidate is a field that could hold a proposal's criteria.
type candidate struct {
	node *tree.Node
	rank rank
}

// candidates lists the fields that hold criteria, the likeliest first.
func (r *reader) candidates(rec record) []candidate {
	var found []candidate
	for _, f := range rec.fields {
		c := candidate{f, r.rank(f)}
		if r.isFeatureList(f) {
			c.rank = max(c.rank, likelyList)
		}
		if len(f.Children) > 0 && r.named(f.Children[0].Children, "criterion") != nil && !r.key(f).is(unitList) && !r.key(f).all.Has(vocab.Scorecard, vocab.Aside) {
			c.rank = max(c.rank, possibleList)
		}
		if c.rank > noList && r.holdsWording(f, c.rank) {
			found = append(found, c)
		}
	}
	// Of two fields with one name, other programs take the last.
	slices.SortStableFunc(found, func(a, b candidate) int {
		if a.node.Key == b.node.Key && a.rank == b.rank {
			return b.node.Entry - a.node.Entry
		}
		return int(b.rank) - int(a.rank)
	})
	return found
}

// isFeatureList spots features that are criteria themselves, each with a tick.
func (r *reader) isFeatureList(f *tree.Node) bool {
	if f.Kind != tree.List || len(f.Children) == 0 || !r.key(f).is(unitList) && r.key(f).words != "tests" {
		return false
	}
	first := f.Children[0].Children
	described := r.scalar(first, itemText|itemName) != nil
	return described && (r.named(first, "passes") != nil || r.name.has("features", "feature list") && r.named(first, "status", "state", "steps", "verification") != nil ||
		f.Key == "" && r.name.says(vocab.Proposal, vocab.Criteria, vocab.Likely))
}

// holdsWording tells criteria, which are sentences, from lists of names or settings.
func (r *reader) holdsWording(f *tree.Node, rank rank) bool {
	if f.Kind == tree.String {
		return !f.Empty() && (rank == sureList || rank >= likelyList && len(splitInline(f.Value)) > 1)
	}
	if rank == sureList && f.Kind == tree.List {
		return len(f.Children) > 0
	}
	return slices.ContainsFunc(f.Children, func(item *tree.Node) bool { return r.worded(item, 0) })
}

func (r *reader) worded(n *tree.Node, depth int) bool {
	if n.Kind == tree.String {
		return strings.ContainsFunc(strings.TrimSpace(n.Value), func(c rune) bool { return c == ' ' || terms.Unspaced(c) })
	}
	return depth < 3 && slices.ContainsFunc(n.Children, func(child *tree.Node) bool {
		return (child.Kind != tree.String || n.Kind == tree.List || len(n.Children) == 1 || r.textRank(child) > 0) && r.worded(child, depth+1)
	})
}

// bestRank is the rank of the likeliest criteria in a record or its units.
func (r *reader) bestRank(rec record) rank {
	best := r.ownRank(rec)
	for _, u := range r.units(rec, r.hasTerms) {
		best = max(best, r.ownRank(u.record))
	}
	return best
}

func (r *reader) ownRank(rec record) rank {
	if r.isTask(rec) || r.isPlan(rec) {
		return sureList
	}
	if found := r.candidates(rec); len(found) > 0 {
		return found[0].rank
	}
	return noList
}

func (r *reader) hasTerms(rec record) bool { return r.ownRank(rec) >= likelyList }

// items reads a field as criteria, however they are grouped.
func (r *reader) items(f *tree.Node, group string, role part.Role) []part.Criterion {
	if f.Kind == tree.String {
		return r.inlineItems(f, group)
	}
	var out []part.Criterion
	for _, n := range f.Children {
		if r.criteria > part.MaxCriteria {
			break
		}
		keyed := f.Kind == tree.Map
		inner := r.innerList(n)
		switch {
		case n.Empty():
		case n.Kind == tree.List, keyed && r.isGroup(n):
			out = append(out, r.items(n, r.groupName(group, n.Key), role)...)
		case inner != nil:
			name := n.Key
			if label := r.scalar(n.Children, itemGroup|itemName|title); label != nil {
				name, r.placed[label] = label.Value, ""
			}
			out = append(out, r.items(inner, r.groupName(group, name), role)...)
		default:
			c := r.item(n, keyed, role)
			if c.Group == "" {
				c.Group = group
			} else if group != "" {
				c.Details = append(c.Details, "category: "+c.Group)
				c.Group = group
			}
			r.criteria++
			out = append(out, c)
		}
	}
	return out
}

func (r *reader) groupName(outer, inner string) string {
	if k := r.keyNamed(inner); k.is(rowList) || k.words == "" || k.words == "criteria" {
		return outer
	}
	return strings.TrimPrefix(outer+" / "+oneLine(inner), " / ")
}

// isGroup spots a map of criteria by id, as opposed to one criterion's fields.
func (r *reader) isGroup(n *tree.Node) bool {
	return n.Kind == tree.Map && !slices.ContainsFunc(n.Children, func(f *tree.Node) bool {
		return f.Kind != tree.Map && (f.Kind != tree.String || !looksLikeID(f.Key))
	})
}

// innerList finds the criteria of an item that only groups them.
func (r *reader) innerList(n *tree.Node) *tree.Node {
	if n.Kind != tree.Map {
		return nil
	}
	judged := len(r.results(n.Children)) > 0
	for _, f := range n.Children {
		if f.Kind != tree.List || len(f.Children) == 0 {
			continue
		}
		grouping := r.rank(f) >= criteriaList || r.key(f).has("items", "checks") && r.scalar(n.Children, itemText) == nil
		if grouping && (!judged || len(r.results(f.Children[0].Children)) > 0) || len(n.Children) == 1 {
			return f
		}
	}
	return nil
}
