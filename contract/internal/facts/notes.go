package facts

import (
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
)

// HoldsNotes reports whether a place is set aside for what a reply found beside
// the criteria, as under "Known issues".
func (r Reader) HoldsNotes(p *Place) bool {
	if p.Within(vocab.Earlier, vocab.Resolved) {
		return false
	}
	for ; !p.Top(); p = p.Up {
		if r.namesNotes(p.Node) {
			return true
		}
	}
	return false
}

// namesNotes tells "Notes" from "Testing notes", which say how the work was judged.
func (r Reader) namesNotes(n *outline.Node) bool {
	return n.Is.Has(vocab.Remark) || r.Has(vocab.Clip(n.Name()), vocab.Beside)
}

// IsNote reports whether a node that stands in a place is one note.
func (r Reader) IsNote(n *outline.Node, amongNotes bool) bool {
	switch {
	case r.IsNothing(n.Value()):
		return false
	case n.Kind == outline.Item:
		return amongNotes || r.isTaggedNote(n)
	case n.Kind == outline.Text && n.IsField() && r.namesNotes(n):
		return n.Value() != ""
	case n.Kind == outline.Text:
		leadsIn := strings.HasSuffix(n.Text(), ":")
		return amongNotes && !leadsIn && !n.Stamp
	}
	// A heading in words of its own is one note. Any other only sorts them.
	return amongNotes && n.IsTitledSection() && r.Strangers(n.Label) > 1
}

// isTaggedNote spots "**NOTE** …" and "Note: …", but not "Notes are saved".
func (r Reader) isTaggedNote(n *outline.Node) bool {
	tag := r.Lead(vocab.Clip(n.Words), vocab.Remark)
	if !tag.Found() {
		return false
	}
	word, rest := n.Words[tag.Start:tag.End], n.Words[tag.End:]
	capitals := word == strings.ToUpper(word) && word != strings.ToLower(word)
	return capitals || strings.HasPrefix(rest, "**") || verdict.SetOff(n.Words, tag.End)
}
