package agenttext

import (
	"fmt"
	"strings"
	"unicode"

	"parley/contract"
	"parley/model"
	"parley/model/sanitize"
)

// mostListed keeps a huge contract from flooding an agent's context.
const mostListed = 100

// page collects text. Every line passes through sanitize.Line, so nothing from
// a file can start a line of its own and pose as Parley's.
type page struct {
	strings.Builder
	memory
	markdown bool
}

func (p *page) line(format string, args ...any) {
	p.WriteString(sanitize.Line(fmt.Sprintf(format, args...)))
	p.WriteByte('\n')
}

func (p *page) list(title string, items []string) {
	if len(items) == 0 {
		return
	}
	p.line("")
	if p.markdown {
		p.line("## %s", title)
		p.line("")
	} else {
		p.line("%s:", title)
	}
	for _, item := range items {
		lead := "- "
		for line := range strings.Lines(sanitize.Text(item)) {
			if line = strings.TrimRight(line, " \n"); line != "" {
				p.line("%s%s", lead, line)
				lead = "  "
			}
		}
	}
}

// once lists the items that are new. The same words on another occasion are new again.
func (p *page) once(title, occasion string, items []string) {
	var fresh []string
	for _, item := range items {
		if p.isNew(title + occasion + item) {
			fresh = append(fresh, item)
		}
	}
	p.skipped = p.skipped || len(fresh) < len(items)
	p.list(title, fresh)
}

func capped(items []string, rest string) []string {
	if len(items) <= mostListed {
		return items
	}
	return append(items[:mostListed:mostListed], fmt.Sprintf("and %d more: see %s", len(items)-mostListed, rest))
}

// Short is the prefix of a digest by which messages name it.
func Short(digest contract.Digest) string { return string(digest[:min(len(digest), 12)]) }

// name is the contract as an argument in a shell.
func name(c *model.Contract) string {
	full := c.ID
	if c.Home != "" {
		full = c.Home + "/" + c.ID
	}
	if !isPlainWord(full) {
		return string(c.Key)
	}
	return full
}

// isPlainWord reports whether a shell passes a word on as it is, and a command takes it for no flag.
func isPlainWord(word string) bool {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./", r)
	}
	return word != "" && word[0] != '-' && !strings.ContainsFunc(word, special)
}

func cite(id, text string) string { return strings.TrimSpace(id + " " + text) }

// detail adds a labelled second line to an item, if there is anything to say.
func detail(item, label, text string) string {
	if text == "" {
		return item
	}
	return item + "\n" + label + ": " + text
}

func sentence(s string) string {
	if strings.TrimRight(s, ".!?。") == s {
		return s + "."
	}
	return s
}
