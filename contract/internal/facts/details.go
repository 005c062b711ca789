package facts

import (
	"slices"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/text"
	"parley/contract/internal/vocab"
)

// addDetails reads what stands under a criterion: its check, and all the rest as lines.
func (r Reader) addDetails(c *Reading, body []*outline.Node, indent string) {
	for i := 0; i < len(body); i++ {
		n := body[i]
		labelled := c.Check == "" && n.Is.Has(vocab.CheckLabel)
		switch {
		case n.Stamp, n.Kind == outline.Rule:
		case labelled && n.IsField() && n.Value() != "":
			c.SetCheck(checkText(n))
			r.addDetails(c, n.Children, indent)
		case labelled && len(n.Children) > 0:
			r.takeCheck(c, n.Children)
		case labelled && i+1 < len(body) && body[i+1].Kind == outline.Code:
			i++
			r.takeCheck(c, body[i:i+1])
		case c.Check == "" && isShell(n):
			r.takeCheck(c, body[i:i+1])
		case n.Kind == outline.Table && len(n.Children) > 0 && n.Children[0].IsField():
			r.addDetails(c, n.Children, indent)
		case n.Markup && (n.Kind == outline.Item || n.Kind == outline.Section):
			c.Details = append(c.Details, indent+ownLine(n))
			r.addDetails(c, n.Children, indent+"  ")
		default:
			for _, line := range Lines(n) {
				c.Details = append(c.Details, indent+line)
			}
		}
	}
}

// checkText returns a check as it was written. Outside a code span, a star or a
// backslash may be part of a command, so only bold markers go.
func checkText(field *outline.Node) string {
	written := outline.OneLine(field.Words[field.ValueAt:])
	if field.Markup && strings.Count(field.Words[:field.ValueAt], "**")%2 == 1 {
		return strings.TrimSuffix(written, "**")
	}
	return written
}

// takeCheck makes the check of a fenced command or of a list of steps.
func (r Reader) takeCheck(c *Reading, nodes []*outline.Node) {
	if first := nodes[0]; IsCommand(first) {
		c.Check = Dedent(first.Words)
		if first.Language != "console" {
			c.Command = c.Check
		}
		r.addDetails(c, nodes[1:], "")
		return
	}
	var steps []string
	for _, n := range nodes {
		steps = append(steps, Values(n)...)
	}
	c.SetCheck(strings.Join(steps, "; "))
}

// addInlineCheck finds "Verify: …" inside the text, which keeps it too.
func (r Reader) addInlineCheck(c *Reading) {
	rest := c.Text
	for range 8 {
		before, after, found := strings.Cut(rest, ":")
		if !found {
			return
		}
		start := strings.LastIndexAny(before, ".;(—–。")
		inCode := strings.Count(c.Text[:len(c.Text)-len(after)], "`")%2 == 1
		if start >= 0 && !inCode && r.Is(before[start:], vocab.CheckLabel) {
			if after = strings.TrimSpace(after); before[start] == '(' {
				after = strings.TrimSuffix(strings.TrimSuffix(after, "."), ")")
			}
			c.SetCheck(after)
			return
		}
		rest = after
	}
}

// SetCheck gives a criterion its check, and the command if the check is one.
func (c *Reading) SetCheck(check string) {
	c.Check = check
	// One word with a dot or colon in it names a file or a test.
	command := outline.SoleCode(check)
	if strings.Contains(command, " ") || strings.HasPrefix(command, "./") || !strings.ContainsAny(command, "./:_(") {
		c.Command = command
	}
}

func isShell(n *outline.Node) bool {
	return slices.Contains([]string{"sh", "bash", "shell", "zsh", "console"}, n.Language)
}

// IsCommand reports whether a node is fenced code that may be run.
func IsCommand(n *outline.Node) bool { return n.Kind == outline.Code && n.Language == "" || isShell(n) }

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
