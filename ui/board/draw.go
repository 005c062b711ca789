package board

import (
	"fmt"
	"strings"

	"parley/contract/english"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/screen"
	"parley/ui/sheet"
	"parley/ui/theme"
)

const (
	// From oneLine a contract takes one line; from roomy, whose turn it is gets a column.
	oneLine, roomy = 76, 100
	// widest keeps a title and its figures within one sweep of the eye.
	widest = 130
)

func (s *Screen) lay() {
	var items []sheet.Item
	if len(s.sources) > 0 && s.sources[0].Snapshot != nil {
		items = sheet.Notices(s.env, s.sources[0].Snapshot.Notices)
	}
	s.notices = len(items)
	entries, nameWidth := s.entries, 0
	for i := 0; i < len(entries) && entries[i].Summary != nil; i++ {
		nameWidth = min(max(nameWidth, cells.Width(s.name(&entries[i]))), s.env.Width/4)
	}
	s.list.Lay(sheet.Join(sheet.Of(items...), sheet.Run{Count: len(entries), Item: func(i int) sheet.Item {
		e := &entries[i]
		item := sheet.Item{Draw: func() cells.Row { return s.draw(e, i == 0 && s.notices == 0, nameWidth) }}
		switch {
		case e.fold != nil:
			item.Name = fmt.Sprint("fold ", e.fold.context)
		case e.File != nil:
			item.Name = "file " + e.File.Path
			item.Text = e.File.Path
		default:
			item.Name = e.Source.Label + "\n" + string(e.Key)
			item.Text = e.Summary.ID
		}
		return item
	}}), s.env.Height)
	if !s.moved {
		s.list.Select(0)
		s.list.Select(s.notices)
		s.moved = len(s.entries) > 0 && s.sources[0].Snapshot != nil && s.sources[0].Snapshot.Unread == 0
	}
}

func (s *Screen) name(e *Entry) string {
	switch {
	case e.task != nil:
		return sanitize.Line(e.Summary.Task.Unit)
	case e.Source != s.sources[0]:
		return sanitize.Line(e.Source.Label) + ":" + format.Name(e.Summary)
	}
	return format.Name(e.Summary)
}

func (s *Screen) draw(e *Entry, first bool, nameWidth int) cells.Row {
	width := min(s.env.Width, widest) - 2
	var row cells.Row
	if e.heading != "" {
		if !first && s.env.Height > 12 {
			row.Head = []string{""}
		}
		row.Head = append(row.Head, s.drawHeading(e, width)...)
	}
	switch {
	case e.fold != nil:
		row.Body = []string{s.drawFold(e.fold, width)}
	case e.File != nil:
		row.Body = s.drawFile(e.File, width)
	default:
		row.Body = s.drawContract(e, nameWidth, width)
	}
	return row
}

func (s *Screen) drawHeading(e *Entry, width int) []string {
	t, b := s.env.Theme, e.breakdown
	if b == nil {
		return []string{cells.Heading(t, e.heading, width)}
	}
	title := sanitize.Line(b.Path)
	if e.Source != s.sources[0] {
		title = sanitize.Line(e.Source.Label) + ":" + title
	}
	figures := []string{english.Count(len(b.Tasks), "task")}
	if b.Hours > 0 {
		figures = append(figures, fmt.Sprintf("%g h", b.Hours))
	}
	if len(b.CriticalPath) > 1 {
		path := sanitize.Line(strings.Join(b.CriticalPath, " "+t.Sign.Arrow+" "))
		figures = append(figures, fmt.Sprintf("critical path (%g h) %s", b.CriticalHours, path))
	}
	lines := cells.Hang("  ", t.Faint.Paint(strings.Join(figures, " "+t.Sign.Dot+" ")), width)
	return append([]string{cells.Heading(t, title, width)}, lines[:min(len(lines), 3)]...)
}

func (s *Screen) drawContract(e *Entry, nameWidth, width int) []string {
	t, c := s.env.Theme, e.Summary
	name, title := t.Strong.Paint(s.name(e)), format.Title(c)
	if sectionOf(c) > agentsSection {
		name = s.name(e)
		title = t.Faint.Paint(title)
	}
	lead := marker(t, c) + " "
	f := factsOf(t, c)
	age := t.Faint.Paint(format.Age(s.env.Now, c.Updated))
	var lines []string
	if s.env.Width < oneLine {
		lines = []string{
			cells.Spread(lead+name+" "+title, age, width, t.Sign.More),
			"  " + cells.Cut(f.joined(t), width-2, ""),
		}
	} else {
		if s.env.Width < roomy && c.Approval == model.ApprovalLapsed {
			title = format.Join(t, f.standing, title)
		}
		if title == "" {
			nameWidth = cells.Width(name)
		}
		left := lead + cells.Fit(name, nameWidth, t.Sign.More) + "  " + title
		right := " " + f.columns(s.env.Width >= roomy) + cells.Spaces(3-cells.Width(age)) + age
		lines = []string{cells.Spread(left, right, width, t.Sign.More)}
	}
	if e.task != nil {
		lines = append(lines, "  "+cells.Cut(placeOf(t, e.task), width-2, t.Sign.More))
	}
	return lines
}

func marker(t *theme.Theme, c *model.Summary) string {
	if Waits(c) {
		return t.Accent.Paint(t.Sign.Waiting)
	}
	return " "
}

// placeOf says where a task stands in its breakdown.
func placeOf(t *theme.Theme, task *model.BreakdownTask) string {
	readiness := t.Faint.Paint(string(task.Readiness))
	switch task.Readiness {
	case model.TaskReady:
		readiness = t.Good.Paint("ready")
	case model.TaskBlocked:
		readiness = t.Faint.Paint("blocked by " + sanitize.Line(strings.Join(task.BlockedBy, ", ")))
	case model.TaskDone:
	}
	var hours, pair, critical string
	if task.Task.Hours > 0 {
		hours = fmt.Sprintf("%g h", task.Task.Hours)
	}
	if task.Pair != "" {
		pair = "paired with " + sanitize.Line(task.Pair)
	}
	if task.Critical {
		critical = "critical"
	}
	return format.Join(t, readiness, t.Faint.Paint(hours), t.Faint.Paint(critical), t.Faint.Paint(pair))
}

// Sidebar draws the contracts around the selected one, a line each, and returns
// the contract on each line.
func (s *Screen) Sidebar(env screen.Env, selected Ref) (lines []string, refs []Ref) {
	add := func(line string, ref Ref) {
		lines = append(lines, line)
		refs = append(refs, ref)
	}
	t, width := env.Theme, env.Width-2
	at := s.index(selected)
	for i := max(at-env.Height/3, 0); i < len(s.entries) && len(lines) < env.Height; i++ {
		e := &s.entries[i]
		if e.Summary == nil {
			break
		}
		if e.heading != "" {
			if len(lines) > 0 {
				add("", Ref{})
			}
			add(" "+t.Faint.Paint(cells.Cut(sanitize.Line(e.heading), width, t.Sign.More)), Ref{})
		}
		bar, name := " ", s.name(e)
		if i == at {
			bar = t.Accent.Paint(t.Sign.Cursor)
			name = t.Strong.Paint(name)
		} else if sectionOf(e.Summary) > agentsSection {
			name = t.Faint.Paint(name)
		}
		state := t.State(e.Summary.State).Paint(string(e.Summary.State))
		add(bar+cells.Spread(marker(t, e.Summary)+" "+name, state, width, t.Sign.More), e.Ref)
	}
	return lines, refs
}
