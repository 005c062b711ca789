package facts

import (
	"slices"
	"strings"
	"unicode"

	"parley/contract/internal/outline"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
)

// Judged reads an entry as a reply's item: what it cites, the result that its
// own words or fields state, and the rest as its note.
func (r Reader) Judged(e Entry) Reading {
	c := begin(e)
	if e.Form == Record {
		r.judgeRecord(&c, e)
	} else {
		r.judgeWords(&c, e)
	}
	return c
}

func (r Reader) judgeWords(c *Reading, e Entry) {
	f := r.findingIn(e)
	c.Judgement = f.Judgement
	c.setText(e.wording, f.from, max(f.from, f.to))
	if strings.HasPrefix(c.Text, "(") && strings.Index(c.Text, ")") == len(c.Text)-1 {
		c.Text = c.Text[1 : len(c.Text)-1]
	}
	notes := []string{e.Plain(f.note, len(e.Words))}
	stated, field := r.statedResult(e.Children)
	// A field outranks a word of the title, unless that is a symbol or in capitals.
	if mark := e.Words[max(f.from, f.to):f.note]; stated.Said() && strings.ContainsFunc(mark, unicode.IsLower) {
		from, to := r.wordingRange(e)
		c.Judgement = verdict.Judgement{}
		c.setText(e.wording, from, to)
		notes = nil
	}
	c.Judgement = verdict.Worse(c.Judgement, stated)
	for _, n := range e.Children {
		bare := n == field && len(n.Children) == 0 && r.Is(n.Value(), vocab.Status)
		if !bare {
			notes = append(notes, Lines(n)...)
		}
	}
	c.Note = strings.TrimSpace(strings.Join(notes, "\n"))
	if !e.Markup && e.Form == Labelled && isBareFigure(e.Words) {
		c.Score = Figure(e.Words)
		c.Text = ""
	}
}

// statedResult reads the "Result:" lines under an entry, else a first or last
// paragraph that opens with a result, else the results of its items or its prose.
func (r Reader) statedResult(body []*outline.Node) (verdict.Judgement, *outline.Node) {
	var (
		stated verdict.Judgement
		field  *outline.Node
	)
	for _, n := range body {
		if n.Kind == outline.Table {
			j, _ := r.statedResult(n.Children)
			stated = verdict.Worse(stated, j)
		}
		if !n.Is.Has(vocab.StatusLabel, vocab.VerdictLabel, vocab.ScoreLabel) || n.Is.Has(vocab.Pass) {
			continue
		}
		if j := r.cellMark(append(Values(withoutLabel(n)), "")[0]); j.Said() && (!stated.Said() || !j.Slight) {
			stated = verdict.Worse(stated, j)
			field = n
		}
	}
	if stated.Said() || len(body) == 0 {
		return stated, field
	}
	for _, n := range []*outline.Node{body[0], body[len(body)-1]} {
		if n.Kind == outline.Text && !n.Keyed {
			stated = verdict.Worse(stated, r.leadingMark(n.Words))
		}
	}
	if !stated.Said() && body[0].Kind == outline.Item {
		stated = r.jointResult(body)
	}
	if !stated.Said() {
		stated = r.resultInProse(body)
	}
	return stated, nil
}

// resultInProse is the worst result that any paragraph gives in bold capitals,
// as "exit 0 → **PASS**" does.
func (r Reader) resultInProse(body []*outline.Node) verdict.Judgement {
	var worst verdict.Judgement
	for _, n := range body {
		if !n.IsProse() {
			continue
		}
		pieces := strings.Split(n.Words, "**")
		for i := 1; i < len(pieces); i += 2 {
			bold := strings.TrimRight(pieces[i], ".:")
			if verdict.IsShouted(bold) && r.isBareVerdict(bold) {
				worst = verdict.Worse(worst, r.Result("**"+strings.Join(pieces[i:], "**")))
			}
		}
	}
	return worst
}

// withoutLabel lets Values give an item's value alone.
func withoutLabel(n *outline.Node) *outline.Node {
	if n.Kind != outline.Item {
		return n
	}
	field := *n
	field.Kind = outline.Text
	return &field
}

// jointResult is the worst result of a criterion's items, if each has one.
func (r Reader) jointResult(body []*outline.Node) verdict.Judgement {
	var worst verdict.Judgement
	for _, n := range body {
		if n.Kind != outline.Item {
			continue
		}
		j := r.leadingMark(n.Words)
		if !j.Said() {
			return j
		}
		worst = verdict.Worse(worst, j)
	}
	return worst
}

func (r Reader) judgeRecord(c *Reading, e Entry) {
	if e.wording != nil {
		from, to := r.wordingRange(e)
		c.setText(e.wording, from, to)
	}
	var notes []string
	for place, field := range e.Children {
		value := strings.Join(Values(field), "; ")
		switch use := e.columns.of(field, place).use; {
		case field == e.wording, use == idColumn, value == "":
		case use == resultColumn:
			j := r.fieldResult(field)
			c.Judgement = verdict.Worse(c.Judgement, j)
			if j.Answer != verdict.Partial && j.Answer != verdict.Unclear || j.End >= len(value) {
				value = value[min(j.End, len(value)):]
			}
			notes = append(notes, value)
		case use == noteColumn:
			notes = append(notes, value)
		case use == checkColumn:
			c.Check = value
		case use == groupColumn:
			c.Group = value
		case use == scoreColumn:
			c.Score = Figure(value)
			if !e.columns.has(resultColumn) {
				c.Judgement = r.scoreResult(value)
			}
		case use == thresholdColumn && isFigure(value):
			c.Threshold = Figure(value)
		default:
			c.Details = append(c.Details, strings.TrimPrefix(field.Label+": "+value, ": "))
		}
	}
	c.Note = strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), " — ")
}

// fieldResult reads a result's field. In a flag the key is the result, and the
// value says whether it holds.
func (r Reader) fieldResult(field *outline.Node) verdict.Judgement {
	j := r.cellMark(field.Value())
	if hasFootnote := strings.Contains(field.Words, `\*`); hasFootnote && j.Answer == verdict.Yes {
		j.Answer = verdict.Partial
	}
	if !field.Flag {
		return j
	}
	j.Topic = r.Opening(field.Name(), 0).Topic
	j.Slight = field.Is.Has(vocab.DoneFlag)
	switch {
	case !field.Is.Has(vocab.NoFlag):
	case j.Answer == verdict.Yes:
		j.Answer = verdict.No
	default:
		return verdict.Judgement{End: j.End}
	}
	return j
}

// scoreResult reads the mark beside a score. Full marks meet any threshold.
func (r Reader) scoreResult(score string) verdict.Judgement {
	j := r.cellMark(strings.TrimLeft(score, digits+"./% "))
	if !j.Said() && isFull(score) {
		j = verdict.Judgement{Answer: verdict.Yes, Topic: verdict.Work}
	}
	return j
}
