package contract

import (
	"slices"
	"strings"

	"parley/contract/internal/facts"
	"parley/contract/internal/outline"
	"parley/contract/internal/text"
	"parley/contract/internal/vocab"
)

// shown records what a part already shows, so that its sections can hold all the rest.
type shown struct {
	nodes    map[*outline.Node]bool
	headings map[string]bool
}

func newShown() shown { return shown{map[*outline.Node]bool{}, map[string]bool{}} }

func (s shown) addList(list facts.List) {
	s.headings[list.Name] = true
	for _, e := range list.Entries {
		s.nodes[e.Node] = true
		for title := range strings.SplitSeq(e.Group, facts.GroupSeparator) {
			s.headings[title] = true
		}
	}
}

// covers also holds for a table, or an item that only heads a group, whose items are all shown.
func (s shown) covers(n *outline.Node) bool {
	if s.nodes[n] {
		return true
	}
	heads := n.Kind == outline.Table || n.Kind != outline.Text && s.headings[facts.TitleOf(n)]
	unshown := func(child *outline.Node) bool { return !s.covers(child) }
	return heads && len(n.Children) > 0 && !slices.ContainsFunc(n.Children, unshown)
}

// touches reports whether any of a node is shown.
func (s shown) touches(n *outline.Node) bool {
	return s.nodes[n] || slices.ContainsFunc(n.Children, s.touches)
}

// sections returns the text that no criterion holds, one run for each heading,
// and then again each piece that rendered Markdown would hide.
func (s *segment) sections(shown shown) []Section {
	w := sectionWriter{segment: s, shown: shown}
	if title := s.titleField(); title != nil {
		shown.nodes[title] = true
	}
	w.addPlace(&facts.Place{Node: s.root})
	return w.out
}

// titledSections also gives the title, for text that has no part of its own.
func (s *segment) titledSections() []Section {
	sections := s.sections(newShown())
	if title := s.title(); title != "" {
		return slices.Insert(sections, 0, Section{Heading: title, Line: s.lines.Line(s.extent().Start)})
	}
	return sections
}

type sectionWriter struct {
	*segment
	shown shown
	out   []Section
	// run is Markdown that will be one section, as it was written.
	run text.Span
}

func (w *sectionWriter) addPlace(p *facts.Place) {
	title := p.Label
	if p.Top() {
		title = ""
	}
	before := len(w.out)
	own := slices.DeleteFunc(slices.Clone(p.Children), isSubsection)
	amongNotes := w.role != RoleProposal && w.HoldsNotes(p)
	for _, n := range own {
		if !w.addNotes(title, n, amongNotes) {
			w.addNode(title, n)
		}
	}
	w.flush(title)
	isNewHeading := title != "" && !p.Stamp && !w.shown.headings[title]
	if len(w.out) == before && isNewHeading {
		w.out = append(w.out, Section{Heading: title, Line: w.lineOf(p.Node)})
	}
	w.addComments(title, p.Node)
	for _, n := range own {
		w.addHidden(title, n)
	}
	for _, n := range p.Children {
		switch {
		case !isSubsection(n):
		case w.shown.nodes[n]:
			w.addHidden(n.Label, n)
		case w.addNotes(title, n, amongNotes):
		default:
			w.addPlace(&facts.Place{Node: n, Up: p})
		}
	}
}

// addNotes adds a node of a reply if it is a note, or a key that lists notes, and reports whether it did.
func (w *sectionWriter) addNotes(title string, n *outline.Node, amongNotes bool) bool {
	notes := []*outline.Node{n}
	switch {
	case w.role == RoleProposal:
		return false
	case n.IsKeyedSection() && w.HoldsNotes(&facts.Place{Node: n, Up: &facts.Place{}}):
		notes = n.Children
		amongNotes = true
	}
	if n.Keyed {
		title = n.Label
	}
	isOther := func(note *outline.Node) bool { return !w.IsNote(note, amongNotes) || w.shown.touches(note) }
	if len(notes) == 0 || slices.ContainsFunc(notes, isOther) {
		return false
	}
	w.flush(title)
	for _, note := range notes {
		w.out = append(w.out, Section{Heading: title, Text: w.noteText(note), Line: w.lineOf(note), Note: true})
	}
	return true
}

