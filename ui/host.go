package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"parley/ui/dialog"
	"parley/ui/terminal"
)

// host implements screen.Host.
type host struct {
	loop     *loop
	messages *messages
	dialogs  *dialogs
	term     terminal.Terminal
}

func (h *host) Open(d dialog.Dialog) { h.dialogs.open(d) }
func (h *host) Say(text string)      { h.messages.say(text) }
func (h *host) Refuse(why string)    { h.messages.refuse(why) }

func (h *host) Go(work func() (then func())) {
	h.loop.run(func() tea.Msg { return callback(work()) })
}

func (h *host) Copy(what, text string) {
	if text == "" {
		h.Refuse("there is nothing to copy here")
		return
	}
	h.Go(func() func() {
		if err := h.term.Copy(text); err != nil {
			return func() { h.Refuse("Not sure to be on the clipboard: " + err.Error()) }
		}
		return func() { h.Say("Copied " + what) }
	})
}
