package ui

import "parley/ui/terminal"

// host joins the parts that implement screen.Host.
type host struct {
	*loop
	*messages
	*dialogs
	term terminal.Terminal
}

// Copy implements screen.Host.
func (h *host) Copy(what, text string) {
	if text == "" {
		h.Refuse("there is nothing to copy here")
		return
	}
	h.Go(func() func() {
		h.term.Copy(text)
		return func() { h.Say("Copied " + what) }
	})
}
