package format

import (
	"strings"
	"unicode"

	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/theme"
)

// longestProse bounds the text that one keypress may have to wrap.
const longestProse = 32 << 10

// Prose draws Markdown source plainly, hiding nothing: paragraphs are filled
// to the width and list items hang. It is many times quicker than Glamour.
func Prose(t *theme.Theme, source string, width int) []string {
	cut := len(source) > longestProse
	if cut {
		source = source[:longestProse]
	}
	var lines []string
	fenced := false
	for _, line := range paragraphs(strings.Trim(sanitize.Text(source), "\n")) {
		switch marker, text := SplitMarker(line); {
		case strings.HasPrefix(text, "```"):
			fenced = !fenced
			lines = append(lines, t.Rule.Paint(cells.Cut(line, width, "")))
		case fenced:
			lines = append(lines, cells.Verbatim(t.Code, line, width)...)
		case strings.HasPrefix(text, "|") && strings.Trim(text, "|-: ") == "":
		default:
			marker = cells.Cut(marker, width/2, "")
			lines = append(lines, cells.Hang(t.Faint.Paint(marker), emphasised(t, text), width)...)
		}
	}
	if cut {
		const note = "The rest is too long for this view; the Document screen has it."
		lines = append(lines, cells.Wrap(t.Warn.Paint(note), width)...)
	}
	return lines
}

// paragraphs joins the lines that were only wrapped by their writer.
func paragraphs(source string) []string {
	var out []string
	fenced, open := false, false
	for line := range strings.SplitSeq(source, "\n") {
		marker, text := SplitMarker(line)
		fence := strings.HasPrefix(text, "```")
		fenced = fenced != fence
		code := fenced || fence
		plain := !code && text != "" && !strings.ContainsAny(text[:1], "|#>{}\"")
		startsAnew := strings.TrimSpace(marker) != "" || strings.HasPrefix(text, "**")
		if open && plain && !startsAnew {
			out[len(out)-1] += " " + text
		} else {
			out = append(out, line)
		}
		// A short line was ended on purpose.
		open = plain && len(line) > 55
	}
	return out
}

// SplitMarker parts a line's indent and list marker from its text.
func SplitMarker(line string) (marker, text string) {
	text = strings.TrimLeft(line, " ")
	word, rest, _ := strings.Cut(text, " ")
	switch number := strings.TrimLeftFunc(word, unicode.IsDigit); {
	case word == "-" || word == "*" || word == "+", number != word && (number == "." || number == ")"):
		text = rest
	}
	return line[:len(line)-len(text)], text
}

func emphasised(t *theme.Theme, text string) string {
	pieces := strings.Split(text, "**")
	// Stars inside a code span or a path are a glob's, and must stay.
	if len(pieces)%2 == 0 || strings.Contains(text, "/**") || strings.Contains(text, "**/") {
		return Inline(t, "", text)
	}
	var out strings.Builder
	for i, piece := range pieces {
		if strings.Count(piece, "`")%2 == 1 {
			return Inline(t, "", text)
		}
		out.WriteString(Inline(t, [2]theme.Style{"", t.Strong}[i%2], piece))
	}
	return out.String()
}

// headed draws prose under its heading, or beside it if both fit on a line.
func headed(t *theme.Theme, heading, source string, width int) []string {
	var lines []string
	if strings.TrimSpace(source) != "" {
		lines = Prose(t, source, width)
	}
	switch {
	case heading == "":
		return lines
	case len(lines) == 1 && !strings.HasPrefix(source, "- ") && cells.Width(heading+lines[0])+2 <= width:
		return []string{heading + "  " + lines[0]}
	}
	return append(cells.Wrap(heading, width), lines...)
}
