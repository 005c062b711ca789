// Package stats is the screen of measures over the whole workspace, with small
// charts. It reads the workspace only in the background.
package stats

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"parley/model"
	"parley/model/sanitize"
	"parley/model/stats"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/theme"
)

// Screen is the Stats screen.
type Screen struct {
	env     screen.Env
	last    loaded
	loading bool
	pager   cells.Pager
}

type loaded struct {
	// of fingerprints the contracts that were measured.
	of    uint64
	stats *stats.Stats
	err   error
}

// New returns the screen, with nothing loaded.
func New() *Screen { return &Screen{} }

// Show draws the last measures, and takes new ones if any contract has changed.
func (s *Screen) Show(env screen.Env) {
	s.env = env
	s.pager.Set(s.lines(), env.Height)
	of := fingerprint(env.Snapshot)
	if s.loading || of == s.last.of {
		return
	}
	s.loading = true
	env.Host.Go(func() func() {
		measured, err := stats.Load(context.Background(), env.Workspace, env.Snapshot)
		return func() {
			s.last = loaded{of, measured, err}
			s.loading = false
			s.Show(s.env)
		}
	})
}

func fingerprint(snap *model.Snapshot) uint64 {
	hash := fnv.New64a()
	for i := range snap.Contracts {
		fmt.Fprint(hash, snap.Contracts[i].Key, snap.Contracts[i].Revision)
	}
	return hash.Sum64()
}

// Act scrolls, and copies the overrulings.
func (s *Screen) Act(action keys.Action) bool {
	if action != keys.Copy {
		return s.pager.Move(action)
	}
	s.copyOverrulings()
	return true
}

func (s *Screen) hasOverrulings() bool {
	return s.last.stats != nil && len(s.last.stats.Overrulings) > 0
}

func (s *Screen) copyOverrulings() {
	if !s.hasOverrulings() {
		s.env.Host.Say("There are no overrulings to copy.")
		return
	}
	var text strings.Builder
	for _, o := range s.last.stats.Overrulings {
		if err := json.NewEncoder(&text).Encode(o); err != nil {
			s.env.Host.Refuse(err.Error())
			return
		}
	}
	s.env.Host.Copy("the overrulings, as lines of JSON", text.String())
}

// Hints implements screen.Screen.
func (s *Screen) Hints() []keys.Action {
	if !s.hasOverrulings() {
		return nil
	}
	return []keys.Action{keys.Copy}
}

// Find implements screen.Finder.
func (s *Screen) Find(query string, direction int) bool { return s.pager.Find(query, direction) }

// View implements screen.Screen.
func (s *Screen) View() []string { return s.pager.View() }

func (s *Screen) lines() []string {
	t, width, measured := s.env.Theme, max(s.env.Width-2, 1), s.last.stats
	var lines []string
	switch {
	case s.last.err != nil:
		lines = cells.Wrap(t.Bad.Paint(sanitize.Line("Could not measure "+s.last.err.Error())), width)
	case measured == nil:
		lines = []string{t.Faint.Paint("Measuring" + t.Sign.More)}
	case measured.Contracts == 0:
		lines = cells.Wrap("No data: there are no contracts yet.", width)
	default:
		lines = append(grid(t, measured.Measures(), width), overrulings(t, measured.Overrulings, width)...)
	}
	for i, line := range lines {
		lines[i] = " " + line
	}
	return lines
}

// grid sets the charts in as many columns as fit, up to three.
func grid(t *theme.Theme, measures []stats.Measure, width int) []string {
	const narrowest, gap = 37, "    "
	columns := min(max((width+len(gap))/(narrowest+len(gap)), 1), 3)
	each := (width - (columns-1)*len(gap)) / columns
	var lines []string
	for group := range slices.Chunk(measures, columns) {
		row := chart(t, group[0], each)
		for i, m := range group[1:] {
			row = cells.Beside(row, (i+1)*(each+len(gap)), "", chart(t, m, each))
		}
		lines = append(append(lines, row...), "")
	}
	return lines
}

func chart(t *theme.Theme, m stats.Measure, width int) []string {
	lines := cells.Wrap(t.Strong.Paint(m.Title), width)
	if m.Value == "" {
		return append(lines, cells.Wrap(t.Faint.Paint("no data: "+m.Missing), width)...)
	}
	lines = append(lines, t.Accent.Paint(m.Value))
	const label = 13
	for _, bar := range m.Bars {
		digits := len(fmt.Sprint(bar.Of))
		room := max(min(width-label-digits-1, 40), 1)
		// Rounding up keeps one in a thousand from looking like none.
		filled := (bar.Count*room + bar.Of - 1) / bar.Of
		count := fmt.Sprintf(" %*d", digits, bar.Count)
		lines = append(lines, cells.Fit(bar.Label, label, "")+cells.Bar(t, t.Accent, filled, room, room)+count)
	}
	return lines
}

// overrulings lists the latest first.
func overrulings(t *theme.Theme, all []model.Ruling, width int) []string {
	if len(all) == 0 {
		return nil
	}
	const most = 100
	lines := []string{cells.Heading(t, "Where you overruled the evaluator", width)}
	for _, o := range slices.Backward(all[max(len(all)-most, 0):]) {
		lines = slices.Concat(lines, cells.Wrap(format.Inline(t, "", o.Subject()), width),
			cells.Hang(t.Faint.Paint("  evaluator "), sanitize.Line(o.Evaluator.String()), width),
			cells.Hang(t.Accent.Paint("  you       "), sanitize.Line(o.Person.String()), width))
	}
	if len(all) > most {
		lines = append(lines, t.Faint.Paint(fmt.Sprintf("and %d earlier", len(all)-most)))
	}
	return lines
}
