package dialog

import (
	"fmt"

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
	// Watch, if set, is called when there is news, and may change the dialog.
	Watch func()

	// armed is false until the dialog has been on screen, so that a key that was
	// already on its way cannot answer it.
	armed   bool
	read    bool
	edition int
	scroll  cells.Scroll
	// What the body was drawn for.
	theme *theme.Theme
	width int
}

// Arm lets the dialog take its answers.
func (c *Confirm) Arm() { c.armed = true }

// Edition counts the times that its content was replaced.
func (c *Confirm) Edition() int { return c.edition }

// Replace gives the dialog other content. It has to be armed again.
func (c *Confirm) Replace(title string, body Body, answers ...Answer) {
	*c = Confirm{Title: title, Body: body, Answers: answers, Watch: c.Watch, edition: c.edition + 1}
}

func (c *Confirm) answerable() bool { return c.armed && (c.read || !c.ReadAll) }

// Key scrolls, answers or closes.
func (c *Confirm) Key(msg tea.KeyMsg, keymap *keys.Map) func() {
	if msg.Paste {
		return nil
	}
	key := msg.String()
	for _, answer := range c.Answers {
		if key != answer.Key {
			continue
		}
		if !c.answerable() {
			return nil
		}
		return answer.Then
	}
	action := keymap.For(key)
	switch {
	case key == "esc", key == "n", action == keys.Quit, action == keys.Back:
		return dismissed
	case len(c.Answers) == 0 && (action == keys.Open || action == keys.Help):
		return dismissed
	case action == keys.Next:
		action = keys.PageDown
	}
	c.scroll.Move(action)
	return nil
}

// View draws the part of the body that is in view.
func (c *Confirm) View(t *theme.Theme, width, height int) []string {
	if c.theme != t || c.width != width {
		c.theme, c.width = t, width
		c.scroll.Set(c.Body(max(width-margin, 1)))
	}
	view := c.scroll.View(height - 2)
	below, exact := c.scroll.Below()
	c.read = c.read || below == 0
	var pairs []string
	switch {
	case len(c.Answers) == 0:
		pairs = []string{"esc", "close"}
	case c.answerable():
		for _, answer := range c.Answers {
			pairs = append(pairs, answer.Key, answer.Verb)
		}
		pairs = append(pairs, "esc", "cancel")
	case c.armed:
		pairs = []string{"space", "read on", "esc", "cancel"}
	}
	more := ""
	if !exact {
		more = t.Warn.Paint(fmt.Sprintf("%s %d+ more", t.Sign.Down, below))
	} else if below > 0 {
		more = t.Warn.Paint(fmt.Sprintf("%s %d more", t.Sign.Down, below))
	}
	return box(t, c.Title, view, Hints(t, width-margin-cells.Width(more)-2, pairs...), more, width)
}
