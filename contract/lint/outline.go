package lint

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/natural"
)

// outline finds what stands under a heading, a bold label or a key, in any of
// the formats. The design that surrounds a breakdown's tasks is no part of a
// contract, so the readers give it no structure.
type outline struct {
	// lines are in lower case.
	lines  []string
	format contract.Format
}

func outlineOf(doc *contract.Document) outline {
	text := doc.Text
	var indented bytes.Buffer
	if doc.Format == contract.FormatJSON && json.Indent(&indented, []byte(text), "", " ") == nil {
		text = indented.String()
	}
	return outline{strings.Split(strings.ToLower(strings.ReplaceAll(text, "\r", "")), "\n"), doc.Format}
}

func (o outline) opensWith(word string) bool {
	return slices.ContainsFunc(o.lines, func(line string) bool {
		return strings.HasPrefix(strings.TrimSpace(line), word) ||
			strings.Contains(line, `"`+word) || strings.Contains(line, `\n`+word)
	})
}

// under returns the bodies of the labels that hold one of the phrases.
func (o outline) under(phrases []string) [][]string {
	var bodies [][]string
	words := strings.NewReplacer("_", "", "-", "", " ", "")
	for i := 0; i < len(o.lines); i++ {
		label, value := splitLabel(o.lines[i])
		if label == "" || strings.Contains(label, "[") {
			continue
		}
		label = words.Replace(label)
		if slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(label, words.Replace(p)) }) {
			end := o.end(i)
			bodies = append(bodies, append([]string{value}, o.lines[i+1:end]...))
			i = end - 1
		}
	}
	return bodies
}

func splitLabel(line string) (label, value string) {
	line = strings.TrimSpace(line)
	if level(line) > 0 {
		label, value, _ = strings.Cut(line, ":")
		return label, value
	}
	label, value, found := strings.Cut(line, ":")
	if bold := strings.HasPrefix(line, "**") && strings.HasSuffix(line, "**"); !found && !bold || len(label) > 48 {
		return "", ""
	}
	return label, strings.Trim(value, "* ")
}

// level is a heading's, or 0.
func level(line string) int {
	rest := strings.TrimLeft(line, "#")
	if !strings.HasPrefix(rest, " ") {
		return 0
	}
	return len(line) - len(rest)
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// end returns the line after the body of the label on line at.
func (o outline) end(at int) int {
	head, fenced := o.lines[at], false
	for i := at + 1; i < len(o.lines); i++ {
		line := o.lines[i]
		text := strings.TrimSpace(line)
		if strings.HasPrefix(text, "```") && o.format == contract.FormatMarkdown {
			fenced = !fenced
			continue
		}
		var ends bool
		switch {
		case fenced || text == "":
		case level(head) > 0:
			namesTask := strings.Contains(line, "[implement]") || strings.Contains(line, "[test]")
			ends = level(line) > 0 && (level(line) <= level(head) || namesTask)
		case o.format == contract.FormatMarkdown && !bullet(strings.TrimSpace(head)) && indent(head) == 0:
			ends = level(line) > 0 || strings.HasPrefix(line, "**")
		default:
			// A list may stand level with its key, as in YAML.
			isOwnList := bullet(text) && !bullet(strings.TrimSpace(head))
			ends = indent(line) < indent(head) || indent(line) == indent(head) && !isOwnList
		}
		if ends {
			return i
		}
	}
	return len(o.lines)
}

func bullet(text string) bool {
	marker, _, _ := strings.Cut(text, " ")
	number := strings.TrimRight(marker, ".)")
	numbered := number != marker && number != "" && natural.Digits(number) == len(number)
	return numbered || oneOf(marker, "-", "*", "+")
}

// count returns how many items a body lists: as subheadings, table rows, the
// outermost bullets or elements, or else within one line.
func (o outline) count(body []string) int {
	headings, rows, items, outermost := 0, 0, 0, 1<<30
	for _, line := range body[1:] {
		text := strings.TrimSpace(line)
		element := o.format == contract.FormatJSON && text != "" && !oneOf(text[:1], "}", "]")
		switch {
		case level(line) > 0:
			headings++
		case strings.HasPrefix(text, "|") && strings.Trim(text, "|-: ") == "":
			rows--
		case strings.HasPrefix(text, "|"):
			rows++
		case !bullet(text) && !element:
		case indent(line) < outermost:
			items = 1
			outermost = indent(line)
		case indent(line) == outermost:
			items++
		}
	}
	if n := max(headings, rows, items); n > 0 {
		return n
	}
	inline := strings.Trim(body[0], `[]", `)
	if !written(inline) || inline == "none" {
		return 0
	}
	return 1 + max(strings.Count(inline, ";"), strings.Count(inline, ","), strings.Count(inline, `\n`))
}
