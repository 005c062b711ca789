package edit

import (
	"strings"

	"parley/contract/internal/tree"
)

func (d *data) strike() []draft {
	before, after := d.neighbours()
	switch {
	case d.list.Style == tree.Block && d.ownsLine():
		return []draft{removeLines(d.text, d.item.Entry, d.item.Span.End)}
	case after != nil:
		return []draft{replace(d.item.Entry, after.Entry, "")}
	case before != nil:
		return []draft{replace(before.Span.End, d.item.Span.End, "")}
	}
	return []draft{replace(d.list.Span.Start+1, d.list.Span.End-1, "")}
}

func (d *data) ownsLine() bool {
	return strings.TrimSpace(d.text[startOfLine(d.text, d.item.Entry):d.item.Entry]) == ""
}

func (d *data) neighbours() (before, after *tree.Node) {
	for i, sibling := range d.list.Children {
		if sibling == d.item && i > 0 {
			before = d.list.Children[i-1]
		}
		if i > 0 && d.list.Children[i-1] == d.item {
			after = sibling
		}
	}
	return before, after
}

func (d *data) add() []draft {
	at, gap := d.item.Span.End, d.gapBefore(d.list, d.item)
	if d.list.Style == tree.Block {
		at = endOfLine(d.text, at)
	}
	lead := d.text[d.item.Entry:d.item.Span.Start]
	if d.list.Kind == tree.Map {
		lead = strings.Replace(lead, d.item.Key, d.nextID(), 1)
	}
	if d.item != d.wording {
		return []draft{replace(at, at, gap+lead+d.newObject())}
	}
	// A string may carry its own id or checkbox before the wording.
	wording := d.Text
	if start := d.target.TextSpan.Start; start > d.wording.Span.Start {
		wording = d.relabel(strings.TrimLeft(d.text[d.wording.Span.Start:start], "\"'|>+- \t\r\n")) + wording
	}
	var drafts []draft
	for _, source := range d.scalars(wording, d.wording) {
		drafts = append(drafts, replace(at, at, gap+lead+source))
	}
	return drafts
}

// gapBefore is what parts a new entry from the one before it, after the pattern of this one.
func (d *data) gapBefore(parent, entry *tree.Node) string {
	start := startOfLine(d.text, entry.Entry)
	gap := lineEnd(d.text, entry.Entry) + strings.Repeat(" ", entry.Entry-start)
	if indent := d.text[start:entry.Entry]; strings.TrimSpace(indent) == "" {
		gap = lineEnd(d.text, entry.Entry) + indent
	} else if parent.Style != tree.Block {
		gap = " "
		if d.text[entry.Entry-1] == ',' || strings.Contains(d.text[parent.Span.Start:parent.Span.End], `":"`) {
			gap = ""
		}
	}
	if parent.Style != tree.Block {
		return "," + gap
	}
	if parent == d.list && entry != parent.Children[0] && blankAbove(d.text, start) {
		return lineEnd(d.text, start) + gap
	}
	return gap
}

// newObject writes an item with the target's id, wording, group and the fields
// that a harness needs to grade it. The rest belongs to the target alone.
func (d *data) newObject() string {
	var fields []string
	for _, f := range d.item.Children {
		lead, source := d.text[f.Entry:f.Span.Start], d.text[f.Span.Start:f.Span.End]
		switch {
		case f == d.wording && d.target.TextSpan == f.Span:
			if len(d.item.Children) == 1 && f.Key == d.target.ID {
				lead = strings.Replace(lead, f.Key, d.nextID(), 1)
			}
			source = d.scalars(d.Text, f)[0]
		case f == d.wording:
			lead = d.key("description")
			source = d.scalars(d.Text, f)[0]
		case f.Scalar() && f.Value == d.target.ID:
			source = d.nextID()
			if f.Kind != tree.Number {
				source = d.scalars(source, f)[0]
			}
		case f.Kind == tree.Bool && strings.EqualFold(f.Key, "required"):
			source = "true"
		case f.Kind == tree.Bool && d.target.Marked || strings.EqualFold(f.Key, "passes"):
			source = "false"
		case f.Scalar() && f.Value == d.target.Group:
		case f.Kind == tree.Number && d.target.Threshold != nil && f.Value == formatNumber(*d.target.Threshold):
		default:
			continue
		}
		fields = append(fields, lead+source)
	}
	first, last := d.item.Children[0], d.item.Children[len(d.item.Children)-1]
	body := strings.Join(fields, d.gapBefore(d.item, last))
	if d.item.Style == tree.Block {
		return body
	}
	return d.text[d.item.Span.Start:first.Entry] + body + d.text[last.Span.End:d.item.Span.End]
}
