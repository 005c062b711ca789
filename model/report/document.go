// Package report tells a contract's story for readers outside Parley: as
// Markdown, as one HTML page, and as a commit message. It reads no file and
// runs nothing, and agents' text stays text in every form.
package report

import "strings"

// tone is how a run of text is set.
type tone string

const (
	plain   tone = ""
	code    tone = "code"
	strong  tone = "strong"
	faint   tone = "faint"
	added   tone = "added"
	removed tone = "removed"
	good    tone = "good"
	bad     tone = "bad"
	warn    tone = "warn"
	// below starts a new line within a cell or an item, and has no text.
	below tone = "below"
)

// span is raw text. Only a renderer escapes, so nothing can be missed or doubled.
type span struct {
	tone tone
	text string
}

type line []span

func say(t tone, text string) line {
	if text == "" {
		return nil
	}
	return line{{t, text}}
}

// prose is text whose code spans are set as code.
func prose(t tone, text string) line {
	pieces := strings.Split(text, "`")
	if len(pieces)%2 == 0 {
		return say(t, text)
	}
	var l line
	for i, piece := range pieces {
		l = append(l, say([...]tone{t, code}[i%2], piece)...)
	}
	return l
}

// join puts a separator between the lines that are not empty.
func join(separator span, lines ...line) line {
	var all line
	for _, l := range lines {
		if len(all) > 0 && len(l) > 0 {
			all = append(all, separator)
		}
		all = append(all, l...)
	}
	return all
}

func spaced(lines ...line) line  { return join(span{plain, " "}, lines...) }
func dashed(lines ...line) line  { return join(span{plain, " — "}, lines...) }
func stacked(lines ...line) line { return join(span{tone: below}, lines...) }

// renderer sets the blocks of a report in one format.
type renderer interface {
	title(text string, subtitle line)
	facts(labels []string, values []line)
	heading(level int, text string)
	paragraph(l line)
	list(items []line)
	table(head []string, rows [][]line)
	// folded is a block of verbatim text that opens on demand.
	folded(summary line, text string)
}

// dropEmptyColumns keeps a table as narrow as what it has to say.
func dropEmptyColumns(head []string, rows [][]line) ([]string, [][]line) {
	var kept []string
	narrow := make([][]line, len(rows))
	for column, name := range head {
		used := false
		for _, row := range rows {
			used = used || len(row[column]) > 0
		}
		if !used {
			continue
		}
		kept = append(kept, name)
		for i, row := range rows {
			narrow[i] = append(narrow[i], row[column])
		}
	}
	return kept, narrow
}
