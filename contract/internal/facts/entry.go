package facts

import (
	"cmp"
	"slices"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/vocab"
)

// Form is how an entry is written. A later one looks more like a criterion.
type Form int

// The forms.
const (
	Bullet Form = iota
	Numbered
	Record // a table's row or an object
	Boxed
	Labelled // an item with an id such as C2
	Headed
)

// Entry is an item, a row or a heading, before it is known to be a criterion,
// a point or a result.
type Entry struct {
	*outline.Node
	Form  Form
	ID    outline.ID
	Group string
	Place *Place
	// wording holds its words: the node itself, or one of a record's fields. It may be nil.
	wording *outline.Node
	// columns belong to a record, and are shared with its siblings.
	columns *columns
}

// Entries returns the entries that stand directly in a place, of every form.
func (r Reader) Entries(p *Place) []Entry {
	entries := r.appendEntries(make([]Entry, 0, len(p.Children)), p.Children, "")
	for i := range entries {
		entries[i].Place = p
	}
	dropChanceIDs(entries)
	return entries
}

func (r Reader) appendEntries(entries []Entry, nodes []*outline.Node, group string) []Entry {
	cols := r.columnsOf(nodes)
	for _, n := range nodes {
		switch {
		case n.Kind == outline.Table:
			entries = r.appendTable(entries, n, group)
		case n.Kind != outline.Item || n.Stamp:
		case n.IsRecord():
			entries = r.appendRecord(entries, n, cols, group)
		case r.headsGroup(n):
			entries = r.appendEntries(entries, n.Children, JoinGroups(group, TitleOf(n)))
		case n.Words != "" || len(n.Children) > 0:
			entries = append(entries, r.itemEntry(n, group))
		}
	}
	return entries
}

func (r Reader) appendTable(entries []Entry, table *outline.Node, group string) []Entry {
	var rows []*outline.Node
	table.Each(func(n *outline.Node) bool {
		if n.Kind == outline.Item {
			rows = append(rows, n)
		}
		return n.Kind != outline.Item
	})
	cols := r.columnsOf(rows)
	for _, n := range table.Children {
		switch n.Kind {
		case outline.Item:
			entries = r.appendRecord(entries, n, cols, group)
		case outline.Section:
			for _, row := range n.Children {
				entries = r.appendRecord(entries, row, cols, JoinGroups(group, n.Label))
			}
		default:
		}
	}
	return entries
}

// appendRecord adds a record or, where it only groups criteria, those within it.
func (r Reader) appendRecord(entries []Entry, n *outline.Node, cols *columns, group string) []Entry {
	e := Entry{Node: n, Form: Record, Group: group, columns: cols, wording: cols.wording(n)}
	inner := slices.IndexFunc(n.Children, func(field *outline.Node) bool {
		lists := field.Says.Has(vocab.Criteria, vocab.Likely) || field.Is.Has(vocab.Items) && !cols.worded
		return field.Kind == outline.Section && len(field.Children) > 0 && lists
	})
	if inner >= 0 {
		within := r.appendEntries(nil, n.Children[inner].Children, JoinGroups(group, TitleOf(n)))
		judged := len(within) > 0 && within[0].columns != nil && within[0].columns.has(resultColumn)
		if judged || !cols.has(resultColumn) {
			return append(entries, within...)
		}
	}
	if field := cols.field(n, idColumn); field != nil {
		e.ID = outline.LeadingID(r.Vocabulary, field.Value())
		e.ID.Name = strings.Trim(field.Value(), "`#. ")
		e.ID.End = 0
	} else if e.wording != nil && n.Number == "" {
		e.ID = r.idAfterMark(e.wording.Words)
	}
	e.ID.Name = cmp.Or(n.Number, e.ID.Name)
	return append(entries, e)
}

