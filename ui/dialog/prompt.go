package dialog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"parley/ui/cells"
	"parley/ui/keys"
	"parley/ui/theme"
)

// Prompt asks for some text. Keys typed ahead go into it, where they do no harm.
type Prompt struct {
	Title, Placeholder string
	// About returns safe lines to stand above the text. It may be nil.
	About func(width int) []string
	// Start is the text to begin with; Draft, if set, is taken up in its place.
	Start, Draft string
	OneLine      bool
	// OnFirstLine starts the cursor at the end of the first line, and not of the last.
	OnFirstLine bool
	// NewLineHint says what a new line is for. It may be empty.
	NewLineHint string
	// Suggested is set if Start is only a suggestion, which one key clears.
	Suggested bool
	// Check says why a text will not do, or returns "". Nil accepts all but none.
	Check func(text string) string
	// Warning, if set, returns a line to show as a warning, or "".
	Warning func() string
	// Changed and Edit may be nil. Edit hands the text to the person's editor.
	Changed func(text string)
	Edit    func(p *Prompt)
	Submit  func(text string)

	field   *Field
	problem string
}

func (p *Prompt) input() *Field {
	if p.field == nil {
		p.field = NewField(p.Start, p.OneLine)
		if p.Draft != "" {
			p.field.Set(p.Draft)
		}
		if p.OnFirstLine {
			p.field.ToFirstLine()
		}
	}
	return p.field
}

// Text is what has been typed.
func (p *Prompt) Text() string { return p.input().Text() }

// Set replaces the text.
func (p *Prompt) Set(text string) {
	p.input().Set(text)
	p.changed()
}

func (p *Prompt) changed() {
	p.problem = ""
	if p.Changed != nil {
		p.Changed(p.Text())
	}
}

// Key edits, submits or closes.
func (p *Prompt) Key(msg tea.KeyMsg, _ *keys.Map) func() {
	switch msg.Type {
	case tea.KeyEsc:
		return dismissed
	case tea.KeyCtrlR:
		p.reset()
	case tea.KeyCtrlO:
		if p.Edit != nil {
			p.Edit(p)
		}
	default:
		if msg.Type == tea.KeyEnter && !msg.Alt {
			return p.submit()
		}
		if p.input().Key(msg) {
			p.changed()
		}
	}
	return nil
}

// reset discards a kept draft, or else what was typed or suggested.
func (p *Prompt) reset() {
	text := p.Start
	if p.Suggested && p.Draft == "" {
		text = ""
	}
	p.Draft = ""
	p.Set(text)
}

func (p *Prompt) submit() func() {
	text := strings.TrimSpace(p.Text())
	switch {
	case p.Check != nil:
		p.problem = p.Check(text)
	case text == "":
		p.problem = "Type something, or press esc."
	}
	if p.problem != "" {
		return nil
	}
	return func() { p.Submit(text) }
}

// View draws the text, and as much of what it is about as there is room for.
func (p *Prompt) View(t *theme.Theme, width, height int) []string {
	inner := max(width-Margin, 1)
	note := p.problem
	if note == "" && p.Warning != nil {
		note = p.Warning()
	}
	var notes []string
	if note != "" {
		notes = cells.Wrap(t.Warn.Paint(note), inner)
	}
	room := height - 2 - len(notes)
	p.input().SetWidth(inner)
	lines := append(p.input().View(t, p.Placeholder, inner, min(room, 8)), notes...)
	var about []string
	if p.About != nil {
		about = p.About(inner)
	}
	if shown := min(height-3-len(lines), 8, len(about)); shown > 0 {
		rule := t.Rule.Paint(cells.Repeat(t.Sign.Across, inner))
		lines = slices.Concat(about[:shown], []string{rule}, lines)
	}
	hints := []key.Binding{Hint("enter", "save"), cancelHint}
	if p.Draft != "" {
		hints = append(hints, Hint("ctrl+r", "discard this kept draft"))
	} else if p.Suggested {
		hints = append(hints, Hint("ctrl+r", "clear"))
	}
	if p.Edit != nil {
		hints = append(hints, Hint("ctrl+o", "editor"))
	}
	if !p.OneLine {
		hints = append(hints, Hint("ctrl+j", cmp.Or(p.NewLineHint, "new line")))
	}
	return Box(t, p.Title, lines, Hints(t, inner, hints...), "", width)
}
