package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"parley/contract/internal/part"
	"parley/contract/internal/vocab"
)

// setOff reports whether the words up to end stand apart from what follows, as
// a mark does and the first word of "Failed saves are retried" does not.
func setOff(s string, end int) bool {
	words, rest := strings.TrimLeft(s[:end], "*_`[( "), strings.TrimLeft(s[end:], " ")
	next, _ := utf8.DecodeRuneInString(rest)
	last, _ := utf8.DecodeLastRuneInString(words)
	switch {
	case rest == "" || !unicode.IsLetter(last):
		return true
	case next == '=' || next == '-' && len(rest) == len(s[end:]) || next == '/' && len(rest) == len(s[end:]):
		return false
	case unicode.IsLetter(next) || unicode.IsDigit(next) || next == '`' && len(rest) < len(s[end:]) || next == '"':
		return len(words) > 3 && words == strings.ToUpper(words) && words != strings.ToLower(words)
	}
	return true
}

// leadingMark reads a result that opens a line, as in "[PASS] text" or
// "**FAIL** — why". Its End is where the text starts.
func (r *reader) leadingMark(s string) vocab.Judgement {
	j := r.words.Result(clip(s))
	if j.Answer == vocab.Unsaid {
		return j
	}
	if j.Mark == "" {
		j.End = len(s) // an unfilled choice
		return j
	}
	if !setOff(s, j.End) {
		// "✅ Passing tests are kept": the symbol alone is the mark.
		symbol := r.words.Lead(s, vocab.Tick, vocab.Cross, vocab.Partial, vocab.Skipped)
		if !symbol.Found() || strings.ContainsFunc(s[:symbol.End], unicode.IsLetter) {
			return vocab.Judgement{}
		}
		j = r.words.Result(s[:symbol.End])
	}
	if open := strings.TrimLeft(s[:j.End], "*_"); strings.HasPrefix(open, "`") && !strings.HasPrefix(s[j.End:], "`") || strings.HasPrefix(open, "\"") {
		return vocab.Judgement{}
	}
	rest := strings.TrimLeft(s[j.End:], "\ufe0f")
	if closed := strings.TrimLeft(rest, "*_`])】"); len(rest)-len(closed) < 5 {
		rest = closed
	}
	j.End = len(s) - len(skipSeparator(rest))
	return j
}

// cellMark reads a result from a place made for one, where "PASS on retry" and
// "Fails in Safari" need no punctuation.
func (r *reader) cellMark(s string) vocab.Judgement {
	switch s {
	case "Y", "O":
		return vocab.Judgement{Answer: vocab.Yes, Mark: part.MarkPass, End: 1, Slight: true}
	case "N":
		return vocab.Judgement{Answer: vocab.No, Mark: part.MarkFail, End: 1, Slight: true}
	}
	if n := boxLength(s); n > 0 {
		if strings.ContainsAny(s[:n], "xX✓✔✅☑") && n == len(s) {
			return vocab.Judgement{Answer: vocab.Yes, Mark: part.MarkPass, End: n}
		}
		return vocab.Judgement{Answer: vocab.Neither, End: n}
	}
	if j := r.leadingMark(s); j.Answer == vocab.Yes && hasFootnote(s, r.words.Result(clip(s)).End) {
		return vocab.Judgement{Answer: vocab.Neither, Mark: part.MarkPartial, Role: j.Role, End: j.End}
	} else if j.Answer != vocab.Unsaid {
		return j
	}
	if j := r.words.Result(clip(s)); !j.Slight && j.Answer != vocab.Yes {
		j.End = 0
		return j
	}
	return vocab.Judgement{}
}

// hasFootnote spots "PASS*" and "PASS†", which pass only with a reservation.
func hasFootnote(s string, end int) bool {
	rest := strings.TrimLeft(s[end:], "\ufe0f\\")
	starred := strings.HasPrefix(rest, "*") && !strings.HasPrefix(rest, "**") && !strings.Contains(s[:end], "*")
	return starred || strings.HasPrefix(rest, "†") || strings.HasPrefix(rest, "※")
}

// finding is an entry's words parted into what is judged, the result and why.
type finding struct {
	vocab.Judgement
	text, note span
}

// findingIn reads "C1 FAIL: why", "[PASS] C1 text", "C1 text: pass -- why" and
// "text ✅".
func (r *reader) findingIn(e entry) finding {
	s := e.words
	lead := r.leadingMark(r.at(s))
	s.Start += lead.End
	if id, rest := r.leadingID(r.at(s)); id.name == e.id.name {
		s.Start += rest
	}
	if lead.Answer == vocab.Unsaid && s.Start > e.words.Start {
		if j := r.leadingMark(r.at(s)); j.Answer != vocab.Unsaid {
			note := between(s.Start+j.End, s.End)
			if strings.ContainsFunc(r.src[s.Start:note.Start], unicode.IsLetter) {
				return finding{j, between(s.Start, s.Start), note}
			}
			lead, s = j, note
		}
	}
	f := r.laterMark(s)
	if lead.Answer == vocab.Unsaid {
		return f
	}
	if f.Answer == vocab.Unsaid || f.Slight {
		f.text, f.note = r.splitNote(s)
		f.Judgement = lead
	}
	f.Judgement = worse(lead, f.Judgement)
	return f
}

