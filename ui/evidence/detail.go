package evidence

import (
	"context"
	"strings"

	"parley/contract/lint"
	"parley/model/check"
	"parley/model/git"
	"parley/model/sanitize"
	"parley/model/workspace"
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
	drawn   detailKey
	diff    fileDiff
	loading bool
}

type detailKey struct {
	id     string
	width  int
	theme  *theme.Theme
	report *check.Report
	diff   diffKey
}

// diffKey names one file's diff at one state of the code.
type diffKey struct {
	change git.Change
	base   git.ID
	tree   string
}

type fileDiff struct {
	of   diffKey
	text string
	err  error
}

func (s *Screen) detailWidth() int {
	if s.detail.open || !s.wide() {
		return s.env.Width
	}
	return s.env.Width - s.listWidth() - 1
}

func (s *Screen) actOnDetail(action keys.Action) bool {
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
		return s.detail.pager.Move(keys.PageDown)
	default:
		return s.detail.pager.Move(action)
	}
	s.follow()
	return true
}

func (s *Screen) detailInView() bool { return s.detail.open || s.wide() }

// follow brings the detail up to the cursor. One diff is read at a time, so a
// held key starts no crowd of processes.
func (s *Screen) follow() {
	s.drawDetail()
	file := s.selected().file
	if file == nil || !s.detailInView() {
		return
	}
	wanted := diffKey{file.Change, s.report.Base.Commit, s.report.Tree}
	if s.sincePrevious {
		wanted.base = s.report.Previous
	}
	if s.detail.loading || s.detail.diff.of == wanted {
		return
	}
	s.detail.loading = true
	ws := s.env.Workspace
	s.env.Host.Go(func() func() {
		diff := readDiff(ws, wanted)
		return func() {
			s.detail.diff = diff
			s.detail.loading = false
			s.follow()
		}
	})
}

func readDiff(ws *workspace.Workspace, of diffKey) fileDiff {
	ctx := context.Background()
	repo, err := ws.Repo(ctx)
	if err != nil {
		return fileDiff{of: of, err: err}
	}
	text, err := repo.Diff(ctx, of.base, of.change)
	return fileDiff{of, text, err}
}

func (s *Screen) drawDetail() {
	d, r := &s.detail, s.selected()
	d.open = d.open && r.hasDetail()
	if !s.detailInView() {
		return
	}
	height := s.bodyHeight()
	if !d.open {
		height--
	}
	key := detailKey{r.id, s.detailWidth(), s.env.Theme, s.report, d.diff.of}
	if r.file != nil {
		key.report = nil // A long diff is not worth drawing again at every check.
	}
	if key.id != d.drawn.id {
		d.pager = cells.Pager{}
	}
	if key != d.drawn {
		d.drawn = key
		d.lines = s.detailLines(r, max(key.width-2, 1))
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
			t.Strong.Paint("Why it matters"), format.Inline(t, "", info.Reason), "",
			t.Strong.Paint("What to do"), format.Inline(t, "", r.finding.Fix),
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
	position := t.Faint.Paint(s.detail.pager.Position())
	lines := []string{" " + cells.Spread(t.Strong.Paint(sanitize.Line(title)), position, width-2, t.Sign.More)}
	for _, line := range s.detail.pager.View() {
		lines = append(lines, " "+line)
	}
	return lines
}

func verbatim(style theme.Style, text string, width int) []string {
	return cells.Verbatim(style, sanitize.Text(text), width)
}

func diffLines(t *theme.Theme, diff string, width int) []string {
	var lines []string
	inHunk := false
	for line := range strings.Lines(diff) {
		style := t.Faint
		switch {
		case strings.HasPrefix(line, "@@"):
			inHunk = true
			style = t.Accent
		case strings.HasPrefix(line, "diff "):
			inHunk = false
			continue
		case !inHunk && isDiffHeader(line):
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

func isDiffHeader(line string) bool {
	word, _, _ := strings.Cut(line, " ")
	return word == "index" || word == "---" || word == "+++"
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
		heading := format.Result(t, r) + t.Faint.Paint(" "+sanitize.Line(where)+", in "+r.Took())
		lines = append(lines, cells.Wrap(heading, width)...)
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
