package facts

import (
	"slices"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/text"
)

// Dedent takes the common indentation from fenced code.
func Dedent(code string) string {
	lines := strings.Split(strings.Trim(strings.TrimRight(code, " \t\n"), "\n"), "\n")
	// The parser has already taken the indentation from the first line.
	least := len(code)
	for _, line := range lines[1:] {
		if rest := strings.TrimLeft(line, " "); rest != "" {
			least = min(least, len(line)-len(rest))
		}
	}
	for i, line := range lines {
		if i > 0 {
			line = line[min(least, len(line)):]
		}
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func ownLine(n *outline.Node) string {
	switch {
	case n.Keyed && n.Label != "":
		return strings.TrimSpace(n.Label + ": " + n.Text())
	case n.Number != "" && n.Markup:
		return n.Number + ". " + n.Text()
	case n.Number != "":
		return strings.TrimSpace(n.Number + ": " + n.Text())
	}
	return n.Text()
}

// Lines writes a node and all beneath it as lines of an outline, without bookkeeping.
func Lines(n *outline.Node) []string {
	switch {
	case n.Stamp, n.Kind == outline.Rule:
		return nil
	case n.Kind == outline.Code:
		return strings.Split("```"+n.Language+"\n"+Dedent(n.Words)+"\n```", "\n")
	case n.Kind == outline.Quote, n.Kind == outline.Comment:
		return strings.Split(n.Words, "\n")
	case n.IsRecord() && n.Markup:
		cells := make([]string, len(n.Children))
		for i, cell := range n.Children {
			cells[i] = cell.Text()
		}
		return []string{"| " + strings.Join(cells, " | ") + " |"}
	}
	lines := []string{ownLine(n)}
	if !n.Markup && strings.Contains(n.Words, "\n") {
		lines = strings.Split(text.Unix(n.Words), "\n")
		lines[0] = ownLine(&outline.Node{Keyed: n.Keyed, Label: n.Label, Number: n.Number, Words: lines[0]})
	}
	for _, child := range n.Children {
		lines = append(lines, Indented(child)...)
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// Indented is Lines for a node that stands under another.
func Indented(n *outline.Node) []string {
	lines := Lines(n)
	for i := range lines {
		margin := "  "
		if i == 0 && n.Kind == outline.Item && !strings.HasPrefix(lines[0], "|") {
			margin = "- "
			lines[0] = strings.TrimLeft(lines[0], " ")
		}
		lines[i] = margin + lines[i]
	}
	return lines
}

// Values lists what a field holds: its own value, and a text for each node beneath it.
func Values(field *outline.Node) []string {
	var values []string
	if value := field.Value(); value != "" && field.Kind != outline.Section {
		values = append(values, value)
		if !field.IsField() || field.Kind == outline.Item {
			values[0] = ownLine(field)
		}
	}
	for _, child := range field.Children {
		if lines := Lines(child); len(lines) > 0 {
			values = append(values, outline.OneLine(strings.Join(lines, "\n")))
		}
	}
	return values
}
