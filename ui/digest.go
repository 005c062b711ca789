package ui

import (
	"fmt"
	"slices"

	"parley/model"
	"parley/model/sanitize"
	"parley/ui/board"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/format"
	"parley/ui/screen"
)

// How many contracts a digest tells of, and how many of the latest things in each.
const (
	mostInDigest = 50
	mostNews     = 6
)

// news is what happened in one contract since the person last looked.
type news struct {
	board.Entry
	entries []model.Entry
}

// showDigest shows what is new in every contract.
func showDigest(s *screens, d *decider) {
	fresh, env := s.board.News(), s.env()
	if len(fresh) == 0 {
		env.Host.Say("Nothing is new since you last looked")
		return
	}
	fresh = fresh[:min(len(fresh), mostInDigest)]
	looked := make([]int, len(fresh))
	for i, e := range fresh {
		looked[i] = s.memory.Looked(e.Key)
	}
	markSeen := func() {
		for _, e := range fresh {
			s.memory.SetLooked(e.Summary)
		}
		s.arrange()
	}
	d.Await(func() func() {
		all := make([]news, len(fresh))
		for i, e := range fresh {
			all[i].Entry = e
			// One that has gone since the snapshot keeps just its heading.
			if c, err := e.Source.Workspace.Contract(e.Key); err == nil {
				entries := slices.DeleteFunc(slices.Clone(c.History), func(x model.Entry) bool { return !x.IsNews() })
				all[i].entries = entries[min(looked[i], len(entries)):]
			}
		}
		body := func(width int) []string { return drawDigest(env, all, width) }
		digest := &dialog.Confirm{
			Title: "Since you last looked", Body: dialog.Short(body),
			Answers: []dialog.Answer{{Key: "y", Verb: "mark all as seen", Then: markSeen}},
		}
		return func() { env.Host.Open(digest) }
	})
}

func drawDigest(env screen.Env, all []news, width int) []string {
	t := env.Theme
	var lines []string
	for i, n := range all {
		if i > 0 {
			lines = append(lines, "")
		}
		c := n.Summary
		state := t.State(c.State).Paint(string(c.State))
		if c.Waits() {
			state += t.Accent.Paint(", your turn")
		}
		name := n.Source.Prefix(t) + t.Strong.Paint(format.Name(c)) + " " + format.Title(c)
		lines = append(append(lines, cells.Spread(name, state, width, t.Sign.More)), n.DrawAttention(t, width)...)
		if earlier := len(n.entries) - mostNews; earlier > 0 {
			lines = append(lines, t.Faint.Paint(fmt.Sprintf("  %d earlier, in its History", earlier)))
		}
		for _, entry := range n.entries[max(0, len(n.entries)-mostNews):] {
			age := t.Faint.Paint(cells.Fit("  "+format.Age(env.Now, entry.Event.Time), 6, ""))
			lines = append(lines, cells.Hang(age, sanitize.Line(entry.Text), width)...)
		}
	}
	return lines
}
