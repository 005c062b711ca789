// Package theme says what each colour and sign means, on any terminal. It lays
// nothing out, and asks the terminal nothing.
package theme

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// The themes. Auto, colourblind and ASCII follow the terminal's background.
const (
	Auto        = "auto"
	Dark        = "dark"
	Light       = "light"
	Colourblind = "colourblind"
	ASCII       = "ascii"
)

// Names lists the themes.
func Names() []string { return []string{Auto, Dark, Light, Colourblind, ASCII} }

// Parse returns a theme's name from any usual spelling of it; empty is Auto.
func Parse(name string) (string, error) {
	plain := strings.NewReplacer("-", "", "color", "colour", "safe", "").Replace(strings.ToLower(name))
	if plain == "" {
		return Auto, nil
	}
	if !slices.Contains(Names(), plain) {
		return Auto, fmt.Errorf("no theme is called %q: choose one of %s", name, strings.Join(Names(), ", "))
	}
	return plain, nil
}

// Reset ends any style.
const Reset = "\x1b[0m"

// Style is the escape sequence that starts a look. Lip Gloss works each out
// once, since rendering through it for every word would cost most of a frame.
type Style string

// Paint returns one line of unstyled text in the style.
func (s Style) Paint(text string) string {
	if s == "" || text == "" {
		return text
	}
	return string(s) + text + Reset
}

// Theme is a set of styles and signs. It never changes once made.
type Theme struct {
	Name    string
	Dark    bool
	Profile termenv.Profile
	// Colour is false where meaning has to be spelled out.
	Colour bool

	// Strong is for titles, Faint for what may be skipped, Rule for borders.
	Strong, Faint, Rule Style
	// Accent marks the cursor and what waits for the person.
	Accent, Key, Badge Style
	// Good, Bad and Warn are verdicts, and always come with a sign or a word.
	Good, Bad, Warn Style
	Added, Removed  Style
	Code, Match     Style

	Sign Signs
	// Help styles the hints, and Box the sides of a dialog.
	Help help.Styles
	Box  lipgloss.Style
	Inks Inks
}

// Inks are three of the colours, in hex, for Glamour.
type Inks struct{ Accent, Code, Faint string }

// Terminal is what is known of the display.
type Terminal struct {
	Profile termenv.Profile
	Dark    bool
	// NoColour keeps bold and reverse video, as NO_COLOR asks.
	NoColour bool
}

// New makes the named theme for a terminal.
func New(name string, term Terminal) *Theme {
	dark := name == Dark || term.Dark && name != Light
	t := &Theme{Name: name, Dark: dark, Profile: term.Profile, Sign: unicodeSigns()}
	t.Colour = !term.NoColour && term.Profile != termenv.Ascii
	if name == ASCII {
		t.Sign = asciiSigns()
	}
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(term.Profile)
	renderer.SetHasDarkBackground(dark)
	plain := renderer.NewStyle()
	bold := plain.Bold(true)
	t.Strong = start(bold)
	t.Match = start(plain.Reverse(true))
	t.Help = help.Styles{ShortKey: bold, ShortDesc: plain, ShortSeparator: plain}
	t.Box = plain.Border(lipgloss.Border{Left: t.Sign.Upright, Right: t.Sign.Upright}, false, true).Padding(0, 1)
	if t.Colour {
		t.usePalette(plain, paletteFor(dark, name == Colourblind))
	} else {
		t.Accent = t.Strong
		t.Key = t.Strong
		t.Bad = t.Strong
		t.Badge = start(bold.Reverse(true))
	}
	return t
}

func (t *Theme) usePalette(plain lipgloss.Style, p palette) {
	key := plain.Foreground(p.accent).Bold(true)
	t.Faint = start(plain.Foreground(p.faint))
	t.Rule = start(plain.Foreground(p.rule))
	t.Accent = start(plain.Foreground(p.accent))
	t.Key = start(key)
	t.Badge = start(key.Reverse(true))
	t.Good = start(plain.Foreground(p.good))
	t.Bad = start(plain.Foreground(p.bad))
	t.Warn = start(plain.Foreground(p.warn))
	t.Code = start(plain.Foreground(p.code))
	t.Added = start(plain.Foreground(p.good).Underline(true))
	t.Removed = start(plain.Foreground(p.bad).Strikethrough(true))
	t.Help.ShortKey = key
	t.Help.ShortDesc = plain.Foreground(p.faint)
	t.Box = t.Box.BorderForeground(p.accent)
	t.Inks = Inks{Accent: p.accent.TrueColor, Code: p.code.TrueColor, Faint: p.faint.TrueColor}
}

func start(style lipgloss.Style) Style {
	sequence, _, _ := strings.Cut(style.Render("x"), "x")
	return Style(sequence)
}
