package grading

import (
	"fmt"
	"slices"
	"strings"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/checks"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/sheet"
)

// shortNote is how many lines show, until it is opened, of a note that finds no fault.
const shortNote = 4

// page is what the items of one attempt are drawn from.
type page struct {
	env      screen.Env
	columns  cells.Columns
	idWidth  int
	past     string
	detailed bool
	// Checks, findings and comments belong to the present attempt alone.
	checks   *checks.Service
	findings map[model.Thread][]lint.Finding
	comments map[model.Thread][]string
}

// lay works out the items; only those that come into view are drawn.
func (s *Screen) lay() {
	c, a := s.env.Contract, s.attempt()
	p, results := &page{env: s.env, past: "this is an earlier attempt", detailed: s.detailed}, c.Results()
	if s.shown() < s.present() {
		results = a.Results
	} else {
		p.past = ""
		p.checks = s.checks
		p.findings = s.findings
		p.comments = s.comments
	}
	for i := range results {
		p.idWidth = format.IDWidth(p.idWidth, results[i].Criterion)
	}
	share := 50
	if a == nil {
		share = 66
	}
	p.columns = cells.NewColumns(s.env.Theme, s.env.Width, share, max(p.idWidth, 1)+4)

	replies := repliesOf(a)
	items := sheet.Notices(s.env, append(slices.Clone(c.Notices), sheet.Warnings(replies...)...))
	for _, f := range p.findings[0] {
		items = append(items, sheet.Finding(s.env, f))
	}
	// Where no row says why the grade is as it is, its prose has to come first.
	explained := a == nil || slices.ContainsFunc(results, func(r model.Result) bool {
		return r.Criterion != nil && r.Grade != nil && (a.Verdict != contract.VerdictFail || format.Failing(r.Grade.Mark))
	})
	all := sheet.Join(sheet.Of(items...), p.results(results), s.remarks(p.columns, replies, true))
	if !explained {
		all = sheet.Join(sheet.Of(items...), s.remarks(p.columns, replies, false), p.results(results))
	}
	s.Lay(sheet.Folded(s.env, all, s.folded), s.env.Height-headLines)
	s.head = s.drawHead(results, p.columns)
}

// remarks lists what each reply says of the whole, the latest first. Below the
// rows they are in full; above them, only the one that the person opened is.
func (s *Screen) remarks(columns cells.Columns, replies []*model.Source, below bool) sheet.Run {
	var items []sheet.Item
	for i, reply := range slices.Backward(replies) {
		name := fmt.Sprintf("The %s, on the whole", reply.Part.Role)
		if i < len(replies)-1 && reply.Part.Role == contract.RoleGrade {
			name = fmt.Sprintf("An earlier grade (%d), on the whole", i+1)
		}
		if format.HasRemarks(reply.Part) {
			items = append(items, sheet.Remarks(s.env, columns, name, reply.Part, below || s.open == name))
		}
	}
	return sheet.Of(items...)
}

func repliesOf(a *model.Attempt) []*model.Source {
	if a == nil {
		return nil
	}
	var replies []*model.Source
	if a.Handoff != nil {
		replies = append(replies, &a.Handoff.Source)
	}
	for i := range a.Grades {
		replies = append(replies, &a.Grades[i].Source)
	}
	return replies
}

// gradeFindings leaves the findings on the wording to the Rounds screen.
func gradeFindings(c *model.Contract) map[model.Thread][]lint.Finding {
	return format.ByThread(slices.DeleteFunc(slices.Clone(c.Findings), func(f lint.Finding) bool { return !format.OnTheGrade(f) }))
}

func comments(c *model.Contract) map[model.Thread][]string {
	notes := map[model.Thread][]string{}
	for i := range c.Decisions {
		if d := &c.Decisions[i]; d.Kind == model.DecideComment && d.Thread != 0 {
			notes[d.Thread] = append(notes[d.Thread], d.Note)
		}
	}
	return notes
}

func (p *page) results(results []model.Result) sheet.Run {
	return sheet.Run{Count: len(results), Item: func(i int) sheet.Item {
		r, heading := &results[i], ""
		item := sheet.Item{
			Focus:    screen.Focus{Thread: r.Thread, Criterion: r.Criterion, Graded: r.Grade, Past: p.past},
			Needs:    r.Mark != contract.MarkPass && (r.Human == nil || r.Stale),
			Mentions: func(query string) bool { return format.Mentions(query, r.Criterion, r.Grade, r.Claim) },
		}
		if r.Criterion == nil {
			item.Name, item.Text = fmt.Sprint("stray ", i), format.Said(cited(r))
			item.Needs = cited(r).Mark != contract.MarkPass
		} else {
			item.Text = r.Criterion.Text
		}
		if i == 0 || groupOf(&results[i-1]) != groupOf(r) {
			heading = groupOf(r)
		}
		item.Draw = func() cells.Row { return p.draw(r, heading) }
		return item
	}}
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

func (p *page) draw(r *model.Result, heading string) cells.Row {
	t := p.env.Theme
	style, sign := t.Mark(r.Mark)
	lead := " " + style.Paint(sign) + " "
	criterion := r.Criterion
	if criterion == nil {
		criterion = cited(r)
	}
	left := format.Labelled(t, lead, criterion, format.Inline(t, "", criterion.Text), p.idWidth, p.columns.Left)
	if p.detailed && r.Criterion != nil {
		_, details := format.Criterion(t, &model.Row{Criterion: criterion}, p.idWidth, p.columns.Left-2)
		left = append(left, cells.Indent("  ", details)...)
	}
	row := cells.Row{Body: p.columns.Join(left, p.voices(r))}
	if heading != "" {
		row.Head = p.columns.Join([]string{" " + t.Strong.Paint(cells.Cut(sanitize.Line(heading), p.columns.Left-1, t.Sign.More))}, nil)
	}
	return row
}

// voices draws what each party says of a criterion, each under its own label.
func (p *page) voices(r *model.Result) []string {
	t, width := p.env.Theme, p.columns.Right
	var lines []string
	say := func(label, text string) {
		said, indent := hangUnder(t.Faint.Paint(label)+" ", strings.TrimSpace(text), width)
		if !p.detailed && r.Mark == contract.MarkPass && r.Human == nil {
			said = format.Excerpt(t, said, shortNote, indent, p.env.Keys.Key(keys.Open))
		}
		lines = append(lines, said...)
	}
	if r.Grade != nil {
		say("grade:", format.Mark(t, r.Grade.Mark)+score(r.Grade)+" "+format.Inline(t, "", r.Grade.Note))
	}
	if claim := r.Claim; claim != nil && (claim.Mark != "" || claim.Note != "") {
		word := strings.Replace(string(claim.Mark), string(contract.MarkClaimed), "done", 1)
		say("claim:", format.Inline(t, t.Faint, strings.Trim(word+": "+claim.Note, ": ")))
	}
	if r.Criterion == nil {
		return lines
	}
	if result := p.checkResult(r.Criterion); result != "" {
		say("check:", result)
	}
	if r.Human != nil {
		lines = append(lines, format.HumanMark(t, r.Human, r.Stale, width)...)
	}
	for _, note := range p.comments[r.Thread] {
		lines = append(lines, format.Comment(t, note, width)...)
	}
	for _, f := range p.findings[r.Thread] {
		lines = append(lines, format.FindingOn(t, f, r.Criterion, width)...)
	}
	return lines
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
	lines, indent = cells.Wrap(label+text, width-2), "  "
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
