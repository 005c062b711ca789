package facts

import (
	"cmp"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
)

// Score is one row of a scorecard, which rates the whole.
type Score struct {
	Name, Value, Threshold string
	verdict.Judgement
	Node *outline.Node
}

// isScorecard tells records that rate the whole from those that score each criterion.
func isScorecard(e Entry) bool {
	if e.Form != Record || !e.columns.has(scoreColumn) {
		return false
	}
	rated := e.Place.Within(vocab.Scorecard)
	text := e.columns.first(textColumn)
	switch {
	case text != nil && text.Says.Has(vocab.Scorecard):
		return true
	case rated:
		// Under "Item scores", rows that cite the contract's ids score its criteria.
		return text == nil || !text.Says.Has(vocab.Cite) || e.ID.End == 0
	}
	keyedAsCriteria := !e.Markup && e.columns.namesCriteria()
	return e.ID.Name == "" && !keyedAsCriteria && !e.Place.Within(vocab.Criteria, vocab.Proposal)
}

// Scores reads the scorecards: tables, "Name: 4/5" lines and such headings.
func (r Reader) Scores(root *outline.Node) []Score {
	var all []Score
	Walk(root, func(p *Place) bool {
		if p.Within(vocab.Earlier) || p.inItem() {
			return false
		}
		for _, e := range r.Entries(p) {
			if isScorecard(e) {
				all = append(all, r.recordScore(e))
			}
		}
		for _, n := range p.Children {
			if p.Within(vocab.Scorecard) || p.Keyed && p.Says.Has(vocab.Scorecard) {
				all = r.appendScore(all, n)
			}
		}
		return true
	})
	return all
}

func (r Reader) recordScore(e Entry) Score {
	c := r.Judged(e)
	score := Score{Name: cmp.Or(c.Text, c.ID), Judgement: c.Judgement, Node: e.Node}
	if field := e.columns.field(e.Node, scoreColumn); field != nil {
		score.Value = field.Value()
	}
	if field := e.columns.field(e.Node, thresholdColumn); field != nil {
		score.Threshold = field.Value()
	}
	return score
}

func (r Reader) appendScore(all []Score, n *outline.Node) []Score {
	const longestName = 80
	name, value := n.Label, n.Value()
	if field := FieldOf(n.Children, vocab.ScoreLabel); field != nil && n.Keyed {
		value = field.Value()
	} else if !n.Keyed {
		name, value, _ = strings.Cut(strings.ReplaceAll(n.Text(), "：", ":"), ":")
	}
	value = strings.TrimSpace(value)
	if len(name) > longestName || !isFigure(value) || n.Kind == outline.Table {
		return all
	}
	figure := value[:len(value)-len(strings.TrimLeft(value, digits+"./% "))]
	result := r.laterMark(n.Words, 0).Judgement
	return append(all, Score{Name: name, Value: strings.TrimRight(figure, ". "), Judgement: result, Node: n})
}

// Threshold returns the threshold that the header sets for every score, or nil.
func Threshold(header []*outline.Node) *float64 {
	if field := FieldOf(header, vocab.ThresholdLabel); field != nil && isBareFigure(field.Value()) {
		return Figure(field.Value())
	}
	return nil
}

// Shortfall returns the field that shows the whole to have failed, whatever its
// verdict: a total under its threshold, or a count of failed criteria. It may be nil.
func (r Reader) Shortfall(root *outline.Node) *outline.Node {
	var found *outline.Node
	Walk(root, func(p *Place) bool {
		if !p.Top() && !r.isSummary(p) && !p.Is.Has(vocab.Total) {
			return !p.inItem()
		}
		total, bar := FieldOf(p.Children, vocab.Total), Threshold(p.Children)
		if total != nil && isUnder(total.Value(), bar, r.Find(total.Value(), vocab.ThresholdLabel)) {
			found = total
		}
		for _, n := range p.Children {
			counts := n.IsField() && n.Says.Has(vocab.Fail) && n.Says.Has(vocab.Likely, vocab.Criteria)
			if count := Figure(n.Value()); counts && count != nil && *count > 0 {
				found = n
			}
		}
		return true
	})
	return found
}

// isUnder compares a score with its threshold, which may follow it as in "6.5 (threshold 7)".
func isUnder(score string, bar *float64, inline vocab.Match) bool {
	if inline.Found() {
		bar = cmp.Or(Figure(strings.TrimLeft(score[inline.End:], ":： ")), bar)
	}
	got := Figure(score)
	return got != nil && bar != nil && *got < *bar
}
