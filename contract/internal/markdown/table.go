package markdown

import (
	"slices"
	"strings"

	"parley/contract/internal/vocab"
)

// row is a table's line. It has as many cells as the header.
type row struct {
	span  span
	cells []span
}

const maxColumns = 64

func (r *reader) startsTable(lines []span) bool {
	if len(lines) < 2 || !r.adjacent(lines[0], lines[1]) {
		return false
	}
	under := r.at(lines[1])
	return strings.Trim(under, "|-: \t") == "" && strings.Contains(under, "-") &&
		strings.Contains(under, "|") && strings.Contains(r.at(lines[0]), "|")
}

// tableAt reads the table that the lines open with, if any. goldmark's tables
// would split a cell at a pipe in a code span, and drop what overflows.
func (r *reader) tableAt(lines []span) (*block, int) {
	if !r.startsTable(lines) {
		return nil, 0
	}
	header := r.cells(lines[0], true)
	if len(header) > maxColumns {
		return nil, 0
	}
	b, n := &block{kind: table, rows: []row{{lines[0], header}}}, 2
	for ; n < len(lines) && r.continuesTable(lines[n-1:]); n++ {
		b.rows = append(b.rows, row{lines[n], r.fit(lines[n], header)})
	}
	b.span = between(lines[0].Start, lines[n-1].End)
	return b, n
}

// continuesTable lets a blank line stand between rows.
func (r *reader) continuesTable(lines []span) bool {
	if r.adjacent(lines[0], lines[1]) {
		return strings.Contains(r.at(lines[1]), "|")
	}
	return r.src[lines[1].Start] == '|' && !r.startsTable(lines[1:])
}

func (r *reader) cells(line span, skipCode bool) []span {
	text := r.at(line)
	var cells []span
	start := 0
	if text[0] == '|' {
		start = 1
	}
	codes := codeSpans{text: text}
	for i := start; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '`' && skipCode:
			i = codes.skip(i) - 1
		case text[i] == '|':
			cells = append(cells, r.trim(between(line.Start+start, line.Start+i)))
			start = i + 1
		}
	}
	if start < len(text) || len(cells) == 0 {
		cells = append(cells, r.trim(between(line.Start+start, line.End)))
	}
	return cells
}

