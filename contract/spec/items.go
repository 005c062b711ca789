package spec

import (
	"maps"
	"slices"
	"strings"

	"parley/contract/internal/align"
	"parley/contract/internal/outline"
	"parley/contract/internal/text"
	"parley/contract/internal/vocab"
	"parley/contract/naming"
)

// reader finds a spec's items.
type reader struct {
	*vocab.Vocabulary
	lines text.Lines
	// chosen is the heading that the person named, or "".
	chosen string
	spec   *Spec
	byName map[string]int
	// sprints are the entries of the plan, in order.
	sprints []sprint
	// scopes are the lists of what is in scope, which stand in where there are no features.
	scopes []*outline.Node
	// series are the sections made of numbered headings or of items with ids, which stand in first.
	series []*outline.Node
	// overview holds the items that were read before the features began in full.
	overview []Item
}

// place is what the headings above a node make of it.
type place struct {
	// listing is set under a heading of features, and setting under one such as "Architecture".
	listing, setting bool
	// plan names the kind of step under a heading such as "Sprint plan".
	plan   string
	sprint string
	// depth counts the headings above that say nothing to the reader.
	depth int
}

func (r *reader) read(root *outline.Node) {
	// Data that is only a list is a list of features.
	onlyList := len(root.Children) > 0 && root.Children[0].IsRecord() && r.chosen == ""
	r.visit(root, place{listing: onlyList})
	// An overview that lists more than is given in full was more than an overview.
	if countRequirements(r.overview) > countRequirements(r.spec.Items) {
		for _, item := range r.overview {
			r.add(item, place{})
		}
	}
	if r.chosen == "" {
		r.takeStandIn()
	}
	for i := range r.spec.Items {
		item := &r.spec.Items[i]
		r.spec.byKey[item.Key()] = i
		item.name = align.Words(naming.WithoutBrackets(item.Text))
		item.words = align.WordSet(item.Text + " " + item.Body)
		if item.Kind == Requirement {
			maps.Copy(r.spec.asked, item.words)
		}
	}
	r.spec.anywhere = align.WordSet(bodyOf(root.Children))
	r.applyPlan()
}

func (r *reader) hasRequirements() bool { return countRequirements(r.spec.Items) > 0 }

func countRequirements(items []Item) (count int) {
	for i := range items {
		if items[i].Kind == Requirement {
			count++
		}
	}
	return count
}

// visit reads what stands directly under a node.
func (r *reader) visit(parent *outline.Node, at place) {
	// Beside headings that are the features, a plain list only introduces them.
	headed := slices.ContainsFunc(parent.Children, (*outline.Node).IsHeading)
	for _, n := range parent.Children {
		switch n.Kind {
		case outline.Section:
			r.visitSection(n, at)
		case outline.Table:
			inTable := at
			inTable.listing = at.listing || r.hasFeatureColumn(n) && !at.setting && r.chosen == ""
			r.visit(n, inTable)
		case outline.Item, outline.Text:
			r.visitEntry(n, at, headed)
		default:
		}
	}
}

func (r *reader) visitSection(n *outline.Node, at place) {
	name := n.Name()
	l := readLabel(r.Vocabulary, name)
	if n.Wraps {
		r.visit(n, at)
		return
	}
	r.noteList(n)
	switch step := r.stepIn(name, ""); {
	case r.chosen != "" && strings.EqualFold(n.Label, r.chosen):
		r.visit(n, place{listing: true})
	case l.sure && r.takes(at):
		r.dropOverview(l.id)
		r.add(r.headedItem(n, l), at)
	case step != "":
		r.sprints = append(r.sprints, sprint{step, name, n})
		r.visit(n, place{listing: at.listing, sprint: step})
	case r.headsNonGoals(l.rest) && at.sprint == "":
		r.addNonGoals(n)
	case n.Is.Has(vocab.Criteria):
		r.visit(n, place{setting: true, sprint: at.sprint})
	case at.listing && r.isFeature(n, l):
		r.add(r.headedItem(n, l), at)
	case r.Has(name, vocab.Setting), r.headsNonGoals(name):
		r.visit(n, place{setting: true, sprint: at.sprint})
	case r.Has(naming.WithoutBrackets(name), vocab.SprintPlan):
		r.visit(n, place{plan: r.kindOfStep(name)})
	case r.Has(name, vocab.Features) && r.chosen == "" && at.outsidePlan():
		if at.setting && !n.IsHeading() {
			return // "Key features:" of a library or a format are none of the product's.
		}
		// Deep in a spec, "Export requirements" says what one feature must do.
		if at.depth > 1 && r.isFeature(n, l) {
			r.add(r.headedItem(n, l), at)
		} else {
			r.visit(n, place{listing: true, sprint: r.stepInBrackets(name)})
		}
	default:
		r.noteStandIn(n, at)
		at.depth++
		r.visit(n, at)
	}
}

