package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"parley/model/config"
	"parley/ui/dialog"
	"parley/ui/terminal"
	"parley/ui/theme"
	"parley/ui/uistate"
)

// display is the terminal: its size, its colours, and lending it to other programs.
type display struct {
	loop    *loop
	term    terminal.Terminal
	memory  *uistate.Memory
	signals terminal.Signals
	answer  terminal.Answer
	mouse   bool
	// coached keeps room at the foot for Options.Coach.
	coached bool

	width, height int
	colours       theme.Terminal
	theme         *theme.Theme
}

// stopSignalled says that another process asked Parley to stop, as kill -TSTP does.
type stopSignalled struct{}

// terminalReturned says that the editor or the shell has given the terminal back.
type terminalReturned struct{ then func() }

func newDisplay(l *loop, term terminal.Terminal, user config.User, memory *uistate.Memory) *display {
	return &display{
		loop: l, term: term, memory: memory, mouse: user.Mouse,
		width: 80, height: 24, colours: term.Display(memory.Place().Light),
	}
}

// useTheme sets the named theme or, beside an error, the usual one.
func (d *display) useTheme(name string) error {
	name, err := theme.Parse(name)
	d.theme = theme.New(name, d.colours)
	return err
}

func (d *display) themeMenu() *dialog.Menu {
	var choices []dialog.Choice
	for _, name := range theme.Names() {
		choices = append(choices, dialog.Choice{Name: name, Label: name, Pick: func() {
			d.theme = theme.New(name, d.colours)
			d.askBackground()
			place := d.memory.Place()
			place.Theme = name
			d.memory.SetPlace(place)
		}})
	}
	return dialog.NewMenu("Theme", choices)
}

// askBackground asks before the next frame is drawn. The answer then comes before
// any key pressed on that frame, and so never lands in an editor or the shell.
func (d *display) askBackground() {
	if name := d.theme.Name; d.theme.Colour && name != theme.Dark && name != theme.Light {
		d.term.AskBackground()
	}
}

// takesAsAnswer reports whether a key is really part of the answer to askBackground.
func (d *display) takesAsAnswer(msg tea.KeyMsg) bool {
	taken, known, dark := d.answer.Take(msg)
	if known && dark != d.colours.Dark {
		d.colours.Dark = dark
		d.theme = theme.New(d.theme.Name, d.colours)
	}
	return taken
}

func (d *display) resize(msg tea.WindowSizeMsg) {
	// A terminal that nobody has sized reports nothing.
	if msg.Width > 0 && msg.Height > 0 {
		d.width = msg.Width
		d.height = msg.Height
	}
	// The size also comes after the terminal was lent.
	if d.term.Screen != nil {
		d.term.Screen.Forget()
	}
}

func (d *display) redraw() {
	d.loop.run(tea.WindowSize())
	d.askBackground()
}

// edit hands the terminal to the person's editor.
func (d *display) edit(editor *terminal.Editor, then func(err error)) {
	takeBack := d.signals.Lend()
	d.loop.run(tea.Exec(editor, func(err error) tea.Msg {
		takeBack()
		return terminalReturned{func() { then(err) }}
	}))
}

// suspend gives the terminal back to the shell, and stops until it says fg.
func (d *display) suspend() {
	d.loop.run(tea.Exec(terminal.Suspension{}, func(error) tea.Msg { return terminalReturned{func() {}} }))
}

// restoreMouse turns the mouse on again, which Bubble Tea leaves off after lending the terminal.
func (d *display) restoreMouse() {
	if d.mouse {
		d.loop.run(tea.EnableMouseCellMotion)
	}
}
