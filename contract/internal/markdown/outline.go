package markdown

import (
	"strings"

	"parley/contract/internal/vocab"
)

// A bold line, or a short one that ends in a colon, heads what follows it.
const (
	labelLevel = 7
	groupLevel = 8
)

// section is a heading with all that stands under it. The root has no heading.
type section struct {
	head    *block
	title   string
	classes vocab.Set
	// phrase is the words by which the title names criteria, in lower case.
	phrase string
	level  int
	// blocks are those before the first subsection.
	blocks   []*block
	children []*section
	parent   *section
}

func (r *reader) outline(blocks []*block) *section {
	root := &section{}
	at := root
	for _, b := range blocks {
		level := r.headingLevel(b)
		// Bold words straight under "Verdict" are the verdict.
		if level == 0 || level == labelLevel && len(at.blocks) == 0 && at.classes.Has(vocab.VerdictLabel, vocab.StatusLabel) && b.field.label == "" && r.isVerdictLabel(at.title).named {
			at.blocks = append(at.blocks, b)
			continue
		}
		s := &section{head: b, level: level, title: r.title(b)}
		s.classes = r.words.All(clip(s.title))
		if s.classes.Has(vocab.Criteria, vocab.Likely) {
			m := r.words.Find(s.title, vocab.Criteria, vocab.Likely)
			s.phrase = strings.ToLower(s.title[m.Start:m.End])
		}
		// Bold lines under a bold "Acceptance criteria" are its groups.
		grouped := at.level == groupLevel || at.level == labelLevel && len(at.blocks) == 0
		if level == labelLevel && grouped && r.words.Exactly(s.title) == (vocab.Set{}) {
			s.level = groupLevel
		}
		for at.level >= s.level {
			at = at.parent
		}
		s.parent, at.children = at, append(at.children, s)
		at = s
	}
	return root
}

func (r *reader) title(b *block) string { return strings.TrimRight(plain(r.at(b.text)), ":： ") }

func (r *reader) headingLevel(b *block) int {
	if b.kind == heading {
		return b.level
	}
	if b.kind != prose || b.aside {
		return 0
	}
	text := r.at(b.text)
	if id, _ := r.leadingID(text); id.lettered {
		return 0
	}
	bare := b.field.label != "" && b.field.value.Start == b.field.value.End
	switch {
	case bare && r.words.Verdict(b.field.label).Answer != vocab.Unsaid && r.isVerdictSentence(b.field.label) && !r.isBareVerdict(b.field.label):
		return 0
	case bare && (text[0] == '*' || b.field.classes != vocab.Set{} || r.words.Has(b.field.label, vocab.Criteria, vocab.Issues, vocab.Suggest)):
	case wholeBold(text) && b.field.label == "" && !strings.HasSuffix(text, ".**") && !r.isBareVerdict(text):
	case b.field.label == "" && r.words.Is(text, vocab.Criteria):
	default:
		return 0
	}
	return labelLevel
}

// each visits the section and those below it for as long as visit says to.
func (s *section) each(visit func(*section) bool) {
	if visit(s) {
		for _, child := range s.children {
			child.each(visit)
		}
	}
}

// body returns every block under the heading, subheadings included.
func (s *section) body() []*block {
	var all []*block
	s.each(func(sub *section) bool {
		if sub != s {
			all = append(all, sub.head)
		}
		all = append(all, sub.blocks...)
		return true
	})
	return all
}

// top reports whether the section is the root or the title of the whole.
func (s *section) top() bool {
	if s.parent == nil {
		return true
	}
	if s.parent.parent != nil || s.level >= labelLevel {
		return false
	}
	for _, sibling := range s.parent.children {
		if sibling.level < labelLevel {
			return sibling == s && (s.level == 1 || sibling == s.parent.children[len(s.parent.children)-1] && len(s.children) > 0)
		}
	}
	return false
}

// within reports whether the section, or one above it short of the title, is
// headed by any of the classes.
func (s *section) within(classes ...vocab.Class) bool {
	for ; !s.top(); s = s.parent {
		if s.classes.Has(classes...) {
			return true
		}
	}
	return false
}

// pathFrom joins the headings below an ancestor, down to the section.
func (s *section) pathFrom(ancestor *section) string {
	if s == ancestor || s.top() {
		return ""
	}
	return joinGroups(s.parent.pathFrom(ancestor), s.title)
}

const groupSeparator = " › "

func joinGroups(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + groupSeparator + inner
}
