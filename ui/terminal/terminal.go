// Package terminal speaks to the terminal beyond the frame: clipboard,
// notifications, title, background colour and the person's editor. It knows
// nothing of contracts.
package terminal

import (
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"parley/model/config"
	"parley/model/sanitize"
	"parley/ui/theme"
)

// Terminal is an output and the environment that describes it.
type Terminal struct {
	// Out takes each sequence in one write, which never lands inside a frame.
	Out    io.Writer
	Getenv func(string) string
	// Screen is nil where frames are not drawn.
	Screen *Output
}

func (t Terminal) send(sequence string) {
	_, _ = io.WriteString(t.Out, sequence) // A closed terminal has no one to tell.
}

// tmuxPassthrough wraps a sequence so that tmux hands it to the terminal outside.
func (t Terminal) tmuxPassthrough(sequence string) string {
	if t.Getenv("TMUX") != "" {
		return ansi.TmuxPassthrough(sequence)
	}
	return sequence
}

// Copy puts text on the clipboard of the machine that the person sits at, or says why that may have failed.
func (t Terminal) Copy(text string) error {
	t.send(ansi.SetSystemClipboard(text))
	if t.Getenv("TMUX") != "" {
		return copyInTmux(text)
	}
	return nil
}

// Notify rings the bell and raises a desktop notification, as far as wanted.
func (t Terminal) Notify(wanted config.Notify, text string) {
	text = strings.ReplaceAll(sanitize.Line(text), ";", ",")
	sequence := ""
	if wanted.Desktop {
		switch {
		case t.Getenv("TERM_PROGRAM") == "iTerm.app" || t.Getenv("LC_TERMINAL") == "iTerm2":
			sequence = ansi.Notify("Parley: " + text)
		case t.Getenv("KITTY_WINDOW_ID") != "" || t.Getenv("TERM") == "xterm-kitty":
			sequence = ansi.DesktopNotification("Parley: " + text)
		default:
			sequence = "\x1b]777;notify;Parley;" + text + "\a"
		}
		sequence = t.tmuxPassthrough(sequence)
	}
	if wanted.Bell {
		sequence += "\a"
	}
	t.send(sequence)
}

// KeepTitle saves the window's title, and returns what brings it back.
func (t Terminal) KeepTitle() (restore func()) {
	t.send("\x1b[22;2t")
	return func() { t.send(ansi.SetWindowTitle("") + "\x1b[23;2t") }
}

// Display describes the terminal from its environment alone. Light is the
// guess to use where that does not tell the background.
func (t Terminal) Display(light bool) theme.Terminal {
	output := termenv.NewOutput(t.Out, termenv.WithTTY(true), termenv.WithEnvironment(environment(t.Getenv)))
	profile := output.ColorProfile()
	// Any terminal that can run a full-screen program has bold and reverse video.
	noColour := t.Getenv("NO_COLOR") != "" || profile == termenv.Ascii
	if profile == termenv.Ascii {
		profile = termenv.ANSI
	}
	if colours := t.Getenv("COLORFGBG"); colours != "" {
		light = strings.HasSuffix(colours, ";15") || strings.HasSuffix(colours, ";7")
	}
	return theme.Terminal{Profile: profile, Dark: !light, NoColour: noColour}
}

type environment func(string) string

func (e environment) Getenv(name string) string { return e(name) }
func (environment) Environ() []string           { return nil }
