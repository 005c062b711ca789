package sheet

import (
	"parley/model"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/screen"
)

// Talk draws a conversation as its row stands.
func Talk(env screen.Env, talk []*model.Message, open bool, width int) []string {
	if open {
		return format.Talk(env.Theme, talk, width)
	}
	return format.FoldedTalk(env.Theme, talk, width, env.Keys.Key(keys.Open))
}

// TalkOnWhole makes an item of the conversation that is on no one criterion, if there is one.
func TalkOnWhole(env screen.Env) []Item {
	talk := env.Contract.TalkOn(0)
	if len(talk) == 0 {
		return nil
	}
	return []Item{{
		Name: "talk", Focus: screen.Focus{Text: talk[len(talk)-1].Text}, Urgency: UrgencyOfTalk(talk),
		DrawFolding: func(open bool) cells.Row { return cells.Row{Body: Talk(env, talk, open, env.Width-2)} },
	}}
}

// UrgencyOfTalk is the urgency of a row for its conversation alone.
func UrgencyOfTalk(talk []*model.Message) Urgency {
	if format.AsksPerson(talk) {
		return Asked
	}
	return Calm
}

// Notes makes an item of each of the contract's notes that is wanted.
func Notes(env screen.Env, wanted func(*model.Note) bool) []Item {
	const foldedNote = 3
	var items []Item
	for i := range env.Contract.Notes {
		note, first := &env.Contract.Notes[i], len(items) == 0
		if !wanted(note) {
			continue
		}
		draw := func(open bool) cells.Row {
			lines := format.Note(env.Theme, note, env.Width-3)
			if !open {
				lines = format.Fold(env.Theme, lines, format.First(lines, foldedNote), "  ", env.Keys.Key(keys.Open))
			}
			row := cells.Row{Body: cells.Indent(" ", lines)}
			if first {
				title := "Notes, which " + env.Keys.Key(keys.Carry) + " carries forward"
				row.Head = []string{" " + cells.Heading(env.Theme, title, env.Width-3)}
			}
			return row
		}
		items = append(items, Item{
			Name: "note " + note.Text, Focus: screen.Focus{Text: note.Text, Note: note}, DrawFolding: draw,
		})
	}
	return items
}
