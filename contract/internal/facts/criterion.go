package facts

import (
	"cmp"
	"slices"
	"strings"

	"parley/contract/internal/outline"
	"parley/contract/internal/text"
	"parley/contract/internal/verdict"
	"parley/contract/internal/vocab"
)

// Reading is what an entry says, as a criterion or as a reply's item.
type Reading struct {
	ID, Text, Group      string
	Check, Command, Note string
	Details              []string
	Score, Threshold     *float64
	// Judgement is a reply's result. In a criterion, a yes is the generator's tick.
	verdict.Judgement
	Span, TextSpan text.Span
}

func begin(e Entry) Reading {
	nowhere := text.Span{Start: e.Span.End, End: e.Span.End}
	return Reading{ID: e.ID.Name, Group: e.Group, Span: e.Span, TextSpan: nowhere}
}

func (c *Reading) setText(n *outline.Node, from, to int) {
	c.Text = n.Plain(from, to)
	c.TextSpan = n.SpanOf(from, to)
}

// Criterion reads an entry as it stands in a proposal.
func (r Reader) Criterion(e Entry) Reading {
	c := begin(e)
	body := e.Children
	if e.wording != nil {
		from, to := r.wordingRange(e)
		c.setText(e.wording, from, to)
		lead := e.wording.Words[:from]
		if _, tag, tagged := strings.Cut(lead, " ("); tagged {
			tag, _, _ = strings.Cut(tag, ")")
			c.Details = append(c.Details, tag)
		}
		if strings.ContainsAny(lead+e.wording.Words[to:], "✅☑✓✔") || strings.Contains(lead, "[x]") {
			c.Answer = verdict.Yes
		}
	}
	switch {
	case e.Form == Record:
		r.addFields(&c, e)
		body = nil
	case c.Text == "" && len(body) > 0 && isProse(body[0]):
		c.setText(body[0], 0, len(body[0].Words))
		body = body[1:]
	case r.isTitledScenario(e):
		for _, step := range body {
			c.Text += " · " + step.Text()
		}
		c.TextSpan.End = e.Span.End
		body = nil
	}
	if e.Box == outline.Ticked {
		c.Answer = verdict.Yes
	}
	if e.Box == outline.Halfway {
		c.Details = append(c.Details, "its box is neither empty nor ticked")
	}
	r.addDetails(&c, body, "")
	if c.Check == "" && e.Markup {
		r.addInlineCheck(&c)
	}
	return c
}

func isProse(n *outline.Node) bool {
	return n.Kind == outline.Text && !n.Stamp && !n.Is.Has(vocab.StatusLabel, vocab.CheckLabel)
}

// wordingRange returns where an entry's text stands in its words, without its id and ticks.
func (r Reader) wordingRange(e Entry) (from, to int) {
	words := e.wording.Words
	to = len(strings.TrimRight(words, outline.Ticks+" "))
	rest := strings.TrimLeft(words[:to], outline.Ticks+" ")
	if id := outline.LeadingID(r.Vocabulary, rest); id.Name == e.ID.Name && e.ID.End > 0 {
		rest = rest[id.End:]
		// A tag such as "(required):" belongs to the id.
		tag, after, _ := strings.Cut(rest, ")")
		after = outline.SkipSeparator(strings.TrimLeft(after, "*"))
		if strings.HasPrefix(tag, "(") && r.Is(tag, vocab.Required, vocab.Suggest) && after != "" {
			rest = after
		}
	}
	if word := r.Lead(vocab.Clip(rest), vocab.Scenario); e.Form == Headed && word.Found() {
		rest = strings.TrimPrefix(rest, rest[:word.End]+":")
	}
	_, box := outline.BoxAt(rest)
	rest = strings.TrimLeft(rest[box:], " \n")
	from = to - len(rest)
	closesBold := strings.Count(words[:from], "**")%2 == 1 && strings.HasSuffix(rest, "**")
	if closesBold && strings.Count(rest, "**") == 1 {
		to -= len("**")
	}
	return from, to
}

// isTitledScenario spots a bold name over Given, When and Then. The name alone
// promises nothing, so the steps are its text too.
func (r Reader) isTitledScenario(e Entry) bool {
	titled := e.Kind == outline.Item && e.ID.End == 0 && outline.IsBold(e.Words)
	return titled && len(e.Children) > 1 && !slices.ContainsFunc(e.Children, func(n *outline.Node) bool {
		bare := n.Kind == outline.Item && n.Box == outline.NoBox && len(n.Children) == 0
		return !bare || !r.Lead(n.Words, vocab.Step).Found()
	})
}

// addFields shows each of a record's other fields, but for its bookkeeping.
func (r Reader) addFields(c *Reading, e Entry) {
	var steps []*outline.Node
	for place, field := range e.Children {
		value := strings.Join(Values(field), "; ")
		switch use := e.columns.of(field, place).use; {
		case field == e.wording, use == idColumn, value == "":
		case field.Stamp:
			done := r.Is(value, vocab.Completed) || r.cellMark(value).Answer == verdict.Yes
			if done && use == resultColumn && !field.Says.Has(vocab.Accept) {
				c.Answer = verdict.Yes
			}
		case use == stepColumn && !e.columns.worded:
			steps = append(steps, field)
		case use == groupColumn && c.Group == "":
			c.Group = value
		case use == commandColumn && c.Command == "":
			c.Command = strings.TrimSpace(field.Words)
		case use == checkColumn && c.Check == "" && field.Markup:
			c.SetCheck(strings.ReplaceAll(checkText(field), `\|`, "|"))
		case use == checkColumn && c.Check == "":
			c.Check = value
			if command := FieldOf(field.Children, vocab.CommandLabel); command != nil {
				c.Command = strings.TrimSpace(command.Words)
			}
		default:
			if use == thresholdColumn && isBareFigure(value) {
				c.Threshold = Figure(value)
			}
			c.Details = append(c.Details, Lines(field)...)
		}
	}
	joinSteps(c, steps)
	// The exact command is what a person must see, so it takes the check's place.
	if c.Command != "" && !e.Markup {
		if c.Check != "" {
			c.Details = append(c.Details, "check: "+c.Check)
		}
		c.Check = c.Command
	}
	c.Text = cmp.Or(c.Text, outline.OneLine(c.Check), strings.Join(c.Details, "; "), c.ID)
}

func isBareFigure(s string) bool { return isFigure(s) && strings.Trim(s, digits+"./≥>= ") == "" }

// joinSteps makes one sentence of given, when and then.
func joinSteps(c *Reading, steps []*outline.Node) {
	if len(steps) == 0 {
		return
	}
	var clauses []string
	for _, step := range steps {
		clauses = append(clauses, strings.ToLower(step.Label)+" "+strings.Join(Values(step), " and "))
	}
	if c.Text != "" {
		c.Details = append(c.Details, c.Text)
	}
	sentence := strings.Join(clauses, ", ")
	c.Text = strings.ToUpper(sentence[:1]) + sentence[1:]
	c.TextSpan = text.Span{Start: steps[0].Span.Start, End: steps[len(steps)-1].Span.End}
}
