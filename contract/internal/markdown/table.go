package markdown

import (
	"slices"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
)

// row is a table's line. It has as many cells as the header.
type row struct {
	span  span
	cells []span
}

const maxColumns = 64

func (s *source) startsTable(lines []span) bool {
	if len(lines) < 2 || !s.adjacent(lines[0], lines[1]) {
		return false
	}
	under := s.at(lines[1])
	divides := strings.Trim(under, "|-: \t") == "" && strings.Contains(under, "-") && strings.Contains(under, "|")
	return divides && strings.Contains(s.at(lines[0]), "|")
}

// tableAt reads the table that the lines open with, if any. goldmark's tables
// would split a cell at a pipe in a code span, and drop what overflows.
func (s *source) tableAt(lines []span) (*block, int) {
	if !s.startsTable(lines) {
		return nil, 0
	}
	header := s.cells(lines[0], true)
	if len(header) > maxColumns {
		return nil, 0
	}
	b := &block{kind: table, rows: []row{{lines[0], header}}}
	n := 2
	for ; n < len(lines) && s.continuesTable(lines[n-1:]); n++ {
		b.rows = append(b.rows, row{lines[n], s.fit(lines[n], header)})
	}
	b.span = between(lines[0].Start, lines[n-1].End)
	return b, n
}

// continuesTable lets a blank line stand between rows.
func (s *source) continuesTable(lines []span) bool {
	if s.adjacent(lines[0], lines[1]) {
		return strings.Contains(s.at(lines[1]), "|")
	}
	return s.src[lines[1].Start] == '|' && !s.startsTable(lines[1:])
}

func (s *source) cells(line span, skipCode bool) []span {
	words := s.at(line)
	var cells []span
	start := len(words) - len(strings.TrimPrefix(words, "|"))
	codes := outline.CodeSpans{Text: words}
	for i := start; i < len(words); i++ {
		switch {
		case words[i] == '\\':
			i++
		case words[i] == '`' && skipCode:
			i = codes.Skip(i) - 1
		case words[i] == '|':
			cells = append(cells, s.trim(between(line.Start+start, line.Start+i)))
			start = i + 1
		}
	}
	if start < len(words) || len(cells) == 0 {
		cells = append(cells, s.trim(between(line.Start+start, line.End)))
	}
	return cells
}

// fit gives a row the header's width. Surplus cells come from unescaped pipes,
// and are joined again in the column that best explains them.
func (s *source) fit(line span, header []span) []span {
	cells := s.cells(line, true)
	if len(cells) < len(header) {
		if plain := s.cells(line, false); len(plain) == len(header) {
			return plain
		}
	}
	for len(cells) < len(header) {
		cells = append(cells, between(line.End, line.End))
	}
	extra := len(cells) - len(header)
	if extra == 0 {
		return cells
	}
	s.warn(line.Start, `this row has more cells than its header; write a pipe inside a cell as \|`)
	col := s.overflowing(cells, header)
	cells[col].End = cells[col+extra].End
	return slices.Delete(cells, col+1, col+1+extra)
}

func (s *source) overflowing(cells, header []span) int {
	extra, last := len(cells)-len(header), len(header)-1
	isResult := func(cell span) bool { return verdict.Grammar{Vocabulary: s.words}.Opening(s.at(cell), 0).Said() }
	for col, name := range header {
		if col == 0 || !s.words.Is(s.at(name), vocab.StatusLabel, vocab.VerdictLabel) {
			continue
		}
		if !isResult(cells[col]) && isResult(cells[col+extra]) {
			return col - 1
		}
		return last
	}
	for col, cell := range cells[:len(header)] {
		// A pipe with no space before it was not meant to part cells.
		if strings.HasPrefix(s.src[cell.End:], "|") && strings.HasSuffix(s.src[:cell.Start], " ") {
			return col
		}
	}
	return last
}
