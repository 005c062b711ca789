package board

import (
	"fmt"
	"slices"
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

func (s *Screen) layOut() {
	items := s.noticeItems()
	s.notices = len(items)
	entries, nameWidth := s.entries, s.nameWidth()
	s.list.Lay(sheet.Join(sheet.Of(items...), sheet.Run{Count: len(entries), Item: func(i int) sheet.Item {
		e := &entries[i]
		item := sheet.Item{Draw: func() cells.Row { return s.draw(e, i == 0 && s.notices == 0, nameWidth) }}
		switch {
		case e.fold != nil:
			item.Name = "fold"
		case e.File != nil:
			item.Name = "file " + e.Source.Project + "\n" + e.File.Path
			item.Text = e.File.Path
		default:
			item.Name = e.Source.Workspace.Root() + "\n" + string(e.Key)
			item.Text = e.Summary.ID
		}
		return item
	}}), s.env.Height)
	if !s.moved {
		s.list.Select(0)
		s.list.Select(s.notices)
		s.moved = s.total > 0 && !reading(s.sources) && !slices.ContainsFunc(entries, func(e Entry) bool {
			return e.checking
		})
	}
}

// noticeItems lists each project's notices, but for those that have been read.
func (s *Screen) noticeItems() []sheet.Item {
	var items []sheet.Item
	for _, source := range s.sources {
		if source.Snapshot == nil || source.Branch != "" {
			continue
		}
		for _, n := range source.Snapshot.Notices {
			n.Message = source.Prefix(s.env.Theme) + n.Message
			if slices.Contains(s.read, n) {
				continue
			}
			item := sheet.Notices(s.env, []model.Notice{n})[0]
			draw := item.Draw
			item.Draw = func() cells.Row {
				if n.Once && !slices.Contains(s.shown, n) {
					s.shown = append(s.shown, n)
				}
				return draw()
			}
			items = append(items, item)
		}
	}
	return items
}

// nameWidth is a width that most names fit. The few longer ones take their room
// from their own titles, and not from every row's.
func (s *Screen) nameWidth() int {
	const sample = 200
	var widths []int
	for i := 0; i < min(len(s.entries), sample) && s.entries[i].Summary != nil; i++ {
		widths = append(widths, cells.Width(s.name(s.env.Theme, &s.entries[i], s.nameRoom())))
	}
	if len(widths) == 0 {
		return 0
	}
	slices.Sort(widths)
	usual, longest := widths[len(widths)*3/4], widths[len(widths)-1]
	const slack = 4
	if longest <= usual+slack {
		usual = longest
	}
	return min(usual, s.nameRoom())
}

// nameRoom is as much of a line as a name's folder may fill.
func (s *Screen) nameRoom() int { return min(s.env.Width, widest) * 3 / 10 }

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
		row.Body = s.drawFile(e, width)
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
	title := e.Source.Prefix(t) + sanitize.Line(b.Path)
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
	name, title := s.name(t, e, s.nameRoom()), format.Title(c)
	if sectionOf(c) > agentsSection {
		title = t.Faint.Paint(title)
	} else {
		name = t.Strong.Paint(name)
	}
	lead := marker(t, c) + " "
	f := factsOf(t, c)
	if s.isNew(c) {
		f.flags = strings.TrimSpace(f.flags + " " + t.Accent.Paint("new"))
	}
	age := t.Faint.Paint(format.Age(s.env.Now, c.Updated))
	var lines []string
	if s.env.Width < oneLine {
		lines = []string{
			cells.Spread(lead+name+" "+title, age, width, t.Sign.More),
			"  " + cells.Cut(format.Join(t, f.joined(t), allClear(t, e)), width-2, ""),
		}
	} else {
		if s.env.Width < roomy && c.Approval == model.ApprovalLapsed && !c.Waits() {
			title = format.Join(t, f.standing, title)
		}
		left := lead + name + cells.Spaces(nameWidth-cells.Width(name)) + "  " + title
		right := " " + f.columns(s.env.Width >= roomy) + cells.Spaces(ageWidth-cells.Width(age)) + age
		switch note := allClear(t, e); {
		case note == "":
		case cells.Width(left+"  "+note+" "+right) <= width:
			right = note + " " + right
		default:
			lines = []string{"    " + note}
		}
		lines = slices.Insert(lines, 0, cells.Spread(left, right, width, t.Sign.More))
	}
	lines = append(lines, e.DrawAttention(t, width)...)
	if e.task != nil {
		lines = append(lines, "  "+cells.Cut(placeOf(t, e.task), width-2, t.Sign.More))
	}
	return lines
}

func marker(t *theme.Theme, c *model.Summary) string {
	if c.Waits() {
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
		state := t.State(e.Summary.State).Paint(string(e.Summary.State))
		bar, name := " ", s.name(t, e, width-cells.Width("  "+state+" "))
		if i == at {
			bar = t.Accent.Paint(t.Sign.Cursor)
			name = t.Strong.Paint(name)
		} else if sectionOf(e.Summary) > agentsSection {
			name = t.Faint.Paint(name)
		}
		add(bar+cells.Spread(marker(t, e.Summary)+" "+name, state, width, t.Sign.More), e.Ref)
	}
	return lines, refs
}
