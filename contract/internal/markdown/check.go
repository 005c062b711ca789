package markdown

import (
	"slices"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

func (r *reader) addDetails(c *part.Criterion, body []*block, indent string) {
	for i := 0; i < len(body); i++ {
		b := body[i]
		switch {
		case b.aside || b.kind == rule:
		case c.Check == "" && b.field.classes.Has(vocab.CheckLabel) && r.value(b) != "":
			setCheck(c, r.value(b))
			r.addDetails(c, b.children, indent)
		case c.Check == "" && b.field.classes.Has(vocab.CheckLabel) && len(b.children) > 0:
			r.takeCheck(c, b.children)
		case c.Check == "" && b.field.classes.Has(vocab.CheckLabel) && i+1 < len(body) && body[i+1].kind == code:
			i++
			r.takeCheck(c, body[i:i+1])
		case c.Check == "" && b.kind == code && isShell(b.info):
			r.takeCheck(c, body[i:i+1])
		case b.kind == table && len(b.rows[0].cells) == 2:
			r.addPairs(c, b)
		case b.kind == item || b.kind == prose || b.kind == heading:
			marker := ""
			if b.number != "" {
				marker = b.number + ". "
			}
			c.Details = append(c.Details, indent+marker+plain(r.at(b.text)))
			r.addDetails(c, b.children, indent+"  ")
		default:
			c.Details = append(c.Details, strings.Split(r.source(b.span), "\n")...)
		}
	}
}

// takeCheck makes the check of a fenced command or of a list of steps.
func (r *reader) takeCheck(c *part.Criterion, blocks []*block) {
	if b := blocks[0]; b.kind == code && (b.info == "" || isShell(b.info)) {
		c.Check = dedent(r.source(b.text))
		if b.info != "console" {
			c.Command = c.Check
		}
		r.addDetails(c, blocks[1:], "")
		return
	}
	steps := part.Criterion{Check: "-"}
	r.addDetails(&steps, blocks, "")
	setCheck(c, strings.Join(steps.Details, "; "))
}

// addPairs reads a table of names and values under a criterion's heading.
func (r *reader) addPairs(c *part.Criterion, t *block) {
	for _, row := range t.rows {
		name, value := plain(r.at(row.cells[0])), plain(r.at(row.cells[1]))
		if c.Check == "" && r.words.Is(name, vocab.CheckLabel) && row.span != t.rows[0].span {
			setCheck(c, strings.ReplaceAll(value, `\|`, "|"))
		} else if name+value != "" {
			c.Details = append(c.Details, name+": "+value)
		}
	}
}

// addInlineCheck finds "Verify: …" inside the text, which keeps it too.
func (r *reader) addInlineCheck(c *part.Criterion) {
	rest := c.Text
	for range 8 {
		before, after, ok := strings.Cut(rest, ":")
		if !ok {
			return
		}
		start := strings.LastIndexAny(before, ".;(—–。")
		if start >= 0 && strings.Count(c.Text[:len(c.Text)-len(after)], "`")%2 == 0 && r.words.Is(before[start:], vocab.CheckLabel) {
			if after = strings.TrimSpace(after); before[start] == '(' {
				after = strings.TrimSuffix(strings.TrimSuffix(after, "."), ")")
			}
			setCheck(c, after)
			return
		}
		rest = after
	}
}

func setCheck(c *part.Criterion, check string) {
	c.Check = check
	// One word with a dot or colon in it names a file or a test.
	if command := soleCode(check); strings.Contains(command, " ") || strings.HasPrefix(command, "./") || !strings.ContainsAny(command, "./:_(") {
		c.Command = command
	}
}

func isShell(info string) bool {
	return slices.Contains([]string{"sh", "bash", "shell", "zsh", "console"}, info)
}

func dedent(s string) string {
	s = strings.Trim(strings.TrimRight(s, " \t\n"), "\n")
	lines := strings.Split(s, "\n")
	// The parser has already taken the indentation from the first line.
	least := len(s)
	for _, line := range lines[1:] {
		if rest := strings.TrimLeft(line, " "); rest != "" {
			least = min(least, len(line)-len(rest))
		}
	}
	for i := 1; i < len(lines); i++ {
		lines[i] = lines[i][min(least, len(lines[i])):]
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