func (at place) outsidePlan() bool { return at.sprint == "" && at.plan == "" }

// takes reports whether something that calls itself a feature counts where it stands.
func (r *reader) takes(at place) bool { return r.chosen == "" || at.listing }

// visitEntry reads an item, a row or a paragraph.
func (r *reader) visitEntry(n *outline.Node, at place, headed bool) {
	// A stray list marker may have put the whole spec into one item.
	holdsHeadings := slices.ContainsFunc(n.Children, (*outline.Node).IsHeading) && !n.IsRecord()
	if holdsHeadings || at.listing && headsStories(n) {
		r.visit(n, at)
		return
	}
	if step, title := r.stepOfEntry(n, at); step != "" {
		r.sprints = append(r.sprints, sprint{step, title, n})
		return
	}
	item, sure := r.entryItem(n)
	listed := at.listing && n.Kind == outline.Item && (!headed || n.IsRecord())
	coded := at.listing && strings.Contains(item.ID, "-")
	fits := at.outsidePlan() && (!at.setting || strings.Contains(item.ID, "FR"))
	rulesOut := n.IsField() && r.Is(n.Name(), vocab.NonGoals) && at.sprint == ""
	switch {
	case item.Text == "":
	case rulesOut && len(n.Children) > 0:
		r.addNonGoals(n)
	case rulesOut:
		r.add(Item{Text: n.Value(), Line: item.Line, LastLine: item.LastLine, Kind: NonGoal}, at)
	case sure && r.takes(at) && fits:
		r.add(item, at)
	case listed || coded:
		r.add(item, at)
	}
}

func (r *reader) addNonGoals(parent *outline.Node) {
	lists := slices.ContainsFunc(parent.Children, func(n *outline.Node) bool { return n.Kind != outline.Text })
	for _, n := range parent.Children {
		item, _ := r.entryItem(n)
		switch {
		case n.Kind == outline.Table, n.Kind == outline.Section && slices.ContainsFunc(n.Children, isListed):
			r.addNonGoals(n)
			continue
		case n.Kind == outline.Section:
			item = r.headedItem(n, readLabel(r.Vocabulary, n.Name()))
		case n.Kind != outline.Item && (lists || n.Kind != outline.Text):
			continue
		}
		// Their numbers are the list's own, and would pass for features'.
		if isNumber(item.ID) {
			item.ID = ""
		}
		item.Kind = NonGoal
		if item.Text != "" && !r.Is(item.Text, vocab.Nothing) {
			r.add(item, place{})
		}
	}
}

// add keeps an item once, however many lists name it.
func (r *reader) add(item Item, at place) {
	if at.sprint != "" {
		item.Planned = append(item.Planned, at.sprint)
	}
	name, id := string(item.Kind)+align.Plain(item.Text), normalID(item.ID)
	i, known := r.byName[name]
	if other, taken := r.spec.byID[id]; taken && !known {
		// A plain number that starts again in another list names nothing.
		sharesWords := align.WordSet(item.Text).Common(align.WordSet(r.spec.Items[other].Text)) > 0
		i = other
		known = strings.Trim(item.ID, "0123456789") != "" && sharesWords
		item.ID = ""
	}
	if known {
		was := &r.spec.Items[i]
		was.Body = strings.TrimSpace(was.Body + "\n" + item.Body)
		was.Planned = append(was.Planned, item.Planned...)
		return
	}
	r.byName[name] = len(r.spec.Items)
	if item.ID != "" {
		r.spec.byID[id] = len(r.spec.Items)
	}
	r.spec.Items = append(r.spec.Items, item)
}

// dropOverview sets aside a list of one-line features once "F1" or "FR-1" starts to give them in full.
func (r *reader) dropOverview(id string) {
	starts := slices.Contains([]string{"#1", "fr#1", "req#1", "feat#1", "rf#1"}, normalID(id))
	inFull := func(i Item) bool { return i.Kind == Requirement && (i.LastLine > i.Line || !isNumber(i.ID)) }
	if !starts || slices.ContainsFunc(r.spec.Items, inFull) {
		return
	}
	r.overview = r.spec.Items
	r.spec.Items = nil
	clear(r.spec.byID)
	clear(r.byName)
	for _, item := range r.overview {
		if item.Kind == NonGoal {
			r.add(item, place{})
		}
	}
}

func (r *reader) noteList(n *outline.Node) {
	lists := slices.ContainsFunc(n.Children, isListed) || slices.ContainsFunc(n.Children, (*outline.Node).IsHeading)
	const mostLists = 200
	if lists && len(r.spec.Lists) < mostLists && !slices.Contains(r.spec.Lists, n.Label) {
		r.spec.Lists = append(r.spec.Lists, n.Label)
	}
}
