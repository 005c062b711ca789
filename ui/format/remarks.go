package format

import (
	"slices"
	"strings"

	"parley/contract"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/theme"
)

// Remarks draws what a reply says of the whole: its scores and its prose.
func Remarks(t *theme.Theme, part *contract.Part, width int) []string {
	lines := Scores(t, part.Scores, width)
	heading := part.Title
	for _, s := range part.Sections {
		if !remarkable(s) {
			continue
		}
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		if s.Heading == heading {
			s.Heading = ""
		} else {
			heading = s.Heading
		}
		lines = append(lines, headed(t, t.Strong.Paint(sanitize.Line(s.Heading)), s.Text, width)...)
	}
	return lines
}

// FromFirstSentence is a reply from its first sentence on: the fields above that, such as its
// author and date, would make a poor excerpt. Scores make a good one.
func FromFirstSentence(part *contract.Part) *contract.Part {
	for i := 0; i < len(part.Sections) && len(part.Scores) == 0; i++ {
		text, at := part.Sections[i].Text, 0
		for line := range strings.Lines(text) {
			if isSentence(line) {
				rest := *part
				rest.Sections = slices.Clone(part.Sections[i:])
				rest.Sections[0].Text = text[at:]
				return &rest
			}
			at += len(line)
		}
	}
	return part
}

// isSentence tells prose from a field, a list of files or a table's row.
func isSentence(line string) bool {
	words := strings.Fields(line)
	if len(words) == 0 || words[0] == "|" {
		return false
	}
	return len(words)-strings.Count(line, ",") >= 8 || strings.Contains(line, "。")
}

// remarkable leaves out the fields that only address a file, which the frame already
// shows, and the notes, which are rows of their own.
func remarkable(s contract.Section) bool {
	text := strings.TrimSpace(s.Text)
	addresses := slices.Contains([]string{"contract", "role", "verdict", "terms", "round"}, s.Heading)
	return text != "" && !s.Note && (!addresses || strings.ContainsAny(text, " \n"))
}

// HasRemarks reports whether Remarks would draw anything.
func HasRemarks(part *contract.Part) bool {
	return len(part.Scores) > 0 || slices.ContainsFunc(part.Sections, remarkable)
}

// RemarksMention reports whether a reply's prose holds the query.
func RemarksMention(query string, part *contract.Part) bool {
	for _, s := range part.Sections {
		if cells.Matches(query, s.Heading, s.Text) {
			return true
		}
	}
	return false
}
