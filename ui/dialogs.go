package ui

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/format"
	"parley/ui/keys"
	"parley/ui/screen"
)

// Open shows a dialog, or keeps it until the one that is open has closed.
func (a *app) Open(d dialog.Dialog) {
	if a.dialog != nil {
		a.later = append(a.later, d)
		return
	}
	a.dialog, a.searching = d, nil
	a.tellDialog()
}

func (a *app) answerDialog(msg tea.KeyMsg) {
	then := a.dialog.Key(msg, a.keymap)
	if then == nil {
		return
	}
	a.dialog = nil
	if then(); a.dialog == nil && len(a.later) > 0 {
		next := a.later[0]
		a.later = a.later[1:]
		a.Open(next)
	}
}

// openPrompt is the open dialog if that is a prompt, else nil.
func (a *app) openPrompt() *dialog.Prompt {
	p, _ := a.dialog.(*dialog.Prompt)
	return p
}

// tellDialog lets an open summary see whether it still holds.
func (a *app) tellDialog() {
	if confirm, ok := a.dialog.(*dialog.Confirm); ok && confirm.Watch != nil {
		confirm.Watch()
	}
}

// arming is the timer of one confirmation's one content.
type arming struct {
	confirm *dialog.Confirm
	edition int
}

// tendDialog starts the timer of a confirmation that has just come into view.
func (a *app) tendDialog() {
	if confirm, ok := a.dialog.(*dialog.Confirm); ok && a.arming != (arming{confirm, confirm.Edition()}) {
		a.arming = arming{confirm, confirm.Edition()}
		a.run(a.after(glance, a.arming))
	}
}

func (a *app) arm(msg arming) {
	if msg == a.arming {
		msg.confirm.Arm()
	}
}

func (a *app) confirmation(c screen.Confirm) dialog.Dialog {
	d := &dialog.Confirm{Title: c.Title, Body: dialog.Short(c.Body), ReadAll: true}
	if c.Verb != "" {
		d.Answers = []dialog.Answer{{Key: "y", Verb: c.Verb, Then: func() { a.run(c.Yes) }}}
	}
	return d
}

func (a *app) prompt(p screen.Prompt) dialog.Dialog {
	return &dialog.Prompt{Title: p.Title, Placeholder: p.Placeholder, Start: p.Text, OneLine: true, Submit: func(text string) { a.run(p.Submit(text)) }}
}

func (a *app) menu(m screen.Choose) dialog.Dialog {
	choices := make([]dialog.Choice, len(m.Choices))
	for i, c := range m.Choices {
		choices[i] = dialog.Choice{Label: c.Label, Aside: c.Aside, Disabled: c.Disabled, Pick: func() { a.run(c.Pick()) }}
	}
	return dialog.NewMenu(m.Title, choices)
}

// openMenu lists every action: first those that can be carried out now.
func (a *app) openMenu() {
	var enabled, disabled []dialog.Choice
	for _, group := range keys.Table() {
		for _, b := range group.Bindings {
			choice := dialog.Choice{Name: string(b.Action), Label: b.Help, Pick: func() { a.act(b.Action) }}
			if bound := a.keymap.Binding(b.Action).Keys; len(bound) > 0 {
				choice.Aside = bound[0]
			}
			if choice.Disabled = format.Sentence(a.hindrance(b.Action)); choice.Disabled == "" {
				enabled = append(enabled, choice)
			} else {
				disabled = append(disabled, choice)
			}
		}
	}
	a.Open(dialog.NewMenu("Actions", append(enabled, disabled...)))
}

const helpTitle = "Keys"

// openHelp lists the keys, with those that do nothing here drawn faint.
func (a *app) openHelp() {
	t := a.theme
	a.Open(&dialog.Confirm{Title: helpTitle, Body: dialog.Short(func(width int) []string {
		column := width
		if width >= 100 {
			column = (width - 3) / 2
		}
		var groups [][]string
		for _, group := range keys.Table() {
			groups = append(groups, append(a.drawKeys(group, column), ""))
		}
		groups = append(groups, append([]string{cells.Heading(t, "Signs", column)}, format.Legend(t, column)...))
		if column == width {
			return slices.Concat(groups...)
		}
		return cells.Beside(slices.Concat(append(groups[:3:3], groups[5])...), column, "   ", slices.Concat(groups[3], groups[4], groups[6]))
	})})
}

func (a *app) drawKeys(group keys.Group, width int) []string {
	t := a.theme
	lines := []string{cells.Heading(t, group.Title, width)}
	for _, b := range group.Bindings {
		key, help := a.keymap.Key(b.Action), b.Help
		if all := strings.Join(a.keymap.Binding(b.Action).Keys, " "); all != "" && len(all) < 10 {
			key = all
		}
		if key = fmt.Sprintf("%-9s ", key); len(key) > 10 {
			key, help = a.keymap.Key(keys.Menu)+cells.Spaces(9), help+" ("+strings.TrimSpace(key)+")"
		}
		if a.hindrance(b.Action) == "" {
			key = t.Key.Paint(key)
		} else {
			key, help = t.Faint.Paint(key), t.Faint.Paint(help)
		}
		lines = append(lines, cells.Hang(key, help, width)...)
	}
	return lines
}

type edited struct {
	prompt *dialog.Prompt
	text   string
	err    error
}

// Edit hands a prompt's text to the person's editor.
func (a *app) Edit(p *dialog.Prompt) {
	editor := a.term.Editor(p.Text())
	takeBack := a.interrupts.Lend()
	a.run(tea.Exec(editor, func(err error) tea.Msg {
		takeBack()
		return edited{p, editor.Text, err}
	}))
}

// takeEdit takes a saved change as the answer to the prompt.
func (a *app) takeEdit(msg edited) {
	a.retakeTerminal()
	switch {
	case msg.err != nil:
		a.Refuse(msg.err.Error())
	case a.openPrompt() == msg.prompt && msg.text != msg.prompt.Text():
		msg.prompt.Set(msg.text)
		a.answerDialog(tea.KeyMsg{Type: tea.KeyEnter})
	}
}
