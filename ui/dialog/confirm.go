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

// Confirm shows text that scrolls, and waits for one of its answers.
type Confirm struct {
	Title string
	// Body returns safe lines, wrapped to a width.
	Body    func(width int) []string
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
	pager   cells.Pager
	lines   []string
	// What lines was drawn for.
	theme *theme.Theme
	width int
}

// Arm lets the dialog take its answers.
func (c *Confirm) Arm() { c.armed = true }

// Edition counts the times that its content was replaced.
func (c *Confirm) Edition() int { return c.edition }

// Replace gives the dialog other content. It has to be armed again.
func (c *Confirm) Replace(title string, body func(int) []string, answers ...Answer) {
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
	c.pager.Move(action)
	return nil
}

// View draws the part of the body that is in view.
func (c *Confirm) View(t *theme.Theme, width, height int) []string {
	if c.theme != t || c.width != width {
		c.theme, c.width, c.lines = t, width, c.Body(max(width-margin, 1))
	}
	c.pager.Set(c.lines, height-2)
	c.read = c.read || c.pager.Below() == 0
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
	if below := c.pager.Below(); below > 0 {
		more = t.Warn.Paint(fmt.Sprintf("%s %d more", t.Sign.Down, below))
	}
	return box(t, c.Title, c.pager.View(), Hints(t, width-margin-cells.Width(more)-2, pairs...), more, width)
}
