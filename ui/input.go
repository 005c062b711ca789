package ui

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"parley/ui/dialog"
	"parley/ui/keys"
	"parley/ui/screen"
	"parley/ui/terminal"
)

// glance is the least time in which a person can see a change and act on it.
const glance = 100 * time.Millisecond

// input is the state of the keyboard.
type input struct {
	answer terminal.Answer
	// held are keys that came before what they act on had loaded; they keep their order.
	held []tea.KeyMsg
	// blind is set while held keys are replayed: they were typed at no contract in view.
	blind bool
	// preparing is set while a dialog is being loaded for the keys that follow.
	preparing bool
	// searching is the search being typed, or nil; query is the search in force.
	searching *dialog.Field
	query     string
	cameFrom  keys.Action
	quitting  bool
}

func (a *app) receiveKey(msg tea.KeyMsg) {
	if taken, known, dark := a.answer.Take(msg); taken {
		if known {
			a.setBackground(dark)
		}
		return
	}
	a.started = true
	switch {
	case msg.Type == tea.KeyCtrlC:
		a.quit()
	case msg.Paste || msg.Type != tea.KeyRunes || len(msg.Runes) == 1 || a.typing():
		a.key(msg)
	default:
		// Keys that come in one read are one message to Bubble Tea.
		for _, r := range msg.Runes {
			a.key(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
		}
	}
}

func (a *app) typing() bool {
	return (a.openPrompt() != nil || a.searching != nil) && len(a.held) == 0
}

func (a *app) key(msg tea.KeyMsg) {
	if len(a.held) > 0 || a.waits(msg) {
		a.held = append(a.held, msg)
		return
	}
	a.press(msg)
}

// waits reports whether a key has to wait for something that is being loaded.
func (a *app) waits(msg tea.KeyMsg) bool {
	if a.preparing || a.dialog != nil || a.searching != nil {
		return a.preparing
	}
	if a.ref.Key == "" || a.contract != nil || a.failed != nil {
		return false
	}
	action := a.keymap.For(msg.String())
	_, decides := decisions()[action]
	return action != keys.Quit && (a.onContract() || decides || action == keys.Menu || action == keys.Nudge || action == keys.Verify)
}

func (a *app) replayKeys() {
	for len(a.held) > 0 && !a.waits(a.held[0]) {
		msg := a.held[0]
		a.held, a.blind = a.held[1:], true
		a.press(msg)
		a.blind = false
	}
}

func (a *app) press(msg tea.KeyMsg) {
	if !a.message.Trouble || !a.jobs.busy() {
		a.message = screen.Say{}
	}
	switch action := a.keymap.For(msg.String()); {
	case msg.Type == tea.KeyCtrlZ && a.keymap.For("ctrl+z") == keys.Suspend:
		a.act(keys.Suspend)
	case a.dialog != nil:
		a.answerDialog(msg)
	case a.searching != nil:
		a.typeSearch(msg)
	case msg.Paste:
		a.Refuse("pasted text goes only into a prompt")
	case action != "":
		a.act(action)
	case msg.Alt:
		// Esc and a key right behind it reach Bubble Tea as one.
		a.press(tea.KeyMsg{Type: tea.KeyEsc})
		msg.Alt = false
		a.key(msg)
	}
	a.show()
}

func (a *app) typeSearch(msg tea.KeyMsg) {
	switch {
	case msg.Type == tea.KeyEsc, msg.Type == tea.KeyBackspace && a.query == "":
		a.searching = nil
		a.setQuery("")
	case msg.Type == tea.KeyEnter:
		a.searching = nil
	case a.searching.Key(msg):
		a.setQuery(a.searching.Text())
	}
}

func (a *app) setQuery(query string) {
	if was := a.query; query != was {
		if a.query = query; query != "" || a.tab == keys.Board {
			a.find(0)
		}
	}
}

func (a *app) find(direction int) {
	if finder, ok := a.screen().(screen.Finder); ok && !finder.Find(a.query, direction) && a.query != "" {
		a.Refuse("nothing matches " + a.query)
	}
}
