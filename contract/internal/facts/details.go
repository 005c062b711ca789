package facts

import (
	"slices"
	"strings"

	"parley/contract/internal/outline"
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