func (r Reader) itemEntry(n *outline.Node, group string) Entry {
	e := Entry{Node: n, Group: group, wording: n, ID: r.idAfterMark(n.Words)}
	switch {
	case n.Number != "" && !n.Markup && strings.Trim(n.Number, digits) != "":
		e.ID = outline.LeadingID(r.Vocabulary, n.Number)
		e.ID.Name = n.Number
		e.ID.End = 0
		e.Form = Labelled
	case e.ID.Lettered:
		e.Form = Labelled
	case e.ID.Name != "" && n.Box == outline.NoBox:
		e.Form = Numbered
	default:
		e.Form = plainForm(n)
	}
	e.ID.Name = cmp.Or(e.ID.Name, n.Number)
	return e
}

func plainForm(n *outline.Node) Form {
	switch {
	case n.Box != outline.NoBox:
		return Boxed
	case n.Number != "":
		return Numbered
	}
	return Bullet
}

// HeadedEntry reads a section as one entry.
func (r Reader) HeadedEntry(p *Place) Entry {
	return Entry{Node: p.Node, Form: Headed, Place: p.Up, wording: p.Node, ID: r.idAfterMark(p.Words)}
}

// idAfterMark reads the id that opens a text, or follows the mark that opens it.
func (r Reader) idAfterMark(s string) outline.ID {
	id := outline.LeadingID(r.Vocabulary, s)
	if id.Name != "" || !strings.ContainsAny(vocab.Clip(s), digits) {
		return id
	}
	mark := r.leadingMark(s)
	if id = outline.LeadingID(r.Vocabulary, s[mark.End:]); id.Name != "" {
		id.End += mark.End
	}
	return id
}

// headsGroup spots an item that only stands over boxes or items with ids.
func (r Reader) headsGroup(n *outline.Node) bool {
	if n.Box != outline.NoBox || len(n.Children) == 0 || r.idAfterMark(n.Words).OfCriterion() {
		return false
	}
	return n.Words == "" || !slices.ContainsFunc(n.Children, func(child *outline.Node) bool {
		return child.Kind != outline.Item || child.Box == outline.NoBox && !r.idAfterMark(child.Words).Lettered
	})
}

// dropChanceIDs gives "S3 uploads resume" its first word back. A word like that
// is an id only if other items are numbered the same way.
func dropChanceIDs(entries []Entry) {
	doubtful := func(e Entry) bool {
		bare := e.ID.Lettered && !e.ID.Closed && e.ID.End > 0
		return bare && !e.ID.OfCriterion()
	}
	prefix := func(e Entry) string { return e.ID.Name[:strings.IndexAny(e.ID.Name, digits)] }
	first, several := map[string]string{}, map[string]bool{}
	for _, e := range entries {
		if doubtful(e) {
			first[prefix(e)] = cmp.Or(first[prefix(e)], e.ID.Name)
			several[prefix(e)] = several[prefix(e)] || first[prefix(e)] != e.ID.Name
		}
	}
	for i, e := range entries {
		hyphenated := e.Number == "" && strings.Contains(e.ID.Name, "-")
		if !doubtful(e) || several[prefix(e)] || hyphenated {
			continue
		}
		entries[i].ID = outline.ID{Name: e.Number}
		if e.Form != Record {
			entries[i].Form = plainForm(e.Node)
		}
	}
}

// sameList reports whether two entries stand side by side in one list or table.
func sameList(a, b Entry) bool {
	const widestGap = 12 // a blank line and an indent
	switch {
	case !a.Markup:
		return true
	case a.columns != nil || b.columns != nil:
		return a.columns == b.columns
	}
	return b.Span.Start-a.Span.End < widestGap && (a.Number == "") == (b.Number == "")
}

// runs parts entries into their lists and tables.
func runs(entries []Entry, together func(a, b Entry) bool) [][]Entry {
	var all [][]Entry
	start := 0
	for i := range entries {
		if i+1 == len(entries) || !together(entries[i], entries[i+1]) {
			all = append(all, entries[start:i+1])
			start = i + 1
		}
	}
	return all
}
