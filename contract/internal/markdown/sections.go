package markdown

import (
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// shown records what a part already shows, so that its sections can hold all
// the rest.
type shown struct {
	blocks   map[*block]bool
	headings map[string]bool
}

func newShown() shown { return shown{map[*block]bool{}, map[string]bool{}} }

func (s shown) addHeadings(path string) {
	for title := range strings.SplitSeq(path, groupSeparator) {
		s.headings[title] = true
	}
}

func (s shown) addEntry(e entry) {
	s.blocks[e.head] = true
	for _, b := range e.body {
		s.blocks[b] = true
	}
	s.addHeadings(e.group)
}

// covers also holds for an item that only heads a group of shown items.
func (s shown) covers(r *reader, b *block) bool {
	return s.blocks[b] || b.kind == item && len(b.children) > 0 && s.headings[r.title(b)] &&
		!slices.ContainsFunc(b.children, func(child *block) bool { return !s.covers(r, child) })
}

// sections returns the text that no criterion holds, one run for each heading,
// and then again each piece that rendered Markdown would hide.
func (r *reader) sections(root *section, shown shown) []part.Section {
	var out []part.Section
	root.each(func(s *section) bool {
		if s.head != nil && shown.blocks[s.head] {
			out = r.appendHidden(out, s.title, append([]*block{s.head}, s.body()...))
			return false
		}
		before := len(out)
		title := s.title
		if s.top() {
			title = ""
		}
		out = r.appendRuns(out, title, s.blocks, shown)
		if len(out) == before && title != "" && !s.head.aside && !shown.headings[title] {
			out = append(out, part.Section{Heading: title, Line: r.lines.Line(s.head.span.Start)})
		}
		if s.head != nil {
			out = r.appendHidden(out, title, []*block{s.head})
		}
		out = r.appendHidden(out, title, s.blocks)
		return true
	})
	return out
}

func (r *reader) appendRuns(out []part.Section, title string, blocks []*block, shown shown) []part.Section {
	var run span
	flush := func() {
		if run.End > 0 {
			out = append(out, part.Section{Heading: title, Text: r.source(run), Line: r.lines.Line(run.Start)})
		}
		run = span{}
	}
	for _, b := range blocks {
		switch {
		case b.kind == frontKey && !b.aside:
			out = append(out, part.Section{Heading: b.field.label, Text: r.source(b.field.value), Line: r.lines.Line(b.span.Start)})
		case b.kind == table && shown.blocks[b] && r.tellingHeader(b):
			flush()
			run = b.rows[0].span
			flush()
		case b.aside || b.kind == rule || r.isHidden(b) || shown.covers(r, b):
			flush()
		case run.End > 0 && strings.TrimSpace(r.text[min(run.End, b.span.Start):b.span.Start]) == "" && run.End <= b.span.Start:
			run.End = b.span.End
		default:
			flush()
			run = b.span
		}
	}
	flush()
	return out
}

// tellingHeader reports whether a table's header says more than what its
// columns are.
func (r *reader) tellingHeader(t *block) bool {
	return slices.ContainsFunc(t.rows[0].cells, func(cell span) bool {
		return len(r.at(cell)) > 2 && r.words.Exactly(r.at(cell)) == vocab.Set{} && r.words.Strangers(clip(r.at(cell))) > 0
	})
}

// isHidden spots a comment or a link definition.
func (r *reader) isHidden(b *block) bool {
	words := r.at(b.span)
	if b.kind == prose && words[0] == '[' {
		name, _, ok := strings.Cut(words, "]: ")
		return ok && !strings.ContainsAny(name, "]\n")
	}
	return b.kind == comment
}

func (r *reader) appendHidden(out []part.Section, title string, blocks []*block) []part.Section {
	add := func(s span) {
		out = append(out, part.Section{Heading: title, Text: r.source(s), Line: r.lines.Line(s.Start), Hidden: true})
	}
	walk(blocks, func(b *block) {
		s := b.text
		switch {
		case b.aside || b.kind == code || b.kind == frontKey:
			return
		case r.isHidden(b):
			add(b.span)
			return
		case b.kind == table:
			s = b.span
		}
		words := r.at(s)
		if !strings.Contains(words, "<!--") {
			return
		}
		codes := codeSpans{text: words}
		for i := 0; i < len(words); i++ {
			if words[i] == '`' {
				i = codes.skip(i) - 1
			} else if strings.HasPrefix(words[i:], "<!--") {
				_, after, _ := strings.Cut(words[i:], "-->")
				add(between(s.Start+i, s.End-len(after)))
				i = len(words) - len(after) - 1
			}
		}
	})
	return out
}

// replySections leaves out the title and a bare verdict, which the part holds.
func (r *reader) replySections(p part.Part, seg *segment, shown shown) []part.Section {
	shown.addHeadings(seg.title)
	verdict := r.verdict(seg)
	seg.root.each(func(s *section) bool {
		if p.Verdict == "" || p.Conflict {
			return false
		}
		if s.head != nil && s.head.span.Start == verdict.at && r.isBareVerdict(clauses(s.title)[len(clauses(s.title))-1]) {
			shown.addHeadings(s.title)
		}
		for _, b := range s.blocks {
			if b.span.Start == verdict.at && len(b.children) == 0 && (r.isBareVerdict(r.value(b)) || r.isBareVerdict(r.at(b.text))) {
				shown.blocks[b] = true
				shown.addHeadings(s.title)
			}
		}
		return true
	})
	return r.sections(seg.root, shown)
}
