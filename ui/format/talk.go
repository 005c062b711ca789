package format

import (
	"slices"

	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/theme"
)

// Talk draws a conversation in full.
func Talk(t *theme.Theme, talk []*model.Message, width int) []string {
	var lines []string
	for _, m := range talk {
		sign, style := t.Sign.Comment, t.Accent
		switch {
		case m.Open:
			sign = "?"
			style = t.Warn
		case m.From != model.Human:
			style = t.Faint
		}
		said := style.Paint(m.Label("you")+":") + " " + sanitize.Text(m.Text)
		lines = append(lines, cells.Hang(style.Paint(sign)+" ", said, width)...)
	}
	return lines
}

// FoldedTalk draws a conversation until its row is opened. Once every question has
// its answer, that is the start of the last question and answer, and whatever follows.
func FoldedTalk(t *theme.Theme, talk []*model.Message, width int, openKey string) []string {
	const answerLines = 2
	whole, asked, last := Talk(t, talk, width), 0, -1
	for i, m := range talk {
		if m.Answer {
			last = i
		} else if m.Question {
			asked = i
		}
	}
	if last <= asked || slices.ContainsFunc(talk, func(m *model.Message) bool { return m.Open }) {
		return whole
	}
	start := func(i, lines int) []string { return First(Talk(t, talk[i:i+1], width), lines) }
	short := slices.Concat(start(asked, 1), start(last, answerLines), Talk(t, talk[last+1:], width))
	return Fold(t, whole, short, "  ", openKey)
}

// AsksPerson reports whether a conversation waits for the person's answer.
func AsksPerson(talk []*model.Message) bool {
	return slices.ContainsFunc(talk, func(m *model.Message) bool { return m.Open && m.To == model.Human })
}

// Note draws something that an agent found beside the criteria.
func Note(t *theme.Theme, n *model.Note, width int) []string {
	text := Inline(t, "", n.Text) + " " + t.Faint.Paint("("+n.Origin()+")")
	return cells.Hang(t.Faint.Paint(t.Sign.Dot)+" ", text, width)
}
