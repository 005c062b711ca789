package format

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/theme"
)

// longestProse bounds the text that one keypress may have to wrap.
const longestProse = 32 << 10

// Inline makes text safe and styles it, with its code spans set off.
func Inline(t *theme.Theme, style theme.Style, text string) string {
	text = sanitize.Text(text)
	pieces := strings.Split(text, "`")
	if !t.Colour || len(pieces)%2 == 0 {
		return style.Paint(text)
	}
	var out strings.Builder
	for i, piece := range pieces {
		if i%2 == 1 {
			out.WriteString(t.Code.Paint(piece))
		} else {
			out.WriteString(style.Paint(piece))
		}
	}
	return out.String()
}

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
			lines = append(lines, cells.Wrap(t.Code.Paint(line), width)...)
		case strings.HasPrefix(text, "|") && strings.Trim(text, "|-: ") == "":
		default:
			marker = cells.Cut(marker, width/2, "")
			lines = append(lines, cells.Hang(t.Faint.Paint(marker), emphasised(t, text), width)...)
		}
	}
	if cut {
		lines = append(lines, cells.Wrap(t.Warn.Paint("The rest is too long for this view; the Document screen has it."), width)...)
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
		plain := text != "" && !fenced && !fence && !strings.ContainsAny(text[:1], "|#>{}\"")
		if open && plain && strings.TrimSpace(marker) == "" && !strings.HasPrefix(text, "**") {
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

// OtherTerms compares the terms that are no criteria, less the unchanged fields
// that only address the file.
func OtherTerms(c *model.Contract, from, to int) []model.SectionChange {
	return slices.DeleteFunc(c.CompareSections(from, to), func(s model.SectionChange) bool {
		return s.Text != "" && !Changed(s.Change) && !remarkable(s.Section)
	})
}

// Section draws one of the terms that are no criteria, and how it changed.
func Section(t *theme.Theme, s *model.SectionChange, width int) []string {
	var lines []string
	heading := t.Strong.Paint(sanitize.Line(s.Heading))
	if s.Hidden {
		heading = Join(t, heading, t.Warn.Paint(t.Sign.Alert+" hidden when rendered"))
	}
	switch {
	case s.Change == model.ChangeReworded && len(s.Before)+len(s.Text) < longestProse:
		changed := Changes(t, strings.TrimSpace(s.Before), strings.TrimSpace(s.Text))
		lines = append(headed(t, heading, "", width-1), cells.Wrap(changed, width-1)...)
	case s.Change == model.ChangeRemoved:
		for _, line := range headed(t, heading, s.Text, width-1) {
			lines = append(lines, t.Removed.Paint(cells.Plain(line)))
		}
	default:
		lines = headed(t, heading, s.Text, width-1)
	}
	sign := ChangeSign(t, s.Change)
	for i := range lines {
		lines[i] = sign + lines[i]
	}
	return lines
}

// Pieces cuts a section into as many as it takes for Section to draw all of it.
func Pieces(s model.SectionChange) []model.SectionChange {
	var pieces []model.SectionChange
	for len(s.Text) > longestProse {
		end := strings.LastIndexByte(s.Text[:longestProse], '\n')
		if end < longestProse/2 {
			for end = longestProse; end > longestProse-utf8.UTFMax && !utf8.RuneStart(s.Text[end]); {
				end--
			}
		}
		piece := s
		piece.Text, s.Text, s.Heading, s.Hidden = s.Text[:end], s.Text[end:], "", false
		pieces = append(pieces, piece)
		if s.Change == model.ChangeReworded {
			s.Before = s.Text // No piece has a wording of its own to be compared with.
		}
	}
	return append(pieces, s)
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
