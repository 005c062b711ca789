package ui

import (
	"github.com/charmbracelet/bubbles/key"

	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/document"
	"parley/ui/keys"
)

// hints is the search being typed, or the keys that matter now.
func (f *frame) hints() string {
	s := f.screens
	t, width := s.display.theme, s.display.width
	if field := s.search.field; field != nil {
		return " " + t.Key.Paint("/") + field.View(t, "", max(width-3, 1), 1)[0]
	}
	var actions []keys.Action
	if s.search.query != "" {
		actions = []keys.Action{keys.NextMatch, keys.Back}
	}
	if current := s.current(); current != nil {
		// It is left out below unless the row names a file.
		if _, wholeFiles := current.(*document.Screen); !wholeFiles {
			actions = append(actions, keys.View)
		}
		actions = append(actions, current.Hints()...)
	}
	help := dialog.Hints(t, width, s.keymap.Binding(keys.Help))
	return " " + cells.Spread(dialog.Hints(t, width-4-cells.Width(help), f.bindings(actions)...), help, width-2, "")
}

// bindings leaves out the actions that are disabled, and joins those that come in pairs.
func (f *frame) bindings(actions []keys.Action) []key.Binding {
	keymap := f.screens.keymap
	var bindings []key.Binding
	for _, action := range actions {
		switch {
		case action == keys.Earlier, action == keys.Pass, f.actions.disabledReason(action) != "":
		case action == keys.Later:
			both := keymap.Key(keys.Earlier) + " " + keymap.Key(action)
			bindings = append(bindings, dialog.Hint(both, f.screens.tab.steps))
		case action == keys.Fail:
			bindings = append(bindings, dialog.Hint(keymap.Key(keys.Pass)+"/"+keymap.Key(action), "pass/fail"))
		default:
			bindings = append(bindings, keymap.Binding(action))
		}
	}
	return bindings
}
