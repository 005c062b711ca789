package dialog

import (
	"fmt"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"parley/ui/cells"
	"parley/ui/keys"
	"parley/ui/theme"
)

// Answer is a key that closes a confirmation, and what follows.
type Answer struct {
	Key, Verb string
	Then      func()
}

// Body returns safe text, wrapped to a width.
type Body func(width int) []cells.Block

// Short is a body that is drawn all at once.
func Short(draw func(width int) []string) Body {
	return func(width int) []cells.Block { return []cells.Block{cells.Drawn(draw(width)...)} }
}

// Confirm shows text that scrolls, and waits for one of its answers.
type Confirm struct {
	Title   string
	Body    Body
	Answers []Answer
	// ReadAll holds back the answers until the end of the body has been in view.
	ReadAll bool
	// Wide lets it use more of a wide terminal.
	Wide bool
	// Unasked marks a dialog that opens by itself, perhaps while the person is
	// typing. No letter closes it, so none runs as a key behind it.
	Unasked bool
	// Watch, if set, is called when the workspace has changed, and may change the dialog.
	Watch func()

	// armed is set once the content has been on screen, so that a key that was
	// already on its way cannot answer it. Each content has its own flag.
	armed  *bool
	read   bool
	scroll cells.Scroll
	// What the body was drawn for.
	theme *theme.Theme
	width int
}

// Appear notes that the content is about to be on screen. The first time, it
// returns the function that lets the dialog take its answers; later, nil.
func (c *Confirm) Appear() (arm func()) {
	if c.armed != nil {
		return nil
	}
	armed := new(bool)
	c.armed = armed
	return func() { *armed = true }
}

func (c *Confirm) isArmed() bool { return c.armed != nil && *c.armed }

// Replace gives the dialog other content. It has to be armed again.
func (c *Confirm) Replace(title string, body Body, answers ...Answer) {
	*c = Confirm{Title: title, Body: body, Answers: answers, Watch: c.Watch}
}

func (c *Confirm) answerable() bool { return c.isArmed() && (c.read || !c.ReadAll) }

// Key scrolls, answers or closes.
func (c *Confirm) Key(msg tea.KeyMsg, keymap *keys.Map) func() {
	if msg.Paste {
		return nil
	}
	pressed := msg.String()
	for _, answer := range c.Answers {
		if pressed != answer.Key {
			continue
		}
		if !c.answerable() {
			return nil
		}
		return answer.Then
	}
	action := keymap.For(pressed)
	switch {
	case pressed == "esc", pressed == "enter" && len(c.Answers) == 0:
		return dismissed
	case !c.Unasked && c.closesOn(pressed, action):
		return dismissed
	case action == keys.Next:
		action = keys.PageDown
	}
	c.scroll.Move(action)
	return nil
}

func (c *Confirm) closesOn(pressed string, action keys.Action) bool {
	if action == keys.Open || action == keys.Help {
		return len(c.Answers) == 0
	}
	return pressed == "n" || action == keys.Quit || action == keys.Back
}

// View draws the part of the body that is in view.
func (c *Confirm) View(t *theme.Theme, width, height int) []string {
	if c.theme != t || c.width != width {
		c.theme = t
		c.width = width
		c.scroll.Set(c.Body(max(width-Margin, 1)))
	}
	view := c.scroll.View(height - 2)
	below, exact := c.scroll.Below()
	c.read = c.read || below == 0
	var hints []key.Binding
	switch {
	case len(c.Answers) == 0:
		hints = append(hints, Hint("esc", "close"))
	case c.answerable():
		for _, answer := range c.Answers {
			hints = append(hints, Hint(answer.Key, answer.Verb))
		}
		hints = append(hints, cancelHint)
	case c.isArmed():
		hints = append(hints, Hint("space", "read on"), cancelHint)
	}
	more := ""
	if !exact {
		more = t.Warn.Paint(fmt.Sprintf("%s %d+ more", t.Sign.Down, below))
	} else if below > 0 {
		more = t.Warn.Paint(fmt.Sprintf("%s %d more", t.Sign.Down, below))
	}
	return Box(t, c.Title, view, Hints(t, width-Margin-cells.Width(more)-2, hints...), more, width)
}
