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
			Needs: n.Kind != model.NoticeWorkspace,
			Draw:  func() cells.Row { return cells.Row{Body: format.Notice(env.Theme, n, env.Width-2)} },
		}
	}
	return items
}

// Warnings returns what the reader could not settle in the sources, as notices.
func Warnings(sources ...*model.Source) []model.Notice {
	var notices []model.Notice
	told := map[*contract.Document]bool{nil: true}
	for _, source := range sources {
		if source == nil || told[source.Document] {
			continue
		}
		told[source.Document] = true
		for _, w := range source.Document.Warnings {
			notices = append(notices, model.Notice{Kind: model.NoticeUnclear, Path: source.Path, Line: w.Line, Message: w.Message})
		}
	}
	return notices
}

// Remarks makes an item of what a reply says of the whole. Unless it is open,
// it shows only the first lines, on the reply's own side.
func Remarks(env screen.Env, columns cells.Columns, name string, part *contract.Part, open bool) Item {
	t := env.Theme
	return Item{
		Name:     name,
		Mentions: func(query string) bool { return format.RemarksMention(query, part) },
		Draw: func() cells.Row {
			excerpt := func(width int) []string {
				all, gist := format.Remarks(t, part, width), format.Remarks(t, format.Gist(part), width)
				return format.ExcerptFrom(t, all, gist, max(min(env.Height/6, 6), 1), "", env.Keys.Key(keys.Open))
			}
			heading := []string{" " + cells.Heading(t, name, env.Width-3)}
			switch {
			case open:
				return cells.Row{Head: heading, Body: cells.Indent(" ", format.Remarks(t, part, env.Width-3))}
			case columns.Split:
				return cells.Row{Body: columns.Join([]string{" " + t.Faint.Paint(name)}, excerpt(columns.Right))}
			}
			return cells.Row{Head: heading, Body: cells.Indent(" ", excerpt(env.Width-3))}
		},
	}
}

// Finding makes an item of a finding on the contract as a whole.
func Finding(env screen.Env, f lint.Finding) Item {
	return Item{
		Name: fmt.Sprint("finding ", f), Focus: screen.Focus{Text: f.Message, Finding: &f}, Needs: true,
		Draw: func() cells.Row { return cells.Row{Body: format.Finding(env.Theme, f, env.Width-2)} },
	}
}

// Folded returns the items, or if folded only those that need the person. In
// place of none, it returns one that says so.
func Folded(env screen.Env, items Run, folded bool) Run {
	if all := items; folded {
		var kept []int
		for i := range all.Count {
			if all.Item(i).Needs {
				kept = append(kept, i)
			}
		}
		items = Run{len(kept), func(i int) Item { return all.Item(kept[i]) }}
	}
	if items.Count > 0 {
		return items
	}
	text := "Nothing here needs a look."
	if !folded {
		text = "There are no criteria here; " + env.Keys.Key(keys.Document) + " shows the files."
	}
	nothing := cells.Row{Body: cells.Hang(" ", env.Theme.Faint.Paint(text), env.Width-2)}
	return Of(Item{Draw: func() cells.Row { return nothing }})
}
