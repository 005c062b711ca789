package format

import (
	"slices"
	"strings"
	"unicode/utf8"

	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/theme"
)

// OtherTerms compares the terms that are no criteria, less the unchanged fields
// that only address the file.
func OtherTerms(c *model.Contract, from, to int) []model.SectionChange {
	return slices.DeleteFunc(c.CompareSections(from, to), func(s model.SectionChange) bool {
		return s.Text != "" && !Changed(s.Change) && !remarkable(s.Section)
	})
}

// How many lines of a folded section show, its heading included.
const (
	foldedSection        = 4
	foldedChangedSection = 6
)

// Section draws one of the terms that are no criteria, and how it changed.
func Section(t *theme.Theme, s *model.SectionChange, detail Detail, width int) []string {
	heading := t.Strong.Paint(sanitize.Line(s.Heading))
	if s.Hidden {
		heading = Join(t, heading, t.Warn.Paint(t.Sign.Alert+" hidden when rendered"))
	}
	var lines []string
	switch {
	case s.Change == model.ChangeReworded && len(s.Before)+len(s.Text) < longestProse:
		changed := changes(t, "", strings.TrimSpace(s.Before), strings.TrimSpace(s.Text), detail)
		lines = append(headed(t, heading, "", width-1), cells.Wrap(changed, width-1)...)
		lines = detail.first(lines, foldedChangedSection)
	case s.Change == model.ChangeRemoved:
		for _, line := range detail.first(headed(t, heading, s.Text, width-1), foldedRemoval) {
			lines = append(lines, t.Removed.Paint(cells.Plain(line)))
		}
	default:
		lines = detail.first(headed(t, heading, s.Text, width-1), foldedSection)
	}
	return cells.Indent(ChangeSign(t, s.Change), lines)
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
		piece.Text = s.Text[:end]
		s.Text = s.Text[end:]
		s.Heading = ""
		s.Hidden = false
		pieces = append(pieces, piece)
		if s.Change == model.ChangeReworded {
			s.Before = s.Text // No piece has a wording of its own to be compared with.
		}
	}
	return append(pieces, s)
}
