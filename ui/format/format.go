// Package format words and styles the things that several screens show:
// criteria, changes, findings, states and ages. Everything that it returns is
// safe to print. It holds no cursor and decides nothing.
package format

import (
	"fmt"
	"strings"
	"time"

	"parley/model"
	"parley/model/sanitize"
	"parley/ui/cells"
	"parley/ui/theme"
)

// Age is how long ago something was, in at most four cells.
func Age(now, then time.Time) string {
	const day = 24 * time.Hour
	switch d := now.Sub(then); {
	case then.IsZero():
		return ""
	case d < time.Minute:
		return "now"
	case d < time.Hour:
		return fmt.Sprintf("%dm", d/time.Minute)
	case d < day:
		return fmt.Sprintf("%dh", d/time.Hour)
	case d < 365*day:
		return fmt.Sprintf("%dd", d/day)
	default:
		return fmt.Sprintf("%dy", d/(365*day))
	}
}

// Join sets the parts that are not empty in a row, with dots between.
func Join(t *theme.Theme, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " "+t.Faint.Paint(t.Sign.Dot)+" ")
}

// Fitting returns the first of the forms that fits a width, else the last.
func Fitting(width int, forms ...string) string {
	for _, form := range forms {
		if cells.Width(form) <= width {
			return form
		}
	}
	return forms[len(forms)-1]
}

// Name is a contract's id, with the folder that tells it from its namesakes.
func Name(s *model.Summary) string {
	if s.Home != "" {
		return sanitize.Line(s.Home + "/" + s.ID)
	}
	return sanitize.Line(s.ID)
}

// Strip lays out steps joined by rules, dropping from the ends what does not
// fit, so that the step at the index stays in view.
func Strip(t *theme.Theme, steps []string, at, width int) string {
	rule, more := t.Rule.Paint(t.Sign.Across), t.Faint.Paint(t.Sign.More)
	// No step is under four cells, so a long history need not be measured.
	reach := max(width/4, 0)
	from, to := max(at-reach, 0), min(at+reach+1, len(steps))
	for {
		line := strings.Join(steps[from:to], rule)
		if from > 0 {
			line = more + line
		}
		switch {
		case cells.Width(line) <= width || to-from == 1:
			return line
		case to-1 > at && to-1-at >= at-from:
			to--
		default:
			from++
		}
	}
}

// Step is one step of a Strip, in brackets if it is the one shown.
func Step(t *theme.Theme, label string, shown bool) string {
	if shown {
		return t.Key.Paint("[") + label + t.Key.Paint("]")
	}
	return " " + label + " "
}

// Title is a contract's title without the id that it often starts with.
func Title(s *model.Summary) string {
	title := sanitize.Line(s.Title)
	plain := func(name string) string {
		words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
			return r == ' ' || r == '-' || r == '_'
		})
		for i, word := range words {
			words[i] = strings.TrimLeft(strings.TrimPrefix(word, "contract"), "0")
		}
		return strings.Join(words, "")
	}
	if file, rest, named := strings.Cut(title, ".md — "); named && !strings.Contains(file, " ") {
		title = rest // It opened with the name of its own file.
	}
	for _, joint := range []string{": ", " — ", " – ", " - ", "："} {
		lead, rest, cut := strings.Cut(title, joint)
		namesTask := s.Task != nil && plain(lead) == plain(s.Task.Unit)
		if cut && (namesTask || plain(lead) == plain(s.ID)) {
			return rest
		}
		if cut && plain(rest) == plain(s.ID) {
			return "" // A label and the id, as in "Task spec: export".
		}
	}
	if plain(title) == plain(s.ID) {
		return ""
	}
	return title
}

// Sentence makes a message safe, and starts it with a capital unless its first
// word is a name or a path.
func Sentence(text string) string {
	text = sanitize.Line(text)
	first, _, _ := strings.Cut(text, " ")
	if first != "" && strings.Trim(strings.TrimRight(first, ",;"), "abcdefghijklmnopqrstuvwxyz") == "" {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}
