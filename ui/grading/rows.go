package grading

import (
	"fmt"
	"strings"

	"parley/contract"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/sheet"
)

// How many lines show until a row is opened: of its wording, of a note that
// finds fault, and of one that finds none.
const (
	foldedWording = 3
	foldedFault   = 10
	foldedNote    = 3
)

func (p *page) results(results []model.Result) sheet.Run {
	return sheet.Run{Count: len(results), Item: func(i int) sheet.Item {
		r, heading := &results[i], ""
		item := sheet.Item{
			Focus:    screen.Focus{Thread: r.Thread, Criterion: r.Criterion, Graded: r.Grade, Past: p.past},
			Urgency:  max(p.urgency(r), sheet.UrgencyOfTalk(p.talkOn(r)), p.urgencyOfFindings(r)),
			Mentions: func(query string) bool { return format.Mentions(query, r.Criterion, r.Grade, r.Claim) },
		}
		if r.Claim != nil {
			item.Cites = []string{r.Claim.Note}
		}
		if r.Criterion == nil {
			item.Name = fmt.Sprint("stray ", i)
			item.Text = format.Said(cited(r))
		} else {
			item.Text = r.Criterion.Text
		}
		if i == 0 || groupOf(&results[i-1]) != groupOf(r) {
			heading = groupOf(r)
		}
		item.DrawFolding = func(open bool) cells.Row { return p.draw(r, heading, open) }
		return item
	}}
}

func (p *page) urgency(r *model.Result) sheet.Urgency {
	mark := r.Mark
	if r.Criterion == nil {
		mark = cited(r).Mark
	}
	switch {
	case mark == contract.MarkPass, r.Human != nil && !r.Stale:
		return sheet.Calm
	case mark == contract.MarkFail:
		return sheet.Failed
	case mark == contract.MarkPartial:
		return sheet.Disputed
	}
	return sheet.Changed
}

func (p *page) urgencyOfFindings(r *model.Result) sheet.Urgency {
	if r.Thread == 0 || r.Human != nil && !r.Stale {
		return sheet.Calm
	}
	return min(sheet.UrgencyOf(p.findings[r.Thread]...), sheet.Warned)
}

// talkOn returns the conversation on a result of the present attempt.
func (p *page) talkOn(r *model.Result) []*model.Message {
	if r.Thread == 0 || p.past != "" {
		return nil
	}
	return p.env.Contract.TalkOn(r.Thread)
}

func groupOf(r *model.Result) string {
	if r.Criterion == nil {
		return "Not in the contract"
	}
	return r.Criterion.Group
}

// cited is what stands in for the criterion of a result that matches none.
func cited(r *model.Result) *contract.Criterion {
	if r.Grade != nil {
		return r.Grade
	}
	return r.Claim
}

func (p *page) draw(r *model.Result, heading string, open bool) cells.Row {
	criterion := func(width int) []string { return p.drawCriterion(r, open, width) }
	voices := p.voices(r, open)
	// The sign before a criterion already says that it passed.
	if barePass := len(voices) == 1 && isBarePass(r.Grade); barePass && len(criterion(p.columns.Left)) > 2 {
		voices = nil
	}
	row := cells.Row{Body: p.columns.Row(criterion, voices, false)}
	if heading != "" {
		row.Head = p.columns.Heading(p.env.Theme, sanitize.Line(heading))
	}
	return row
}

func isBarePass(grade *contract.Criterion) bool {
	return grade != nil && grade.Mark == contract.MarkPass && grade.Note+score(grade) == ""
}

// drawCriterion draws a criterion behind its mark. Its check and details show once it is open.
func (p *page) drawCriterion(r *model.Result, open bool, width int) []string {
	t, c, indent := p.env.Theme, r.Criterion, format.Indent(p.idWidth)+"  "
	if c == nil {
		c = cited(r)
	}
	style, sign := t.Mark(r.Mark)
	lines := format.Labelled(t, " "+style.Paint(sign)+" ", c, format.Inline(t, "", c.Text), p.idWidth, width)
	switch {
	case !open:
		return format.Fold(t, lines, format.First(lines, foldedWording), indent, p.env.Keys.Key(keys.Open))
	case r.Criterion == nil:
		return lines
	}
	return append(lines, cells.Indent(indent, format.Particulars(t, c, c, format.Whole, width-len(indent)))...)
}

// saysMore reports whether a claim says anything but that the work is done.
func saysMore(claim *contract.Criterion) bool {
	if claim == nil {
		return false
	}
	return claim.Note != "" || claim.Mark != "" && claim.Mark != contract.MarkClaimed
}

// voices draws what each party says of a criterion, each under its own label.
func (p *page) voices(r *model.Result, open bool) []string {
	t, width := p.env.Theme, p.columns.Right
	var lines []string
	say := func(label, text string, most int) {
		said, indent := hangUnder(t.Faint.Paint(label)+" ", strings.TrimSpace(text), width)
		if !open {
			said = format.Fold(t, said, format.First(said, most), indent, p.env.Keys.Key(keys.Open))
		}
		lines = append(lines, said...)
	}
	if grade := r.Grade; grade != nil {
		most := foldedFault
		if r.Mark == contract.MarkPass && r.Human == nil {
			most = foldedNote
		}
		say("grade:", format.Mark(t, grade.Mark)+score(grade)+" "+format.Inline(t, "", grade.Note), most)
	}
	if claim := r.Claim; saysMore(claim) {
		word := strings.TrimPrefix(string(claim.Mark), string(contract.MarkClaimed))
		say("claim:", format.Inline(t, t.Faint, strings.Trim(word+": "+claim.Note, ": ")), foldedNote)
	}
	if r.Criterion == nil {
		return lines
	}
	if result := p.checkResult(r.Criterion); result != "" {
		say("check:", result, foldedNote)
	}
	if r.Human != nil {
		lines = append(lines, format.HumanMark(t, r.Human, r.Stale, width)...)
	}
	lines = append(lines, sheet.Talk(p.env, p.talkOn(r), open, width)...)
	return append(lines, format.FindingsOn(t, p.findings[r.Thread], r.Criterion, open, width)...)
}

// checkResult is how a criterion's command ended, in a few styled words, or "".
func (p *page) checkResult(criterion *contract.Criterion) string {
	t, key := p.env.Theme, p.env.Contract.Key
	if p.checks == nil || p.checks.Report(key) == nil {
		return ""
	}
	switch command := p.checks.Report(key).Command(strings.TrimSpace(criterion.Command)); {
	case command == nil:
		return ""
	case p.checks.Runs(key, command.Text):
		return t.Accent.Paint(t.Sign.Waiting + " running")
	case command.Here == nil:
		return ""
	case format.PassesNow(command.Here) && format.PassesNow(command.Baseline):
		return format.Result(t, command.Here) + t.Warn.Paint(", as on the base")
	default:
		return format.Result(t, command.Here)
	}
}

// hangUnder wraps text behind its label, or under it where a side is too narrow to spare the room.
func hangUnder(label, text string, width int) (lines []string, indent string) {
	const roomy = 44
	if width >= roomy {
		return cells.Hang(label, text, width), cells.Spaces(cells.Width(label))
	}
	indent = "  "
	lines = cells.Wrap(label+text, width-len(indent))
	cells.Indent(indent, lines[1:])
	return lines, indent
}

func score(grade *contract.Criterion) string {
	switch {
	case grade.Score == nil:
		return ""
	case grade.Threshold == nil:
		return fmt.Sprintf(" (%g)", *grade.Score)
	}
	return fmt.Sprintf(" (%g, needs %g)", *grade.Score, *grade.Threshold)
}
