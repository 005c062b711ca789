package terminal

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// AskBackground asks for the background colour. Nothing waits for the answer:
// it arrives among the keys, whenever it does, and Answer picks it out.
func (t Terminal) AskBackground() { t.send(ansi.RequestBackgroundColor) }

// Answer takes the terminal's answer out of the stream of keys. Bubble Tea
// reads "ESC ] 11;rgb:… BEL" as alt+], some letters and digits, and ctrl+g.
type Answer struct {
	reading bool
	text    string
}

const (
	answerStart   = "11;rgb"
	longestAnswer = 40
)

// Take reports whether a key was part of the answer. With the last part it also
// returns the background: known is then set.
func (a *Answer) Take(msg tea.KeyMsg) (taken, known, dark bool) {
	key := msg.String()
	switch {
	case msg.Paste:
		return false, false, false
	case key == "alt+]":
		*a = Answer{reading: true}
		return true, false, false
	case strings.HasPrefix(key, "]"+answerStart): // The escape came in a read of its own.
		*a = Answer{reading: true, text: key[1:]}
		return true, false, false
	case !a.reading:
		return false, false, false
	case key == "ctrl+g" || key == `alt+\` || key == `\`:
		colour := ansi.XParseColor(strings.TrimPrefix(a.text, "11;"))
		*a = Answer{}
		if colour == nil {
			return true, false, false
		}
		r, g, b, _ := colour.RGBA()
		return true, true, 299*r+587*g+114*b < 1000*0x8000
	case key == "esc" && len(a.text) > len(answerStart):
		return true, false, false
	}
	a.text += key
	a.reading = couldBeAnswer(a.text)
	return a.reading, false, false
}

func couldBeAnswer(text string) bool {
	colour, begun := strings.CutPrefix(text, answerStart)
	if !begun {
		return strings.HasPrefix(answerStart, text)
	}
	return len(text) < longestAnswer && strings.Trim(colour, "0123456789abcdefABCDEF:/") == ""
}
