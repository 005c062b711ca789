package ui

import (
	"cmp"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"parley/ui/dialog"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/theme"
)

// applySettings sets up the theme and keys. A fault in either is told, and the rest still applies.
func (a *app) applySettings() {
	place := a.memory.Place()
	name, badTheme := theme.Parse(cmp.Or(a.opts.Theme, a.user.Theme, place.Theme))
	a.display = a.term.Display(place.Light)
	a.theme = theme.New(name, a.display)
	var badKeys error
	a.keymap, badKeys = keys.New(a.user.Keys)
	if drafts := a.memory.Drafts(); len(drafts) > 0 {
		a.say("A draft is kept, and returns with its prompt: " + drafts[0].About)
	}
	if err := cmp.Or(badTheme, badKeys); err != nil {
		a.Refuse("in your settings: " + err.Error())
	}
}

func (a *app) askBackground() {
	if name := a.theme.Name; a.theme.Colour && name != theme.Dark && name != theme.Light {
		// Asked ahead of the frame, it is answered ahead of any key pressed on that
		// frame, and so never lands in an editor or the shell.
		a.term.AskBackground()
	}
}

func (a *app) setBackground(dark bool) {
	if dark != a.display.Dark {
		a.display.Dark = dark
		a.theme = theme.New(a.theme.Name, a.display)
	}
}

func (a *app) chooseTheme() {
	var choices []dialog.Choice
	for _, name := range theme.Names() {
		choices = append(choices, dialog.Choice{Name: name, Label: name, Pick: func() {
			place := a.memory.Place()
			place.Theme, a.theme = name, theme.New(name, a.display)
			a.memory.SetPlace(place)
			a.askBackground()
		}})
	}
	a.Open(dialog.NewMenu("Theme", choices))
}

func (a *app) resize(msg tea.WindowSizeMsg) {
	a.painter.Forget()
	// A terminal that nobody has sized reports nothing.
	if msg.Width > 0 && msg.Height > 0 {
		a.width, a.height = msg.Width, msg.Height
	}
}

// retakeTerminal turns on again what Bubble Tea leaves off after lending the terminal.
func (a *app) retakeTerminal() {
	a.painter.Forget()
	if a.alert.title = ""; a.user.Mouse {
		a.run(tea.EnableMouseCellMotion)
	}
}

type ticked struct{}

// tick moves the clock on. No age is finer than a minute, so nothing ticks faster.
func (a *app) tick() {
	if a.clock = a.now(); a.message == a.aging && !a.message.Trouble {
		a.message = screen.Say{} // It has stood for a minute, and is hiding the status.
	}
	a.aging = a.message
	a.run(a.after(time.Minute, ticked{}))
	a.findWorktrees()
}

type saved struct{ err error }

// remember notes where the person is, and writes what is unsaved, one write at a time.
func (a *app) remember() {
	if a.started {
		place := a.memory.Place()
		place.Contract, place.Screen, place.Thread = a.ref.Key, string(a.tab), 0
		place.Sort, place.Light = string(a.board.Order()), !a.display.Dark
		if criteria, ok := a.screen().(screen.Criteria); ok {
			place.Thread = criteria.Focus().Thread
		}
		a.memory.SetPlace(place)
	}
	if !a.saving && a.memory.Urgent() {
		a.saving = true
		a.run(func() tea.Msg { return saved{a.memory.Flush()} })
	}
}

func (a *app) takeSaved(msg saved) {
	if a.saving = false; msg.err != nil && a.dialog != nil {
		a.Refuse("your draft would not outlast a crash: " + msg.err.Error())
	}
}
