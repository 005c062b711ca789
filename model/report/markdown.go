package report

import (
	"fmt"
	"strings"

	"parley/model"
	"parley/model/check"
	"parley/model/sanitize"
)

// Markdown is the report for a pull request, in GitHub's flavour.
func Markdown(c *model.Contract, checked *check.Report) string {
	var m markdown
	writeStory(&m, c, checked)
	return strings.TrimSuffix(m.String(), "\n")
}

type markdown struct{ strings.Builder }

func (m *markdown) title(text string, subtitle line) {
	m.heading(1, text)
	m.paragraph(subtitle)
}

func (m *markdown) facts(labels []string, values []line) { m.table(labels, [][]line{values}) }

func (m *markdown) heading(level int, text string) {
	fmt.Fprintf(m, "%s %s\n\n", strings.Repeat("#", level), inline(say(plain, text)))
}

func (m *markdown) paragraph(l line) { fmt.Fprintf(m, "%s\n\n", inline(l)) }

func (m *markdown) list(items []line) {
	for _, item := range items {
		fmt.Fprintf(m, "- %s\n", inline(item))
	}
	m.WriteByte('\n')
}

func (m *markdown) table(head []string, rows [][]line) {
	fmt.Fprintf(m, "| %s |\n|%s\n", strings.Join(head, " | "), strings.Repeat("---|", len(head)))
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprintf(m, "| %s ", strings.ReplaceAll(inline(cell), "|", `\|`))
		}
		m.WriteString("|\n")
	}
	m.WriteByte('\n')
}

func (m *markdown) folded(summary line, text string) {
	fence := strings.Repeat("`", max(longestRun(text)+1, 3))
	block := fence + "text\n" + sanitize.Text(text) + "\n" + fence
	fmt.Fprintf(m, "<details><summary>%s</summary>\n\n%s\n\n</details>\n\n", markup(summary), block)
}

func inline(l line) string {
	var b strings.Builder
	for i, s := range l {
		text := sanitize.Line(s.text)
		if i == 0 {
			text = strings.TrimLeft(text, " ")
		}
		var piece string
		switch s.tone {
		case below:
			piece = "<br>"
		case code:
			piece = codeSpan(text)
		case added:
			piece = "<ins>" + escape(text) + "</ins>"
		case removed:
			piece = "<del>" + escape(text) + "</del>"
		case strong, bad:
			// Asterisks would depend on the characters on either side of them.
			piece = "<b>" + escape(text) + "</b>"
		default:
			piece = escape(text)
		}
		if strings.HasPrefix(piece, "`") && strings.HasSuffix(b.String(), "`") {
			b.WriteByte(' ') // Two fences that touch would read as one.
		}
		b.WriteString(piece)
	}
	return noBlockStart(b.String())
}

// escape leaves no markup in text. A forge turns addresses and @names into
// links whatever their escapes, so those are set as code.
func escape(text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		isAddress := strings.Contains(word, "://") || strings.Contains(strings.ToLower(word), "www.")
		if isAddress || strings.Contains(word, "@") {
			words[i] = codeSpan(word)
			continue
		}
		var b strings.Builder
		for _, r := range word {
			if strings.ContainsRune("\\`*_[]<>#&~$", r) {
				b.WriteByte('\\')
			}
			b.WriteRune(r)
		}
		words[i] = b.String()
	}
	return strings.Join(words, " ")
}

// noBlockStart keeps a line from opening a list or drawing a rule.
func noBlockStart(text string) string {
	rest := strings.TrimLeft(text, "0123456789")
	numbered := rest != text && (strings.HasPrefix(rest+" ", ". ") || strings.HasPrefix(rest+" ", ") "))
	bulleted := text != "" && strings.ContainsAny(text[:1], "-+=")
	if numbered || bulleted {
		return text[:len(text)-len(rest)] + `\` + rest
	}
	return text
}

func codeSpan(text string) string {
	if strings.TrimSpace(text) == "" {
		return text
	}
	fence := strings.Repeat("`", longestRun(text)+1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// longestRun is the length of the longest run of backticks.
func longestRun(text string) int {
	longest, run := 0, 0
	for _, r := range text {
		run++
		if r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}