// fit gives a row the header's width. Surplus cells come from unescaped pipes,
// and are joined again in the column that best explains them.
func (r *reader) fit(line span, header []span) []span {
	cells := r.cells(line, true)
	if len(cells) < len(header) {
		if plain := r.cells(line, false); len(plain) == len(header) {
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
	r.warn(line.Start, "this row has more cells than its header; write a pipe inside a cell as \\|")
	col := r.overflowing(cells, header)
	cells[col].End = cells[col+extra].End
	return slices.Delete(cells, col+1, col+1+extra)
}

func (r *reader) overflowing(cells, header []span) int {
	extra, last := len(cells)-len(header), len(header)-1
	for col, name := range header {
		if !r.words.Is(r.at(name), vocab.StatusLabel, vocab.VerdictLabel) || col == 0 {
			continue
		}
		if r.words.Result(r.at(cells[col])).Answer == vocab.Unsaid && r.words.Result(r.at(cells[col+extra])).Answer != vocab.Unsaid {
			return col - 1
		}
		return last
	}
	for col := range header {
		// A pipe with no space before it was not meant to part cells.
		if end := cells[col].End; end < len(r.src) && r.src[end] == '|' && cells[col].Start > 0 && r.src[cells[col].Start-1] == ' ' {
			return col
		}
	}
	return last
}

// columns says what each column of a table holds. An absent one is -1.
type columns struct {
	names                                           []string
	classes                                         []vocab.Set
	id, text, check, result, note, score, threshold int
}

func (r *reader) columnsOf(t *block) columns {
	if t.columns == nil {
		c := r.nameColumns(t)
		t.columns = &c
	}
	return *t.columns
}

func (r *reader) nameColumns(t *block) columns {
	c := columns{id: -1, text: -1, check: -1, result: -1, note: -1, score: -1, threshold: -1}
	for _, cell := range t.rows[0].cells {
		name := plain(r.at(cell))
		c.names, c.classes = append(c.names, name), append(c.classes, r.words.All(clip(name)))
	}
	claim := func(col *int, fits func(i int) bool) {
		for i := range c.names {
			if *col < 0 && !c.taken(i) && fits(i) {
				*col = i
			}
		}
	}
	named := func(classes ...vocab.Class) func(int) bool {
		return func(i int) bool { return c.classes[i].Has(classes...) }
	}
	claim(&c.id, func(i int) bool {
		return i < 2 && len(c.names) > 1 && !named(vocab.ScoreLabel, vocab.ThresholdLabel)(i) && !r.words.Is(c.names[i], vocab.Required) && (i == 0 || r.words.Is(c.names[i], vocab.IDLabel)) && r.most(t, i, r.isID)
	})
	c.result = r.resultColumn(t, c)
	claim(&c.score, func(i int) bool { return named(vocab.ScoreLabel)(i) && r.most(t, i, isScore) })
	claim(&c.threshold, named(vocab.ThresholdLabel))
	claim(&c.text, func(i int) bool {
		return named(vocab.Criteria, vocab.Likely)(i) && !named(vocab.StatusLabel)(i) && i < 3
	})
	wordy := func(i int) bool { return !r.most(t, i, r.isTag) }
	claim(&c.text, func(i int) bool {
		return r.words.Is(c.names[i], vocab.TextLabel) && wordy(i) && (i < 2 || !named(vocab.CheckLabel)(i))
	})
	claim(&c.text, func(i int) bool {
		return wordy(i) && (c.id < 0 || !named(vocab.NoteLabel)(i) && (c.result < 0 || i < c.result))
	})
	claim(&c.note, named(vocab.NoteLabel))
	claim(&c.check, named(vocab.CheckLabel))
	if c.result < 0 || c.id < 0 {
		claim(&c.text, func(int) bool { return true })
	}
	claim(&c.note, func(i int) bool { return c.result >= 0 && i > c.result })
	return c
}

func (c columns) taken(i int) bool {
	return slices.Contains([]int{c.id, c.text, c.check, c.result, c.note, c.score, c.threshold}, i)
}

// resultColumn prefers a column named as one, and of equals the last, which in
// a table of rounds is the latest.
func (r *reader) resultColumn(t *block, c columns) int {
	best, bestRank := -1, 0
	for i, classes := range c.classes {
		if i == c.id || classes.Has(vocab.Earlier, vocab.ThresholdLabel, vocab.Required) {
			continue
		}
		rank := 0
		marked := r.most(t, i, func(cell string) bool { return r.cellMark(cell).Answer != vocab.Unsaid })
		switch named := classes.Has(vocab.StatusLabel, vocab.VerdictLabel); {
		case named && marked:
			rank = 4
		case marked && !classes.Has(vocab.TextLabel, vocab.NoteLabel):
			rank = 3
		case marked && i > 0:
			rank = 2
		case r.words.Is(c.names[i], vocab.StateLabel, vocab.VerdictLabel) || i > 0 && r.words.Is(c.names[i], vocab.StatusLabel):
			rank = 1
		}
		if rank > 1 && classes.Has(vocab.Generator, vocab.Handoff) {
			rank = 2
		}
		if rank > 0 && rank >= bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}

// most reports whether half or more of a column's first cells pass the test.
func (r *reader) most(t *block, col int, test func(string) bool) bool {
	rows, passed := t.rows[1:min(len(t.rows), 41)], 0
	for i, row := range rows {
		if test(r.at(row.cells[col])) {
			passed++
		}
		if enough := 2*passed >= len(rows); enough || 2*(passed+len(rows)-i-1) < len(rows) {
			return enough
		}
	}
	return false
}

func (r *reader) isID(cell string) bool {
	id, rest := r.leadingID(cell)
	return id.name != "" && strings.Trim(cell[rest:], "*_` .") == "" || isNumber(strings.Trim(cell, "*_`#. "))
}

// isTag spots a cell too slight to be a criterion, such as "P0" or "yes".
func (r *reader) isTag(cell string) bool {
	return len(cell) < 4 || r.isID(cell) || r.words.Is(cell, vocab.Required, vocab.Suggest)
}
