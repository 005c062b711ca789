package board

import (
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/keys"
)

// drawEmpty says what Parley is waiting for and how to start, in as many words as fit.
func (s *Screen) drawEmpty(height int) []string {
	t, width := s.env.Theme, min(s.env.Width-4, 72)
	if len(s.sources) == 0 || reading(s.sources) {
		return s.drawNames(height)
	}
	if s.total > 0 {
		back, filter := s.env.Keys.Key(keys.Back), s.env.Keys.Key(keys.Filter)
		text := "No contract matches. " + back + " clears the search; " + filter + " changes the filter."
		return append([]string{""}, cells.Hang("  ", t.Faint.Paint(text), width)...)
	}
	command := func(line, why string) string {
		if width < 60 {
			return t.Code.Paint(line)
		}
		return t.Code.Paint(cells.Fit(line, 28, "")) + t.Faint.Paint(why)
	}
	title := t.Strong.Paint("Waiting for a contract") + " in " + sanitize.Line(s.Dir)
	about := "\n\nWhen an agent writes a proposal here, in Markdown, JSON or YAML, it appears at once, " +
		"and reviews and grades line up beside it."
	start := "\n\n" + command("parley demo", "watch two scripted agents") +
		"\n" + command("parley new > sprint-1.md", "write a contract yourself") +
		"\n" + command("parley init --agent claude", "set up Claude Code (or codex, gemini)")
	lines := cells.Hang("  ", "\n"+title+about+start, width+2)
	if len(lines) > height {
		lines = cells.Hang("  ", title+start, width+2)
	}
	return lines
}

// Names lists the first contracts of a Board that is large enough to take a moment to open.
func (s *Screen) Names() []string {
	const large, screenful = 200, 60
	if s.total < large {
		return nil
	}
	var names []string
	for _, e := range s.entries[:min(len(s.entries), screenful)] {
		if e.Summary != nil {
			names = append(names, e.Summary.ID+"  "+e.Summary.Title)
		}
	}
	return names
}

// drawNames shows the contracts that were there last time, with no state, since that may have changed.
func (s *Screen) drawNames(height int) []string {
	t, names := s.env.Theme, s.memory.Names()
	if len(names) == 0 {
		return nil
	}
	lines := []string{cells.Heading(t, "Checking", min(s.env.Width, widest)-2)}
	for _, name := range names[:min(len(names), max(height-1, 0))] {
		lines = append(lines, "   "+t.Faint.Paint(sanitize.Line(name)))
	}
	return lines
}
