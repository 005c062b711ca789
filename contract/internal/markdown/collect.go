package markdown

import (
	"slices"
	"strings"

	"parley/contract/internal/vocab"
)

// ownEntries returns the entries that stand directly in a section, of every form.
func (r *reader) ownEntries(s *section) []entry {
	entries := make([]entry, 0, len(s.blocks))
	open := false // whether the last entry may take the blocks that follow
	for _, b := range s.blocks {
		if b.aside {
			continue
		}
		var last *entry
		if open {
			last = &entries[len(entries)-1]
		}
		switch id := r.paragraphID(b); {
		case id.lettered:
			entries, open = append(entries, entry{form: labelled, id: id, head: b, words: b.text, span: b.span}), true
		case id.closed && isSplitNumber(id.name):
			entries, open = append(entries, entry{form: numbered, id: id, head: b, words: b.text, span: b.span}), true
		case open && r.belongsTo(last, b):
			last.absorb(b)
		case b.kind == item:
			entries = r.appendItem(entries, b, "")
			open = entries[len(entries)-1].head == b
		case b.kind == table:
			entries, open = append(entries, r.rowEntries(b)...), false
		default:
			open = false
		}
	}
	for i := range entries {
		entries[i].section = s
	}
	dropChanceIDs(entries)
	return entries
}

// isSplitNumber spots "5a", which opens no list item in CommonMark.
func isSplitNumber(id string) bool {
	return len(id) > 1 && isNumber(id[:len(id)-1]) && !isDigit(id[len(id)-1])
}

// dropChanceIDs gives "S3 uploads resume" its first word back. A word like that
// is an id only if other items are numbered the same way.
func dropChanceIDs(entries []entry) {
	doubtful := func(e entry) bool {
		return e.id.lettered && !e.id.closed && !e.id.criterion() && e.head.kind != prose && (e.cols == nil || e.cols.id < 0)
	}
	names := map[string]map[string]bool{}
	prefix := func(e entry) string { return e.id.name[:strings.IndexAny(e.id.name, "0123456789")] }
	for _, e := range entries {
		if doubtful(e) {
			if names[prefix(e)] == nil {
				names[prefix(e)] = map[string]bool{}
			}
			names[prefix(e)][e.id.name] = true
		}
	}
	for i, e := range entries {
		if doubtful(e) && len(names[prefix(e)]) < 2 && (e.head.number != "" || !strings.Contains(e.id.name, "-")) {
			entries[i].id = label{name: e.head.number}
			if e.cols == nil {
				entries[i].form = plainForm(e.head)
			}
		}
	}
}

func plainForm(b *block) form {
	switch {
	case b.boxed():
		return checkbox
	case b.number != "":
		return numbered
	}
	return bullet
}

func (r *reader) paragraphID(b *block) label {
	if b.kind != prose {
		return label{}
	}
	words := r.at(b.text)
	id := r.blockID(b)
	if words[0] != '*' && !id.closed {
		return label{}
	}
	// A bold number counts as much as a lettered id.
	id.lettered = id.lettered || id.name != "" && id.closed && words[0] == '*'
	return id
}

// belongsTo reports whether an unindented block goes on with the entry above.
func (r *reader) belongsTo(e *entry, b *block) bool {
	if b.kind == rule {
		return false
	}
	if e.head.kind == prose {
		return b.kind != item || !r.itemEntry(b).id.lettered && (e.form != numbered || b.number == "")
	}
	if b.kind == code {
		return len(e.body) > 0 && e.body[len(e.body)-1].field.classes.Has(vocab.CheckLabel) && e.body[len(e.body)-1].depth == 0
	}
	return b.kind == prose && b.field.classes.Has(vocab.CheckLabel, vocab.NoteLabel, vocab.StatusLabel) && !b.field.classes.Has(vocab.StateLabel, vocab.VerdictLabel) && r.adjacent(e.span, b.span)
}

// appendItem adds an item or, where it only heads a group, those beneath it.
func (r *reader) appendItem(entries []entry, b *block, group string) []entry {
	e := r.itemEntry(b)
	if !r.headsGroup(e) {
		e.group = group
		return append(entries, e)
	}
	group = joinGroups(group, r.title(b))
	for _, child := range b.children {
		entries = r.appendItem(entries, child, group)
	}
	return entries
}

func (r *reader) headsGroup(e entry) bool {
	if e.head.boxed() || len(e.body) == 0 || e.id.criterion() {
		return false
	}
	return !slices.ContainsFunc(e.body, func(b *block) bool {
		return b.kind != item || b.aside || !b.boxed() && !r.blockID(b).lettered
	})
}

