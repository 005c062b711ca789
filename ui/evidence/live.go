package evidence

import (
	"time"

	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/keys"
)

// liveHeight is the room that a running command's output takes.
func (s *Screen) liveHeight() int {
	if s.run == nil {
		return 0
	}
	return min(max(s.env.Height*2/5, 2), max(s.env.Height-2, 0))
}

// liveView is the running command with its latest lines.
func (s *Screen) liveView() []string {
	height := s.liveHeight()
	if height == 0 {
		return nil
	}
	t, run := s.env.Theme, s.run
	position := run.Position()
	if run.Plan.Mode != model.RunHere {
		position += " " + string(run.Plan.Mode)
	}
	bar := cells.Bar(t, t.Accent, len(run.Results), len(run.Plan.Steps), min(s.env.Width/8, 12))
	head := " " + bar + " " + t.Accent.Paint(position) + " " + t.Code.Paint(sanitize.Line(run.Command()))
	elapsed := t.Faint.Paint(run.Elapsed.Truncate(time.Second).String())
	stop := t.Key.Paint(s.env.Keys.Key(keys.Cancel)) + t.Faint.Paint(" stop")
	lines := []string{cells.Spread(head, elapsed+" "+stop, s.env.Width-1, t.Sign.More)}
	for _, line := range run.Lines[max(len(run.Lines)-height+1, 0):] {
		line = " " + t.Rule.Paint(t.Sign.Upright) + " " + sanitize.Text(line)
		lines = append(lines, cells.Cut(line, s.env.Width, t.Sign.More))
	}
	return cells.Fill(lines, height)
}
