package sheet

import (
	"fmt"

	"parley/contract"
	"parley/contract/lint"
	"parley/model"
	"parley/ui/cells"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/screen"
)

// Notices makes an item of each notice.
func Notices(env screen.Env, notices []model.Notice) []Item {
	items := make([]Item, len(notices))
	for i, n := range notices {
		items[i] = Item{
			Name:  fmt.Sprint("notice ", n),
			Focus: screen.Focus{Text: n.String()},
			Draw:  func() cells.Row { return cells.Row{Body: format.Notice(env.Theme, n, env.Width-2)} },
		}
		switch {
		case n.ShutsGate:
			items[i].Urgency = ShutsGate
		case n.Kind != model.NoticeWorkspace:
			items[i].Urgency = Warned
		}
	}
	return items
}

// Remarks makes an item of what a reply says of the whole. Folded, it shows its
// first sentences. With alwaysOpen it is never folded.
func Remarks(env screen.Env, name string, part *contract.Part, alwaysOpen bool) Item {
	var cites []string
	for _, section := range part.Sections {
		cites = append(cites, section.Text)
	}
	return Item{
		Name:     name,
		Focus:    screen.Focus{Cites: cites},
		Mentions: func(query string) bool { return format.RemarksMention(query, part) },
		DrawFolding: func(open bool) cells.Row {
			draw := func(part *contract.Part) []string { return format.Remarks(env.Theme, part, env.Width-3) }
			return drawProse(env, name, draw(part), draw(format.FromFirstSentence(part)), open || alwaysOpen)
		},
	}
}

// Prose makes an item of some Markdown under a title.
func Prose(env screen.Env, title, source string) Item {
	return Item{Name: title, Focus: screen.Focus{Text: source}, DrawFolding: func(open bool) cells.Row {
		lines := format.Prose(env.Theme, source, env.Width-3)
		return drawProse(env, title, lines, lines, open)
	}}
}

// drawProse draws lines under a title or, unless open, the start of an excerpt of them.
func drawProse(env screen.Env, title string, lines, excerpt []string, open bool) cells.Row {
	if most := max(min(env.Height/6, 6), 1); !open && len(lines) > most+1 {
		lines = format.Fold(env.Theme, lines, format.First(excerpt, most), "", env.Keys.Key(keys.Open))
	}
	return cells.Row{Head: []string{" " + cells.Heading(env.Theme, title, env.Width-3)}, Body: cells.Indent(" ", lines)}
}

// Finding makes an item of a finding on the contract as a whole.
func Finding(env screen.Env, f lint.Finding) Item {
	return Item{
		Name: fmt.Sprint("finding ", f), Focus: screen.Focus{Text: f.Message, Finding: &f}, Urgency: UrgencyOf(f),
		Draw: func() cells.Row { return cells.Row{Body: format.Finding(env.Theme, f, env.Width-2)} },
	}
}

// Focused returns the items, or if focused only those that need the person. In
// place of none, it returns one that says so.
func Focused(env screen.Env, items Run, focused bool) Run {
	if all := items; focused {
		var kept []int
		for i := range all.Count {
			if all.Item(i).Urgency > Calm {
				kept = append(kept, i)
			}
		}
		items = Run{len(kept), func(i int) Item { return all.Item(kept[i]) }}
	}
	if items.Count > 0 {
		return items
	}
	text := "Nothing here needs a look."
	if !focused {
		text = "There are no criteria here; " + env.Keys.Key(keys.Document) + " shows the files."
	}
	nothing := cells.Row{Body: cells.Hang(" ", env.Theme.Faint.Paint(text), env.Width-2)}
	return Of(Item{Draw: func() cells.Row { return nothing }})
}
