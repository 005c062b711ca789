package markdown

import (
	"cmp"
	"strings"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// isScorecard tells a table that rates the whole from one that scores each
// criterion.
func (r *reader) isScorecard(s *section, t *block, cols columns) bool {
	if cols.score < 0 {
		return false
	}
	if s.within(vocab.Scorecard) || cols.text >= 0 && cols.classes[cols.text].Has(vocab.Scorecard) {
		return true
	}
	return !s.within(vocab.Criteria, vocab.Proposal) && (cols.id < 0 || len(t.rows) < 2)
}

// scores reads the scorecards: tables, "Name: 4/5" lines and such headings.
func (r *reader) scores(root *section) []part.Score {
	var all []part.Score
	root.each(func(s *section) bool {
		rated := s.within(vocab.Scorecard)
		if s.head != nil && rated {
			all = r.appendScore(all, s.title, s.head)
		}
		for _, b := range s.blocks {
			if b.kind == item && rated {
				all = r.appendScore(all, plain(r.at(b.text)), b)
			}
			if b.kind != table || !r.isScorecard(s, b, r.columnsOf(b)) {
				continue
			}
			for _, e := range r.rowEntries(b) {
				all = append(all, part.Score{
					Name: cmp.Or(r.cell(e, e.cols.text), e.id.name), Value: r.cell(e, e.cols.score), Threshold: r.cell(e, e.cols.threshold),
					Mark: r.cellMark(r.cell(e, e.cols.result)).Mark, Line: r.lines.Line(e.span.Start),
				})
			}
		}
		return true
	})
	return all
}

func (r *reader) appendScore(all []part.Score, words string, b *block) []part.Score {
	name, value, ok := strings.Cut(strings.ReplaceAll(words, "：", ":"), ":")
	value = strings.TrimSpace(value)
	if !ok || len(name) > 80 || !isScore(value) {
		return all
	}
	figure := value[:len(value)-len(strings.TrimLeft(value, "0123456789./% "))]
	return append(all, part.Score{Name: name, Value: strings.TrimRight(figure, ". "), Mark: r.laterMark(b.text).Mark, Line: r.lines.Line(b.span.Start)})
}
