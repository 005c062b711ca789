// Package edit drafts a change to one criterion in a file's own style, most
// faithful first. It is pure, and reads nothing back: its caller keeps the first
// draft that reads as exactly that change.
package edit

import (
	"iter"
	"strings"

	"parley/contract/internal/text"
)

type textSpan = text.Span

// File is a proposal's text with the criteria that were read in it.
type File struct {
	Text     string
	Markdown bool
	// Shared is set if the file holds other contracts too.
	Shared bool
	Items  []Item
}

// Item is what an edit needs to know of a criterion.
type Item struct {
	ID, Text, Group, Check string
	Marked                 bool
	Threshold              *float64
	// Span covers the whole item, and TextSpan the source of Text.
	Span, TextSpan textSpan
}

// Op is what an edit does, and what it takes Request.Text for.
type Op int

// The edits.
const (
	Reword  Op = iota // the new wording
	Add               // the wording of a criterion to follow Index
	Strike            // nothing
	Recheck           // the new check
	Restore           // an earlier source, from the wording to the item's end
)

// Request is one change to one criterion.
type Request struct {
	Op    Op
	Index int
	Text  string
	// ID is the id for an added criterion. Without one it gets the next that is not Taken.
	ID    string
	Taken []string
}

// job is a request on a file.
type job struct {
	Request
	file File
	// target is the criterion to change, or the one that an addition follows.
	target Item
}

// Drafts returns the file's text with the edit made, in each way that may be
// right. inData is set when the criterion is written in JSON or YAML.
func Drafts(file File, req Request) (texts iter.Seq[string], inData bool) {
	j := &job{req, file, file.Items[req.Index]}
	d := j.dataAround()
	return func(yield func(string) bool) {
		tried := map[string]bool{}
		for _, each := range j.drafts(d) {
			edited := each.apply(file.Text)
			if !tried[edited] && !yield(edited) {
				return
			}
			tried[edited] = true
		}
	}, d != nil
}

func (j *job) drafts(d *data) []draft {
	switch {
	case j.Op == Restore:
		return j.restore()
	case d != nil:
		return d.drafts()
	case j.Op == Reword:
		return j.rewordMarkdown()
	case j.Op == Add:
		return j.addMarkdown()
	case j.Op == Recheck:
		return j.recheckMarkdown()
	}
	return j.strikeText()
}

// splice replaces a span of the text.
type splice struct {
	textSpan
	text string
}

// draft is one way to make an edit: splices in order, which do not overlap.
type draft []splice

func replace(start, end int, text string) draft {
	return draft{{textSpan{Start: start, End: end}, text}}
}

func (d draft) apply(text string) string {
	var out strings.Builder
	done := 0
	for _, s := range d {
		out.WriteString(text[done:max(s.Start, done)])
		out.WriteString(s.text)
		done = max(s.End, done)
	}
	return out.String() + text[done:]
}

// lineEnd is the line end in use around an offset.
func lineEnd(text string, at int) string {
	i := strings.LastIndexAny(text[:at], "\r\n")
	if i < 0 {
		i = strings.IndexAny(text, "\r\n")
	}
	switch {
	case i < 0:
		return "\n"
	case strings.HasPrefix(text[i:], "\r\n"), i > 0 && text[i-1:i+1] == "\r\n":
		return "\r\n"
	}
	return text[i : i+1]
}

func startOfLine(text string, at int) int { return strings.LastIndexAny(text[:at], "\r\n") + 1 }

func endOfLine(text string, at int) int {
	if i := strings.IndexAny(text[at:], "\r\n"); i >= 0 {
		return at + i
	}
	return len(text)
}

// trimmedEnd is the end of a span without its closing blank space.
func trimmedEnd(text string, span textSpan) int {
	return span.Start + len(strings.TrimRight(text[span.Start:span.End], " \t\r\n"))
}

func blank(s string) bool { return strings.Trim(s, " \t\r\n>") == "" }

// blankAbove reports whether the line before the one that starts at an offset is blank.
func blankAbove(text string, start int) bool {
	end := start - len(lineEnd(text, start))
	return end > 0 && blank(text[startOfLine(text, end):end])
}
