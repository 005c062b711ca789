package ui

import (
	"time"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"

	"parley/ui/dialog"
	"parley/ui/keys"
)

// reactionTime is the least time in which a person can see a change and act on it.
const reactionTime = 100 * time.Millisecond

// keyboard sends each key to the dialog, the search or an action.
type keyboard struct {
	host    *host
	screens *screens
	decider *decider
	actions *actions
	// held are keys that came before what they act on had loaded, in order.
	held []tea.KeyMsg
}

func (k *keyboard) receive(msg tea.KeyMsg) {
	// Keys that come in one read are one message to Bubble Tea.
	several := msg.Type == tea.KeyRunes && len(msg.Runes) > 1 && !msg.Paste
	switch {
	case msg.Type == tea.KeyCtrlC:
		k.actions.run(keys.Quit)
	case several && !k.typing():
		for _, r := range msg.Runes {
			k.pressOrHold(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
		}
	default:
		k.pressOrHold(msg)
	}
}

// typing reports whether the next key goes into a text field.
func (k *keyboard) typing() bool {
	return len(k.held) == 0 && (k.host.dialogs.prompt() != nil || k.screens.search.field != nil)
}

// inLatin reads a key of another layout as the one in its place, unless it is text or is bound itself.
func (k *keyboard) inLatin(msg tea.KeyMsg) tea.KeyMsg {
	_, inMenu := k.host.dialogs.current.(*dialog.Menu)
	isText := inMenu || k.host.dialogs.prompt() != nil || k.screens.search.field != nil || msg.Paste
	if !isText && len(msg.Runes) == 1 && k.screens.keymap.For(msg.String()) == "" {
		msg.Runes = []rune{keys.Latin(msg.Runes[0])}
	}
	return msg
}

func (k *keyboard) pressOrHold(msg tea.KeyMsg) {
	if len(k.held) > 0 || k.mustWait(msg) {
		k.held = append(k.held, msg)
	} else {
		k.press(msg)
	}
}

// mustWait reports whether a key needs something that is being loaded.
func (k *keyboard) mustWait(msg tea.KeyMsg) bool {
	switch {
	case k.decider.preparing:
		return true
	case k.host.dialogs.isOpen(), k.screens.search.field != nil:
		return false
	}
	return k.screens.selection.pending() && k.actions.needsContract(k.screens.keymap.For(k.inLatin(msg).String()))
}

// replay presses the held keys that no longer have to wait.
func (k *keyboard) replay() {
	for len(k.held) > 0 && !k.mustWait(k.held[0]) {
		msg := k.held[0]
		k.held = k.held[1:]
		k.decider.typedAhead = true
		k.press(msg)
		k.decider.typedAhead = false
	}
}

func (k *keyboard) press(msg tea.KeyMsg) {
	// A failure stays until the jobs behind it are done, so that quick keys do not hide it.
	if !k.host.messages.isError || !k.decider.queue.busy() {
		k.host.messages.clear()
	}
	msg = k.inLatin(msg)
	switch action := k.screens.keymap.For(msg.String()); {
	case msg.Type == tea.KeyCtrlZ && action == keys.Suspend:
		k.actions.run(action)
	case k.host.dialogs.isOpen():
		k.host.dialogs.press(msg)
	case k.screens.search.field != nil:
		k.screens.search.press(msg)
	case msg.Paste:
		k.host.Refuse("pasted text goes only into a prompt")
	case action != "":
		k.actions.run(action)
	case msg.Alt:
		// Esc and a key right behind it reach Bubble Tea as one.
		k.press(tea.KeyMsg{Type: tea.KeyEsc})
		msg.Alt = false
		k.pressOrHold(msg)
	case len(msg.Runes) == 1 && msg.Runes[0] > unicode.MaxASCII:
		k.host.Refuse(msg.String() + " is no key here: switch the keyboard or input method to Latin letters")
	}
	k.screens.refresh()
}