func (r *reader) splitNote(s span) (text, note span) {
	words := r.at(s)
	for _, dash := range []string{" — ", " – ", " -- "} {
		if before, after, ok := strings.Cut(words, dash); ok && strings.Count(before, "`")%2 == 0 {
			return between(s.Start, s.Start+len(before)), between(s.End-len(after), s.End)
		}
	}
	return s, between(s.End, s.End)
}

// worse settles two results for one criterion: any doubt outranks a pass.
func worse(a, b vocab.Judgement) vocab.Judgement {
	if a.Answer == vocab.Unsaid || b.Answer == vocab.No || a.Answer == vocab.Yes && b.Answer == vocab.Neither {
		return b
	}
	return a
}

// judged reads an entry as a reply's item: what it cites, its result, and the
// rest as its note.
func (r *reader) judged(e entry) (part.Criterion, vocab.Judgement) {
	if e.cols != nil {
		return r.judgedRow(e)
	}
	f := r.findingIn(e)
	c := part.Criterion{ID: e.id.name, Group: e.group, Line: r.lines.Line(e.span.Start), Span: e.span, TextSpan: f.text}
	c.Text = r.plainIn(e, f.text)
	if strings.HasPrefix(c.Text, "(") && strings.Index(c.Text, ")") == len(c.Text)-1 {
		c.Text = c.Text[1 : len(c.Text)-1]
	}
	notes := []string{r.plainIn(e, f.note)}
	j, stated := f.Judgement, false
	for i, b := range e.body {
		inner := r.statedResult(e.body, i)
		if inner.Answer != vocab.Unsaid && !stated {
			if j.Answer != vocab.Unsaid && !r.shouted(e, f) {
				j = vocab.Judgement{} // a word of the title, outranked by the field
				c.Text, notes = r.plainIn(e, r.wording(e)), nil
			}
			j, stated = worse(j, inner), true
			if b.kind == prose && r.bareStatus(r.value(b)) || b.kind == item && len(b.children) == 0 && r.bareStatus(r.value(b)) {
				continue
			}
		}
		lines := part.Criterion{Check: "-"}
		r.addDetails(&lines, e.body[i:i+1], "")
		notes = append(notes, lines.Details...)
	}
	c.Note = strings.TrimSpace(strings.Join(notes, "\n"))
	return c, j
}

// statedResult reads a "Result:" line, or a first paragraph that opens with one.
func (r *reader) statedResult(body []*block, i int) vocab.Judgement {
	b := body[i]
	switch {
	case b.kind == table:
		for _, row := range b.rows {
			if len(row.cells) == 2 && r.words.Is(r.at(row.cells[0]), vocab.StatusLabel, vocab.VerdictLabel) {
				return r.cellMark(r.at(row.cells[1]))
			}
		}
	case b.kind != prose && b.kind != item:
	case b.field.classes.Has(vocab.StatusLabel, vocab.VerdictLabel, vocab.ScoreLabel) && !b.field.classes.Has(vocab.Pass):
		return r.cellMark(r.value(b))
	case b.kind == prose && (i == 0 || i == len(body)-1):
		return r.leadingMark(r.at(b.text))
	case b.kind == item && i == 0:
		return r.jointResult(body)
	}
	return vocab.Judgement{}
}

// jointResult is the worst result of a criterion's items, if each has one.
func (r *reader) jointResult(body []*block) vocab.Judgement {
	var all vocab.Judgement
	for _, b := range body {
		if b.kind != item {
			if b.field.classes.Has(vocab.StatusLabel, vocab.VerdictLabel) {
				return vocab.Judgement{}
			}
			continue
		}
		j := r.leadingMark(r.at(b.text))
		if j.Answer == vocab.Unsaid {
			return j
		}
		all = worse(all, j)
	}
	return all
}

// shouted reports whether a result in an entry's words is a symbol or in capitals.
func (r *reader) shouted(e entry, f finding) bool {
	around := r.at(between(e.words.Start, f.text.Start)) + r.at(between(f.text.End, f.note.Start))
	return !strings.ContainsFunc(around, unicode.IsLower) || f.text.End == f.note.Start
}

func (r *reader) judgedRow(e entry) (part.Criterion, vocab.Judgement) {
	c := part.Criterion{ID: e.id.name, Group: e.group, Line: r.lines.Line(e.span.Start), Span: e.span, TextSpan: r.wording(e)}
	c.Text = r.plainIn(e, c.TextSpan)
	var (
		j     vocab.Judgement
		notes []string
	)
	for col, name := range e.cols.names {
		switch value := r.cell(e, col); {
		case col == e.cols.id || col == e.cols.text || value == "":
		case col == e.cols.result:
			if j = r.cellMark(value); j.Mark != "" && (j.Mark != part.MarkPartial || j.End == len(value)) {
				value = value[j.End:]
			}
			notes = append(notes, value)
		case col == e.cols.note:
			notes = append(notes, value)
		case col == e.cols.check:
			c.Check = value
		case col == e.cols.score:
			c.Score = number(value)
		case col == e.cols.threshold && isScore(value):
			c.Threshold = number(value)
		default:
			c.Details = append(c.Details, name+": "+value)
		}
	}
	c.Note = strings.TrimSpace(strings.Join(notes, " "))
	return c, j
}