// strongest keeps the entries of the form that most looks like criteria, so
// that a few notes beside a checklist or a table are not counted.
func (r *reader) strongest(entries []entry) []entry {
	// Items side by side are one list, whatever their forms.
	runs := make([]form, len(entries))
	best := bullet
	for start := 0; start < len(entries); {
		end, top := start+1, entries[start].form
		for ; end < len(entries) && sameList(entries[end-1], entries[end]) && !r.opensChecklist(entries[end-1], entries[end]); end++ {
			top = max(top, entries[end].form)
		}
		for i := start; i < end; i++ {
			runs[i] = top
		}
		best, start = max(best, top), end
	}
	kept := entries[:0]
	for i, e := range entries {
		if runs[i] == best {
			kept = append(kept, e)
		}
	}
	return kept
}

// opensChecklist spots a box with an id, set off by a blank line from bullets with neither.
func (r *reader) opensChecklist(a, b entry) bool {
	return a.form == bullet && b.head.boxed() && b.id.lettered && !r.adjacent(a.span, b.span)
}

func sameList(a, b entry) bool {
	return a.head.kind == item && b.head.kind == item && b.span.Start-a.span.End < 12 && (a.head.number == "") == (b.head.number == "")
}

// listed returns the criteria under a heading, with subheadings as their groups
// or as the criteria themselves.
func (r *reader) listed(top *section) []entry {
	var entries []entry
	top.each(func(s *section) bool {
		switch {
		case s == top:
		case r.headsCriterion(s):
			e := r.headedEntry(s)
			e.group = s.parent.pathFrom(top)
			entries = append(entries, e)
			return false
		case r.words.Is(s.title, vocab.Aside, vocab.Suggest, vocab.Scorecard, vocab.Forbidden) && !s.classes.Has(vocab.Regression),
			s.level >= labelLevel && len(entries) > 0 && r.words.Is(withoutAsides(s.title), vocab.CheckLabel, vocab.NoteLabel) && !slices.ContainsFunc(s.blocks, (*block).boxed):
			return false
		}
		own, path := r.strongest(r.ownEntries(s)), s.pathFrom(top)
		entries = slices.Grow(entries, len(own))
		for _, e := range own {
			// "Pass mark: all of the above" is about the list, not on it.
			if e.group = joinGroups(path, e.group); !e.head.field.classes.Has(vocab.ThresholdLabel) || e.form != bullet {
				entries = append(entries, e)
			}
		}
		return true
	})
	if slices.ContainsFunc(entries, func(e entry) bool { return e.form == headed && e.id.name != "" }) {
		entries = slices.DeleteFunc(entries, func(e entry) bool { return e.form == bullet && e.section == top })
	}
	// Beside a checklist, a bullet with a label describes its group.
	if slices.ContainsFunc(entries, func(e entry) bool { return e.form == checkbox }) {
		entries = slices.DeleteFunc(entries, func(e entry) bool { return e.form == bullet && e.head.field.label != "" })
	}
	return entries
}

// headsCriterion tells a heading that is a criterion from one over a group.
func (r *reader) headsCriterion(s *section) bool {
	if r.isScenario(s) {
		return true
	}
	id, _ := r.leadingID(s.title)
	var items, fields, boxes, ids, rows int
	for _, b := range s.body() {
		switch {
		case b.kind == heading && r.idAfterMark(r.at(b.text)).name != "":
			ids++
		case b.kind == table && (len(b.rows[0].cells) > 2 || r.columnsOf(b).id >= 0):
			rows++
		case b.kind == item && r.itemEntry(b).id.lettered, r.paragraphID(b).lettered:
			ids++
		case b.boxed():
			boxes++
		case b.field.classes != vocab.Set{} || r.words.Lead(r.at(b.text), vocab.Step).Found():
			fields++
		case b.kind == item:
			items++
		}
	}
	switch {
	case ids > 0:
		return false
	case id.criterion():
		return true
	case boxes+rows > 0:
		return false
	case id.name != "":
		return items == 0 || fields > 0
	}
	return s.level < labelLevel && items == 0 && len(s.blocks) > 0 && len(s.parent.children) > 1 && !r.listsAnything(s.parent) && r.words.Exactly(s.title) == vocab.Set{}
}

// listsAnything reports whether a section, or its first subsection, has items
// other than fields.
func (r *reader) listsAnything(s *section) bool {
	return slices.ContainsFunc(slices.Concat(s.blocks[:min(len(s.blocks), 8)], s.children[0].blocks[:min(len(s.children[0].blocks), 8)]), func(b *block) bool {
		return b.kind == table || b.kind == item && b.field.classes == vocab.Set{}
	})
}

func (r *reader) isScenario(s *section) bool {
	word := r.words.Lead(s.title, vocab.Scenario)
	return word.Found() && strings.ContainsAny(s.title[word.End:min(len(s.title), word.End+8)], ":：")
}