func (w *sectionWriter) noteText(n *outline.Node) string {
	switch {
	case n.Markup:
		return w.written(n.Span)
	case len(n.Children) == 0:
		return text.Unix(strings.TrimSpace(n.Words))
	}
	return strings.TrimSpace(strings.Join(facts.Lines(n), "\n"))
}

func isSubsection(n *outline.Node) bool { return n.Kind == outline.Section && (!n.Keyed || n.Wraps) }

func (w *sectionWriter) addNode(title string, n *outline.Node) {
	switch {
	case w.isBookkeeping(n), n.Kind == outline.Rule, n.Kind == outline.Comment:
		w.flush(title)
	case w.shown.covers(n):
		w.flush(title)
		if n.Kind == outline.Table && w.hasTellingHeader(n) {
			w.run = n.WordsSpan
			w.flush(title)
		}
	case !n.Markup:
		w.flush(title)
		w.addField(n)
	case w.run.End > 0 && strings.TrimSpace(w.doc.Text[min(w.run.End, n.Span.Start):n.Span.Start]) == "":
		w.run.End = n.Span.End
	default:
		w.flush(title)
		w.run = n.Span
	}
}

// isBookkeeping is narrower in a reply, where only the keys that file it are left out.
func (w *sectionWriter) isBookkeeping(n *outline.Node) bool {
	if w.role == RoleProposal {
		return n.Stamp
	}
	filing := !n.Markup && (n.Label == "role" || n.Label == "terms")
	stamp := n.Stamp && n.Kind != outline.Section
	return n.Keyed && (filing || stamp)
}

func (w *sectionWriter) flush(title string) {
	if w.run.End > 0 {
		w.out = append(w.out, Section{Heading: title, Text: w.written(w.run), Line: w.lines.Line(w.run.Start)})
	}
	w.run = text.Span{}
}

// addField writes a key's value as an outline, without what is shown elsewhere.
func (w *sectionWriter) addField(n *outline.Node) {
	rest := n.Without(w.shown.nodes)
	var lines []string
	if n.Kind != outline.Section && n.Words != "" {
		lines = append(lines, text.Unix(strings.TrimSpace(n.Words)))
	}
	for _, child := range rest.Children {
		for _, line := range facts.Indented(child) {
			if child.Kind != outline.Item {
				line = strings.TrimPrefix(line, "  ")
			}
			lines = append(lines, line)
		}
	}
	if len(lines) > 0 {
		w.out = append(w.out, Section{Heading: n.Label, Text: strings.Join(lines, "\n"), Line: w.lineOf(n)})
	}
}

// hasTellingHeader reports whether a table's header says more than what its columns are.
func (w *sectionWriter) hasTellingHeader(table *outline.Node) bool {
	return slices.ContainsFunc(strings.Split(table.Words, "|"), func(name string) bool {
		return len(strings.TrimSpace(name)) > 2 && w.Strangers(vocab.Clip(name)) > 0
	})
}

// addHidden adds the comments in and under a node.
func (w *sectionWriter) addHidden(title string, top *outline.Node) {
	top.Each(func(n *outline.Node) bool {
		switch {
		case n.Kind == outline.Comment && n.Markup:
			w.out = append(w.out, Section{Heading: title, Text: w.written(n.Span), Line: w.lineOf(n), Hidden: true})
		case n.Kind == outline.Comment:
			w.out = append(w.out, Section{Heading: n.Label, Text: n.Words, Line: w.lineOf(n), Hidden: true})
		case n.Kind != outline.Code:
			w.addComments(title, n)
		}
		return n.Kind != outline.Comment && n.Kind != outline.Quote
	})
}

// addComments adds the comments within a node's own words.
func (w *sectionWriter) addComments(title string, n *outline.Node) {
	if !n.Markup || !strings.Contains(n.Words, "<!--") {
		return
	}
	codes := outline.CodeSpans{Text: n.Words}
	for i := 0; i < len(n.Words); i++ {
		if n.Words[i] == '`' {
			i = codes.Skip(i) - 1
		} else if strings.HasPrefix(n.Words[i:], "<!--") {
			_, after, _ := strings.Cut(n.Words[i:], "-->")
			span := n.SpanOf(i, len(n.Words)-len(after))
			line := w.lines.Line(span.Start)
			w.out = append(w.out, Section{Heading: title, Text: w.written(span), Line: line, Hidden: true})
			i = len(n.Words) - len(after) - 1
		}
	}
}
