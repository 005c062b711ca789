package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"parley/ui/cells"
	"parley/ui/dialog"
	"parley/ui/keys"
	"parley/ui/viewer"
)

// widestDialog keeps a dialog's lines easy to read.
const widestDialog = 100

// dialogs holds the open dialog, and those that came while it was open.
type dialogs struct {
	loop     *loop
	display  *display
	messages *messages
	keymap   *keys.Map

	current dialog.Dialog
	waiting []dialog.Dialog
	// lines are the open dialog as it was last laid out.
	lines []string
}

// open shows a dialog, or keeps it until the one that is open has closed.
func (d *dialogs) open(next dialog.Dialog) {
	if d.isOpen() {
		d.waiting = append(d.waiting, next)
		return
	}
	d.current = next
	d.notify()
}

func (d *dialogs) isOpen() bool { return d.current != nil }

// prompt is the open dialog if that is a prompt, else nil.
func (d *dialogs) prompt() *dialog.Prompt {
	p, _ := d.current.(*dialog.Prompt)
	return p
}

// confirmation is the open dialog if that is a confirmation, else nil.
func (d *dialogs) confirmation() *dialog.Confirm {
	c, _ := d.current.(*dialog.Confirm)
	return c
}

func (d *dialogs) press(msg tea.KeyMsg) {
	then := d.current.Key(msg, d.keymap)
	if then == nil {
		return
	}
	d.current = nil
	then()
	if !d.isOpen() && len(d.waiting) > 0 {
		next := d.waiting[0]
		d.waiting = d.waiting[1:]
		d.open(next)
	}
}

// notify lets an open summary see whether it still holds.
func (d *dialogs) notify() {
	if c := d.confirmation(); c != nil && c.Watch != nil {
		c.Watch()
	}
}

// layOut draws the open dialog for the next frame. A confirmation takes its
// answers once it has been on screen for a moment.
func (d *dialogs) layOut() {
	d.lines = nil
	if !d.isOpen() {
		return
	}
	t, room := d.display.theme, d.display.width
	width := min(room, widestDialog)
	if c := d.confirmation(); c != nil {
		if arm := c.Appear(); arm != nil {
			d.loop.sendAfter(reactionTime, callback(arm))
		}
		if c.Wide {
			width = min(room, 2*widestDialog)
		}
	}
	if _, isFile := d.current.(*viewer.Viewer); isFile {
		width = room
	}
	belowTitle := d.display.height - 1 - d.display.layout(false).coach
	height := max(belowTitle-len(d.messages.draw(t, room)), 3)
	d.lines = cells.Indent(cells.Spaces((room-width)/2), d.current.View(t, width, height))
}

// edit hands a prompt's text to the person's editor.
func (d *dialogs) edit(p *dialog.Prompt) {
	editor := d.display.term.Editor(p.Text())
	d.display.edit(editor, func(err error) { d.answerWith(p, editor.Text, err) })
}

// answerWith takes a change that was saved in the editor as the answer to the prompt.
func (d *dialogs) answerWith(p *dialog.Prompt, text string, err error) {
	switch {
	case err != nil:
		d.messages.refuse(err.Error())
	case d.prompt() == p && text != p.Text():
		p.Set(text)
		d.press(tea.KeyMsg{Type: tea.KeyEnter})
	}
}
