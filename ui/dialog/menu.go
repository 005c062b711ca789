package dialog

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/sahilm/fuzzy"

	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/keys"
	"parley/ui/theme"
)

// Choice is one line of a menu. The menu makes its text safe.
type Choice struct {
	// Name, if set, is a word that picks this choice ahead of any other.
	Name         string
	Label, Aside string
	// Disabled says why it cannot be chosen, or is empty.
	Disabled string
	Pick     func()
}

// Menu is a list of choices that typing narrows.
type Menu struct {
	title   string
	choices []Choice
	field   *Field
	shown   []int
	cursor  int
}

// NewMenu opens a menu on its first choice.
func NewMenu(title string, choices []Choice) *Menu {
	m := &Menu{title: title, choices: choices, field: NewField("", true)}
	m.narrow()
	return m
}

func (m *Menu) narrow() {
	query := strings.TrimSpace(m.field.Text())
	m.shown = nil
	m.cursor = 0
	labels := make([]string, len(m.choices))
	for i, choice := range m.choices {
		labels[i] = choice.Name + " " + choice.Label
		if query == "" {
			m.shown = append(m.shown, i)
		}
	}
	for _, match := range fuzzy.Find(query, labels) {
		m.shown = append(m.shown, match.Index)
	}
	// What was typed in one piece outranks letters scattered over a sentence.
	rank := func(i int) int {
		switch name := m.choices[i].Name; {
		case query == "" || name == query:
			return 0
		case strings.HasPrefix(name, query):
			return 1
		case cells.Matches(query, labels[i]):
			return 2
		}
		return 3
	}
	slices.SortStableFunc(m.shown, func(a, b int) int { return rank(a) - rank(b) })
}

// Key moves, narrows, picks or closes.
func (m *Menu) Key(msg tea.KeyMsg, _ *keys.Map) func() {
	switch count := max(len(m.shown), 1); msg.Type {
	case tea.KeyEsc:
		return dismissed
	case tea.KeyDown, tea.KeyCtrlN, tea.KeyTab:
		m.cursor = (m.cursor + 1) % count
	case tea.KeyUp, tea.KeyCtrlP, tea.KeyShiftTab:
		m.cursor = (m.cursor + count - 1) % count
	case tea.KeyEnter:
		if len(m.shown) > 0 && m.choices[m.shown[m.cursor]].Disabled == "" {
			return m.choices[m.shown[m.cursor]].Pick
		}
	default:
		if m.field.Key(msg) {
			m.narrow()
		}
	}
	return nil
}

// View draws the query, the choices around the cursor, and why one is disabled.
func (m *Menu) View(t *theme.Theme, width, height int) []string {
	inner := max(width-Margin, 1)
	lines := m.field.View(t, "type to narrow", inner, 1)
	why := []string{t.Faint.Paint("Nothing matches.")}
	if len(m.shown) > 0 {
		why = nil
		if reason := m.choices[m.shown[m.cursor]].Disabled; reason != "" {
			why = cells.Wrap(t.Warn.Paint(sanitize.Line(reason)), inner)
		}
	}
	room := max(min(height-3, len(m.choices)+len(why), 14)-len(why), 1)
	top := max(m.cursor-room+1, 0)
	for i := top; i < min(top+room, len(m.shown)); i++ {
		choice, bar, style := m.choices[m.shown[i]], " ", theme.Style("")
		if i == m.cursor {
			bar = t.Accent.Paint(t.Sign.Cursor)
			style = t.Strong
		}
		if choice.Disabled != "" {
			style = t.Faint
		}
		label, aside := style.Paint(sanitize.Line(choice.Label)), t.Accent.Paint(sanitize.Line(choice.Aside))
		lines = append(lines, bar+cells.Spread(label, aside, inner-1, t.Sign.More))
	}
	lines = append(cells.Fill(lines, room+1), why...)
	hints := Hints(t, inner, Hint("enter", "choose"), cancelHint, Hint(t.Sign.Up+t.Sign.Down, "move"))
	return Box(t, m.title, lines, hints, "", width)
}
