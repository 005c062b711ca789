package coverage

import (
	"fmt"
	"strings"

	"parley/contract/spec"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/sheet"
	"parley/ui/theme"
)

// stageWidth fits the name of any stage.
const stageWidth = len(model.Uncovered)

func (s *Screen) layOut() {
	s.head = s.drawHead()
	s.links = nil
	var rows []sheet.Item
	if c := s.coverage; c != nil {
		for _, item := range c.Of(spec.Requirement) {
			rows = append(rows, s.itemRow(&item, ""))
		}
		heading := "Non-goals"
		for _, item := range c.Of(spec.NonGoal) {
			rows = append(rows, s.itemRow(&item, heading))
			heading = ""
		}
		heading = "Not asked for by the spec, to judge by their words"
		for _, extra := range c.Extras {
			rows = append(rows, s.extraRow(extra, heading))
			heading = ""
		}
	}
	s.list.Lay(sheet.Of(rows...), s.env.Height-len(s.head))
}

// drawHead draws the progress of the whole product, or says why there is none.
func (s *Screen) drawHead() []string {
	t, c, width := s.env.Theme, s.coverage, s.env.Width-2
	choose := " Or press " + s.env.Keys.Key(keys.ChooseSpec) + " to choose."
	say := func(text string) []string { return cells.Hang("  ", "\n"+format.Inline(t, "", text), min(width, 76)) }
	switch {
	case c == nil:
		return nil
	case c.File.Path == "":
		return say(model.NoSpec + choose)
	case c.File.Fault != "":
		return say(c.File.Path + " cannot be read: " + c.File.Fault + ". Mend that." + choose)
	}
	total := len(c.Of(spec.Requirement))
	if total == 0 {
		return append(say(c.File.Path+": "+model.NoFeatures+choose), "")
	}
	delivered, underWay := len(c.At(model.Passed, model.Accepted)), len(c.At(model.Proposed, model.Approved))
	name := t.Strong.Paint(sanitize.Line(c.File.Path))
	tally := format.Fitting(width-cells.Width(name)-2, c.Tally(), fmt.Sprintf("%d of %d delivered", delivered, total))
	done, begun := delivered*width/total, (delivered+underWay)*width/total
	bar := t.Good.Paint(cells.Repeat(t.Sign.Filled, done)) + t.Accent.Paint(cells.Repeat(t.Sign.Begun, begun-done)) +
		t.Rule.Paint(cells.Repeat(t.Sign.Empty, width-begun))
	return []string{" " + cells.Spread(name, tally, width, t.Sign.More), " " + bar}
}

func (s *Screen) itemRow(item *model.ItemCoverage, heading string) sheet.Item {
	s.links = append(s.links, item.Links)
	draw := func() cells.Row {
		t := s.env.Theme
		style, sign := stageSign(t, item)
		name := format.Inline(t, "", item.Text)
		if item.ID != "" {
			name = t.Faint.Paint(sanitize.Line(item.ID)) + " " + name
		}
		columns := cells.NewColumns(t, s.env.Width, 50, 3)
		if item.Kind == spec.NonGoal && len(item.Links) == 0 {
			columns = cells.Stacked(s.env.Width, 0)
		}
		left := func(width int) []string { return cells.Hang(" "+style.Paint(sign)+" ", name, width) }
		return s.under(heading, columns.Row(left, standing(t, item, columns.Right), false))
	}
	focus := screen.Focus{Text: item.Label(), Item: item}
	return sheet.Item{Name: string(item.Kind) + item.Key(), Focus: focus, Draw: draw}
}

func stageSign(t *theme.Theme, item *model.ItemCoverage) (theme.Style, string) {
	switch {
	case item.Kind == spec.NonGoal && len(item.Links) > 0:
		return t.Warn, t.Sign.Alert
	case item.Kind == spec.NonGoal:
		return t.Faint, t.Sign.Skipped
	case item.Status.Delivered():
		return t.Good, t.Sign.Pass
	case item.Status != model.Uncovered:
		return t.Accent, t.Sign.Partial
	case len(item.LeftOutBy) > 0:
		return t.Warn, t.Sign.Alert
	}
	return t.Faint, t.Sign.Open
}

// standing says how far an item has got, and where.
func standing(t *theme.Theme, item *model.ItemCoverage, width int) []string {
	if item.Kind == spec.NonGoal {
		if len(item.Links) == 0 {
			return nil
		}
		return cells.Wrap(t.Warn.Paint("seems to be built by "+sanitize.Line(item.Suggestions())), width)
	}
	var facts []string
	for _, fact := range item.Facts() {
		style := t.Faint
		if fact.Warns {
			style = t.Warn
		}
		facts = append(facts, style.Paint(sanitize.Line(fact.Text)))
	}
	style, _ := stageSign(t, item)
	stage := style.Paint(cells.Fit(string(item.Status), stageWidth+1, ""))
	return cells.Hang(stage, strings.Join(facts, t.Faint.Paint("; ")), width)
}

func (s *Screen) extraRow(extra model.ContractExtra, heading string) sheet.Item {
	link := extra.Link()
	s.links = append(s.links, []model.ContractLink{link})
	draw := func() cells.Row {
		t := s.env.Theme
		text := t.Faint.Paint(sanitize.Line(link.Place())) + " " + format.Inline(t, "", extra.Text)
		return s.under(heading, cells.Hang(" + ", text, s.env.Width-2))
	}
	return sheet.Item{Name: link.Place(), Focus: screen.Focus{Text: link.Place() + " " + extra.Text}, Draw: draw}
}

func (s *Screen) under(heading string, body []string) cells.Row {
	row := cells.Row{Body: body}
	if heading != "" {
		row.Head = []string{"", " " + cells.Heading(s.env.Theme, heading, s.env.Width-3)}
	}
	return row
}
