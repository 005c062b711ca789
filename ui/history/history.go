// Package history is the screen that lists a contract's versions and
// decisions, newest first. It changes nothing.
package history

import (
	"fmt"

	"parley/contract"
	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/sheet"
)

// Screen is the History screen.
type Screen struct {
	list sheet.Sheet
	env  screen.Env
}

// New returns the screen for one contract.
func New() *Screen { return &Screen{} }

// Show lists the events.
func (s *Screen) Show(env screen.Env) {
	s.env = env
	entries := env.Contract.History
	day := func(at int) string {
		return entries[at].Event.Time.In(env.Now.Location()).Format("Monday 2 January 2006")
	}
	s.list.Lay(sheet.Run{Count: len(entries), Item: func(i int) sheet.Item {
		at := len(entries) - 1 - i
		entry := &entries[at]
		draw := func() cells.Row {
			if i > 0 && day(at) == day(at+1) {
				return s.draw(entry, "")
			}
			return s.draw(entry, day(at))
		}
		return sheet.Item{Name: string(entry.Event.ID), Focus: screen.Focus{Text: entry.Text}, Draw: draw}
	}}, env.Height)
}

func (s *Screen) draw(entry *model.Entry, heading string) cells.Row {
	t, event := s.env.Theme, &entry.Event
	sign, text := " ", sanitize.Text(entry.Text)
	switch {
	case entry.Void != "":
		sign = t.Faint.Paint(t.Sign.Skipped)
		text = t.Faint.Paint(text) + " " + t.Warn.Paint("("+sanitize.Line(entry.Void)+")")
	case event.Decision != nil:
		sign = t.Accent.Paint(t.Sign.Comment)
		text = t.Accent.Paint(sanitize.Line(event.Actor)) + " " + text
	case event.Seen == nil:
		text = t.Faint.Paint(text)
	}
	place := ""
	if entry.Round > 0 {
		place = fmt.Sprintf("R%d", entry.Round)
	}
	lead := fmt.Sprintf(" %s %-3s", event.Time.In(s.env.Now.Location()).Format("15:04"), place)
	row := cells.Row{Body: cells.Hang(t.Faint.Paint(lead)+sign+" ", text, s.env.Width-2)}
	if heading != "" {
		row.Head = []string{" " + cells.Heading(t, heading, s.env.Width-3)}
	}
	return row
}

// seen is the version under the cursor, or nil.
func (s *Screen) seen() *model.Seen {
	if entries := s.env.Contract.History; len(entries) > 0 {
		return entries[len(entries)-1-s.list.Cursor()].Event.Seen
	}
	return nil
}

// Act moves the cursor, and opens a version as it was.
func (s *Screen) Act(action keys.Action) bool {
	seen, env := s.seen(), s.env
	if action != keys.Open || seen == nil {
		return s.list.Move(action)
	}
	env.Host.Go(func() func() {
		data, err := env.Workspace.Version(seen.Version)
		if err != nil {
			return func() { env.Host.Refuse(err.Error()) }
		}
		version := versionDialog(seen, data)
		return func() { env.Host.Open(version) }
	})
	return true
}

func versionDialog(seen *model.Seen, data []byte) dialog.Dialog {
	text := string(data)
	// The reader knows the file's encoding.
	if doc, err := contract.Read(seen.Path, data, contract.Options{}); err == nil {
		text = doc.Text
	}
	return &dialog.Confirm{
		Title: fmt.Sprintf("%s at %.8s", sanitize.Line(seen.Path), sanitize.Line(string(seen.Version))),
		Body:  dialog.Short(func(width int) []string { return cells.Wrap(sanitize.Text(text), width) }),
	}
}

// Find moves to the nearest event that holds the query.
func (s *Screen) Find(query string, direction int) bool { return s.list.Find(query, direction) }

// Focus returns the event under the cursor, for copying.
func (s *Screen) Focus() screen.Focus { return s.list.Focus() }

// Click selects an event.
func (s *Screen) Click(_, y int) { s.list.Click(y) }

// View draws the events in view.
func (s *Screen) View() []string { return s.list.View(s.env.Theme) }

// Hints offers to open a version.
func (s *Screen) Hints() []keys.Action {
	if s.seen() != nil {
		return []keys.Action{keys.Open, keys.Undo, keys.Search}
	}
	return []keys.Action{keys.Undo, keys.Search}
}
