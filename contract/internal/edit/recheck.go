package edit

import (
	"slices"
	"strings"

	"parley/contract/internal/tree"
)

// restore puts an earlier source in place of all that follows the criterion's id.
func (j *job) restore() []draft {
	end := trimmedEnd(j.file.Text, j.target.Span)
	source := strings.ReplaceAll(strings.TrimRight(j.Text, " \t\r\n"), "\r\n", "\n")
	return []draft{replace(j.target.TextSpan.Start, end, j.withLineEnds(source))}
}

func (j *job) withLineEnds(s string) string {
	return strings.ReplaceAll(s, "\n", lineEnd(j.file.Text, j.target.Span.Start))
}

func (j *job) recheckMarkdown() []draft {
	if j.target.Check == "" {
		return j.addCheck()
	}
	var drafts []draft
	text, end := j.file.Text, j.target.Span.End
	firstWord := strings.Fields(j.target.Check)[0]
	// The check may start at any place where its first word stands. The last is the likeliest.
	for at := end; at > j.target.Span.Start; {
		found := strings.LastIndex(text[j.target.Span.Start:at], firstWord)
		if found < 0 {
			break
		}
		at = j.target.Span.Start + found
		if sources := locate(j.target.Check, text[at:end]); sources != nil {
			drafts = append(drafts, j.replaceCheck(at, at+sources[len(sources)-1].End)...)
		}
	}
	return drafts
}

// replaceCheck drafts the new check in place of a span, or removes it with its lines.
func (j *job) replaceCheck(start, end int) []draft {
	text := j.file.Text
	if j.Text == "" {
		inBackticks := strings.HasSuffix(text[:start], "`") && strings.HasPrefix(text[end:], "`")
		if inBackticks {
			start--
			end++
		}
		return []draft{removeLines(text, start, end), replace(start, end, "")}
	}
	// In a block of code, the later lines are indented like the first.
	indent := text[startOfLine(text, start):start]
	indented := strings.ReplaceAll(j.Text, "\n", "\n"+indent)
	drafts := []draft{replace(start, end, j.withLineEnds(indented))}
	for _, typed := range j.spellings() {
		drafts = append(drafts, replace(start, end, strings.Join(typed, "")))
	}
	return drafts
}

// addCheck fills an empty cell of a table's row, or adds a line to an item.
func (j *job) addCheck() []draft {
	text, span := j.file.Text, j.target.Span
	end := trimmedEnd(text, span)
	line := text[startOfLine(text, span.Start):endOfLine(text, span.Start)]
	var drafts []draft
	for _, typed := range j.spellings() {
		check := strings.Join(typed, "")
		if j.inTableRow() {
			at := startOfLine(text, span.Start)
			for _, cell := range splitRow(line) {
				if cell != "" && blank(cell) {
					drafts = append(drafts, replace(at, at+len(cell), " "+check+" "))
				}
				at += len(cell) + len("|")
			}
			continue
		}
		added := "\n\nCheck: "
		if marker := listMarker().FindString(line); marker != "" {
			added = "\n" + strings.Repeat(" ", len(marker)) + "- check: "
		}
		drafts = append(drafts, replace(end, end, j.withLineEnds(added)+check))
	}
	return drafts
}

// recheck changes the field that holds the check, or adds one to an object.
func (d *data) recheck() []draft {
	if d.item == nil || d.item.Kind != tree.Map {
		return nil
	}
	var drafts []draft
	if d.target.Check == "" {
		last := d.item.Children[len(d.item.Children)-1]
		at := last.Span.End
		if d.item.Style == tree.Block {
			at = endOfLine(d.text, at)
		}
		field := d.key(d.checkKey()) + d.quote(d.Text, tree.DoubleQuoted)
		return []draft{replace(at, at, d.gapBefore(d.item, last)+field)}
	}
	for _, field := range scalarsIn(d.item) {
		if !slices.Equal(bareWords(field.Value), bareWords(d.target.Check)) {
			continue
		}
		for _, source := range d.scalars(d.Text, field) {
			drafts = append(drafts, replace(field.Span.Start, field.Span.End, source))
		}
	}
	return drafts
}

// checkKey is the field in which the other criteria give their checks.
func (d *data) checkKey() string {
	for _, sibling := range d.list.Children {
		for _, field := range sibling.Children {
			holdsCheck := func(item Item) bool { return item.Check != "" && item.Check == field.Value }
			if slices.ContainsFunc(d.file.Items, holdsCheck) {
				return field.Key
			}
		}
	}
	return "check"
}

func scalarsIn(node *tree.Node) []*tree.Node {
	if node.Scalar() {
		return []*tree.Node{node}
	}
	var scalars []*tree.Node
	for _, child := range node.Children {
		scalars = append(scalars, scalarsIn(child)...)
	}
	return scalars
}

func bareWords(s string) []string { return strings.Fields(strings.ReplaceAll(s, "`", "")) }
