package ui

import (
	"slices"
	"strings"

	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/format"
	"parley/ui/keys"
)

// actionMenu lists every action: first those that can be carried out now.
func actionMenu(a *actions) *dialog.Menu {
	var enabled, disabled []dialog.Choice
	for _, group := range keys.Table() {
		for _, b := range group.Bindings {
			choice := dialog.Choice{
				Name: string(b.Action), Label: b.Help, Disabled: format.Sentence(a.disabledReason(b.Action)),
				Pick: func() { a.run(b.Action) },
			}
			if bound := a.screens.keymap.Binding(b.Action).Keys(); len(bound) > 0 {
				choice.Aside = bound[0]
			}
			if choice.Disabled == "" {
				enabled = append(enabled, choice)
			} else {
				disabled = append(disabled, choice)
			}
		}
	}
	return dialog.NewMenu("Actions", append(enabled, disabled...))
}

// helpDialog lists the keys and the signs, in two columns where there is room.
func helpDialog(a *actions) *dialog.Confirm {
	const twoColumnsFrom, gap = 100, "   "
	return &dialog.Confirm{Title: "Keys", Wide: true, Body: dialog.Short(func(width int) []string {
		if width < twoColumnsFrom {
			return slices.Concat(helpSections(a, width)...)
		}
		column := (width - len(gap)) / 2
		var left, right []string
		for _, section := range helpSections(a, column) {
			if len(left) <= len(right) {
				left = append(left, section...)
			} else {
				right = append(right, section...)
			}
		}
		return cells.Beside(left, column, gap, right)
	})}
}

func helpSections(a *actions, width int) [][]string {
	t := a.screens.display.theme
	var sections [][]string
	for _, group := range keys.Table() {
		lines := []string{cells.Heading(t, group.Title, width)}
		for _, b := range group.Bindings {
			lines = append(lines, helpEntry(a, b, width)...)
		}
		sections = append(sections, append(lines, ""))
	}
	return append(sections, append([]string{cells.Heading(t, "Signs", width)}, format.Legend(t, width)...))
}

// helpEntry draws an action's keys and its sentence, faint if it does nothing here.
func helpEntry(a *actions, b keys.Binding, width int) []string {
	const keyWidth = 10
	t, keymap := a.screens.display.theme, a.screens.keymap
	key, help := keymap.Key(b.Action), b.Help
	if all := strings.Join(keymap.Binding(b.Action).Keys(), " "); all != "" && len(all) < keyWidth {
		key = all
	}
	if len(key) >= keyWidth {
		help += " (" + key + ")"
		key = keymap.Key(keys.Menu)
	}
	key = cells.Fit(key, keyWidth, "")
	if a.disabledReason(b.Action) != "" {
		return cells.Hang(t.Faint.Paint(key), t.Faint.Paint(help), width)
	}
	return cells.Hang(t.Key.Paint(key), help, width)
}
