package evidence

import (
	"context"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"parley/contract/lint"
	"parley/model/check"
	"parley/model/git"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/theme"
)

// detail is what the selected row opens: a diff, a command's output, a
// finding's reason or the handoff's text.
type detail struct {
	// open is set while it fills the screen.
	open  bool
	pager cells.Pager
	lines []string
	// drawn says what lines are of.
	drawn detailKey
	diff  diffed
	busy  bool
}

type detailKey struct {
	id     string
	width  int
	theme  *theme.Theme
	report *check.Report
	diff   diffOf
}

// diffOf names one file's diff at one state of the code.
type diffOf struct {
	change git.Change
	base   git.ID
	tree   string
}

type diffed struct {
	of   diffOf
	text string
	err  error
}

func (s *Screen) detailWidth() int {
	if s.detail.open || !s.wide() {
		return s.env.Width
	}
	return s.env.Width - s.listWidth() - 1
}

func (s *Screen) open() tea.Cmd {
	s.detail.open = s.selected().hasDetail()
	return s.follow()
}

func (s *Screen) actOnDetail(action keys.Action) (tea.Cmd, bool) {
	switch action {
	case keys.Back, keys.Open:
		s.detail.open = false
	case keys.Earlier, keys.Later:
		direction, step := 1, s.selected().step
		if action == keys.Earlier {
			direction = -1
		}
		s.list.Seek(direction, func(i int) bool { return s.rows[i].step == step && s.rows[i].hasDetail() })
	case keys.Next:
		return nil, s.detail.pager.Move(keys.PageDown)
	default:
		return nil, s.detail.pager.Move(action)
	}
	return s.follow(), true
}

// wantedDiff names the selected file's diff, if it is in view.
func (s *Screen) wantedDiff() (diffOf, bool) {
	file, checked := s.selected().file, s.checked(s.shown)
	if file == nil || checked == nil || !s.detail.open && !s.wide() {
		return diffOf{}, false
	}
	return diffOf{file.Change, checked.Base.Commit, checked.Tree}, true
}

// follow brings the detail up to the cursor. One diff is read at a time, so a
// held key starts no crowd of processes.
func (s *Screen) follow() tea.Cmd {
	s.drawDetail()
	of, wanted := s.wantedDiff()
	if !wanted || s.detail.busy || s.detail.diff.of == of {
		return nil
	}
	s.detail.busy = true
	ws := s.env.Workspace
	return func() tea.Msg {
		ctx := context.Background()
		repo, err := git.Open(ctx, ws.Project())
		if err != nil {
			return diffed{of: of, err: err}
		}
		text, err := repo.Diff(ctx, of.base, of.change)
		return diffed{of, text, err}
	}
}

func (s *Screen) takeDiff(msg diffed) tea.Cmd {
	s.detail.diff, s.detail.busy = msg, false
	return s.follow()
}

func (s *Screen) drawDetail() {
	d, r := &s.detail, s.selected()
	if d.open = d.open && r.hasDetail(); !d.open && !s.wide() {
		return
	}
	height := s.bodyHeight()
	if !d.open {
		height--
	}
	key := detailKey{r.id, s.detailWidth(), s.env.Theme, s.checked(s.shown), d.diff.of}
	if r.file != nil {
		key.report = nil // A long diff is not worth drawing again at every check.
	}
	if key.id != d.drawn.id {
		d.pager = cells.Pager{}
	}
	if key != d.drawn {
		d.drawn, d.lines = key, s.detailLines(r, max(key.width-2, 1))
	}
	d.pager.Set(d.lines, height)
}

func (s *Screen) detailLines(r row, width int) []string {
	t := s.env.Theme
	switch diff := s.detail.diff; {
	case r.file != nil && diff.of.change.Path != r.file.Path:
		return []string{t.Faint.Paint("Reading the diff" + t.Sign.More)}
	case r.file != nil && diff.err != nil:
		return cells.Wrap(t.Bad.Paint(sanitize.Line(diff.err.Error())), width)
	case r.file != nil:
		return diffLines(t, diff.text, width)
	case r.command != nil:
		return outputLines(t, r.command, width)
	case r.finding != nil:
		info, _ := lint.Lookup(r.finding.Rule)
		return cells.Wrap(strings.Join([]string{
			format.Inline(t, "", r.finding.Message), t.Faint.Paint(format.Place(r.finding.Path, r.finding.Line)), "",
			t.Strong.Paint("Why it matters"), format.Inline(t, "", info.Reason), "", t.Strong.Paint("What to do"), format.Inline(t, "", r.finding.Fix),
		}, "\n"), width)
	case r.handoff != nil:
		return verbatim("", r.handoff.Document.Text, width)
	}
	return nil
}

func (s *Screen) detailView(width int) []string {
	t, r := s.env.Theme, s.selected()
	title := r.text
	switch {
	case r.finding != nil:
		title = string(r.finding.Rule)
	case r.handoff != nil:
		title = r.handoff.Path
	case !r.hasDetail():
		return nil
	}
	lines := []string{" " + cells.Spread(t.Strong.Paint(sanitize.Line(title)), t.Faint.Paint(s.detail.pager.Position()), width-2, t.Sign.More)}
	for _, line := range s.detail.pager.View() {
		lines = append(lines, " "+line)
	}
	return lines
}

// verbatim breaks text at the width and nowhere else, so that no space is lost.
func verbatim(style theme.Style, text string, width int) []string {
	lines := strings.Split(ansi.Hardwrap(sanitize.Text(strings.TrimSuffix(text, "\n")), max(width, 1), true), "\n")
	for i, line := range lines {
		lines[i] = style.Paint(line)
	}
	return lines
}

func diffLines(t *theme.Theme, diff string, width int) []string {
	var lines []string
	inHunk := false
	for line := range strings.Lines(diff) {
		style := t.Faint
		switch {
		case strings.HasPrefix(line, "@@"):
			inHunk, style = true, t.Accent
		case strings.HasPrefix(line, "diff "):
			inHunk = false
			continue
		case !inHunk && (strings.HasPrefix(line, "index ") || strings.HasPrefix(line, "--- ") || strings.HasPrefix(line, "+++ ")):
			continue
		case inHunk && line[0] == '+':
			style = t.Good
		case inHunk && line[0] == '-':
			style = t.Bad
		case inHunk:
			style = ""
		}
		lines = append(lines, verbatim(style, line, width)...)
	}
	return lines
}

func outputLines(t *theme.Theme, c *check.Command, width int) []string {
	var lines []string
	for _, f := range c.Findings {
		lines = append(lines, format.Finding(t, f, width)...)
	}
	add := func(where string, r *check.Result) {
		if r == nil {
			return
		}
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, cells.Wrap(outcome(t, r)+t.Faint.Paint(" "+sanitize.Line(where)+", in "+r.Took()), width)...)
		if r.Tail == "" {
			lines = append(lines, t.Faint.Paint("(no output)"))
		} else {
			lines = append(lines, verbatim("", r.Tail, width)...)
		}
	}
	add("here", c.Here)
	add("on the base", c.Baseline)
	for _, r := range c.Combined {
		add("combined with "+strings.Join(r.With, ", "), &r)
	}
	if len(lines) == 0 {
		return []string{t.Faint.Paint("It has not been run.")}
	}
	return lines
}
